// The found records and values, lit on the sheet in their fields' colours, with the label on hover.
import { byId, colourOf, fill, make } from "./dom.js";
import { boxesOf, placed, pointOf, reveal, stage } from "./stage.js";

const BAND = 3000; // pixels of the sheet; only the lights of the band on screen and its neighbours are drawn
const [tip, scroller] = ["tip", "scroller"].map(byId);
let shown = { view: null, lights: [], frames: [], leftovers: [], odd: new Set(), band: null };
let previewed = null; // the lights of a reading that is on offer, drawn in place of those

const holds = ([left, top, width, height], { x, y }) => left <= x && x <= left + width && top <= y && y <= top + height;
const keyOf = ({ field, span, box }) => `${field} ${span ?? box}`;

function around(boxes) {
  const [left, top] = [0, 1].map((axis) => Math.min(...boxes.map((box) => box[axis])));
  const [right, bottom] = [0, 1].map((axis) => Math.max(...boxes.map((box) => box[axis] + box[axis + 2])));
  return boxes.length ? [left, top, right - left, bottom - top] : null;
}

export function showLights(view) {
  [shown, previewed] = [lightsOf(view), null];
  draw();
}

/** Lights the records of another view, or with null those of the draft again. */
export function previewLights(view) {
  previewed = view && lightsOf(view);
  shown.band = null;
  draw();
  const first = previewed?.frames.find(Boolean);
  if (first && !previewed.frames.some((frame) => frame && isInSight(frame))) reveal(first);
}

function isInSight([, top, , height]) {
  return (top + height) * stage.scale > scroller.scrollTop && top * stage.scale < scroller.scrollTop + scroller.clientHeight;
}

function lightsOf(view) {
  const lit = (value) => ({ ...value, boxes: boxesOf(value) });
  const rows = (stage.isData ? [] : view.rows).map(({ cells }, row) =>
    Object.entries(cells).flatMap(([field, values]) => values.map((value, index) => lit({ ...value, field, row, index }))),
  );
  const examples = stage.isData ? [] : view.examples.flat();
  const [read, taught] = [rows.flat(), examples].map((values) => new Set(values.map(keyOf)));
  const others = [...(stage.isData ? view.dataLights : view.nestedLights), ...examples.filter((value) => !read.has(keyOf(value)))];
  const frames = rows.map((lights) => around(lights.flatMap(({ boxes }) => boxes)));
  return { view, lights: [...rows.flat(), ...others.map(lit)], taught, frames, leftovers: [], odd: new Set(), band: null };
}

/** Marks what the review has found: odd cells, and what is left over. */
export function showDoubts({ odd, leftovers }) {
  const boxes = stage.isData ? [] : leftovers.map((each) => around(boxesOf(each))).filter(Boolean);
  Object.assign(shown, { leftovers: boxes, odd: new Set(odd.map(({ row, field }) => `${row} ${field}`)), band: null });
  draw();
}

function draw() {
  const drawn = previewed ?? shown;
  const { view, lights, taught, frames, leftovers, odd } = drawn;
  const band = Math.round(scroller.scrollTop / stage.scale / BAND);
  if (!view || band === drawn.band) return;
  drawn.band = band;
  const box = (own, attributes) => own && own[1] < (band + 2) * BAND && own[1] + own[3] > (band - 1) * BAND && placed(make("div", attributes), own);
  const looks = new Map(view.fields.map(({ path, kind }) => [path, `${colourOf(view, path)} ${kind}`]));
  const values = lights.flatMap((light) => {
    const look = looks.get(light.field) ?? colourOf(view, light.field);
    const marks = [light.box && !stage.isData && "boxed", taught.has(keyOf(light)) && "taught", odd.has(`${light.row} ${light.field}`) && "odd"];
    return light.boxes.map((own) => box(own, { class: `light ${look} ${marks.filter(Boolean).join(" ")}` }));
  });
  fill(byId("lights"), [
    ...(frames.length > 1 ? frames : []).map((own, row) => box(own, { class: "record", "data-row": row })),
    ...values,
    ...leftovers.map((own) => box(own, { class: "leftover" })),
    !stage.isData && view.next.taught && box(view.next.found?.box, { class: "control" }),
  ]);
}

/** The values that lie at a point of the sheet. Those of the table have a `row`. */
export const lightsAt = (point, { lights } = shown) => (stage.isCovered ? [] : lights.filter(({ boxes }) => boxes.some((box) => holds(box, point))));

/** The number of the record at a point, or -1. */
export const rowAt = (point) => (stage.isCovered ? -1 : shown.frames.findLastIndex((box) => box && holds(box, point)));

/** Scrolls down to it, unless it is on screen or the sheet has been scrolled already. */
export function revealFirstRecord() {
  const [first] = shown.frames;
  if (first && !scroller.scrollTop && first[1] * stage.scale > 0.7 * scroller.clientHeight) reveal(first);
}

export const frameOf = (row) => shown.frames[row];

export const stress = (row, on) => byId("lights").querySelector(`[data-row="${row}"]`)?.classList.toggle("active", on);

byId("stage").addEventListener("pointermove", (event) => {
  const lights = event.buttons ? [] : lightsAt(pointOf(event), previewed ?? shown);
  tip.hidden = !lights.length;
  if (tip.hidden) return;
  const line = ({ field, value }) => make("div", { class: "cut" }, make("b", { class: colourOf(shown.view, field) }, field), value);
  fill(tip, lights.slice(0, 4).map(line));
  tip.style.left = `${Math.min(event.clientX + 12, innerWidth - tip.offsetWidth - 8)}px`;
  tip.style.top = `${event.clientY - tip.offsetHeight - 12}px`;
});
for (const type of ["pointerleave", "pointerdown", "scroll"]) scroller.addEventListener(type, () => (tip.hidden = true));
scroller.addEventListener("scroll", draw);
