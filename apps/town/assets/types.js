// What the server sends. `src/watch` and `src/why` make it.

/** @typedef {number[]} Point Metres east and north. */
/** @typedef {CanvasRenderingContext2D} Pen */

/**
 * @typedef {object} Place
 * @property {number} index
 * @property {string} name
 * @property {string} kind
 * @property {Point} at
 * @property {Point} half Metres from its middle to its sides.
 * @property {boolean} sheltered
 * @property {[string, Point][]} markers
 */

/** @typedef {{places: Place[], roads: [Point, Point, number][], rivers: Point[][]}} Land */

/**
 * @typedef {object} Citizen
 * @property {number} index
 * @property {Point} at
 * @property {string} state
 * @property {number | null} inside The place whose roof they are under.
 * @property {string} [name] This and the rest are left out for a crowd.
 * @property {string} [activity]
 * @property {string} [doing]
 * @property {string[]} [roles]
 * @property {boolean} [talking]
 * @property {string | null} [gesture]
 * @property {string} [pose]
 * @property {Point | null} [facing]
 * @property {string | null} [response]
 * @property {string | null} [telling]
 */

/** @typedef {{index: number, name: string, at: Point, died: string}} Grave */
/** @typedef {{citizen: number | null, regard: string, text: string}} Attended */

/**
 * @typedef {object} View
 * @property {string} time
 * @property {number} hour
 * @property {number} speed
 * @property {number | null} kept_speed What it manages, if that is less.
 * @property {string} weather
 * @property {boolean} weather_held
 * @property {Point} visitor
 * @property {[string, Point] | null} raider
 * @property {Point | null} striking
 * @property {number[]} struck
 * @property {Citizen[]} citizens
 * @property {[number, Point, string, number | null][]} crowd
 * @property {Point[]} way The chosen citizen's walk.
 * @property {Grave[]} graves
 * @property {string[]} events
 * @property {[number, string][]} answers
 * @property {{at: Point | null, attended: Attended | null, tracker: string | null, trouble: string | null}} gaze
 * @property {{edition: number, note: string | null, error: string | null}} edits
 */

/** @typedef {{index: number, name: string}} Named */
/** @typedef {{time: string, from: Named, to: Named, place: string | null}} Telling */
/** @typedef {{id: string, text: string, knowers: number[], tellings: Telling[]}} Rumour */

/** @typedef {{name: string, value: string}} Pair */
/** @typedef {{depth: number, label: string, status: "success" | "failure" | "running"}} Step */

/**
 * @typedef {object} Why
 * @property {string} citizen
 * @property {number} index
 * @property {string} sentence
 * @property {boolean} alive
 * @property {string[]} reasons
 * @property {string[]} path
 * @property {Step[]} steps
 * @property {Pair[]} facts
 * @property {string[]} roles
 * @property {{name: string, level: number}[]} needs
 * @property {{level: number, text: string}} opinion
 * @property {{id: string, text: string, source: string}[]} memories
 * @property {(Named & {kind: string, alive: boolean})[]} relations
 * @property {{day: number, clock: string, text: string}[]} diary
 */

export {};
