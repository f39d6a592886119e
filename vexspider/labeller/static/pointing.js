// Pointing at the page: by a click, a drag, the arrow keys or a search.
import { complain } from "./api.js";
import { setCovered } from "./cover.js";
import { byId } from "./dom.js";
import { closeNaming, openNaming } from "./naming.js";
import { boxesOfSpot, isReachable, pointOf, select, stage } from "./stage.js";

const DRAG = 4; // pixels that the pointer must move for a drag
const [scroller, surface, find] = ["scroller", "stage", "find"].map(byId);
let pressed = null;
let anchor = null; // the last spot that was opened, from which Shift extends

const current = () => Number(scroller.getAttribute("aria-activedescendant")?.slice("spot-".length) ?? -1);
const centre = ([x, y, width, height]) => ({ x: x + width / 2, y: y + height / 2 });

function moveTo(number, scroll = true) {
  const element = byId(`spot-${number}`);
  if (!element) return;
  if (!isReachable(number)) setCovered(!stage.isCovered);
  byId(`spot-${current()}`)?.removeAttribute("aria-selected");
  element.setAttribute("aria-selected", "true");
  scroller.setAttribute("aria-activedescendant", element.id);
  if (scroll) element.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function dragOf(event) {
  pressed.moved ||= Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY) > DRAG;
  return pressed.moved && !stage.isCovered ? stage.words.dragged(pressed.point, pointOf(event)) : null;
}

surface.addEventListener("pointerdown", (event) => {
  if (event.button) return;
  closeNaming();
  pressed = { point: pointOf(event), clientX: event.clientX, clientY: event.clientY, moved: false };
});
addEventListener("pointermove", (event) => {
  const drag = pressed && dragOf(event);
  if (drag) select(stage.words.boxes(drag.span));
});
addEventListener("pointercancel", () => (pressed = null));
addEventListener("pointerup", (event) => {
  if (!pressed) return;
  const { spot, span } = dragOf(event) ?? pressed.point;
  const point = span ? centre(stage.words.boxes(span)[0]) : pressed.point;
  pressed = null;
  if (spot === undefined) return;
  moveTo(spot, false);
  open(spot, span, point, event.shiftKey);
});

/** With `extend`, all the text from the spot that was opened last to this one is taken. */
function open(spot, span, point, extend) {
  const ends = extend && anchor?.sheet === stage.key ? [anchor.spot, spot].flatMap((each) => stage.spots[each].words) : [];
  if (ends.length) span = [Math.min(...ends.map((word) => word[0])), Math.max(...ends.map((word) => word[1]))];
  else anchor = { sheet: stage.key, spot };
  openNaming({ sheet: stage.key, spot, span }, point);
}

/** The nearest spot above or below, one to the side counting as further. */
function above(number, direction) {
  const [x, y, width, height] = stage.spots[number].box;
  let [best, least] = [number, Infinity];
  stage.spots.forEach(({ box: [left, top, wide, tall] }, other) => {
    const gap = direction > 0 ? top - y - height / 2 : y + height / 2 - top - tall;
    const distance = gap + 2 * Math.max(left - x - width, x - left - wide, 0) + Math.abs(left - x) / 20;
    if (gap > 0 && distance < least && isReachable(other)) [best, least] = [other, distance];
  });
  return best;
}

const firstInView = () => stage.spots.findIndex(({ box }, number) => isReachable(number) && box[1] * stage.scale >= scroller.scrollTop);
const after = (spot) => stage.spots.findIndex((_, number) => number > spot && isReachable(number));
const before = (spot) => stage.spots.findLastIndex((_, number) => number < spot && isReachable(number));

scroller.addEventListener("keydown", (event) => {
  const spot = isReachable(current()) ? current() : -1;
  const moves = {
    ArrowRight: () => after(spot),
    ArrowLeft: () => before(spot),
    ArrowDown: () => above(spot, 1),
    ArrowUp: () => above(spot, -1),
    Home: () => after(-1),
    End: () => before(Infinity),
  };
  if (event.key in moves) moveTo(spot < 0 && event.key.startsWith("Arrow") ? firstInView() : moves[event.key]());
  else if (event.key === "Enter" && spot >= 0) open(spot, undefined, centre(boxesOfSpot(spot)[0]), event.shiftKey);
  else return;
  event.preventDefault();
});

find.addEventListener("keydown", (event) => {
  const wanted = find.value.trim().toLowerCase();
  if (event.key !== "Enter" || !wanted) return;
  const hits = stage.spots.flatMap(({ name }, number) => (name.toLowerCase().includes(wanted) ? [number] : []));
  complain(hits.length ? null : new Error(`no text on the page has “${find.value.trim()}”`));
  if (!hits.length) return;
  moveTo(hits.find((number) => number > current()) ?? hits[0]);
  scroller.focus();
});
