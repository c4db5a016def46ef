// Turns keys and buttons into the visitor's actions.

import { el } from "/assets/shared/dom.js";

/** @typedef {string | {move: number[]}} Key */

/** @type {Record<string, number[]>} */
const WAYS = {
  ArrowUp: [0, 1], KeyW: [0, 1], ArrowDown: [0, -1], KeyS: [0, -1],
  ArrowLeft: [-1, 0], KeyA: [-1, 0], ArrowRight: [1, 0], KeyD: [1, 0],
};

const ACTIONS = [
  { action: "crouch", label: "Crouch", letter: "C" },
  { action: "jump", label: "Jump", letter: "J" },
  { action: "strike", label: "Strike", letter: "X" },
  { action: "ping", label: "Ping", letter: "P" },
];

/**
 * Listens to the keyboard, and returns a button for each action.
 * @param {(key: Key, atMs: number) => void} act
 */
export function listen(act) {
  /** @type {Set<string>} */
  const held = new Set();
  /** @param {Event} event */
  const move = (event) => {
    const sum = (/** @type {number} */ axis) => [...held].reduce((all, code) => all + WAYS[code][axis], 0);
    act({ move: [Math.sign(sum(0)), Math.sign(sum(1))] }, event.timeStamp);
  };
  addEventListener("keydown", (event) => {
    if (event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement || event.ctrlKey || event.metaKey || event.altKey) return;
    const found = ACTIONS.find(({ letter }) => letter === event.key.toUpperCase());
    if (!found && !(event.code in WAYS)) return;
    event.preventDefault();
    if (event.repeat) return;
    if (found) return act(found.action, event.timeStamp);
    held.add(event.code);
    move(event);
  });
  addEventListener("keyup", (event) => held.delete(event.code) && move(event));
  addEventListener("blur", (event) => {
    held.clear();
    move(event);
  });
  return ACTIONS.map(({ action, label, letter }) =>
    el("button", { onclick: (event) => act(action, event.timeStamp) }, `${label} `, el("kbd", {}, letter)),
  );
}
