// The lines over the table: what went wrong, and where the wrapper is unsure.
import { act } from "./api.js";
import { button, byId, counted, fill, make, sentence } from "./dom.js";
import { frameOf } from "./lights.js";
import { boxesOf, reveal, stage } from "./stage.js";

const QUOTED = 60; // characters of a value

const link = (text, onclick) => button(text, onclick, { class: "link" });

/** A button that goes on to the next of some boxes at each press. */
function tour(text, boxes) {
  let visits = 0;
  return !stage.isData && link(text, () => reveal(boxes()[visits++ % boxes().length] ?? [0, 0, 0, 0]));
}

function question(view, { page, row, field, values }) {
  const answer = (span) => async () => {
    if (page === view.page.key || (await act("show_page", { key: page }))) act("mark", { pointed: { sheet: page, spot: 0, span }, name: field });
  };
  const quoted = (value) => (value.length > QUOTED ? `${value.slice(0, QUOTED / 2)}…${value.slice(-QUOTED / 2)}` : value);
  const where = page === view.page.key ? "" : ` of page ${view.pages.findIndex(({ key }) => key === page) + 1}`;
  const answers = values.map(({ value, span }) => button(quoted(value), answer(span), { class: "quiet" }));
  return [`Which is the ${field} of record ${row + 1}${where}?`, ...answers, !where && tour("Show it", () => [frameOf(row)])];
}

export function showNotes(view, { questions = [], odd = [], leftovers = [] } = {}, details = { notes: [] }) {
  const oddRows = [...new Set(odd.map(({ row }) => row))];
  const lines = [
    ...questions.map((each) => question(view, each)),
    ...[...view.notes, ...details.notes].map((note) => [sentence(note)]),
    view.wanted.length > 0 && [`Not found: ${view.wanted.join(", ")}. If the page has one, click it.`],
    leftovers.length > 0 && [
      `Left over, in dashed boxes: ${leftovers.length} like what was read. If one belongs, click its value.`,
      tour("Show the leftovers", () => leftovers.flatMap((each) => boxesOf(each).slice(0, 1))),
    ],
    odd.length > 0 && [`${counted(odd.length, "cell")} unlike the rest of the column, marked “?”.`, tour("Show the odd cells", () => oddRows.map(frameOf))],
  ];
  const trouble = view.problem && make("li", { class: "problem" }, `${sentence(view.problem)}. Go on naming values, or undo.`);
  fill(byId("notes"), [trouble, ...lines.filter(Boolean).map((parts) => make("li", {}, parts))]);
}
