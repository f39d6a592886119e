// A question that must be answered before a step is taken.
import { byId, fill, make, sentence } from "./dom.js";

const dialog = byId("asking");

/** Resolves to the arguments of the chosen answer, or to null if the step is called off. */
export function answerTo({ message, answers }) {
  byId("question").textContent = `${sentence(message)}.`;
  const buttons = Object.keys(answers).map((wording) => make("button", { value: wording }, wording));
  fill(dialog.querySelector(".buttons"), [...buttons, make("button", { value: "", autofocus: true }, "Cancel")]);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(answers[dialog.returnValue] ?? null), { once: true }));
}
