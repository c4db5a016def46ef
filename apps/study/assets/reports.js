// The form for reporting a player. One that has been started outlasts its match and a reload,
// until it is stored or discarded.

import { byId, el, fill } from "/assets/shared/dom.js";
import { drafts, dropDrafts } from "./drafts.js";
import { form } from "./form.js";

/** @typedef {import("./messages.js").ReportSubject} Subject */

const unsent = byId("unsent", HTMLElement);

/** By round and attempt, so that a lost connection keeps the form. @type {Map<string, Panel>} */
const panels = new Map();

/** @param {{ round: number, attempt: number }} match */
const keyOf = ({ round, attempt }) => `${round}:${attempt}`;

class Panel {
  node = el("aside", { class: "panel report" });
  #heading = el("h2");
  #status = el("p", { role: "status" });
  #place = el("div");
  #discard = el("button", { onclick: () => this.#close() }, "Discard the report");
  #started = false;
  #subject;
  #step = "";
  #discarded = new AbortController();
  #onClosed = () => {};
  /** @type {Promise<void>} */
  closed = new Promise((done) => (this.#onClosed = done));

  /**
   * @param {Subject} subject
   * @param {string} [step] That of a draft to go on with.
   */
  constructor(subject, step) {
    this.#subject = subject;
    this.#place.oninput = () => {
      this.#started = true;
      if (!this.#isSetAside()) fill(this.#status);
    };
    fill(this.node, this.#heading, this.#status, this.#place, this.#discard);
    this.#begin(step);
  }

  #isSetAside() {
    return this.node.parentNode === unsent;
  }

  /** @param {string} [step] */
  #begin(step) {
    // The number makes a report that is sent twice count once.
    const [number] = crypto.getRandomValues(new Uint32Array(1));
    const [subject, { signal }] = [this.#subject, this.#discarded];
    this.#started = step !== undefined;
    this.#step = step ?? `report:${keyOf(subject)}:${number}`;
    fill(this.#place, form(this.#step, subject.questions, { label: "Send the report", onStored: () => this.#stored(), signal, subject }));
  }

  #stored() {
    if (this.#isSetAside()) return this.#close();
    fill(this.#status, "Your report was saved.");
    this.#begin();
    document.querySelector("iframe")?.focus();
  }

  #close() {
    this.node.remove();
    this.#discarded.abort();
    dropDrafts((step) => step === this.#step);
    panels.delete(keyOf(this.#subject));
    this.#onClosed();
  }

  /** For its place beside the game. */
  open() {
    fill(this.#heading, "Report a player");
    fill(this.#status);
    this.#discard.hidden = true;
    return this.node;
  }

  setAside() {
    if (this.#isSetAside()) return;
    if (!this.#started) return this.#close();
    fill(this.#heading, `${this.#subject.heading}: your report`);
    fill(this.#status, "That match is over, but you can still send this.");
    this.#discard.hidden = false;
    unsent.append(this.node);
  }
}

for (const [step, { subject }] of drafts) if (subject) panels.set(keyOf(subject), new Panel(subject, step));

/** @param {import("./messages.js").MatchView} view */
export function reportForm({ round, attempt, heading, report }) {
  if (!report) return null;
  const subject = { round, attempt, heading, questions: report };
  const panel = panels.get(keyOf(subject)) ?? new Panel(subject);
  panels.set(keyOf(subject), panel);
  return panel.open();
}

/** Moves each started report off the stage, which is about to be redrawn. Resolves when none is left. */
export function setReportsAside() {
  const all = [...panels.values()];
  for (const panel of all) panel.setAside();
  return Promise.all(all.map((panel) => panel.closed));
}
