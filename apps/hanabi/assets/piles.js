// What lies between the hands: the stacks, the discards, and the score with its tokens and deck.

import { el, fill } from "/assets/shared/dom.js";
import { COPIES, RANKS, SUITS, burst, picture, shape } from "./cards.js";

/** @typedef {import("./messages.js").Position} Position */

/**
 * @param {string} kind
 * @param {number} full
 * @param {number} total
 */
function pips(kind, full, total) {
  const each = Array.from({ length: total }, (_, at) => el("i", { class: at < full ? "full" : null }));
  return el("span", { class: `pips ${kind}`, "aria-hidden": "true" }, ...each);
}

export class Stacks {
  piles = SUITS.map((name, suit) => el("div", { class: name, "data-place": `stack ${suit}`, role: "img" }));
  node = el("section", { class: "stacks", "aria-label": "Stacks" }, ...this.piles);

  /** @param {Position} position */
  show({ stacks }) {
    this.piles.forEach((pile, suit) => {
      const top = stacks[suit];
      if (pile.dataset.height === String(top)) return;
      pile.dataset.height = String(top);
      pile.style.setProperty("--height", String(top));
      pile.ariaLabel = `${SUITS[suit]} stack at ${top}`;
      const cards = RANKS.slice(0, top).map((rank) => picture(suit, rank, "face"));
      cards.forEach((card, at) => card.style.setProperty("--at", String(at)));
      fill(pile, top ? burst(top) : picture(suit, undefined, "empty"), ...cards);
    });
  }
}

export class Discards {
  cells = SUITS.map((_, suit) => RANKS.map((rank) => el("div", { "data-place": `discard ${suit} ${rank}`, role: "img" })));
  node = el("section", { class: "discards" }, el("h2", {}, "Discards"), ...this.cells.map((row) => el("div", { class: "suit" }, ...row)));

  /** @param {Position} position */
  show({ stacks, discards, parted }) {
    SUITS.forEach((name, suit) => {
      let reachable = true;
      RANKS.forEach((rank, at) => {
        const [cell, gone] = [this.cells[suit][at], discards[suit][at]];
        const needed = reachable && rank > stacks[suit] && gone > 0;
        const [lost, oneLeft] = [needed && gone === COPIES[at], needed && gone === COPIES[at] - 1];
        reachable &&= !lost;
        const latest = parted?.how !== "played" && parted?.card.suit === suit && parted.card.rank === rank;
        cell.className = [name, gone && "some", needed && "needed", lost && "lost", latest && "latest"].filter(Boolean).join(" ");
        const outcome = lost ? ", so its stack stops short" : oneLeft ? ", and one is left" : "";
        cell.title = cell.ariaLabel = `${name} ${rank}: ${gone} of ${COPIES[at]} discarded${outcome}`;
        cell.ariaHidden = String(gone === 0);
        const tag = (lost || oneLeft) && el("span", { class: "tag last-copy" }, lost ? "×" : "!");
        fill(cell, el("span", { class: "name" }, rank, shape(suit)), pips("copies", gone, COPIES[at]), tag);
      });
    });
  }
}

export class Status {
  score = el("p", { class: "score" });
  deck = el("span", { class: "deck" });
  #deckName = el("span");
  tokens = el("p", { class: "clues" });
  strikes = el("p", { class: "fuse" });
  node = el("div", { class: "status", "data-place": "control 1" }, this.score, el("p", { class: "draw" }, this.#deckName, this.deck), this.tokens, this.strikes);
  #drawn = "";

  /** @param {Position} position */
  show({ score, best_score, tokens, strikes, deck, turns_left, ending }) {
    const wanted = JSON.stringify([score, best_score, tokens, strikes, deck, turns_left, ending]);
    if (wanted === this.#drawn) return;
    this.#drawn = wanted;
    const unseen = (/** @type {number} */ count) => el("span", { class: "unseen" }, count);
    fill(this.score, el("span", {}, best_score < 25 ? `Score (${best_score} at best)` : "Score"), el("b", {}, score, el("small", {}, " / 25")));
    fill(this.tokens, el("span", {}, "Clues"), unseen(tokens), pips("tokens", tokens, 8));
    fill(this.strikes, el("span", {}, "Strikes"), unseen(strikes), pips("strikes", strikes, 3));
    const lastRound = turns_left !== null && !ending;
    fill(this.#deckName, lastRound ? "Turns left" : "Deck");
    fill(this.deck, lastRound ? turns_left : deck);
    this.deck.className = `deck ${lastRound ? "last-round" : deck ? "" : "spent"}`;
    this.deck.style.setProperty("--thickness", String(Math.ceil(deck / 10)));
  }
}
