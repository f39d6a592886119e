// The list of fields in the side panel, and what to do with those that were only suggested.
import { act } from "./api.js";
import { button, byId, counted, cross, dot, fill, make } from "./dom.js";

const TYPES = { "": "Text", number: "Number", price: "Price", date: "Date", paragraphs: "Paragraphs", html: "HTML" };
const ORDERS = { "": "Order as found", DMY: "Day first", MDY: "Month first", YMD: "Year first" };
const KINDS = { link: "Link", image: "Image", records: "Records", mapping: "Table" };

const link = (text, onclick, label) => button(text, onclick, { class: "link cut", "aria-label": label });

export function showFields(view) {
  const typing = byId("fields").querySelector("input.name:focus");
  // A step that ends while a name is being typed must not take the typing away.
  if (typing && typing.value !== typing.defaultValue && !typing.dataset.isSent) return;
  const suggested = view.fields.filter(({ isSuggested }) => isSuggested).length;
  const isAll = suggested === view.fields.filter(({ within }) => !within.length).length;
  const suggest = (text, number) => button(text, () => act("suggest", { number }, "Looking for a table…"), { class: "quiet" });
  fill(byId("fields"), view.fields.map((field) => fieldItem(view, field)));
  byId("no-fields").hidden = view.fields.length > 0;
  fill(byId("suggestions"), [
    !view.fields.length && suggest("Suggest fields", 0),
    suggested > 0 && button(isAll ? "Start from nothing" : `Drop the ${counted(suggested, "suggestion")}`, () => act("drop_suggested"), { class: "quiet", "data-key": "drop" }),
    suggested > 0 && isAll && suggest("Another table", view.table + 1),
  ]);
}

function fieldItem(view, field) {
  const { name, within, path, kind, parse, many, found, isSuggested, isDoubtful } = field;
  const control = (tag, label, attributes, ...children) =>
    make(tag, { "aria-label": `${label} ${path}`, "data-key": `${label} ${path}`, ...attributes }, ...children);
  const rename = ({ target }) => {
    target.dataset.isSent = true;
    act("rename", { name, within, to: target.value });
  };
  const retype = ({ target }) => act("describe", { name, within, many, parse: target.value || null });
  const relist = ({ target }) => act("describe", { name, within, parse, many: target.checked });
  const types = Object.entries(TYPES).map(([value, text]) => make("option", { value, selected: value === (parse ?? "") }, text));
  const isNested = kind === "records" || kind === "mapping";
  const below = partsBelow(view, field).filter(Boolean);
  const item = make(
    "li",
    { class: ["field", !found && "missing", isSuggested && "suggested", isDoubtful && "doubtful"].filter(Boolean).join(" ") },
    dot(view, path),
    control("input", "Name of", { class: "name", value: name, maxlength: 100, spellcheck: "false", onchange: rename }),
    isSuggested && link("Keep", () => act("keep", { name }), `Keep ${name}`),
    kind === "text" ? control("select", "Type of", { onchange: retype }, types) : make("span", { class: "kind" }, KINDS[kind]),
    !isNested && make("label", { class: "tick", title: "A record may have several" }, control("input", "List of", { type: "checkbox", checked: many, onchange: relist }), "List"),
    make("span", { class: "found", title: `Found in ${counted(found, "record")}${isDoubtful ? ", and in doubt" : ""}` }, found, isDoubtful && "?"),
    cross(`Remove ${path}`, () => act("remove", { name, within })),
    below.length > 0 && make("div", { class: "below" }, below),
  );
  item.style.marginLeft = `${14 * within.length}px`;
  return item;
}

function partsBelow(view, { name, within, kind, parse, many, found, earlier, detail, isGuessedList, ...field }) {
  const follow = () => act("follow", { field: name }, "Loading the detail page…");
  if (!found) return [make("span", { class: "cut" }, `Not found here. Click its value${earlier ? `, once “${earlier}”` : ""}.`)];
  if (detail) return [link(`Detail page: ${detail}`, follow), link("Unlink", () => act("unfollow", { field: name }))];
  if (isGuessedList) return [make("span", { class: "help" }, "Taken for a list."), link("It is one value", () => act("describe", { name, parse, many: false }), `${name} is one value`)];
  if (parse === "date") return dateParts({ name, within, ...field });
  const leadsOn = kind === "link" && !many && !within.length && view.name === view.wrappers[0];
  return [leadsOn && link("Teach the page behind it", follow, `Teach the page behind ${name}`)];
}

/** How a date is read where its page leaves that open. */
function dateParts({ name, within, path, order, zone }) {
  const say = (changes) => act("date", { name, within, order, zone: zone ?? "", ...changes });
  const named = (label) => ({ "aria-label": `${label} of ${path}`, "data-key": `${label} of ${path}` });
  const orders = Object.entries(ORDERS).map(([value, text]) => make("option", { value, selected: value === (order ?? "") }, text));
  return [
    make("select", { ...named("Order"), onchange: ({ target }) => say({ order: target.value || null }) }, orders),
    make("input", { ...named("Zone"), value: zone, placeholder: "Zone: Europe/Berlin", onchange: ({ target }) => say({ zone: target.value.trim() }) }),
  ];
}
