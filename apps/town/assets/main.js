// The town's page: asks the server for a look ten times a second, and passes on what the user does.

import { byId, el, fill } from "/assets/shared/dom.js";
import { request } from "/assets/shared/request.js";
import { listen } from "./keys.js";
import { COLOURS, TownMap } from "./map.js";
import { personPanel } from "./person.js";

const LOOK_EVERY_MS = 100;
const LOOKS_PER_EXPLANATION = 5;
const SPEEDS = [0, 1, 5, 25, 100];
const NAMES_OFFERED = 30;

const canvas = byId("map", HTMLCanvasElement);
const rain = byId("rain", HTMLButtonElement);
const dragon = byId("dragon", HTMLButtonElement);
const go = byId("go", HTMLButtonElement);
const nameField = byId("name", HTMLInputElement);
const trouble = byId("trouble", HTMLElement);
const events = byId("events", HTMLElement);
const showPerson = personPanel(byId("person", HTMLElement));

/** @type {{places: import("./map.js").Place[], citizens: string[]}} */
const town = await request("town/map");
const map = new TownMap(canvas, town.places);

function complain() {
  trouble.textContent = "The town is not answering. Is `tacit town watch` still running?";
}

// Commands are sent one after another, so that keys arrive in the order in which they were pressed.
let sending = Promise.resolve();

/** @param {unknown} command */
function send(command) {
  sending = sending.then(() => request("town/command", command)).catch(complain);
}

async function explain() {
  const index = map.selected;
  const why = index === null ? null : await request(`town/citizens/${index}`);
  if (why && index === map.selected) showPerson(why);
}

/** @param {number | null} index */
function select(index) {
  if (index === null || index < 0) return;
  map.selected = index;
  go.disabled = false;
  explain().catch(complain);
}

/** The citizens whose names contain what has been typed, an exact match first. */
function matches() {
  const typed = nameField.value.trim().toLowerCase();
  const found = town.citizens.filter((name) => name.toLowerCase().includes(typed));
  return [...found.filter((name) => name.toLowerCase() === typed), ...found.slice(0, NAMES_OFFERED)];
}

function offerNames() {
  fill(byId("names", HTMLElement), ...[...new Set(matches())].map((value) => el("option", { value })));
}

const speeds = SPEEDS.map((speed) => el("button", { onclick: () => send({ speed }) }, speed ? `${speed}×` : "Pause"));
fill(byId("speeds", HTMLElement), ...speeds);

fill(byId("legend", HTMLElement), ...Object.entries(COLOURS).map(([state, colour]) => {
  const dot = el("span", {}, "● ");
  dot.style.color = colour;
  return el("li", {}, dot, state === "fleeing" ? "fleeing or hiding" : state);
}));

fill(byId("actions", HTMLElement), ...listen((key, atMs) => {
  if (typeof key === "string") map.act(key);
  send({ act: { key, at_ms: Math.round(atMs) % 2 ** 32 } });
}));

rain.addEventListener("click", () => send({ rain: rain.ariaPressed !== "true" }));
dragon.addEventListener("click", () => send("dragon"));
go.addEventListener("click", () => send({ go_to: map.selected }));
canvas.addEventListener("click", (event) => select(map.pick(event.offsetX, event.offsetY)));
canvas.addEventListener("wheel", (event) => map.zoom(event.deltaY < 0 ? 1.15 : 1 / 1.15), { passive: true });
byId("zoom-in", HTMLElement).addEventListener("click", () => map.zoom(1.4));
byId("zoom-out", HTMLElement).addEventListener("click", () => map.zoom(1 / 1.4));
nameField.addEventListener("input", () => {
  offerNames();
  select(town.citizens.indexOf(nameField.value));
});
byId("find", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  select(town.citizens.indexOf(matches()[0]));
  nameField.blur();
});
offerNames();

let eventsShown = "";

/** @param {import("./map.js").View} view */
function show(view) {
  map.show(view);
  byId("time", HTMLElement).textContent = view.time;
  byId("weather", HTMLElement).textContent = view.weather;
  speeds.forEach((button, nth) => (button.ariaPressed = String(SPEEDS[nth] === view.speed)));
  rain.ariaPressed = String(view.weather === "rainy");
  dragon.disabled = view.raider !== null;
  if (eventsShown !== view.events.join("\n")) fill(events, ...view.events.map((text) => el("li", {}, text)));
  eventsShown = view.events.join("\n");
}

/** @param {number} now */
function frame(now) {
  map.draw(now);
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);

for (let looks = 0; ; looks++) {
  const pause = new Promise((resolve) => setTimeout(resolve, trouble.textContent ? 1000 : LOOK_EVERY_MS));
  try {
    if (!document.hidden) show(await request("town/look", { radius: map.radius }));
    if (!document.hidden && looks % LOOKS_PER_EXPLANATION === 0) await explain();
    trouble.textContent = "";
  } catch {
    complain();
  }
  await pause;
}
