// The side panel: fields, examples, what is left out, the next page, and the three sliders.
import { act } from "./api.js";
import { button, byId, counted, cross, dot, fill, make } from "./dom.js";
import { awaitControl } from "./naming.js";
import { boxesOf, reveal } from "./stage.js";

const TYPES = { "": "Text", number: "Number", price: "Price", date: "Date" };
const sliders = [...byId("options").querySelectorAll("input")];
let tuning = null;

const link = (text, onclick, attributes) => button(text, onclick, { class: "link cut", ...attributes });

export function showPanel(view) {
  const isList = view.name === view.wrappers[0];
  fill(byId("fields"), view.fields.map((field) => fieldItem(view, field, isList)));
  byId("no-fields").hidden = view.fields.length > 0;
  const elsewhere = view.taughtPages.map((url) => make("li", {}, link(`Also on ${url}`, () => act("open", { address: url }))));
  fill(byId("examples"), [...view.examples.map((example, number) => exampleItem(view, example, number)), ...elsewhere]);
  byId("examples-section").hidden = !view.fields.length;
  fill(byId("exclusions"), view.exclusions.map((words) => make("li", {}, words)));
  byId("exclusions-section").hidden = !view.exclusions.length;
  byId("onward").hidden = !isList;
  fill(byId("next"), nextParts(view));
  byId("scroll").checked = view.scroll;
  byId("start").hidden = !view.startUrl || view.startUrl === view.page.url;
  byId("start").title = view.startUrl ?? "";
  for (const slider of tuning ? [] : sliders) {
    slider.max = Math.max(slider.max, view.options[slider.id]);
    slider.value = view.options[slider.id];
    showValue(slider);
  }
}

function fieldItem(view, { name, kind, parse, many, found, earlier, detail }, isList) {
  const control = (tag, label, attributes, ...children) =>
    make(tag, { "aria-label": `${label} ${name}`, "data-key": `${label} ${name}`, ...attributes }, ...children);
  const rename = ({ target }) => act("rename", { name, to: target.value });
  const retype = ({ target }) => act("describe", { name, many, parse: target.value || null });
  const relist = ({ target }) => act("describe", { name, parse, many: target.checked });
  const types = Object.entries(TYPES).map(([value, text]) => make("option", { value, selected: value === (parse ?? "") }, text));
  const follow = () => act("follow", { field: name }, "Loading the detail page…");
  const below = !found
    ? [make("span", { class: "cut" }, `Not found here. Click its value${earlier ? `, once “${earlier}”` : ""}.`)]
    : detail
      ? [link(`Detail page: ${detail}`, follow), link("Unlink", () => act("unfollow", { field: name }))]
      : kind === "link" && !many && isList && [link("Teach the page behind it", follow, { "aria-label": `Teach the page behind ${name}` })];
  return make(
    "li",
    { class: found ? "field" : "field missing" },
    dot(view, name),
    control("input", "Name of", { class: "name", value: name, maxlength: 100, spellcheck: "false", onchange: rename }),
    kind === "text" ? control("select", "Type of", { onchange: retype }, types) : make("span", { class: "kind" }, kind === "link" ? "Link" : "Image"),
    make("label", { class: "tick", title: "A record may have several" }, control("input", "List of", { type: "checkbox", checked: many, onchange: relist }), "List"),
    make("span", { class: "found", title: `Found in ${found} of ${counted(view.rows.length, "record")}` }, found),
    cross(`Remove ${name}`, () => act("remove", { name })),
    below && make("div", { class: "below" }, below),
  );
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

function nextParts({ next: { taught, found }, rows }) {
  const said = ({ text }) => (text ? `“${text}”` : "the control");
  if (!taught) {
    const use = found && button(`Follow ${said(found)}`, () => act("lead_on"), { class: "quiet cut" });
    return [use, button("Point at the control", awaitControl, { class: "quiet", disabled: !rows.length })];
  }
  return [
    make("span", {}, `Follows ${said(taught)}${found ? "" : ", which this page lacks"}.`),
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
byId("start").querySelector("button").addEventListener("click", () => act("start_here"));
