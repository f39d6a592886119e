// The readings that a repair offers for a changed page. They follow the view, as the review does.
import { act, ask } from "./api.js";
import { button, byId, colourOf, counted, fill, make, sentence } from "./dom.js";
import { previewLights } from "./lights.js";
import { shortened } from "./records.js";

const SAMPLES = 3; // records that are shown of each reading
const [section, summary, list] = ["repair", "repair-summary", "readings"].map(byId);
let latest = null;
let isRunning = false;

/** One view is asked about at a time. Any that a newer one has overtaken is skipped. */
export async function showRepairs(view) {
  latest = view;
  section.hidden = !view.needsRepair || view.status === "ok"; // such a page needs a person only if its readings are open
  section.setAttribute("aria-busy", view.needsRepair);
  say(["Looking for a repair…"]);
  fill(list, []);
  if (isRunning) return;
  isRunning = true;
  for (let own = null; own !== latest && latest.needsRepair; ) {
    own = latest;
    const answer = await ask("repairs").catch((error) => ({ version: own.version, reasons: [error.message], readings: [] }));
    if (own === latest) showAnswer(answer);
  }
  isRunning = false;
}

const say = (lines) => fill(summary, lines.map((line, number) => make("p", { class: number > 0 && "help" }, sentence(line))));

function showAnswer({ version, isSure, reasons, readings }) {
  const unsure = readings.length > 1 ? "Take the reading that is right, if one is." : "This reading is in doubt. Take it if it is right.";
  const headline = !readings.length ? "No repair was found. Click the right values on the page." : isSure ? "This repair reads the page." : unsure;
  say([headline, ...reasons]);
  const card = (reading, number) => readingElement(reading, readings[1 - number], isSure ? "the repair" : `reading ${number + 1}`, { version, number });
  fill(list, readings.map(card));
  section.hidden &&= isSure || !readings.length;
  section.setAttribute("aria-busy", false);
}

function readingElement({ view, losses }, rival, name, step) {
  const show = ({ target }) => {
    const isOn = target.getAttribute("aria-pressed") !== "true";
    endPreview();
    target.setAttribute("aria-pressed", isOn);
    if (isOn) previewLights(view);
  };
  const take = (event) => event.detail < 2 && act("repair", step, "Repairing…");
  return make(
    "li",
    { class: "reading", "aria-label": sentence(name) },
    make(
      "div",
      { class: "row" },
      make("b", {}, `${sentence(name)}: ${counted(view.rows.length, "record")}`),
      button("Show", show, { class: "quiet", "aria-pressed": "false", "aria-label": `Show ${name}`, title: "Light its records on the page" }),
      button("Take", take, { class: "quiet primary", "aria-label": `Take ${name}` }),
    ),
    samples(view, rival?.view),
    losses.map((loss) => make("p", { class: "loss" }, sentence(loss))),
  );
}

/** A line for each field, and a column for each record. What the rival reads otherwise comes first, and is marked. */
function samples(view, rival) {
  const differs = (row, name) => Boolean(rival) && JSON.stringify(view.rows[row].record[name]) !== JSON.stringify(rival.rows[row]?.record[name]);
  const fields = view.fields.filter(({ within }) => !within.length);
  const isDisputed = (row) => fields.some(({ name }) => differs(row, name));
  const all = [...view.rows.keys()];
  const rows = [...all.filter(isDisputed), ...all.filter((row) => !isDisputed(row))].slice(0, SAMPLES).sort((one, other) => one - other);
  const cell = (row, { name, kind }) => {
    const values = [view.rows[row].record[name] ?? []].flat().map((value) => shortened(value, kind));
    const text = (part) => values.map((value) => value[part]).join(" · ");
    return make("span", { class: `cut ${differs(row, name) ? "differs" : ""}`, title: text("whole") }, text("short") || "–");
  };
  const line = (field) => make("div", {}, make("b", { class: `cut ${colourOf(view, field.name)}` }, field.name), rows.map((row) => cell(row, field)));
  return make("div", { class: "samples" }, fields.map(line));
}

function endPreview() {
  const pressed = list.querySelector("[aria-pressed=true]");
  pressed?.setAttribute("aria-pressed", false);
  if (pressed) previewLights(null);
}

// What is pointed at there is about the draft, so the draft's own lights come back.
for (const id of ["stage", "records"]) byId(id).addEventListener("pointerdown", endPreview);
byId("naming").addEventListener("focusin", endPreview);
