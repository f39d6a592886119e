// The side panel: what a record is, examples, what is left out, the next page, and the three sliders.
import { act } from "./api.js";
import { button, byId, cross, dot, fill, make } from "./dom.js";
import { awaitControl } from "./naming.js";
import { boxesOf, reveal } from "./stage.js";

const sliders = [...byId("options").querySelectorAll("[type=range]")];
let tuning = null;

const link = (text, onclick, attributes) => button(text, onclick, { class: "link cut", ...attributes });

export function showPanel(view) {
  const isList = view.name === view.wrappers[0];
  showExtent(view);
  fill(byId("examples"), view.examples.map((example, number) => exampleItem(view, example, number)));
  byId("examples-section").hidden = !view.fields.length || view.page.isFeed;
  fill(byId("exclusions"), view.exclusions.map((words) => make("li", {}, words)));
  byId("exclusions-section").hidden = !view.exclusions.length;
  byId("onward").hidden = !isList;
  fill(byId("next"), nextParts(view));
  byId("scroll").checked = view.scroll;
  byId("unfold").checked = view.unfold;
  byId("scroll").parentElement.hidden = byId("options").hidden = view.page.isFeed;
  for (const slider of tuning ? [] : sliders) {
    slider.max = Math.max(slider.max, view.options[slider.id]);
    slider.value = view.options[slider.id];
    showValue(slider);
  }
}

/** How much of the page one record is, and what tells it from the others. */
function showExtent({ examples, rows, fields, name: wrapper, wrappers }) {
  const resize = (text, to, disabled) => button(text, () => act("resize", { to }), { class: "quiet", disabled });
  const isOne = rows.length < 2;
  fill(byId("extent"), examples.length ? [resize("Smaller", "smaller"), resize("Larger", "larger", isOne), resize("The whole page", "page", isOne)] : []);
  const tick = ({ name, isKey }) => {
    const onchange = ({ target }) => act("key", { name, on: target.checked });
    return make("label", { class: "tick" }, make("input", { type: "checkbox", checked: isKey, "aria-label": `${name} is a key`, "data-key": name, onchange }), name);
  };
  const plain = fields.filter(({ within, many, kind }) => !within.length && !many && kind !== "mapping");
  fill(byId("key-fields"), plain.map(tick));
  byId("keys-box").hidden = !plain.length || (wrapper !== wrappers[0] && isOne);
  byId("record-section").hidden = !examples.length && byId("keys-box").hidden;
}

function exampleItem(view, values, number) {
  const fields = [...new Set(values.map(({ field }) => field))];
  const first = values.find(({ span }) => span) ?? values[0];
  return make(
    "li",
    { class: "example" },
    button(`Example ${number + 1}`, () => reveal(boxesOf(first)[0] ?? [0, 0, 0, 0]), { class: "link" }),
    make("span", { class: "cut" }, first.value),
    make("span", { class: "dots", title: fields.join(", ") }, fields.map((field) => dot(view, field))),
    cross(`Remove example ${number + 1}`, () => act("forget", { version: view.version, example: number })),
  );
}

function nextParts({ next: { taught, found }, rows, page }) {
  const said = ({ text }) => (text ? `“${text}”` : "the control");
  if (!taught) {
    const use = found && button(`Follow ${said(found)}`, () => act("lead_on"), { class: "quiet cut" });
    return [use, button("Point at the control", awaitControl, { class: "quiet", disabled: !rows.length })];
  }
  return [
    make("span", {}, `Follows ${page.isFeed ? taught.text : said(taught)}${found ? "" : ", which this page lacks"}.`),
    found?.url && link("Try the next page", () => act("open_next", {}, "Loading the next page…")),
    link("Stop following", () => act("stay")),
  ];
}

function showValue(slider) {
  slider.nextElementSibling.textContent = slider.valueAsNumber.toFixed(2);
}

/** Each press of an arrow key is a change, so those that come while one is being learned from are taken together. */
async function tune() {
  const wasIdle = !tuning;
  tuning = Object.fromEntries(sliders.map(({ id, valueAsNumber }) => [id, valueAsNumber]));
  if (!wasIdle) return;
  for (let options = null; options !== tuning; ) await act("tune", { options: (options = tuning) });
  tuning = null;
}

for (const slider of sliders) {
  slider.addEventListener("input", () => showValue(slider));
  slider.addEventListener("change", tune);
}
byId("take-back").addEventListener("click", () => act("forget"));
byId("scroll").addEventListener("change", ({ target }) => act("scroll", { on: target.checked }));
byId("unfold").addEventListener("change", ({ target }) => act("unfold", { on: target.checked }, "Loading the page again…"));
