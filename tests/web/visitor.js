// A person at the page of `arena serve`, with a mouse or a finger.

const assert = require('node:assert/strict')
const {SCREENS} = require('./browser.js')

/** Only there to turn a hang into a failure. */
const PATIENCE_MS = 120_000

class Visitor {
  /** Opens the page. The test fails on any error in it, or any request to another server. */
  static async arrive(context, browser, club, screen, hash = '') {
    const page = await browser.newPage({...SCREENS[screen], reducedMotion: screen === 'phone' ? 'reduce' : 'no-preference'})
    const faults = []
    page.setDefaultTimeout(PATIENCE_MS)
    page.on('pageerror', error => faults.push(error.message))
    page.on('console', message => message.type() === 'error' && !message.text().startsWith('Failed to load') && faults.push(message.text()))
    page.on('request', request => request.url().startsWith(club.address.origin) || faults.push(request.url()))
    page.on('dialog', dialog => dialog.accept())
    context.after(async () => {
      await page.close()
      assert.deepEqual(faults, [])
    })
    // Animations run, but are over in a frame: without a GPU each frame is costly.
    await (await page.context().newCDPSession(page)).send('Animation.setPlaybackRate', {playbackRate: 100})
    await page.goto(club.address.href + hash)
    return Object.assign(new Visitor(), {page, hasTouch: SCREENS[screen].hasTouch})
  }

  /** Clicks or taps the middle of something. */
  async hit(selector) {
    const middle = await this.page.waitForFunction(selector => {
      const element = globalThis.document.querySelector(selector)
      element?.scrollIntoView({block: 'nearest'})
      const box = element?.getBoundingClientRect()
      return box && `${box.x + box.width / 2} ${box.y + box.height / 2}`
    }, selector)
    await this.hitAt((await middle.jsonValue()).split(' ').map(Number))
  }

  hitAt([x, y]) {
    return this.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y)
  }

  /** Where a spot of a board with coordinates is on the screen, by the labels that it lines up with. */
  async locate(name) {
    const label = text => this.page.locator('.game .coordinates').getByText(text, {exact: true}).first().boundingBox()
    const [column, row] = [await label(name[0]), await label(name.slice(1))]
    return [column.x + column.width / 2, row.y + row.height / 2]
  }

  async hitSpots(...names) {
    for (const name of names) await this.hitAt(await this.locate(name))
  }

  /** Fills in a game's form, and starts the game. A value that is not in its list is typed. */
  async start(game, fields = {}) {
    await this.hit(`[data-game=${game}]`)
    for (const [name, value] of Object.entries(fields)) {
      const field = this.page.locator(`dialog [name=${name}]`)
      const listed = await field.evaluate(element => element.options && [...element.options].map(option => option.value))
      if (listed) await field.selectOption(listed.includes(value) ? value : '…')
      if (!listed?.includes(value)) await this.page.fill(`dialog [name=${listed ? 'other-' : ''}${name}]`, value)
    }
    await this.hit('dialog .primary')
    await this.page.waitForSelector('.game[data-phase]')
  }

  /** Waits for at least so many moves, and then for the server and the engines. Gives the game's phase and its moves. */
  async settled(least = 0) {
    const state = await this.page.waitForFunction(least => {
      const game = globalThis.document.querySelector('.game')
      const {phase, ply} = game?.dataset ?? {}
      return ply >= least && phase !== 'engine' && game.ariaBusy !== 'true' && `${phase} ${ply}`
    }, least)
    const [phase, ply] = (await state.jsonValue()).split(' ')
    return {phase, ply: Number(ply)}
  }

  /** Asks for a hint, and follows its ring click by click. A pass is a button. */
  async followHint(ply) {
    await this.hit('#hint')
    const move = await this.page.textContent('.advice button')
    if ((await this.page.locator('.guide').count()) === 0) return this.page.locator('#offers').getByText(move, {exact: true}).click()
    // The page is busy from the click that completes the move until the server has answered.
    const isMade = `document.querySelector('.game').ariaBusy === 'true' || document.querySelector('.game').dataset.ply > ${ply}`
    for (let clicks = 0; !(await this.page.evaluate(isMade)); clicks++) {
      assert.ok(clicks < 8, `the clicks for ${move} make no move`)
      await this.hit('.guide')
    }
  }

  text(selector) {
    return this.page.innerText(selector)
  }

  /** Waits until an element has some text in it. */
  sees(selector, hasText) {
    return this.page.locator(selector, {hasText}).first().waitFor()
  }
}

module.exports = {Visitor}
