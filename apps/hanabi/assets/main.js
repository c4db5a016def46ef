// The page of `tacit play`: a seat, with the choices, the coach, the log and the review around it.

import { byId, el, fill } from "/assets/shared/dom.js";
import { request } from "/assets/shared/request.js";
import { withShapes } from "./cards.js";
import { Coach, canHover } from "./coach.js";
import { chooseTable } from "./new-table.js";
import { Review } from "./review.js";
import { Seat } from "./seat.js";

/** @typedef {import("./messages.js").State} State */

const useGaze = byId("use-gaze", HTMLInputElement);
const showDot = byId("show-dot", HTMLInputElement);
const showHeat = byId("show-heat", HTMLInputElement);
const coachMe = byId("coach-me", HTMLInputElement);
const recheck = byId("recheck", HTMLButtonElement);
const notice = byId("notice", HTMLElement);
const moves = byId("log", HTMLElement);
const rules = byId("rules", HTMLDialogElement);

/** @type {import("./messages.js").Choices} */
const choices = await request("play/choices");
byId("recording", HTMLElement).hidden = !choices.recording;

const seat = new Seat(byId("seat", HTMLElement), "play/socket", { onState: showSurroundings, notice });
const coach = new Coach(byId("advice", HTMLElement), seat.controls.board);
/** @type {Review | null} */
let review = null;
let [loggedAs, wasCoaching] = ["", false];

function showSurroundings() {
  const { state } = seat;
  if (!state) return;
  if (!seat.suspended) review = null;
  const about = choices.about[state.agent ?? ""];
  fill(byId("partner", HTMLElement), el("b", {}, state.agent), ": ", about.description);
  // One whole game is enough.
  if (wasCoaching && state.position.ending) coach.on = false;
  wasCoaching = coach.on && about.coached && !state.position.ending;
  coachMe.checked = coach.on;
  byId("coaching", HTMLElement).hidden = !about.coached;
  byId("coach", HTMLElement).hidden = !wasCoaching;
  coach.follow(wasCoaching ? state : null);
  byId("review", HTMLElement).hidden = !review;
  fill(byId("explanation", HTMLElement), ...(review?.explanation() ?? []));
  showGaze(state);
  showLog(state);
}

/** @param {State} state */
function showGaze({ eyes, uses_gaze, trust = [] }) {
  fill(byId("trust", HTMLElement), ...trust.map(([cue, percent]) => el("li", {}, `${cue.replaceAll("-", " ")}: ${percent}%`)));
  useGaze.checked = Boolean(uses_gaze);
  recheck.hidden = eyes.kind !== "tracker" || Boolean(eyes.trouble);
  const error = eyes.error_deg === null ? "" : `, error ${eyes.error_deg.toFixed(1)}°`;
  const label = eyes.kind === "pointer" && !canHover() ? "No tracker and no mouse, so this game has no gaze." : eyes.label;
  fill(byId("eyes", HTMLElement), label, eyes.needs_check ? " (not checked, so not used)" : !eyes.trouble && error);
  byId("trouble", HTMLElement).hidden = !eyes.details;
  fill(byId("remedy", HTMLElement), eyes.details);
  seat.overlay.dot.hidden = !showDot.checked;
  seat.overlay.heat.hidden = !showHeat.checked && !review;
  seat.overlay.redraw();
}

/** In a review, each line leads to its turn. @param {State} state */
function showLog({ game, log }) {
  const wanted = JSON.stringify([game, log.length, Boolean(review)]);
  if (wanted !== loggedAs) {
    const lines = log.map(({ seat: mover, text, strike, said, gaze }, turn) => {
      const words = [...withShapes(text), ...[said, gaze].map((remark) => remark && el("span", { class: "said" }, remark))];
      const kind = strike ? "strike" : mover === 0 ? "muted" : null;
      return el("li", { class: kind }, ...(review ? [el("button", { onclick: () => review?.show(turn) }, ...words)] : words));
    });
    fill(moves, ...lines.reverse());
    moves.scrollTop = 0;
  }
  loggedAs = wanted;
  moves.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const current = review && moves.children[log.length - 1 - review.turn];
  if (!(current instanceof HTMLElement)) return;
  current.ariaCurrent = "step";
  // Only the list scrolls: on a phone, scrollIntoView would take the board out of sight.
  moves.scrollTop = current.offsetTop - moves.clientHeight / 2;
}

/** @param {Promise<unknown>} action Its failure is shown beside the table. */
function report(action) {
  fill(notice);
  action.catch((error) => fill(notice, error.message));
}

const underWay = () => Boolean(seat.state?.position.turn && !seat.state.position.ending);

function newGame() {
  if (!underWay() || confirm("Give up this game and deal a new one?")) report(request("play/new", { agent: seat.state?.agent }));
}

async function startReview() {
  const game = seat.state?.game;
  const frames = await request("play/review");
  if (game !== seat.state?.game) return;
  review = new Review(seat, frames, showSurroundings);
  review.show(0);
}

fill(
  seat.finale.actions,
  el("button", { class: "primary", onclick: newGame }, "Play again"),
  el("button", { onclick: () => report(startReview()) }, "Step through"),
  el("a", { class: "button", href: "play/game.json", download: "hanabi-game.json", title: "As hanab.live JSON" }, "Export"),
);
byId("new-game", HTMLButtonElement).onclick = newGame;
byId("choose-table", HTMLButtonElement).onclick = () => {
  const now = { agent: seat.state?.agent, players: (seat.state?.partners.length ?? 1) + 1, underWay: underWay() };
  chooseTable(choices, now, (table) => report(request("play/new", table)));
};
byId("show-rules", HTMLButtonElement).onclick = () => {
  rules.showModal();
  rules.scrollTop = 0;
};
byId("stop-coach", HTMLButtonElement).onclick = coachMe.onchange = () => {
  coach.on = !coach.on;
  showSurroundings();
};
useGaze.onchange = () => seat.send({ type: "use_gaze", on: useGaze.checked });
showDot.onchange = showHeat.onchange = showSurroundings;
recheck.onclick = () => seat.check.begin();
addEventListener("keydown", ({ key }) => key === "Escape" && review && !document.querySelector("dialog[open]") && seat.resume());
