// The special places of a board: stars, goals, rivers, traps, dens and exits.

/** @import {Point, Region, Scene} from './types.js' */

import {svg} from './dom.js'
import {CELL, bounds, distance} from './geometry.js'

const HALF = CELL / 2

/**
 * @param {Point} point
 * @param {SVGElement[]} shapes Drawn around the origin.
 */
function at({x, y}, ...shapes) {
  return svg('g', {transform: `translate(${x} ${y})`}, ...shapes)
}

/** @param {string} name */
function square(name) {
  return svg('rect', {x: -HALF, y: -HALF, width: CELL, height: CELL, class: name})
}

/**
 * The edge of some squares.
 * @param {Point[]} points
 */
function outline(points) {
  const sides = points.flatMap(({x, y}) =>
    [[1, 0], [-1, 0], [0, 1], [0, -1]]
      .filter(([across, down]) => !points.some(other => other.x === x + across * CELL && other.y === y + down * CELL))
      .map(([across, down]) => `M${x + (across - down) * HALF} ${y + (down - across) * HALF}l${down * CELL} ${across * CELL}`),
  )
  return svg('path', {d: sides.join(''), class: 'edge'})
}

/**
 * @param {Point[]} points
 * @param {Scene} scene
 */
function goal(points, {surface}) {
  if (surface === 'squares' || surface === 'cloth') return [...points.map(point => at(point, square('tint'))), outline(points)]
  if (surface !== 'holes') return points.map(point => at(point, svg('circle', {r: 31, class: 'tint ring'})))
  // A corner of the star is a triangle, whose tips are the points that are farthest from the rest.
  const reach = (/** @type {Point} */ point) => points.reduce((sum, other) => sum + distance(point, other), 0)
  const tips = points.toSorted((a, b) => reach(b) - reach(a)).slice(0, 3)
  return [svg('polygon', {points: tips.map(({x, y}) => `${x},${y}`).join(' '), class: 'corner'})]
}

/** @param {Point[]} points */
function water(points) {
  const waves = 'M-36-24q9-10 18 0t18 0M0 2q9-10 18 0t18 0M-32 28q9-10 18 0t18 0'
  return [...points.map(point => at(point, square('river'), svg('path', {d: waves, class: 'waves'}))), outline(points)]
}

/** @param {Point[]} points */
function trap(points) {
  const net = 'M0-36V36M-36 0H36M-25-25 25 25M25-25-25 25'
  const rings = () => [12, 24, 36].map(r => svg('circle', {r, class: 'print'}))
  return points.map(point => at(point, square('pit'), svg('path', {d: net, class: 'print'}), ...rings()))
}

/** @param {Point[]} points */
function den(points) {
  const cave = 'M-38 36V0a38 38 0 0 1 76 0V36z'
  return points.map(point => at(point, square('lair'), svg('path', {d: cave, class: 'cave'}), svg('text', {y: 6, lang: 'zh'}, '穴')))
}

/**
 * A gap in the frame, below the spots.
 * @param {Point[]} points
 */
function exit(points) {
  const {x, y, width, height} = bounds(points, HALF)
  const arrows = points.map(point => at({x: point.x, y: point.y + 22}, svg('path', {d: 'M-18-6 0 10 18-6', class: 'way-out'})))
  return [svg('rect', {x, y: y + height - 4, width, height: 40, class: 'gap'}), ...arrows]
}

/** @param {Point[]} points */
function star(points) {
  return points.map(({x, y}) => svg('circle', {cx: x, cy: y, r: 10, class: 'star'}))
}

/** @param {Scene} scene */
export function drawTerrain(scene) {
  const region = (/** @type {Region} */ {terrain, owner, spots}) => {
    const shapes = {star, goal, water, trap, den, exit}[terrain](spots.map(spot => scene.spots[spot]), scene)
    return svg('g', {class: `terrain ${terrain} seat-${owner}`}, ...shapes)
  }
  return scene.regions.map(region)
}
