// One citizen's panel: what they are doing and why, what they need, remember and think, and their days.

import { byId, el } from "/assets/shared/dom.js";
import { drawPerson, looksOf } from "./art/people.js";
import { link, say, update } from "./parts.js";

/** @typedef {import("./types.js").Why} Why */

const SIGNS = { success: "+", failure: "−", running: "▸" };
/** A need above this, out of 100, is shown as pressing. */
const PRESSING = 70;

/** @param {string} id */
const part = (id) => byId(id, HTMLElement);

/** @param {import("./types.js").Step} step */
function line({ depth, label, status }) {
  const item = el("li", { class: status }, `${SIGNS[status]} ${label}`);
  item.style.paddingLeft = `${depth * 0.8}em`;
  return item;
}

/** @param {Why} why */
function portrait({ index, roles }) {
  const canvas = el("canvas", { width: 128, height: 128 });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  Object.assign(pen, { lineCap: "round", lineJoin: "round" }).setTransform(80, 0, 0, 80, 62, 184);
  drawPerson(pen, looksOf(index), { seconds: 0, roles });
  return canvas;
}

/** The latest first, under a heading for each day. @param {Why["diary"]} diary */
function days(diary) {
  return diary.toReversed().flatMap(({ day, clock, text }, nth, all) => [
    day !== all[nth - 1]?.day && el("tr", {}, el("th", { colspan: 2, class: "day" }, `Day ${day}`)),
    el("tr", {}, el("th", {}, clock), el("td", {}, text)),
  ]);
}

/** @param {Why} why @param {{choose: (index: number) => void, trace: (id: string) => void}} actions */
export function showPerson(why, { choose, trace }) {
  update(part("portrait"), [why.index, why.roles], () => [portrait(why)]);
  say(part("who"), why.citizen);
  say(part("roles"), why.roles.join(" · "));
  say(part("doing"), why.sentence);
  update(part("reasons"), why.reasons, () => why.reasons.map((reason) => el("li", {}, reason)));
  part("mind").hidden = part("tree").hidden = !why.alive;
  say(part("path"), why.path.join(" › "));
  update(part("steps"), why.steps, () => why.steps.map(line));
  update(part("needs"), why.needs, () => why.needs.map(({ name, level }) =>
    el("label", {}, name, el("meter", { max: 100, value: level, low: PRESSING, high: 100, optimum: 0, title: `${level} of 100` })),
  ));
  say(part("opinion"), why.opinion.text);
  part("regard").style.setProperty("--at", `${50 + why.opinion.level / 2}%`);
  update(part("memories"), why.memories, () => why.memories.length === 0 ? [el("li", { class: "muted" }, "Nothing of note.")] : why.memories.map(({ id, text, source }) =>
    el("li", {}, link(text, () => trace(id)), " ", el("span", { class: "muted" }, source)),
  ));
  update(part("relations"), why.relations, () => why.relations.length === 0 ? [el("li", { class: "muted" }, "None.")] : why.relations.map(({ index, name, kind, alive }) =>
    el("li", {}, link(name, () => choose(index)), " ", el("span", { class: "muted" }, alive ? kind : `${kind}, dead`)),
  ));
  update(part("day"), why.diary, () => days(why.diary));
  update(part("facts"), why.facts, () => why.facts.map(({ name, value }) => el("tr", {}, el("th", {}, name), el("td", {}, value))));
}
