// A dialog that the site lays over its page, such as a cookie notice.
import { act } from "./api.js";
import { button, byId, fill, make } from "./dom.js";
import { stage } from "./stage.js";

let pressed = [];

export function setCovered(on) {
  stage.isCovered = on && stage.hasCover;
  byId("cover").hidden = !stage.isCovered;
  if (stage.isCovered) byId("scroller").scrollTo(0, 0);
  const words = stage.isCovered
    ? "A dialog covers the page. If the records only come once it is answered, click its button."
    : "A dialog covered this page, and has been removed.";
  const toggle = button(stage.isCovered ? "Remove the dialog" : "Show the dialog", () => setCovered(!stage.isCovered), { class: "quiet", "data-key": "cover" });
  const pressing = [make("span", {}, `Crawls press ${pressed.map((text) => `“${text}”`).join(", then ")}.`), button("Stop pressing", () => act("stop_pressing"), { class: "link" })];
  fill(byId("dialogs"), [...(pressed.length ? pressing : []), ...(stage.hasCover ? [make("span", {}, words), toggle] : [])]);
}

/** It is in the way of records that have been found, and may be the cause if there are none. */
export function showCover(view, isNewSheet) {
  pressed = view.dismiss;
  const isGuess = view.rows.length === 1 && view.fields.every(({ isSuggested }) => isSuggested);
  setCovered(isNewSheet ? !view.rows.length || isGuess : stage.isCovered);
}
