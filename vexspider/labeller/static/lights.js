// The found records and values, lit on the page in their fields' colours, with the label on hover.
import { byId, colourOf, fill, make } from "./dom.js";
import { boxesOf, placed, pointOf } from "./stage.js";

const tip = byId("tip");
let shown = { view: null, lights: [], frames: [] };

const holds = ([left, top, width, height], { x, y }) => left <= x && x <= left + width && top <= y && y <= top + height;
const keyOf = ({ field, span, box }) => `${field} ${span ?? box}`;

export function showLights(view) {
  const found = view.rows.flatMap(({ cells }, row) =>
    Object.entries(cells).flatMap(([field, values]) => values.map((value, index) => ({ ...value, field, row, index }))),
  );
  const [read, taught] = [found, view.examples.flat()].map((values) => new Set(values.map(keyOf)));
  const values = [...found, ...view.examples.flat().filter((value) => !read.has(keyOf(value)))];
  const lights = values.map((value) => ({ ...value, boxes: boxesOf(value) }));
  const kinds = new Map(view.fields.map(({ name, kind }) => [name, kind]));
  const elements = lights.flatMap((light) => {
    const look = [colourOf(view, light.field), kinds.get(light.field), light.box && "boxed", taught.has(keyOf(light)) && "taught"];
    return light.boxes.map((box) => placed(make("div", { class: `light ${look.filter(Boolean).join(" ")}` }), box));
  });
  const frames = view.rows.map(({ box }) => box && view.rows.length > 1 && placed(make("div", { class: "record" }), box));
  const control = view.next.taught && view.next.found && placed(make("div", { class: "control" }), view.next.found.box);
  fill(byId("lights"), [...frames, ...elements, control]);
  shown = { view, lights, frames };
}

/** The values that lie at a point of the page. Those of the table have a `row`. */
export const lightsAt = (point) => shown.lights.filter(({ boxes }) => boxes.some((box) => holds(box, point)));

/** The number of the record at a point, or -1. */
export const rowAt = (point) => shown.view.rows.findLastIndex(({ box }) => box && holds(box, point));

export function stress(row, on) {
  if (shown.frames[row]) shown.frames[row].classList.toggle("active", on);
}

byId("stage").addEventListener("pointermove", (event) => {
  const lights = event.buttons ? [] : lightsAt(pointOf(event));
  tip.hidden = !lights.length;
  if (tip.hidden) return;
  const line = ({ field, value }) => make("div", { class: "cut" }, make("b", { class: colourOf(shown.view, field) }, field), value);
  fill(tip, lights.slice(0, 4).map(line));
  tip.style.left = `${Math.min(event.clientX + 12, innerWidth - tip.offsetWidth - 8)}px`;
  tip.style.top = `${event.clientY - tip.offsetHeight - 12}px`;
});
for (const type of ["pointerleave", "pointerdown", "scroll"]) byId("scroller").addEventListener(type, () => (tip.hidden = true));
