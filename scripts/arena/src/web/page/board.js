// A board to play on, by mouse, touch or keyboard. The empty board is a drawing of its own under
// the pieces, so that its grain is painted only once.

/** @import {Placed} from './pieces.js' */
/** @import {Candidate, Gesture, Point, Scene} from './types.js' */

import {html, svg, toast} from './dom.js'
import {CELL, centre, distance, landing, least, neighbour, scaled, spotAt} from './geometry.js'
import {Hand} from './hand.js'
import {arrows, dot, drawCandidates, drawMark, halo} from './marks.js'
import {animate, drawPiece} from './pieces.js'
import {say} from './server.js'
import {drawSurface} from './surfaces.js'

/** On a board with smaller cells than this, in pixels, a finger chooses a point and then confirms it. */
const FINGER = 30
/** A press that goes this far is a drag. */
const DRAG = CELL / 4
/** @type {Record<string, Point | undefined>} */
const DIRECTIONS = {ArrowLeft: {x: -1, y: 0}, ArrowRight: {x: 1, y: 0}, ArrowUp: {x: 0, y: -1}, ArrowDown: {x: 0, y: 1}}

/**
 * @typedef {object} Listener
 * @property {(move: string) => void} play
 * @property {(spots: string[]) => void} miss Hears of clicks that make no move.
 * @property {(spot: string) => void} point Hears of a click when there is no move to make.
 */

/**
 * Draws the empty board in a frame, whose last child is the drawing for all the rest.
 * @param {HTMLElement} frame
 * @param {Scene} scene
 * @param {SVGElement} top
 */
function furnish(frame, scene, top) {
  const {box, shapes} = drawSurface(scene)
  const viewBox = `${box.x} ${box.y} ${box.width} ${box.height}`
  frame.className = `board ${scene.surface}`
  frame.style.setProperty('--shape', String(box.width / box.height))
  top.setAttribute('viewBox', viewBox)
  frame.replaceChildren(svg('svg', {viewBox, class: 'surface', 'aria-hidden': 'true'}, ...shapes), top)
}

/**
 * A board that is only looked at.
 * @param {Scene} unscaled
 */
export function picture(unscaled) {
  const [frame, scene] = [html('span'), scaled(unscaled, false)]
  const pieces = scene.pieces.map(piece => drawPiece(scene, piece, centre(scene, piece), '').element)
  furnish(frame, scene, svg('svg', {'aria-hidden': 'true'}, ...pieces))
  return frame
}

export class Board {
  element = html('div', {tabindex: 0, role: 'application', 'aria-label': say('board')})
  layers = {pieces: svg('g'), marks: svg('g'), pointer: svg('g')}
  top = svg('svg', {id: 'board'}, ...Object.values(this.layers))
  isTurned = false
  /** @type {Scene} */
  unscaled = {surface: 'links', spots: [], links: [], regions: [], pieces: [], marks: [], rows: [], captions: []}
  scene = this.unscaled
  hand = new Hand([], [])
  /** @type {number | null} */
  mover = null
  /** @type {Placed[]} */
  placed = []
  advice = {candidates: /** @type {Candidate[]} */ ([]), isHint: false}
  /** The spot under the mouse, the finger's choice or the keyboard's cursor. @type {number | undefined} */
  aim = undefined
  isKeyed = false
  /** A press on a piece, with how far it has been dragged. @type {{start: Point, spot: number, isNew: boolean, to?: Point} | null} */
  grip = null
  /** What the empty board was drawn from. */
  furnished = ''

  /** @param {Listener} listener */
  constructor(listener) {
    this.listener = listener
    this.top.addEventListener('pointerdown', event => event.button === 0 && this.press(event))
    this.top.addEventListener('pointermove', event => this.slide(event))
    this.top.addEventListener('pointerup', event => event.button === 0 && this.release(event))
    this.top.addEventListener('pointercancel', () => this.putBack())
    this.top.addEventListener('pointerleave', event => event.pointerType === 'mouse' && this.aimAt(undefined))
    this.element.addEventListener('keydown', event => this.key(event))
    this.element.addEventListener('blur', () => this.aimAt(undefined))
  }

  /**
   * Only a board on which the sides start at opposite ends has a far side.
   * @param {Scene} scene
   */
  canTurn(scene) {
    return scene.regions.some(({owner}) => owner !== null) && scene.surface !== 'links'
  }

  turn() {
    this.isTurned = !this.isTurned
    this.placed = []
    this.show(this.unscaled, this.hand.gestures, this.mover)
  }

  /**
   * @param {Scene} unscaled
   * @param {Gesture[]} gestures
   * @param {number | null} mover
   */
  show(unscaled, gestures, mover) {
    const scene = scaled(unscaled, this.isTurned && this.canTurn(unscaled))
    const isOther = unscaled !== this.unscaled
    Object.assign(this, {unscaled, scene, mover, hand: new Hand(scene.pieces, gestures), grip: null})
    if (!this.isKeyed || !scene.spots[this.aim ?? -1]) this.aim = undefined
    if (isOther) this.advice.candidates = []
    const plan = JSON.stringify([scene.spots, scene.regions, scene.rows])
    if (plan !== this.furnished) furnish(this.element, scene, this.top)
    this.furnished = plan
    this.element.classList.toggle('lifts', this.hand.lifts)
    this.draw()
  }

  /**
   * @param {Candidate[]} candidates
   * @param {boolean} isHint A hint leads the way click by click.
   */
  advise(candidates, isHint) {
    this.advice = {candidates, isHint}
    this.drawMarks()
  }

  /** Forgets the move in hand. */
  putBack() {
    this.hand.clicks = []
    this.grip = null
    this.draw()
  }

  draw() {
    const {scene, hand, placed} = this
    const marked = (/** @type {number} */ spot) => scene.marks.filter(mark => mark.spot === spot).map(({kind}) => `is-${kind}`)
    this.placed = hand.pieces.map(piece =>
      drawPiece(scene, piece, centre(scene, piece), [...marked(piece.spot), piece.spot === hand.lifted ? 'is-lifted' : ''].join(' ')),
    )
    this.layers.pieces.replaceChildren(...this.placed.map(({element}) => element))
    if (placed.length > 0) animate(placed, this.placed)
    this.drawMarks()
  }

  drawMarks() {
    const {scene, hand, advice} = this
    const {pieces, clicks} = hand
    const marks = clicks.length > 0 ? [] : scene.marks.flatMap(mark => drawMark(scene, mark))
    // Where nearly every spot is a move, marks would tell nothing.
    for (const spot of hand.lifts || scene.surface === 'links' ? hand.next() : []) {
      const isTaken = pieces.some(piece => piece.spot === spot)
      if (!isTaken) marks.push(dot(scene.spots[spot], 15, 'target'))
      else if (hand.lifted !== undefined) marks.push(halo(scene, pieces, spot, 'prey'))
      else if (scene.surface !== 'tray') marks.push(halo(scene, pieces, spot, 'movable'))
    }
    const [best] = advice.candidates
    if (!advice.isHint && clicks.length === 0) marks.push(...drawCandidates(scene, advice.candidates))
    if (advice.isHint && best && clicks.length < best.clicks.length && hand.begins(best)) {
      marks.push(...arrows(scene, best.clicks, 'candidate best'), halo(scene, pieces, best.clicks[clicks.length], 'guide'))
    }
    this.layers.marks.replaceChildren(...marks)
    this.aimAt(this.aim)
  }

  /**
   * Shows what a click on a spot would do.
   * @param {number | undefined} spot
   */
  aimAt(spot) {
    const {scene, hand} = this
    this.aim = spot
    const isMove = spot !== undefined && hand.next().has(spot)
    const shapes = this.isKeyed && spot !== undefined ? [halo(scene, hand.pieces, spot, 'cursor')] : []
    const point = scene.spots[spot ?? -1]
    if (isMove && !hand.lifts && scene.surface !== 'heaps') {
      const piece = {spot, width: 1, height: 1, dx: 0, dy: 0, owner: this.mover, name: '', characters: ''}
      this.layers.pointer.replaceChildren(drawPiece(scene, piece, point, 'ghost').element, ...shapes)
    } else {
      this.layers.pointer.replaceChildren(...shapes)
    }
    if (scene.surface === 'heaps') this.placed.forEach(({x, y, element}) => element.classList.toggle('ghost', isMove && y === point.y && x >= point.x))
    this.element.classList.toggle('can-click', isMove)
    this.element.ariaLabel = this.isKeyed && point ? point.name : say('board')
  }

  /** @param {number} spot */
  click(spot) {
    const {hand, scene} = this
    const names = [...hand.clicks, spot].map(each => scene.spots[each].name)
    if (hand.gestures.length === 0) return this.listener.point(scene.spots[spot].name)
    if (hand.move) return
    if (!hand.click(spot)) {
      if (hand.clicks.length === 1 || !hand.lifts) this.listener.miss(names)
      else this.putBack()
    } else if (hand.move) {
      this.listener.play(hand.move)
    } else {
      this.draw()
    }
  }

  /** @param {PointerEvent} event */
  locate(event) {
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.top.getScreenCTM()?.inverse())
    return {point, spot: spotAt(this.scene, this.hand.pieces, point)}
  }

  /**
   * A press lifts a piece at once, so that it can be dragged.
   * @param {PointerEvent} event
   */
  press(event) {
    const {hand} = this
    const {point, spot} = this.locate(event)
    this.isKeyed = false
    if (spot === undefined || !hand.lifts || hand.move) return
    const isNew = spot !== hand.lifted
    const before = hand.lifted === undefined ? hand.clicks : hand.clicks.slice(0, -1)
    if (!hand.next(before).has(spot) || (hand.lifted !== undefined && hand.next().has(spot))) return
    if (isNew) this.click(spot)
    this.grip = {start: point, spot, isNew}
    this.top.setPointerCapture(event.pointerId)
  }

  /** @param {PointerEvent} event */
  slide(event) {
    const {point, spot} = this.locate(event)
    const index = this.hand.pieces.findIndex(piece => piece.spot === this.grip?.spot)
    if (this.grip && index >= 0 && (this.grip.to || distance(point, this.grip.start) > DRAG)) {
      const [home, held] = [centre(this.scene, this.hand.pieces[index]), this.placed[index]]
      this.grip.to = {x: home.x + point.x - this.grip.start.x, y: home.y + point.y - this.grip.start.y}
      Object.assign(held, this.grip.to)
      held.element.setAttribute('transform', `translate(${held.x} ${held.y})`)
      this.layers.pieces.append(held.element)
    } else if (event.pointerType === 'mouse' && spot !== this.aim) {
      this.isKeyed = false
      this.aimAt(spot)
    }
  }

  /** @param {PointerEvent} event */
  release(event) {
    const {grip, hand, scene} = this
    const {spot} = this.locate(event)
    this.grip = null
    if (grip?.to) return this.drop(grip.spot, grip.to)
    if (spot === undefined || grip?.isNew) return
    const isFiddly = scene.surface === 'heaps' || (this.top.getScreenCTM()?.a ?? 1) * CELL < FINGER
    if (event.pointerType !== 'touch' || !isFiddly || hand.lifts || !hand.next().has(spot) || spot === this.aim) return this.click(spot)
    this.aimAt(spot)
    if (!sessionStorage.getItem('told')) toast(say('tap-again'))
    sessionStorage.setItem('told', 'yes')
  }

  /**
   * Lets go of a dragged piece. A block slides to the nearest place that it can reach.
   * @param {number} from
   * @param {Point} point Its middle.
   */
  drop(from, point) {
    const {hand, scene} = this
    const block = scene.surface === 'tray' && hand.pieces.find(piece => piece.spot === from)
    const spot = block ? least([from, ...hand.next()], to => distance(landing(scene, block, to), point)) : spotAt(scene, [], point)
    if (spot === undefined || spot === from) this.draw()
    else this.click(spot)
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const {scene, hand} = this
    const direction = DIRECTIONS[event.key]
    const isClick = event.key === 'Enter' || event.key === ' '
    if (event.key === 'Escape') this.putBack()
    // With no move to make, the arrows are left to step through the game.
    const hasUse = hand.gestures.length > 0 || this.isKeyed || isClick
    if ((!direction && !isClick) || !hasUse || scene.spots.length === 0 || event.altKey) return
    event.preventDefault()
    const from = this.isKeyed ? this.aim : undefined
    this.isKeyed = true
    if (from === undefined) this.aimAt(this.aim ?? (hand.lifts ? [...hand.next()][0] : scene.spots.length >> 1))
    else if (direction) this.aimAt(neighbour(scene, from, direction) ?? from)
    else this.click(spotAt(scene, hand.pieces, scene.spots[from]) ?? from)
  }
}
