// One person's place at a table: the board, its socket, and their gaze or pointer.

import { el, fill } from "/assets/shared/dom.js";
import { Check } from "./check.js";
import { Connection } from "./connection.js";
import { Controls } from "./controls.js";
import { Overlay } from "./overlay.js";

/** @typedef {import("./messages.js").State} State */

const POINTER_MS = 1000 / 60;
// No event says that a window has moved.
const LAYOUT_MS = 250;

export class Seat {
  overlay = new Overlay();
  /** @type {State | null} */
  state = null;
  /** Set while something else, such as a review, is drawing on the board. */
  reviewing = false;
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
    this.controls = new Controls((move, turn) => this.send({ type: "move", game: this.state?.game, turn, move }), signal);
    this.check = new Check((message) => this.send(message), !mustCheck);
    this.controls.board.node.append(this.overlay.heat, this.overlay.dot);
    fill(container, el("div", { class: "felt" }, this.controls.board.node, !notice && this.#notice), this.check.node);
    this.connection = new Connection(
      socketPath,
      (update) => this.#hear(update),
      (connected) => {
        this.#sentLayout = "";
        fill(this.#notice, !connected && "The connection to Tacit is lost. Trying again…");
      },
    );
    addEventListener("pointermove", (event) => (this.#pointer = [event.x / innerWidth, event.y / innerHeight]), { signal });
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
    else if (!this.reviewing) this.overlay.add(update);
  }

  /** @param {State} state */
  #show(state) {
    const before = this.state;
    const newGame = state.game !== before?.game;
    this.state = state;
    // A study's restarted server numbers its games from 1 again.
    if (newGame || (before.position.ending && !state.position.ending)) this.reviewing = false;
    if (!this.reviewing) {
      this.controls.show(state.position, state.partner);
      if (newGame || state.position.turn !== before.position.turn) this.overlay.replace([]);
    }
    const { trouble, needs_check, error_deg } = state.eyes;
    fill(this.#notice, state.notice ?? (trouble && `${trouble} Play goes on without gaze.`));
    if (trouble || state.position.ending) this.overlay.moveDot(null);
    if (needs_check && !before?.eyes.needs_check) {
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

  #sendPointer() {
    const playing = this.state?.eyes.kind === "pointer" && !this.state.position.ending;
    if (playing && document.hasFocus()) this.send({ type: "pointer", at: this.#pointer });
  }
}
