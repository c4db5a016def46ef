// Asks the server for the chosen tick of the chosen agent, and hands it to the parts of the page.

import { byId, el, fill } from "/assets/shared/dom.js";
import { Refusal, request } from "/assets/shared/request.js";
import { Outline } from "./outline.js";
import { showBlackboard, showHappened } from "./panels.js";
import { Timeline } from "./timeline.js";

/** @typedef {{ node: number, depth: number, parent: number | null, tag: string, name: string, ports: string }} Row */
/**
 * @typedef {{ status: string | null, ticks_ago: number, running: boolean, halted: boolean,
 *   timer_ms: number | null, score: number | null, fault: string | null }} NodeView
 */
/** @typedef {{ name: string, type: string, value: string | null, changed: boolean, before: string | null }} Entry */
/**
 * @typedef {{ agent: number, number: number, first: number, last: number, marks: string[], now_ms: number,
 *   tree: number, patched: boolean, layers: string[], nodes: Record<number, NodeView | undefined>, entries: Entry[] }} Tick
 */
/** @typedef {{ source: string, problem: string | null, agents: [number, number][], tick: Tick | null }} View */
/** @typedef {{ tick: number | null, seek?: string, at_ms?: number }} Move A tick of null is the latest, whatever that becomes. */

const POLL_EVERY_MS = 100;

const agents = byId("agent", HTMLSelectElement);
const outline = new Outline();
const timeline = new Timeline((move) => act(() => show(move(shown))));

/** @type {number | null} */
let agent = null;
/** @type {Tick | null} */
let shown = null;
let isLive = true;
let [lastReply, lastAgents] = ["", ""];
let queue = Promise.resolve();

/**
 * Requests take turns, so that each step starts from where the one before it arrived.
 * @param {() => Promise<void>} work
 */
function act(work) {
  queue = queue.then(work).catch((error) => {
    // A server from a later run is for run.js to announce.
    if (!(error instanceof Refusal && error.status === 403)) fill(byId("problem", HTMLElement), error.message);
    lastReply = "";
  });
  return queue;
}

/** @returns {Move} */
const stay = () => ({ tick: isLive || !shown ? null : shown.number });

/** @param {Move} move */
async function show(move) {
  /** @type {View} */
  const view = await request("tree/view", { agent, ...move });
  isLive = move.tick === null;
  const reply = JSON.stringify([view, isLive]);
  if (reply === lastReply) return;
  lastReply = reply;
  const { tick, problem } = view;
  if (tick && tick.tree !== outline.tree) outline.build(tick.tree, await request(`tree/nodes/${tick.tree}`));
  // An agent that is gone gives way to the first that there is.
  [shown, agent] = [tick, tick?.agent ?? null];
  fill(byId("source", HTMLElement), view.source);
  fill(byId("problem", HTMLElement), problem && `${problem[0].toUpperCase()}${problem.slice(1)}.`);
  byId("waiting", HTMLElement).hidden = tick !== null;
  byId("debugger", HTMLElement).hidden = tick === null;
  listAgents(view.agents);
  if (!tick) return;
  timeline.show(tick, isLive);
  outline.show(tick);
  showHappened(tick, outline);
  showBlackboard(tick.entries);
}

/** @param {[number, number][]} runs */
function listAgents(runs) {
  if (String(runs) === lastAgents) return;
  lastAgents = String(runs);
  fill(agents);
  for (const [first, last] of runs) {
    for (let id = first; id <= last; id++) agents.append(el("option", { selected: id === agent }, id));
  }
  agents.disabled = runs.length === 0;
}

agents.addEventListener("change", () => {
  const chosen = Number(agents.value);
  act(() => {
    agent = chosen;
    return show(isLive || !shown ? stay() : { ...stay(), at_ms: shown.now_ms });
  });
});

async function poll() {
  if (!document.hidden) await act(() => show(stay()));
  setTimeout(poll, POLL_EVERY_MS);
}

poll();
