// The form for reporting a player. One that has been started outlasts its match, until it is
// stored or discarded.

import { byId, el, fill } from "/assets/shared/dom.js";
import { form } from "./form.js";

const shelf = byId("unsent", HTMLElement);

/** By round and attempt, so that a lost connection keeps the form. @type {Map<string, Panel>} */
const panels = new Map();

class Panel {
  node = el("aside", { class: "panel report" });
  #heading = el("h2");
  #status = el("p", { role: "status" });
  #place = el("div");
  #discard = el("button", { onclick: () => this.#close() }, "Discard the report");
  #started = false;
  #key;
  #view;
  #questions;
  #onClosed = () => {};
  /** @type {Promise<void>} */
  closed = new Promise((done) => (this.#onClosed = done));

  /**
   * @param {string} key
   * @param {import("./messages.js").MatchView} view
   * @param {import("./messages.js").Question[]} questions
   */
  constructor(key, view, questions) {
    this.#key = key;
    this.#view = view;
    this.#questions = questions;
    this.#place.oninput = () => {
      this.#started = true;
      if (!this.#isShelved()) fill(this.#status);
    };
    fill(this.node, this.#heading, this.#status, this.#place, this.#discard);
    this.#blank();
  }

  #isShelved() {
    return this.node.parentNode === shelf;
  }

  #blank() {
    // The number makes a report that is sent twice count once.
    const [number] = crypto.getRandomValues(new Uint32Array(1));
    this.#started = false;
    fill(this.#place, form(`report:${this.#key}:${number}`, this.#questions, { label: "Send the report", onStored: () => this.#stored() }));
  }

  #stored() {
    if (this.#isShelved()) return this.#close();
    fill(this.#status, "Your report was saved.");
    this.#blank();
    document.querySelector("iframe")?.focus();
  }

  #close() {
    this.node.remove();
    panels.delete(this.#key);
    this.#onClosed();
  }

  /** For its place beside the game. */
  open() {
    fill(this.#heading, "Report a player");
    fill(this.#status);
    this.#discard.hidden = true;
    return this.node;
  }

  shelve() {
    if (this.#isShelved()) return;
    if (!this.#started) return this.#close();
    fill(this.#heading, `${this.#view.heading}: your report`);
    fill(this.#status, "That match is over, but you can still send this.");
    this.#discard.hidden = false;
    shelf.append(this.node);
  }
}

/** @param {import("./messages.js").MatchView} view */
export function reportForm(view) {
  if (!view.report) return null;
  const key = `${view.round}:${view.attempt}`;
  const panel = panels.get(key) ?? new Panel(key, view, view.report);
  panels.set(key, panel);
  return panel.open();
}

/** Moves each started report off the stage, which is about to be redrawn. Resolves when none is left. */
export function shelveReports() {
  const all = [...panels.values()];
  for (const panel of all) panel.shelve();
  return Promise.all(all.map((panel) => panel.closed));
}
