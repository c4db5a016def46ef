// Finds citizens by name, whatever the letter case or accents.

import { el, fill } from "/assets/shared/dom.js";
import { request } from "/assets/shared/request.js";

const MAX_OFFERED = 8;

/** The letters whose strokes and joins Unicode does not count as accents. @type {Record<string, string>} */
const PLAIN = { ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th", ς: "σ", "’": "'" };

/** @param {string} text */
function fold(text) {
  const bare = text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "");
  return bare.replace(/[^ -~]/g, (letter) => PLAIN[letter] ?? letter).replace(/\s+/g, " ").trim();
}

/**
 * Returns a function to call when the town's citizens may have changed.
 * @param {HTMLFormElement} form @param {HTMLInputElement} field @param {HTMLElement} list @param {(index: number) => void} choose
 */
export function searchIn(form, field, list, choose) {
  /** Fetched when they are first wanted, since there may be a million. @type {Promise<string[][]> | null} */
  let names = null;

  /** A whole name comes first, then those that begin so. */
  async function matches() {
    names ??= request("town/names").then((/** @type {(string | null)[]} */ all) => all.map((name) => [name ?? "", fold(name ?? "")]));
    const [all, typed] = [await names, fold(field.value)];
    const words = typed.split(" ");
    const found = all.flatMap(([name, folded], index) =>
      typed && words.every((word) => folded.includes(word)) ? [{ index, name, rank: folded === typed ? 0 : folded.startsWith(typed) ? 1 : 2 }] : [],
    );
    return found.sort((one, other) => one.rank - other.rank);
  }

  /** @param {number} index */
  function take(index) {
    form.reset();
    fill(list);
    field.blur();
    choose(index);
  }

  async function offer() {
    const found = await matches();
    const more = found.length - MAX_OFFERED;
    fill(
      list,
      ...found.slice(0, MAX_OFFERED).map(({ index, name }) => el("li", {}, el("button", { type: "button", class: "link", onclick: () => take(index) }, name))),
      more > 0 && el("li", { class: "muted" }, `and ${more.toLocaleString("en")} more`),
      found.length === 0 && field.value.trim() && el("li", { class: "muted" }, `Nobody matches “${field.value.trim()}”.`),
    );
    return found;
  }

  const forget = () => void (names = null);
  field.addEventListener("input", () => offer().catch(forget));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    offer().then(([first]) => first && take(first.index), forget);
  });
  return forget;
}
