// Saving the wrapper, and taking the records away.
import { act, addressOf, ask, settled } from "./api.js";
import { byId, counted, fill, make, sentence } from "./dom.js";
import { submitTyped } from "./naming.js";

const [saved, sending, sent] = ["saved", "sending", "sent"].map(byId);
const submit = sending.querySelector(".primary");

/** A name that is still being typed is saved too. */
export async function save() {
  const typing = document.activeElement;
  typing.blur();
  typing.focus({ preventScroll: true });
  await submitTyped();
  if (!(await settled())) return;
  const view = await act("save", {}, "Saving…");
  if (!view) return;
  const lines = [
    ...view.merged.map((name) => `The file of ${name} had been changed meanwhile, and the two are merged.`),
    ...view.written.map(({ file, revision }) => `Wrote ${file}${revision ? `, as revision ${revision}` : ""}.`),
  ];
  fill(byId("written"), (lines.length ? lines : ["Nothing has changed since the wrapper was last saved."]).map((line) => make("li", {}, line)));
  byId("command").textContent = view.command;
  byId("copy").textContent = "Copy the command";
  saved.showModal();
}

export function showFinishing({ name, unsaved, obstacle }) {
  byId("save").textContent = unsaved || obstacle ? "Save" : "Saved";
  byId("save").classList.toggle("primary", unsaved && !obstacle);
  for (const format of ["json", "csv"]) {
    byId(format).onclick = () => make("a", { href: addressOf(`records.${format}`), download: `${name}.${format}` }).click();
  }
}

byId("save").addEventListener("click", save);
byId("copy").addEventListener("click", async ({ target }) => {
  getSelection().selectAllChildren(byId("command"));
  target.textContent = await navigator.clipboard.writeText(byId("command").textContent).then(() => "Copied", () => "Press Ctrl+C");
});
byId("send").addEventListener("click", () => {
  submit.disabled = sent.className === "pending";
  if (!submit.disabled) sent.textContent = "";
  sending.showModal();
});
// Send stays off once the records have gone, until they are to go elsewhere or the box is opened again.
byId("receiver").addEventListener("input", () => (submit.disabled = sent.className === "pending"));
byId("close-sending").addEventListener("click", () => sending.close());
sending.addEventListener("submit", async (event) => {
  event.preventDefault();
  submit.disabled = true;
  Object.assign(sent, { textContent: "Sending…", className: "pending" });
  const outcome = await ask("send", { address: byId("receiver").value }).then(
    (answer) => ({ textContent: `Sent ${counted(answer.sent, "record")}.`, className: "" }),
    (error) => ({ textContent: sentence(error.message), className: "failed" }),
  );
  Object.assign(sent, outcome);
  submit.disabled = outcome.className !== "failed";
});
