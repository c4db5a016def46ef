// People, drawn with their feet at the origin and facing right. One unit is about half their height.

import { SHADOW, TURN, box, dice, line, oneOf, oval, shape } from "./paint.js";
import { WOOD } from "./props.js";

/** @typedef {import("../types.js").Pen} Pen */

const SKINS = ["#f6d2b0", "#eab98f", "#d19a6b", "#a9714b", "#7d4f35"];
const HAIRS = ["#35282a", "#5d3a26", "#8f5528", "#d9a94e", "#b4482c", "#d8d4cf"];
const COATS = ["#c9483f", "#3f7fae", "#e0a030", "#3f8a66", "#8a5aa6", "#d9774a", "#f0e6d0", "#43589a", "#c8668c"];
const STEEL = "#c3ccd6";
const INK = "#2b2230";

export const HEIGHT = 2;

/** Everyone keeps the same looks, which follow from their number. @param {number} index */
export function looksOf(index) {
  const roll = dice(index + 1000);
  return { skin: oneOf(SKINS, roll()), hair: oneOf(HAIRS, roll()), coat: oneOf(COATS, roll()), longHair: roll() < 0.45, robe: roll() < 0.4 };
}

/** @typedef {ReturnType<typeof looksOf>} Looks */

/** @type {Looks} */
export const VISITOR = { skin: SKINS[1], hair: HAIRS[1], coat: "#19b8a6", longHair: false, robe: true };
/** @type {Looks} */
export const BANDIT = { skin: SKINS[2], hair: INK, coat: "#3a3340", longHair: true, robe: false };

/**
 * @typedef {object} Bearing
 * @property {number} seconds A clock for what moves.
 * @property {number} [stride] How far through a step they are, if they walk.
 * @property {string} [activity]
 * @property {string} [pose]
 * @property {string[]} [roles]
 * @property {boolean} [away] Whether their back is turned.
 */

const SEATED = new Set(["sit", "rest", "eat", "pray", "mourn", "hide", "gather", "skin", "butcher", "remember", "read"]);

/** @typedef {(pen: Pen) => void} Thing */
/** @type {Record<string, Thing>} Each is drawn in the hand. */
const THINGS = {
  hammer: (pen) => (line(pen, WOOD.mid, 0.09, 0, 0, 0.3, -0.5), line(pen, "#6f7684", 0.2, 0.16, -0.6, 0.46, -0.42)),
  mug: (pen) => (box(pen, "#e0a030", -0.05, -0.3, 0.3, 0.36, 0.05), oval(pen, "#fffaf0", 0.1, -0.3, 0.18, 0.09)),
  bread: (pen) => oval(pen, "#c98a42", 0.1, -0.08, 0.26, 0.15),
  bucket: (pen) => (box(pen, WOOD.mid, -0.15, 0.05, 0.42, 0.4, 0.06), oval(pen, "#8fd3e8", 0.06, 0.08, 0.19, 0.07)),
  basket: (pen) => (oval(pen, "#e2543f", 0.08, 0.05, 0.15), box(pen, WOOD.light, -0.18, 0.05, 0.52, 0.3, [0, 0, 0.2, 0.2])),
  sword: (pen) => (line(pen, "#eef3f8", 0.11, 0, 0, 0.5, -0.8), line(pen, WOOD.dark, 0.08, -0.06, -0.22, 0.22, -0.05)),
  bow: (pen) => (line(pen, WOOD.mid, 0.08, 0, -0.6, 0.22, -0.25, 0.22, 0.2, 0, 0.55), line(pen, "#fff8", 0.03, 0, -0.6, 0, 0.55)),
  broom: (pen) => (line(pen, WOOD.mid, 0.07, -0.1, -0.4, 0.3, 0.5), line(pen, "#e9c763", 0.24, 0.3, 0.5, 0.36, 0.65)),
  flower: (pen) => (line(pen, "#4a8848", 0.05, 0, 0, 0.12, -0.35), oval(pen, "#f9d5e0", 0.12, -0.38, 0.13)),
  book: (pen) => (box(pen, "#9b4437", -0.1, -0.28, 0.5, 0.36), box(pen, "#fbf6ea", -0.05, -0.25, 0.4, 0.26)),
  spell: (pen) => (oval(pen, "#9be7ff66", 0.1, -0.2, 0.42), oval(pen, "#eafcff", 0.1, -0.2, 0.16)),
  hand: () => {},
};

/** For an activity: what is held, how high the arm is, and how far and how fast it swings. @type {Record<string, [string, number, number, number]>} */
const HANDIWORK = {
  work: ["hammer", 0.1, 0.6, 5], drink: ["mug", -0.1, 0.5, 1.3], eat: ["bread", -0.3, 0.4, 2.5], read: ["book", 0.2, 0, 0],
  fill: ["bucket", 0.4, 0.4, 2], carry: ["bucket", 1, 0, 0], empty: ["bucket", 0, 0.3, 2], browse: ["basket", 0.8, 0, 0],
  gather: ["basket", 0.5, 0.3, 2], train: ["sword", 0, 0.9, 6], fight: ["sword", 0, 1, 11], track: ["bow", 0.5, 0, 0],
  shoot: ["bow", 0, 0, 0], tidy: ["broom", 0.6, 0.35, 5], court: ["flower", 0.1, 0, 0], mourn: ["flower", 0.4, 0, 0],
  heal: ["spell", -0.6, 0.2, 6], ward: ["spell", -0.9, 0.2, 6], offer: ["basket", -0.2, 0.1, 3], pray: ["hand", -0.6, 0, 0],
  greet: ["hand", -1, 0.45, 11], cheer: ["hand", -1.2, 0.3, 9], play: ["hand", -0.5, 0.8, 6], fidget: ["hand", 0.3, 0.3, 14],
};

/** @param {Pen} pen @param {Looks} looks @param {Bearing} bearing */
export function drawPerson(pen, looks, { seconds, stride, activity = "", pose = "", roles = [], away = false }) {
  const step = stride === undefined ? 0 : Math.sin(stride * TURN);
  const low = pose === "crouch" || (stride === undefined && SEATED.has(activity));
  const coat = roles.includes("wizard") ? "#54449c" : roles.includes("hunter") ? "#56753a" : looks.coat;
  oval(pen, SHADOW, 0.08, 0, 0.5, 0.18);
  pen.translate(0, (low ? 0.3 : 0) - Math.abs(step) * 0.07 - (pose === "jump" ? 0.7 : 0));
  for (const leg of low ? [] : [-1, 1]) line(pen, "#45343a", 0.19, leg * 0.13, -0.5, leg * (0.13 + step * 0.24), -0.07);
  const hem = looks.robe || low ? -0.24 : -0.42;
  pen.beginPath();
  pen.roundRect(-0.35, -1.22, 0.7, 1.22 + hem, [0.3, 0.3, 0.1, 0.1]);
  Object.assign(pen, { fillStyle: coat, strokeStyle: "#2b223099", lineWidth: 0.13 });
  pen.stroke();
  pen.fill();
  box(pen, roles.includes("trader") ? "#fbf6ea" : "#00000030", -0.3, -0.72, 0.6, roles.includes("trader") ? 0.34 : 0.09);
  drawHead(pen, looks, roles, away, activity === "mourn" || activity === "pray" ? 0.08 : 0);

  const [thing, height, swing, pace] = pose === "strike" ? HANDIWORK.fight : Object.hasOwn(HANDIWORK, activity) ? HANDIWORK[activity] : ["hand", 1.35 + step * 0.6, 0, 0];
  const angle = height + swing * Math.sin(seconds * pace);
  const [x, y] = [0.22 + Math.cos(angle) * 0.42, -1 + Math.sin(angle) * 0.42];
  line(pen, coat, 0.19, 0.22, -1, x, y);
  oval(pen, looks.skin, x, y, 0.11);
  pen.translate(x, y);
  if (pace > 4) pen.rotate(angle * 0.8);
  THINGS[thing](pen);
}

/** @param {Pen} pen @param {Looks} looks @param {string[]} roles */
export function drawHead(pen, { skin, hair, longHair }, roles, away = false, bowed = 0) {
  const y = -1.52 + bowed;
  oval(pen, "#2b223099", 0, y - 0.03, 0.45);
  if (longHair) box(pen, hair, -0.42, y - 0.1, 0.72, 0.58, 0.2);
  oval(pen, hair, -0.01, y - 0.05, 0.39);
  if (!away) {
    oval(pen, skin, 0.07, y + 0.08, 0.31, 0.28);
    for (const x of [0, 0.22]) oval(pen, INK, x, y + 0.06 + bowed, 0.042, bowed ? 0.02 : 0.058);
  }
  if (roles.includes("wizard")) shape(pen, "#54449c", -0.58, y - 0.12, -0.25, y - 0.3, -0.1, y - 1.05, 0.27, y - 0.3, 0.58, y - 0.12);
  else if (roles.includes("guard") || roles.includes("mercenary")) box(pen, STEEL, -0.42, y - 0.48, 0.84, 0.42, [0.42, 0.42, 0, 0]);
  else if (roles.includes("hunter")) shape(pen, "#3f5c2c", -0.48, y - 0.1, -0.15, y - 0.62, 0.56, y - 0.14);
  else if (roles.includes("visitor")) {
    oval(pen, "#f3e2b0", 0, y - 0.22, 0.62, 0.16);
    box(pen, "#f3e2b0", -0.28, y - 0.58, 0.56, 0.38, 0.16);
    box(pen, "#19b8a6", -0.28, y - 0.36, 0.56, 0.1);
  }
}

/** @param {Pen} pen @param {Looks} looks */
export function drawSleeper(pen, looks) {
  pen.scale(0.8, 0.8);
  pen.translate(0, 0.75);
  drawHead(pen, looks, [], false, 0.05);
  box(pen, looks.coat, -0.5, -1.2, 1, 1.25, 0.2);
  box(pen, "#fbf6ea", -0.5, -1.22, 1, 0.22, 0.1);
}

/** @param {Pen} pen @param {Looks} looks */
export function drawFallen(pen, looks) {
  oval(pen, SHADOW, 0, 0, 1.1, 0.3);
  oval(pen, looks.hair, -0.8, -0.2, 0.32);
  box(pen, "#dcd8d0", -0.7, -0.5, 1.6, 0.56, 0.26);
}
