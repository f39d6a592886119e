// The table of records, with its verdict.
import { act } from "./api.js";
import { button, byId, colourOf, counted, cross, fill, make } from "./dom.js";
import { frameOf, stress } from "./lights.js";
import { reveal } from "./stage.js";

const FIRST_ROWS = 100; // more are shown when asked for, since a long table is slow to draw after every click
const [table, more, splitter] = [byId("table-box").querySelector("table"), byId("more"), byId("splitter")];

/** `odd` cells and the fields of `details` come with the review. */
export function showRecords(view, odd = [], details = { fields: [], rows: [] }, most = FIRST_ROWS) {
  const { rows, status, problem, isPartial } = view;
  const fields = view.fields.filter(({ within }) => !within.length);
  byId("count").textContent = isPartial ? `${rows.length} of the records, while all are being read…` : status ? counted(rows.length, "record") : "Records";
  Object.assign(byId("verdict"), { hidden: !status || isPartial || Boolean(problem), textContent: status, className: `verdict ${status}` });
  for (const each of byId("exports").children) each.disabled = !rows.length || Boolean(problem);
  byId("no-records").hidden = rows.length > 0;
  const headings = [
    ...fields.map(({ name, isDoubtful }) => make("th", { scope: "col", class: `${colourOf(view, name)} ${isDoubtful ? "odd" : ""}` }, name)),
    ...details.fields.map(({ name }) => make("th", { scope: "col", class: "detail", title: "From the detail pages of the first records" }, name)),
  ];
  const head = make("thead", {}, make("tr", {}, make("th", { scope: "col", "aria-label": "Number" }), headings));
  const doubts = new Map(odd.map(({ row, field, why }) => [`${row} ${field}`, why]));
  const oddRows = new Set(odd.map(({ row }) => row));
  const row = (own, number) => rowElement(view, own, number, [
    ...fields.map((field) => cell(view, own, number, field, doubts.get(`${number} ${field.name}`))),
    ...details.fields.map((field) => detailCell(details.rows[number], field)),
  ]);
  const body = fill(make("tbody"), rows.map((own, number) => (number < most || oddRows.has(number)) && row(own, number)));
  table.style.setProperty("--widest", `${Math.max(1100 / headings.length, 200)}px`);
  fill(table, rows.length ? [head, body] : []);
  Object.assign(more, { hidden: rows.length <= most, textContent: `Show all ${rows.length}`, onclick: () => showRecords(view, odd, details, Infinity) });
}

function rowElement(view, { cells, isExample }, row, tableCells) {
  const show = () => frameOf(row) && reveal(frameOf(row));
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
      Object.keys(cells).length > 0 && cross(`Reject record ${row + 1}`, () => act("reject", { version: view.version, row })),
    ),
    tableCells,
  );
}

/** Only a flat value that the page shows can be rejected. */
function cell(view, { record, cells }, row, { name, kind }, doubt) {
  const given = [record[name] ?? []].flat();
  const reject = (index) => {
    const label = `Reject ${name}${given.length > 1 ? ` ${index + 1}` : ""} of record ${row + 1}`;
    return Object.hasOwn(cells, name) && cross(label, () => act("reject", { version: view.version, row, name, index }));
  };
  const values = given.map((value, index) => valueElement(value, kind, reject(index)));
  const content = Array.isArray(record[name]) ? make("span", { class: "values" }, values) : values;
  return make("td", { class: `${colourOf(view, name)} ${doubt ? "odd" : ""}`, title: doubt }, given.length ? content : absent("–"));
}

function detailCell(record, { name, kind }) {
  const given = record && Object.hasOwn(record, name) ? [record[name]].flat() : [];
  const values = given.map((value) => valueElement(value, kind));
  return make("td", { class: "detail" }, values.length > 1 ? make("span", { class: "values" }, values) : values[0] ?? absent(record ? "–" : "…"));
}

const absent = (sign) => make("span", { class: "absent" }, sign);

function valueElement(value, kind, control) {
  const { whole, short } = shortened(value, kind);
  return make("span", { class: "value" }, make("span", { class: "cut", title: whole }, short), control);
}

/** A value as text: whole, and as a cell shows it. */
export function shortened(value, kind) {
  const whole = typeof value === "object" ? JSON.stringify(value) : String(value);
  return { whole, short: kind === "link" || kind === "image" ? tailOf(whole) : whole };
}

/** Addresses differ at their ends, so they lose their starts. */
function tailOf(address) {
  const path = address.replace(/^\w+:\/\/[^/]*(?=\/.)/, "");
  return path === address && address.length < 28 ? address : `…${path.slice(-26)}`;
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
