// Small things that stand about: trees, fences, barrels and the like.

import { SHADOW, box, dice, line, oneOf, oval, shape } from "./paint.js";

/** @typedef {import("../types.js").Pen} Pen */
/** @typedef {{fine: boolean, snow: boolean}} Finish Whether small things can be made out, and whether snow lies. */

export const WOOD = { dark: "#54392a", mid: "#84593a", light: "#b98a58" };
export const STONE = { dark: "#6f7078", mid: "#9b9a9b", light: "#c6c2b8" };
export const WATER = { deep: "#3f8fb5", mid: "#5aaecb", light: "#bfe8ee" };
export const SNOW = "#f4f8fc";
export const PETALS = ["#fff6df", "#ffd95e", "#f29bb2", "#b9a2ee", "#ee6f5d"];

const GREENS = [["#35693f", "#4a8848", "#6ca857"], ["#3d7040", "#5a9448", "#84b658"], ["#2f6145", "#417e4d", "#619d5a"]];
const AUTUMN = ["#a8692c", "#cf9036", "#ebb851"];
export const BLOSSOM = ["#cf7f9b", "#eba5bb", "#fbd0dc"];

/** A broad tree with its foot at a point. @param {Pen} pen @param {number} x @param {number} y @param {number} size @param {number} seed @param {Finish} finish @param {string[]} [leaves] */
export function tree(pen, x, y, size, seed, { fine, snow }, leaves) {
  const roll = dice(seed);
  const [dark, mid, light] = leaves ?? (roll() < 0.06 ? AUTUMN : oneOf(GREENS, roll()));
  const top = y - size * 1.15;
  if (!fine) {
    oval(pen, dark, x, top, size);
    return oval(pen, snow ? SNOW : mid, x - size * 0.15, top - size * 0.2, size * 0.75);
  }
  oval(pen, SHADOW, x + size * 0.4, y - size * 0.05, size * 1.05, size * 0.45);
  box(pen, WOOD.dark, x - size * 0.12, top, size * 0.24, size * 1.15, size * 0.08);
  const lobes = [0, 1, 2, 3, 4, 5].map((nth) => [Math.cos(nth * 1.05 + seed) * 0.52, Math.sin(nth * 1.05 + seed) * 0.42, roll(0.45, 0.6)]);
  for (const [right, down, reach] of lobes) oval(pen, dark, x + right * size, top + down * size, reach * size);
  for (const [right, down, reach] of lobes) oval(pen, mid, x + (right * 0.85 - 0.08) * size, top + (down * 0.85 - 0.14) * size, reach * size * 0.85);
  for (const [right, down, reach] of lobes.filter(([right, down]) => right + down * 2 < 0.2)) {
    oval(pen, snow ? SNOW : light, x + (right * 0.7 - 0.12) * size, top + (down * 0.8 - 0.22) * size, reach * size * 0.58);
  }
}

/** @param {Pen} pen @param {number} x @param {number} y @param {number} size @param {Finish} finish */
export function fir(pen, x, y, size, { fine, snow }) {
  if (!fine) return shape(pen, snow ? "#7fa398" : "#2c5c48", x - size * 0.8, y, x, y - size * 2.4, x + size * 0.8, y);
  oval(pen, SHADOW, x + size * 0.4, y, size * 0.85, size * 0.33);
  box(pen, WOOD.dark, x - size * 0.1, y - size * 0.5, size * 0.2, size * 0.5);
  for (let tier = 0; tier < 3; tier++) {
    const [foot, half] = [y - size * (0.35 + tier * 0.6), size * (0.85 - tier * 0.2)];
    shape(pen, "#27543f", x - half, foot, x, foot - size * 1.15, x + half, foot, x, foot + size * 0.14);
    shape(pen, snow ? SNOW : "#3b7552", x - half, foot, x, foot - size * 1.15, x - half * 0.05, foot + size * (snow ? -0.15 : 0.12));
  }
}

/** @param {Pen} pen @param {number} x @param {number} y @param {number} size */
export function bush(pen, x, y, size, [dark, light] = ["#3f7a45", "#62a054"]) {
  oval(pen, SHADOW, x + size * 0.25, y + size * 0.1, size * 1.1, size * 0.45);
  oval(pen, dark, x, y - size * 0.45, size, size * 0.72);
  oval(pen, light, x - size * 0.2, y - size * 0.65, size * 0.62, size * 0.42);
}

/** @param {Pen} pen @param {number} x @param {number} y @param {number} size */
export function rock(pen, x, y, size) {
  oval(pen, SHADOW, x + size * 0.3, y, size * 1.1, size * 0.35);
  shape(pen, STONE.mid, x - size, y, x - size * 0.6, y - size * 0.8, x + size * 0.3, y - size, x + size, y - size * 0.3, x + size * 0.8, y + size * 0.1);
  shape(pen, STONE.light, x - size * 0.85, y - size * 0.3, x - size * 0.6, y - size * 0.8, x + size * 0.3, y - size, x + size * 0.1, y - size * 0.45);
}

/** @param {Pen} pen @param {number} x @param {number} y */
export function barrel(pen, x, y) {
  box(pen, WOOD.mid, x - 0.38, y - 0.9, 0.76, 0.9, 0.22);
  line(pen, WOOD.dark, 0.08, x - 0.36, y - 0.3, x + 0.36, y - 0.3);
  oval(pen, WOOD.light, x, y - 0.82, 0.34, 0.17);
}

/** @param {Pen} pen @param {number} x @param {number} y @param {string} goods */
export function crate(pen, x, y, goods) {
  box(pen, WOOD.mid, x - 0.42, y - 0.65, 0.84, 0.65);
  for (const along of [-0.24, 0, 0.24]) oval(pen, goods, x + along, y - 0.6, 0.16);
}

/** @param {Pen} pen @param {number} x @param {number} y */
export function bench(pen, x, y) {
  for (const side of [-0.7, 0.55]) box(pen, WOOD.dark, x + side, y - 0.3, 0.15, 0.35);
  box(pen, WOOD.light, x - 0.9, y - 0.55, 1.8, 0.35, 0.06);
}

/** @param {Pen} pen @param {number} x @param {number} y */
export function lamp(pen, x, y) {
  line(pen, "#3a3540", 0.13, x, y, x, y - 2.2);
  box(pen, "#ffe9a8", x - 0.18, y - 2.6, 0.36, 0.42);
  shape(pen, "#3a3540", x - 0.32, y - 2.58, x, y - 2.9, x + 0.32, y - 2.58);
}

/** A striped awning with a scalloped edge. @param {Pen} pen @param {number} x @param {number} y @param {number} width @param {number} depth @param {string} colour */
export function awning(pen, x, y, width, depth, colour) {
  const stripes = Math.max(3, Math.round(width / 0.9) * 2 + 1);
  for (let nth = 0; nth < stripes; nth++) {
    box(pen, nth % 2 ? "#fbf1dc" : colour, x + (nth * width) / stripes, y, width / stripes + 0.01, depth, [0, 0, 0.2, 0.2]);
  }
  box(pen, "#00000018", x, y, width, depth * 0.3);
}

/** The sides of a yard, from one side of its gate to the other. @param {number} w @param {number} h */
export const yardSides = (w, h) => [-0.9, h, -w, h, -w, -h, w, -h, w, h, 0.9, h];

/** @param {Pen} pen @param {number[]} corners */
export function fence(pen, ...corners) {
  for (const height of [0.3, 0.7]) line(pen, WOOD.light, 0.11, ...corners.map((part, nth) => part - (nth % 2) * height));
  for (let nth = 0; nth + 3 < corners.length; nth += 2) {
    const [x, y, toX, toY] = corners.slice(nth);
    const posts = Math.max(1, Math.round(Math.hypot(toX - x, toY - y) / 1.5));
    for (let post = 0; post <= posts; post++) {
      box(pen, WOOD.mid, x + ((toX - x) * post) / posts - 0.09, y + ((toY - y) * post) / posts - 0.95, 0.18, 1);
    }
  }
}

/** A wall or a hedge. @param {Pen} pen @param {string} side @param {string} top @param {number[]} corners */
export function wall(pen, side, top, corners, height = 0.5, width = 0.55) {
  line(pen, SHADOW, width, ...corners.map((part) => part + 0.25));
  for (const up of [0, height / 2]) line(pen, side, width, ...corners.map((part, nth) => part - (nth % 2) * up));
  line(pen, top, width, ...corners.map((part, nth) => part - (nth % 2) * height));
}

/** @param {Pen} pen @param {number} x @param {number} y @param {string} colour */
export function headstone(pen, x, y, colour, size = 1) {
  oval(pen, SHADOW, x + 0.25 * size, y, 0.6 * size, 0.2 * size);
  box(pen, STONE.dark, x - 0.36 * size, y - 1.05 * size, 0.84 * size, 1.05 * size, [0.4 * size, 0.4 * size, 0, 0]);
  box(pen, colour, x - 0.44 * size, y - 1.08 * size, 0.8 * size, 1.08 * size, [0.4 * size, 0.4 * size, 0, 0]);
  for (const up of [0.68, 0.45]) line(pen, STONE.dark, 0.06 * size, x - 0.24 * size, y - up * size, x + 0.16 * size, y - up * size);
}

/** @param {Pen} pen @param {number} x @param {number} y */
export function sheep(pen, x, y, way = 1) {
  oval(pen, SHADOW, x + 0.1, y, 0.7, 0.2);
  for (const leg of [-0.3, 0.3]) line(pen, "#3b3434", 0.12, x + leg, y, x + leg, y - 0.4);
  for (const [right, up] of [[-0.28, 0.55], [0.26, 0.55], [0, 0.68]]) oval(pen, "#f6f1e4", x + right, y - up, 0.38, 0.32);
  oval(pen, "#3b3434", x + way * 0.66, y - 0.5, 0.2, 0.24);
}
