// Turns clicks and keys into moves: pick a card, then say what to do with it.

import { el, fill } from "/assets/shared/dom.js";
import { Board } from "./board.js";
import { SUITS } from "./cards.js";

/** @typedef {import("./board.js").Side} Side */
/** @typedef {import("./messages.js").Move} Move */
/** @typedef {{ key: string, label: string, move: Move, hindrance: string | false }} Choice */

/** @type {[Side, string][]} */
const PICKING_KEYS = [
  ["yours", "12345"],
  ["theirs", "qwert"],
];

export class Controls {
  board = new Board((side, slot) => this.#pick({ side, slot }));
  /** @type {import("./messages.js").Position | null} */
  #position = null;
  /** @type {{ side: Side, slot: number } | null} */
  #picked = null;
  #onMove;

  /**
   * @param {(move: Move, turn: number) => void} onMove
   * @param {AbortSignal} signal Ends listening to the keyboard.
   */
  constructor(onMove, signal) {
    this.#onMove = onMove;
    addEventListener("keydown", (event) => this.#press(event), { signal });
  }

  /**
   * @param {import("./messages.js").Position} position
   * @param {string} partner
   */
  show(position, partner) {
    const moved = position.turn !== this.#position?.turn;
    this.#position = position;
    this.board.show(position, partner);
    this.#pick(moved ? null : this.#picked);
  }

  /** @param {{ side: Side, slot: number } | null} picked */
  #pick(picked) {
    const position = this.#position;
    if (!position) return;
    this.#picked = picked && position.your_turn && position[picked.side][picked.slot] ? picked : null;
    for (const [side] of PICKING_KEYS) {
      this.board.hands[side].forEach((button, slot) =>
        button.classList.toggle("picked", side === this.#picked?.side && slot === this.#picked.slot),
      );
    }
    const choices = this.#choices();
    const buttons = choices.map(({ key, label, move, hindrance }) =>
      el(
        "button",
        { class: "primary", disabled: Boolean(hindrance), onclick: () => this.#onMove(move, position.turn) },
        label,
        el("kbd", { "aria-hidden": "true" }, key.toUpperCase()),
      ),
    );
    const prompt = position.your_turn ? "Your turn. Pick one of your cards to play or discard, or your partner's to clue." : "Your partner is thinking…";
    const words = position.ending ?? (this.#picked ? choices.find((choice) => choice.hindrance)?.hindrance : prompt);
    fill(this.board.controls, ...buttons, words && el("p", {}, words));
  }

  /** @returns {Choice[]} */
  #choices() {
    if (!this.#picked || !this.#position) return [];
    const { side, slot } = this.#picked;
    const { tokens, theirs } = this.#position;
    const card = side === "theirs" && theirs[slot].card;
    if (!card) {
      return [
        { key: "p", label: "Play", move: { play: slot }, hindrance: false },
        { key: "d", label: "Discard", move: { discard: slot }, hindrance: tokens === 8 && "No discarding with all 8 clues." },
      ];
    }
    const hindrance = tokens === 0 && "No clues left: a discard wins one back.";
    return [
      { key: "c", label: `Clue ${SUITS[card.suit]}`, move: { suit: card.suit }, hindrance },
      { key: "n", label: `Clue ${card.rank}s`, move: { rank: card.rank }, hindrance },
    ];
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const typing = event.target instanceof Element && event.target.closest("select, textarea, [type=text]");
    const covered = document.querySelector("dialog[open]");
    if (!this.#position || typing || covered || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    const choice = this.#choices().find((choice) => choice.key === key && !choice.hindrance);
    if (choice) this.#onMove(choice.move, this.#position.turn);
    if (key === "escape") this.#pick(null);
    for (const [side, keys] of PICKING_KEYS) {
      const fromLeft = [...keys].indexOf(key);
      if (fromLeft >= 0) this.#pick({ side, slot: this.#position[side].length - 1 - fromLeft });
    }
  }
}
