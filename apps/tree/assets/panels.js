// What stands beside the tree: a summary of the tick, and the blackboard.

import { byId, el, fill } from "/assets/shared/dom.js";

/** @import { Entry, Tick } from "./main.js" */
/** @import { Outline } from "./outline.js" */

const MAX_LISTED = 20;

let lastHappened = "";
let lastEntries = "";

/**
 * @param {Tick} tick
 * @param {Outline} outline
 */
export function showHappened(tick, outline) {
  const faulted = Object.keys(tick.nodes).map(Number).filter((node) => tick.nodes[node]?.fault && outline.path(node).length);
  const items = [
    ...faulted.map((node) => ({ word: "fault", node, why: tick.nodes[node]?.fault })),
    ...outline.innermost(tick, (it) => it.running).map((node) => ({ word: "running", node, why: null })),
    ...outline.innermost(tick, (it) => it.halted).map((node) => ({ word: "halted", node, why: null })),
  ];
  const ending = tick.nodes[0]?.running ? null : tick.nodes[0]?.status;
  // Buttons that were replaced on every tick could not be clicked.
  const happened = JSON.stringify([tick.tree, tick.patched, items, ending]);
  if (happened === lastHappened) return;
  lastHappened = happened;

  const listed = items.slice(0, MAX_LISTED).map(({ word, node, why }) => {
    const path = outline.path(node).map((row) => row.name || row.tag);
    const link = el("button", { class: "link", onclick: () => outline.reveal(node) }, path.pop());
    return el("li", {}, el("span", { class: `status ${word}` }, word), el("div", {}, link, why && `: ${why}`, el("small", {}, path.join(" › "))));
  });
  fill(byId("happened", HTMLElement),
    tick.patched && el("p", { class: "patched" }, "The tree was patched before this tick."),
    el("ul", {}, ...listed),
    items.length > MAX_LISTED && el("p", { class: "muted" }, `And ${items.length - MAX_LISTED} more.`),
    ending && el("p", { class: "muted" }, `The tree ended (${ending}), and starts afresh on the next tick.`));
}

/** @param {Entry[]} entries */
export function showBlackboard(entries) {
  if (JSON.stringify(entries) === lastEntries) return;
  lastEntries = JSON.stringify(entries);
  const body = el("tbody");
  for (const { name, type, value, changed, before } of entries) {
    body.append(el("tr", { class: changed && "changed" },
      el("th", { scope: "row" }, name),
      el("td", { class: "muted" }, type),
      el("td", {}, value === null ? el("i", { class: "muted" }, "empty") : el("code", {}, value), changed && " ", changed && el("small", {}, `was ${before ?? "empty"}`))));
  }
  fill(byId("blackboard", HTMLElement), entries.length > 0 ? el("table", {}, body) : el("p", { class: "muted" }, "This tree has no keys."));
}
