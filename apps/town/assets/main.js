// The town's page: asks the server for a view ten times a second, and passes on what the user does.

import { byId, el, fill } from "/assets/shared/dom.js";
import { Refusal, request } from "/assets/shared/request.js";
import { Camera } from "./camera.js";
import { Figures } from "./figures.js";
import { Gaze } from "./gaze.js";
import { listen } from "./keys.js";
import { Land, widened } from "./land.js";
import { MAX_NEARBY, showEvents, showNearby, showRumours } from "./news.js";
import { say } from "./parts.js";
import { showPerson } from "./person.js";
import { FIGURES_FROM, drawScene, personSize } from "./scene.js";
import { searchIn } from "./search.js";
import { Tiles } from "./tiles.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Point} Point */

const LOOK_EVERY_MS = 100;
const LOOKS_PER_PANEL = 4;
const SPEEDS = [0, 1, 5, 25, 100];
/** So many are drawn in detail, and the rest as simple figures. */
const MAX_DETAILED = 120;
const PICK_PIXELS = 18;
const POSE_MS = 250;

/** @param {string} id */
const part = (id) => byId(id, HTMLElement);
/** @param {string} id */
const button = (id) => byId(id, HTMLButtonElement);

const canvas = byId("map", HTMLCanvasElement);
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
const sky = byId("sky", HTMLSelectElement);
const tree = byId("tree", HTMLDetailsElement);
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const [camera, gaze, tiles] = [new Camera(canvas, click), new Gaze(canvas), new Tiles()];

/** @type {View} */
let view = await request("town/look", { radius: 0 });
const figures = new Figures(view);
camera.at = view.visitor;
let land = new Land([0, 0, 0, 0], { places: [], roads: [], rivers: [] });
let landEdition = -1;
/** @type {number | null} */
let selected = null;
/** @type {string | null} */
let tracedId = null;
/** @type {import("./types.js").Rumour | null} */
let rumour = null;
let acted = { pose: "", at: 0 };

function complain() {
  say(part("trouble"), "The town is not answering. Is `tacit town watch` still running?");
}

// Commands are sent one after another, so that keys arrive in the order in which they were pressed.
let sending = Promise.resolve();

/** @param {unknown} command */
function send(command) {
  sending = sending.then(() => request("town/command", command)).catch(complain);
}

async function explain() {
  const index = selected;
  if (index === null) return;
  try {
    const why = await request(`town/citizens/${index}?steps=${tree.open}`);
    if (index !== selected) return;
    showPerson(why, { choose, trace });
    part("person").hidden = false;
  } catch (error) {
    // An edit has taken them out of the town.
    if (!(error instanceof Refusal && error.status === 404)) throw error;
    if (index === selected) select(null);
  }
}

async function gossip() {
  /** @type {import("./types.js").Rumour[]} */
  const rumours = await request("town/rumours", { at: camera.at, traced: tracedId });
  showNearby(view, camera.at, choose);
  rumour = rumours.find(({ id }) => id === tracedId) ?? null;
  showRumours(rumours, rumour, { choose, trace });
}

/** @param {number | null} index */
function select(index) {
  if (camera.following === selected) camera.following = null;
  selected = index;
  if (index === null) part("person").hidden = true;
  explain().catch(complain);
}

/** Selects someone who may be out of sight, and follows them. @param {number} index */
function choose(index) {
  select(index);
  camera.following = index;
  part("panel").scrollTo(0, 0);
}

/** @param {string | null} id */
function trace(id) {
  tracedId = id;
  gossip().then(() => part("panel").scrollTo(0, 0), complain);
}

/** Selects whoever is at a point, or else walks there. @param {Point} at */
function click(at) {
  const people = [...figures.all.values()].map(({ citizen, shownAt }) => ({ index: citizen.index, at: shownAt }));
  const away = (/** @type {{at: Point}} */ it) => Math.hypot(it.at[0] - at[0], it.at[1] - at[1]);
  const [nearest] = [...people, ...view.graves].sort((one, other) => away(one) - away(other));
  if (nearest && away(nearest) < Math.max(PICK_PIXELS / camera.scale, personSize(camera.scale))) return select(nearest.index);
  if (camera.following === "visitor") camera.following = null;
  send({ walk_to: at });
}

const speeds = SPEEDS.map((speed) => el("button", { onclick: () => send({ speed }) }, speed ? `${speed}×` : "Pause"));
fill(part("speeds"), ...speeds);
fill(part("actions"), ...listen((key, atMs) => {
  if (typeof key === "string") acted = { pose: key, at: performance.now() };
  else if (key.move.some(Boolean)) camera.following = "visitor";
  send({ act: { key, at_ms: Math.round(atMs) % 2 ** 32 } });
}));
const forgetNames = searchIn(byId("find", HTMLFormElement), byId("name", HTMLInputElement), part("found"), choose);

/** @type {Record<string, () => unknown>} */
const BUTTONS = {
  dragon: () => (send("dragon"), (camera.following = "raider")),
  go: () => (send({ go_to: selected }), (camera.following = "visitor")),
  follow: () => (camera.following = camera.following === selected ? null : selected),
  close: () => select(null),
  me: () => (camera.following = "visitor"),
  roofs: () => (button("roofs").ariaPressed = String(button("roofs").ariaPressed !== "true")),
  "zoom-in": () => camera.zoom(1.4),
  "zoom-out": () => camera.zoom(1 / 1.4),
};
for (const [id, press] of Object.entries(BUTTONS)) button(id).addEventListener("click", press);
sky.addEventListener("change", () => (send({ weather: sky.value || null }), sky.blur()));
tree.addEventListener("toggle", () => explain().catch(complain));

function showView() {
  say(part("time"), view.time);
  say(part("weather"), view.weather);
  speeds.forEach((it, nth) => (it.ariaPressed = String(SPEEDS[nth] === view.speed)));
  if (document.activeElement !== sky) sky.value = view.weather_held ? view.weather : "";
  button("dragon").disabled = view.raider !== null;
  button("follow").ariaPressed = String(selected !== null && camera.following === selected);
  say(part("slow"), view.kept_speed === null ? null : `The town cannot keep up ${view.speed}×. It is running at ${view.kept_speed}×.`);
  say(part("edit-error"), view.edits.error && `${view.edits.error}\nThe town runs on as it was.`);
  say(part("edit-note"), view.edits.note);
  say(part("gaze"), view.gaze.attended?.text ?? view.gaze.trouble);
  say(part("eyes"), view.gaze.tracker ? `Your gaze comes from ${view.gaze.tracker}.` : "The pointer is your gaze.");
  showEvents(view, choose);
}

async function fetchLand() {
  const [needed, { edition }] = [Tiles.needs(camera), view.edits];
  const isMuchTooLarge = land.area[2] - land.area[0] > 8 * (needed[2] - needed[0]);
  if (land.covers(needed) && edition === landEdition && !isMuchTooLarge) return;
  const area = widened(needed, 40 + (needed[2] - needed[0]) / 8).map((edge) => 2 * Math.round(edge / 2));
  land = new Land(area, await request("town/land", { area }));
  if (edition !== landEdition) forgetNames();
  landEdition = edition;
}

async function look() {
  const { area, at, scale } = camera;
  const radius = Math.hypot(area[2] - area[0], area[3] - area[1]) / 2 + 10;
  const [detailed, roofsOff] = [scale < FIGURES_FROM ? MAX_NEARBY : MAX_DETAILED, button("roofs").ariaPressed === "true"];
  const eyes = { ...gaze.take(), area, size: personSize(scale), roofs_off: roofsOff };
  view = await request("town/look", { radius: rumour ? radius + 200 : radius, at, detailed, selected, eyes });
  figures.see(view, performance.now());
  showView();
  await fetchLand();
}

let drawnAt = 0;

/** @param {number} now */
function frame(now) {
  requestAnimationFrame(frame);
  camera.fit();
  figures.advance(performance.now());
  const { following } = camera;
  const followed = typeof following === "number" ? (view.graves.find(({ index }) => index === following) ?? figures.all.get(following)) : following && figures[following];
  if (followed) camera.glide(followed.at, now - drawnAt);
  drawnAt = now;
  tiles.draw(pen, camera, land, view.weather === "snowy", landEdition);
  canvas.ariaBusy = String(!tiles.whole);
  drawScene(pen, {
    camera, land, view, figures, selected, rumour,
    pointer: gaze.pixel && camera.point(gaze.pixel),
    roofsOff: button("roofs").ariaPressed === "true",
    pose: now - acted.at < POSE_MS ? acted.pose : "",
    seconds: stillness.matches ? 0 : now / 1000,
  });
}
requestAnimationFrame(frame);

for (let looks = 0; ; looks++) {
  const pause = new Promise((resolve) => setTimeout(resolve, part("trouble").textContent ? 1000 : LOOK_EVERY_MS));
  try {
    if (!document.hidden) await look();
    if (!document.hidden && looks % LOOKS_PER_PANEL === 0) await Promise.all([explain(), gossip()]);
    say(part("trouble"), null);
  } catch (error) {
    // `fetch` fails with a TypeError when nobody answers. The console has any other kind's cause.
    console.warn(error);
    complain();
  }
  await pause;
}
