// Chooses how a place looks, from its kind or, where that says little, from the words of its name.

/** @typedef {import("../types.js").Place} Place */

/** @type {Record<string, string>} */
const ROOFED = { home: "house", tavern: "tavern", temple: "temple", store: "store", market: "store", hideout: "cellar" };

/** @type {Record<string, string>} */
const OPEN = {
  home: "camp", hideout: "cellar", market: "market", store: "market", tavern: "market", square: "square", well: "well",
  trough: "trough", grave: "graveyard", view: "lookout", herbs: "meadow", quiet: "garden", secluded: "ruin",
  temple: "ruin", training: "yard",
};

/** @type {Record<string, RegExp>} */
const ROOFED_WORDS = {
  smithy: /\b(\w*smithy?|forge|foundry|armou?ry)\b/,
  mill: /\b(wind)?mill\b/,
  tavern: /\b(inn|tavern|pub|brewery)\b/,
  temple: /\b(temple|church|chapel|shrine|abbey)\b/,
  store: /\b(shop|store|bakery|butcher)\b/,
  tower: /\b(tower|keep|castle|barracks|prison|gate)\b/,
};

/** @type {Record<string, RegExp>} */
const OPEN_WORDS = {
  gate: /\b(gate|wall|post)\b/,
  pond: /\b(pond|lake|river|pool|harbou?r|docks?|pier|quay|jetty|beach|fishery|spring)\b/,
  marsh: /\b(marsh|swamp|bog|fen)\b/,
  heath: /\b(heath|moor|quarry|mine|hills?)\b/,
  orchard: /\b(orchard|vineyard|grove)\b/,
  wood: /\b(woods?|forest)\b/,
  field: /\b(fields?|farm)\b/,
  meadow: /\b(meadow|pasture|park|green)\b/,
  market: /\b(stalls?|fair)\b/,
};

/** @param {Place} place */
export function styleOf({ kind, name, sheltered }) {
  const [kinds, words] = sheltered ? [ROOFED, ROOFED_WORDS] : [OPEN, OPEN_WORDS];
  if (Object.hasOwn(kinds, kind)) return kinds[kind];
  const hinted = (/** @type {string} */ text) => Object.keys(words).find((style) => words[style].test(text.toLowerCase()));
  const usual = sheltered ? (kind === "work" ? "workshop" : "hall") : kind === "work" ? "field" : kind === "hunting" ? "wood" : "clearing";
  return hinted(kind) ?? hinted(name) ?? usual;
}
