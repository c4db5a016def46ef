// Moving through an agent's ticks, with the slider, the buttons and the keys.

import { byId, el, fill } from "/assets/shared/dom.js";
import { seconds } from "./outline.js";

/** @import { Move, Tick } from "./main.js" */
/** @typedef {(shown: Tick | null) => Move} Step Where to go from the tick that is shown by then. */

/** @type {(by: number, seek?: string) => Step} */
const from = (by, seek) => (shown) => ({ tick: Math.max(0, (shown?.number ?? 0) + by), seek });

/** @type {[label: string, title: string, key: string, step: Step][]} */
const STEPS = [
  ["First", "First tick", "Home", () => ({ tick: 0 })],
  ["‹ Fault", "Previous fault", "[", from(0, "previous-fault")],
  ["‹ Change", "Previous change", "Shift+ArrowLeft", from(0, "previous-change")],
  ["‹", "Previous tick", "ArrowLeft", from(-1)],
  ["›", "Next tick", "ArrowRight", from(1)],
  ["Change ›", "Next change", "Shift+ArrowRight", from(0, "next-change")],
  ["Fault ›", "Next fault", "]", from(0, "next-fault")],
  ["Pause", "Pause", "p", from(0)],
  ["Live", "Live", "End", () => ({ tick: null })],
];

const slider = byId("slider", HTMLInputElement);

export class Timeline {
  #buttons;
  #marks = "";
  #isDragged = false;
  /** @type {number | null} Where the slider has been put, until that tick is asked for. */
  #slidTo = null;

  /** @param {(step: Step) => void} take */
  constructor(take) {
    this.#buttons = STEPS.map(([label, title, key, step]) =>
      el("button", { "aria-label": title, title: `${title} (${key})`, "aria-keyshortcuts": key, onclick: () => take(step) }, label));
    fill(byId("steps", HTMLElement), ...this.#buttons);

    addEventListener("keydown", (event) => {
      const isTyping = event.target instanceof Element && event.target.matches("select, [type=search]");
      if (isTyping || event.metaKey || (event.key.length > 1 && event.altKey) || (event.ctrlKey && !event.altKey)) return;
      const pressed = event.shiftKey && event.key.length > 1 ? `Shift+${event.key}` : event.key;
      const step = STEPS.find(([, , key]) => key === pressed)?.[3];
      if (!step) return;
      event.preventDefault();
      take(step);
    });

    slider.addEventListener("pointerdown", () => (this.#isDragged = true));
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => (this.#isDragged = false));
    slider.addEventListener("input", () => {
      const isWaiting = this.#slidTo !== null;
      this.#slidTo = slider.valueAsNumber;
      if (!isWaiting) take(() => this.#takeSlider());
    });
  }

  #takeSlider() {
    const tick = this.#slidTo;
    this.#slidTo = null;
    return { tick };
  }

  /**
   * @param {Tick} tick
   * @param {boolean} isLive
   */
  show({ number, first, last, marks, now_ms }, isLive) {
    if (!this.#isDragged) Object.assign(slider, { min: first, max: last, value: number });
    const [pause, live] = this.#buttons.slice(-2);
    pause.setAttribute("aria-pressed", String(!isLive));
    live.setAttribute("aria-pressed", String(isLive));
    fill(byId("position", HTMLElement), `Tick ${number} of ${last}`);
    fill(byId("clock", HTMLElement), `at ${seconds(now_ms)}`, first > 1 && `; ticks before ${first} have been forgotten`);
    if (String(marks) === this.#marks) return;
    this.#marks = String(marks);
    fill(byId("marks", HTMLElement), ...marks.map((mark) => el("i", { class: mark })));
  }
}
