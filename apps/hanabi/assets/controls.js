// Turns clicks and keys into moves: pick a card, then say what to do with it.

import { el, fill } from "/assets/shared/dom.js";
import { Board, handsOf } from "./board.js";
import { SUITS, shape } from "./cards.js";

/** @typedef {import("./board.js").Scene} Scene */
/** @typedef {import("./messages.js").Move} Move */
/** @typedef {import("./messages.js").Held} Held */
/** @typedef {{ seat: number, slot: number }} Pick */
/** @typedef {{ key: string, label: string, sign?: Node, move: Move, touches?: (held: Held) => boolean, hindrance: string | false }} Choice */

const [OWN_KEYS, PARTNER_KEYS, NOTE_KEY] = [[..."12345"], [..."qwert"], "m"];
/** @type {Record<string, [number, number] | undefined>} Hands down the board, and slots towards the newest. */
const ARROWS = { arrowleft: [0, 1], arrowright: [0, -1], arrowup: [-1, 0], arrowdown: [1, 0] };

export class Controls {
  board = new Board((seat, slot) => this.#pick({ seat, slot }));
  /** @type {Scene | null} */
  #scene = null;
  /** @type {Pick | null} */
  #picked = null;
  #onMove;
  #onNote;

  /**
   * @param {{ onMove: (move: Move, turn: number) => void, onNote: (card: number) => void }} handlers
   * @param {AbortSignal} signal Ends listening to the keyboard.
   */
  constructor({ onMove, onNote }, signal) {
    this.#onMove = onMove;
    this.#onNote = onNote;
    addEventListener("keydown", (event) => this.#press(event), { signal });
  }

  /** @param {Scene} scene */
  show(scene) {
    const [before, id] = [this.#scene, this.#held()?.id];
    this.#scene = scene;
    this.board.show(scene);
    // Drawing the buttons again for nothing would lose a click that has begun.
    if (JSON.stringify([before?.position, before?.names]) === JSON.stringify([scene.position, scene.names])) return;
    // A card that was picked while others moved stays picked.
    const stays = before && !before.position.your_turn && scene.position.turn > before.position.turn;
    const seat = this.#picked?.seat ?? 0;
    const slot = stays ? handsOf(scene.position)[seat].findIndex((held) => held.id === id) : -1;
    this.#pick({ seat, slot });
  }

  /** Leaves the board to something else, until the next `show`. */
  release() {
    this.#pick(null);
    this.#scene = null;
  }

  #held(pick = this.#picked) {
    return pick && this.#scene ? handsOf(this.#scene.position)[pick.seat]?.[pick.slot] : undefined;
  }

  /** @param {Pick | null} pick */
  #pick(pick) {
    if (!this.#scene) return;
    const { position, names } = this.#scene;
    const { hands, controls } = this.board;
    // The buttons are about to go, and must not take the keyboard's place with them.
    if (this.#picked && controls.contains(document.activeElement)) hands[this.#picked.seat]?.slots[this.#picked.slot]?.focus({ preventScroll: true });
    const picked = (this.#picked = this.#held(pick) && !position.ending ? pick : null);
    hands.forEach(({ slots }, seat) => slots.forEach((button, slot) => button.classList.toggle("picked", seat === picked?.seat && slot === picked.slot)));
    this.#preview();
    if (!picked) {
      const prompt = position.your_turn
        ? [el("b", {}, "Your turn."), " Pick a card of yours to play or discard, or a partner's to clue."]
        : [`${names[position.to_move ?? 0]} is thinking…`];
      return fill(controls, el("p", {}, ...(position.ending ? [position.ending] : prompt)));
    }
    const choices = this.#choices();
    const hindrance = choices.find((choice) => choice.hindrance)?.hindrance;
    const note = el("button", { class: "write", onclick: () => this.#write() }, el("span", {}, "Note"), keyCap(NOTE_KEY));
    fill(controls, ...choices.map((choice) => this.#button(choice)), note, hindrance && el("small", {}, hindrance));
  }

  /** @param {Choice} choice */
  #button(choice) {
    const [show, hide] = [() => this.#preview(choice), () => this.#preview()];
    const listeners = { onclick: () => this.#make(choice), onpointerenter: show, onfocus: show, onpointerleave: hide, onblur: hide };
    const label = el("span", {}, choice.label, choice.sign);
    return el("button", { class: "primary", disabled: Boolean(choice.hindrance), ...listeners }, label, keyCap(choice.key));
  }

  /**
   * Marks the cards that a clue would touch.
   * @param {Choice} [choice]
   */
  #preview(choice) {
    this.board.hands.forEach(({ slots }, seat) =>
      slots.forEach((button, slot) => {
        const held = seat === this.#picked?.seat && this.#held({ seat, slot });
        button.classList.toggle("would-touch", Boolean(held && choice?.touches?.(held)));
      }),
    );
  }

  /** @param {Choice} choice */
  #make({ move, hindrance }) {
    if (this.#scene && !hindrance) this.#onMove(move, this.#scene.position.turn);
  }

  #write() {
    const held = this.#held();
    if (held) this.#onNote(held.id);
  }

  /** @returns {Choice[]} */
  #choices() {
    if (!this.#picked || !this.#scene) return [];
    const { seat: to, slot } = this.#picked;
    const { tokens, your_turn } = this.#scene.position;
    const early = !your_turn && "It is not your turn yet.";
    const card = to > 0 && this.#held()?.card;
    if (!card) {
      return [
        { key: "p", label: "Play", move: { play: slot }, hindrance: early },
        { key: "d", label: "Discard", move: { discard: slot }, hindrance: early || (tokens === 8 && "No discarding with all 8 clues.") },
      ];
    }
    const { suit, rank } = card;
    const hindrance = early || (tokens === 0 && "No clues left: a discard wins one back.");
    return [
      { key: "c", label: `Clue ${SUITS[suit]}`, sign: shape(suit), move: { suit, to }, touches: (held) => held.card?.suit === suit, hindrance },
      { key: "n", label: `Clue ${rank}s`, move: { rank, to }, touches: (held) => held.card?.rank === rank, hindrance },
    ];
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const typing = event.target instanceof Element && event.target.closest("select, textarea, [type=text]");
    const covered = document.querySelector("dialog[open]");
    if (!this.#scene || typing || covered || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    const choice = this.#choices().find((choice) => choice.key === key);
    const wanted = this.#pickedBy(key, handsOf(this.#scene.position));
    if (choice) this.#make(choice);
    else if (key === NOTE_KEY) this.#write();
    else if (key === "escape") this.#pick(null);
    else if (wanted && this.#held(wanted)) {
      this.#pick(wanted);
      this.board.hands[wanted.seat].slots[wanted.slot].focus({ preventScroll: true });
    } else return;
    event.preventDefault();
  }

  /**
   * @param {string} key
   * @param {Held[][]} hands
   * @returns {Pick | undefined}
   */
  #pickedBy(key, hands) {
    const picked = this.#picked;
    const fromLeft = (/** @type {number} */ seat, /** @type {number} */ at) => ({ seat, slot: hands[seat].length - 1 - at });
    if (OWN_KEYS.includes(key)) return fromLeft(0, OWN_KEYS.indexOf(key));
    if (PARTNER_KEYS.includes(key)) {
      const here = fromLeft(picked?.seat || 1, PARTNER_KEYS.indexOf(key));
      // The same key again goes on to the next partner.
      const again = here.seat === picked?.seat && here.slot === picked.slot;
      return again ? fromLeft((here.seat % (hands.length - 1)) + 1, PARTNER_KEYS.indexOf(key)) : here;
    }
    // Elsewhere, arrows scroll the page or work a form.
    const arrow = this.board.node.contains(document.activeElement) && ARROWS[key];
    if (!arrow) return undefined;
    if (!picked) return fromLeft(0, 0);
    const seat = (picked.seat + arrow[0] + hands.length) % hands.length;
    return { seat, slot: Math.max(0, Math.min(picked.slot + arrow[1], hands[seat].length - 1)) };
  }
}

/** @param {string} key */
const keyCap = (key) => el("kbd", { "aria-hidden": "true" }, key.toUpperCase());
