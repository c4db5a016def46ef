// What part of the town is in view, and moving it by drag, wheel and pinch.

import { clamp, mix } from "./art/paint.js";

/** @typedef {import("./types.js").Point} Point */

const MIN_SCALE = 0.8;
const MAX_SCALE = 48;
/** A press that moves fewer pixels than this is a click. */
const DRAG_PIXELS = 6;
/** Beyond twice the limit of a town's file there is nothing to see. */
const MAX_METRES = 2e6;

export class Camera {
  at = [0, 0];
  /** The page's pixels in a metre. */
  scale = 12;
  width = 1;
  height = 1;
  /** The canvas's pixels in one of the page's. */
  sharpness = 1;
  /** Whom it keeps in the middle. @type {number | "visitor" | "raider" | null} */
  following = "visitor";
  #canvas;

  /** @param {HTMLCanvasElement} canvas @param {(at: Point) => void} onClick */
  constructor(canvas, onClick) {
    this.#canvas = canvas;
    this.fit();
    this.scale = clamp(this.width / 80, 9, 16);
    /** @type {Map<number, number[]>} */
    const pressed = new Map();
    let travelled = 0;
    const grip = () => {
      const [one, other = one] = [...pressed.values()];
      return { middle: mix(one, other, 0.5), span: Math.hypot(one[0] - other[0], one[1] - other[1]) };
    };
    canvas.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      travelled = pressed.size ? DRAG_PIXELS : 0;
      pressed.set(event.pointerId, [event.offsetX, event.offsetY]);
      canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener("pointermove", (event) => {
      if (!pressed.has(event.pointerId)) return;
      const before = grip();
      pressed.set(event.pointerId, [event.offsetX, event.offsetY]);
      const { middle, span } = grip();
      const [right, down] = [0, 1].map((axis) => middle[axis] - before.middle[axis]);
      travelled += Math.hypot(right, down);
      if (travelled < DRAG_PIXELS) return;
      this.following = null;
      this.at = [this.at[0] - right / this.scale, this.at[1] + down / this.scale].map((part) => clamp(part, -MAX_METRES, MAX_METRES));
      if (span > 0 && before.span > 0) this.zoom(span / before.span, middle);
    });
    canvas.addEventListener("pointerup", (event) => {
      if (pressed.delete(event.pointerId) && travelled < DRAG_PIXELS) onClick(this.point([event.offsetX, event.offsetY]));
    });
    canvas.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId));
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
      this.zoom(Math.exp(-clamp(pixels, -150, 150) / 500), [event.offsetX, event.offsetY]);
    }, { passive: false });
  }

  /** Takes the canvas's size on the page. */
  fit() {
    const canvas = this.#canvas;
    [this.width, this.height, this.sharpness] = [canvas.clientWidth || 1, canvas.clientHeight || 1, Math.min(2, devicePixelRatio)];
    const [width, height] = [this.width, this.height].map((length) => Math.round(length * this.sharpness));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  }

  /** Zooms about a pixel, or about whoever is followed. @param {number} factor @param {number[]} [pixel] */
  zoom(factor, pixel) {
    const still = pixel && this.following === null ? this.point(pixel) : this.at;
    const before = this.scale;
    this.scale = clamp(before * factor, MIN_SCALE, MAX_SCALE);
    this.at = mix(still, this.at, before / this.scale);
  }

  /** @param {Point} to @param {number} elapsedMs */
  glide(to, elapsedMs) {
    const away = Math.hypot(to[0] - this.at[0], to[1] - this.at[1]) * this.scale;
    this.at = mix(this.at, to, away > 2 * this.width || away < 0.3 ? 1 : 1 - Math.exp(-elapsedMs / 140));
  }

  /** The canvas's pixels in a metre. */
  get pixels() {
    return this.scale * this.sharpness;
  }

  /** The canvas's pixel at the town's [0, 0]. It is a whole one, so that tiles stay crisp. */
  get origin() {
    return [this.width / 2 - this.at[0] * this.scale, this.height / 2 + this.at[1] * this.scale].map((part) => Math.round(part * this.sharpness));
  }

  get area() {
    const [[west, north], [east, south]] = [this.point([0, 0]), this.point([this.width, this.height])];
    return [west, south, east, north];
  }

  /** @param {number[]} pixel */
  point([x, y]) {
    return [this.at[0] + (x - this.width / 2) / this.scale, this.at[1] - (y - this.height / 2) / this.scale];
  }

  /** @param {Point} point */
  pixel([east, north]) {
    return [this.width / 2 + (east - this.at[0]) * this.scale, this.height / 2 - (north - this.at[1]) * this.scale];
  }
}
