// Starts the labeller, and has the top bar. The server holds all state: each step answers with a whole new view.
import { act, complain, onView } from "./api.js";
import { button, byId, fill } from "./dom.js";
import { save, showFinishing } from "./finishing.js";
import { showCover } from "./cover.js";
import { showFields } from "./fields.js";
import { revealFirstRecord, showLights } from "./lights.js";
import { updateNaming } from "./naming.js";
import { showNotes } from "./notes.js";
import { showPages } from "./pages.js";
import { showPanel } from "./panel.js";
import { showReach } from "./reach.js";
import { showRecords } from "./records.js";
import { showRepairs } from "./repairs.js";
import { review } from "./review.js";
import { showSheet, stage } from "./stage.js";
import "./pointing.js";

const [address, unshown] = ["address", "unshown"].map(byId);
const undo = () => act("undo", {}, "Undoing…");
const redo = () => act("redo", {}, "Redoing…");

function hintFor({ fields, rows, status, problem, page, name, wrappers, needsRepair }) {
  if (stage.isData && !page.isFeed) {
    return stage.spots.length ? "The page holds this, and does not show it. Click a value to name it." : "The page holds no data or text that it does not show.";
  }
  if (!fields.length) {
    if (page.isFeed) return "Click a value of one record.";
    const scripts = page.hasScripts ? " No records? Tick “Run scripts”." : page.live ? " No records yet? Look again." : "";
    const subject = name === wrappers[0] ? "of one record" : "of this detail page";
    return `Click a text, link or image ${subject}, or drag over part of a text.${scripts}`;
  }
  if (problem) return "The last step could not be learned. The table is from before it.";
  if (needsRepair && status !== "ok") return `The wrapper ${rows.length ? "reads this page badly" : "finds no records here"}. Take a repair if there is one, or click the right values.`;
  if (!rows.length) return "The wrapper finds no records here. Click each field's value in one record to teach it this page.";
  if (fields.some(({ isSuggested }) => isSuggested)) return "The dashed fields are suggestions. Rename or drop them, click more values, or just save.";
  if (status !== "ok" || fields.some(({ found }) => !found)) return "Something is missing or doubtful. Click the right value, and choose its field.";
  return "Name more values, or click a wrong one to reject it. Save when the table is right.";
}

function showBar(view) {
  const tab = (name) => button(name, () => act("switch", { name }, "Loading…"), { "aria-current": name === view.name && "page" });
  document.title = `${view.name} · vexspider`;
  fill(byId("wrappers"), view.wrappers.map(tab));
  if (address.defaultValue !== view.page.url) address.value = address.defaultValue = view.page.url;
  byId("scripts").checked = view.page.live;
  byId("scripts").disabled = unshown.hidden = view.page.isFeed;
  byId("undo").disabled = !view.canUndo;
  byId("redo").disabled = !view.canRedo;
  byId("hint").textContent = hintFor(view);
}

onView(async (view) => {
  const isNewSheet = await showSheet(view.page.key, view.page.isFeed || unshown.getAttribute("aria-pressed") === "true");
  showCover(view, isNewSheet);
  for (const show of [showBar, showPages, showLights, updateNaming, showFields, showPanel, showReach, showNotes, showRecords, showFinishing]) show(view);
  if (isNewSheet && !stage.isCovered) revealFirstRecord();
  review(view);
  showRepairs(view);
});

byId("address-form").addEventListener("submit", (event) => {
  event.preventDefault();
  act("open", { address: address.value }, `Loading ${address.value}…`);
});
byId("scripts").addEventListener("change", ({ target }) => act("run_scripts", { on: target.checked }, "Loading the page again…"));
byId("again").addEventListener("click", () => act("look_again", {}, "Loading the page again, and waiting until it is still…"));
unshown.addEventListener("click", () => {
  unshown.setAttribute("aria-pressed", unshown.getAttribute("aria-pressed") !== "true");
  act(null, {}, "Loading…");
});
byId("undo").addEventListener("click", undo);
byId("redo").addEventListener("click", redo);
byId("error").querySelector("button").addEventListener("click", () => complain(null));

addEventListener("keydown", (event) => {
  if (document.querySelector("dialog[open]")) return;
  const isTyping = event.target.matches("input:not([type=checkbox], [type=radio], [type=range])");
  const key = `${event.ctrlKey || event.metaKey ? "^" : ""}${event.key.toLowerCase()}`;
  const shortcuts = isTyping ? { "^s": save } : { "^s": save, "^z": event.shiftKey ? redo : undo, "^y": redo, "/": () => (byId("find").focus(), byId("find").select()) };
  if (!Object.hasOwn(shortcuts, key)) return;
  event.preventDefault();
  shortcuts[key]();
});

act(null, {}, "Loading…");
