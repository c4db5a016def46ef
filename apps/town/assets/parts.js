// Parts of the page that are redrawn only when they change, so that text can be selected and buttons pressed.

import { el, fill } from "/assets/shared/dom.js";

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/** @param {Element} part @param {unknown} data @param {() => import("/assets/shared/dom.js").Child[]} draw */
export function update(part, data, draw) {
  const text = JSON.stringify(data);
  if (shown.get(part) !== text) fill(part, ...draw());
  shown.set(part, text);
}

/** @param {Element} part @param {string | null} text */
export const say = (part, text) => update(part, text, () => [text]);

/** A button that looks like a link. @param {string} text @param {() => unknown} onclick */
export const link = (text, onclick) => el("button", { type: "button", class: "link", onclick }, text);
