// What stands beside a board: the players and their clocks, the moves, and the rules.

/** @import {Clock, Entry, Player, View} from './types.js' */

import {button, html, select} from './dom.js'
import {catalogue, moveName, say} from './server.js'

const MAX_NAME_LENGTH = 40
/** A clock with fewer seconds than this is shown as urgent. */
const URGENT_SECONDS = 10

/**
 * A small piece of a seat's colour.
 * @param {number} seat
 */
function chip(seat) {
  return html('span', {class: `chip seat-${seat}`})
}

/**
 * @param {Entry} entry
 * @param {boolean} open
 */
export function rules(entry, open) {
  return html('details', {class: 'rules', open}, html('summary', {}, say('rules')), ...entry.rules.map(text => html('p', {}, text)))
}

/**
 * Shows a clock some seconds after it was read.
 * @param {HTMLElement} dial
 * @param {Clock | null} clock
 * @param {number} elapsed
 */
export function showClock(dial, clock, elapsed) {
  dial.hidden = !clock
  if (!clock) return
  const left = Math.max(0, Math.ceil(clock.seconds - (clock.isRunning ? elapsed : 0)))
  const time = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, '0')}`
  dial.replaceChildren(time, html('small', {}, clock.overtime))
  dial.classList.toggle('urgent', left < URGENT_SECONDS)
}

/** A seat's colour, who sits there, and its clock. */
export class PlayerFields {
  /**
   * @param {number} seat
   * @param {Player} player
   */
  constructor(seat, player) {
    this.title = html('b', {id: `title-${crypto.getRandomValues(new Uint32Array(1))}`})
    const kinds = [{value: '', label: say('person')}, ...catalogue.levels]
    this.kind = select(kinds, '', {name: `seat-${seat}`, 'aria-labelledby': this.title.id})
    this.name = html('input', {name: `name-${seat}`, placeholder: say('name'), 'aria-label': say('name'), maxlength: MAX_NAME_LENGTH})
    this.dial = html('span', {class: 'dial', role: 'timer', hidden: true})
    this.element = html('div', {class: 'player'}, chip(seat), this.title, this.kind, this.name, this.dial)
    this.kind.addEventListener('change', () => (this.name.hidden = this.kind.value !== ''))
    this.player = player
  }

  /** @returns {Player} */
  get player() {
    return {name: this.name.value, level: this.kind.value ? Number(this.kind.value) : null}
  }

  set player({name, level}) {
    if (document.activeElement !== this.name) this.name.value = name
    this.kind.value = String(level ?? '')
    this.name.hidden = level !== null
  }
}

/** The moves so far, and the buttons that step through them. */
export class MoveList {
  /** @type {View['moves']} */
  moves = []
  ply = 0

  /** @param {(ply: number | null) => void} goTo Null is the present. */
  constructor(goTo) {
    this.goTo = goTo
    /** @type {(key: string, sign: string, run: () => void) => HTMLButtonElement} */
    const stepper = (key, sign, run) => button(sign, run, {id: key, title: say(key), 'aria-label': say(key)})
    /** By the key that presses each. */
    this.steppers = {
      Home: stepper('first', '«', () => goTo(0)),
      ArrowLeft: stepper('back', '‹', () => goTo(Math.max(0, this.moves.slice(0, this.ply).findLastIndex(move => !move.isForced)))),
      ArrowRight: stepper('forward', '›', () => goTo(this.ply + 1)),
      End: stepper('last', '»', () => goTo(null)),
    }
    this.list = html('ol', {class: 'moves', 'aria-label': say('moves')})
  }

  /** @param {View} view */
  show({moves, ply}) {
    const same = moves.findIndex((move, index) => move.text !== this.moves[index]?.text)
    const kept = same < 0 ? moves.length : same
    const item = (/** @type {number} */ index) => {
      const link = button(html('small', {}, String(index + 1)), () => this.goTo(index + 1), {tabindex: -1})
      link.append(chip(moves[index].seat), moveName(moves[index].text))
      return html('li', {}, link)
    }
    while (this.list.childElementCount > kept) this.list.lastChild?.remove()
    this.list.append(...moves.slice(kept).map((_, index) => item(kept + index)))
    Object.assign(this, {moves, ply})

    this.list.querySelector('[aria-current]')?.removeAttribute('aria-current')
    const current = /** @type {HTMLElement | undefined} */ (this.list.children[ply - 1])
    current?.setAttribute('aria-current', 'step')
    this.list.scrollTop = (current?.offsetTop ?? 0) - this.list.clientHeight / 2
    this.steppers.Home.disabled = this.steppers.ArrowLeft.disabled = ply === 0
    this.steppers.End.disabled = this.steppers.ArrowRight.disabled = ply === moves.length
  }
}
