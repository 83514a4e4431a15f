// Plays every game of the catalogue to its end by clicks: in English on a desktop, and in Chinese on a phone.

const assert = require('node:assert/strict')
const {execFileSync} = require('node:child_process')
const {after, before, test} = require('node:test')
const {assertFits, launch, photograph} = require('./browser.js')
const {Club} = require('./club.js')
const {Visitor} = require('./visitor.js')

/** Options that make a game short. Any other game is played as it comes. */
const SHORT = {
  desktop: {go: {size: '7'}, gomoku: {size: '11'}, halma: {size: '8'}, klotski: {layout: 'qianhu-houyong'}},
  phone: {go: {size: '7'}, gomoku: {size: '13'}, halma: {size: '8'}, klotski: {layout: 'biyi-hengkong'}, chinesecheckers: {players: '3'}},
}
const CHINESE = /\p{Script=Han}/u
/** The move after which a game is photographed. */
const POSE = 4

const games = execFileSync(process.env.ARENA, ['games'], {encoding: 'utf8'}).trim().split('\n').map(line => line.split(' ')[0])
let browser, club

before(async () => ([browser, club] = await Promise.all([launch(), Club.start()])))
after(() => Promise.all([browser?.close(), club?.stop()]))

for (const [screen, isChinese] of [['desktop', false], ['phone', true]]) {
  for (const game of games) {
    test(`${game} is played to its end on a ${screen}`, async context => {
      const visitor = await Visitor.arrive(context, browser, club, screen)
      const {page} = visitor
      await visitor.sees('h1', 'Choose a game')
      if (isChinese) await visitor.hit('#language').then(() => visitor.sees('h1', CHINESE))
      assert.equal(await page.locator('.card .board').count(), games.length)
      await assertFits(page)

      await visitor.start(game, SHORT[screen][game])
      for (const engine of (await page.locator('.player select').all()).slice(1)) await engine.selectOption('1').then(() => visitor.settled())
      let [{phase, ply}, hasPosed] = [await visitor.settled(), false]
      while (phase !== 'over') {
        if (phase === 'counting') {
          await visitor.hit('#agree')
          await page.waitForSelector('[data-phase=over]')
        } else {
          await visitor.followHint(ply++)
        }
        ;({phase, ply} = await visitor.settled(ply))
        if (ply >= POSE && !hasPosed) hasPosed = await photograph(page, `${game}-${screen}`).then(() => true)
      }

      for (const selector of ['#status', '#explanation', '.game > .rules']) {
        const text = await visitor.text(selector)
        assert.ok(text.length > 1 && CHINESE.test(text) === isChinese, `${selector}: ${text}`)
      }
      assert.equal(await page.locator('.moves li').count(), ply)
      assert.equal(await visitor.text('#warnings'), '')
      assert.doesNotMatch(await visitor.text('.captions'), /\b[XO]\b/, 'a caption speaks of the letters of a board in text')
      await assertFits(page)
      const [rules, board] = await Promise.all(['.game > .rules', '.game .board'].map(selector => page.locator(selector).boundingBox()))
      assert.ok(screen === 'phone' ? rules.y > board.y + board.height : rules.x + rules.width < board.x, 'the rules are out of place')
      await photograph(page, `${game}-${screen}-end`)
    })
  }
}
