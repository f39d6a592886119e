// The part of the side panel on where a crawl goes: its start, links to follow, a sitemap or a search.
import { act } from "./api.js";
import { button, byId, counted, fill, make } from "./dom.js";

const [sitemap, match, query, input, first, only] = ["sitemap", "match", "query", "search-input", "newest-first", "newest-only"].map(byId);

export function showReach({ reach, startUrl, page, name, wrappers }) {
  byId("reach").hidden = name !== wrappers[0];
  byId("start").hidden = !startUrl || startUrl === page.url;
  byId("start").title = startUrl ?? "";
  const steps = reach.follow.map((text) => `“${text}”`).join(", then like ");
  const here = reach.linksHere === null ? "" : ` This page has ${counted(reach.linksHere, "such link")}.`;
  const following = [make("span", {}, `Follows links like ${steps}.${here}`), button("Stop", () => act("stop_following_links"), { class: "link", "aria-label": "Stop following links" })];
  fill(byId("links"), steps ? following : []);
  const texts = [[sitemap, reach.sitemap?.url], [match, reach.sitemap?.match], [query, reach.queryUrl]];
  // What is being typed, or was refused, stays until the wrapper's own value changes.
  for (const [box, text] of texts) if (box.defaultValue !== (text ?? "")) box.value = box.defaultValue = text ?? "";
  fill(input, ["", ...reach.inputs].map((value) => make("option", { value, selected: value === (reach.form ?? "") }, value || "none")));
  [first.checked, only.checked] = [reach.newestFirst, reach.newestOnly];
}

byId("start").querySelector("button").addEventListener("click", () => act("start_here"));
for (const box of [sitemap, match]) box.addEventListener("change", () => act("use_sitemap", { address: sitemap.value, match: match.value }));
query.addEventListener("change", () => act("search_at", { address: query.value }));
input.addEventListener("change", () => act("search_by", { field: input.value }));
for (const box of [first, only]) box.addEventListener("change", () => act("sort", { newest_first: first.checked, newest_only: only.checked }));
