// Shows the list of games, or the game whose id follows `#` in the address.

import {attempt, byId} from './dom.js'
import {GamePage} from './game.js'
import {showLobby} from './lobby.js'
import {catalogue, loadCatalogue, say} from './server.js'

/** Ends all that the page on show is doing. */
let shown = new AbortController()

function route() {
  shown.abort()
  shown = new AbortController()
  const [main, id] = [byId('main'), location.hash.match(/^#([0-9a-f]{12})$/i)?.[1]]
  document.documentElement.lang = catalogue.language
  document.title = byId('title').textContent = say('title')
  byId('language').textContent = say('other-language')
  byId('home').textContent = id ? say('all-games') : ''
  document.querySelector('dialog')?.remove()
  main.replaceChildren()
  attempt(() => (id ? GamePage.open(main, id, shown.signal) : showLobby(main, shown.signal)))
}

byId('language').addEventListener('click', () =>
  attempt(async () => {
    await loadCatalogue(catalogue.language === 'zh' ? 'en' : 'zh')
    localStorage.setItem('language', catalogue.language)
    route()
  }),
)
addEventListener('hashchange', route)
attempt(() => loadCatalogue(catalogue.language).then(route))
