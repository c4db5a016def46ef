// Draws the town round the visitor, with north up.

/** @typedef {number[]} Point Metres east and north. */
/** @typedef {{name: string, kind: string, at: Point, sheltered: boolean}} Place */
/** @typedef {{index: number, at: Point, state: string, talking: boolean, gesture: string | null, pose: string}} Citizen */
/**
 * @typedef {object} View
 * @property {string} time
 * @property {number} hour
 * @property {number} speed
 * @property {string} weather
 * @property {Point} visitor
 * @property {[string, Point] | null} raider
 * @property {Citizen[]} citizens
 * @property {string[]} events
 */

/** @type {Record<string, string>} */
export const COLOURS = {
  walking: "#ffffff", busy: "#ffcb66", asleep: "#8fa8ff", fleeing: "#ff8f85", fighting: "#e879f9", dead: "#7a7f87",
};

/** @type {Record<string, string>} */
const GROUND = {
  home: "#6b5646", work: "#5d6470", hideout: "#7a4545", tavern: "#8a6a35", temple: "#6d6591", store: "#4f7180",
  square: "#66705f", market: "#7b7148", well: "#41708a", trough: "#41708a", grave: "#555e5c", hunting: "#264d2f",
};

const ACCENT = "#5fd4c5";
const PLACE_METRES = 5;
const PICK_PIXELS = 14;
const ACTION_MS = 250;

export class TownMap {
  /** Pixels in a metre. */
  scale = 5;
  /** @type {number | null} */
  selected = null;
  /** @type {View | null} */
  #view = null;
  /** Where each citizen is drawn, which glides towards where they are. @type {Map<number, Point>} */
  #shown = new Map();
  #middle = [0, 0];
  #drawnAt = 0;
  #action = { pose: "", at: 0 };
  #canvas;
  #pen;
  #places;

  /** @param {HTMLCanvasElement} canvas @param {Place[]} places */
  constructor(canvas, places) {
    this.#canvas = canvas;
    this.#pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.#places = places;
  }

  /** Metres from the middle to a corner. */
  get radius() {
    return Math.hypot(this.#canvas.clientWidth, this.#canvas.clientHeight) / 2 / this.scale + PLACE_METRES;
  }

  /** @param {number} factor */
  zoom(factor) {
    this.scale = Math.min(30, Math.max(0.8, this.scale * factor));
  }

  /** @param {View} view */
  show(view) {
    if (!this.#view) this.#middle = [...view.visitor];
    this.#view = view;
    this.#shown = new Map(view.citizens.map(({ index, at }) => [index, this.#shown.get(index) ?? [...at]]));
  }

  /** Has the visitor crouch, jump, strike or ping. @param {string} pose */
  act(pose) {
    this.#action = { pose, at: performance.now() };
  }

  /** The citizen nearest to a point of the canvas, if any is close. @param {number} x @param {number} y */
  pick(x, y) {
    let [nearest, least] = [/** @type {number | null} */ (null), PICK_PIXELS];
    for (const [index, at] of this.#shown) {
      const [left, top] = this.#pixel(at);
      const away = Math.hypot(left - x, top - y);
      if (away < least) [nearest, least] = [index, away];
    }
    return nearest;
  }

  /** @param {number} now */
  draw(now) {
    const [view, canvas, pen] = [this.#view, this.#canvas, this.#pen];
    if (!view) return;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    const sharp = [width, height].map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== sharp[0] || canvas.height !== sharp[1]) [canvas.width, canvas.height] = sharp;
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    const share = 1 - Math.exp((this.#drawnAt - now) / 90);
    this.#drawnAt = now;
    /** @param {Point} from @param {Point} to */
    const glide = (from, to) => to.forEach((part, axis) => (from[axis] += (part - from[axis]) * share));
    glide(this.#middle, view.visitor);

    pen.fillStyle = view.weather === "snowy" ? "#4c5a5c" : "#2f4535";
    pen.fillRect(0, 0, width, height);
    const reach = this.radius;
    const near = this.#places.filter(({ at }) => Math.hypot(at[0] - this.#middle[0], at[1] - this.#middle[1]) < reach);
    near.forEach((place) => this.#place(place));
    const night = Math.min(1, Math.max(0, (Math.abs(view.hour - 13) - 6) / 2.5));
    pen.fillStyle = `rgb(8 12 34 / ${0.55 * night + (view.weather === "pleasant" ? 0 : 0.15)})`;
    pen.fillRect(0, 0, width, height);
    if (this.scale >= 3) near.forEach((place) => this.#label(place));

    for (const citizen of view.citizens) {
      const at = this.#shown.get(citizen.index) ?? citizen.at;
      glide(at, citizen.at);
      const beat = now % (2 * ACTION_MS) < ACTION_MS ? citizen.pose : "";
      this.#figure(at, COLOURS[citizen.state], beat, citizen.index === this.selected);
    }
    this.#figure(this.#middle, ACCENT, now - this.#action.at < ACTION_MS ? this.#action.pose : "", true);
    this.#text("you", this.#middle, 19, ACCENT);
    for (const { index, gesture, talking } of view.citizens) {
      const at = this.#shown.get(index);
      if (at && (gesture || talking)) this.#text(gesture ?? "…", at, -13, gesture === "danger" ? COLOURS.fleeing : "#fff");
    }
    if (view.raider) this.#raider(...view.raider);
    if (view.weather === "rainy" || view.weather === "snowy") this.#rain(now, view.weather === "rainy" ? 12 : 2);
  }

  /** @param {Point} point */
  #pixel([x, y]) {
    const { clientWidth, clientHeight } = this.#canvas;
    return [clientWidth / 2 + (x - this.#middle[0]) * this.scale, clientHeight / 2 - (y - this.#middle[1]) * this.scale];
  }

  /** A roofed place is a square, and an open one a circle. @param {Place} place */
  #place({ kind, at, sheltered }) {
    const [pen, [x, y], half] = [this.#pen, this.#pixel(at), PLACE_METRES * this.scale];
    pen.fillStyle = GROUND[kind] ?? "#456343";
    pen.beginPath();
    pen.roundRect(x - half, y - half, 2 * half, 2 * half, sheltered ? half / 8 : half);
    pen.fill();
  }

  /** @param {Place} place */
  #label({ name, kind, at }) {
    const short = kind === "work" ? name.replace(/ \d+$/, "").split(" ").at(-1) ?? kind : kind;
    if (this.scale >= 10) this.#text(name, at, PLACE_METRES * this.scale + 11, "#c9d3c9");
    else if (kind !== "home") this.#text(short, at, PLACE_METRES * this.scale + 10, "#c9d3c9");
  }

  /** @param {string} text @param {Point} at @param {number} below Pixels. @param {string} colour */
  #text(text, at, below, colour) {
    const [pen, [x, y]] = [this.#pen, this.#pixel(at)];
    Object.assign(pen, { font: "11px system-ui, sans-serif", textAlign: "center", lineJoin: "round" });
    Object.assign(pen, { lineWidth: 3, strokeStyle: "#141b24cc", fillStyle: colour });
    pen.strokeText(text, x, y + below, 130);
    pen.fillText(text, x, y + below, 130);
  }

  /** @param {Point} at @param {string} colour @param {string} pose @param {boolean} ringed */
  #figure(at, colour, pose, ringed) {
    const [pen, [x, y], size] = [this.#pen, this.#pixel(at), Math.min(7, 1.5 + this.scale * 0.55)];
    Object.assign(pen, { fillStyle: colour, strokeStyle: "#141b24", lineWidth: 1 });
    pen.beginPath();
    pen.ellipse(x, y - (pose === "jump" ? 7 : 0), size, pose === "crouch" ? size / 2 : size, 0, 0, 2 * Math.PI);
    pen.fill();
    pen.stroke();
    Object.assign(pen, { strokeStyle: colour, lineWidth: 1.5 });
    pen.beginPath();
    if (pose === "ping") pen.arc(x, y, size + 14, 0, 2 * Math.PI);
    else if (pose === "strike") pen.arc(x, y, size + 7, -1, 1);
    else if (ringed) pen.arc(x, y, size + 3.5, 0, 2 * Math.PI);
    pen.stroke();
  }

  /** @param {string} name @param {Point} at */
  #raider(name, at) {
    const [pen, [x, y], size] = [this.#pen, this.#pixel(at), name === "dragon" ? 1.6 : 0.7];
    const wings = [[0, -9], [3, -3], [15, -8], [9, 3], [3, 3], [0, 13], [-3, 3], [-9, 3], [-15, -8], [-3, -3]];
    pen.fillStyle = "#f0483e";
    pen.beginPath();
    wings.forEach(([right, down]) => pen.lineTo(x + right * size, y + down * size));
    pen.fill();
    this.#text(name, at, 13 * size + 12, COLOURS.fleeing);
  }

  /** @param {number} now @param {number} length Of a drop, in pixels. */
  #rain(now, length) {
    const [pen, { clientWidth, clientHeight }] = [this.#pen, this.#canvas];
    const fallen = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : (now * length) / 40;
    Object.assign(pen, { strokeStyle: "#bcd4f088", lineWidth: length > 2 ? 1 : 2.5 });
    pen.beginPath();
    for (let drop = 0; drop < 160; drop++) {
      const [x, y] = [((drop * 0.618) % 1) * clientWidth, (drop * drop * 37 + fallen) % clientHeight];
      pen.moveTo(x, y);
      pen.lineTo(x - length / 4, y + length);
    }
    pen.stroke();
  }
}
