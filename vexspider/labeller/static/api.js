// Talking to the server. Steps go one at a time, in the order that they were asked for.
import { answerTo } from "./asking.js";
import { byId, sentence } from "./dom.js";

const ROOT = new URL("..", import.meta.url);
let show = null;
let queue = Promise.resolve();
let waiting = 0;

export const addressOf = (path) => new URL(path, ROOT).href;

export async function ask(path, body) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(addressOf(path), post).catch(() => {
    throw new Error("the labeller has stopped: start `vexspider label` again");
  });
  const answer = await response.json();
  if (!response.ok) throw Object.assign(new Error(answer.error), { answers: answer.answers });
  return answer;
}

/** Sets the function that shows each new view. */
export const onView = (listener) => (show = listener);

export function complain(error) {
  byId("error").hidden = !error;
  byId("error").firstChild.textContent = error ? sentence(error.message) : "";
}

/** The server may want an answer first. With none, the step is not taken. */
async function take(action, body) {
  try {
    return await ask(`do/${action}?partial`, body);
  } catch (error) {
    if (!error.answers) throw error;
    showBusy(0);
    const answer = await answerTo(error);
    showBusy(waiting);
    return answer && take(action, { ...body, ...answer });
  }
}

/** Shows a view that no step has asked for. A step that is under way will bring a newer one. */
export const showUnlessBusy = (view) => !waiting && show(view);

/** Resolves to false if a step that is under way is refused. */
export const settled = async () => !waiting || Boolean(await queue);

/** Takes a step, or with none only looks again. Resolves to the new view, or to null if the step was refused. */
export function act(action, body = {}, doing = "Learning…") {
  showBusy(++waiting);
  return (queue = queue.then(async () => {
    byId("hint").textContent = doing;
    complain(null);
    const view = await (action ? take(action, body) : ask("view?partial")).catch(complain);
    try {
      // After a refusal too, so that a control that was changed goes back to what holds.
      await show(view ?? (await ask("view?partial")));
    } catch (error) {
      complain(error);
    }
    showBusy(--waiting);
    return view ?? null;
  }));
}

function showBusy(steps) {
  byId("progress").hidden = !steps;
  document.body.setAttribute("aria-busy", steps > 0);
}
