// Stones, discs, marbles, pawns, tokens, blocks and pebbles, and how they move.

/** @import {Piece, Point, Scene} from './types.js' */

import {svg} from './dom.js'
import {CELL, distance, least} from './geometry.js'

/** @typedef {Point & {kind: string, element: SVGElement}} Placed A piece as it has been drawn. */

const MOTION = {duration: 220, easing: 'ease-out'}
/** A change of more pieces than this is a jump to another position, and is not animated. */
const MAX_ANIMATED = 24
/** A Latin letter's usual width, as a part of its size. */
const LETTER_WIDTH = 0.62

/**
 * The radius of a round piece.
 * @param {Scene} scene
 */
export function radius({surface}) {
  return {crossings: 48, squares: 43, cloth: 42, links: 34, holes: 41, tray: 40, heaps: 38}[surface]
}

/** @param {number} r */
function shadow(r) {
  return svg('circle', {cx: r * 0.08, cy: r * 0.14, r: r * 1.1, class: 'shadow'})
}

/**
 * The characters, down the piece if it is tall, and under them the name in any other language.
 * @param {Piece} piece
 * @param {number} size A character's.
 * @param {number} room The width that the name may take.
 */
function inscription({name, characters, width, height}, size, room) {
  const lines = height > width ? [...characters] : [characters]
  const small = name === characters ? 0 : Math.min(size * 0.36, 17, room / (name.length * LETTER_WIDTH))
  const top = -((lines.length - 1) * size * 1.05 + small * 1.1) / 2
  const carved = lines.map((line, row) => svg('text', {y: top + row * size * 1.05, 'font-size': size, class: 'carved', lang: 'zh'}, line))
  return small ? [...carved, svg('text', {y: -top + size * 0.46 - small * 0.05, 'font-size': small, class: 'label'}, name)] : carved
}

/** @param {Piece} piece */
function block(piece) {
  /** @type {(inset: number, name: string) => SVGElement} */
  const face = (inset, name) => {
    const [width, height] = [piece.width * CELL - 2 * inset, piece.height * CELL - 2 * inset]
    return svg('rect', {x: -width / 2, y: -height / 2, width, height, rx: 11 - inset / 2, class: name})
  }
  const size = piece.width * piece.height > 2 ? 70 : 44
  return [face(2, 'shadow'), face(3.5, `block block-${piece.width}x${piece.height}`), face(3.5, 'lit'), face(11, 'inlay'), ...inscription(piece, size, piece.width * CELL - 30)]
}

/**
 * @param {Piece} piece
 * @param {number} r
 */
function token(piece, r) {
  const size = (piece.name === piece.characters ? r * 1.15 : r * 0.86) / Math.max(1, piece.characters.length * 0.75)
  return [shadow(r), svg('circle', {r, class: 'flat'}), svg('circle', {r, class: 'lit'}), svg('circle', {r: r * 0.88, class: 'inlay'}), ...inscription(piece, size, r * 1.2)]
}

/** @param {Piece} piece */
function pebble({spot}) {
  return [shadow(35), svg('ellipse', {rx: 38, ry: 32, transform: `rotate(${(spot * 67) % 180})`, class: 'body'})]
}

function pawn() {
  const body = 'M-27 31C-27 17-11 16-8-10H8C11 16 27 17 27 31C27 42-27 42-27 31z'
  return [svg('ellipse', {cx: 4, cy: 34, rx: 35, ry: 13, class: 'shadow'}), svg('path', {d: body, class: 'body'}), svg('circle', {cy: -22, r: 19, class: 'body'})]
}

/**
 * A piece around the origin.
 * @param {Scene} scene
 * @param {Piece} piece
 * @returns {SVGElement[]}
 */
function shapes(scene, piece) {
  const r = radius(scene)
  if (scene.surface === 'tray' || piece.width * piece.height > 1) return block(piece)
  if (piece.name) return token(piece, scene.surface === 'links' ? r * 1.2 : r * 1.04)
  if (scene.surface === 'heaps') return pebble(piece)
  if (scene.surface === 'squares') return pawn()
  if (scene.surface === 'cloth') return [shadow(r), svg('circle', {r, class: 'flat'}), svg('circle', {r, class: 'lit'})]
  const ball = [shadow(r), svg('circle', {r, class: 'body'})]
  if (scene.surface !== 'holes') return ball
  const glow = svg('path', {d: 'M-12 31A33 33 0 0 0 32 8 42 42 0 0 1-12 31', class: 'glow'})
  return [...ball, glow, svg('ellipse', {cx: -13, cy: -18, rx: 11, ry: 7, transform: 'rotate(-12)', class: 'glint'})]
}

/**
 * @param {Scene} scene
 * @param {Piece} piece
 * @param {Point} point Its middle.
 * @param {string} state Further classes.
 * @returns {Placed}
 */
export function drawPiece(scene, piece, {x, y}, state) {
  const figure = svg('g', {class: 'figure'}, ...shapes(scene, piece))
  const element = svg('g', {class: `piece seat-${piece.owner} ${state}`, transform: `translate(${x} ${y})`}, figure)
  return {x, y, kind: [piece.owner, piece.name, piece.width, piece.height].join(), element}
}

/**
 * Slides each new piece from where one like it has gone. Failing that, it is turned over or put down.
 * @param {Placed[]} before
 * @param {Placed[]} after
 */
export function animate(before, after) {
  /** @type {(pieces: Placed[], others: Placed[]) => Placed[]} */
  const missing = (pieces, others) => pieces.filter(piece => !others.some(other => other.kind === piece.kind && distance(other, piece) < 1))
  const [gone, come] = [new Set(missing(before, after)), missing(after, before)]
  if (come.length > MAX_ANIMATED || matchMedia('(prefers-reduced-motion: reduce)').matches) return
  for (const piece of come) {
    const origin = least(gone, old => (old.kind === piece.kind ? distance(old, piece) : Infinity))
    const isFlipped = [...gone].some(old => distance(old, piece) < 1)
    let from = isFlipped ? 'scale(0.05, 1)' : 'scale(1.25)'
    if (origin && gone.delete(origin)) from = `translate(${origin.x - piece.x}px, ${origin.y - piece.y}px)`
    piece.element.parentElement?.append(piece.element)
    piece.element.firstElementChild?.animate({transform: [from, 'none']}, MOTION)
  }
}
