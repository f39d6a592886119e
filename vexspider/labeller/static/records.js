// The table of records, with its verdict and notes.
import { act } from "./api.js";
import { button, byId, colourOf, counted, cross, fill, make, sentence } from "./dom.js";
import { stress } from "./lights.js";
import { reveal } from "./stage.js";

const FIRST_ROWS = 200; // more are shown when asked for, since a long table is slow to draw after every click
const [table, more, splitter] = [byId("table-box").querySelector("table"), byId("more"), byId("splitter")];

export function showRecords(view, most = FIRST_ROWS) {
  const { rows, fields, status, problem, notes } = view;
  byId("count").textContent = status ? counted(rows.length, "record") : "Records";
  Object.assign(byId("verdict"), { hidden: !status || Boolean(problem), textContent: status, className: status });
  const trouble = problem && make("li", { class: "problem" }, `${sentence(problem)}. Go on naming values, or undo.`);
  fill(byId("notes"), [trouble, ...notes.map((note) => make("li", {}, sentence(note)))]);
  for (const each of byId("exports").children) each.disabled = !rows.length || Boolean(problem);
  byId("no-records").hidden = rows.length > 0;
  const headings = fields.map(({ name }) => make("th", { scope: "col", class: colourOf(view, name) }, name));
  const head = make("thead", {}, make("tr", {}, make("th", { scope: "col", "aria-label": "Number" }), headings));
  const body = fill(make("tbody"), rows.slice(0, most).map((row, number) => rowElement(view, row, number)));
  table.style.setProperty("--widest", `${Math.max(1100 / fields.length, 200)}px`);
  fill(table, rows.length ? [head, body] : []);
  Object.assign(more, { hidden: rows.length <= most, textContent: `Show all ${rows.length}`, onclick: () => showRecords(view, Infinity) });
}

function rowElement(view, { record, cells, box, isExample }, row) {
  const reject = (body) => () => act("reject", { version: view.version, row, ...body });
  const cell = ({ name, kind }) => {
    const given = Object.hasOwn(cells, name) ? [record[name]].flat() : [];
    const values = given.map((value, index) =>
      make(
        "span",
        { class: "value" },
        make("span", { class: "cut", title: cells[name][index].value }, written(value, kind)),
        cross(`Reject ${name}${given.length > 1 ? ` ${index + 1}` : ""} of record ${row + 1}`, reject({ name, index })),
      ),
    );
    const content = Array.isArray(record[name]) ? make("span", { class: "values" }, values) : values;
    return make("td", { class: colourOf(view, name) }, given.length ? content : make("span", { class: "absent" }, "–"));
  };
  const show = () => box && reveal(box);
  return make(
    "tr",
    {
      class: isExample && "is-example",
      onpointerenter: () => stress(row, true),
      onpointerleave: () => stress(row, false),
      onclick: ({ target }) => target.matches(".icon") || show(),
    },
    make(
      "th",
      { scope: "row" },
      button(String(row + 1), show, { class: "link", "aria-label": `Show record ${row + 1}` }),
      cross(`Reject record ${row + 1}`, reject({})),
    ),
    view.fields.map(cell),
  );
}

/** Addresses differ at their ends, so they lose their starts. */
function written(value, kind) {
  if (typeof value === "object") return JSON.stringify(value);
  if (kind === "text") return String(value);
  const path = value.replace(/^\w+:\/\/[^/]*(?=\/.)/, "");
  return path === value && value.length < 28 ? value : `…${path.slice(-26)}`;
}

function resize(height) {
  const share = Math.round(Math.min(Math.max((100 * height) / innerHeight, 8), 75));
  document.documentElement.style.setProperty("--table", `${share}vh`);
  splitter.setAttribute("aria-valuenow", share);
}

splitter.addEventListener("pointerdown", (event) => splitter.setPointerCapture(event.pointerId));
splitter.addEventListener("pointermove", (event) => splitter.hasPointerCapture(event.pointerId) && resize(innerHeight - event.clientY));
splitter.addEventListener("keydown", ({ key }) => {
  const step = { ArrowUp: 40, ArrowDown: -40 }[key];
  if (step) resize(byId("records").offsetHeight + step);
});
