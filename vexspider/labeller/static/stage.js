// The sheet on show: a site's page or the lines of its data, with a clear element over each spot.
import { addressOf, ask } from "./api.js";
import { byId, fill, make } from "./dom.js";
import { Words } from "./words.js";

const [scroller, sizer, surface, zoom] = ["scroller", "sizer", "stage", "zoom"].map(byId);
const LARGEST_LAYER = 1e6;
const places = new Map(); // how far down each sheet was scrolled

export const stage = { key: null, isData: false, spots: [], words: new Words([]), viewport: [1, 1], size: [1, 1], scale: 1, hasCover: false, isCovered: false };

export function placed(element, [x, y, width, height]) {
  element.style.cssText = `left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`;
  return element;
}

/** The boxes of a value that the server has described. */
export const boxesOf = ({ span, box }) => (span ? stage.words.boxes(span) : box ? [box] : []);

export function boxesOfSpot(number) {
  const { words, box } = stage.spots[number];
  return words.length ? stage.words.boxes([words[0][0], words.at(-1)[1]]) : [box];
}

/** While a dialog is shown, only its own spots can be pointed at, and otherwise only the page's. */
export const isReachable = (number) => Boolean(stage.spots[number]) && Boolean(stage.spots[number].covers) === stage.isCovered;

/** Resolves to true if that is another sheet than before. */
export async function showSheet(page, isData) {
  if (stage.key === (isData ? `${page}-data` : page)) return false;
  const { key, viewport, tiles, cover, spots } = await ask(isData ? "data" : "sheet");
  places.set(stage.key, scroller.scrollTop / stage.scale);
  const size = viewport.map((side, axis) => side + Math.max(0, ...tiles.map((corner) => corner[axis])));
  Object.assign(stage, { key, isData, spots, words: new Words(spots), viewport, size, hasCover: cover });
  const image = (name, box, loading) => {
    const source = { loading, src: addressOf(`tiles/${key}/${name}`), onerror: () => stage.key === key && spellOut(box) };
    return placed(make("img", { alt: "", draggable: "false", ...source }), box);
  };
  const elements = (covers) => spots.flatMap((spot, number) => (Boolean(spot.covers) === covers ? spotElements(spot, number) : []));
  fill(byId("tiles"), tiles.map((corner, number) => image(number, [...corner, ...viewport], number > 1 && "lazy")));
  fill(byId("spots"), elements(false));
  fill(byId("cover"), cover ? [image("cover", [0, 0, ...viewport]), ...elements(true)] : []);
  surface.classList.toggle("data", isData);
  scroller.removeAttribute("aria-activedescendant");
  fit();
  scroller.scrollTo(0, (places.get(key) ?? 0) * stage.scale);
  return true;
}

/** One for each line. A small spot lies over a large one, so that a text on a picture can be clicked. */
function spotElements({ name, label }, number) {
  return boxesOfSpot(number).map((box, line) => {
    const own = line ? { "aria-hidden": "true" } : { id: `spot-${number}`, role: "option" };
    const text = label ? [make("b", {}, label), name.slice(label.length)] : name;
    const element = placed(make("div", { class: "spot", "data-spot": number, ...own }, !line && text), box);
    element.style.zIndex = Math.max(LARGEST_LAYER - Math.round(box[2] * box[3]), 0);
    return element;
  });
}

/** Where a screenshot is missing, the spots show their own text. */
function spellOut([, top, , height]) {
  stage.spots.forEach(({ box }, number) => top <= box[1] && box[1] < top + height && byId(`spot-${number}`)?.classList.add("bare"));
}

function fit() {
  const [width, height] = stage.size;
  const isFull = zoom.getAttribute("aria-pressed") === "true";
  const top = scroller.scrollTop / stage.scale;
  stage.scale = isFull ? 1 : Math.min(scroller.clientWidth / stage.viewport[0], 1);
  Object.assign(surface.style, { width: `${width}px`, height: `${height}px`, transform: `scale(${stage.scale})` });
  Object.assign(sizer.style, { width: `${Math.floor(width * stage.scale)}px`, height: `${height * stage.scale}px` });
  scroller.scrollTop = top * stage.scale;
}

/** Where on the sheet a pointer event is, and over which spot, if any. */
export function pointOf({ clientX, clientY, target }) {
  const { left, top } = surface.getBoundingClientRect();
  const spot = target.closest?.(".spot")?.dataset.spot;
  return { x: (clientX - left) / stage.scale, y: (clientY - top) / stage.scale, spot: spot && Number(spot) };
}

/** Where in the window a box of the sheet is. */
export function onScreen([x, y, width, height]) {
  const { left, top } = surface.getBoundingClientRect();
  return new DOMRect(left + x * stage.scale, top + y * stage.scale, width * stage.scale, height * stage.scale);
}

export function reveal([, y, , height]) {
  scroller.scrollTo({ top: y * stage.scale - Math.max(scroller.clientHeight - height * stage.scale, 40) / 2 });
}

export const select = (boxes) => fill(byId("selection"), boxes.map((box) => placed(make("div"), box)));

zoom.addEventListener("click", () => {
  zoom.setAttribute("aria-pressed", zoom.getAttribute("aria-pressed") !== "true");
  fit();
});
addEventListener("resize", fit);
