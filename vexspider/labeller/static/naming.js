// The box that opens at a click: what to take there, and under which name.
import { act, ask, complain } from "./api.js";
import { button, byId, dot, fill, make } from "./dom.js";
import { lightsAt, rowAt } from "./lights.js";
import { boxesOf, boxesOfSpot, onScreen, select, stage } from "./stage.js";

const ADDRESS_NAME = /(^|[ _-])(url|link|href)s?$/i;
const NEW = "new";
const [form, name, part, belongs, nesting, outer] = ["naming", "name", "part", "belongs", "nesting", "outer"].map(byId);
let view = null;
let open = null;
let onlyControl = false;

/** Makes the next click on the page mark the next-page control. */
export function awaitControl() {
  onlyControl = true;
  byId("hint").textContent = "Click the link or button that leads to the next page. Esc cancels.";
  byId("scroller").focus();
}

export function updateNaming(latest) {
  view = latest;
  onlyControl = false;
  if (open && open.pointed.sheet !== stage.key) closeNaming();
  if (open) showNames();
}

export function closeNaming() {
  if (form.contains(document.activeElement)) byId("scroller").focus({ preventScroll: true });
  form.hidden = true;
  open = null;
  select([]);
}

export async function openNaming(pointed, point) {
  if (onlyControl) return act("lead_on", { pointed });
  const own = (open = { pointed, point, chosen: 0, byHand: false, choices: [] });
  // The name can be typed at once, while the choices are on their way.
  own.ready = ask("choices", { pointed }).catch(complain);
  form.reset();
  outer.hidden = true;
  fill(byId("choices"), []);
  showNames();
  form.hidden = part.hidden = byId("name-line").hidden = false;
  position();
  name.focus();
  own.choices = (await own.ready) ?? [];
  if (own !== open) return;
  const radio = ({ label }, number) =>
    make("label", { class: "tick" }, make("input", { type: "radio", name: "choice", onchange: () => choose(number, true) }), label);
  fill(byId("choices"), own.choices.map(radio));
  part.hidden = byId("name-line").hidden = !own.choices.length;
  if (own.choices.length) choose(fitting(own, name.value));
  else byId("others").querySelector("button")?.focus();
  showNames();
  position();
  if (stage.isCovered && !name.value) byId("pressing").firstChild?.focus();
}

/** The choice that suits a name: of its field's kind, or a link for a name like `url`. */
function fitting({ choices, chosen, byHand, within }, typed) {
  const kind = view.fields.find((field) => field.path === [...(within ?? []), typed.trim()].join("."))?.kind;
  if (byHand && (!kind || choices[chosen].kind === kind)) return chosen;
  const wanted = kind ?? (ADDRESS_NAME.test(typed.trim()) && choices[0]?.kind !== "image" && "link");
  return Math.max(choices.findIndex((choice) => choice.kind === wanted), 0);
}

function choose(number, byHand = false) {
  const choice = open.choices[number];
  Object.assign(open, { chosen: number, byHand: byHand || open.byHand });
  byId("choices").querySelectorAll("input")[number].checked = true;
  Object.assign(part, { value: choice.value, readOnly: choice.kind !== "text" });
  select(stage.isData ? boxesOfSpot(open.pointed.spot) : boxesOf(choice));
}

function showNames() {
  const { pointed, point, choices } = open;
  const usable = view.fields.filter(({ kind }) => choices.some((choice) => choice.kind === kind));
  const chip = (field) => make("button", { type: "button", onclick: () => submit(field.name, field.within) }, dot(view, field.path), field.path);
  fill(byId("names"), [...usable.map(chip), ...(choices.length ? view.wanted : []).map((wanted) => button(wanted, () => submit(wanted, [])))]);
  showNesting();
  const options = [["", "the record that it lies in"], ...view.examples.map((_, n) => [n, `example ${n + 1}`]), [view.examples.length, "a new example"]];
  const kept = belongs.lastChild.value;
  fill(belongs.lastChild, options.map(([value, text]) => make("option", { value, selected: String(value) === kept }, text)));
  belongs.hidden = !view.examples.length || stage.isData || !choices.length;

  const step = (text, action, body, doing) => button(text, () => (closeNaming(), act(action, body, doing)), { class: "link" });
  const spot = stage.spots[pointed.spot];
  const reveal = async () => {
    closeNaming();
    byId("unshown").setAttribute("aria-pressed", false);
    await act("reveal", { pointed }, "Loading the page again…");
  };
  const { version } = view;
  const values = lightsAt(point).filter((light) => light.row !== undefined);
  const row = view.rows.length > 1 ? (values[0]?.row ?? rowAt(point)) : -1;
  const linkSteps = [
    step("Start here, and follow links like this", "follow_links", { pointed }),
    view.reach.follow.length > 0 && view.startUrl !== view.page.url && step("Then follow links like this", "follow_links", { pointed, further: true }),
  ];
  const press = () => (closeNaming(), act("press", { pointed }, "Pressing it, and waiting for the page…"));
  fill(byId("pressing"), [spot.isButton && button("Press this, here and in every crawl", press, { class: spot.covers && "primary" })]);
  fill(byId("others"), [
    spot.isHidden && button("Show this text and its like on the page", reveal, { class: "link" }),
    ...values.map(({ field, row, index }) => step(`Reject this ${field}`, "reject", { version, row, name: field, index })),
    row >= 0 && step("Reject this record", "reject", { version, row }),
    row < 0 && !values.length && view.rows.length > 0 && view.name === view.wrappers[0] && stage.isData === view.page.isFeed && !spot.covers && step("This leads to the next page", "lead_on", { pointed }),
    ...(row < 0 && view.name === view.wrappers[0] && !stage.isData && choices.some(({ kind }) => kind === "link") ? linkSteps : []),
    !choices.length && button("Close", closeNaming, { class: "link" }),
  ]);
}

/** The choice of which records the new field is nested in. */
function showNesting() {
  const select = nesting.querySelector("select");
  const lists = view.fields.filter(({ kind }) => kind === "records").map((field) => [JSON.stringify([...field.within, field.name]), field.path]);
  const options = [["[]", "the record"], ...lists.map(([value, path]) => [value, `each of its ${path}`]), [NEW, "new nested records…"]];
  const kept = select.value;
  fill(select, options.map(([value, text]) => make("option", { value, selected: value === kept }, text)));
  nesting.hidden = !open.choices.length;
}

/** New nested records may be named like `reviews / replies`, to lie within others. */
function chosenNesting() {
  const { value } = nesting.querySelector("select");
  return value === NEW ? outer.value.split("/").map((each) => each.trim()) : JSON.parse(value || "[]");
}

function position() {
  const { pointed, point } = open;
  const boxes = pointed.span ? boxesOf(pointed) : boxesOfSpot(pointed.spot);
  const [first, last, at] = [boxes[0], boxes.at(-1), [point.x, point.y, 0, 0]].map(onScreen);
  const [below, over] = [Math.min(last.bottom, at.y + 60) + 8, Math.max(first.top, at.y - 60) - form.offsetHeight - 8];
  form.style.left = `${Math.max(Math.min(at.x - 40, innerWidth - form.offsetWidth - 8), 8)}px`;
  form.style.top = `${Math.max(below + form.offsetHeight < innerHeight ? below : over, 8)}px`;
}

export const submitTyped = () => open && name.value.trim() && submit(name.value);

async function submit(field, within = chosenNesting()) {
  const own = Object.assign(open, { within });
  const [typed, example] = [part.value, belongs.lastChild.value];
  const wasShown = own.choices.length > 0;
  closeNaming();
  const choices = (await own.ready) ?? [];
  const choice = fitting({ ...own, choices }, field);
  const isCut = wasShown && choice === own.chosen && choices[choice].kind === "text" && typed !== choices[choice].value;
  act("mark", { pointed: own.pointed, name: field, within, choice, part: isCut ? typed : null, example: example ? Number(example) : null });
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  submit(name.value);
});
nesting.querySelector("select").addEventListener("change", ({ target }) => {
  outer.hidden = target.value !== NEW;
  position();
});
name.addEventListener("input", () => {
  const number = open.choices.length ? fitting(open, name.value) : open.chosen;
  if (number !== open.chosen) choose(number);
});
addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  closeNaming();
  complain(null);
  if (onlyControl) act(null);
});
addEventListener("pointerdown", (event) => open && !form.contains(event.target) && closeNaming());
byId("scroller").addEventListener("scroll", () => open && position());
