// The page of one game. It shows the server's view, and keeps that up to date.

/** @import {Entry, View} from './types.js' */

import {Adviser} from './adviser.js'
import {Board} from './board.js'
import {attempt, button, html, setLines, toast} from './dom.js'
import {MoveList, PlayerFields, rules, showClock} from './panel.js'
import {address, catalogue, moveName, post, request, say} from './server.js'
import {openSetup} from './setup.js'

/** How often to look for what a person on another device has done. */
const POLL_MS = 1000
const CLOCK_MS = 250

/** @param {number} milliseconds */
function pause(milliseconds) {
  return new Promise(resolve => setTimeout(resolve, milliseconds))
}

export class GamePage {
  /** The moves on show while looking back. @type {number | null} */
  ply = null
  watching = new AbortController()
  shownAt = 0

  /**
   * @param {HTMLElement} main
   * @param {string} id
   * @param {AbortSignal} signal Says that the page has been left.
   */
  static async open(main, id, signal) {
    /** @type {View} */
    const view = await request(address(`games/${id}`), {signal}).catch(error => {
      if (!signal.aborted) main.append(html('p', {class: 'refusal lobby'}, error.message))
    })
    const entry = catalogue.games.find(entry => entry.id === view?.game)
    if (!entry) return
    const page = new GamePage(id, entry, view, signal)
    document.title = `${entry.name} · ${say('title')}`
    main.append(page.element)
    scrollTo(0, 0)
    page.show(view)
    page.watch(false)
  }

  /**
   * @param {string} id
   * @param {Entry} entry
   * @param {View} view
   * @param {AbortSignal} signal
   */
  constructor(id, entry, view, signal) {
    this.path = `games/${id}`
    this.view = view
    this.left = signal
    this.board = new Board({
      play: move => this.play(move),
      miss: spots => this.act({action: 'explain', spots}),
      point: spot => this.view.phase === 'counting' && this.act({action: 'toggle', spot}),
    })
    // A lone person who plays second sees the board from that side.
    this.board.isTurned = view.seats.length === 2 && view.seats[0].level !== null && view.seats[1].level === null
    this.adviser = new Adviser(id, this.board, move => this.play(move))
    this.moveList = new MoveList(ply => this.goTo(ply))
    this.players = view.seats.map((player, seat) => {
      const fields = new PlayerFields(seat, player)
      fields.title.textContent = view.seats.length > 1 ? player.title : say('player')
      fields.element.addEventListener('change', () => this.act({action: 'sit', seat, player: fields.player}))
      return fields
    })
    this.status = html('h2', {id: 'status', 'aria-live': 'polite'})
    this.dial = html('span', {class: 'dial', 'aria-hidden': 'true'})
    this.explanation = html('div', {id: 'explanation', 'aria-live': 'polite'})
    this.warnings = html('div', {id: 'warnings', role: 'alert'})
    this.captions = html('div', {class: 'captions'})
    this.offers = html('div', {class: 'buttons', id: 'offers'})
    this.undo = button(say('undo'), () => this.act({action: 'undo'}), {id: 'undo'})
    this.resign = button(say('resign'), () => confirm(say('resign-sure')) && this.act({action: 'resign'}), {id: 'resign'})
    this.resign.hidden = view.seats.length === 1
    this.element = this.layOut(entry)

    const clocks = setInterval(() => this.showClocks(), CLOCK_MS)
    addEventListener('keydown', event => this.press(event), {signal})
    signal.addEventListener('abort', () => {
      clearInterval(clocks)
      this.watching.abort()
      this.adviser.stop()
    })
  }

  /** @param {Entry} entry */
  layOut(entry) {
    const typed = html('input', {name: 'move', placeholder: entry.example, title: entry.example, 'aria-label': say('type-move'), autocomplete: 'off', autocapitalize: 'off'})
    const typing = html('form', {class: 'typing'}, typed, html('button', {}, say('play')))
    typing.addEventListener('submit', event => {
      event.preventDefault()
      this.play(typed.value)
      typing.reset()
    })
    const files = html(
      'div',
      {class: 'buttons'},
      html('a', {class: 'button', id: 'save', href: address(`${this.path}/file`), download: true}, say('save')),
      this.board.canTurn(this.view.scene) && button(say('turn-board'), () => this.board.turn(), {id: 'turn'}),
      button(say('new-game'), () => openSetup(entry), {id: 'again'}),
    )
    const help = html('div', {class: 'buttons'}, this.undo, this.adviser.hint, this.adviser.analysis, this.resign)
    const steppers = html('div', {class: 'buttons steppers'}, ...Object.values(this.moveList.steppers))
    // These come and go, so they stand below the buttons that are pressed again and again.
    const passing = [this.warnings, this.explanation, this.offers, this.adviser.list]
    const seats = html('div', {class: 'seats'}, ...this.players.map(fields => fields.element))
    return html(
      'div',
      {class: 'game'},
      html('div', {class: 'heading'}, html('h1', {}, entry.name, html('small', {}, this.view.options.join(' · '))), this.status, this.dial),
      html('div', {class: 'table'}, html('div', {class: 'stand'}, this.board.element), this.captions),
      html('div', {class: 'panel'}, help, steppers, ...passing, seats, this.moveList.list, typing, files),
      rules(entry, true),
    )
  }

  /** @param {View} view */
  show(view) {
    const isNew = this.shownAt === 0 || view.revision !== this.view.revision || view.ply !== this.view.ply
    Object.assign(this, {view, shownAt: performance.now(), ply: view.phase === 'past' ? view.ply : null})
    Object.assign(this.element.dataset, {phase: view.phase, ply: view.ply})
    this.showClocks()
    this.players.forEach((fields, seat) => {
      fields.player = view.seats[seat]
      fields.element.classList.toggle('to-move', seat === view.mover)
    })
    if (!isNew) return
    this.status.textContent = view.status
    setLines(this.explanation, view.phase === 'counting' ? [...view.explanation, say('toggle-help')] : view.explanation)
    setLines(this.warnings, view.warnings)
    setLines(this.captions, view.scene.captions)
    this.offers.replaceChildren(...this.offered(view))
    this.undo.disabled = !view.canUndo || view.phase === 'past'
    this.resign.disabled = !view.canResign || view.phase === 'past'
    this.moveList.show(view)
    this.board.show(view.scene, view.gestures, view.mover)
    this.adviser.follow(view)
  }

  /**
   * The buttons that belong to this moment.
   * @param {View} view
   */
  offered({phase, gestures, revision, ply, isStalled}) {
    const offers = gestures.filter(({clicks}) => clicks.length === 0).map(({move}) => button(moveName(move), () => this.play(move), {'data-move': move}))
    if (isStalled) offers.push(button(say('retry'), () => this.act({action: 'retry'}), {id: 'retry'}))
    if (phase === 'counting') {
      offers.push(button(say('agree'), () => this.act({action: 'settle', agreed: true, revision}), {id: 'agree', class: 'primary'}))
      offers.push(button(say('play-on'), () => this.act({action: 'settle', agreed: false, revision}), {id: 'play-on'}))
    } else if (phase === 'past') {
      offers.push(button(say('branch'), async () => (location.hash = (await post(`${this.path}/branch`, {ply})).id), {id: 'branch'}))
    }
    return offers
  }

  /** Says whether the running clock has reached zero. Only the server knows whether overtime follows. */
  showClocks() {
    const [elapsed, clocks] = [(performance.now() - this.shownAt) / 1000, this.view.seats.map(seat => seat.clock)]
    const running = clocks.find(clock => clock?.isRunning) ?? null
    this.players.forEach(({dial}, seat) => showClock(dial, clocks[seat], elapsed))
    showClock(this.dial, running, elapsed)
    return running !== null && running.seconds > 0 && running.seconds <= elapsed
  }

  /** @param {string} text */
  play(text) {
    return this.act({action: 'move', text, revision: this.view.revision})
  }

  /** @param {object} action */
  async act(action) {
    this.watching.abort()
    const revision = this.view.revision
    this.element.ariaBusy = 'true'
    await attempt(async () => this.show(await post(this.path, action, this.left)))
    this.element.ariaBusy = 'false'
    const isRefused = this.view.revision === revision
    if (isRefused) this.board.putBack()
    this.watch(isRefused)
  }

  /** @param {number | null} ply */
  goTo(ply) {
    this.ply = ply
    this.watch(true)
  }

  /**
   * Asks for news until something else is asked. The server holds its answer while an engine thinks.
   * @param {boolean} isStale Whether the view is wanted even if the game has not changed.
   */
  async watch(isStale) {
    this.watching.abort()
    this.watching = new AbortController()
    const {signal} = this.watching
    for (let wait = false; !signal.aborted && !this.left.aborted; ) {
      if (!isStale && (wait || this.view.phase !== 'engine' || document.hidden)) await pause(POLL_MS)
      if (document.hidden && !isStale) continue
      try {
        const after = isStale || this.showClocks() ? null : this.view.revision
        const view = await request(address(this.path, {ply: this.ply, after}), {signal})
        if (view) this.show(view)
        wait = false
      } catch (error) {
        if (!signal.aborted && error instanceof Error) toast(error.message)
        wait = true
      }
      isStale = false
    }
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const isTyping = event.target instanceof Element && event.target.closest('input, select, textarea, dialog')
    if (isTyping || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return
    /** @type {Record<string, HTMLElement | undefined>} */
    const keys = {...this.moveList.steppers, u: this.undo, h: this.adviser.hint, a: this.adviser.analysis}
    if (keys[event.key]) event.preventDefault()
    keys[event.key]?.click()
  }
}
