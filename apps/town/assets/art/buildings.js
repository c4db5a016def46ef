// Buildings, seen from the south and from above. Each is drawn round its middle, and stays on its own ground.

import { SHADOW, TURN, box, dice, hash, line, oneOf, oval, shape, trace } from "./paint.js";
import { PETALS, SNOW, STONE, WOOD, awning, barrel, bush, crate, rock } from "./props.js";

/** @typedef {import("../types.js").Pen} Pen */
/** @typedef {import("./props.js").Finish} Finish */
/** @typedef {import("../land.js").Site} Site */

/** Each is its lit side, its shaded side and its lines. */
const ROOFS = {
  thatch: ["#dcb566", "#b98f4a", "#98723a"],
  tile: ["#cf6f4d", "#a9533d", "#8a4033"],
  brick: ["#b85a4b", "#934440", "#763536"],
  slate: ["#71869f", "#566882", "#445269"],
  shingle: ["#9d7653", "#7c5a42", "#624534"],
  copper: ["#62a596", "#47837c", "#366965"],
};
const PLASTER = ["#f3e6c8", "#efdcb6", "#f4e9d8", "#ecd3b9", "#e3e0c6"];
const PAINT = ["#3f7189", "#9b4437", "#4f7d4c", "#6c4a33", "#b5812f"];

/** @type {Record<string, {roofs: (keyof ROOFS)[], wall?: number, stone?: boolean, gable?: boolean}>} */
const KINDS = {
  house: { roofs: ["thatch", "thatch", "tile", "brick", "shingle", "slate"] },
  tavern: { roofs: ["brick", "tile"], wall: 3.9, gable: false },
  temple: { roofs: ["slate"], wall: 3, stone: true, gable: true },
  store: { roofs: ["copper", "tile"], wall: 3, gable: false },
  smithy: { roofs: ["slate"], stone: true, gable: false },
  mill: { roofs: ["thatch"], wall: 3, gable: true },
  workshop: { roofs: ["shingle"], gable: true },
  hall: { roofs: ["copper", "slate"], wall: 3.4, stone: true, gable: false },
  tower: { roofs: ["slate"], wall: 4.4, stone: true, gable: false },
};

/** The measures of a building, which its lights and smoke need too. @param {import("../land.js").Styled} site */
export function planOf({ style, half: [w, h], seed }) {
  const [kind, roll] = [KINDS[style], dice(seed)];
  if (!kind) return null;
  const wall = Math.min(kind.wall ?? 2.4, h * 1.1);
  const [eaves, gable] = [h - wall, kind.gable ?? roll() < 0.4];
  const across = w > 4.6 ? [-0.74, -0.38, 0.38, 0.74] : w > 2 ? [-0.58, 0.58] : [];
  const windows = across.map((share) => [share * w, h - 1.35]);
  if (wall > 3.5) windows.push(...[0, ...across].map((share) => [share * w, h - 3.05]));
  else if (gable) windows.push([0, eaves - 0.55]);
  const hasHearth = ["house", "tavern", "smithy", "store"].includes(style);
  return {
    w, h, eaves, gable, windows,
    back: -h - 0.7,
    stone: kind.stone ?? false,
    roof: ROOFS[oneOf(kind.roofs, roll())],
    plaster: oneOf(PLASTER, roll()),
    paint: oneOf(PAINT, roll()),
    chimney: hasHearth ? [w * oneOf([-0.5, 0.5], roll()), -h * 0.62 - 1.1] : null,
  };
}

/** @typedef {NonNullable<ReturnType<typeof planOf>>} Plan */

/** @param {Pen} pen @param {Site} site @param {Plan} plan @param {Finish} finish */
export function drawBuilding(pen, site, plan, finish) {
  const { w, h, eaves, back, chimney } = plan;
  shape(pen, SHADOW, -w, h, -w + 0.7, h + 0.55, w + 1.7, h + 0.55, w + 1.7, back + 2.4, w, back + 1);
  drawFront(pen, site, plan, finish);
  box(pen, "#2a1c1830", -w, eaves, 2 * w, plan.gable ? 0 : 0.55);
  (plan.gable ? gabledRoof : hippedRoof)(pen, plan, finish.snow ? [SNOW, "#c6d4e8", "#93a6c2"] : plan.roof, finish.fine);
  if (!finish.fine) return;
  if (chimney) {
    const [x, y] = chimney;
    box(pen, "#00000024", x, y + 0.7, 1, 0.9);
    box(pen, STONE.mid, x - 0.4, y, 0.8, 1.4);
    box(pen, STONE.light, x - 0.5, y - 0.2, 1, 0.5, 0.08);
    box(pen, "#3a3335", x - 0.28, y - 0.08, 0.56, 0.24);
  }
  EXTRAS[site.style]?.(pen, plan, dice(site.seed + 1));
}

/** @param {Pen} pen @param {Site} site @param {Plan} plan @param {Finish} finish */
function drawFront(pen, { seed, style }, { w, h, eaves, gable, stone, plaster, paint, windows }, { fine }) {
  const top = eaves - (gable ? w * 0.62 : 0);
  const outline = [-w, h, -w, eaves, 0, top, w, eaves, w, h];
  shape(pen, stone ? STONE.light : style === "workshop" ? WOOD.light : plaster, ...outline);
  if (!fine) return;
  pen.save();
  trace(pen, outline);
  pen.clip();
  if (stone) {
    for (let row = 0, y = h; y > top; row++, y -= 0.45) {
      for (let x = -w - (row % 2) * 0.45; x < w; x += 0.9) {
        box(pen, `rgb(70 66 80 / ${0.04 + 0.2 * hash(seed, row, x * 10)})`, x, y - 0.4, 0.84, 0.39);
      }
    }
  } else if (style === "workshop") {
    for (let x = -w; x < w; x += 0.5) line(pen, WOOD.mid, 0.05, x, h, x, top);
  } else {
    for (const share of [-0.98, -0.24, 0.24, 0.98]) line(pen, WOOD.dark, 0.17, share * w, h, share * w, top);
    for (const y of [h - 2.3, eaves]) line(pen, WOOD.dark, 0.16, -w, y, w, y);
    for (const side of [-1, 1]) line(pen, WOOD.dark, 0.12, side * w, h - 1.5, side * (w - 0.7), h - 2.3);
    box(pen, STONE.mid, -w, h - 0.42, 2 * w, 0.42);
  }
  pen.restore();
  for (const [x, y] of windows) {
    if (!stone) box(pen, paint, x - 0.68, y - 0.42, 1.36, 0.84);
    drawWindow(pen, x, y, "#46607a");
    if (style === "house" && y > eaves && hash(seed, 5) < 0.5) {
      box(pen, "#4a8848", x - 0.55, y + 0.4, 1.1, 0.22, 0.1);
      for (const along of [-0.35, 0, 0.35]) oval(pen, oneOf(PETALS, hash(seed, 6)), x + along, y + 0.42, 0.12);
    }
  }
  drawDoor(pen, h, paint, style === "house" ? 0.55 : 0.75);
}

/** @param {Pen} pen @param {number} x @param {number} y @param {string} glass */
export function drawWindow(pen, x, y, glass) {
  box(pen, glass, x - 0.38, y - 0.42, 0.76, 0.84);
  box(pen, WOOD.dark, x - 0.035, y - 0.42, 0.07, 0.84);
  box(pen, WOOD.dark, x - 0.38, y - 0.035, 0.76, 0.07);
}

/** @param {Pen} pen @param {number} y @param {string} paint @param {number} half */
function drawDoor(pen, y, paint, half) {
  box(pen, WOOD.dark, -half - 0.12, y - 1.92, 2 * half + 0.24, 1.92, [half, half, 0, 0]);
  box(pen, paint, -half, y - 1.8, 2 * half, 1.8, [half, half, 0, 0]);
  line(pen, "#00000033", 0.05, 0, y - 1.8, 0, y);
  oval(pen, "#f3d27a", half * 0.55, y - 0.85, 0.07);
  box(pen, STONE.light, -half - 0.25, y - 0.05, 2 * half + 0.5, 0.4, 0.1);
}

/** Courses of tiles or straw across one slope. @param {Pen} pen @param {number[]} slope @param {string} colour @param {(course: number) => number[]} course */
function courses(pen, slope, colour, course, count = 0) {
  pen.save();
  trace(pen, slope);
  pen.clip();
  pen.globalAlpha = 0.55;
  for (let nth = 1; nth < count; nth++) {
    const ends = course(nth / count);
    pen.setLineDash([]);
    line(pen, colour, 0.06, ...ends);
    pen.setLineDash([0.06, 0.62, 0.06, 0.8]);
    pen.lineDashOffset = hash(nth, count) * 2;
    pen.lineCap = "butt";
    line(pen, colour, 0.42, ...course((nth - 0.5) / count));
  }
  pen.restore();
}

/** @param {Pen} pen @param {Plan} plan @param {string[]} colours @param {boolean} fine */
function hippedRoof(pen, { w, eaves, back }, [lit, shaded, lines], fine) {
  const [side, foot, ridge, hip] = [w + 0.45, eaves + 0.2, back + (eaves - back) * 0.24, w * 0.66];
  shape(pen, shaded, -side, foot, -side, ridge + 0.3, -hip, back, hip, back, side, ridge + 0.3, side, foot);
  const front = [-side, foot, -hip, ridge, hip, ridge, side, foot];
  shape(pen, lit, ...front);
  if (!fine) return;
  shape(pen, "#ffffff2c", -side, foot, -side, ridge + 0.3, -hip, back, -hip, ridge);
  shape(pen, "#00000020", side, foot, side, ridge + 0.3, hip, back, hip, ridge);
  const level = (/** @type {number} */ share) => ridge + (foot - ridge) * share;
  courses(pen, front, lines, (share) => [-side, level(share), side, level(share)], Math.round((foot - ridge) / 0.5));
  line(pen, lines, 0.16, ...front, -side, foot);
}

/** @param {Pen} pen @param {Plan} plan @param {string[]} colours @param {boolean} fine */
function gabledRoof(pen, { w, eaves, back }, [lit, shaded, lines], fine) {
  const [side, rise] = [w + 0.45, w * 0.66];
  const [foot, rear] = [eaves + 0.3, Math.min(eaves - 1, back + rise * 0.62)];
  for (const way of [-1, 1]) {
    const slope = [0, foot - rise, way * side, foot, way * side, rear, 0, rear - rise];
    shape(pen, way < 0 ? lit : shaded, ...slope);
    if (!fine) continue;
    courses(pen, slope, lines, (share) => [way * side * share, foot, way * side * share, rear - rise], Math.round(side / 0.5));
    line(pen, "#2a1c1830", 0.4, 0, foot - rise + 0.3, way * w, foot + 0.05);
    line(pen, WOOD.dark, 0.22, 0, foot - rise, way * side, foot);
  }
  if (fine) line(pen, lines, 0.2, 0, foot - rise, 0, rear - rise);
}

/** What tells one trade from another. @type {Record<string, (pen: Pen, plan: Plan, roll: import("./paint.js").Dice) => void>} */
const EXTRAS = {
  house(pen, { w, h }, roll) {
    const side = oneOf([-1, 1], roll());
    if (roll() < 0.7) bush(pen, side * (w - 0.1), h + 0.35, roll(0.5, 0.75));
    if (roll() < 0.4) barrel(pen, -side * (w - 0.3), h + 0.45);
  },
  tavern(pen, { w, h }) {
    line(pen, WOOD.dark, 0.14, w - 0.2, h - 3.1, w + 1.5, h - 3.1);
    box(pen, WOOD.dark, w + 0.15, h - 2.95, 1.3, 1.3, 0.2);
    box(pen, "#f2c14e", w + 0.42, h - 2.55, 0.6, 0.7, 0.08);
    line(pen, "#f2c14e", 0.1, w + 1, h - 2.4, w + 1.25, h - 2.35, w + 1.22, h - 2.05, w + 1, h - 2.02);
    oval(pen, "#fffaf0", w + 0.72, h - 2.58, 0.36, 0.15);
    for (const along of [0.2, 1]) barrel(pen, -w + along, h + 0.55);
  },
  temple(pen, { w, eaves }) {
    const foot = eaves - w * 0.66 - 0.3;
    box(pen, STONE.light, -1, foot - 2.3, 2, 2.5);
    box(pen, "#00000022", 0.45, foot - 2.3, 0.55, 2.5);
    box(pen, "#39364a", -0.5, foot - 1.9, 1, 1.4, [0.5, 0.5, 0, 0]);
    box(pen, "#f2c14e", -0.28, foot - 1.45, 0.56, 0.62, [0.28, 0.28, 0, 0]);
    shape(pen, ROOFS.copper[0], -1.35, foot - 2.2, 0, foot - 4.9, 1.35, foot - 2.2);
    shape(pen, ROOFS.copper[1], 0.3, foot - 2.2, 0, foot - 4.9, 1.35, foot - 2.2);
    oval(pen, "#f2c14e", 0, foot - 5, 0.22);
    oval(pen, STONE.dark, 0, eaves - 0.6, 0.95);
    for (let nth = 0; nth < 6; nth++) oval(pen, PETALS[1 + (nth % 3)], Math.cos((nth * TURN) / 6) * 0.5, eaves - 0.6 + Math.sin((nth * TURN) / 6) * 0.5, 0.25);
  },
  store(pen, { w, h, paint }) {
    awning(pen, -w - 0.1, h - 2.7, 2 * w + 0.2, 0.9, paint);
    ["#e2543f", "#f0b53c", "#7fb549"].forEach((goods, nth) => crate(pen, w - 0.5 - nth * 0.95, h + 0.5, goods));
    barrel(pen, -w + 0.5, h + 0.5);
  },
  smithy(pen, { w, h }) {
    box(pen, "#2d2528", w * 0.58 - 1, h - 1.9, 2, 1.9, [0.9, 0.9, 0, 0]);
    oval(pen, "#f2702e", w * 0.58, h - 0.5, 0.7, 0.42);
    oval(pen, "#ffd45e", w * 0.58, h - 0.42, 0.38, 0.22);
    box(pen, WOOD.mid, -w + 0.9, h + 0.1, 0.6, 0.55);
    shape(pen, "#454a57", -w + 0.3, h - 0.35, -w + 1.8, h - 0.35, -w + 1.5, h + 0.15, -w + 0.9, h + 0.15);
  },
  workshop(pen, { w, h }) {
    for (const [along, up] of [[0, 0], [0.6, 0], [1.2, 0], [0.3, 0.5], [0.9, 0.5]]) {
      oval(pen, WOOD.dark, w - 1.4 + along, h + 0.3 - up, 0.33);
      oval(pen, "#e0bc85", w - 1.4 + along, h + 0.3 - up, 0.24);
    }
  },
  mill(pen, { w, h }) {
    for (const along of [0.3, 1]) box(pen, "#efe3c4", -w + along, h - 0.3, 0.66, 0.85, 0.28);
  },
  hall(pen, { h, eaves }) {
    for (const x of [-1.45, 1.05]) box(pen, "#efeade", x, eaves, 0.4, h - eaves + 0.2);
    shape(pen, "#efeade", -2, eaves + 0.5, 0, eaves - 1, 2, eaves + 0.5);
  },
  tower(pen, { w, eaves, paint }) {
    for (let x = -w; x < w - 0.4; x += 1.3) box(pen, STONE.light, x, eaves - 0.5, 0.8, 0.9);
    for (const x of [-1.8, 1.1]) shape(pen, paint, x, eaves + 0.6, x + 0.7, eaves + 0.6, x + 0.7, eaves + 2.6, x + 0.35, eaves + 2.2, x, eaves + 2.6);
  },
};

/** @param {Pen} pen @param {Plan} plan @param {number} angle */
export function drawSails(pen, { w, eaves }, angle) {
  pen.translate(0, eaves - w * 0.5);
  pen.rotate(angle);
  for (let sail = 0; sail < 4; sail++) {
    pen.rotate(TURN / 4);
    box(pen, "#fbf4e2ee", w * 0.25, 0, w * 0.9, w * 0.27);
    for (let rib = 0; rib < 5; rib++) box(pen, WOOD.light, w * (0.25 + rib * 0.222), 0, 0.07, w * 0.27);
    line(pen, WOOD.dark, 0.16, 0, 0, w * 1.18, 0);
  }
  oval(pen, WOOD.dark, 0, 0, 0.35);
}

/** A hideout, dug into a mound. @param {Pen} pen @param {Site} site @param {Finish} finish */
export function drawCellar(pen, { half: [w, h] }, { snow }) {
  oval(pen, SHADOW, 0.7, h * 0.55, w + 0.6, h * 0.6);
  box(pen, snow ? "#d5e1ee" : "#5c9147", -w - 0.2, -h, 2 * w + 0.4, 2 * h, [w, w, 0.8, 0.8]);
  oval(pen, snow ? SNOW : "#79ad55", -w * 0.15, -h * 0.25, w * 0.78, h * 0.62);
  box(pen, STONE.mid, -1.45, h - 2.5, 2.9, 2.5, [1.45, 1.45, 0, 0]);
  for (let nth = 0; nth <= 6; nth++) oval(pen, STONE.light, Math.cos((nth * TURN) / 12) * 1.15, h - 1.05 - Math.sin((nth * TURN) / 12) * 1.15, 0.27);
  drawDoor(pen, h, WOOD.mid, 0.65);
  rock(pen, -w + 0.4, h, 0.55);
}

/** A building with its roof off, furnished from its markers. @param {Pen} pen @param {Site} site */
export function drawInterior(pen, { half: [w, h], at, markers, plan, style, seed }) {
  const stone = plan?.stone ?? true;
  const top = plan ? Math.min(plan.back, -h) - (plan.gable ? w * 0.27 : 0) : -h - 0.5;
  box(pen, WOOD.dark, -w - 0.5, top, 2 * w + 1, h - top + 0.1, 0.25);
  box(pen, stone ? STONE.mid : (plan?.plaster ?? ""), -w - 0.2, top + 0.3, 2 * w + 0.4, -h - top + 0.3);
  box(pen, stone ? "#b9b2a4" : "#cfa670", -w - 0.2, -h + 0.5, 2 * w + 0.4, 2 * h - 0.7);
  for (let y = -h + 1.1; y < h - 0.3; y += stone ? 1 : 0.55) box(pen, "#00000018", -w - 0.2, y, 2 * w + 0.4, 0.05);
  box(pen, "#00000022", -w - 0.2, -h + 0.5, 2 * w + 0.4, 0.3);
  box(pen, STONE.light, -0.7, h - 0.25, 1.4, 0.5);
  if (style === "temple") box(pen, "#a8433f", -0.6, -h + 1.4, 1.2, 2 * h - 1.6);
  else if (plan) oval(pen, `${plan.paint}66`, 0, h * 0.35, w * 0.42, h * 0.3);
  if (plan?.chimney) {
    box(pen, STONE.dark, plan.chimney[0] - 0.8, -h - 0.4, 1.6, 1.3, 0.1);
    box(pen, "#2d2528", plan.chimney[0] - 0.5, -h, 1, 0.9, [0.5, 0.5, 0, 0]);
    oval(pen, "#ffa63d", plan.chimney[0], -h + 0.65, 0.32, 0.25);
  }
  if (style === "house") box(pen, WOOD.mid, -w + 0.1, h - 1.9, 1.1, 1.3, 0.15);
  else for (const along of [0.3, 1.1]) barrel(pen, w - along, -h + 1.2);
  markers.forEach(([activity, [east, north]], nth) => {
    const [x, y] = [east - at[0], at[1] - north];
    if (Math.abs(x) > w || Math.abs(y) > h) return;
    if (activity === "sleep") {
      box(pen, WOOD.dark, x - 0.5, y - 1.05, 1, 1.75, 0.12);
      box(pen, "#fbf6ea", x - 0.42, y - 0.95, 0.84, 1.55, 0.12);
      box(pen, oneOf(PAINT, hash(seed, nth)), x - 0.42, y - 0.45, 0.84, 1.05, 0.1);
    } else if (activity === "drink" || activity === "eat") {
      oval(pen, WOOD.dark, x + 0.5, y + 0.12, 0.5, 0.36);
      oval(pen, WOOD.mid, x + 0.5, y, 0.5, 0.36);
    } else if (activity === "browse") {
      crate(pen, x + 0.6, y, oneOf(PETALS, hash(seed, nth)));
    } else {
      box(pen, activity === "work" ? WOOD.dark : WOOD.mid, x - 0.65, y + 0.1, 1.3, activity === "work" ? 0.55 : 0.3, 0.08);
    }
  });
}
