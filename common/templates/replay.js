// The stepping board of a review's page. Its frames come from report/replay.rs, and it knows no rules.
'use strict'

/**
 * A move. Spots are counted in reading order.
 * @typedef {object} Step
 * @property {string} name
 * @property {number | null} spot
 * @property {[number, string][]} changes Each spot that changes, with `B`, `W` or `.` for none.
 */

/**
 * The start of the game or one of its moves.
 * @typedef {object} Frame
 * @property {Step} step
 * @property {string} heading
 * @property {string} verdict
 * @property {string} comment
 * @property {boolean} mistake
 * @property {string} territory A digit for each spot, from 0 for Black's to 8 for White's.
 * @property {Step[]} better
 * @property {Step[]} punishment
 */

/** @typedef {'better' | 'punishment'} LineName */

/** The digit of a spot that is nobody's territory. */
const NEUTRAL = 4

const replay = element('replay')
const layer = element('pieces')
/** @type {Frame[]} */
const allFrames = JSON.parse(replay.dataset.frames ?? '[]')
const [columns, rows, first, spacing] = ['columns', 'rows', 'first', 'step'].map(name => Number(replay.dataset[name]))
const lastMove = allFrames.length - 1

/** What is shown: a frame, and perhaps the first `depth` moves of one of its lines. */
const view = {move: 0, line: /** @type {LineName | null} */ (null), depth: 0, territory: false}

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id))
}

/**
 * Adds a shape to a drawing.
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @returns {Element}
 */
function draw(parent, tag, attributes) {
  const shape = document.createElementNS(parent.namespaceURI, tag)
  Object.entries(attributes).forEach(([name, value]) => shape.setAttribute(name, String(value)))
  return parent.appendChild(shape)
}

/**
 * @param {number} spot
 * @returns {{x: number, y: number}}
 */
function centre(spot) {
  return {x: first + (spot % columns) * spacing, y: first + Math.floor(spot / columns) * spacing}
}

/**
 * @param {number} spot
 * @param {number} radius
 * @param {string} classes
 */
function drawCircle(spot, radius, classes) {
  const {x, y} = centre(spot)
  draw(layer, 'circle', {cx: x, cy: y, r: radius, class: classes})
}

/**
 * @param {number} spot
 * @param {number} side
 * @param {string} classes
 */
function drawSquare(spot, side, classes) {
  const {x, y} = centre(spot)
  draw(layer, 'rect', {x: x - side / 2, y: y - side / 2, width: side, height: side, class: classes})
}

/**
 * @param {string} piece
 * @returns {string}
 */
function colorOf(piece) {
  return piece === 'B' ? 'black' : 'white'
}

/** @returns {Step[]} The moves of the line that is being shown, as far as it is. */
function shownLine() {
  return view.line ? allFrames[view.move][view.line].slice(0, view.depth) : []
}

/** @returns {string[]} Each spot's piece. */
function position() {
  const pieces = Array(columns * rows).fill('.')
  for (const step of [...allFrames.slice(0, view.move + 1).map(frame => frame.step), ...shownLine()]) {
    for (const [spot, piece] of step.changes) pieces[spot] = piece
  }
  return pieces
}

/**
 * Marks empty spots, and pieces that will be lost, the larger the surer.
 * @param {string} territory
 * @param {string[]} pieces
 */
function drawTerritory(territory, pieces) {
  territory.split('').forEach((digit, spot) => {
    const share = (Number(digit) - NEUTRAL) / NEUTRAL
    const owner = share < 0 ? 'B' : 'W'
    if (share !== 0 && pieces[spot] !== owner) drawSquare(spot, 2 + 8 * Math.abs(share), `owner ${colorOf(owner)}`)
  })
}

/**
 * Numbers the line's pieces that are still there. A spot played twice shows the later move.
 * @param {string[]} pieces
 */
function drawNumbers(pieces) {
  const numbers = new Map(shownLine().map((step, index) => [step.spot, index + 1]))
  for (const [spot, number] of numbers) {
    if (spot === null || pieces[spot] === '.') continue
    drawCircle(spot, 8.6, 'hint')
    draw(layer, 'text', {...centre(spot), class: `on-${colorOf(pieces[spot])}`}).textContent = String(number)
  }
}

function drawBoard() {
  const {step, mistake, better, territory} = allFrames[view.move]
  const pieces = position()
  layer.replaceChildren()
  pieces.forEach((piece, spot) => piece !== '.' && drawCircle(spot, 9.2, `piece ${colorOf(piece)}`))
  if (view.territory && !view.line) drawTerritory(territory, pieces)
  if (step.spot !== null) {
    if (mistake || view.line) drawSquare(step.spot, 16, 'played')
    else drawCircle(step.spot, 3.5, 'last')
  }
  const wanted = better[0]?.spot ?? null
  if (view.line) drawNumbers(pieces)
  else if (mistake && wanted !== null) drawCircle(wanted, 7, 'hint')
}

/**
 * @param {number} direction 1 for the next, -1 for the previous.
 * @returns {number} The move's number, or -1 if there is none.
 */
function findMistake(direction) {
  /** @type {(frame: Frame, move: number) => boolean} */
  const isBeyond = (frame, move) => frame.mistake && Math.sign(move - view.move) === direction
  return direction > 0 ? allFrames.findIndex(isBeyond) : allFrames.findLastIndex(isBeyond)
}

/** @param {number} move */
function goTo(move) {
  if (move >= 0 && move <= lastMove) Object.assign(view, {move, line: null})
}

/**
 * Steps through the open line, or else through the game.
 * @param {number} direction
 */
function advance(direction) {
  if (view.line) view.depth = Math.max(1, Math.min(view.depth + direction, allFrames[view.move][view.line].length))
  else goTo(view.move + direction)
}

/** @param {LineName} name */
function toggleLine(name) {
  view.line = view.line === name ? null : name
  view.depth = allFrames[view.move][name].length
}

/**
 * What each button and its key do.
 * @typedef {object} Action
 * @property {string} key
 * @property {() => void} run
 * @property {() => boolean} possible
 * @property {() => boolean} [pressed] For those that are switches.
 */

/**
 * @param {LineName} name
 * @param {string} key
 * @returns {Action}
 */
function lineAction(name, key) {
  return {key, run: () => toggleLine(name), possible: () => allFrames[view.move][name].length > 0, pressed: () => view.line === name}
}

/** @type {Record<string, Action>} By the button's id. */
const ACTIONS = {
  start: {key: 'home', run: () => goTo(0), possible: () => view.move > 0},
  back: {key: 'arrowleft', run: () => advance(-1), possible: () => (view.line ? view.depth > 1 : view.move > 0)},
  forward: {
    key: 'arrowright',
    run: () => advance(1),
    possible: () => (view.line ? view.depth < allFrames[view.move][view.line].length : view.move < lastMove),
  },
  end: {key: 'end', run: () => goTo(lastMove), possible: () => view.move < lastMove},
  previous: {key: 'p', run: () => goTo(findMistake(-1)), possible: () => findMistake(-1) >= 0},
  next: {key: 'n', run: () => goTo(findMistake(1)), possible: () => findMistake(1) >= 0},
  better: lineAction('better', 'b'),
  punishment: lineAction('punishment', 'a'),
  territory: {
    key: 't',
    run: () => (view.territory = !view.territory),
    possible: () => !view.line && allFrames[view.move].territory !== '',
    pressed: () => view.territory,
  },
}

/**
 * Makes a graph follow the pointer while it is down.
 * @param {SVGSVGElement} graph
 * @returns {() => void} A function that puts the graph's cursor on the move that is shown.
 */
function attachGraph(graph) {
  const [left, width, top, height] = ['left', 'width', 'top', 'height'].map(name => Number(graph.dataset[name]))
  const cursor = draw(graph, 'line', {class: 'cursor', y1: top, y2: top + height})
  /** @param {MouseEvent} event */
  const follow = event => {
    const {x} = new DOMPoint(event.clientX, event.clientY).matrixTransform(graph.getScreenCTM()?.inverse())
    goTo(Math.round(Math.max(0, Math.min((x - left) / width, 1)) * lastMove))
  }
  graph.addEventListener('pointermove', event => {
    if (event.buttons !== 1) return
    follow(event)
    show()
  })
  graph.addEventListener('click', event => {
    // A mistake's dot is wider than its move.
    const dot = /** @type {Element} */ (event.target).closest('a')
    if (dot) goTo(Number(dot.dataset.move))
    else follow(event)
    event.preventDefault()
    show()
  })
  return () => ['x1', 'x2'].forEach(end => cursor.setAttribute(end, String(left + (width * view.move) / Math.max(lastMove, 1))))
}

const moveCursors = [.../** @type {NodeListOf<SVGSVGElement>} */ (replay.querySelectorAll('.graph'))].map(attachGraph)

function show() {
  const frame = allFrames[view.move]
  drawBoard()
  moveCursors.forEach(moveCursor => moveCursor())
  element('heading').textContent = frame.heading
  element('heading').classList.toggle('mistake', frame.mistake)
  const names = shownLine().map(step => (step.name === 'pass' ? replay.dataset.pass : step.name))
  element('verdict').textContent = view.line ? element(view.line).dataset.lead + names.join(' ') : frame.verdict
  element('comment').textContent = frame.comment
  for (const [id, {possible, pressed}] of Object.entries(ACTIONS)) {
    element(id).toggleAttribute('disabled', !possible())
    if (pressed) element(id).setAttribute('aria-pressed', String(pressed()))
  }
}

/** @param {Action} action */
function perform(action) {
  if (action.possible()) action.run()
  show()
}

Object.entries(ACTIONS).forEach(([id, action]) => element(id).addEventListener('click', () => perform(action)))

document.addEventListener('keydown', event => {
  if (event.altKey || event.ctrlKey || event.metaKey) return
  if (event.key === 'Escape' && view.line) perform(ACTIONS[view.line])
  const action = Object.values(ACTIONS).find(({key}) => key === event.key.toLowerCase())
  if (!action) return
  event.preventDefault()
  perform(action)
})

for (const button of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll('button[data-move]'))) {
  button.addEventListener('click', () => {
    goTo(Number(button.dataset.move))
    show()
    replay.scrollIntoView()
  })
}

show()
