// A question that must be answered before a step is taken.
import { byId, fill, make, sentence } from "./dom.js";

const dialog = byId("asking");

/** Resolves to the arguments of the chosen answer, or to null if the step is called off. */
export function answerTo({ message, answers }) {
  byId("question").textContent = `${sentence(message)}.`;
  return new Promise((resolve) => {
    const choice = (wording, answer) => make("button", { onclick: () => resolve(answer), autofocus: !answer }, wording);
    fill(dialog.querySelector(".buttons"), [...Object.entries(answers).map((entry) => choice(...entry)), choice("Cancel", null)]);
    dialog.oncancel = () => resolve(null);
    dialog.showModal();
  });
}
