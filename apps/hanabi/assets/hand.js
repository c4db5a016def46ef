// One player's hand. Its slots stay put all game, and only the cards in them move.

import { el, fill } from "/assets/shared/dom.js";
import { describe, heldPicture, withShapes } from "./cards.js";

/** @typedef {import("./messages.js").Held} Held */

export class Hand {
  #name = el("h2");
  #deed = el("small");
  #isYours;
  /** @type {string[]} What each slot shows. Drawing it again would cut its motion short. */
  #drawn = [];

  /**
   * @param {number} seat Counted from the viewer's.
   * @param {number} size
   * @param {(slot: number) => void} onPick
   */
  constructor(seat, size, onPick) {
    this.#isYours = seat === 0;
    const place = ["yours", "theirs"][seat] ?? `further ${seat}`;
    /** Oldest first. */
    this.slots = Array.from({ length: size }, (_, slot) => el("button", { class: "held", "data-place": `${place} ${slot}`, onclick: () => onPick(slot) }));
    // The newest card is on the left, as on hanab.live.
    const cards = el("div", { class: "slots" }, ...this.slots.toReversed());
    this.node = el("section", { class: `hand ${seat ? "theirs" : "yours"}` }, el("header", {}, this.#name, this.#deed), cards);
  }

  /**
   * @param {Held[]} cards
   * @param {{ name: string, deed: string, toMove: boolean, notes: Record<number, string> }} around
   */
  show(cards, { name, deed, toMove, notes }) {
    fill(this.#name, name);
    fill(this.#deed, ...withShapes(deed));
    this.node.classList.toggle("to-move", toMove);
    this.slots.forEach((button, slot) => {
      const held = cards.at(slot);
      const note = held && notes[held.id];
      const wanted = JSON.stringify([held, note]);
      if (this.#drawn[slot] !== wanted) fill(button, held && heldPicture(held, note));
      this.#drawn[slot] = wanted;
      button.disabled = !held;
      button.classList.toggle("clued", Boolean(held?.clued));
      button.classList.toggle("touched", Boolean(held?.touched));
      const whose = this.#isYours ? "Your card" : `${name}, card`;
      button.ariaLabel = held ? `${whose} ${cards.length - slot}: ${describe(held, note)}` : "No card";
    });
  }
}
