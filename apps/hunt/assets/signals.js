// Says what the partner's moves meant when it hunted with simulated people.

import { el } from "/assets/shared/dom.js";
import { signs } from "./board.js";

/** @typedef {import("./board.js").View} View */
/** @typedef {View["you"]} Cell */
/** @typedef {{moves: import("./board.js").Action[], share: number, sees_target: number, partner_comes: number}} Meaning */
/** @typedef {{length: number, listens: boolean, yours: Meaning[], partners: Meaning[]}} Guide */

const LISTED = 3;
/** A pattern is a sign when it makes a sighting this many times as likely as usual. */
const TELLING = 1.5;
/** A signal is taught only if the partner comes nearer on this share of its next moves. */
const HEEDED = 0.75;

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

/** The steps between two cells, the short way round. @param {View} view @param {Cell} from @param {Cell} to */
function steps({ size }, from, to) {
  const along = (/** @type {number} */ gap) => Math.min(Math.abs(gap), size - Math.abs(gap));
  return along(from.x - to.x) + along(from.y - to.y);
}

/** @param {Guide} guide @param {Meaning} meaning */
function sense(guide, meaning) {
  if (meaning.sees_target >= 0.75) return "It has most likely found the target, so go to it";
  if (meaning.sees_target >= 0.4 || telling(guide.partners).includes(meaning)) return "It may have found the target";
  return "It is probably searching";
}

/**
 * @param {Guide} guide
 * @param {View} view
 * @param {Meaning["moves"]} latest
 * @param {Meaning | undefined} meaning
 */
function reading(guide, view, latest, meaning) {
  if (view.status === "caught") return "You both reached the target.";
  // What the player can see for themselves outweighs any pattern.
  if (view.target) {
    const gaps = [view.partner.x - view.target.x, view.partner.y - view.target.y].map(Math.abs);
    if (steps(view, view.partner, view.target) === 1) return "It is beside the target, and needs you there too.";
    if (gaps.every((gap) => Math.min(gap, view.size - gap) < view.view / 2)) return "It is near enough to see the target.";
    return "It cannot see the target from there, and you can.";
  }
  if (latest.length < guide.length) return `A signal takes ${guide.length} moves. Make yours, and watch.`;
  if (!meaning) return `${signs(latest)} is too rare to mean anything.`;
  const chance = `it sees the target ${percent(meaning.sees_target)} of the time`;
  return `${sense(guide, meaning)}: after ${signs(latest)} ${chance}, against ${percent(usual(guide.partners))} in general.`;
}

/** Whether moves can go on for ever beside the target: stays, or steps there and back. @param {Meaning["moves"]} moves */
function staysPut(moves) {
  const pair = (/** @type {number} */ at) => moves.slice(at, at + 2).sort().join(" ");
  return moves.slice(1).every((_, at) => ["stay stay", "down up", "left right"].includes(pair(at)));
}

/** @param {Guide} guide */
function advice({ listens, yours }) {
  if (!listens) return "It remembers none of your moves, and goes only by where you are.";
  const heeded = yours.filter((meaning) => staysPut(meaning.moves) && meaning.partner_comes >= HEEDED);
  const [best] = heeded.sort((a, b) => b.share * b.sees_target - a.share * a.sees_target);
  if (!best) return "It watches your moves, but none of the usual signals brings it to you.";
  const how = best.moves.every((move) => move === "stay") ? "wait beside it" : `repeat “${signs(best.moves.slice(-2))}”`;
  return `When you find the target, ${how}. Then ${percent(best.partner_comes)} of its moves bring it nearer to you.`;
}

/**
 * The explanation of a view, made from what the player has seen and nothing else.
 * @param {Guide} guide
 * @param {View} view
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
    el("p", { id: "reading" }, reading(guide, view, latest, current)),
    el("table", {}, head, ...[...listed].map(row)),
    el("p", { id: "advice" }, advice(guide)),
    el("p", { class: "muted" }, "These figures are from its hunts with simulated people."),
  ];
}
