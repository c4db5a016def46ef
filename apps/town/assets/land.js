// The part of the land that the page has fetched, ready to be asked what lies where.

import { planOf } from "./art/buildings.js";
import { hash, mix } from "./art/paint.js";
import { styleOf } from "./art/styles.js";

/** @typedef {import("./types.js").Point} Point */
/** @typedef {number[]} Area West, south, east and north, in metres. */
/** @typedef {import("./types.js").Place & {style: string, seed: number}} Styled */
/** @typedef {Styled & {plan: import("./art/buildings.js").Plan | null}} Site */

const CELL_METRES = 2;

/** @param {Area} area @param {Point} point */
export const holds = ([west, south, east, north], [x, y]) => x >= west && x <= east && y >= south && y <= north;

/** @param {Area} area @param {number} metres */
export const widened = ([west, south, east, north], metres) => [west - metres, south - metres, east + metres, north + metres];

/** @param {Site} site */
export const groundOf = ({ at: [x, y], half: [w, h] }) => [x - w, y - h, x + w, y + h];

/** @param {Area} one @param {Area} other */
const overlap = (one, other) => one[0] <= other[2] && other[0] <= one[2] && one[1] <= other[3] && other[1] <= one[3];

export class Land {
  /** For each cell, whether a road, a place or water is too near for a tree. */
  #taken;
  #columns;
  #roads;

  /** @param {Area} area @param {import("./types.js").Land} fetched */
  constructor(area, { places, roads, rivers }) {
    this.area = area;
    this.rivers = rivers;
    this.#roads = roads;
    /** @type {Map<number, Site>} */
    this.sites = new Map(places.map((place) => {
      // By name, so that a house keeps its looks when the town's file is edited.
      const seed = [...place.name].reduce((sum, letter) => Math.floor(hash(sum, letter.codePointAt(0)) * 1e9), 0);
      const styled = { ...place, style: styleOf(place), seed };
      return [place.index, { ...styled, plan: place.sheltered ? planOf(styled) : null }];
    }));
    this.#columns = Math.ceil((area[2] - area[0]) / CELL_METRES) + 1;
    this.#taken = new Uint8Array(this.#columns * (Math.ceil((area[3] - area[1]) / CELL_METRES) + 1));
    for (const site of this.sites.values()) this.#take(widened(groundOf(site), 1));
    for (const [from, to] of roads) {
      const steps = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / CELL_METRES);
      for (let step = 0; step <= steps; step++) {
        const at = mix(from, to, step / Math.max(1, steps));
        this.#take(widened([...at, ...at], 1.4));
      }
    }
    for (const at of rivers.flat()) this.#take(widened([...at, ...at], 3));
  }

  /** @param {Area} area */
  #take(area) {
    if (!overlap(area, this.area)) return;
    const [left, bottom, right, top] = area.map((part, nth) => Math.max(0, Math.floor((part - this.area[nth % 2]) / CELL_METRES)));
    for (let row = bottom; row <= top; row++) {
      this.#taken.fill(1, row * this.#columns + left, row * this.#columns + Math.min(right + 1, this.#columns));
    }
  }

  /** @param {number} east @param {number} north */
  isClear(east, north) {
    const [column, row] = [east - this.area[0], north - this.area[1]].map((part) => Math.floor(part / CELL_METRES));
    return !this.#taken[row * this.#columns + column];
  }

  /** @param {Area} area */
  covers(area) {
    return holds(this.area, area) && holds(this.area, area.slice(2));
  }

  /** @param {Area} area */
  sitesIn(area) {
    return [...this.sites.values()].filter((site) => overlap(groundOf(site), area));
  }

  /** @param {Area} area */
  roadsIn(area) {
    return this.#roads.filter(([[x, y], [toX, toY]]) => overlap([Math.min(x, toX), Math.min(y, toY), Math.max(x, toX), Math.max(y, toY)], area));
  }

  /** Where a straight road crosses a river, if it does. @param {Point} from @param {Point} to */
  crossing(from, to) {
    for (const course of this.rivers) {
      const [before, after] = [from, to].map(([x, y]) => y - course[Math.round((x - course[0][0]) / (course[1][0] - course[0][0]))]?.[1]);
      if (before * after <= 0) return mix(from, to, before / (before - after || 1));
    }
    return null;
  }
}
