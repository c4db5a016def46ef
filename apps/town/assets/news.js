// The town's side of the panel: who is near, its events, its rumours and its graves.

import { byId, el } from "/assets/shared/dom.js";
import { link, update } from "./parts.js";

/** @typedef {import("./types.js").Rumour} Rumour */

const IN_TICKER = 2;
export const MAX_NEARBY = 5;
const SHOWN_MS = 7000;

/** When each message was first seen. @type {Map<string, number>} */
let seenAt = new Map();

/** @param {string} id */
const part = (id) => byId(id, HTMLElement);

/** @param {string} event Such as `day 2 14:30 A dragon attacks.` */
function dated(event) {
  const [, when = "", text = event] = event.match(/^(day \d+ \d+:\d+) (.*)$/s) ?? [];
  return el("li", {}, el("time", {}, when), " ", text);
}

/** @param {import("./types.js").View} view @param {(index: number) => void} choose */
export function showEvents({ events, answers, graves }, choose) {
  const now = performance.now();
  seenAt = new Map([...events, ...answers].map((it) => [String(it), seenAt.get(String(it)) ?? now]));
  const isFresh = (/** @type {unknown} */ it) => now - (seenAt.get(String(it)) ?? 0) < SHOWN_MS;
  const [ticker, answered] = [events.slice(0, IN_TICKER).filter(isFresh), answers.filter(isFresh)];
  update(part("answers"), answered, () => answered.map(([, text]) => el("li", {}, text)));
  update(part("events"), events, () => (events.length ? events.map(dated) : [el("li", { class: "muted" }, "Nothing has happened yet.")]));
  update(part("ticker"), ticker, () => ticker.map(dated));
  part("graveyard").hidden = graves.length === 0;
  update(part("graves"), graves, () => graves.map(({ index, name, died }) => el("li", {}, link(name, () => choose(index)), " ", el("span", { class: "muted" }, `died on ${died}`))));
}

/** @param {import("./types.js").View} view @param {number[]} middle @param {(index: number) => void} choose */
export function showNearby({ citizens }, middle, choose) {
  // The list holds still under the pointer, so that a name can be clicked.
  if (part("nearby").matches(":hover, :focus-within")) return;
  const away = (/** @type {{at: number[]}} */ { at }) => Math.hypot(at[0] - middle[0], at[1] - middle[1]);
  const nearest = citizens.toSorted((one, other) => away(one) - away(other)).slice(0, MAX_NEARBY);
  const listed = nearest.map(({ index, name = "", doing }) => ({ index, name, doing })).sort((one, other) => one.index - other.index);
  update(part("nearby"), listed, () => listed.map(({ index, name, doing }) => el("li", {}, link(name, () => choose(index)), " ", el("span", { class: "muted" }, doing))));
}

/** @param {Rumour[]} rumours @param {Rumour | null} traced @param {{choose: (index: number) => void, trace: (id: string | null) => void}} actions */
export function showRumours(rumours, traced, { choose, trace }) {
  const counts = rumours.map(({ id, text, knowers }) => ({ id, text, count: knowers.length }));
  update(part("rumours"), counts, () => counts.length === 0 ? [el("li", { class: "muted" }, "None yet. Greet someone, or send a dragon.")] : counts.map(({ id, text, count }) =>
    el("li", {}, link(text, () => trace(id)), " ", el("span", { class: "muted" }, count === 1 ? "1 knows" : `${count} know`)),
  ));
  part("rumour").hidden = !traced;
  update(part("rumour"), traced, () => !traced ? [] : [
    el("header", {}, el("h2", {}, traced.text), el("button", { "aria-label": "Stop following the rumour", onclick: () => trace(null) }, "×")),
    el("ul", { id: "tellings" }, traced.tellings.length === 0 && el("li", { class: "muted" }, "Nobody has passed it on yet."), ...traced.tellings.map(({ time, from, to, place }) =>
      el("li", {}, el("time", {}, time), " ", link(from.name, () => choose(from.index)), " told ", link(to.name, () => choose(to.index)), place && ` at ${place}`),
    )),
  ]);
}
