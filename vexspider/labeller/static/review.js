// What follows each view, while the person can already go on: all records of a long page, doubts, and detail pages.
import { ask, complain, showUnlessBusy } from "./api.js";
import { showDoubts } from "./lights.js";
import { showNotes } from "./notes.js";
import { showPages } from "./pages.js";
import { showRecords } from "./records.js";

let latest = null;
let isRunning = false;

/** One view is reviewed at a time. Any that a newer one has overtaken is skipped. */
export async function review(view) {
  latest = view;
  document.body.dataset.reviewed = false;
  if (isRunning) return;
  isRunning = true;
  for (let own = null; own !== latest; ) await follow((own = latest)).catch(complain);
  isRunning = false;
  document.body.dataset.reviewed = !latest.isPartial;
}

async function follow(view) {
  if (view.isPartial) return showWhole(view, await ask("whole"));
  const doubts = await ask("review");
  if (view !== latest || !doubts) return;
  showPages(view, doubts.pages);
  showDoubts(doubts);
  showNotes(view, doubts);
  if (doubts.odd.length) showRecords(view, doubts.odd);
  if (!view.fields.some(({ detail }) => detail)) return;
  const details = await ask("details");
  if (view !== latest) return;
  showNotes(view, doubts, details);
  showRecords(view, doubts.odd, details);
}

const showWhole = (partial, whole) => whole && partial === latest && showUnlessBusy(whole);
