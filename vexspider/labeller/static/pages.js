// The open pages, side by side, each with what the wrapper finds on it.
import { act } from "./api.js";
import { button, byId, counted, cross, fill, make } from "./dom.js";

function shortName(address) {
  const { pathname, search, host } = new URL(address);
  const name = `${pathname.split("/").findLast(Boolean) ?? host}${search}`;
  return name.length > 26 ? `…${name.slice(-25)}` : name;
}

/** `verdicts` come with the review. */
export function showPages(view, verdicts = {}) {
  const tab = ({ key, url, isTaught }, number) => {
    const { records, status } = verdicts[key] ?? {};
    const show = () => act("show_page", { key }, "Reading…");
    return make(
      "span",
      { class: "page", "aria-current": key === view.page.key && "page" },
      button(shortName(url), show, { class: "link", title: url, "data-key": key }),
      status && make("span", { class: `verdict ${status}` }, `${counted(records, "record")}, ${status}`),
      !isTaught && cross(`Close page ${number + 1}`, () => act("close_page", { key })),
    );
  };
  fill(byId("pages"), view.pages.length > 1 ? view.pages.map(tab) : []);
}
