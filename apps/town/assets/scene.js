// Draws one frame: the land, who is on it, the light, and then the words.

import { drawInterior, drawSails, drawWindow } from "./art/buildings.js";
import { drawDragon, drawFire } from "./art/dragon.js";
import { lampsOf } from "./art/grounds.js";
import { TURN, box, clamp, drawAt, hash, line, oval } from "./art/paint.js";
import { BANDIT, HEIGHT, VISITOR, drawFallen, drawHead, drawPerson, drawSleeper } from "./art/people.js";
import { PETALS, headstone } from "./art/props.js";
import { darkness, daylight, drawFall, shade } from "./art/sky.js";
import { FACES_AT, drawCaptions } from "./captions.js";
import { drawCrowd } from "./crowd.js";
import { groundOf, holds, widened } from "./land.js";

/** @typedef {import("./types.js").Pen} Pen */
/** @typedef {import("./types.js").Point} Point */
/** @typedef {import("./figures.js").Figure} Figure */
/** @typedef {import("./land.js").Site} Site */

/**
 * @typedef {object} Moment All that a frame shows.
 * @property {import("./camera.js").Camera} camera
 * @property {import("./land.js").Land} land
 * @property {import("./types.js").View} view
 * @property {import("./figures.js").Figures} figures
 * @property {number | null} selected
 * @property {import("./types.js").Rumour | null} rumour
 * @property {Point | null} pointer
 * @property {boolean} roofsOff
 * @property {string} pose The visitor's.
 * @property {number} seconds A clock for what moves by itself.
 */

/** @typedef {{sites: Site[], visible: Figure[], roofed: Map<Site, Figure[]>, size: number}} Cast Who can be seen, who is under which roof, and the metres in a person's unit. */

/** Below this many pixels in a metre, people are not drawn in detail. */
export const FIGURES_FROM = 4;
const ROOFS_OFF_FROM = 26;
/** What a dragon does to the daylight. */
const SMOKE = [1, 0.89, 0.82];
/** With more than this many in sight, people must be nearer to be drawn in detail. */
const THRONG = 300;
const MAX_FACES = 6;
const DRAGON_HEIGHT = 5.5;

/** People are larger than life from afar. @param {number} scale */
export const personSize = (scale) => clamp(12.5 / scale, 0.85, 1.6);

/** The land has been drawn. @param {Pen} pen @param {Moment} moment */
export function drawScene(pen, moment) {
  const { camera, view, seconds } = moment;
  const inMetres = () => pen.setTransform(camera.pixels, 0, 0, camera.pixels, camera.origin[0], camera.origin[1]);
  const inPixels = () => pen.setTransform(camera.sharpness, 0, 0, camera.sharpness, 0, 0);
  Object.assign(pen, { lineCap: "round", lineJoin: "round" });
  inMetres();
  const cast = liftRoofs(pen, moment);
  drawGroundMarks(pen, moment, cast);
  drawPeople(pen, moment, cast);
  if (camera.scale >= FIGURES_FROM) drawBreeze(pen, moment, cast);
  const light = daylight(view.hour, view.weather).map((part, nth) => part * (view.raider?.[0] === "dragon" ? SMOKE[nth] : 1));
  inPixels();
  shade(pen, light, lampsIn(moment, cast).map(([at, reach]) => [...camera.pixel(at), reach * camera.scale]), camera.width, camera.height);
  inMetres();
  drawGlows(pen, moment, cast, darkness(light));
  drawFaces(pen, moment, cast);
  drawRaid(pen, moment, cast);
  inPixels();
  drawFall(pen, view.weather, seconds, camera.width, camera.height);
  drawCaptions(pen, moment, cast);
}

/** Opens the buildings that are being looked into. @param {Pen} pen @param {Moment} moment @returns {Cast} */
function liftRoofs(pen, { camera, land, figures, view, selected, pointer, roofsOff }) {
  const area = widened(camera.area, 6);
  const sites = land.sitesIn(area);
  const near = [...figures.all.values()].filter(({ at }) => holds(area, at));
  const occupied = new Set(near.map(({ citizen }) => citizen.inside));
  const lookedInto = (/** @type {Site} */ site) =>
    [pointer, view.gaze.at, figures.visitor.at].some((at) => at && holds(groundOf(site), at)) || figures.all.get(selected ?? -1)?.citizen.inside === site.index;
  const isOpen = (/** @type {Site} */ site) => roofsOff || (camera.scale >= ROOFS_OFF_FROM && occupied.has(site.index)) || lookedInto(site);
  const opened = new Set(camera.scale < FIGURES_FROM ? [] : sites.filter((site) => (site.plan || site.style === "cellar") && isOpen(site)));
  for (const site of opened) drawAt(pen, site.at, () => drawInterior(pen, site));

  /** @type {Cast} */
  const cast = { sites: sites.filter((site) => !opened.has(site)), visible: [], roofed: new Map(), size: personSize(camera.scale) };
  for (const figure of near) {
    const site = land.sites.get(figure.citizen.inside ?? -1);
    if (!site || opened.has(site)) cast.visible.push(figure);
    else cast.roofed.get(site)?.push(figure) ?? cast.roofed.set(site, [figure]);
  }
  return cast;
}

/** Graves, and the chosen citizen's way. @param {Pen} pen @param {Moment} moment @param {Cast} cast */
function drawGroundMarks(pen, { camera, view, figures, selected, seconds }, { size }) {
  for (const { at, index } of view.graves) {
    drawAt(pen, at, () => {
      box(pen, "#6d5038", -0.5, -0.1, 1, 1.3, 0.45);
      headstone(pen, 0, 0, "#e4e1da", 1.2);
      for (const nth of [0, 1, 2]) oval(pen, PETALS[(index + nth) % PETALS.length], nth * 0.22 - 0.22, 0.3 + (nth % 2) * 0.2, 0.15);
    });
  }
  const chosen = figures.all.get(selected ?? -1);
  if (!chosen) return;
  pen.setLineDash([0.01, 9 / camera.scale]);
  pen.lineDashOffset = (seconds * 12) / camera.scale;
  line(pen, "#ffffffe0", 4 / camera.scale, ...[chosen.at, ...view.way].reverse().flatMap(([east, north]) => [east, -north]));
  pen.setLineDash([]);
  oval(pen, "#ffe066cc", chosen.at[0], -chosen.at[1], Math.max(size * 0.9, 7 / camera.scale), Math.max(size * 0.42, 4 / camera.scale));
}

/** @param {Pen} pen @param {Moment} moment @param {Cast} cast */
function drawPeople(pen, { camera, figures, view, pose, seconds }, { visible, size }) {
  /**
   * @param {import("./figures.js").Mover} mover @param {import("./art/people.js").Looks} looks
   * @param {Point | null | undefined} facing @param {Omit<import("./art/people.js").Bearing, "seconds">} bearing
   */
  const stand = ({ at, heading, stride }, looks, facing, bearing, offset = 0) => drawAt(pen, at, () => {
    const angle = facing ? Math.atan2(facing[1] - at[1], facing[0] - at[0]) : heading;
    pen.scale(Math.cos(angle) < -0.05 ? -size : size, size);
    drawPerson(pen, looks, { ...bearing, seconds: seconds + offset, stride, away: stride !== undefined && !facing && Math.sin(angle) > 0.8 });
  });
  const isPlain = (/** @type {Figure} */ { citizen }) => citizen.name === undefined || camera.scale < (visible.length > THRONG ? 8 : FIGURES_FROM);
  const inOrder = (/** @type {{at: Point}} */ one, /** @type {{at: Point}} */ other) => other.at[1] - one.at[1];
  for (const figure of visible) figure.shownAt = [figure.at[0], figure.at[1] + (size * HEIGHT) / 2];
  drawCrowd(pen, camera, visible.filter(isPlain).sort(inOrder), size);
  const everyone = [...visible.filter((figure) => !isPlain(figure)), figures.visitor].sort(inOrder);
  for (const mover of everyone) {
    if (!("citizen" in mover)) {
      stand(mover, VISITOR, mover.stride === undefined ? view.gaze.at : null, { pose, roles: ["visitor"] });
      continue;
    }
    const figure = /** @type {Figure} */ (mover);
    const { at, looks, citizen } = figure;
    if (citizen.state === "dead" || citizen.state === "asleep") {
      drawAt(pen, at, () => (citizen.state === "dead" ? drawFallen : drawSleeper)(pen, looks));
    } else {
      const activity = citizen.response ?? (citizen.state === "fighting" && citizen.activity === "idle" ? "fight" : citizen.activity);
      const beat = seconds % 0.5 < 0.25 ? citizen.pose : "";
      stand(figure, looks, citizen.facing, { activity, pose: beat, roles: citizen.roles }, citizen.index * 0.37);
    }
  }
  if (figures.raider && view.raider?.[0] === "bandit") stand(figures.raider, BANDIT, view.striking, { activity: view.striking ? "fight" : "track" });
}

/** Sails, smoke and ripples. @param {Pen} pen @param {Moment} moment @param {Cast} cast */
function drawBreeze(pen, { land, camera, seconds }, { sites, roofed }) {
  const { area } = camera;
  for (const course of land.rivers) {
    course.forEach(([x, north], nth) => {
      const [age, next] = [(seconds * 0.35 + hash(x, 1)) % 1, course[nth + 1]];
      if (!next || !holds(area, [x, north]) || hash(x, 3) < 0.45 || land.roadsIn(widened([x, north, x, north], 5)).length) return;
      const [east, y] = [x + age * 2, -north - (next[1] - north) * age + (hash(x, 2) - 0.5) * 3];
      line(pen, `rgb(225 246 250 / ${0.7 * Math.sin(age * Math.PI)})`, 0.12, east, y, east + 0.9, y - (next[1] - north) * 0.45);
    });
  }
  for (const site of sites) {
    const { plan } = site;
    if (plan && site.style === "mill") drawAt(pen, site.at, () => drawSails(pen, plan, seconds * 0.5));
    if (!plan?.chimney || !roofed.get(site)?.some(isAwake)) continue;
    for (let puff = 0; puff < 5; puff++) {
      const age = (seconds * 0.16 + puff / 5 + hash(site.seed)) % 1;
      const [x, y] = [site.at[0] + plan.chimney[0] + age * age * 2.6, plan.chimney[1] - site.at[1] - 0.2 - age * 3.6];
      oval(pen, `rgb(250 248 244 / ${0.6 * (1 - age)})`, x + Math.sin(age * TURN + puff) * 0.15, y, 0.25 + age * 0.7);
    }
  }
}

/** @param {Figure} figure */
const isAwake = ({ citizen }) => citizen.state !== "asleep" && citizen.state !== "dead";

/** Each light, and the metres that it reaches. @param {Moment} moment @param {Cast} cast @returns {[Point, number][]} */
function lampsIn({ camera, figures, view, land }, { sites, roofed, visible }) {
  /** @type {[Point, number][]} */
  const lamps = [[figures.visitor.at, 8]];
  for (const site of sites) {
    const [east, north] = site.at;
    if (roofed.get(site)?.some(isAwake) || site.style === "tavern") lamps.push([[east, north - site.half[1]], site.half[0] * 1.8]);
    for (const [x, y] of lampsOf(site.style, site.half)) lamps.push([[east + x, north - y + 1], 6.5]);
  }
  const rooms = new Set();
  for (const figure of camera.scale < FIGURES_FROM ? [] : visible) {
    const room = land.sites.get(figure.citizen.inside ?? -1);
    if (room && !rooms.has(room)) lamps.push([room.at, room.half[0] * (isAwake(figure) ? 2.2 : 1.4)]);
    else if (!room && isAwake(figure)) lamps.push([figure.shownAt, 2.8]);
    rooms.add(room);
  }
  if (view.striking && view.raider?.[0] === "dragon") lamps.push([view.striking, 14]);
  return lamps;
}

/** Lit windows and lamps. @param {Pen} pen @param {Moment} moment @param {Cast} cast @param {number} dark */
function drawGlows(pen, { camera }, { sites, roofed }, dark) {
  if (dark === 0 || camera.scale < FIGURES_FROM) return;
  pen.globalAlpha = dark;
  for (const site of sites) {
    const isLit = roofed.get(site)?.some(isAwake) || site.style === "tavern";
    drawAt(pen, site.at, () => {
      for (const [x, y] of (isLit && site.plan?.windows) || []) drawWindow(pen, x, y, "#ffd977");
      for (const [x, y] of lampsOf(site.style, site.half)) box(pen, "#fff0b8", x - 0.18, y - 2.6, 0.36, 0.42);
    });
  }
  pen.globalAlpha = 1;
}

/** On a roof, the faces of those under it. @param {Pen} pen @param {Moment} moment @param {Cast} cast */
function drawFaces(pen, { camera }, { roofed, size }) {
  for (const [site, inside] of roofed) {
    const [faces, step] = [Math.min(inside.length, MAX_FACES), size * 0.8];
    const [west, north] = [site.at[0] - ((faces - 1) * step) / 2, site.at[1] + site.half[1] * FACES_AT];
    const isShown = camera.scale >= 7 && inside.some(isAwake);
    if (isShown) box(pen, "#2b2230a0", west - step * 0.8, -north - step * 0.75, (faces + 0.6) * step, step * 1.5, step);
    inside.forEach((figure, nth) => {
      figure.shownAt = isShown ? [west + Math.min(nth, faces - 1) * step, north] : figure.at;
      if (!isShown || nth >= faces) return;
      drawAt(pen, figure.shownAt, () => {
        pen.scale(size * 0.95, size * 0.95);
        pen.translate(0, 1.55);
        drawHead(pen, figure.looks, [], false, isAwake(figure) ? 0 : 0.05);
      });
    });
  }
}

/** The dragon turns by degrees, from where it last pointed. */
let dragonAngle = 0;

/** @param {Pen} pen @param {Moment} moment @param {Cast} cast */
function drawRaid(pen, { figures: { raider }, view, land, seconds }, { size }) {
  for (const site of view.struck.flatMap((place) => land.sites.get(place) ?? [])) {
    for (const share of [-0.5, 0.1, 0.6]) {
      const [x, y] = [site.at[0] + share * site.half[0], -site.at[1] - Math.abs(share)];
      drawFire(pen, [x, y], [x + 0.5, y - 3.5], seconds + share, 1.1);
    }
  }
  if (!raider || view.raider?.[0] !== "dragon") return;
  const [prey, length] = [view.striking, 1.25 * Math.max(1, size * 0.8)];
  const wanted = prey ? Math.atan2(prey[1] - raider.at[1] - DRAGON_HEIGHT, prey[0] - raider.at[0]) : raider.heading;
  dragonAngle += Math.atan2(Math.sin(wanted - dragonAngle), Math.cos(wanted - dragonAngle)) * 0.15;
  const [cos, sin] = [Math.cos(dragonAngle), Math.sin(dragonAngle)];
  // Its mouth is over the point where the world has it.
  const mouth = [raider.at[0], raider.at[1] + DRAGON_HEIGHT];
  const middle = [mouth[0] - cos * 5.4 * length, mouth[1] - sin * 5.4 * length];
  for (const isShadow of [true, false]) {
    drawAt(pen, isShadow ? [middle[0] + 1.5, middle[1] - DRAGON_HEIGHT] : middle, () => {
      pen.rotate(-dragonAngle);
      pen.scale(length, length);
      drawDragon(pen, seconds, isShadow ? "#141a2030" : undefined);
    });
  }
  if (prey) drawFire(pen, [mouth[0], -mouth[1]], [prey[0], -prey[1] - 0.5], seconds, 2);
}
