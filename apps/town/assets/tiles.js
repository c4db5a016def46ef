// Keeps pictures of the land in squares, so that a frame only has to copy them.

import { GRASS, drawCountry } from "./art/country.js";
import { sheet } from "./art/paint.js";
import { SNOW } from "./art/props.js";
import { widened } from "./land.js";

/** @typedef {import("./types.js").Pen} Pen */
/** @typedef {import("./camera.js").Camera} Camera */
/** @typedef {{pixels: number, snow: boolean, edition: number, tiles: Map<string, HTMLCanvasElement>}} Layer `pixels` are the screen's own, in a metre. */

const SIDE = 256;
const BUDGET_MS = 9;
/** A zoom has ended when the scale has not changed for this long. */
const SETTLED_MS = 120;
const SPARE_TILES = 80;
/** A tile needs the land this far round it, for what overhangs. */
const SURROUNDS = 32;

export class Tiles {
  /** The last whole picture lies under the one that is being made. @type {Layer[]} */
  #layers = [];
  #zoomed = { pixels: 0, at: 0 };
  /** Whether the last frame had every tile. */
  whole = false;

  /** The land that the tiles in view need. @param {Camera} camera */
  static needs(camera) {
    return widened(camera.area, (1.6 * SIDE) / camera.pixels + SURROUNDS);
  }

  /** @param {Pen} pen @param {Camera} camera @param {import("./land.js").Land} land @param {boolean} snow @param {number} edition */
  draw(pen, camera, land, snow, edition) {
    const [now, { pixels }] = [performance.now(), camera];
    if (pixels !== this.#zoomed.pixels) this.#zoomed = { pixels, at: now };
    const last = this.#layers.at(-1);
    const stretch = Math.abs(Math.log(pixels / (last?.pixels ?? pixels)));
    if (last?.snow !== snow || last.edition !== edition || stretch > (now - this.#zoomed.at > SETTLED_MS ? 0 : 0.45)) {
      this.#layers = [...this.#layers.slice(0, 1), { pixels, snow, edition, tiles: new Map() }];
    }
    const layer = this.#layers[this.#layers.length - 1];
    const inView = squares(camera, layer);
    for (const { key, area } of inView) {
      if (layer.tiles.has(key) || !land.covers(widened(area, SURROUNDS)) || performance.now() > now + BUDGET_MS) continue;
      const tile = sheet(SIDE, SIDE);
      tile.setTransform(layer.pixels, 0, 0, layer.pixels, -area[0] * layer.pixels, area[3] * layer.pixels);
      drawCountry(tile, land, area, layer.pixels / camera.sharpness, snow);
      layer.tiles.set(key, tile.canvas);
    }
    this.whole = inView.every(({ key }) => layer.tiles.has(key));
    if (this.whole) this.#layers = [layer];
    if (layer.tiles.size > inView.length + SPARE_TILES) {
      const wanted = new Set(inView.map(({ key }) => key));
      for (const key of layer.tiles.keys()) if (!wanted.has(key)) layer.tiles.delete(key);
    }

    pen.resetTransform();
    pen.fillStyle = snow ? SNOW : GRASS;
    if (!this.whole) pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
    const [left, top] = camera.origin;
    for (const { tiles, pixels: made } of this.#layers) {
      const side = SIDE * (pixels / made);
      for (const [key, tile] of tiles) {
        const [column, row] = key.split(" ").map(Number);
        pen.drawImage(tile, Math.round(left + column * side), Math.round(top + row * side), Math.ceil(side), Math.ceil(side));
      }
    }
  }
}

/** The squares in view, from the middle outwards. @param {Camera} camera @param {Layer} layer */
function squares({ area: [west, south, east, north] }, { pixels }) {
  const metres = SIDE / pixels;
  const found = [];
  for (let row = Math.floor(-north / metres); row * metres < -south; row++) {
    for (let column = Math.floor(west / metres); column * metres < east; column++) {
      const area = [column, -row - 1, column + 1, -row].map((part) => part * metres);
      found.push({ key: `${column} ${row}`, area, away: Math.hypot(area[0] + area[2] - west - east, area[1] + area[3] - south - north) });
    }
  }
  return found.sort((one, other) => one.away - other.away);
}
