// Draws cards. Each suit has a shape as well as a colour, and each mark a word or a sign.

import { el, svg } from "/assets/shared/dom.js";

/** @typedef {import("./messages.js").Held} Held */

export const SUITS = ["red", "yellow", "green", "blue", "purple"];
export const RANKS = [1, 2, 3, 4, 5];
export const COPIES = [3, 2, 2, 2, 1];

const SHAPES = [
  "M12 22C5 16 1.500 12.500 1.500 8a5.400 5.400 0 0 1 10.500-1.500A5.400 5.400 0 0 1 22.500 8c0 4.500-3.500 8-10.500 14",
  "m12 1 3.200 7.300 7.800.8-5.900 5.300 1.700 7.800-6.800-4-6.800 4 1.700-7.800L1 9.100l7.800-.8z",
  "M12 2l11 19H1z",
  "M3 3h18v18H3z",
  "M12 2a10 10 0 1 0 0 20a10 10 0 0 0 0-20m0 6a4 4 0 1 1 0 8a4 4 0 0 1 0-8",
];

/** @param {number} suit */
export function shape(suit) {
  const path = svg("path", { d: SHAPES[suit] });
  return svg("svg", { class: `shape ${SUITS[suit]}`, viewBox: "0 0 24 24", "aria-hidden": "true" }, path);
}

const COLOUR_WORD = new RegExp(`\\b(${SUITS.join("|")})\\b`);

/**
 * A sentence with each colour's shape before its name, for those who cannot tell the colours apart.
 * @param {string} text
 */
export function withShapes(text) {
  return text.split(COLOUR_WORD).map((part, at) => (at % 2 ? el("span", { class: "colour" }, shape(SUITS.indexOf(part)), part) : part));
}

/**
 * A firework, as rings of rays.
 * @param {number} rings
 */
export function burst(rings) {
  const ring = (/** @type {number} */ at) => {
    const [from, count] = [30 + 13 * at, 16 + 4 * at];
    const rays = Array.from({ length: count }, (_, ray) => {
      const angle = ((ray + at / 2) / count) * 2 * Math.PI;
      const point = (/** @type {number} */ radius) => `${(radius * Math.sin(angle)).toFixed(1)} ${(radius * Math.cos(angle)).toFixed(1)}`;
      return `M${point(from)}L${point(from + 9 - 1.5 * at)}`;
    });
    return rays.join("");
  };
  const d = Array.from({ length: rings }, (_, at) => ring(at)).join("");
  return svg("svg", { class: "burst", viewBox: "-90 -90 180 180", "aria-hidden": "true" }, svg("path", { d }));
}

/**
 * A card with whatever is known of it. A higher card has a bigger firework.
 * @param {number | undefined} suit
 * @param {number | undefined} rank
 * @param {"face" | "back" | "empty"} side
 */
export function picture(suit, rank, side) {
  return el(
    "span",
    { class: `card ${side} ${suit === undefined ? "" : SUITS[suit]}` },
    side !== "empty" && burst(side === "face" ? (rank ?? 0) : 3),
    el("b", {}, rank ?? (side === "back" && "?")),
    suit !== undefined && shape(suit),
  );
}

/** @param {number[]} open */
const only = (open) => (open.length === 1 ? open[0] : undefined);

/**
 * The suits and ranks that a card's holder cannot yet rule out, once there are any that they can.
 * @param {Held} held
 */
function told({ suits, ranks }) {
  const mark = (/** @type {boolean} */ open, /** @type {Node | number} */ sign) => el("i", { class: open ? null : "ruled-out" }, sign);
  const marks = [...SUITS.map((_, suit) => mark(suits.includes(suit), shape(suit))), ...RANKS.map((rank) => mark(ranks.includes(rank), rank))];
  return suits.length + ranks.length < marks.length && el("span", { class: "told" }, ...marks);
}

/**
 * A card in a hand, with its marks.
 * @param {Held} held
 * @param {string} [note]
 */
export function heldPicture(held, note) {
  const { card, suits, ranks, touched_by: clue } = held;
  return el(
    "span",
    { class: "piece" },
    card ? picture(card.suit, card.rank, "face") : picture(only(suits), only(ranks), "back"),
    told(held),
    clue && el("span", { class: "tag clue", title: "A clue has just touched this card" }, "suit" in clue ? shape(clue.suit) : clue.rank),
    held.last_copy && el("span", { class: "tag last-copy", title: "The last copy: if it goes, its stack cannot be finished" }, "!"),
    held.chop && el("span", { class: "tag chop", title: "The oldest card that no clue has touched" }, "chop"),
    note && el("span", { class: "note", title: note }, note),
  );
}

/**
 * The same in words, for a screen reader.
 * @param {Held} held
 * @param {string} [note]
 */
export function describe({ card, suits, ranks, clued, touched, chop, last_copy }, note) {
  const colours = suits.length < 5 && suits.map((suit) => SUITS[suit]).join(" or ");
  const known = [colours, ranks.length < 5 && ranks.join(" or ")].filter(Boolean).join("; ");
  const parts = [
    card ? `${SUITS[card.suit]} ${card.rank}` : "hidden",
    touched ? "just clued" : clued ? "clued" : "not clued",
    chop && "the chop",
    last_copy && "the last copy",
    known && `known to be ${known}`,
    note && `your note says ${note}`,
  ];
  return parts.filter(Boolean).join(", ");
}
