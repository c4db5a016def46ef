// The hunt page: sends each move, and shows what comes back.

import { byId, fill } from "/assets/shared/dom.js";
import { Refusal, request } from "/assets/shared/request.js";
import { createBoard, isTyping } from "./board.js";
import { explain } from "./signals.js";

/** @typedef {{id: string, view: import("./board.js").View, finished: {episodes: number, successes: number, turns: number}}} Standing */

const REMEMBERED = "tacit-hunt-visit";
/** Keys pressed faster than the server answers are kept, but a held key must not run far ahead. */
const MAX_WAITING = 4;

const notice = byId("notice", HTMLElement);
const signals = byId("signals", HTMLElement);
const toggle = byId("explain", HTMLButtonElement);
const board = createBoard(byId("board", HTMLElement), (action) => queue(() => move(action)));

/** @type {Standing | undefined} */
let standing;
/** @type {import("./signals.js").Guide | undefined} */
let guide;
let work = Promise.resolve();
let waiting = 0;

/** @param {Standing} latest */
function show(latest) {
  standing = latest;
  const { id, view, finished } = latest;
  sessionStorage.setItem(REMEMBERED, id);
  board.show(view);
  byId("trace", HTMLAnchorElement).href = `hunt/visits/${id}/trace.csv`;
  byId("next", HTMLButtonElement).classList.toggle("primary", view.status !== "hunting");
  byId("talk-key", HTMLElement).hidden = !view.talk;
  const turns = (finished.turns / finished.episodes).toFixed(1);
  const score = `Caught ${finished.successes} of ${finished.episodes}, in ${turns} turns on average.`;
  fill(byId("score", HTMLElement), finished.episodes > 0 ? score : "Your partner learned to hunt by trial and error.");
  if (guide) fill(signals, ...explain(guide, view));
}

/** Goes back to this tab's hunt, or starts one if the server has none. */
async function resume() {
  const id = sessionStorage.getItem(REMEMBERED);
  try {
    if (id) return show(await request(`hunt/visits/${encodeURIComponent(id)}`));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
  show(await request("hunt/visits", {}));
}

/**
 * Runs requests one after another. After a refusal, it shows how the server has things.
 * @param {() => Promise<void>} task
 */
function queue(task) {
  if (waiting >= MAX_WAITING) return;
  waiting++;
  work = work
    .then(task)
    .then(
      () => fill(notice),
      (error) => {
        if (!(error instanceof Refusal)) throw error;
        fill(notice, error.message);
        return resume();
      },
    )
    .catch(() => fill(notice, "Tacit is not answering. Start it again, and open the URL that it prints."))
    .finally(() => waiting--);
}

/** @param {import("./board.js").Action} action */
async function move(action) {
  if (!standing) return resume();
  const { id, view } = standing;
  if (view.actions.includes(action)) show(await request(`hunt/visits/${id}/move`, { turn: view.turn, action }));
}

async function next() {
  if (standing) show(await request(`hunt/visits/${standing.id}/next`, {}));
}

async function toggleSignals() {
  guide ??= await request("hunt/signals");
  signals.hidden = !signals.hidden;
  toggle.setAttribute("aria-pressed", String(!signals.hidden));
  if (standing) show(standing);
}

for (const [id, code, task] of /** @type {const} */ ([["next", "KeyN", next], ["explain", "KeyE", toggleSignals]])) {
  const button = byId(id, HTMLButtonElement);
  button.addEventListener("click", (event) => {
    // After a mouse click, Space should wait a turn and not press the button again.
    if (event.detail > 0) button.blur();
    queue(task);
  });
  document.addEventListener("keydown", (event) => {
    if (event.code === code && !event.repeat && !isTyping(event)) queue(task);
  });
}
queue(resume);
