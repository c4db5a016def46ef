// Coaches a first game: suggests each move, and says which convention or cue lies behind it.

import { el, fill } from "/assets/shared/dom.js";
import { request } from "/assets/shared/request.js";
import { handsOf } from "./board.js";
import { SUITS, withShapes } from "./cards.js";

/** @typedef {import("./messages.js").State} State */
/** @typedef {import("./messages.js").Advice} Advice */

const COACHED = "tacit-hanabi-coached";
const PLACES = ["first", "second", "third", "fourth", "fifth"];

/** @type {Record<string, (card: string, percent: number | null) => string>} The server names the lesson: see web/advice.rs. */
const LESSONS = {
  "play-clue": (card) => `That asks for the ${card}. A clue is about one card: the chop if it touches it, or else the newest that was not clued before.`,
  "proving-clue": (card) => `That shows that the ${card} fits: after this clue, whatever it can still be is playable.`,
  "touching-clue": (card) => `That touches the ${card}, which fits now. The clue does not single it out, so its holder may need another.`,
  "indirect-clue": (card) => `It does not touch the ${card}, but helps with it: a clue also says what the other cards are not.`,
  "delayed-clue": (card) => `That asks for the ${card}, once the clued cards that come before it have been played.`,
  "link-clue": (card) => `It touches a card that cannot be played yet, and so tells whoever holds the ${card} to play that first.`,
  "save-clue": (card) => `That saves the ${card} from being discarded: it is on the chop, and a clued card is kept.`,
  "fix-clue": (card) => `The ${card} could be misplayed, and this clue warns that it does not fit.`,
  "asked-to-play": () => "A clue means “play this”, unless it saves your chop. Trust it, though you cannot see the card.",
  prompted: () => "A clue asked for a card that does not fit yet. That promises that this clued card of yours comes before it.",
  finessed: () => "A clue asked for a card that does not fit yet, and you can see no link to it. That promises that your newest unclued card is the link.",
  "known-playable": () => "Whatever this card can still be, it fits a stack. The marks on it show what is not ruled out.",
  "likely-playable": (_, percent) => `This is a risk: from the clues so far, the chance that it fits is about ${percent}%.`,
  gamble: (_, percent) => `This is a risk, with about ${percent}% to fit. But the game is nearly over, so a guess costs less than a card left in your hand.`,
  useless: () => "This card is of no more use, and a discard wins a clue back.",
  chop: () => "With nothing better to do, discard your chop: your oldest unclued card. If it mattered, a partner would have saved it.",
  stall: () => "You cannot afford a discard now, so pass the turn with a clue that does no harm.",
  other: () => "Nothing is urgent, and this risks least.",
};

/** One a turn, in this order. */
const ASIDES = [
  "You see every hand but your own. The chop is the card that its holder would discard next.",
  "A white frame marks a clued card, and the signs at its foot are what its holder cannot rule out.",
  "“!” marks a last copy. If one reaches a partner's chop, save it with a clue.",
  "To remember what a clue meant, pick the card and write a note on it.",
];

export class Coach {
  #on = remembered() === null;
  #asked = "";
  #node;
  #board;

  /**
   * @param {HTMLElement} node Gets the words.
   * @param {import("./board.js").Board} board
   */
  constructor(node, board) {
    this.#node = node;
    this.#board = board;
  }

  get on() {
    return this.#on;
  }

  /** Once it has been turned off, it stays off on later visits. */
  set on(on) {
    this.#on = on;
    if (!on) remembered("yes");
  }

  /** @param {State | null} state Null while the coach has nothing to do. */
  async follow(state) {
    const asked = state?.position.your_turn ? JSON.stringify([state.game, state.position.turn, readsGaze(state)]) : "";
    if (asked === this.#asked) return;
    this.#asked = asked;
    this.#node.classList.add("past");
    this.#board.node.querySelector(".suggested")?.classList.remove("suggested");
    /** @type {Advice | null} */
    const advice = asked ? await request("play/advice").catch(() => null) : null;
    if (state && asked === this.#asked && advice?.turn === state.position.turn) this.#advise(advice, state);
  }

  /**
   * @param {Advice} advice
   * @param {State} state
   */
  #advise(advice, state) {
    const { seat, slot, words } = suggestion(advice, state);
    const { about, lesson, percent } = advice;
    const why = LESSONS[lesson](about ? `${SUITS[about[0]]} ${about[1]}` : "", percent);
    const gaze = ["play-clue", "touching-clue"].includes(lesson) && about && readsGaze(state) && gazeTip(about[0], state);
    const aside = ASIDES[state.log.filter((line) => line.seat === 0).length];
    this.#board.hands[seat].slots[slot].classList.add("suggested");
    this.#node.classList.remove("past");
    fill(
      this.#node,
      el("p", {}, el("b", {}, ...withShapes(words)), " ", ...withShapes(why)),
      gaze && el("p", { class: "said" }, ...withShapes(gaze)),
      aside && el("p", { class: "muted" }, aside),
    );
  }
}

/**
 * The card to pick for the advised move, and the move in words.
 * @param {Advice} advice
 * @param {State} state
 */
function suggestion({ move, about }, { position, partners }) {
  if ("play" in move || "discard" in move) {
    const [verb, slot] = "play" in move ? ["Play", move.play] : ["Discard", move.discard];
    return { seat: 0, slot, words: `${verb} your ${PLACES[position.yours.length - 1 - slot]} card.` };
  }
  const seat = move.to ?? 1;
  const cards = handsOf(position)[seat].map(({ card }) => card);
  const touched = cards.map((card) => ("suit" in move ? card?.suit === move.suit : card?.rank === move.rank));
  const meant = cards.findLastIndex((card, slot) => touched[slot] && card?.suit === about?.[0] && card?.rank === about?.[1]);
  const named = "suit" in move ? SUITS[move.suit] : `${move.rank}s`;
  return { seat, slot: meant < 0 ? touched.lastIndexOf(true) : meant, words: `Clue ${named} to ${partners[seat - 1]}.` };
}

/** A finger does not hover, so it cannot stand in for the eyes. */
export const canHover = () => !matchMedia("(hover: none) and (pointer: coarse)").matches;

/** @param {State} state */
function readsGaze({ uses_gaze, eyes }) {
  return uses_gaze && (eyes.kind === "pointer" ? canHover() : !eyes.trouble && !eyes.needs_check);
}

/**
 * @param {number} suit
 * @param {State} state
 */
function gazeTip(suit, { eyes }) {
  return `Before you clue, rest ${eyes.kind === "pointer" ? "the pointer" : "your eyes"} on that card, and then on the ${SUITS[suit]} stack. That says which card you mean, and that it plays.`;
}

/**
 * Reads, or first writes, whether this browser has been coached. Some browsers refuse to store.
 * @param {string} [value]
 */
function remembered(value) {
  try {
    if (value) localStorage.setItem(COACHED, value);
    return localStorage.getItem(COACHED);
  } catch {
    return null;
  }
}
