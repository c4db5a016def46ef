// Says what the partner's moves meant when it hunted with its own kind.

import { el } from "/assets/shared/dom.js";
import { signs } from "./board.js";

/** @typedef {{moves: import("./board.js").Action[], share: number, sees_target: number}} Meaning */
/** @typedef {{length: number, listens: boolean, yours: Meaning[], partners: Meaning[]}} Guide */

const LISTED = 3;
/** A pattern is a sign when it makes a sighting this many times as likely as usual. */
const TELLING = 1.5;

/** @param {number} share */
function percent(share) {
  return `${(100 * share).toFixed(share < 0.01 ? 1 : 0)}%`;
}

/** How often a hunter sees the target, whatever its moves. @param {Meaning[]} meanings */
function usual(meanings) {
  return meanings.reduce((sum, { share, sees_target }) => sum + share * sees_target, 0);
}

/** The surest signs of a sighting first. @param {Meaning[]} meanings */
function telling(meanings) {
  const least = TELLING * usual(meanings);
  return meanings.filter((meaning) => meaning.sees_target > least).sort((a, b) => b.sees_target - a.sees_target);
}

/**
 * @param {Guide} guide
 * @param {Meaning["moves"]} latest
 * @param {Meaning | undefined} meaning
 */
function reading(guide, latest, meaning) {
  if (latest.length < guide.length) return `A signal takes ${guide.length} moves. Make yours, and watch.`;
  if (!meaning) return `${signs(latest)} is too rare to mean anything.`;
  const sense = telling(guide.partners).includes(meaning) ? "It may have found the target" : "It is probably searching";
  const chance = `it sees the target ${percent(meaning.sees_target)} of the time`;
  return `${sense}: after ${signs(latest)} ${chance}, against ${percent(usual(guide.partners))} in general.`;
}

/** @param {Guide} guide */
function advice({ listens, yours }) {
  if (!listens) return "It remembers none of your moves, and goes only by where you are.";
  const [found] = telling(yours);
  return found && `It watches your moves too. Its usual partner's surest sign of the target is “${signs(found.moves)}”.`;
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
  const listed = new Set([...guide.partners.slice(0, LISTED), ...telling(guide.partners).slice(0, LISTED)]);
  const head = el("tr", {}, ...["Moves", "How often", "Sees the target"].map((name) => el("th", {}, name)));
  return [
    el("p", { id: "reading" }, reading(guide, latest, current)),
    el("table", {}, head, ...[...listed].map(row)),
    el("p", { class: "muted" }, advice(guide)),
  ];
}
