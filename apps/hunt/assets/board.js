// Draws one seat's view of a hunt, and turns keys and buttons into actions. It fetches nothing.

import { el, fill, svg } from "/assets/shared/dom.js";

/** @typedef {"up" | "down" | "left" | "right" | "stay" | "talk"} Action */
/** @typedef {{x: number, y: number}} Cell */
/**
 * @typedef {object} View
 * @property {number} size
 * @property {number} view
 * @property {number} turn
 * @property {number} turn_limit
 * @property {"hunting" | "caught" | "out_of_time"} status
 * @property {Cell} you
 * @property {Cell} partner
 * @property {Cell | null} target
 * @property {Cell | null} told
 * @property {Action[]} partner_moves
 * @property {Action[]} actions
 * @property {boolean} talk
 */

/** @type {Record<Action, {sign: string, keys: string[], dx: number, dy: number}>} */
const ACTIONS = {
  up: { sign: "↑", keys: ["ArrowUp", "KeyW"], dx: 0, dy: -1 },
  down: { sign: "↓", keys: ["ArrowDown", "KeyS"], dx: 0, dy: 1 },
  left: { sign: "←", keys: ["ArrowLeft", "KeyA"], dx: -1, dy: 0 },
  right: { sign: "→", keys: ["ArrowRight", "KeyD"], dx: 1, dy: 0 },
  stay: { sign: "•", keys: ["Space"], dx: 0, dy: 0 },
  talk: { sign: "Talk", keys: ["KeyT"], dx: 0, dy: 0 },
};
const NAMES = /** @type {Action[]} */ (Object.keys(ACTIONS));

/** @param {Action[]} moves */
export function signs(moves) {
  return moves.map((move) => ACTIONS[move].sign).join(" ");
}

/**
 * @param {number} value
 * @param {number} size
 */
function wrap(value, size) {
  return ((value % size) + size) % size;
}

/**
 * @param {"you" | "partner" | "target" | "told"} name
 * @param {Cell} cell
 */
function piece(name, { x, y }) {
  const common = { class: `hunt-${name}`, transform: `translate(${x} ${y})` };
  if (name === "you") return svg("rect", { ...common, x: 0.1, y: 0.1, width: 0.8, height: 0.8, rx: 0.18 });
  if (name === "partner") return svg("circle", { ...common, cx: 0.5, cy: 0.5, r: 0.42 });
  return svg("path", { ...common, d: "M.5 .04 .96 .5 .5 .96 .04 .5z" });
}

/** @param {View} view */
function ground({ size, view, you }) {
  const reach = (view - 1) / 2;
  let sight = "";
  let lines = "";
  // The square in sight is repeated on every side, so that it wraps round the edges.
  for (const right of [-size, 0, size]) {
    for (const down of [-size, 0, size]) sight += `M${you.x - reach + right} ${you.y - reach + down}h${view}v${view}h${-view}z`;
  }
  for (let n = 1; n < size; n++) lines += `M${n} 0v${size}M0 ${n}h${size}`;
  return [svg("path", { class: "hunt-sight", d: sight }), svg("path", { class: "hunt-lines", d: lines })];
}

/** Fading dots where the partner has just been. @param {View} view */
function trail({ size, partner, partner_moves }) {
  let { x, y } = partner;
  return [...partner_moves].reverse().map((move, age) => {
    [x, y] = [wrap(x - ACTIONS[move].dx, size), wrap(y - ACTIONS[move].dy, size)];
    return svg("circle", { class: "hunt-trail", cx: x + 0.5, cy: y + 0.5, r: 0.14, opacity: 0.6 - age * 0.09 });
  });
}

/** An arrowhead on the partner, pointing the way that it last went. @param {View} view */
function heading({ partner, partner_moves }) {
  const { dx, dy } = ACTIONS[partner_moves.at(-1) ?? "stay"];
  if (dx === 0 && dy === 0) return null;
  const transform = `matrix(${dx} ${dy} ${-dy} ${dx} ${partner.x + 0.5} ${partner.y + 0.5})`;
  return svg("path", { class: "hunt-heading", d: "M.26 0-.14 .2-.14-.2z", transform });
}

/**
 * Where a cell is from the player, in words.
 * @param {View} view
 * @param {Cell} cell
 */
function whereabouts({ size, you }, cell) {
  const half = Math.floor(size / 2);
  const [dx, dy] = [wrap(cell.x - you.x + half, size) - half, wrap(cell.y - you.y + half, size) - half];
  const parts = [dx && `${Math.abs(dx)} ${dx < 0 ? "left" : "right"}`, dy && `${Math.abs(dy)} ${dy < 0 ? "up" : "down"}`];
  return parts.filter(Boolean).join(", ") || "here";
}

/** @param {View} view */
function status(view) {
  if (view.status === "caught") return `Caught in ${view.turn} ${view.turn === 1 ? "turn" : "turns"}!`;
  if (view.status === "out_of_time") return "Out of turns: the target got away.";
  const turn = `Turn ${view.turn + 1} of ${view.turn_limit}.`;
  if (view.actions.length === 0) return `${turn} Waiting for your partner.`;
  if (view.actions.length === 1) return `${turn} You must wait after talking.`;
  if (view.target) return `${turn} Target: ${whereabouts(view, view.target)}.`;
  if (view.told) return `${turn} Your partner says: ${whereabouts(view, view.told)}.`;
  return `${turn} No target in sight.`;
}

/**
 * Whether a key is meant for a form or for the browser, and not for the game.
 * @param {KeyboardEvent} event
 */
export function isTyping({ target, code, ctrlKey, metaKey, altKey }) {
  const within = (/** @type {string} */ selector) => target instanceof Element && target.closest(selector) !== null;
  const presses = code === "Space" && within("button, summary") && !within(".hunt-pad");
  return ctrlKey || metaKey || altKey || presses || within("input, textarea, select, dialog");
}

/**
 * Builds a board in `parent`. `act` is called for each key or button, for as long as the board is
 * in the page; `show` draws a view.
 * @param {Element} parent
 * @param {(action: Action) => void} act
 * @returns {{show: (view: View) => void}}
 */
export function createBoard(parent, act) {
  const line = el("p", { class: "hunt-status", role: "status" });
  const picture = svg("svg", { role: "img" });
  const moves = el("li", { class: "hunt-moves muted" });
  const buttons = NAMES.map((name) =>
    el("button", { type: "button", value: name, "aria-label": name, onclick: () => act(name) }, ACTIONS[name].sign),
  );
  const key = /** @type {const} */ (["you", "partner", "target"]).map((name) =>
    el("li", {}, svg("svg", { viewBox: "0 0 1 1", "aria-hidden": "true" }, piece(name, { x: 0, y: 0 })), name),
  );
  const foot = el("div", { class: "hunt-foot" }, el("ul", { class: "hunt-key" }, ...key, moves), el("div", { class: "hunt-pad" }, ...buttons));
  const board = el("div", { class: "hunt", tabindex: -1 }, line, picture, foot);
  fill(parent, board);

  document.addEventListener("keydown", function listen(event) {
    if (!board.isConnected) return document.removeEventListener("keydown", listen);
    const action = NAMES.find((name) => ACTIONS[name].keys.includes(event.code));
    if (!action || isTyping(event)) return;
    event.preventDefault();
    // Leaves whichever button was last pressed, so that Space means a stay again.
    board.focus({ preventScroll: true });
    act(action);
  });

  return {
    show(view) {
      board.dataset.status = view.status;
      board.dataset.turn = String(view.turn);
      fill(line, status(view));
      fill(moves, view.partner_moves.length > 0 && `Its moves: ${signs(view.partner_moves.slice(-4))}`);
      picture.setAttribute("viewBox", `0 0 ${view.size} ${view.size}`);
      picture.setAttribute("aria-label", `The board. Your partner is ${whereabouts(view, view.partner)}.`);
      const target = view.target ? piece("target", view.target) : view.told && piece("told", view.told);
      fill(picture, ...ground(view), ...trail(view), target, piece("partner", view.partner), heading(view), piece("you", view.you));
      buttons.forEach((button, index) => {
        button.disabled = !view.actions.includes(NAMES[index]);
        button.hidden = NAMES[index] === "talk" && !view.talk;
      });
    },
  };
}
