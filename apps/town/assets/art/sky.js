// The light of the hour, lamps in the dark, and what falls.

import { clamp, hash, mix, sheet } from "./paint.js";

/** @typedef {import("../types.js").Pen} Pen */

const NIGHT = [78, 90, 150];
const DAY = [255, 255, 255];
/** @type {[number, number[]][]} */
const HOURS = [
  [0, NIGHT], [4.5, NIGHT], [5.7, [176, 150, 180]], [6.7, [255, 222, 196]], [8.3, DAY], [16.8, DAY],
  [18.6, [255, 220, 172]], [19.5, [232, 188, 186]], [20.3, [140, 132, 182]], [21.1, NIGHT], [24, NIGHT],
];
/** @type {Record<string, number[]>} */
const OVERCAST = { cloudy: [0.88, 0.9, 0.94], rainy: [0.68, 0.75, 0.86], snowy: [0.93, 0.95, 1] };
/** Light is smooth, so it is worked out at a fraction of the size. */
const COARSENESS = 4;

const glow = sheet(64, 64);
const falloff = glow.createRadialGradient(32, 32, 0, 32, 32, 32);
[1, 0.8, 0.42, 0.14, 0].forEach((strength, nth) => falloff.addColorStop(nth / 4, `rgb(255 156 52 / ${strength})`));
glow.fillStyle = falloff;
glow.fillRect(0, 0, 64, 64);
const lights = sheet(1, 1);

/** The colour of the daylight. @param {number} hour @param {string} weather */
export function daylight(hour, weather) {
  const next = Math.max(1, HOURS.findIndex(([at]) => at > hour));
  const [[from, before], [to, after]] = [HOURS[next - 1], HOURS[next]];
  return mix(before, after, (hour - from) / (to - from)).map((part, nth) => Math.max(NIGHT[nth] * 0.9, part * (OVERCAST[weather]?.[nth] ?? 1)));
}

/** From 0 by day to 1 at night. @param {number[]} light */
export const darkness = (light) => clamp((215 - light[1]) / 110);

/** Tints the whole picture. @param {Pen} pen @param {number[]} light @param {number[][]} lamps Each is x, y and reach, in pixels. @param {number} width @param {number} height */
export function shade(pen, light, lamps, width, height) {
  if (light.every((part) => part > 252)) return;
  pen.save();
  pen.globalCompositeOperation = "multiply";
  pen.fillStyle = `rgb(${light.join(" ")})`;
  if (darkness(light) === 0) pen.fillRect(0, 0, width, height);
  else {
    const [across, down] = [width, height].map((length) => Math.ceil(length / COARSENESS));
    if (lights.canvas.width !== across || lights.canvas.height !== down) Object.assign(lights.canvas, { width: across, height: down });
    Object.assign(lights, { globalCompositeOperation: "source-over", globalAlpha: 1, fillStyle: pen.fillStyle });
    lights.fillRect(0, 0, across, down);
    Object.assign(lights, { globalCompositeOperation: "screen", globalAlpha: darkness(light) });
    for (const lamp of lamps) {
      const [x, y, reach] = lamp.map((part) => part / COARSENESS);
      lights.drawImage(glow.canvas, x - reach, y - reach, 2 * reach, 2 * reach);
    }
    pen.drawImage(lights.canvas, 0, 0, across * COARSENESS, down * COARSENESS);
  }
  pen.restore();
}

/** @param {Pen} pen @param {string} weather @param {number} seconds @param {number} width @param {number} height */
export function drawFall(pen, weather, seconds, width, height) {
  if (weather !== "rainy" && weather !== "snowy") return;
  const rain = weather === "rainy";
  pen.beginPath();
  for (let nth = 0; nth < (width * height) / 2400; nth++) {
    const near = 0.5 + hash(nth, 1);
    const y = (hash(nth, 2) * height + seconds * near * (rain ? 620 : 45)) % height;
    const x = (hash(nth, 3) * width + width + (rain ? -y * 0.22 : Math.sin(seconds + nth) * 12)) % width;
    pen.moveTo(x, y);
    if (rain) pen.lineTo(x - 3.3 * near, y + 15 * near);
    else pen.arc(x, y, 1.7 * near, 0, 7);
  }
  for (let nth = 0; rain && nth < 40; nth++) {
    const age = seconds * 2 + hash(nth, 4);
    const [x, y, size] = [hash(nth, age, 5) * width, hash(nth, age, 6) * height, (age % 1) * 6];
    pen.moveTo(x + size, y);
    pen.ellipse(x, y, size, size / 2.4, 0, 0, 7);
  }
  Object.assign(pen, { strokeStyle: "#dcebfa99", fillStyle: "#ffffffe6", lineWidth: 1 });
  if (rain) pen.stroke();
  else pen.fill();
}
