// Where things are on a board.

/** @import {Piece, Point, Scene} from './types.js' */

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/** The distance between neighbouring spots, in the drawing's units. */
export const CELL = 100

/**
 * The scene in the drawing's units, and perhaps as seen from the far side.
 * @param {Scene} scene
 * @param {boolean} isTurned
 * @returns {Scene}
 */
export function scaled(scene, isTurned) {
  const scale = isTurned ? -CELL : CELL
  /** @type {<P extends Point>(point: P) => P} */
  const moved = point => ({...point, x: Math.round(point.x * scale), y: Math.round(point.y * scale)})
  return {
    ...scene,
    spots: scene.spots.map(moved),
    links: scene.links.map(link => ({...link, centre: link.centre && moved(link.centre)})),
    pieces: scene.pieces.map(piece => ({...piece, dx: piece.dx * scale, dy: piece.dy * scale})),
  }
}

/**
 * @param {Point} a
 * @param {Point} b
 */
export function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y)
}

/**
 * The item with the least cost. There is none if all cost infinitely much.
 * @template T
 * @param {Iterable<T>} items
 * @param {(item: T) => number} cost
 * @returns {T | undefined}
 */
export function least(items, cost) {
  let [best, lowest] = [/** @type {T | undefined} */ (undefined), Infinity]
  for (const item of items) if (cost(item) < lowest) [best, lowest] = [item, cost(item)]
  return best
}

/**
 * The box around some points.
 * @param {Point[]} points
 * @param {number} margin
 * @returns {Box}
 */
export function bounds(points, margin) {
  const [xs, ys] = [points.map(({x}) => x), points.map(({y}) => y)]
  const [x, y] = [Math.min(...xs) - margin, Math.min(...ys) - margin]
  return {x, y, width: Math.max(...xs) + margin - x, height: Math.max(...ys) + margin - y}
}

/**
 * The circle around some points, from the middle of their box.
 * @param {Point[]} points
 * @param {number} margin
 */
export function circleAround(points, margin) {
  const {x, y, width, height} = bounds(points, 0)
  const centre = {x: x + width / 2, y: y + height / 2}
  return {cx: centre.x, cy: centre.y, r: Math.max(...points.map(point => distance(point, centre))) + margin}
}

/**
 * A piece's middle, when it stands on its own spot or on another.
 * @param {Scene} scene
 * @param {Piece} piece
 * @returns {Point}
 */
export function centre(scene, piece, spot = piece.spot) {
  return {x: scene.spots[spot].x + piece.dx, y: scene.spots[spot].y + piece.dy}
}

/**
 * The spot that a point of the drawing means. Any part of a piece means the piece's spot.
 * @param {Scene} scene
 * @param {Piece[]} pieces
 * @param {Point} point
 */
export function spotAt(scene, pieces, point) {
  const near = least(scene.spots.keys(), spot => distance(scene.spots[spot], point))
  if (near === undefined || distance(scene.spots[near], point) > CELL * 0.72) return undefined
  const {x, y} = scene.spots[near]
  const covers = (/** @type {Piece} */ piece) => {
    const middle = centre(scene, piece)
    return Math.abs(x - middle.x) * 2 < piece.width * CELL && Math.abs(y - middle.y) * 2 < piece.height * CELL
  }
  return pieces.find(piece => piece.width * piece.height > 1 && covers(piece))?.spot ?? near
}

/**
 * Where a piece's middle is, once it has gone just far enough to cover a spot.
 * @param {Scene} scene
 * @param {Piece} piece
 * @param {number} spot
 * @returns {Point}
 */
export function landing(scene, piece, spot) {
  /** @type {(from: number, to: number, cells: number) => number} */
  const toward = (from, to, cells) => Math.max(to - ((cells - 1) * CELL) / 2, Math.min(from, to + ((cells - 1) * CELL) / 2))
  const [from, to] = [centre(scene, piece), scene.spots[spot]]
  return {x: toward(from.x, to.x, piece.width), y: toward(from.y, to.y, piece.height)}
}

/**
 * The nearest spot in a direction, favouring those that are straight ahead.
 * @param {Scene} scene
 * @param {number} from
 * @param {Point} direction Of length 1.
 */
export function neighbour(scene, from, direction) {
  return least(scene.spots.keys(), spot => {
    const [x, y] = [scene.spots[spot].x - scene.spots[from].x, scene.spots[spot].y - scene.spots[from].y]
    const [ahead, aside] = [x * direction.x + y * direction.y, Math.abs(x * direction.y - y * direction.x)]
    return ahead > 1 ? ahead + 2 * aside : Infinity
  })
}
