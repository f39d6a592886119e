// The site's page: its screenshots, a clear element over each spot, and boxes drawn in its own coordinates.
import { addressOf, ask } from "./api.js";
import { byId, fill, make } from "./dom.js";
import { Words } from "./words.js";

const [scroller, sizer, surface, zoom] = ["scroller", "sizer", "stage", "zoom"].map(byId);
const LARGEST_LAYER = 1e6;

/** What is on show. */
export const stage = { key: null, spots: [], words: new Words([]), viewport: [1, 1], size: [1, 1], scale: 1 };

export function placed(element, [x, y, width, height]) {
  Object.assign(element.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
  return element;
}

/** The boxes of a value that the server has described. */
export const boxesOf = ({ span, box }) => (span ? stage.words.boxes(span) : [box]);

export function boxesOfSpot(number) {
  const { words, box } = stage.spots[number];
  return words.length ? stage.words.boxes([words[0][0], words.at(-1)[1]]) : [box];
}

export async function showSheet(key) {
  if (key === stage.key) return;
  const { key: loaded, viewport, tiles, spots } = await ask("sheet");
  const size = viewport.map((side, axis) => side + Math.max(...tiles.map((corner) => corner[axis])));
  Object.assign(stage, { key: loaded, spots, words: new Words(spots), viewport, size });
  // The first screenful goes on top, since only it has the bars that follow the reader.
  const images = tiles.map((corner, number) => {
    const source = { loading: number > 1 && "lazy", src: addressOf(`tiles/${loaded}/${number}`) };
    return placed(make("img", { alt: "", draggable: "false", ...source }), [...corner, ...viewport]);
  });
  fill(byId("tiles"), images.reverse());
  fill(byId("spots"), spots.flatMap(spotElements));
  scroller.removeAttribute("aria-activedescendant");
  fit();
  scroller.scrollTo(0, 0);
}

/** One for each line. A small spot lies over a large one, so that a text on a picture can be clicked. */
function spotElements({ name }, number) {
  return boxesOfSpot(number).map((box, line) => {
    const own = line ? { "aria-hidden": "true" } : { id: `spot-${number}`, role: "option" };
    const element = placed(make("div", { class: "spot", "data-spot": number, ...own }, !line && name), box);
    element.style.zIndex = Math.max(LARGEST_LAYER - Math.round(box[2] * box[3]), 0);
    return element;
  });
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

/** Where on the site's page a pointer event is, and over which spot, if any. */
export function pointOf({ clientX, clientY, target }) {
  const { left, top } = surface.getBoundingClientRect();
  const spot = target.dataset?.spot;
  return { x: (clientX - left) / stage.scale, y: (clientY - top) / stage.scale, spot: spot && Number(spot) };
}

/** Where in the window a box of the site's page is. */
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
