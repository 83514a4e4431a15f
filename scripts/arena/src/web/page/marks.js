// What is pointed out on a board: by the scene, for the move in hand, and by the engine's advice.

/** @import {Candidate, Mark, Piece, Point, Scene} from './types.js' */

import {svg} from './dom.js'
import {CELL, centre, distance} from './geometry.js'
import {radius} from './pieces.js'

/**
 * A line around a spot, or around the block that stands there.
 * @param {Scene} scene
 * @param {Piece[]} pieces
 * @param {number} spot
 * @param {string} name
 */
export function halo(scene, pieces, spot, name) {
  const piece = pieces.find(piece => piece.spot === spot)
  const {x, y} = piece ? centre(scene, piece) : scene.spots[spot]
  if (scene.surface !== 'tray') return svg('circle', {cx: x, cy: y, r: Math.min(47, radius(scene) * (piece?.name ? 1.3 : 1.1)), class: name})
  const [width, height] = [(piece?.width ?? 1) * CELL - 8, (piece?.height ?? 1) * CELL - 8]
  return svg('rect', {x: x - width / 2, y: y - height / 2, width, height, rx: 10, class: name})
}

/**
 * @param {Point} point
 * @param {number} r
 * @param {string} name
 */
export function dot({x, y}, r, name) {
  return svg('circle', {cx: x, cy: y, r, class: name})
}

/**
 * A mark of the scene. A piece that is dead or lifted shows that itself.
 * @param {Scene} scene
 * @param {Mark} mark
 * @returns {SVGElement[]}
 */
export function drawMark(scene, {spot, kind, owner}) {
  const point = scene.spots[spot]
  const piece = scene.pieces.find(piece => piece.spot === spot)
  const isPlain = !piece?.name && scene.surface !== 'squares'
  const {x, y} = point
  switch (kind) {
    case 'last':
      return [isPlain ? dot(point, radius(scene) * 0.26, `last seat-${piece?.owner}`) : halo(scene, scene.pieces, spot, 'arrived')]
    case 'left':
      return scene.surface === 'tray' || piece ? [] : [dot(point, radius(scene) * 0.66, 'left')]
    case 'possible':
      return [dot(point, 11, 'possible')]
    case 'forbidden':
      return [svg('path', {d: `M${x - 17} ${y - 17}l34 34m0-34-34 34`, class: 'forbidden'})]
    case 'winning':
      return [halo(scene, scene.pieces, spot, 'winning')]
    case 'territory':
      return [svg('rect', {x: x - 17, y: y - 17, width: 34, height: 34, rx: 4, class: `territory seat-${owner}`})]
    case 'dead':
    case 'lifted':
      return []
  }
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {string} name
 */
function arrow(from, to, name) {
  const length = distance(from, to) - 24
  const turn = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI
  const d = `M24-6H${length - 24}v-12L${length} 0l-24 18v-12H24z`
  return svg('path', {d, transform: `translate(${from.x} ${from.y}) rotate(${turn})`, class: name})
}

/**
 * An arrow for each lift and drop of a move.
 * @param {Scene} scene
 * @param {number[]} clicks
 * @param {string} name
 */
export function arrows(scene, clicks, name) {
  const start = (/** @type {number} */ spot) => {
    const piece = scene.pieces.find(piece => piece.spot === spot)
    return piece ? centre(scene, piece) : scene.spots[spot]
  }
  return clicks.flatMap((spot, index) => (index % 2 === 1 ? [arrow(start(clicks[index - 1]), scene.spots[spot], name)] : []))
}

/**
 * Each candidate's worth, where its move ends. Where two end on one spot, the better is shown.
 * @param {Scene} scene
 * @param {Candidate[]} candidates Best first.
 */
export function drawCandidates(scene, candidates) {
  const shown = candidates.filter(({clicks}, rank) => clicks.length > 0 && candidates.findIndex(other => other.clicks.at(-1) === clicks.at(-1)) === rank)
  const name = (/** @type {Candidate} */ candidate) => (candidate === candidates[0] ? 'candidate best' : 'candidate')
  const r = radius(scene) * (scene.surface === 'crossings' ? 0.95 : 0.7)
  const badge = (/** @type {Candidate} */ candidate) => {
    const {x, y} = scene.spots[candidate.clicks[candidate.clicks.length - 1]]
    const size = r * Math.min(1.05, 2.7 / candidate.mark.length)
    return svg('g', {class: name(candidate)}, dot({x, y}, r, ''), svg('text', {x, y, 'font-size': size}, candidate.mark))
  }
  return [...shown.flatMap(candidate => arrows(scene, candidate.clicks, name(candidate))), ...shown.map(badge)]
}
