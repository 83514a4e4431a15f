// Opens the pages of `gtp-go review`, whose path is in GTP_GO, in Chromium at two sizes.
// CHROMIUM names the browser if it is not on the PATH, and SCREENSHOTS a folder for pictures.

const assert = require('node:assert/strict')
const {execFileSync} = require('node:child_process')
const fs = require('node:fs')
const os = require('node:os')
const path = require('node:path')
const {after, before, test} = require('node:test')
const {pathToFileURL} = require('node:url')
const {SCREENS, assertFits, launch} = require('./browser.js')

/** Black's move 9, in the corner, lets move 10 capture the stone on E5. */
const GAME = `(;SZ[9]KM[7]PB[</script><script>document.title = 'run'</script>]PW[${'Long'.repeat(20)}]
  ;B[ee];W[de];B[gc]C["><img src=x> & a comment];W[ed];B[cg];W[fe];B[gg];W[dc];B[aa];W[ef];B[ce];W[])`
/** The first heading, by language. */
const STARTS = {en: 'The start', zh: '开局'}

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'review-'))
let browser

before(async () => {
  fs.writeFileSync(path.join(folder, 'game #1.sgf'), GAME)
  fs.writeFileSync(path.join(folder, 'tall.sgf'), '(;SZ[5:9]AB[aa];W[ei];B[ce])')
  for (const language of Object.keys(STARTS)) {
    const options = ['--out', language, '--lang', language, '--visits', '20', '--threads', '1']
    execFileSync(process.env.GTP_GO, ['review', 'game #1.sgf', 'tall.sgf', ...options], {cwd: folder})
  }
  browser = await launch()
})

after(async () => {
  await browser?.close()
  fs.rmSync(folder, {recursive: true})
})

/** Follows the index's link to a game. The test fails on any error, or request for another file. */
async function open(context, screen, game, language = 'en') {
  const page = await browser.newPage(SCREENS[screen])
  const faults = []
  page.on('pageerror', error => faults.push(error.message))
  page.on('console', message => message.type() === 'error' && faults.push(message.text()))
  page.on('request', request => request.isNavigationRequest() || faults.push(request.url()))
  context.after(async () => {
    await page.close()
    assert.deepEqual(faults, [])
  })
  await page.goto(pathToFileURL(path.join(folder, language, 'index.html')).href)
  await assertFits(page)
  await page.getByRole('link', {name: game}).click()
  await page.locator('#heading', {hasText: STARTS[language]}).waitFor()
  return page
}

/** The points of the board's shapes that match `selector`, named by the labels that they line up with. */
function points(page, selector) {
  return page.locator('#replay .board').evaluate((board, selector) => {
    const middle = shape => (({x, y, width, height}) => ({x: x + width / 2, y: y + height / 2}))(shape.getBoundingClientRect())
    const labels = [...board.querySelectorAll(':scope > text')]
    const label = (pattern, axis, shape) =>
      labels.find(text => pattern.test(text.textContent) && Math.abs(middle(text)[axis] - middle(shape)[axis]) < 5).textContent
    return [...board.querySelectorAll(selector)].map(shape => label(/[A-T]/, 'x', shape) + label(/\d/, 'y', shape)).sort()
  }, selector)
}

const heading = page => page.locator('#heading').textContent()

for (const screen of Object.keys(SCREENS)) {
  /** Uses a control as that screen's user would: by its key, or with a finger. */
  const use = (page, id, key) => (screen === 'phone' ? page.tap(`#${id}`) : page.keyboard.press(key))
  const point = (locator, options) => (screen === 'phone' ? locator.tap(options) : locator.click(options))

  test(`${screen}: the board steps through the game, with its captures`, async context => {
    const page = await open(context, screen, 'game #1')
    assert.ok(await page.isDisabled('#back'))
    for (let move = 0; move < 3; move++) await use(page, 'forward', 'ArrowRight')
    assert.equal(await heading(page), 'Move 3: black G7')
    assert.deepEqual([await points(page, '.piece.black'), await points(page, '.piece.white')], [['E5', 'G7'], ['D5']])
    assert.equal(await page.textContent('#comment'), '"><img src=x> & a comment')
    assert.match(await page.title(), /^<\/script><script>/)

    await use(page, 'end', 'End')
    assert.equal(await heading(page), 'Move 12: white pass')
    assert.deepEqual(await points(page, '.piece.black'), ['A9', 'C3', 'C5', 'G3', 'G7'])
    for (let move = 0; move < 3; move++) await use(page, 'back', 'ArrowLeft')
    assert.ok((await points(page, '.piece.black')).includes('E5'))
    await use(page, 'start', 'Home')
    assert.deepEqual(await points(page, '.piece'), [])
  })

  test(`${screen}: a click on either graph goes to that move`, async context => {
    const page = await open(context, screen, 'game #1')
    for (const [index, move] of [[0, 4], [1, 7]]) {
      const graph = page.locator('.graph').nth(index)
      await graph.scrollIntoViewIfNeeded()
      const [box, tick] = [await graph.boundingBox(), await graph.locator('polyline').boundingBox()]
      const x = tick.x + (tick.width * move) / 12
      await point(graph, {position: {x: x - box.x, y: box.height - 2}})
      assert.match(await heading(page), new RegExp(`^Move ${move}:`))
      assert.ok(Math.abs((await graph.locator('.cursor').boundingBox()).x - x) < 4)
    }
    await point(page.locator('.graph a[data-move="9"] circle').last())
    assert.equal(await heading(page), 'Move 9: black A9')
  })

  test(`${screen}: a mistake shows its better line, its punishment and the territory`, async context => {
    const page = await open(context, screen, 'game #1')
    while (!(await heading(page)).startsWith('Move 9:')) {
      assert.ok(await page.isEnabled('#next'))
      await use(page, 'next', 'n')
    }
    const best = (await page.textContent('#verdict')).match(/A mistake: it loses [\d.]+ points\. (\w+) is better/)[1]
    assert.deepEqual([await points(page, '.played'), await points(page, '.hint')], [['A9'], [best]])

    await use(page, 'better', 'b')
    const line = (await page.textContent('#verdict')).replace('The better line: ', '').split(' ')
    assert.ok(line.length > 1 && line[0] === best && !(await points(page, '.piece')).includes('A9'))
    for (let move = 1; move < line.length; move++) await use(page, 'back', 'ArrowLeft')
    assert.deepEqual([await points(page, '.on-black'), await points(page, '.on-white')], [[best], []])

    await use(page, 'punishment', 'a')
    const answer = (await page.textContent('#verdict')).replace('The punishment: ', '').split(' ')
    for (let move = 1; move < answer.length; move++) await use(page, 'back', 'ArrowLeft')
    assert.deepEqual(await points(page, '.on-white'), [answer[0]])
    assert.ok((await points(page, '.piece.black')).includes('A9'))

    await use(page, 'punishment', 'Escape')
    await use(page, 'forward', 'ArrowRight')
    assert.deepEqual(await points(page, '.owner'), [])
    await use(page, 'territory', 't')
    assert.ok((await points(page, '.owner.white')).includes('E5'), 'the eye that the capture made')

    await point(page.locator('#move-9 button'))
    assert.equal(await heading(page), 'Move 9: black A9')
    const controls = await page.locator('.table').boundingBox()
    assert.ok(controls.y >= 0 && controls.y + controls.height <= page.viewportSize().height, 'the board and its buttons are in view')
    if (process.env.SCREENSHOTS) await page.screenshot({path: path.join(process.env.SCREENSHOTS, `${screen}.png`), fullPage: true})
    await page.click('summary')
    await assertFits(page)
  })

  test(`${screen}: the page and its script speak Chinese`, async context => {
    const page = await open(context, screen, 'game #1', 'zh')
    await point(page.locator('#move-9 button'))
    assert.equal(await heading(page), '第 9 手：黑方 A9')
    assert.match(await page.textContent('#verdict'), /^黑胜率 \d+%，.+。这是一处失误/)
    await use(page, 'better', 'b')
    assert.match(await page.textContent('#verdict'), /^更好的下法：[A-J]\d/)
    assert.doesNotMatch((await page.locator('button, th, h2, h3, summary').allTextContents()).join(' '), /[a-z]{3}/)
    await assertFits(page)
    if (process.env.SCREENSHOTS) await page.screenshot({path: path.join(process.env.SCREENSHOTS, `${screen}-zh.png`), fullPage: true})
  })

  test(`${screen}: a board need not be square`, async context => {
    const page = await open(context, screen, 'tall')
    await use(page, 'end', 'End')
    assert.deepEqual([await points(page, '.piece.black'), await points(page, '.piece.white')], [['A9', 'C5'], ['E1']])
    await assertFits(page)
  })
}
