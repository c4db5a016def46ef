// The end of a game: the score, and a display of fireworks with a rocket for each card played.

import { el, fill } from "/assets/shared/dom.js";
import { SUITS, shape } from "./cards.js";
import { wantsStillness } from "./motion.js";

/** @typedef {import("./messages.js").Position} Position */

/** @type {[number, string][]} The least score for each. */
const VERDICTS = [
  [25, "A perfect display"],
  [22, "A dazzling display"],
  [18, "A fine display"],
  [12, "A fair display"],
  [0, "A small display"],
];
const [FIRST_MS, APART_MS, BURN_MS] = [500, 170, 1500];
const SPARKS = 30;

export class Finale {
  /** Where a page puts its buttons for what comes next. */
  actions = el("div", { class: "row" });
  #words = el("div", { role: "status" });
  #sky = el("canvas", { class: "sky", "aria-hidden": "true" });
  node = el("div", { class: "finale", hidden: true }, this.#sky, el("div", { class: "banner" }, this.#words, this.actions));
  #frame = 0;

  /**
   * @param {Position | null} position Null, or one that is not the end, takes the finale away.
   * @param {boolean} [justEnded] Only then are the fireworks let off.
   */
  show(position, justEnded = false) {
    const wasShown = !this.node.hidden;
    this.node.hidden = !position?.ending;
    if (!position?.ending) {
      cancelAnimationFrame(this.#frame);
      this.#sky.width = 0;
      return;
    }
    if (wasShown) return;
    const { score, strikes, stacks } = position;
    const failed = strikes === 3;
    this.node.classList.toggle("failed", failed);
    fill(
      this.#words,
      el("h2", {}, failed ? "Three strikes: the show is off" : VERDICTS.find(([least]) => score >= least)?.[1]),
      el("p", { id: "ending" }, el("b", {}, score), " of 25"),
      el("p", { class: "heights", "aria-hidden": "true" }, ...stacks.map((top, suit) => el("span", {}, shape(suit), top))),
    );
    if (justEnded && !failed && !wantsStillness()) this.#letOff(stacks);
  }

  /** @param {number[]} stacks */
  #letOff(stacks) {
    const sky = this.#sky;
    const [width, height] = [(sky.width = sky.clientWidth), (sky.height = sky.clientHeight)];
    const pen = sky.getContext("2d");
    if (!pen) return;
    const colours = SUITS.map((name) => getComputedStyle(sky).getPropertyValue(`--${name}`));
    const played = stacks.flatMap((top, suit) => Array.from({ length: top }, (_, at) => ({ suit, rank: at + 1 })));
    const rockets = played
      .sort((a, b) => a.rank - b.rank)
      .map(({ suit, rank }, at) => ({
        colour: colours[suit],
        start: FIRST_MS + at * APART_MS,
        x: width * (0.08 + 0.84 * Math.random()),
        y: height * (0.12 + 0.6 * Math.random()),
        reach: Math.min(width, height) * (0.1 + 0.035 * rank),
      }));
    const [began, lasts] = [performance.now(), FIRST_MS + rockets.length * APART_MS + BURN_MS];
    const draw = () => {
      const now = performance.now() - began;
      pen.clearRect(0, 0, width, height);
      // The table darkens for the display, and comes back as the last sparks die.
      const dark = Math.max(0, Math.min(1, now / FIRST_MS - 0.5, (lasts - now) / BURN_MS));
      Object.assign(pen, { fillStyle: "#05081c", globalAlpha: 0.7 * dark, lineCap: "round" });
      pen.fillRect(0, 0, width, height);
      for (const { colour, start, x, y, reach } of rockets) {
        const age = (now - start) / BURN_MS;
        if (age <= 0 || age >= 1) continue;
        Object.assign(pen, { strokeStyle: colour, globalAlpha: 1 - age ** 2, lineWidth: reach / 70 });
        pen.beginPath();
        for (let spark = 0; spark < 2 * SPARKS; spark++) {
          const angle = (spark / SPARKS) * Math.PI;
          /** @returns {[number, number]} Where the spark was at this age: slowed by the air, and falling. */
          const at = (/** @type {number} */ then) => {
            const out = reach * (spark % 2 ? 0.62 : 1) * (1 - (1 - then) ** 4);
            return [x + out * Math.cos(angle), y + out * Math.sin(angle) + 0.3 * reach * then ** 2];
          };
          pen.moveTo(...at(Math.max(0.6 * age, age - 0.14)));
          pen.lineTo(...at(age));
        }
        pen.stroke();
      }
      if (now < lasts) this.#frame = requestAnimationFrame(draw);
    };
    draw();
  }
}
