// What the server and the page say to each other. The other end is apps/hanabi/src/web/messages.rs.

/** @typedef {{ suit: number, rank: number }} Card */
/** @typedef {[number, number]} Spot Across and down the board, each from 0 to 1. */

/**
 * A card in a hand, and what its holder has been told.
 * @typedef {object} Held
 * @property {number} id The same for as long as the card is held.
 * @property {Card} [card] Absent for one's own cards until the game is over.
 * @property {number[]} suits Those that the clues leave open.
 * @property {number[]} ranks
 * @property {boolean} clued
 * @property {boolean} touched Whether a clue has touched it since its holder last moved.
 * @property {Clue | null} touched_by The latest such clue.
 * @property {boolean} chop
 * @property {boolean} last_copy For one's own card, only if one can work that out.
 */

/** @typedef {{ suit: number } | { rank: number }} Clue */
/** @typedef {{ seat: number, text: string, brief?: string, strike?: boolean, said?: string, gaze?: string }} Line */
/** @typedef {{ seat: number, slot: number, card: Card, how: "played" | "misplayed" | "discarded" }} Parted */

/**
 * Seats count from the viewer's, which is 0.
 * @typedef {object} Position
 * @property {number} turn
 * @property {boolean} your_turn
 * @property {number | null} to_move
 * @property {number} hand_size
 * @property {Held[]} yours Oldest first.
 * @property {Held[]} theirs The next player's.
 * @property {Held[][]} further Those of the players after that.
 * @property {number[]} stacks
 * @property {number[][]} discards Copies, by suit and then rank.
 * @property {number} tokens
 * @property {number} strikes
 * @property {number} deck
 * @property {number} score
 * @property {number} best_score What the discards still allow.
 * @property {number | null} turns_left
 * @property {Parted | null} parted The card that the last move took from a hand.
 * @property {string | null} ending
 */

/**
 * @typedef {object} Eyes
 * @property {"none" | "pointer" | "tracker"} kind
 * @property {string} label
 * @property {string | null} trouble Why a tracker is giving nothing, in one line.
 * @property {string | null} details The same in full, with what to do.
 * @property {boolean} needs_check
 * @property {number | null} error_deg
 */

/**
 * @typedef {object} State
 * @property {"state"} type
 * @property {number} game
 * @property {string[]} partners
 * @property {string} [agent] Absent in a blinded game.
 * @property {Position} position
 * @property {Line[]} log
 * @property {Record<number, string>} notes By card.
 * @property {Eyes} eyes
 * @property {boolean} [uses_gaze] Also absent there.
 * @property {[string, number][]} [trust] Each cue, in percent. Also absent there.
 * @property {string | null} notice
 */

/** @typedef {{ type: "fixation", id: number, at: Spot, ms: number }} Fixation */
/** @typedef {{ type: "checked", error_deg: number, error_px: number, poor: boolean }} Checked */
/** @typedef {{ type: "look_taken" } | { type: "look_missed" | "check_failed", reason: string } | Checked} CheckReply */
/** @typedef {State | Fixation | CheckReply | { type: "gaze", at: Spot | null } | { type: "refused", reason: string }} Update */

/** @typedef {{ play: number } | { discard: number } | (Clue & { to?: number })} Move */
/** @typedef {{ turn: number, move: Move, lesson: string, about: [number, number] | null, percent: number | null }} Advice */
/** @typedef {{ agents: string[], about: Record<string, { description: string, coached: boolean }>, recording: boolean }} Choices */

/**
 * One turn of a finished game, as it stood before the move.
 * @typedef {object} Frame
 * @property {Position} position
 * @property {string | null} reason
 * @property {string | null} without_gaze
 * @property {{ playable: number, useless: number, likeliest: string }[]} odds
 * @property {{ at: Spot, ms: number }[]} fixations
 */

export {};
