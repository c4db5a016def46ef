// Places in the open. Each is drawn round its middle.

import { SHADOW, TURN, box, dice, hash, line, oneOf, oval, patch, shape } from "./paint.js";
import {
  BLOSSOM, PETALS, SNOW, STONE, WATER, WOOD,
  awning, barrel, bench, bush, crate, fence, fir, headstone, lamp, rock, sheep, tree, wall, yardSides,
} from "./props.js";

/** @typedef {import("../types.js").Pen} Pen */
/** @typedef {import("./props.js").Finish & {w: number, h: number, seed: number, roll: import("./paint.js").Dice}} Plot */

const CROPS = [["#b8924e", "#e9c763"], ["#8d6843", "#7db653"], ["#a98448", "#dcb04c"], ["#86623f", "#a5c65e"]];
const CLOTHS = ["#c9483f", "#3f7fae", "#e0a030", "#4f9161"];

/** Random points of a plot, from the back to the front. @param {Plot} plot @param {number} perSquareMetre */
function strewn({ w, h, roll }, perSquareMetre) {
  const points = Array.from({ length: Math.ceil(4 * w * h * perSquareMetre) }, () => {
    const [angle, reach] = [roll(0, TURN), Math.sqrt(roll()) * 0.92];
    return [Math.cos(angle) * reach * w, Math.sin(angle) * reach * h, roll()];
  });
  return points.sort((one, other) => one[1] - other[1]);
}

/** @param {Pen} pen @param {Plot} plot */
function flowers(pen, plot, perSquareMetre = 0.8) {
  if (!plot.fine || plot.snow) return;
  for (const [x, y, draw] of strewn(plot, perSquareMetre)) oval(pen, oneOf(PETALS, draw), x, y, 0.14);
}

/** @param {Pen} pen @param {Plot} plot */
function paving(pen, { w, h, fine, snow, seed }) {
  box(pen, snow ? "#d5d9df" : "#a9a08e", -w - 0.9, -h - 0.9, 2 * w + 1.8, 2 * h + 1.8, 2);
  box(pen, snow ? "#e6eaef" : "#c9c0ab", -w - 0.7, -h - 0.7, 2 * w + 1.4, 2 * h + 1.4, 1.9);
  for (let row = 0, y = -h; fine && y < h; row++, y += 0.62) {
    for (let x = -w + (row % 2) * 0.42; x < w - 0.4; x += 0.85) {
      box(pen, oneOf(["#ffffff30", "#6d5f4a1c", "#6d5f4a30", "#ffffff18"], hash(seed, row, x * 10)), x, y, 0.74, 0.52, 0.16);
    }
  }
}

/** @param {Pen} pen @param {number} x @param {number} y @param {number} across @param {number} down @param {number} seed */
function pool(pen, x, y, across, down, seed) {
  patch(pen, "#c9bd8c", x, y, across + 0.4, down + 0.4, seed);
  patch(pen, WATER.mid, x, y, across, down, seed);
  patch(pen, WATER.deep, x, y + down * 0.08, across * 0.68, down * 0.6, seed);
  line(pen, WATER.light, 0.09, x - across * 0.45, y - down * 0.3, x - across * 0.1, y - down * 0.3);
}

/** @param {Pen} pen @param {number} x @param {number} y */
export function reeds(pen, x, y) {
  for (const lean of [-0.3, 0, 0.3]) {
    line(pen, "#4d7a3c", 0.07, x + lean * 0.4, y, x + lean, y - 1);
    line(pen, WOOD.dark, 0.14, x + lean, y - 1, x + lean * 1.1, y - 1.2);
  }
}

/** Where a place's lamps stand, from its middle. @param {string} style @param {number[]} half */
export function lampsOf(style, [w, h]) {
  const corners = { square: [[-w, -h + 1], [w, -h + 1], [-w, h], [w, h]], market: [[-w, h], [w, h]], gate: [[-1.6, 0.2], [1.6, 0.2]] };
  return style === "square" || style === "market" || style === "gate" ? corners[style] : [];
}

/** @type {Record<string, (pen: Pen, plot: Plot) => void>} */
const GROUNDS = {
  square(pen, plot) {
    paving(pen, plot);
    const size = Math.min(1.6, plot.w * 0.34);
    for (const side of [-1, 1]) bench(pen, side * plot.w * 0.55, plot.h - 0.1);
    // Roads meet in the middle, so the fountain stands aside.
    pen.save();
    pen.translate(plot.w * 0.6, -plot.h * 0.76);
    oval(pen, STONE.dark, 0, 0.3, size, size * 0.72);
    oval(pen, STONE.light, 0, 0, size, size * 0.72);
    oval(pen, WATER.mid, 0, 0, size * 0.8, size * 0.54);
    box(pen, STONE.light, -0.16, -1.1, 0.32, 1.15);
    oval(pen, STONE.light, 0, -1.1, 0.6, 0.24);
    for (const side of [-1, 1]) line(pen, WATER.light, 0.1, 0, -1.2, side * 0.12, -1.65, side * 0.35, -1.75, side * 0.6, -1.45, side * 0.76, -0.9, side * 0.85, -0.1);
    pen.restore();
  },
  market(pen, plot) {
    paving(pen, plot);
    const { w, h, roll } = plot;
    const count = Math.max(1, Math.round(w / 1.8));
    for (let nth = 0; nth < count; nth++) {
      const [width, x, y] = [(2 * w) / count - 0.5, -w + (nth * 2 * w) / count + 0.25, -h + 1.3];
      box(pen, SHADOW, x + 0.3, y - 0.6, width, 1);
      for (const post of [0.1, width - 0.1]) line(pen, WOOD.dark, 0.13, x + post, y, x + post, y - 2);
      for (let along = 0.55; along < width - 0.3; along += 0.9) crate(pen, x + along, y, oneOf(["#e2543f", "#f0b53c", "#7fb549", "#9a62b3"], roll()));
      awning(pen, x - 0.1, y - 2.8, width + 0.2, 1.5, CLOTHS[nth % CLOTHS.length]);
    }
    barrel(pen, -w + 0.2, 0.6);
    crate(pen, w - 0.2, 1, "#f0b53c");
  },
  well(pen, { w, h, snow }) {
    oval(pen, snow ? "#e6eaef" : "#c9c0ab", 0, 0, w, h * 0.85);
    oval(pen, SHADOW, 0.5, -0.1, 1.3, 0.6);
    box(pen, STONE.mid, -1, -1.3, 2, 1.3, [0, 0, 0.6, 0.6]);
    oval(pen, STONE.light, 0, -1.25, 1, 0.55);
    oval(pen, "#2f6485", 0, -1.25, 0.68, 0.33);
    for (const side of [-0.92, 0.92]) line(pen, WOOD.dark, 0.16, side, -1.1, side, -2.8);
    line(pen, WOOD.light, 0.05, 0, -2.6, 0, -1.6);
    shape(pen, snow ? SNOW : "#b85a4b", -1.4, -2.4, -0.9, -3.5, 0.9, -3.5, 1.4, -2.4);
  },
  trough(pen, { w, h, seed, snow }) {
    patch(pen, snow ? "#dfe3e8" : "#bfa572", 0, 0, w + 0.8, h + 0.3, seed);
    fence(pen, -w, -h + 0.4, w, -h + 0.4);
    sheep(pen, -1.2, -1.5);
    sheep(pen, 1.4, -1.3, -1);
    box(pen, WOOD.dark, -1.5, -1.1, 3, 1, 0.15);
    box(pen, WATER.mid, -1.3, -1, 2.6, 0.5, 0.1);
    sheep(pen, -w + 0.4, 1.3);
  },
  yard(pen, { w, h, snow }) {
    box(pen, snow ? "#e2e4e6" : "#d9c08a", -w, -h, 2 * w, 2 * h, 0.4);
    fence(pen, ...yardSides(w, h));
    for (const side of [-0.6, 0]) {
      const [x, y] = [side * w, -h + 2];
      line(pen, WOOD.dark, 0.14, x, y, x, y - 1.5, x - 0.6, y - 1.2, x + 0.6, y - 1.2);
      box(pen, "#c99f45", x - 0.28, y - 1.4, 0.56, 0.9, 0.2);
      oval(pen, "#efe3c4", x, y - 1.65, 0.24);
    }
    line(pen, WOOD.dark, 0.12, w * 0.6 - 0.5, -h + 2, w * 0.6, -h + 0.8, w * 0.6 + 0.5, -h + 2);
    ["#fbf1dc", "#c9483f", "#fbf1dc", "#c9483f"].forEach((ring, nth) => oval(pen, ring, w * 0.6, -h + 0.9, 0.72 - nth * 0.18));
  },
  garden(pen, plot) {
    const { w, h, snow, seed } = plot;
    box(pen, snow ? SNOW : "#8cc063", -w, -h, 2 * w, 2 * h);
    box(pen, "#e3d5ae", -0.5, 0, 1, h);
    oval(pen, "#e3d5ae", 0, 0, w * 0.45, h * 0.4);
    flowers(pen, plot, 1.6);
    wall(pen, "#356b3f", snow ? SNOW : "#529350", yardSides(w - 0.3, h - 0.1), 0.5, 0.8);
    bench(pen, 0.6, -h * 0.35);
    tree(pen, -w * 0.5, -h * 0.25, Math.min(2, w * 0.45), seed, plot, BLOSSOM);
  },
  graveyard(pen, plot) {
    const { w, h, snow, roll } = plot;
    box(pen, snow ? "#e3eaf2" : "#6f9c5c", -w, -h, 2 * w, 2 * h);
    box(pen, "#c2bba6", -0.6, -h * 0.4, 1.2, h * 1.4);
    wall(pen, STONE.dark, snow ? SNOW : STONE.mid, yardSides(w, h));
    for (let x = -w + 3; x < w - 2; x += roll(1.5, 2.3)) headstone(pen, x, -h + roll(1.5, 1.9), "#98a392", 0.8);
    for (const side of [-1, 1]) {
      fir(pen, side * (w - 1.2), -h + 2, 1.5, plot);
      box(pen, STONE.light, side * 1.1 - 0.3, h - 1.3, 0.6, 1.5, 0.1);
    }
  },
  field(pen, { w, h, fine, snow, roll }) {
    const [soil, crop] = snow ? ["#d9dee6", SNOW] : oneOf(CROPS, roll());
    box(pen, snow ? "#c9d0da" : "#7d6140", -w - 0.25, -h - 0.25, 2 * w + 0.5, 2 * h + 0.6, 0.8);
    box(pen, soil, -w, -h, 2 * w, 2 * h, 0.7);
    for (let y = -h + 0.9; y < h - 0.3; y += 1.15) {
      line(pen, "#00000020", 0.3, -w + 0.6, y + 0.3, w - 0.6, y + 0.3);
      line(pen, crop, fine ? 0.35 : 0.7, -w + 0.6, y, w - 0.6, y);
      for (let x = -w + 0.7; fine && x < w - 0.5; x += 0.5) line(pen, crop, 0.13, x - 0.18, y - roll(0.3, 0.6), x, y, x + 0.18, y - roll(0.3, 0.6));
    }
    if (!fine) return;
    fence(pen, -w - 0.2, -h * 0.2, -w - 0.2, -h - 0.2, w + 0.2, -h - 0.2);
    const [x, y] = [w * 0.55, -h * 0.4];
    line(pen, WOOD.dark, 0.12, x, y, x, y - 1.6, x - 0.8, y - 1.3, x + 0.8, y - 1.3);
    box(pen, "#9b4437", x - 0.35, y - 1.45, 0.7, 0.8, 0.1);
    shape(pen, "#f0d88a", x - 0.55, y - 1.6, x, y - 2.2, x + 0.55, y - 1.6);
  },
  meadow(pen, plot) {
    patch(pen, plot.snow ? SNOW : "#a3c96a", 0, 0, plot.w, plot.h, plot.seed);
    flowers(pen, plot, 1.1);
    for (const [x, y] of strewn(plot, 0.025)) bush(pen, x, y, 0.55, ["#7e6bb5", "#ab98dd"]);
  },
  wood(pen, plot) {
    patch(pen, plot.snow ? "#dbe5ee" : "#5d8c48", 0, 0, plot.w + 1, plot.h + 1, plot.seed);
    for (const [x, y, draw] of strewn(plot, 0.12)) {
      if (Math.hypot(x / plot.w, y / plot.h) < 0.38) continue;
      if (draw < 0.5) fir(pen, x, y, 1.5 + draw, plot);
      else tree(pen, x, y, 1.2 + draw, draw * 1e6, plot);
    }
  },
  orchard(pen, plot) {
    const { w, h } = plot;
    for (let y = -h + 3; y <= h; y += 4.4) {
      for (let x = -w + 1.8; x < w; x += 4.2) {
        tree(pen, x, y, 1.4, Math.round(x * 7 + y), plot);
        for (const [right, up] of [[-0.6, 1.5], [0.5, 2], [0.3, 1.1]]) oval(pen, "#e2543f", x + right, y - up, 0.15);
      }
    }
  },
  heath(pen, plot) {
    patch(pen, plot.snow ? SNOW : "#a3a566", 0, 0, plot.w, plot.h, plot.seed);
    for (const [x, y, draw] of strewn(plot, 0.09)) {
      if (draw < 0.2) rock(pen, x, y, 0.5 + draw * 4);
      else bush(pen, x, y, 0.3 + draw * 0.5, ["#8a5f8f", "#b685b4"]);
    }
  },
  marsh(pen, plot) {
    patch(pen, plot.snow ? "#dbe5ee" : "#749a5e", 0, 0, plot.w, plot.h, plot.seed);
    for (const [x, y] of [[-0.5, -0.35], [0.45, -0.2], [-0.05, 0.5]]) pool(pen, x * plot.w, y * plot.h, plot.w * 0.28, plot.h * 0.22, x * 99);
    if (plot.fine) for (const [x, y] of strewn(plot, 0.07)) reeds(pen, x, y);
  },
  pond(pen, { w, h, seed }) {
    pool(pen, 0, -h * 0.2, w, h * 0.85, seed);
    box(pen, WOOD.dark, -1.6, -h * 0.2, 3.2, h * 1.15);
    for (let y = -h * 0.2; y < h * 0.9; y += 0.5) box(pen, WOOD.light, -1.5, y, 3, 0.42);
    for (const side of [-0.85, 0.8]) reeds(pen, side * w, h * 0.2);
  },
  lookout(pen, { w, h, seed, snow }) {
    patch(pen, SHADOW, 0.8, 1.3, w, h, seed);
    for (const [down, colour] of /** @type {const} */ ([[0.9, STONE.dark], [0.45, STONE.mid]])) patch(pen, colour, 0, down, w, h, seed);
    patch(pen, snow ? SNOW : "#9cc46b", 0, -0.2, w * 0.97, h * 0.95, seed);
    bench(pen, -w * 0.2, -h * 0.5);
    rock(pen, -w * 0.65, 0, 0.8);
    line(pen, WOOD.dark, 0.13, w * 0.5, -h * 0.3, w * 0.5, -h * 0.3 - 3.6);
    shape(pen, CLOTHS[0], w * 0.5, -h * 0.3 - 3.6, w * 0.5 + 1.7, -h * 0.3 - 3.1, w * 0.5, -h * 0.3 - 2.6);
  },
  ruin(pen, plot) {
    const { w, h, roll, snow } = plot;
    patch(pen, snow ? "#e0e6ec" : "#a5ad85", 0, 0, w, h, plot.seed);
    wall(pen, STONE.dark, STONE.mid, [-w * 0.7, h * 0.3, -w * 0.7, -h * 0.5, -w * 0.15, -h * 0.5], 1.1, 0.9);
    for (const share of [0.15, 0.45, 0.75]) {
      const height = roll(1.2, 3.4);
      box(pen, SHADOW, share * w, -h * 0.5 - 0.3, 1.3, 0.5, 0.2);
      box(pen, STONE.light, share * w - 0.4, -h * 0.5 - height, 0.8, height, 0.12);
      box(pen, STONE.mid, share * w + 0.1, -h * 0.5 - height, 0.3, height);
    }
    bush(pen, -w * 0.65, -h * 0.3, 0.9);
    for (const [x, y] of [[0.6, 0.4], [0.75, 0.2], [-0.3, 0.65]]) rock(pen, x * w, y * h, roll(0.4, 0.8));
  },
  gate(pen, { w, h, seed, snow }) {
    patch(pen, snow ? "#dfe3e8" : "#cdb684", 0, 0.5, Math.min(w, 5.5), Math.min(h, 4), seed);
    box(pen, STONE.mid, -2, -4, 4, 1.2);
    for (const x of [-4.1, 1.7]) {
      box(pen, SHADOW, x + 0.8, -2.6, 2.4, 2.8);
      box(pen, STONE.light, x, -4.4, 2.4, 4.2);
      box(pen, "#00000022", x + 1.7, -4.4, 0.7, 4.2);
      for (const along of [-0.15, 0.85, 1.85]) box(pen, STONE.light, x + along, -5.1, 0.7, 0.9);
      shape(pen, CLOTHS[1], x + 0.7, -3.8, x + 1.5, -3.8, x + 1.5, -1.8, x + 1.1, -2.2, x + 0.7, -1.8);
    }
  },
  camp(pen, { w, h, seed }) {
    patch(pen, "#bfa572", 0, 0, w * 0.8, h * 0.7, seed);
    shape(pen, "#e8dab5", -3.2, -0.8, -1.2, -3.6, 0.8, -0.8);
    shape(pen, WOOD.dark, -1.8, -0.8, -1.2, -2.6, -0.6, -0.8);
    oval(pen, STONE.dark, 2, 0.4, 0.7, 0.4);
    shape(pen, "#f2902e", 1.6, 0.45, 2, -0.6, 2.4, 0.45);
  },
  clearing(pen, plot) {
    const { w, h, seed, snow } = plot;
    patch(pen, snow ? "#dfe3e8" : "#c4bb84", 0, 0, w * 0.85, h * 0.8, seed);
    bench(pen, -w * 0.3, -h * 0.55);
    line(pen, WOOD.dark, 0.15, w * 0.5, -h * 0.4, w * 0.5, -h * 0.4 - 1.9);
    box(pen, WOOD.light, w * 0.5 - 0.7, -h * 0.4 - 1.9, 1.4, 0.7, 0.1);
  },
};

/** @param {Pen} pen @param {import("../land.js").Site} site @param {import("./props.js").Finish} finish */
export function drawGround(pen, { style, half, seed }, finish) {
  GROUNDS[style](pen, { ...finish, w: half[0], h: half[1], seed, roll: dice(seed) });
  if (finish.fine) for (const [x, y] of lampsOf(style, half)) lamp(pen, x, y);
}
