// What the server sends and takes. Only the type checker reads this file.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {name: string}} Spot */

/**
 * @typedef {object} Piece
 * @property {number} spot Its index in the scene's spots.
 * @property {number} width In cells.
 * @property {number} height
 * @property {number} dx From its spot to its centre.
 * @property {number} dy
 * @property {number | null} owner A seat.
 * @property {string} name
 * @property {string} characters Its name in Chinese.
 */

/** @typedef {{ends: number[], centre: Point | null}} Link */
/** @typedef {{terrain: 'star' | 'goal' | 'water' | 'trap' | 'den' | 'exit', owner: number | null, spots: number[]}} Region */
/** @typedef {'last' | 'left' | 'possible' | 'forbidden' | 'lifted' | 'winning' | 'dead' | 'territory'} MarkKind */
/** @typedef {{spot: number, kind: MarkKind, owner: number | null}} Mark */

/**
 * @typedef {object} Scene
 * @property {'crossings' | 'squares' | 'cloth' | 'links' | 'holes' | 'tray' | 'heaps'} surface
 * @property {Spot[]} spots
 * @property {Link[]} links
 * @property {Region[]} regions
 * @property {Piece[]} pieces
 * @property {Mark[]} marks
 * @property {string[][]} rows What stands before each heap, and after it.
 * @property {string[]} captions
 */

/** @typedef {{move: string, clicks: number[]}} Gesture */
/** @typedef {Gesture & {mark: string, prospects: string, line: string}} Candidate */
/** @typedef {{name: string, level: number | null}} Player */
/** @typedef {{seconds: number, overtime: string | null, isRunning: boolean}} Clock */
/** @typedef {Player & {title: string, clock: Clock | null}} Seat */

/**
 * @typedef {object} View
 * @property {string} game
 * @property {string[]} options
 * @property {number} revision Grows with every change.
 * @property {'person' | 'engine' | 'stalled' | 'counting' | 'over' | 'past'} phase
 * @property {string} status
 * @property {string[]} explanation
 * @property {string[]} warnings
 * @property {Seat[]} seats
 * @property {number | null} mover
 * @property {{seat: number, text: string, isForced: boolean}[]} moves
 * @property {number} ply How many of the moves the scene shows.
 * @property {Scene} scene
 * @property {Gesture[]} gestures
 * @property {boolean} canUndo
 * @property {boolean} canResign
 * @property {boolean} isStalled
 */

/** @typedef {{value: string, label: string}} Choice */
/** @typedef {{name: string, label: string, kind: 'flag' | 'list' | 'open', usual: string, values: Choice[]}} Option */
/** @typedef {{id: string, name: string, rules: string[], example: string, options: Option[], scene: Scene | null}} Entry */
/** @typedef {{language: string, phrases: Record<string, string>, games: Entry[], clocks: Choice[], levels: Choice[]}} Catalogue */
/** @typedef {{seats: string[], scene: Scene, position: string}} Preview */
/** @typedef {{id: string, game: string, about: string[], time: number}} Listed */

export {}
