// The look-and-click check, which ties a tracker's coordinates to this window.

import { el, fill } from "/assets/shared/dom.js";

/** In fractions of the window. The server fits its map once it has all five. */
const TARGETS = [
  [0.5, 0.5],
  [0.12, 0.14],
  [0.88, 0.14],
  [0.88, 0.86],
  [0.12, 0.86],
];

export class Check {
  node = el("dialog", { class: "check", "aria-label": "Tracker check" });
  /** Whether rings are being clicked, or a poor result awaits the person's word. */
  underWay = false;
  #step = 0;
  #send;
  #optional;

  /**
   * @param {(message: object) => void} send
   * @param {boolean} optional Whether the person may go on without it.
   */
  constructor(send, optional) {
    this.#send = send;
    this.#optional = optional;
    this.node.addEventListener("close", () => (this.underWay &&= this.node.open));
    if (!optional) this.node.addEventListener("cancel", (event) => event.preventDefault());
  }

  /** @param {string} [why] */
  begin(why) {
    this.#step = 0;
    this.underWay = true;
    if (!this.node.open) this.node.showModal();
    this.#ask(why);
  }

  /** @param {import("./messages.js").CheckReply} reply */
  hear(reply) {
    if (reply.type === "look_missed") this.#ask(reply.reason);
    else if (reply.type === "check_failed") this.begin(reply.reason);
    else if (reply.type === "checked") this.#conclude(reply);
    else if (++this.#step < TARGETS.length) this.#ask();
  }

  /** An earlier check would otherwise stay in force. */
  #skipButton() {
    return this.#optional && el("button", { onclick: () => this.#closeWith({ type: "use_gaze", on: false }) }, "Skip: play without gaze");
  }

  /** @param {object} message */
  #closeWith(message) {
    this.#send(message);
    this.node.close();
  }

  /** @param {string} [remark] */
  #ask(remark) {
    const [step, at] = [this.#step, TARGETS[this.#step]];
    const target = el("button", { class: "target", "aria-label": `Target ${step + 1} of ${TARGETS.length}` });
    target.onclick = () => {
      target.disabled = true;
      this.#send({ type: "look", step, at });
    };
    Object.assign(target.style, { left: `${at[0] * 100}%`, top: `${at[1] * 100}%` });
    const words = el("p", {}, "Look at the middle of the ring, and click it while you look.");
    fill(this.node, el("div", {}, el("h2", {}, "Tracker check"), words, el("p", { class: "notice" }, remark), this.#skipButton()), target);
    target.focus();
  }

  /** @param {import("./messages.js").Checked} result */
  #conclude({ error_deg, error_px, poor }) {
    this.underWay = poor;
    const again = el("button", { onclick: () => this.begin() }, "Check again");
    const anyway = el("button", { onclick: () => this.#closeWith({ type: "accept_check" }) }, "Use it anyway");
    const usual = poor ? again : el("button", { onclick: () => this.node.close() }, "Continue");
    const verdict = poor
      ? "That is enough to mix up cards, so this check is not used. Calibrate the tracker with its own tool, and check again."
      : "That is good enough to tell the cards apart.";
    const buttons = el("div", { class: "row" }, usual, ...(poor ? [this.#skipButton(), anyway] : [again]));
    fill(this.node, el("div", {}, el("h2", {}, `Error: ${error_deg.toFixed(1)}° (${Math.round(error_px)} px)`), el("p", {}, verdict), buttons));
    usual.classList.add("primary");
    usual.focus();
  }
}
