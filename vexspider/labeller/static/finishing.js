// Saving the wrapper, and taking the records away.
import { act, addressOf, ask } from "./api.js";
import { byId, counted, fill, make, sentence } from "./dom.js";

const [saved, sending, sent] = ["saved", "sending", "sent"].map(byId);

export async function save() {
  const view = await act("save", {}, "Saving…");
  if (!view) return;
  const lines = view.written.map(({ file, revision }) => `Wrote ${file}${revision ? `, as revision ${revision}` : ""}.`);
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
  sent.textContent = "";
  sending.showModal();
});
byId("close-sending").addEventListener("click", () => sending.close());
sending.addEventListener("submit", async (event) => {
  event.preventDefault();
  const submit = sending.querySelector(".primary");
  submit.disabled = true;
  Object.assign(sent, { textContent: "Sending…", className: "" });
  await ask("send", { address: byId("receiver").value }).then(
    (answer) => (sent.textContent = `Sent ${counted(answer.sent, "record")}.`),
    (error) => Object.assign(sent, { textContent: sentence(error.message), className: "failed" }),
  );
  submit.disabled = false;
});
