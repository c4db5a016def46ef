// Moves people smoothly between one view and the next.

import { clamp, hash, mix } from "./art/paint.js";
import { looksOf } from "./art/people.js";

/** @typedef {import("./types.js").Point} Point */
/** @typedef {import("./types.js").Citizen} Citizen */

/** Someone who is found this many metres away has been put there, and has not walked. */
const LEAP = 60;
const STRIDE_METRES = 1.3;

export class Mover {
  /** The way that it last went, in radians from east to north. */
  heading = 0;
  /** How many strides it has made, while it is moving. @type {number | undefined} */
  stride;
  #from;
  #to;

  /** @param {Point} at */
  constructor(at) {
    this.at = this.#from = this.#to = at;
  }

  /** @param {Point} to */
  aim(to) {
    const [east, north] = [to[0] - this.#to[0], to[1] - this.#to[1]];
    const moved = Math.hypot(east, north);
    [this.#from, this.#to] = [moved > LEAP ? to : this.at, to];
    if (moved > 0.01) this.heading = Math.atan2(north, east);
    this.stride = moved > 0.01 ? (this.stride ?? 0) : undefined;
  }

  /** @param {number} share Of the time from the last view to the next. */
  advance(share) {
    if (this.stride === undefined && this.at[0] === this.#to[0] && this.at[1] === this.#to[1]) return;
    const at = mix(this.#from, this.#to, clamp(share));
    if (this.stride !== undefined) this.stride += Math.min(0.12, Math.hypot(at[0] - this.at[0], at[1] - this.at[1]) / STRIDE_METRES);
    this.at = at;
  }
}

export class Figure extends Mover {
  /** @param {Citizen} citizen */
  constructor(citizen) {
    super(citizen.at);
    this.citizen = citizen;
    this.looks = looksOf(citizen.index);
    /** The middle of what was last drawn for them, which may be a face on their roof. */
    this.shownAt = citizen.at;
  }
}

export class Figures {
  /** @type {Map<number, Figure>} */
  all = new Map();
  /** @type {Mover | null} */
  raider = null;
  #seenAt = 0;
  #gapMs = 100;

  /** @param {import("./types.js").View} view */
  constructor(view) {
    this.visitor = new Mover(view.visitor);
  }

  /** @param {import("./types.js").View} view @param {number} now */
  see(view, now) {
    // A little longer than the usual gap, so that nobody waits for a late view.
    this.#gapMs += (clamp((now - this.#seenAt) * 1.15, 60, 600) - this.#gapMs) * 0.3;
    this.#seenAt = now;
    const crowd = view.crowd.map(([index, at, state, inside]) => ({ index, at, state, inside }));
    this.all = new Map([...view.citizens, ...crowd].map((citizen) => {
      const figure = this.all.get(citizen.index) ?? new Figure(citizen);
      figure.citizen = citizen;
      // Each keeps to their own part of the road.
      figure.aim(citizen.at.map((part, axis) => (citizen.state === "walking" ? part + hash(citizen.index, axis) - 0.5 : part)));
      return [citizen.index, figure];
    }));
    this.visitor.aim(view.visitor);
    this.raider = view.raider && (this.raider ?? new Mover(view.raider[1]));
    if (view.raider) this.raider?.aim(view.raider[1]);
  }

  /** @param {number} now */
  advance(now) {
    const share = (now - this.#seenAt) / this.#gapMs;
    for (const mover of [this.visitor, this.raider, ...this.all.values()]) mover?.advance(share);
  }
}
