// Words on the map. Each is left out if it would cover an earlier one.

import { box, shape } from "./art/paint.js";

/** @typedef {import("./types.js").Pen} Pen */

const MAX_LETTERS = 42;
const SANS = "system-ui, sans-serif";
const FONTS = { name: `600 11px ${SANS}`, note: `10.5px ${SANS}`, place: "italic 600 11px Georgia, serif", speech: `600 11.5px ${SANS}` };

/** Text is slow to draw, so each label is kept as a picture. @type {Map<string, HTMLCanvasElement>} */
const pictures = new Map();
const MAX_PICTURES = 1500;

export class Labels {
  /** @type {number[][]} */
  #taken = [];
  #pen;
  #sharpness;

  /** @param {Pen} pen It draws in the page's pixels. @param {number} sharpness */
  constructor(pen, sharpness) {
    this.#pen = pen;
    this.#sharpness = sharpness;
  }

  /** Keeps later words off a rectangle. @param {number[]} edges Left, top, right and bottom. */
  reserve(edges) {
    this.#taken.push(edges);
  }

  /** A name with a note under it, hanging from a pixel. @param {number[]} pixel @param {string} name @param {string} [note] */
  person(pixel, name, note, colour = "#ffffff") {
    return this.#put(pixel, 0, [[name, FONTS.name, colour], ...(note ? [[note, FONTS.note, "#ffe9b0"]] : [])], "outline");
  }

  /** @param {number[]} pixel @param {string} name */
  place(pixel, name) {
    return this.#put(pixel, 0, [[name, FONTS.place, "#4a3320"]], "#fbf1dccc");
  }

  /** A bubble that stands on a pixel. @param {number[]} pixel @param {string} text */
  speech([x, y], text, colour = "#2b2230") {
    if (this.#put([x, y - 5], 1, [[text, FONTS.speech, colour]], "#ffffff")) shape(this.#pen, "#ffffff", x - 4, y - 7, x + 4, y - 7, x, y);
  }

  /** @param {number[]} pixel @param {number} rise The share of it that is above the pixel. @param {string[][]} lines Text, font and colour. @param {string} back */
  #put([x, y], rise, lines, back) {
    const picture = this.#picture(lines, back);
    const [width, height] = [picture.width / this.#sharpness, picture.height / this.#sharpness];
    const [left, top] = [Math.round(x - width / 2), Math.round(y - height * rise)];
    const edges = [left + 3, top + 2, left + width - 3, top + height - 2];
    if (this.#taken.some((other) => edges[0] < other[2] && other[0] < edges[2] && edges[1] < other[3] && other[1] < edges[3])) return false;
    this.reserve(edges);
    this.#pen.drawImage(picture, left, top, width, height);
    return true;
  }

  /** @param {string[][]} lines @param {string} back */
  #picture(lines, back) {
    const key = JSON.stringify([lines, back, this.#sharpness]);
    const known = pictures.get(key);
    if (known) return known;
    if (pictures.size > MAX_PICTURES) pictures.clear();
    const canvas = document.createElement("canvas");
    const pen = /** @type {Pen} */ (canvas.getContext("2d"));
    const texts = lines.map(([text]) => ([...text].length > MAX_LETTERS ? `${[...text].slice(0, MAX_LETTERS - 1).join("")}…` : text));
    const widths = lines.map(([, font], nth) => Object.assign(pen, { font }).measureText(texts[nth]).width);
    const [width, height] = [Math.ceil(Math.max(...widths)) + (back === "outline" ? 6 : 14), lines.length * 12 + 7];
    Object.assign(canvas, { width: Math.ceil(width * this.#sharpness), height: Math.ceil(height * this.#sharpness) });
    pen.scale(this.#sharpness, this.#sharpness);
    if (back !== "outline") box(pen, back, 0, 0, width, height, 9);
    lines.forEach(([, font, fillStyle], nth) => {
      Object.assign(pen, { font, fillStyle, textAlign: "center", lineJoin: "round", lineWidth: 3.2, strokeStyle: "#20281fd9" });
      if (back === "outline") pen.strokeText(texts[nth], width / 2, 13.5 + nth * 12);
      pen.fillText(texts[nth], width / 2, 13.5 + nth * 12);
    });
    pictures.set(key, canvas);
    return canvas;
  }
}
