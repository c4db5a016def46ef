// The tree, a line to each node, with how each came out.

import { byId, el, fill } from "/assets/shared/dom.js";

/** @import { NodeView, Row, Tick } from "./main.js" */
/** @typedef {{ row: Row, line: HTMLElement, notes: HTMLElement, text: string, size: number, folded: boolean, drawn: string }} Line */

const pane = byId("outline", HTMLElement);
const find = byId("find", HTMLInputElement);
const onlyActive = byId("only-active", HTMLInputElement);
const keepInView = byId("keep-in-view", HTMLInputElement);

/** @param {number} ms */
export const seconds = (ms) => `${(ms / 1000).toFixed(ms % 100 ? 3 : 1)} s`;

/** @param {NodeView | undefined} node */
const isActive = (node) => node !== undefined && (node.ticks_ago === 0 || node.running || node.timer_ms !== null);

/**
 * What stands at the end of a node's line.
 * @param {NodeView} node
 */
function notes({ status, ticks_ago, running, halted, timer_ms, score, fault }) {
  const word = running ? "running" : status;
  const isOld = ticks_ago > 0 && !running;
  return [
    fault && el("span", { class: "fault", title: fault }, fault),
    score !== null && el("span", { class: "muted" }, `score ${Number(score.toPrecision(4))}`),
    timer_ms !== null && el("span", { class: "timer" }, `${seconds(timer_ms)} left`),
    halted && word !== "halted" && el("span", { class: "muted" }, "halted, then"),
    isOld && word && el("span", { class: "ago" }, ticks_ago === 1 ? "1 tick ago" : `${ticks_ago} ticks ago`),
    word && el("span", { class: `status ${word}${isOld ? " old" : ""}` }, word),
  ];
}

export class Outline {
  /** @type {number | null} The fingerprint of the tree that is drawn. */
  tree = null;
  /** @type {Line[]} */
  #lines = [];
  /** @type {Tick | null} */
  #tick = null;
  /** @type {Line | undefined} */
  #followed;

  constructor() {
    for (const control of [find, onlyActive, keepInView]) {
      control.addEventListener("input", () => {
        this.#followed = undefined;
        this.#redraw();
      });
    }
  }

  /**
   * @param {number} tree
   * @param {Row[]} rows
   */
  build(tree, rows) {
    this.tree = tree;
    this.#lines = rows.map((row) => {
      const text = [row.tag, row.name, row.ports].filter(Boolean).join(" ");
      const notes = el("span", { class: "notes" });
      const label = el("span", { class: "label", title: text }, el("b", {}, row.tag), row.name && el("q", {}, row.name),
        row.ports && el("code", {}, row.ports));
      const line = el("div", { class: "node" }, label, notes);
      line.style.setProperty("--depth", String(row.depth));
      return { row, line, notes, text: text.toLowerCase(), size: 0, folded: false, drawn: "" };
    });
    for (const { row, size } of this.#lines.toReversed()) {
      if (row.parent !== null) this.#lines[row.parent].size += size + 1;
    }
    fill(pane);
    for (const it of this.#lines) {
      const fold = () => {
        it.folded = !it.folded;
        this.#redraw();
      };
      const title = `Fold or unfold the ${it.size} below ${it.row.tag}`;
      it.line.prepend(it.size > 0 ? el("button", { class: "fold", title, onclick: fold }) : el("span", { class: "fold" }));
      pane.append(it.line);
    }
  }

  /**
   * The nodes from the root down to this one.
   * @param {number | null} node
   * @returns {Row[]}
   */
  path(node) {
    const row = node === null ? undefined : this.#lines[node]?.row;
    return row ? [...this.path(row.parent), row] : [];
  }

  /**
   * The nodes that pass a test, while none of their children does.
   * @param {Tick} tick
   * @param {(node: NodeView) => boolean} test
   */
  innermost(tick, test) {
    const passed = this.#lines.map(({ row }) => row).filter(({ node }) => tick.nodes[node] && test(tick.nodes[node]));
    const parents = new Set(passed.map((row) => row.parent));
    // A point's child is a branch of a layer, which is drawn further down.
    return passed.filter((row) => !parents.has(row.node) && row.tag !== "Point").map((row) => row.node);
  }

  /** @param {number} node */
  reveal(node) {
    for (const row of this.path(node).slice(0, -1)) this.#lines[row.node].folded = false;
    find.value = "";
    this.#redraw();
    this.#lines[node].line.scrollIntoView({ block: "center" });
    this.#lines[node].line.animate([{ background: "#5fd4c580" }, {}], 900);
  }

  #redraw() {
    if (this.#tick) this.show(this.#tick);
  }

  /**
   * The nodes that the filters leave, with all that lead to them.
   * @param {Tick} tick
   */
  #wanted(tick) {
    const sought = find.value.trim().toLowerCase();
    const wanted = this.#lines.map(({ row, text }) =>
      text.includes(sought) && (!onlyActive.checked || isActive(tick.nodes[row.node])));
    for (const { row } of this.#lines.toReversed()) {
      if (row.parent !== null && wanted[row.node]) wanted[row.parent] = true;
    }
    return wanted;
  }

  /** @param {Tick} tick */
  show(tick) {
    this.#tick = tick;
    const wanted = this.#wanted(tick);
    let hiddenUpTo = -1;
    for (const it of this.#lines) {
      const { row, line } = it;
      const node = tick.nodes[row.node];
      const isOthersLayer = row.parent === null && row.node > 0 && !tick.layers.includes(row.name);
      const isFolded = it.folded && !find.value;
      const hidden = isOthersLayer || row.node <= hiddenUpTo || !wanted[row.node];
      if (isOthersLayer || isFolded) hiddenUpTo = Math.max(hiddenUpTo, row.node + it.size);
      const drawn = JSON.stringify([hidden || node, isFolded]);
      if (drawn === it.drawn) continue;
      it.drawn = drawn;
      line.hidden = hidden;
      line.classList.toggle("active", isActive(node));
      line.classList.toggle("on-path", node?.running === true);
      line.classList.toggle("faulted", Boolean(node?.fault));
      if (it.size > 0) line.firstElementChild?.setAttribute("aria-expanded", String(!isFolded));
      fill(it.notes, ...(node ? notes(node) : []));
    }
    this.#follow(tick);
  }

  /**
   * It scrolls only when something else begins to run, so that the reader may look around.
   * @param {Tick} tick
   */
  #follow(tick) {
    const shown = this.#lines.filter(({ line }) => !line.hidden);
    const running = shown.findLast(({ row }) => tick.nodes[row.node]?.running);
    const target = running ?? shown.find(({ row }) => tick.nodes[row.node]?.fault);
    if (keepInView.checked && target !== this.#followed) target?.line.scrollIntoView({ block: "nearest" });
    this.#followed = target;
  }
}
