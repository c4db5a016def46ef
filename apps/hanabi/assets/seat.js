// One person's place at a table: the board, its socket, and their gaze or pointer.

import { el, fill } from "/assets/shared/dom.js";
import { Check } from "./check.js";
import { Connection } from "./connection.js";
import { Controls } from "./controls.js";
import { Finale } from "./finale.js";
import { NoteEditor } from "./notes.js";
import { Overlay } from "./overlay.js";

/** @typedef {import("./messages.js").State} State */

const POINTER_MS = 1000 / 60;
// No event says that a window has moved.
const LAYOUT_MS = 250;

export class Seat {
  overlay = new Overlay();
  finale = new Finale();
  /** @type {State | null} */
  state = null;
  /** Set while something else, such as a review, is drawing on the board. */
  suspended = false;
  #notes = new NoteEditor();
  #notice;
  #leaving = new AbortController();
  #sentLayout = "";
  /** @type {[number, number] | null} */
  #pointer = null;
  #onState;

  /**
   * @param {Element} container Gets the board, as large as fits. It needs table.css.
   * @param {string} socketPath
   * @param {{ onState?: (state: State) => void, mustCheck?: boolean, notice?: HTMLElement }} [options]
   *   Without a `notice` element, notices lie over the foot of the board.
   */
  constructor(container, socketPath, { onState, mustCheck = false, notice } = {}) {
    const { signal } = this.#leaving;
    this.#onState = onState;
    this.#notice = notice ?? el("p", { class: "notice", role: "alert" });
    this.controls = new Controls(
      { onMove: (move, turn) => this.send({ type: "move", game: this.state?.game, turn, move }), onNote: (card) => this.#writeOn(card) },
      signal,
    );
    this.check = new Check((message) => this.send(message), !mustCheck);
    const board = this.controls.board.node;
    board.append(this.overlay.heat, this.overlay.dot, this.finale.node);
    board.addEventListener("pointerdown", (event) => this.#sendClick(event));
    fill(container, el("div", { class: "felt" }, board, !notice && this.#notice), this.check.node, this.#notes.node);
    this.connection = new Connection(
      socketPath,
      (update) => this.#hear(update),
      (connected) => {
        this.#sentLayout = "";
        fill(this.#notice, !connected && "The connection to Tacit is lost. Trying again…");
      },
    );
    addEventListener("pointermove", (event) => this.#point(event), { signal });
    document.documentElement.addEventListener("pointerleave", () => (this.#pointer = null), { signal });
    // Another tab may have laid the table out meanwhile.
    addEventListener("focus", () => this.#sendLayout(true), { signal });
    document.documentElement.addEventListener("pointerenter", () => this.#sendLayout(true), { signal });
    document.addEventListener("visibilitychange", () => this.#sendLayout(), { signal });
    addEventListener("close", () => this.#sendLayout(), { signal, capture: true });
    const timers = [setInterval(() => this.#sendLayout(), LAYOUT_MS), setInterval(() => this.#sendPointer(), POINTER_MS)];
    signal.onabort = () => timers.forEach(clearInterval);
  }

  /** @param {object} message */
  send(message) {
    this.connection.send(message);
  }

  /** Leaves the board to something else, until `resume` or a new game. */
  suspend() {
    this.suspended = true;
    this.controls.release();
    this.finale.show(null);
  }

  resume() {
    this.suspended = false;
    this.overlay.replace([]);
    if (this.state) this.#show(this.state);
    this.finale.actions.querySelector("button")?.focus({ preventScroll: true });
  }

  /** @param {number} card */
  #writeOn(card) {
    const game = this.state?.game;
    this.#notes.open(this.state?.notes[card] ?? "", (text) => this.send({ type: "note", game, card, text }));
  }

  leave() {
    this.#leaving.abort();
    this.connection.end();
  }

  /** @param {import("./messages.js").Update} update */
  #hear(update) {
    if (update.type === "state") this.#show(update);
    else if (update.type === "gaze") this.overlay.moveDot(update.at);
    else if (update.type === "refused") fill(this.#notice, update.reason);
    else if (update.type !== "fixation") this.check.hear(update);
    else if (!this.suspended) this.overlay.add(update);
  }

  /** @param {State} state */
  #show(state) {
    const before = this.state;
    const { position, partners, log, notes } = state;
    const newGame = state.game !== before?.game;
    this.state = state;
    // A study's restarted server numbers its games from 1 again.
    if (newGame || !position.ending) this.suspended = false;
    if (!this.suspended) {
      this.controls.show({ position, names: ["You", ...partners], log, notes });
      this.finale.show(position, !newGame && !before.position.ending);
      if (newGame || position.turn !== before.position.turn) this.overlay.replace([]);
    }
    const { trouble, needs_check, error_deg } = state.eyes;
    fill(this.#notice, state.notice ?? trouble);
    if (trouble || position.ending) this.overlay.moveDot(null);
    if (needs_check && !before?.eyes.needs_check && !this.check.underWay) {
      this.check.begin(error_deg === null ? undefined : "The window has moved or changed size.");
    }
    this.#sendLayout();
    this.#onState?.(state);
  }

  /** @param {boolean} [again] Whether to send it even if it has not changed. */
  #sendLayout(again = false) {
    if (!this.state || this.state.eyes.kind === "none") return;
    const frame = [screenX, screenY, innerWidth, innerHeight, devicePixelRatio];
    const { board, places } = this.controls.board.layout();
    // Reading the rules is not looking at the cards behind them.
    const covered = document.querySelector("dialog[open]");
    const layout = { type: "layout", window: frame, board, places: covered ? [] : places };
    const message = document.hidden ? { type: "away" } : layout;
    const text = JSON.stringify(message);
    if (again || text !== this.#sentLayout) this.send(message);
    this.#sentLayout = text;
  }

  /** A finger that has been lifted is not resting anywhere. @param {PointerEvent} event */
  #point({ pointerType, x, y }) {
    this.#pointer = pointerType === "touch" ? null : [x / innerWidth, y / innerHeight];
  }

  /** People look at what they click, which shows how far off the tracker is. @param {PointerEvent} event */
  #sendClick({ target, x, y }) {
    const onButton = target instanceof Element && target.closest("button:enabled");
    if (onButton && this.state?.eyes.kind === "tracker") this.send({ type: "click", at: [x / innerWidth, y / innerHeight] });
  }

  #sendPointer() {
    const playing = this.state?.eyes.kind === "pointer" && !this.state.position.ending;
    if (playing && document.hasFocus()) this.send({ type: "pointer", at: this.#pointer });
  }
}
