// Steps through a finished game with every card face up, and each turn's heat map.

import { byId, el, fill } from "/assets/shared/dom.js";

/** @typedef {import("./messages.js").Frame} Frame */

const slider = byId("step", HTMLInputElement);

/**
 * @param {import("./seat.js").Seat} seat
 * @param {Frame[]} frames
 */
export function review(seat, frames) {
  const { board } = seat.controls;
  const show = (/** @type {number} */ wanted) => {
    slider.value = String(wanted);
    const frame = frames[slider.valueAsNumber];
    board.show(frame.position, seat.state?.partner ?? "");
    fill(board.controls, el("p", {}, frame.position.ending ?? `Turn ${slider.valueAsNumber + 1} of ${frames.length - 1}`));
    seat.overlay.replace(frame.fixations);
    fill(byId("explanation", HTMLElement), ...explain(frame));
  };
  seat.reviewing = true;
  slider.max = String(frames.length - 1);
  slider.oninput = () => show(slider.valueAsNumber);
  byId("back", HTMLButtonElement).onclick = () => show(slider.valueAsNumber - 1);
  byId("forward", HTMLButtonElement).onclick = () => show(slider.valueAsNumber + 1);
  show(0);
  slider.focus();
}

/** @param {Frame} frame */
function explain({ line, reason, without_gaze, odds }) {
  if (!line) return [el("p", {}, "The game is over.")];
  const cells = (/** @type {"th" | "td"} */ tag, /** @type {(string | number)[]} */ ...values) =>
    el("tr", {}, ...values.map((value) => el(tag, {}, value)));
  const rows = odds
    .toReversed()
    .map((card, at) => cells("td", at + 1, `${card.playable}%`, `${card.useless}%`, card.likeliest));
  return [
    el("p", {}, "Then: ", el("b", {}, line.text)),
    reason && el("p", {}, `“${reason}”`),
    line.gaze && el("p", { class: "gaze" }, line.gaze),
    without_gaze && el("p", { class: "gaze" }, without_gaze),
    rows.length > 0 &&
      el(
        "table",
        {},
        el("caption", {}, "Its odds on its own cards, from the left"),
        cells("th", "Card", "Plays", "Useless", "Likeliest"),
        ...rows,
      ),
  ];
}
