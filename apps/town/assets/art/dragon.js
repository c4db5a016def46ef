// The dragon, seen from above with its head along +x, and fire.

import { hash, line, mix, oval, shape } from "./paint.js";

/** @typedef {import("../types.js").Pen} Pen */

/** @param {Pen} pen @param {number} seconds @param {string} [flat] One colour for all of it, as for its shadow. */
export function drawDragon(pen, seconds, flat) {
  const [hide, dark, skin, horn] = ["#b5302c", "#701c24", "#e2683f", "#f6e3b4"].map((colour) => flat ?? colour);
  const span = 0.78 + 0.22 * Math.sin(seconds * 5);
  const spine = Array.from({ length: 34 }, (_, nth) => {
    const x = 3.6 - nth * 0.34;
    const girth = Math.max(0.1 + (x + 7.7) * 0.04, 1.05 * Math.exp(-(x * x) / 5));
    return [x, Math.sin(seconds * 3 + x * 0.6) * 0.018 * (x - 1) ** 2, girth];
  });
  for (const side of [-1, 1]) {
    const [wrist, ...tips] = [[2.4, 3.6], [0.9, 8], [-1.5, 6.3], [-2.3, 3.9], [-1.7, 0.6]].map(([x, y]) => [x, y * side * span]);
    pen.beginPath();
    pen.moveTo(0.9, 0);
    pen.lineTo(wrist[0], wrist[1]);
    tips.forEach((tip, nth) => {
      const [x, y] = nth ? mix(mix(tips[nth - 1], tip, 0.5), wrist, 0.28) : mix(wrist, tip, 0.5);
      pen.quadraticCurveTo(x + (nth ? 0 : 0.8), y, tip[0], tip[1]);
    });
    pen.fillStyle = skin;
    pen.fill();
    if (flat) continue;
    for (const tip of tips.slice(0, 3)) line(pen, dark, 0.14, ...wrist, ...tip);
    line(pen, dark, 0.36, 0.9, 0, ...wrist);
    line(pen, dark, 0.4, -1.2, side * 0.6, -1.9, side * 1.3, -2.8, side * 1.1);
  }
  const flank = (/** @type {number} */ side) => spine.map(([x, y, girth]) => [x, y + side * girth]);
  shape(pen, hide, ...flank(1).flat(), ...flank(-1).reverse().flat());
  const [[, head], [tailX, tailY]] = [spine[0], spine[spine.length - 1]];
  shape(pen, dark, tailX + 0.4, tailY, tailX + 0.1, tailY - 0.6, tailX - 1.1, tailY, tailX + 0.1, tailY + 0.6);
  shape(pen, hide, 3.2, head - 0.55, 4, head - 0.75, 5.6, head - 0.3, 5.6, head + 0.3, 4, head + 0.75, 3.2, head + 0.55);
  if (flat) return;
  spine.forEach(([x, y, girth], nth) => nth % 2 && shape(pen, dark, x + 0.2, y - girth * 0.3, x - 0.45, y, x + 0.2, y + girth * 0.3));
  for (const side of [-1, 1]) {
    shape(pen, horn, 3.9, head + side * 0.3, 2.5, head + side * 1.1, 3.8, head + side * 0.65);
    oval(pen, "#ffe55e", 4.45, head + side * 0.4, 0.2, 0.11);
  }
}

/** Flames that stream from one point to another. @param {Pen} pen @param {number[]} from @param {number[]} to @param {number} seconds */
export function drawFire(pen, from, to, seconds, width = 1.5) {
  for (let nth = 0; nth < 30; nth++) {
    const age = (seconds * 1.7 + hash(nth)) % 1;
    const [x, y] = mix(from, to, age).map((part, axis) => part + (hash(nth, axis, 1) - 0.5) * width * 1.6 * age);
    oval(pen, `rgb(255 ${235 - age * 160} ${130 - age * 110} / ${0.9 - age * age * 0.75})`, x, y, width * (0.16 + age * 0.5));
  }
}
