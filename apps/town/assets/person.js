// One citizen's day and reasons.

import { el, fill } from "/assets/shared/dom.js";

/** @typedef {{name: string, value: string}} Pair */
/** @typedef {{depth: number, label: string, status: "success" | "failure" | "running"}} Step */
/** @typedef {{citizen: string, doing: string, path: string[], steps: Step[], facts: Pair[], day: Pair[]}} Why */

const SIGNS = { success: "+", failure: "−", running: "▸" };

/** @param {string} id @param {Pair[]} pairs */
function table(id, pairs) {
  return el("table", { id }, ...pairs.map(({ name, value }) => el("tr", {}, el("th", {}, name), el("td", {}, value))));
}

/** @param {Step} step */
function line({ depth, label, status }) {
  const item = el("li", { class: status }, `${SIGNS[status]} ${label}`);
  item.style.paddingLeft = `${depth * 0.8}em`;
  return item;
}

/**
 * Returns a function that shows a citizen in `panel`. Parts are redrawn only when they change, so
 * that text can be selected and the list of nodes stays open.
 * @param {HTMLElement} panel
 */
export function personPanel(panel) {
  const [heading, steps, facts, day] = [el("div"), el("ul", { id: "steps" }), el("div"), el("div")];
  const everything = el("details", {}, el("summary", {}, "Every node looked at"), steps);
  /** @type {Map<Element, string>} */
  const shown = new Map();
  /** @param {Element} part @param {unknown} data @param {() => Node[]} draw */
  const update = (part, data, draw) => {
    const text = JSON.stringify(data);
    if (shown.get(part) !== text) fill(part, ...draw());
    shown.set(part, text);
  };
  return (/** @type {Why} */ why) => {
    if (shown.size === 0) fill(panel, heading, everything, el("h3", {}, "Facts"), facts, el("h3", {}, "Today"), day);
    update(heading, [why.citizen, why.doing, why.path], () => [
      el("h2", {}, why.citizen),
      el("p", { id: "doing" }, why.doing),
      el("p", { id: "path", class: "muted" }, why.path.join(" › ")),
    ]);
    update(steps, why.steps, () => why.steps.map(line));
    update(facts, why.facts, () => [table("facts", why.facts)]);
    update(day, why.day, () => [table("day", why.day)]);
  };
}
