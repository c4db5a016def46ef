// Shows how one position came from the last. The board is already drawn as it will end up.
//
// Only what lies in a place moves, never the place. Motion draws the eyes, and the agent ignores
// gaze for 700 ms on the places that a move changes, so all of it is over by then.

import { el } from "/assets/shared/dom.js";
import { picture } from "./cards.js";

/** @typedef {import("./board.js").Board} Board */
/** @typedef {import("./messages.js").Position} Position */
/** @typedef {import("./messages.js").Held} Held */

const SETTLED_MS = 700;
const GLIDE = "cubic-bezier(0.3, 0, 0.2, 1)";
const STRIKE_BUZZ_MS = [70, 50, 140];

export const wantsStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * The transform that lays `node` over `other`.
 * @param {Element} node
 * @param {Element} other
 */
function over(node, other) {
  const [from, to] = [node.getBoundingClientRect(), other.getBoundingClientRect()];
  const [across, down] = [to.x + to.width / 2 - from.x - from.width / 2, to.y + to.height / 2 - from.y - from.height / 2];
  return `translate(${across}px, ${down}px) scale(${Math.min(to.width / from.width, to.height / from.height)})`;
}

/**
 * @param {Element | null | undefined} node
 * @param {Element} source
 * @param {{ delay?: number, duration: number, hidden?: boolean }} timing `hidden` until it sets off.
 */
function arrive(node, source, { hidden = false, ...timing }) {
  if (!node) return;
  const frames = [{ transform: over(node, source), opacity: hidden ? 0 : 1 }, { opacity: 1, offset: 0.05 }, { transform: "none" }];
  node.animate(frames, { ...timing, easing: GLIDE, fill: "backwards" });
  // Apart from the flight, which a browser can then run without painting the board again.
  node.animate({ zIndex: [4, 4] }, timing);
}

/**
 * @param {Element | null | undefined} node
 * @param {number} scale
 * @param {number} [delay]
 */
function pulse(node, scale, delay = 0) {
  node?.animate([{ scale: 1 }, { scale, offset: 0.35 }, { scale: 1 }], { delay, duration: Math.min(450, SETTLED_MS - delay), easing: "ease-out" });
}

/**
 * Plays an effect on a node that is there only for as long as it lasts.
 * @param {Element} parent
 * @param {HTMLElement} node
 * @param {() => Keyframe[]} frames Called once the node can be measured.
 */
function briefly(parent, node, frames) {
  node.ariaHidden = "true";
  parent.append(node);
  const effect = node.animate(frames(), SETTLED_MS);
  effect.onfinish = effect.oncancel = () => node.remove();
}

/**
 * @param {Board} board
 * @param {Position | null} before
 * @param {Position} now
 */
export function animate(board, before, now) {
  if (JSON.stringify(before) === JSON.stringify(now) || wantsStillness()) return;
  // A round of moves can arrive as one, and a strike among them must not pass unseen.
  if (before && now.strikes > before.strikes && now.turn - before.turn <= board.hands.length) strike(board, now.strikes);
  if (now.turn === 0) return deal(board);
  if (before?.turn !== now.turn - 1) return;
  const [old, hands] = [before, now].map(({ yours, theirs, further }) => [yours, theirs, ...further]);
  hands.forEach((cards, seat) => follow(board, seat, old[seat], cards));
  if (now.parted) part(board, now.parted);
  if (now.score > before.score) pulse(board.status.score.lastElementChild, 1.25, 350);
  if (now.tokens !== before.tokens) pulse(board.status.tokens.querySelectorAll("i")[Math.min(now.tokens, before.tokens)], 1.9);
}

/** @param {Board} board */
function deal({ hands, status }) {
  const slots = hands.flatMap((hand) => hand.slots);
  slots.forEach((slot, at) => arrive(slot.firstElementChild, status.deck, { delay: (at / slots.length) * 350, duration: 350, hidden: true }));
}

/**
 * Closes a hand up, draws its new card, and shows what a clue or the ending did to it.
 * @param {Board} board
 * @param {number} seat
 * @param {Held[]} old
 * @param {Held[]} cards
 */
function follow({ hands, status }, seat, old, cards) {
  const { slots } = hands[seat];
  cards.forEach((held, slot) => {
    const [piece, was] = [slots[slot].firstElementChild, old.findIndex(({ id }) => id === held.id)];
    if (was < 0) return arrive(piece, status.deck, { delay: 250, duration: 450, hidden: true });
    if (was !== slot) arrive(piece, slots[was], { delay: 180, duration: 380 });
    if (held.touched && JSON.stringify(held.touched_by) !== JSON.stringify(old[was].touched_by)) pulse(piece, 1.13);
    if (held.card && !old[was].card) piece?.animate({ rotate: ["y 90deg", "y 0deg"] }, { delay: 60 * slot, duration: 400, fill: "backwards" });
  });
}

/**
 * Carries a card from its hand to its stack or to the discards.
 * @param {Board} board
 * @param {import("./messages.js").Parted} parted
 */
function part({ hands, stacks, discards }, { seat, slot, card, how }) {
  const source = hands[seat].slots[slot];
  if (how === "played") {
    const pile = stacks.piles[card.suit];
    arrive(pile.lastElementChild, source, { duration: 460 });
    const flare = [{ scale: 0.4, opacity: 0 }, { scale: 1.25, opacity: 1, offset: 0.6 }, { scale: 1 }];
    pile.firstElementChild?.animate(flare, { delay: 330, duration: SETTLED_MS - 330, fill: "backwards" });
    return;
  }
  const ghost = el("span", { class: `ghost ${how}` }, picture(card.suit, card.rank, "face"));
  const shudder = [-9, 8, -7, 5, 0].map((degrees, at) => ({ transform: `rotate(${degrees}deg) scale(1.15)`, offset: 0.1 * (at + 1), easing: GLIDE }));
  const lift = [{ transform: "scale(1.08)", offset: 0.2, easing: GLIDE }];
  briefly(source, ghost, () => [
    { transform: "none" },
    ...(how === "misplayed" ? shudder : lift),
    { opacity: 1, offset: 0.9 },
    { transform: over(ghost, discards.cells[card.suit][card.rank - 1]), opacity: 0 },
  ]);
}

/**
 * @param {Board} board
 * @param {number} count
 */
function strike({ node, status }, count) {
  briefly(node, el("div", { class: "flash" }), () => [{ opacity: 0 }, { opacity: 1, offset: 0.12 }, { opacity: 0 }]);
  pulse(status.strikes.querySelectorAll("i")[count - 1], 2.6);
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(STRIKE_BUZZ_MS);
}
