// Shapes and repeatable chance for all the pictures. They are drawn in metres, with y down the page.

/** @typedef {import("../types.js").Pen} Pen */

export const TURN = 2 * Math.PI;
export const SHADOW = "#1c2b2438";

/** A number from 0 to 1 that depends on nothing but these whole numbers. */
export function hash(a = 0, b = 0, c = 0) {
  let bits = Math.imul(a, 0x27d4eb2d) ^ Math.imul(b + 0x9e37, 0x165667b1) ^ Math.imul(c + 0x79b9, 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** @typedef {(low?: number, high?: number) => number} Dice */

/** Draws that are the same each time for one `seed`. @param {number} seed @returns {Dice} */
export function dice(seed) {
  let nth = 0;
  return (low = 0, high = 1) => low + (high - low) * hash(seed, nth++, 77);
}

/** @template T @param {T[]} choices @param {number} draw From 0 to 1. */
export const oneOf = (choices, draw) => choices[Math.floor(draw * choices.length)];

/** @param {number} value */
export const clamp = (value, low = 0, high = 1) => Math.min(high, Math.max(low, value));

/** Smooth hills from 0 to 1, about one unit apart. @param {number} x @param {number} y */
export function noise(x, y, seed = 0) {
  const [column, row] = [Math.floor(x), Math.floor(y)];
  const [across, down] = [x - column, y - row].map((part) => part * part * (3 - 2 * part));
  const edge = (/** @type {number} */ at) => hash(column, at, seed) * (1 - across) + hash(column + 1, at, seed) * across;
  return edge(row) * (1 - down) + edge(row + 1) * down;
}

/** @param {number[]} from @param {number[]} to @param {number} share */
export const mix = (from, to, share) => from.map((part, nth) => part + (to[nth] - part) * share);

/** @param {Pen} pen @param {string} colour @param {number} x @param {number} y @param {number} width @param {number} height @param {number | number[]} [round] */
export function box(pen, colour, x, y, width, height, round) {
  pen.fillStyle = colour;
  if (!round) return pen.fillRect(x, y, width, height);
  pen.beginPath();
  pen.roundRect(x, y, width, height, round);
  pen.fill();
}

/** @param {Pen} pen @param {string} colour @param {number} x @param {number} y @param {number} across */
export function oval(pen, colour, x, y, across, down = across) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.ellipse(x, y, Math.abs(across), Math.abs(down), 0, 0, TURN);
  pen.fill();
}

/** @param {Pen} pen @param {number[]} points Each x, then its y. */
export function trace(pen, points) {
  pen.beginPath();
  for (let nth = 0; nth < points.length; nth += 2) pen.lineTo(points[nth], points[nth + 1]);
}

/** @param {Pen} pen @param {string} colour @param {number[]} points */
export function shape(pen, colour, ...points) {
  pen.fillStyle = colour;
  trace(pen, points);
  pen.fill();
}

/** @param {Pen} pen @param {string} colour @param {number} width @param {number[]} points */
export function line(pen, colour, width, ...points) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  trace(pen, points);
  pen.stroke();
}

/** An oval with an uneven edge. @param {Pen} pen @param {string} colour @param {number} x @param {number} y @param {number} across @param {number} down */
export function patch(pen, colour, x, y, across, down, seed = 0) {
  const edge = Array.from({ length: 36 }, (_, nth) => {
    const [cos, sin] = [Math.cos((nth * TURN) / 36), Math.sin((nth * TURN) / 36)];
    const reach = 0.82 + 0.32 * noise(cos * 1.4 + 9, sin * 1.4 + 9, seed);
    return [x + cos * across * reach, y + sin * down * reach];
  });
  shape(pen, colour, ...edge.flat());
}

/** Calls `draw` with the origin moved to a point of the town. @param {Pen} pen @param {number[]} at @param {() => void} draw */
export function drawAt(pen, [east, north], draw) {
  pen.save();
  pen.translate(east, -north);
  draw();
  pen.restore();
}

/** A canvas that is not on the page. @param {number} width @param {number} height */
export function sheet(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {Pen} */ (canvas.getContext("2d"));
}
