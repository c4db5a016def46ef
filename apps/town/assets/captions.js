// What is laid over the picture: names, speech, the player's gaze and a rumour's way.

import { TURN, clamp, line, mix, oval, shape } from "./art/paint.js";
import { HEIGHT } from "./art/people.js";
import { Labels } from "./labels.js";
import { groundOf, holds } from "./land.js";

/** @typedef {import("./types.js").Pen} Pen */
/** @typedef {import("./scene.js").Moment} Moment */
/** @typedef {import("./figures.js").Figure} Figure */

const NAMES_FROM = 7;
/** The faces of those indoors are this share of the way from a building's middle to its back. */
export const FACES_AT = 0.62;
/** Metres by which a place's name is raised, to clear what stands at its back. @type {Record<string, number>} */
const HEADROOM = { graveyard: 1.5, market: 1.6, well: 0.8, temple: 3.6, square: 0.8, mill: 2, ruin: 1, lookout: 0.5, workshop: 0.8 };
const MAX_NAMES = 60;
const RUMOUR = "#ff7ad9";
const ALARM = "#c62828";

/** What is said with each response. @type {Map<string, string>} */
const RESPONSES = new Map([
  ["glance", "glances at you"], ["greet", "Hello!"], ["fidget", "…why the stare?"], ["watch", "What is it?"],
  ["offer", "Care to buy?"], ["scowl", "Hmph."],
]);

/** @param {Pen} pen @param {Moment} moment @param {import("./scene.js").Cast} cast */
export function drawCaptions(pen, moment, { visible, roofed, size }) {
  const { camera, view, figures, land, selected, pointer } = moment;
  drawRumour(pen, moment);
  drawGaze(pen, moment, size);
  const labels = new Labels(pen, camera.sharpness);
  const overhead = (/** @type {Figure} */ { shownAt }) => camera.pixel([shownAt[0], shownAt[1] + (size * HEIGHT) / 2]);
  const underfoot = (/** @type {Figure} */ { shownAt }) => camera.pixel([shownAt[0], shownAt[1] - (size * HEIGHT) / 2]);
  const [middleX, middleY] = pointer ?? camera.at;
  const away = (/** @type {Figure} */ { at }) => Math.hypot(at[0] - middleX, at[1] - middleY);
  const named = visible.filter(({ citizen }) => citizen.name !== undefined).sort((one, other) => away(one) - away(other)).slice(0, MAX_NAMES);

  const [youX, youY] = camera.pixel(figures.visitor.at);
  for (const index of new Set([selected, view.gaze.attended?.citizen])) {
    const figure = figures.all.get(index ?? -1);
    if (figure?.citizen.name) labels.person(underfoot(figure), figure.citizen.name, figure.citizen.doing, index === selected ? "#ffe066" : undefined);
  }
  for (const figure of camera.scale < NAMES_FROM ? [] : named) {
    const { gesture, response, state } = figure.citizen;
    const said = response ? (RESPONSES.get(response) ?? response) : gesture && `${gesture}!`;
    if (said) labels.speech(overhead(figure), said, gesture === "danger" || state === "fleeing" ? ALARM : undefined);
  }
  labels.person([youX, youY], "You", undefined, "#8ff5e6");
  labels.reserve([youX - 8, youY - size * HEIGHT * camera.scale, youX + 8, youY]);
  for (const { at, name } of camera.scale >= 4 ? view.graves.filter(({ at }) => holds(camera.area, at)) : []) {
    // Graves lie close, so their names stack up above them.
    const [x, y] = camera.pixel([at[0], at[1] + 1.3]);
    const top = [19, 35, 51, 67].map((rise) => y - rise).find((top) => labels.person([x, top], `† ${name}`));
    if (top !== undefined) line(pen, "#ffffffaa", 1, x, top + 18, x, y);
  }

  for (const site of land.sitesIn(camera.area)) {
    const isPointedAt = pointer && holds(groundOf(site), pointer);
    const from = site.kind === "square" ? 0 : ["home", "well", "trough", "hideout"].includes(site.kind) ? 22 : site.kind === "tavern" ? 4 : 6.5;
    if (!isPointedAt && camera.scale < from) continue;
    const name = isPointedAt ? site.name : shortName(site, land, camera.scale);
    labels.place(camera.pixel([site.at[0], site.at[1] + site.half[1] + 0.7 + (HEADROOM[site.style] ?? 0) + 18 / camera.scale]), name);
  }
  if (camera.scale < NAMES_FROM) return drawRaiderArrow(pen, moment);

  for (const figure of named) {
    const [[x, top], [, foot]] = [overhead(figure), underfoot(figure)];
    labels.reserve([x - size * camera.scale * 0.3, top + 4, x + size * camera.scale * 0.3, (top + foot) / 2 - 2]);
  }
  for (const figure of named) {
    const { index, name = "", doing, talking, telling, state } = figure.citizen;
    const [x, y] = overhead(figure);
    if (telling) labels.speech([x, y - 3], telling, "#8a2a72");
    else if (talking || state === "fleeing") labels.speech([x, y - 3], talking ? "···" : "!", talking ? undefined : ALARM);
    if (index === selected || index === view.gaze.attended?.citizen) continue;
    const called = camera.scale >= 20 ? name : name.split(" ")[0];
    if (!labels.person(underfoot(figure), called, doing)) labels.person(underfoot(figure), name.split(" ")[0]);
  }
  for (const [site, inside] of roofed) {
    const doings = inside.slice(0, 30).flatMap(({ citizen }) => (citizen.doing && citizen.state !== "walking" ? [citizen.doing] : []));
    const most = doings.sort((one, other) => doings.filter((it) => it === other).length - doings.filter((it) => it === one).length)[0];
    const pixel = camera.pixel([site.at[0], site.at[1] + site.half[1] * FACES_AT - size * 0.55]);
    const doers = inside.filter(({ citizen }) => citizen.doing === most);
    const who = doers.length === 1 ? `${doers[0].citizen.name?.split(" ")[0]},` : doers.length;
    if (inside.every(({ citizen }) => citizen.state === "asleep")) labels.person(pixel, "z z Z", undefined, "#c9d6ff");
    else if (most) labels.person(pixel, `${who} ${most}`, undefined, "#ffe9b0");
  }
  drawRaiderArrow(pen, moment);
}

/** @type {WeakMap<object, string>} */
const shortNames = new WeakMap();

/** In "Hazelmoor", whose square bears its name, "Hazelmoor mill" is "mill". @param {import("./land.js").Site} site @param {import("./land.js").Land} land @param {number} scale */
function shortName(site, land, scale) {
  const settlement = (/** @type {string} */ name) => name.replace(/ square$/i, "");
  if (site.kind === "square") return scale < 6.5 ? settlement(site.name) : site.name;
  if (!shortNames.has(site)) {
    const squares = [...land.sites.values()].filter(({ kind }) => kind === "square").map(({ name }) => settlement(name));
    const own = squares.find((name) => site.name.startsWith(`${name} `) || site.name.endsWith(`, ${name}`));
    shortNames.set(site, own ? site.name.replace(`, ${own}`, "").replace(`${own} `, "") : site.name);
  }
  return shortNames.get(site) ?? site.name;
}

/** A ring round what the player attends to, which closes as a glance grows to a stare. @param {Pen} pen @param {Moment} moment @param {number} size */
function drawGaze(pen, { camera, view: { gaze }, figures }, size) {
  if (gaze.at && gaze.tracker) oval(pen, "#5fd4c566", ...(/** @type {[number, number]} */ (camera.pixel(gaze.at))), 9);
  const figure = figures.all.get(gaze.attended?.citizen ?? -1);
  if (!figure || !gaze.attended) return;
  const [[x, y], from] = [camera.pixel(figure.shownAt), camera.pixel([figures.visitor.at[0], figures.visitor.at[1] + size * 1.5])];
  const [colour, reach] = [gaze.attended.regard === "stare" ? "#ff9d6b" : "#8ff5e6", Math.max(9, size * camera.scale * 1.3)];
  pen.setLineDash([2, 6]);
  line(pen, `${colour}b0`, 2, ...from, ...mix([x, y], from, reach / Math.max(reach, Math.hypot(x - from[0], y - from[1]))));
  pen.setLineDash(gaze.attended.regard === "glance" ? [3, 6] : []);
  pen.beginPath();
  pen.arc(x, y, reach, 0, TURN);
  pen.stroke();
  pen.setLineDash([]);
}

/** @param {Pen} pen @param {number[]} tip @param {number} angle @param {string} colour @param {number} length */
function arrowhead(pen, [x, y], angle, colour, length) {
  shape(pen, colour, x, y, ...[-0.45, 0.45].flatMap((aside) => [x - Math.cos(angle + aside) * length, y - Math.sin(angle + aside) * length]));
}

/** Rings all who know it, with an arrow from each teller to their hearer. @param {Pen} pen @param {Moment} moment */
function drawRumour(pen, { camera, figures, rumour, seconds }) {
  if (!rumour) return;
  const pixelOf = (/** @type {number} */ index) => {
    const figure = figures.all.get(index);
    return figure && camera.pixel(holds(camera.area, figure.at) ? figure.shownAt : figure.at);
  };
  for (const { from, to } of rumour.tellings) {
    const [start, end] = [pixelOf(from.index), pixelOf(to.index)];
    if (!start || !end) continue;
    const bend = [(start[0] + end[0]) / 2 + (end[1] - start[1]) * 0.18, (start[1] + end[1]) / 2 - (end[0] - start[0]) * 0.18];
    const tip = mix(end, bend, clamp(11 / Math.hypot(end[0] - bend[0], end[1] - bend[1])));
    pen.beginPath();
    pen.moveTo(start[0], start[1]);
    pen.quadraticCurveTo(bend[0], bend[1], tip[0], tip[1]);
    Object.assign(pen, { strokeStyle: "#3d103377", lineWidth: 4.5 }).stroke();
    pen.setLineDash([7, 5]);
    Object.assign(pen, { strokeStyle: RUMOUR, lineWidth: 2.2, lineDashOffset: -seconds * 20 }).stroke();
    pen.setLineDash([]);
    arrowhead(pen, tip, Math.atan2(end[1] - bend[1], end[0] - bend[0]), RUMOUR, 11);
  }
  Object.assign(pen, { strokeStyle: RUMOUR, lineWidth: 2 });
  for (const pixel of rumour.knowers.map(pixelOf)) {
    if (!pixel) continue;
    pen.beginPath();
    pen.arc(pixel[0], pixel[1], clamp(camera.scale, 5, 13), 0, TURN);
    pen.stroke();
  }
}

/** Points from the edge of the picture to a raider who is out of it. @param {Pen} pen @param {Moment} moment */
function drawRaiderArrow(pen, { camera, figures: { raider } }) {
  if (!raider || holds(camera.area, raider.at)) return;
  const [x, y] = camera.pixel(raider.at);
  const tip = [clamp(x, 12, camera.width - 12), clamp(y, 12, camera.height - 12)];
  arrowhead(pen, tip, Math.atan2(y - camera.height / 2, x - camera.width / 2), "#e5322b", 30);
}
