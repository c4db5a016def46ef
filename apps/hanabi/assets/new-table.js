// The dialog in which the partners, and how many of them, are chosen.

import { byId, el, fill } from "/assets/shared/dom.js";

/** @typedef {import("./messages.js").Choices} Choices */

const dialog = byId("new-table", HTMLDialogElement);
const form = byId("table-form", HTMLFormElement);

/**
 * @param {string} name
 * @param {string | number} value
 * @param {boolean} checked
 * @param {(Node | string | number)[]} label
 */
const option = (name, value, checked, ...label) => el("label", {}, el("input", { type: "radio", name, value, checked }), ...label);

/**
 * @param {Choices} choices
 * @param {{ agent?: string, players: number, underWay: boolean }} now
 * @param {(table: { agent: string, players: number }) => void} deal
 */
export function chooseTable({ agents, about }, now, deal) {
  fill(byId("seats", HTMLElement), ...[2, 3, 4, 5].map((count) => option("players", count, count === now.players, count)));
  const partner = (/** @type {string} */ name) => option("agent", name, name === now.agent, el("b", {}, name), el("span", { class: "muted" }, about[name].description));
  fill(byId("agents", HTMLElement), ...agents.map(partner));
  byId("giving-up", HTMLElement).hidden = !now.underWay;
  byId("keep-table", HTMLButtonElement).onclick = () => dialog.close();
  form.onsubmit = () => {
    const chosen = new FormData(form);
    deal({ agent: String(chosen.get("agent")), players: Number(chosen.get("players")) });
  };
  dialog.showModal();
}
