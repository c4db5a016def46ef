// What the server tells a participant's page. The other end is apps/study/src/web/view.rs.

/**
 * @typedef {object} Question
 * @property {string} key
 * @property {"yes-no" | "scale" | "choice" | "choices" | "ranking" | "comparison" | "text"} type
 * @property {string} text
 * @property {string | null} about The name of the player that it is about.
 * @property {string[]} options
 * @property {[number, number] | null} range
 * @property {[string, string] | null} ends
 * @property {boolean} partial
 * @property {boolean} optional
 */

/** @typedef {{ stage: "form", step: string, heading: string, text: string, questions: Question[] }} FormView */

/**
 * @typedef {object} MatchView
 * @property {"match"} stage
 * @property {"hanabi" | "hunt" | "outside" | "clips"} game
 * @property {number} round
 * @property {number} attempt Above 1 if the match has been started over.
 * @property {string} heading
 * @property {number} seconds
 * @property {{ name: string, skin: string }} you
 * @property {string | null} url
 * @property {Question[] | null} report
 */

/** @typedef {{ round: number, attempt: number, heading: string, questions: Question[] }} ReportSubject The part of a `MatchView` that a report is about. */

/** @typedef {{ stage: "waiting", paused: boolean, cut_short: boolean } | { stage: "check" } | { stage: "over", text: string }} OtherView */
/** @typedef {(FormView | MatchView | OtherView) & { title: string, code: string, stamp: string }} View */

/** This participant's link, which every request starts with. */
export const link = location.pathname;

/** @param {number} ms */
export const pause = (ms) => new Promise((later) => setTimeout(later, ms));
