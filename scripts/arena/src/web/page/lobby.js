// The first page: a card for each game, and the games that the club has kept.

/** @import {Entry, Listed} from './types.js' */

import {picture} from './board.js'
import {button, html} from './dom.js'
import {address, catalogue, request, say} from './server.js'
import {openSetup} from './setup.js'

/** @param {Entry} entry */
function card(entry) {
  const element = button(null, () => openSetup(entry), {class: 'card', 'data-game': entry.id})
  element.append(html('span', {class: 'stand'}, entry.scene && picture(entry.scene)), html('span', {}, entry.name))
  return element
}

/** @param {Listed} game */
function row(game) {
  const name = catalogue.games.find(entry => entry.id === game.game)?.name ?? '?'
  const time = new Date(game.time * 1000).toLocaleString(catalogue.language, {dateStyle: 'medium', timeStyle: 'short'})
  const [players, ...rest] = game.about
  const link = html('a', {href: `#${game.id}`}, html('b', {}, name), html('span', {}, players), html('small', {}, [...rest, time].join(' · ')))
  const remove = async () => {
    if (!confirm(say('delete-sure'))) return
    await request(address(`games/${game.id}`), {method: 'DELETE'})
    element.remove()
  }
  const element = html('li', {}, link, button(say('delete'), remove, {class: 'quiet'}))
  return element
}

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 */
export async function showLobby(main, signal) {
  const list = html('ul', {class: 'kept'})
  const listMore = async () => {
    /** @type {{games: Listed[], total: number}} */
    const {games, total} = await request(address('games', {skip: list.childElementCount}), {signal})
    list.append(...games.map(row))
    kept.hidden = total === 0
    more.hidden = list.childElementCount >= total
  }
  const more = button(say('more'), listMore)
  const kept = html('section', {hidden: true}, html('h2', {}, say('kept')), list, more)
  const cards = html('div', {class: 'cards'}, ...catalogue.games.map(card))
  main.append(html('div', {class: 'lobby'}, html('h1', {}, say('choose')), cards, kept))
  await listMore()
}
