// The page of `tacit play`: a seat, with the choices, the log and the review around it.

import { byId, el, fill } from "/assets/shared/dom.js";
import { request } from "/assets/shared/request.js";
import { review } from "./review.js";
import { Seat } from "./seat.js";

const agent = byId("agent", HTMLSelectElement);
const useGaze = byId("use-gaze", HTMLInputElement);
const showDot = byId("show-dot", HTMLInputElement);
const showHeat = byId("show-heat", HTMLInputElement);
const recheck = byId("recheck", HTMLButtonElement);
const failure = byId("failure", HTMLElement);

/** @type {{ agents: string[], agent: string, recording: string | null }} */
const choices = await request("/play/choices");
fill(agent, ...choices.agents.map((name) => el("option", { selected: name === choices.agent }, name)));
byId("recording", HTMLElement).hidden = !choices.recording;

const seat = new Seat(byId("seat", HTMLElement), "/play/socket", { onState: showSurroundings });

/** @param {import("./messages.js").State} state */
function showSurroundings({ log, eyes, uses_gaze, position }) {
  useGaze.checked = Boolean(uses_gaze);
  recheck.hidden = eyes.kind !== "tracker";
  const error = eyes.error_deg === null || eyes.needs_check ? "" : `, error ${eyes.error_deg.toFixed(1)}°`;
  fill(byId("eyes", HTMLElement), eyes.label, eyes.needs_check ? " (not checked, so not used)" : error);
  const lines = log.map(({ yours, text, gaze }) =>
    el("li", { class: yours ? "muted" : null }, text, gaze && el("div", { class: "gaze" }, gaze)),
  );
  fill(byId("log", HTMLElement), ...lines.reverse());
  fill(byId("ending", HTMLElement), position.ending);
  byId("after", HTMLElement).hidden = !position.ending;
  byId("welcome", HTMLElement).hidden = log.length > 3;
  showPanels();
}

function showPanels() {
  byId("review", HTMLElement).hidden = !seat.lent;
  byId("history", HTMLElement).hidden = seat.lent;
  seat.overlay.dot.hidden = !showDot.checked;
  seat.overlay.heat.hidden = !showHeat.checked;
  seat.overlay.redraw();
}

/** @param {() => Promise<void>} action Its failure is shown beside the table. */
const reporting = (action) => () => {
  fill(failure);
  action().catch((error) => fill(failure, error.message));
};

const newGame = reporting(async () => {
  const position = seat.state?.position;
  if (position && position.turn > 0 && !position.ending && !confirm("Give up this game and deal a new one?")) return;
  await request("/play/new", { agent: agent.value });
  agent.blur();
});

byId("new-game", HTMLButtonElement).onclick = agent.onchange = newGame;
byId("start-review", HTMLButtonElement).onclick = reporting(async () => {
  const frames = await request("/play/review");
  seat.lent = showHeat.checked = true;
  showPanels();
  review(seat, frames);
});
byId("show-rules", HTMLButtonElement).onclick = () => byId("rules", HTMLDialogElement).showModal();
useGaze.onchange = () => seat.send({ type: "use_gaze", on: useGaze.checked });
showDot.onchange = showHeat.onchange = showPanels;
recheck.onclick = () => seat.check.begin();
