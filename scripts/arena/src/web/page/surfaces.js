// The empty boards. Each is a box for the drawing and the shapes in it; board.css has the colours.

/** @import {Box} from './geometry.js' */
/** @import {Link, Point, Scene} from './types.js' */

import {svg} from './dom.js'
import {CELL, bounds, circleAround, distance} from './geometry.js'
import {drawTerrain} from './terrain.js'

/** @typedef {{box: Box, shapes: SVGElement[]}} Surface */

/** The frame around a board of squares, which holds the coordinates. */
const FRAME = 36
/** A mat of heaps is at least this many stones wide, so that it keeps its size as they go. */
const HEAP_STONES = 9
const HEAP_LABEL = 190

/**
 * A piece of wood or cloth, lit from the top left.
 * @param {'rect' | 'circle'} shape
 * @param {Record<string, number>} place
 * @param {string} material
 */
function slab(shape, place, material) {
  const rounded = shape === 'rect' ? {rx: 14, ...place} : place
  return [svg(shape, {...rounded, class: material}), svg(shape, {...rounded, class: 'lit'})]
}

/**
 * @param {Point} from
 * @param {Point} to
 */
function segment(from, to) {
  return `M${from.x} ${from.y}L${to.x} ${to.y}`
}

/**
 * Lines across a box, a cell apart, and one around it.
 * @param {Box} box
 */
function grid({x, y, width, height}) {
  const lines = []
  for (let across = CELL; across < width; across += CELL) lines.push(`M${x + across} ${y}v${height}`)
  for (let down = CELL; down < height; down += CELL) lines.push(`M${x} ${y + down}h${width}`)
  return [svg('path', {d: lines.join(''), class: 'line'}), svg('rect', {x, y, width, height, class: 'line border'})]
}

/**
 * The columns' letters and the rows' numbers on all four sides, from the names of the spots.
 * @param {Scene} scene
 * @param {number} margin How far from the outer spots.
 */
function coordinates({spots}, margin) {
  const {x, y, width, height} = bounds(spots, margin)
  const columns = new Map(spots.map(spot => [spot.x, spot.name.replace(/\d+/, '')]))
  const rows = new Map(spots.map(spot => [spot.y, spot.name.replace(/\D+/, '')]))
  return svg(
    'g',
    {class: 'coordinates'},
    ...[...columns].flatMap(([across, name]) => [y, y + height].map(edge => svg('text', {x: across, y: edge}, name))),
    ...[...rows].flatMap(([down, name]) => [x, x + width].map(edge => svg('text', {x: edge, y: down}, name))),
  )
}

/**
 * A board of squares in a dark frame.
 * @param {Scene} scene
 * @param {string} material
 * @param {(field: Box) => SVGElement[]} decorate
 * @returns {Surface}
 */
function framed(scene, material, decorate) {
  const [field, box] = [bounds(scene.spots, CELL / 2), bounds(scene.spots, CELL / 2 + FRAME)]
  const inside = [svg('rect', {...field, class: material}), ...decorate(field)]
  return {box, shapes: [...slab('rect', box, 'walnut'), ...inside, coordinates(scene, (CELL + FRAME) / 2)]}
}

/** @param {Scene} scene */
function crossings(scene) {
  const box = bounds(scene.spots, CELL)
  return {box, shapes: [...slab('rect', box, 'kaya'), ...grid(bounds(scene.spots, 0)), ...drawTerrain(scene), coordinates(scene, CELL * 0.73)]}
}

/**
 * A landscape is printed on linen, and any other board is chequered.
 * @param {Scene} scene
 */
function squares(scene) {
  const isPrinted = scene.regions.some(({terrain}) => terrain === 'water' || terrain === 'den')
  const dark = isPrinted ? [] : scene.spots.filter(({x, y}) => ((x + y) / CELL) % 2 === 0)
  const chequers = svg('path', {d: dark.map(({x, y}) => `M${x - CELL / 2} ${y - CELL / 2}h${CELL}v${CELL}h${-CELL}z`).join(''), class: 'chequers'})
  return framed(scene, isPrinted ? 'linen' : 'maple', field => [chequers, ...drawTerrain(scene), ...grid(field)])
}

/** @param {Scene} scene */
function cloth(scene) {
  return framed(scene, 'felt', field => {
    const [xs, ys] = [[2 * CELL, field.width - 2 * CELL], [2 * CELL, field.height - 2 * CELL]]
    const dots = xs.flatMap(x => ys.map(y => svg('circle', {cx: field.x + x, cy: field.y + y, r: 7, class: 'star'})))
    return [...drawTerrain(scene), ...grid(field), ...dots, svg('rect', {...field, class: 'lit'})]
  })
}

/** @param {Scene} scene */
function tray(scene) {
  return framed(scene, 'floor', field => [svg('rect', {...field, class: 'line border'}), ...drawTerrain(scene)])
}

/**
 * A straight line, or the shorter arc around the link's centre.
 * @param {Scene} scene
 * @param {Link} link
 */
function course({spots}, {ends, centre}) {
  const [from, to] = ends.map(end => spots[end])
  if (!centre) return segment(from, to)
  const radius = distance(from, centre)
  const isClockwise = (from.x - centre.x) * (to.y - centre.y) > (from.y - centre.y) * (to.x - centre.x)
  return `M${from.x} ${from.y}A${radius} ${radius} 0 0 ${Number(isClockwise)} ${to.x} ${to.y}`
}

/**
 * A round board.
 * @param {Scene} scene
 * @param {number} margin
 * @returns {Surface}
 */
function plate(scene, margin) {
  const {cx, cy, r} = circleAround(scene.spots, margin)
  const shapes = [...slab('circle', {cx, cy, r}, 'walnut'), ...slab('circle', {cx, cy, r: r * 0.955}, 'maple')]
  return {box: bounds([{x: cx, y: cy}], r), shapes}
}

/**
 * Each point is a brass stud with its name on it, since the points need not be in rows.
 * @param {Scene} scene
 */
function links(scene) {
  const square = bounds(scene.spots, CELL * 0.68)
  const isRound = scene.links.some(link => link.centre)
  const {box, shapes} = isRound ? plate(scene, CELL * 0.62) : {box: square, shapes: slab('rect', square, 'kaya')}
  const d = scene.links.map(link => course(scene, link)).join('')
  const studs = scene.spots.flatMap(({x, y, name}) => [svg('circle', {cx: x, cy: y, r: 15, class: 'stud'}), svg('text', {x, y, class: 'on-stud'}, name)])
  return {box, shapes: [...shapes, svg('path', {d, class: 'groove-edge'}), svg('path', {d, class: 'groove'}), ...drawTerrain(scene), ...studs]}
}

/** @param {Scene} scene */
function holes(scene) {
  const {box, shapes} = plate(scene, CELL * 1.05)
  const lines = scene.spots.flatMap((from, index) =>
    scene.spots.slice(index + 1).flatMap(to => (distance(from, to) < CELL * 1.1 ? [segment(from, to)] : [])),
  )
  const drilled = scene.spots.map(({x, y}) => svg('circle', {cx: x, cy: y, r: 22, class: 'hole'}))
  return {box, shapes: [...shapes, ...drawTerrain(scene), svg('path', {d: lines.join(''), class: 'line'}), ...drilled]}
}

/** @param {Scene} scene */
function heaps({spots, rows}) {
  const width = Math.max((HEAP_STONES - 1) * CELL, ...spots.map(({x}) => x))
  const corners = [{x: -HEAP_LABEL, y: 0}, {x: width, y: (rows.length - 1) * CELL}]
  const box = bounds(corners, CELL * 0.95)
  const lanes = rows.flatMap(([before, after], row) => [
    svg('rect', {x: -CELL * 0.55, y: (row - 0.45) * CELL, width: width + CELL * 1.1, height: CELL * 0.9, rx: CELL * 0.45, class: 'lane'}),
    svg('text', {x: -HEAP_LABEL - CELL * 0.42, y: row * CELL, class: 'before'}, before),
    svg('text', {x: width + CELL * 0.3, y: row * CELL, class: 'after'}, after),
  ])
  return {box, shapes: [...slab('rect', box, 'walnut'), ...slab('rect', bounds(corners, CELL * 0.7), 'velvet'), ...lanes]}
}

/**
 * @param {Scene} scene
 * @returns {Surface}
 */
export function drawSurface(scene) {
  return {crossings, squares, cloth, links, holes, tray, heaps}[scene.surface](scene)
}
