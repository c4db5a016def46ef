// Says what the partner's moves meant when it hunted with its own kind.

import { el } from "../shared/dom.js";
import { signs } from "./board.js";

/** @typedef {{moves: import("./board.js").Action[], share: number, sees_target: number}} Meaning */
/** @typedef {{length: number, listens: boolean, yours: Meaning[], partners: Meaning[]}} Guide */

const LISTED = 6;
const LIKELY = 2 / 3;

/** @param {number} share */
function percent(share) {
  return `${Math.round(100 * share)}%`;
}

/**
 * @param {Guide} guide
 * @param {Meaning["moves"]} latest
 * @param {Meaning | undefined} meaning
 */
function reading(guide, latest, meaning) {
  if (latest.length < guide.length) return `A signal takes ${guide.length} moves. Make yours, and watch.`;
  if (!meaning) return `${signs(latest)} is too rare to mean anything.`;
  const chance = meaning.sees_target;
  const sense = chance > LIKELY ? "It has probably found the target" : chance < 1 - LIKELY ? "It is probably searching" : "It could be either";
  return `${sense}: after ${signs(latest)} it sees the target ${percent(chance)} of the time.`;
}

/** @param {Guide} guide */
function advice({ listens, yours }) {
  if (!listens) return "It remembers none of your moves, and goes only by where you are.";
  const found = yours.find((meaning) => meaning.sees_target > LIKELY);
  return found && `To say that you have found the target, repeat ${signs(found.moves)}, as its usual partner does.`;
}

/**
 * The explanation of a view, made from the moves that the player has seen and nothing else.
 * @param {Guide} guide
 * @param {import("./board.js").View} view
 */
export function explain(guide, view) {
  const latest = view.partner_moves.slice(-guide.length);
  const current = guide.partners.find((meaning) => signs(meaning.moves) === signs(latest));
  const row = (/** @type {Meaning} */ meaning) =>
    el(
      "tr",
      { "aria-current": meaning === current && "true" },
      el("td", {}, signs(meaning.moves)),
      el("td", {}, percent(meaning.share)),
      el("td", {}, el("meter", { value: meaning.sees_target, "aria-hidden": "true" }), percent(meaning.sees_target)),
    );
  const head = el("tr", {}, ...["Moves", "How often", "Sees the target"].map((name) => el("th", {}, name)));
  return [
    el("p", { id: "reading" }, reading(guide, latest, current)),
    el("table", {}, head, ...guide.partners.slice(0, LISTED).map(row)),
    el("p", { class: "muted" }, advice(guide)),
  ];
}
