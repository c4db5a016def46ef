// Draws a position. Every place stays where it is all game, so that gaze can be read from it.

import { el, fill } from "/assets/shared/dom.js";
import { COPIES, RANKS, SUITS, describe, heldPicture, picture, shape } from "./cards.js";

/** @typedef {import("./messages.js").Position} Position */
/** @typedef {"yours" | "theirs"} Side */

const SLOTS = [0, 1, 2, 3, 4];

/**
 * @param {string} kind
 * @param {number} full
 * @param {number} total
 */
function pips(kind, full, total) {
  const each = Array.from({ length: total }, (_, at) => el("i", { class: at < full ? "full" : null }));
  return el("span", { class: `pips ${kind}`, "aria-hidden": "true" }, ...each);
}

export class Board {
  #stacks = SUITS.map((_, suit) => el("div", { "data-place": `stack ${suit}`, role: "img" }));
  #discards = SUITS.map((_, suit) => RANKS.map((rank) => el("div", { "data-place": `discard ${suit} ${rank}` })));
  #status = el("div", { class: "status", "data-place": "control 1" });
  #last = el("p", { class: "last", role: "status" });
  #partner = el("h2");
  #you = el("h2", {}, "You");
  #newest = -1;
  /** Where the buttons for a move go. */
  controls = el("div", { class: "controls", "data-place": "control 0" });

  /** @param {(side: Side, slot: number) => void} onPick */
  constructor(onPick) {
    const hand = (/** @type {Side} */ side) =>
      SLOTS.map((slot) =>
        el("button", { class: "held", "data-place": `${side} ${slot}`, onclick: () => onPick(side, slot) }),
      );
    this.hands = { theirs: hand("theirs"), yours: hand("yours") };
    // The newest card is on the left, as on hanab.live.
    const row = (/** @type {Side} */ side, /** @type {Node} */ title) =>
      el(
        "section",
        { class: `hand ${side}` },
        el("header", {}, title, el("small", {}, "newest card on the left")),
        el("div", { class: "five" }, ...this.hands[side].toReversed()),
      );
    this.node = el(
      "div",
      { class: "board" },
      row("theirs", this.#partner),
      this.#last,
      el("section", { class: "stacks five", "aria-label": "Stacks" }, ...this.#stacks),
      row("yours", this.#you),
      this.#status,
      el("section", { class: "discards" }, el("h2", {}, "Discards"), ...this.#discards.flat()),
      this.controls,
    );
  }

  /**
   * @param {Position} position
   * @param {string} partner
   */
  show(position, partner) {
    fill(this.#partner, partner);
    this.#partner.classList.toggle("to-move", !position.your_turn && !position.ending);
    this.#you.classList.toggle("to-move", position.your_turn);
    this.#showHand("theirs", position.theirs);
    this.#showHand("yours", position.yours);
    this.#newest = Math.max(...[...position.theirs, ...position.yours].map((held) => held.id));
    this.#showPiles(position);
    this.#showStatus(position);
    const { last } = position;
    fill(this.#last, last?.text, last?.gaze && el("em", {}, last.gaze));
  }

  /**
   * @param {Side} side
   * @param {Position[Side]} cards
   */
  #showHand(side, cards) {
    this.hands[side].forEach((button, slot) => {
      const held = cards[slot];
      button.disabled = !held;
      button.className = "held";
      if (!held) return fill(button);
      fill(button, ...heldPicture(held));
      button.classList.toggle("clued", held.clued);
      button.classList.toggle("touched", held.touched);
      button.classList.toggle("drawn", held.id > this.#newest);
      const whose = side === "yours" ? "Your" : "Partner's";
      button.ariaLabel = `${whose} card ${cards.length - slot}: ${describe(held)}`;
    });
  }

  /** @param {Position} position */
  #showPiles({ stacks, discards, revealed }) {
    SUITS.forEach((name, suit) => {
      const top = stacks[suit];
      fill(this.#stacks[suit], picture(suit, top || undefined, top ? "face" : "empty"));
      this.#stacks[suit].ariaLabel = `${name} stack at ${top}`;
      RANKS.forEach((rank, at) => {
        const [cell, gone] = [this.#discards[suit][at], discards[suit][at]];
        const latest = gone > 0 && revealed?.suit === suit && revealed.rank === rank;
        cell.className = `${name} ${gone ? "some" : ""} ${latest ? "latest" : ""}`;
        cell.title = `${name} ${rank}: ${gone} of ${COPIES[at]} discarded`;
        fill(cell, el("span", {}, rank, shape(suit)), pips("copies", gone, COPIES[at]));
      });
    });
  }

  /** @param {Position} position */
  #showStatus({ score, tokens, strikes, deck, turns_left, ending }) {
    const item = (/** @type {string} */ name, /** @type {(Node | string | number)[]} */ ...value) =>
      el("p", {}, el("span", {}, name), el("b", {}, ...value));
    const unseen = (/** @type {number} */ count) => el("span", { class: "unseen" }, count);
    fill(
      this.#status,
      item("Score", `${score} / 25`),
      item("Clues", unseen(tokens), pips("tokens", tokens, 8)),
      item("Strikes", unseen(strikes), pips("strikes", strikes, 3)),
      turns_left === null || ending ? item("Deck", deck) : item("Turns left", turns_left),
    );
  }

  /** Where the board and each place on it are, in fractions of the window. */
  layout() {
    const measure = (/** @type {Element} */ node) => {
      const { x, y, width, height } = node.getBoundingClientRect();
      return [x / innerWidth, y / innerHeight, width / innerWidth, height / innerHeight];
    };
    const places = [...this.node.querySelectorAll("[data-place]")].map((node) => [
      node.getAttribute("data-place"),
      measure(node),
    ]);
    return { board: measure(this.node), places };
  }
}
