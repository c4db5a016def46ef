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
const notice = byId("notice", HTMLElement);

/** @type {{ agents: string[], recording: boolean }} */
const choices = await request("play/choices");
fill(agent, ...choices.agents.map((name) => el("option", {}, name)));
byId("recording", HTMLElement).hidden = !choices.recording;

const seat = new Seat(byId("seat", HTMLElement), "play/socket", { onState: showSurroundings, notice });

/** @param {import("./messages.js").State} state */
function showSurroundings({ log, eyes, uses_gaze, trust = [], position, partner }) {
  agent.value = partner;
  const cues = trust.map(([cue, percent]) => el("li", {}, `${cue.replaceAll("-", " ")}: ${percent}%`));
  fill(byId("trust", HTMLElement), ...cues);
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
  byId("review", HTMLElement).hidden = !seat.reviewing;
  byId("history", HTMLElement).hidden = seat.reviewing;
  seat.overlay.dot.hidden = !showDot.checked;
  seat.overlay.heat.hidden = !showHeat.checked;
  seat.overlay.redraw();
}

/** @param {() => Promise<void>} action Its failure is shown beside the table. */
const reporting = (action) => () => {
  fill(notice);
  action().catch((error) => fill(notice, error.message));
};

const newGame = reporting(async () => {
  const position = seat.state?.position;
  const wanted = agent.value;
  agent.value = seat.state?.partner ?? wanted;
  agent.blur();
  const underWay = position && position.turn > 0 && !position.ending;
  if (!underWay || confirm("Give up this game and deal a new one?")) await request("play/new", { agent: wanted });
});

byId("new-game", HTMLButtonElement).onclick = agent.onchange = newGame;
byId("start-review", HTMLButtonElement).onclick = reporting(async () => {
  const frames = await request("play/review");
  seat.reviewing = showHeat.checked = true;
  showPanels();
  review(seat, frames);
});
byId("show-rules", HTMLButtonElement).onclick = () => byId("rules", HTMLDialogElement).showModal();
useGaze.onchange = () => seat.send({ type: "use_gaze", on: useGaze.checked });
showDot.onchange = showHeat.onchange = showPanels;
recheck.onclick = () => seat.check.begin();
