// Draws those who are far away or very many, by copying a few small pictures.

import { sheet } from "./art/paint.js";
import { drawFallen, drawPerson, looksOf } from "./art/people.js";

const KINDS = 36;
const ALARM = "#ff3b30";
/** The fewest of the page's pixels in a person's unit. */
const MIN_UNIT = 3;

/** @type {{unit: number, pictures: HTMLCanvasElement[]}} */
let made = { unit: 0, pictures: [] };

/** @param {number} unit Pixels. @param {number} kind One of the looks, or after them one who flees and one who has fallen. */
function picture(unit, kind) {
  const [half, height] = [Math.ceil(unit * (kind > KINDS ? 1.1 : 0.6)), Math.ceil(unit * 2.2)];
  const pen = sheet(2 * half, height);
  Object.assign(pen, { lineCap: "round" }).setTransform(unit, 0, 0, unit, half, height - unit * 0.18);
  if (kind > KINDS) drawFallen(pen, looksOf(kind));
  else drawPerson(pen, { ...looksOf(kind), ...(kind === KINDS && { coat: ALARM }) }, { seconds: 0 });
  return pen.canvas;
}

/** @param {import("./types.js").Pen} pen @param {import("./camera.js").Camera} camera @param {import("./figures.js").Figure[]} figures @param {number} size Metres in a person's unit. */
export function drawCrowd(pen, { pixels, sharpness, origin: [left, top] }, figures, size) {
  const unit = Math.round(Math.max(size * pixels, MIN_UNIT * sharpness));
  if (made.unit !== unit) made = { unit, pictures: [] };
  pen.save();
  pen.resetTransform();
  for (const { at, citizen: { index, state } } of figures) {
    const kind = state === "fleeing" ? KINDS : state === "dead" ? KINDS + 1 : index % KINDS;
    const image = (made.pictures[kind] ??= picture(unit, kind));
    // On whole pixels, a copy needs no smoothing.
    pen.drawImage(image, Math.round(left + at[0] * pixels - image.width / 2), Math.round(top - at[1] * pixels - image.height));
  }
  pen.restore();
}
