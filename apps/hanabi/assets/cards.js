// Draws cards. Each suit has a shape as well as a colour.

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

/**
 * A card with whatever is known of it.
 * @param {number | undefined} suit
 * @param {number | undefined} rank
 * @param {"face" | "back" | "empty"} side
 */
export function picture(suit, rank, side) {
  const colour = suit === undefined ? "" : SUITS[suit];
  const number = el("b", {}, rank ?? (side === "back" && "?"));
  return el("span", { class: `card ${side} ${colour}` }, number, suit !== undefined && shape(suit));
}

/** @param {number[]} open */
const only = (open) => (open.length === 1 ? open[0] : undefined);

/**
 * A card in a hand, above the suits and ranks that its holder cannot yet rule out.
 * @param {Held} held
 */
export function heldPicture({ card, suits, ranks }) {
  const mark = (/** @type {boolean} */ open, /** @type {Node | number} */ sign) =>
    el("i", { class: open ? null : "ruled-out" }, sign);
  return [
    card ? picture(card.suit, card.rank, "face") : picture(only(suits), only(ranks), "back"),
    el(
      "span",
      { class: "told" },
      ...SUITS.map((_, suit) => mark(suits.includes(suit), shape(suit))),
      ...RANKS.map((rank) => mark(ranks.includes(rank), rank)),
    ),
  ];
}

/**
 * The same in words, for a screen reader.
 * @param {Held} held
 */
export function describe({ card, suits, ranks, clued }) {
  const colours = suits.length < 5 && suits.map((suit) => SUITS[suit]).join(" or ");
  const told = [colours, ranks.length < 5 && ranks.join(" or ")].filter(Boolean).join("; ");
  const face = card ? `${SUITS[card.suit]} ${card.rank}` : "hidden";
  return `${face}, ${clued ? "clued" : "not clued"}${told && `, known to be ${told}`}`;
}
