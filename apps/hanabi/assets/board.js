// Draws a position. Every place stays where it is all game, so that gaze can be read from it.

import { el, fill } from "/assets/shared/dom.js";
import { withShapes } from "./cards.js";
import { Hand } from "./hand.js";
import { animate } from "./motion.js";
import { Discards, Stacks, Status } from "./piles.js";

/** @typedef {import("./messages.js").Position} Position */
/** @typedef {import("./messages.js").Line} Line */

/**
 * A position, with what is said around it.
 * @typedef {object} Scene
 * @property {Position} position
 * @property {string[]} names The viewer's first, and then in the order of play.
 * @property {Line[]} log The moves that led to it.
 * @property {Record<number, string>} notes
 */

/**
 * Every hand, by seats from the viewer's.
 * @param {Position} position
 */
export const handsOf = ({ yours, theirs, further }) => [yours, theirs, ...further];

export class Board {
  stacks = new Stacks();
  discards = new Discards();
  status = new Status();
  /** @type {Hand[]} By seats from the viewer's. */
  hands = [];
  /** Where the buttons for a move go. */
  controls = el("div", { class: "controls", "data-place": "control 0" });
  #partners = el("div", { class: "partners" });
  #own = el("div", { class: "own" });
  #last = el("p", { class: "last", role: "status", "data-place": "control 2" });
  node = el("div", { class: "board" }, this.#partners, this.#last, this.stacks.node, this.#own, this.controls, this.status.node, this.discards.node);
  /** @type {Position | null} */
  #shown = null;
  #onPick;

  /** @param {(seat: number, slot: number) => void} onPick */
  constructor(onPick) {
    this.#onPick = onPick;
  }

  /** @param {Scene} scene */
  show({ position, names, log, notes }) {
    const hands = handsOf(position);
    if (hands.length !== this.hands.length) this.#seat(hands.length, position.hand_size);
    hands.forEach((cards, seat) => {
      // With one partner, the line in the middle of the table says as much.
      const deed = hands.length > 2 && seat > 0 && log.findLast((line) => line.seat === seat)?.brief;
      const hint = seat === 0 ? "newest on the left" : "";
      this.hands[seat].show(cards, { name: names[seat], deed: deed || hint, toMove: position.to_move === seat, notes });
    });
    for (const part of [this.stacks, this.discards, this.status]) part.show(position);
    this.#say(log, names);
    this.node.classList.toggle("struck", position.parted?.how === "misplayed");
    const before = this.#shown;
    this.#shown = position;
    animate(this, before, position);
  }

  /**
   * @param {number} players
   * @param {number} size
   */
  #seat(players, size) {
    this.hands = Array.from({ length: players }, (_, seat) => new Hand(seat, size, (slot) => this.#onPick(seat, slot)));
    const [own, ...partners] = this.hands.map((hand) => hand.node);
    fill(this.#own, own);
    fill(this.#partners, ...partners);
    this.node.dataset.players = String(players);
    this.#shown = null;
  }

  /**
   * The last move, and the latest that a partner has said since the viewer's own.
   * @param {Line[]} log
   * @param {string[]} names
   */
  #say(log, names) {
    const spoken = log.slice(log.findLastIndex((line) => line.seat === 0) + 1).findLast((line) => line.said ?? line.gaze);
    const remark = spoken && `${names.length > 2 ? `${names[spoken.seat]}: ` : ""}${spoken.said ?? spoken.gaze}`;
    const text = log.at(-1)?.text ?? "Together, build five stacks from 1 to 5.";
    // A screen reader would read the same words out again.
    if (this.#last.textContent !== text + (remark ?? "")) fill(this.#last, el("b", {}, ...withShapes(text)), remark && el("em", {}, ...withShapes(remark)));
  }

  /** Where the board and each place on it are, in fractions of the window. */
  layout() {
    const measure = (/** @type {Element} */ node) => {
      const { x, y, width, height } = node.getBoundingClientRect();
      return [x / innerWidth, y / innerHeight, width / innerWidth, height / innerHeight];
    };
    const places = [...this.node.querySelectorAll("[data-place]")].map((node) => [node.getAttribute("data-place"), measure(node)]);
    return { board: measure(this.node), places };
  }
}
