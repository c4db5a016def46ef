// All that stands still, for one square of the map: grass, water, roads, places and trees.

import { drawBuilding, drawCellar } from "./buildings.js";
import { drawGround, reeds } from "./grounds.js";
import { box, clamp, drawAt, hash, line, mix, noise, oneOf, oval, sheet } from "./paint.js";
import { PETALS, WATER, WOOD, bush, fir, rock, tree } from "./props.js";

/** @typedef {import("../types.js").Pen} Pen */
/** @typedef {import("../land.js").Land} Land */
/** @typedef {import("../land.js").Area} Area */
/** @typedef {import("./props.js").Finish} Finish */

export const GRASS = "#86b45c";
const GREENS = [[108, 160, 80], [158, 193, 102]];
const WHITES = [[212, 224, 236], [246, 249, 252]];
const RIVER_METRES = 4.6;
/** How far anything is drawn from the point that it stands on. */
const OVERHANG = 7;
const SHADES = 16;
const shades = sheet(SHADES + 3, SHADES + 3);

/** @param {Pen} pen @param {Land} land @param {Area} area @param {number} scale Pixels in a metre. @param {boolean} snow */
export function drawCountry(pen, land, area, scale, snow) {
  const finish = { fine: scale >= 3.2, snow };
  const [west, south, east, north] = area;
  const wider = [west - OVERHANG, south - OVERHANG, east + OVERHANG, north + OVERHANG];
  Object.assign(pen, { lineCap: "round", lineJoin: "round" });
  drawGrass(pen, area, snow);
  if (scale >= 7 && !snow) drawTufts(pen, area);
  for (const river of land.rivers) drawRiver(pen, river.filter(([x]) => x > west - 20 && x < east + 20), finish);
  drawRoads(pen, land, wider, finish, scale);

  /** @type {[number, () => void][]} */
  const standing = land.sitesIn(wider).map((site) => [
    site.sheltered ? site.at[1] - site.half[1] : site.at[1] + site.half[1] + OVERHANG,
    () => drawAt(pen, site.at, () => {
      if (site.style === "cellar") drawCellar(pen, site, finish);
      else if (site.plan) drawBuilding(pen, site, site.plan, finish);
      else drawGround(pen, site, finish);
    }),
  ]);
  eachCell(wider, scale < 1.6 ? 8 : 4, (x, y, draw) => {
    const wooded = clamp((noise(x / 75, y / 75, 3) * 0.75 + noise(x / 22, y / 22, 4) * 0.25 - 0.5) * 6);
    if (draw > 0.11 + 0.72 * wooded || !land.isClear(x, y)) return;
    const [kind, size] = [hash(x * 9, y * 9, 1), (1.5 + hash(x * 9, y * 9, 2)) * (scale < 1.6 ? 1.7 : 1)];
    if (kind < 0.3 - wooded * 0.25 || !land.isClear(x, y + size * 1.6)) {
      if (finish.fine) standing.push([y, () => (kind < 0.07 ? rock : bush)(pen, x, -y, size * 0.38)]);
    } else if (noise(x / 50, y / 50, 5) + kind * 0.3 > 0.8) standing.push([y, () => fir(pen, x, -y, size, finish)]);
    else standing.push([y, () => tree(pen, x, -y, size, Math.floor(kind * 1e6), finish)]);
  });
  standing.sort((one, other) => other[0] - one[0]).forEach(([, draw]) => draw());
}

/** Visits one random point in each square of a grid. @param {Area} area @param {number} metres @param {(east: number, north: number, draw: number) => void} visit */
function eachCell([west, south, east, north], metres, visit) {
  for (let row = Math.floor(south / metres) - 1; row * metres < north + 1; row++) {
    for (let column = Math.floor(west / metres) - 1; column * metres < east + 1; column++) {
      visit((column + hash(column, row, 11)) * metres, (row + hash(column, row, 12)) * metres, hash(column, row, 13));
    }
  }
}

/** A few shades, which the browser blends as it enlarges them. @param {Pen} pen @param {Area} area @param {boolean} snow */
function drawGrass(pen, [west, , east, north], snow) {
  const [step, side, [dark, light]] = [(east - west) / SHADES, SHADES + 3, snow ? WHITES : GREENS];
  const image = shades.createImageData(side, side);
  for (let nth = 0; nth < side * side; nth++) {
    const [x, y] = [west + ((nth % side) - 1) * step, north - (Math.floor(nth / side) - 1) * step];
    const lightness = 0.55 * (1 - noise(x / 75, y / 75, 3)) + 0.45 * (step > 9 ? 0.5 : noise(x / 13, y / 13));
    image.data.set([...mix(dark, light, lightness), 255], nth * 4);
  }
  shades.putImageData(image, 0, 0);
  pen.drawImage(shades.canvas, west - 1.5 * step, -north - 1.5 * step, side * step, side * step);
}

/** @param {Pen} pen @param {Area} area */
function drawTufts(pen, area) {
  eachCell(area, 1.9, (x, north, draw) => {
    if (draw < 0.3) line(pen, "#4f8a4155", 0.08, x - 0.2, -north - 0.28, x - 0.05, -north, x, -north - 0.38, x + 0.07, -north, x + 0.24, -north - 0.25);
    else if (draw > 1.32 - noise(x / 9, north / 9, 8) * 0.6) oval(pen, oneOf(PETALS, noise(x / 14, north / 14, 9) * 0.7), x, -north, 0.11);
  });
}

/** @param {Pen} pen @param {number[][]} course @param {Finish} finish */
function drawRiver(pen, course, { fine, snow }) {
  const points = course.flatMap(([x, north]) => [x, -north]);
  line(pen, snow ? "#c6d3e0" : "#679a52", RIVER_METRES + 2.6, ...points);
  line(pen, snow ? "#eef4f9" : "#d3c493", RIVER_METRES + 1.2, ...points);
  line(pen, WATER.mid, RIVER_METRES, ...points);
  line(pen, "#4c9fc1", RIVER_METRES * 0.68, ...points);
  line(pen, "#4395b9", RIVER_METRES * 0.36, ...points);
  for (const [x, north] of fine ? course : []) {
    const [draw, bank] = [hash(x, 21), oneOf([-0.52, 0.58], hash(x, 22)) * RIVER_METRES];
    if (draw < 0.3) reeds(pen, x, bank - north);
    else if (draw < 0.42) rock(pen, x, bank - north, 0.45);
  }
}

/** @param {number} traffic */
const roadWidth = (traffic) => Math.min(3, 1.15 + 0.38 * Math.log2(traffic));

/** @param {Pen} pen @param {Land} land @param {Area} area @param {Finish} finish @param {number} scale */
function drawRoads(pen, land, area, { fine, snow }, scale) {
  const roads = land.roadsIn(area);
  const layers = /** @type {const} */ ([[snow ? "#cdd4dc" : "#a9ad6c", 0.7], [snow ? "#c2c3c6" : "#d6bf8d", 0]]);
  for (const [colour, wider] of layers.slice(fine ? 0 : 1)) {
    for (const [from, to, traffic] of roads) line(pen, colour, Math.max(1 / scale, roadWidth(traffic) + wider), from[0], -from[1], to[0], -to[1]);
  }
  for (const [from, to, traffic] of scale >= 7 ? roads : []) {
    const [width, count] = [roadWidth(traffic) * 0.8, Math.hypot(to[0] - from[0], to[1] - from[1]) * Math.min(4, 0.7 + traffic / 3)];
    for (let nth = 0; nth < Math.min(count, 200); nth++) {
      const [x, north] = mix(from, to, nth / count).map((part, axis) => part + (hash(from[0] * 9, nth, axis) - 0.5) * width);
      oval(pen, nth % 2 ? "#8f774a30" : "#fff6dc55", x, -north, 0.2, 0.13);
    }
  }
  for (const [from, to, traffic] of roads) {
    const crossing = land.crossing(from, to);
    if (!crossing) continue;
    const angle = Math.atan2(from[1] - to[1], to[0] - from[0]);
    const [reach, half] = [(RIVER_METRES / 2 + 1.3) / Math.max(0.45, Math.abs(Math.sin(angle))), roadWidth(traffic) / 2 + 0.4];
    drawAt(pen, crossing, () => {
      pen.rotate(angle);
      box(pen, "#17384a55", -reach + 1, -half - 0.5, 2 * reach - 2, 2 * half + 1);
      box(pen, WOOD.mid, -reach, -half, 2 * reach, 2 * half);
      for (let along = -reach; fine && along < reach - 0.3; along += 0.5) box(pen, WOOD.light, along, -half, 0.42, 2 * half);
      for (const side of [-half, half]) {
        line(pen, WOOD.dark, 0.22, -reach, side, reach, side);
        for (const share of [-1, -0.33, 0.33, 1]) oval(pen, WOOD.dark, share * reach, side, 0.24);
      }
    });
  }
}
