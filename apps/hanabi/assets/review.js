// Steps through a finished game with every card face up, and each turn's heat map.

import { el, fill } from "/assets/shared/dom.js";
import { withShapes } from "./cards.js";

/** @typedef {import("./messages.js").Frame} Frame */
/** @typedef {import("./messages.js").Line} Line */

export class Review {
  /** The turn on show, from 0. */
  turn = 0;
  /** @type {HTMLInputElement} */
  #slider = el("input", { type: "range", min: 0, "aria-label": "Turn", oninput: () => this.show(this.#slider.valueAsNumber) });
  #count = el("span");
  #seat;
  #frames;
  #onStep;

  /**
   * Takes the board over from `seat`, until that is resumed.
   * @param {import("./seat.js").Seat} seat
   * @param {Frame[]} frames
   * @param {() => void} onStep
   */
  constructor(seat, frames, onStep) {
    this.#seat = seat;
    this.#frames = frames;
    this.#onStep = onStep;
    this.#slider.max = String(frames.length - 1);
    const step = (/** @type {number} */ by, /** @type {string} */ name, /** @type {string} */ sign) =>
      el("button", { "aria-label": name, onclick: () => this.show(this.turn + by) }, sign);
    const leave = el("button", { onclick: () => seat.resume() }, "Close review");
    seat.suspend();
    fill(seat.controls.board.controls, el("div", { class: "stepper" }, step(-1, "Previous turn", "‹"), this.#slider, step(1, "Next turn", "›"), this.#count, leave));
    this.#slider.focus({ preventScroll: true });
  }

  /** @param {number} wanted */
  show(wanted) {
    const { state, controls, overlay } = this.#seat;
    if (!state) return;
    const last = this.#frames.length - 1;
    this.turn = Math.max(0, Math.min(wanted, last));
    this.#slider.value = String(this.turn);
    const { position, fixations } = this.#frames[this.turn];
    controls.board.show({ position, names: ["You", ...state.partners], log: state.log.slice(0, this.turn), notes: state.notes });
    fill(this.#count, this.turn === last ? "The end" : `Turn ${this.turn + 1} of ${last}`);
    overlay.replace(fixations);
    this.#onStep();
  }

  /** What came of the turn on show, and why. */
  explanation() {
    const { position, reason, without_gaze, odds } = this.#frames[this.turn];
    const line = this.#seat.state?.log[this.turn];
    if (!line) return [el("p", {}, position.ending)];
    const cells = (/** @type {"th" | "td"} */ tag, /** @type {(string | number)[]} */ ...values) => el("tr", {}, ...values.map((value) => el(tag, {}, value)));
    const rows = odds.toReversed().map((card, at) => cells("td", at + 1, `${card.playable}%`, `${card.useless}%`, card.likeliest));
    return [
      el("p", {}, "Next: ", el("b", {}, ...withShapes(line.text))),
      reason && el("p", {}, ...withShapes(`“${reason}”`)),
      line.gaze && el("p", { class: "said" }, line.gaze),
      without_gaze && el("p", { class: "said" }, without_gaze),
      rows.length > 0 && el("table", {}, el("caption", {}, "Its odds on its own cards, from the left"), cells("th", "Card", "Plays", "Useless", "Likeliest"), ...rows),
    ];
  }
}
