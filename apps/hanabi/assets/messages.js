// What the server and the page say to each other. The other end is apps/hanabi/src/web/messages.rs.

/** @typedef {{ suit: number, rank: number }} Card */
/** @typedef {[number, number]} Spot Across and down the board, each from 0 to 1. */

/**
 * A card in a hand, and what its holder has been told.
 * @typedef {object} Held
 * @property {number} id Counts up as cards are drawn; 0 for those dealt.
 * @property {Card} [card] Absent for one's own cards until the game is over.
 * @property {number[]} suits Those that the clues leave open.
 * @property {number[]} ranks
 * @property {boolean} clued
 * @property {boolean} touched Whether the last move was a clue that touched it.
 */

/** @typedef {{ yours: boolean, text: string, gaze?: string }} Line */

/**
 * @typedef {object} Position
 * @property {number} turn
 * @property {boolean} your_turn
 * @property {Held[]} yours Oldest first.
 * @property {Held[]} theirs
 * @property {number[]} stacks
 * @property {number[][]} discards Copies, by suit and then rank.
 * @property {number} tokens
 * @property {number} strikes
 * @property {number} deck
 * @property {number} score
 * @property {number | null} turns_left
 * @property {Card | null} revealed The card that the last move played or discarded.
 * @property {Line | null} last
 * @property {string | null} ending
 */

/**
 * @typedef {object} Eyes
 * @property {"none" | "pointer" | "tracker"} kind
 * @property {string} label
 * @property {string | null} trouble Why a tracker is giving nothing.
 * @property {boolean} needs_check
 * @property {number | null} error_deg
 */

/**
 * @typedef {object} State
 * @property {"state"} type
 * @property {number} game
 * @property {string} partner
 * @property {Position} position
 * @property {Line[]} log
 * @property {Eyes} eyes
 * @property {boolean} [uses_gaze] Absent in a blinded game.
 * @property {[string, number][]} [trust] Each cue, in percent. Also absent there.
 * @property {string | null} notice
 */

/** @typedef {{ type: "fixation", id: number, at: Spot, ms: number }} Fixation */
/** @typedef {{ type: "checked", error_deg: number, error_px: number }} Checked */
/** @typedef {{ type: "look_taken" } | { type: "look_missed" | "check_failed", reason: string } | Checked} CheckReply */
/** @typedef {State | Fixation | CheckReply | { type: "gaze", at: Spot | null } | { type: "refused", reason: string }} Update */

/** @typedef {{ play: number } | { discard: number } | { suit: number } | { rank: number }} Move */

/**
 * One turn of a finished game, as it stood before the move.
 * @typedef {object} Frame
 * @property {Position} position
 * @property {Line | null} line
 * @property {string | null} reason
 * @property {string | null} without_gaze
 * @property {{ playable: number, useless: number, likeliest: string }[]} odds
 * @property {{ at: Spot, ms: number }[]} fixations
 */

export {};
