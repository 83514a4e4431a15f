// Hints, and analysis that follows the board.

/** @import {Board} from './board.js' */
/** @import {Candidate, View} from './types.js' */

import {attempt, button, html, toast} from './dom.js'
import {moveName, post, say} from './server.js'

export class Adviser {
  /** @type {View | null} */
  view = null
  asking = new AbortController()

  /**
   * @param {string} id The game's.
   * @param {Board} board
   * @param {(move: string) => void} play
   */
  constructor(id, board, play) {
    this.id = id
    this.board = board
    this.play = play
    this.list = html('ol', {class: 'advice', 'aria-live': 'polite'})
    this.hint = button(say('hint'), () => this.ask(['hint']), {id: 'hint'})
    this.analysis = button(say('analysis'), () => this.toggle(), {id: 'analysis', 'aria-pressed': 'false'})
  }

  get isAnalysing() {
    return this.analysis.ariaPressed === 'true'
  }

  toggle() {
    this.analysis.ariaPressed = String(!this.isAnalysing)
    this.restart()
  }

  /** @param {View} view */
  follow(view) {
    const isSame = view.revision === this.view?.revision && view.ply === this.view.ply
    this.view = view
    this.hint.disabled = view.phase !== 'person'
    if (!isSame) this.restart()
  }

  /** Drops what was said of the last position. */
  restart() {
    this.stop()
    this.show([], false)
    const isWorthIt = this.view?.phase === 'person' || this.view?.phase === 'past' || this.view?.seats.every(seat => seat.level)
    if (this.isAnalysing && isWorthIt && this.view?.mover !== null) attempt(() => this.ask(['glance', 'study']))
  }

  stop() {
    this.asking.abort()
    this.asking = new AbortController()
    this.list.ariaBusy = 'false'
  }

  /** @param {('hint' | 'glance' | 'study')[]} efforts One after another. */
  async ask(efforts) {
    this.stop()
    const {signal} = this.asking
    this.list.ariaBusy = 'true'
    try {
      for (const effort of efforts) {
        /** @type {Candidate[]} */
        const candidates = await post(`games/${this.id}/advice`, {ply: this.view?.ply, effort}, signal)
        if (effort === 'hint' && candidates.length === 0) toast(say('no-advice'))
        this.show(candidates, effort === 'hint')
      }
    } finally {
      if (!signal.aborted) this.list.ariaBusy = 'false'
    }
  }

  /**
   * @param {Candidate[]} candidates
   * @param {boolean} isHint
   */
  show(candidates, isHint) {
    const item = (/** @type {Candidate} */ {move, prospects, line}) => {
      const link = button(moveName(move), () => this.play(move), {disabled: this.view?.phase !== 'person'})
      return html('li', {}, link, html('span', {}, prospects, !isHint && html('small', {}, line)))
    }
    this.list.replaceChildren(...candidates.map(item))
    this.board.advise(candidates, isHint)
  }
}
