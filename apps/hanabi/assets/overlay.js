// The gaze dot and the heat map, laid over the board.

import { el } from "/assets/shared/dom.js";

/** @typedef {import("./messages.js").Spot} Spot */

// The map is blurry by nature, so a small canvas stretched over the board is enough.
const [WIDTH, HEIGHT, RADIUS] = [300, 200, 13];
const HOTTEST_MS = 1200;
const MAX_FIXATIONS = 1000;

export class Overlay {
  heat = el("canvas", { class: "heat", width: WIDTH, height: HEIGHT, hidden: true });
  dot = el("div", { class: "dot", hidden: true });
  /** @type {Map<number, { at: Spot, ms: number }>} */
  #fixations = new Map();
  #due = false;

  /** @param {Spot | null} at */
  moveDot(at) {
    this.dot.style.visibility = at ? "visible" : "hidden";
    if (at) Object.assign(this.dot.style, { left: `${at[0] * 100}%`, top: `${at[1] * 100}%` });
  }

  /** @param {import("./messages.js").Fixation} fixation A new one, or one that has grown. */
  add(fixation) {
    this.#fixations.set(fixation.id, fixation);
    const [oldest] = this.#fixations.keys();
    if (this.#fixations.size > MAX_FIXATIONS) this.#fixations.delete(oldest);
    this.redraw();
  }

  /** @param {{ at: Spot, ms: number }[]} fixations */
  replace(fixations) {
    this.#fixations = new Map(fixations.entries());
    this.redraw();
  }

  redraw() {
    if (this.#due || this.heat.hidden) return;
    this.#due = true;
    requestAnimationFrame(() => {
      this.#due = false;
      this.heat.getContext("2d")?.putImageData(colour(this.#milliseconds()), 0, 0);
    });
  }

  #milliseconds() {
    const field = new Float32Array(WIDTH * HEIGHT);
    for (const { at, ms } of this.#fixations.values()) {
      const [midX, midY] = [Math.round(at[0] * WIDTH), Math.round(at[1] * HEIGHT)];
      for (let y = Math.max(0, midY - RADIUS); y <= Math.min(HEIGHT - 1, midY + RADIUS); y++) {
        for (let x = Math.max(0, midX - RADIUS); x <= Math.min(WIDTH - 1, midX + RADIUS); x++) {
          const out = ((x - midX) ** 2 + (y - midY) ** 2) / RADIUS ** 2;
          field[y * WIDTH + x] += ms * Math.max(0, 1 - out) ** 2;
        }
      }
    }
    return field;
  }
}

/**
 * From clear through orange to near white: brighter is longer, in any colour vision.
 * @param {Float32Array} field
 */
function colour(field) {
  const image = new ImageData(WIDTH, HEIGHT);
  field.forEach((ms, at) => {
    const heat = Math.min(1, ms / HOTTEST_MS);
    if (heat > 0) image.data.set([255, 90 + 160 * heat, 200 * heat ** 2, 190 * Math.min(1, heat * 3)], at * 4);
  });
  return image;
}
