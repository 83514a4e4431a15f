// The form that starts a game. The server judges each change, and sends the board that it gives.

/** @import {Choice, Entry, Option, Preview} from './types.js' */

import {picture} from './board.js'
import {button, html, select} from './dom.js'
import {PlayerFields, rules} from './panel.js'
import {address, catalogue, post, request, say} from './server.js'

/** What the engines are until a person chooses. */
const FIRST_LEVEL = 3
/** The value of the choice that opens a field for any other. */
const OTHER = '…'

/** @typedef {{element: HTMLElement, value: () => string}} Field */

/**
 * A list to choose from.
 * @param {string} name
 * @param {string} label
 * @param {Choice[]} choices
 * @param {string} usual
 * @param {boolean} isOpen Whether other values may be typed.
 * @returns {Field}
 */
function listField(name, label, choices, usual, isOpen) {
  const list = select(isOpen ? [...choices, {value: OTHER, label: say('other')}] : choices, usual, {name})
  const other = html('input', {name: `other-${name}`, value: usual || choices.at(-1)?.value || '', hidden: true, 'aria-label': label})
  list.addEventListener('change', () => {
    other.hidden = list.value !== OTHER
    if (!other.hidden) other.select()
  })
  const element = html('label', {class: 'field'}, html('span', {}, label), html('span', {class: 'inputs'}, list, other))
  return {element, value: () => (other.hidden ? list.value : other.value)}
}

/**
 * @param {Option} option
 * @returns {Field}
 */
function optionField({name, label, kind, usual, values}) {
  if (kind !== 'flag') return listField(name, label, values, usual, kind === 'open')
  const box = html('input', {type: 'checkbox', name})
  return {element: html('label', {class: 'flag'}, box, label), value: () => String(box.checked)}
}

/**
 * Opens the form for a game.
 * @param {Entry} entry
 */
export async function openSetup(entry) {
  const fields = entry.options.map(option => ({name: option.name, ...optionField(option)}))
  const clock = listField('clock', say('clock'), [{value: '', label: say('no-clock')}, ...catalogue.clocks], '', true)
  const position = html('textarea', {name: 'position', rows: 3, spellcheck: 'false', 'aria-label': say('position')})
  const setPosition = html('details', {}, html('summary', {}, say('position')), position)
  const [stand, captions, seats] = ['stand', 'captions', 'seats'].map(name => html('div', {class: name}))
  const refusal = html('p', {class: 'refusal', role: 'alert'})
  const file = html('input', {type: 'file', hidden: true})
  /** @type {PlayerFields[]} */
  const players = []
  /** Only these options are sent, since one's default may depend on another, as Go's komi does. */
  const touched = new Set()
  let checking = new AbortController()

  const terms = () => ({
    game: entry.id,
    options: Object.fromEntries(fields.filter(({name}) => touched.has(name)).map(({name, value}) => [name, value()])),
    position: setPosition.open ? position.value : '',
    clock: clock.value(),
  })

  const check = async () => {
    checking.abort()
    checking = new AbortController()
    /** @type {Preview} */
    const preview = await post('preview', terms(), checking.signal)
    stand.replaceChildren(picture(preview.scene))
    captions.textContent = preview.scene.captions.join(' · ')
    if (!setPosition.open) position.value = preview.position
    for (const [seat, title] of preview.seats.entries()) {
      const player = seat === 0 ? {name: localStorage.getItem('name') ?? '', level: null} : {name: '', level: FIRST_LEVEL}
      players[seat] ??= new PlayerFields(seat, player)
      players[seat].title.textContent = preview.seats.length > 1 ? title : say('player')
    }
    if (seats.childElementCount !== preview.seats.length) seats.replaceChildren(...preview.seats.map((_, seat) => players[seat].element))
  }

  const start = async () => {
    await check()
    const chosen = players.slice(0, seats.childElementCount).map(fields => fields.player)
    localStorage.setItem('name', chosen.find(player => player.level === null)?.name ?? '')
    location.hash = (await post('games', {...terms(), players: chosen})).id
  }

  const upload = async () => {
    const body = await file.files?.[0].arrayBuffer()
    file.value = ''
    location.hash = (await request(address(`upload/${entry.id}`), {method: 'POST', body})).id
  }

  /** @param {() => Promise<void>} work */
  const explained = work =>
    work().then(
      () => (refusal.textContent = ''),
      error => error.name === 'AbortError' || (refusal.textContent = error.message),
    )

  const choices = html('div', {class: 'choices'}, ...fields.map(({element}) => element), clock.element, setPosition)
  const buttons = html(
    'div',
    {class: 'buttons'},
    button(say('open-file'), () => file.click(), {class: 'quiet'}),
    button(say('cancel'), () => dialog.close()),
    html('button', {class: 'primary', autofocus: true}, say('start')),
  )
  const sides = html('div', {class: 'sides'}, html('div', {}, stand, captions), html('div', {}, seats, choices, rules(entry, false)))
  const form = html('form', {}, html('h2', {}, entry.name), sides, html('footer', {}, refusal, buttons))
  /** @type {HTMLDialogElement} */
  const dialog = html('dialog', {class: 'setup', 'aria-label': entry.name}, form, file)

  fields.forEach(({name, element}) => element.addEventListener('change', () => touched.add(name)))
  choices.addEventListener('change', () => explained(check))
  file.addEventListener('change', () => explained(upload))
  form.addEventListener('submit', event => {
    event.preventDefault()
    explained(start)
  })
  dialog.addEventListener('close', () => dialog.remove())
  await check()
  document.querySelector('dialog')?.remove()
  document.body.append(dialog)
  dialog.showModal()
}
