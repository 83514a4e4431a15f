// What a person can do on the page of `arena serve`, beyond playing a game through.

const assert = require('node:assert/strict')
const fs = require('node:fs')
const {after, before, test} = require('node:test')
const {assertFits, launch, photograph} = require('./browser.js')
const {Club} = require('./club.js')
const {Visitor} = require('./visitor.js')

const MARKUP = '<img src=x onerror="throw 1">&amp;'
let browser, club

before(async () => ([browser, club] = await Promise.all([launch(), Club.start()])))
after(() => Promise.all([browser?.close(), club?.stop()]))

/** Opens a game that has been played as far as `moves`. */
async function join(context, screen, terms, ...moves) {
  const game = await club.create(terms)
  await club.play(game, ...moves)
  const visitor = await Visitor.arrive(context, browser, club, screen, game.replace('games/', '#'))
  await visitor.settled()
  return visitor
}

const count = ({page}, selector) => page.locator(selector).count()
const lastMove = async ({page}) => (await page.locator('.moves button').last().innerText()).split('\n').at(-1)

test("Go's dead stones are proposed, corrected by a click, and counted", async context => {
  // Black has two eyes, so A1 is dead whatever the engine's network thinks.
  const walls = ['B1', 'C1', 'B2', 'C2', 'B3', 'C3', 'B4', 'C4', 'B5', 'C5', 'A3', 'A1', 'pass']
  const visitor = await join(context, 'desktop', {game: 'go', options: {size: '5', komi: '0.5'}}, ...walls)
  await visitor.hit('[data-move=pass]')
  assert.equal((await visitor.settled(walls.length + 1)).phase, 'counting')
  await visitor.sees('#explanation', 'Dead stones: A1.')
  await visitor.hitSpots('C3')
  await visitor.sees('#explanation', 'C1')
  assert.equal(await count(visitor, '.is-dead'), 6)
  await visitor.hitSpots('C5')
  await visitor.sees('#explanation', 'Dead stones: A1.')
  await photograph(visitor.page, 'go-count')
  await visitor.hit('#agree')
  await visitor.sees('#status', 'White wins by 5.5')
  assert.match(await visitor.text('#explanation'), /Black: 6 stones \+ 4 territory = 10/)
  assert.deepEqual([await count(visitor, '.territory.seat-0'), await count(visitor, '.territory.seat-1')], [4, 10])
})

test('a disputed count is played out', async context => {
  const visitor = await join(context, 'phone', {game: 'go', options: {size: '5'}}, 'C3', 'A1', 'pass', 'pass')
  await visitor.hit('#play-on')
  await visitor.sees('#explanation', 'Capture what is dead')
  assert.equal((await visitor.settled()).phase, 'person')
})

test('a finger confirms its point on a small board, and is told why a move is illegal', async context => {
  const visitor = await join(context, 'phone', {game: 'go'}, 'A2', 'K10', 'B1')
  await visitor.hitSpots('A1')
  await visitor.sees('#toast', 'A1 is suicide')
  await visitor.hitSpots('C3', 'Q16')
  assert.deepEqual([await count(visitor, '.ghost'), (await visitor.settled()).ply], [1, 3])
  await visitor.hitSpots('Q16')
  await visitor.settled(4)
  assert.equal(await lastMove(visitor), 'Q16')
})

test('the keyboard alone makes a move, takes it back, and types another', async context => {
  const visitor = await join(context, 'desktop', {game: 'reversi', players: [{}, {level: 1}]})
  const {page} = visitor
  assert.equal(await count(visitor, '.possible'), 4)
  await page.focus('.game .board')
  for (const key of ['Enter', ...Array(4).fill('ArrowDown'), 'ArrowRight', 'Enter']) await page.keyboard.press(key)
  await visitor.settled(2)
  assert.match(await visitor.text('.moves li'), /f5/)
  await page.keyboard.press('u')
  await page.waitForSelector('[data-ply="0"]')
  await page.fill('[name=move]', 'ｄ３')
  await page.keyboard.press('Enter')
  await visitor.settled(2)
  assert.match(await visitor.text('.moves li'), /d3/)
})

test('a block is dragged, and a lifted one shows where it can go', async context => {
  const visitor = await join(context, 'desktop', {game: 'klotski'})
  const {mouse} = visitor.page
  await mouse.move(...(await visitor.locate('b2')))
  await mouse.down()
  assert.deepEqual([await count(visitor, '.is-lifted'), await count(visitor, '.target')], [1, 2])
  await mouse.move(...(await visitor.locate('c1')), {steps: 3})
  await mouse.up()
  await visitor.settled(1)
  assert.equal(await lastMove(visitor), 'b2-c1')
})

test('a game is saved, opened, stepped through with analysis, and played on from the middle', async context => {
  const visitor = await join(context, 'desktop', {game: 'reversi'}, 'f5', 'd6', 'c3')
  const {page} = visitor
  const [download] = await Promise.all([page.waitForEvent('download'), visitor.hit('#save')])
  await visitor.hit('#again')
  await page.setInputFiles('dialog [type=file]', {name: download.suggestedFilename(), mimeType: 'text/plain', buffer: fs.readFileSync(await download.path())})
  await page.waitForSelector('dialog', {state: 'detached'})
  assert.equal((await visitor.settled()).ply, 3)

  await visitor.hit('#analysis')
  for (const [key, ply] of [['Home', 0], ['ArrowRight', 1]]) {
    await page.keyboard.press(key)
    await visitor.sees('#status', `Move ${ply} of 3`)
  }
  assert.equal(await count(visitor, '.game .piece'), 5)
  await page.waitForSelector('.advice li')
  assert.deepEqual((await page.locator('.advice button').allInnerTexts()).sort(), ['d6', 'f4', 'f6'])
  await visitor.hit('#branch')
  await visitor.sees('#status', 'White to move')
  await page.goBack()
  await page.waitForSelector('[data-ply="3"]')
})

test('two devices share a game through a reload and a restart, and leave another alone', async context => {
  const other = await join(context, 'desktop', {game: 'reversi'})
  const first = await join(context, 'desktop', {game: 'reversi'})
  const second = await Visitor.arrive(context, browser, club, 'phone', new URL(first.page.url()).hash)
  await first.hitSpots('f5')
  await second.settled(1)
  await club.restart()
  await second.hitSpots('d6')
  await first.settled(2)
  await first.page.reload()
  assert.deepEqual([(await first.settled()).ply, (await other.settled()).ply], [2, 0])
})

test('a clock runs out, and a resignation can be taken back', async context => {
  const late = await join(context, 'phone', {game: 'nim', clock: '2'})
  await late.sees('#status', 'White wins on time')
  const visitor = await join(context, 'desktop', {game: 'wheel'})
  await visitor.hit('#resign')
  await visitor.sees('#status', 'White wins by resignation')
  await visitor.hit('#undo')
  await visitor.sees('#status', 'Black to move')
})

test('the form explains a bad option, a name stays text, and a game can be deleted', async context => {
  const visitor = await Visitor.arrive(context, browser, club, 'phone')
  const {page} = visitor
  await visitor.hit('[data-game=go]')
  await page.selectOption('[name=size]', '…')
  await page.fill('[name=other-size]', '40')
  await visitor.hit('dialog .primary')
  await visitor.sees('.refusal', 'size 40')
  await photograph(page, 'form-phone')
  await page.keyboard.press('Escape')

  await visitor.start('go', {size: '9', handicap: '3', clock: '600+3x30', 'name-0': MARKUP, 'seat-1': ''})
  assert.equal(await count(visitor, '.game .piece'), 3)
  assert.match(await visitor.text('.captions'), /Komi is 0.5/)
  assert.match(await visitor.text('.player .dial'), /10:00\s+3 periods/)
  await visitor.hit('#home')
  await visitor.sees('.kept span', MARKUP)
  await assertFits(page)
  const {total} = await club.ask('games')
  const row = page.locator('.kept li', {hasText: MARKUP})
  await row.getByRole('button').click()
  await row.waitFor({state: 'detached'})
  assert.equal((await club.ask('games')).total, total - 1)
})
