// Drives gtp-go, whose path is in GTP_GO, through the controller that Sabaki itself uses.

const assert = require('node:assert/strict')
const {test} = require('node:test')
const {Command, ControllerStateTracker} = require('@sabaki/gtp')

/** Starts an engine as Sabaki does: with four commands that do not wait for each other. */
async function attach(context) {
  const tracker = ControllerStateTracker.fromController(process.env.GTP_GO, ['--visits', '60', '--no-resign'])
  tracker.controller.start()
  context.after(() => tracker.controller.stop())
  const ask = async (line, subscriber) => {
    const response = await tracker.controller.sendCommand(Command.fromString(line), subscriber)
    assert.ok(!response.error, `${line}: ${response.content}`)
    return response.content
  }
  const [name, , , listed] = await Promise.all(
    ['name', 'version', 'protocol_version', 'list_commands'].map(line => ask(line)),
  )
  assert.equal(name, 'Boyi')
  const pick = suffix => ['', 'kata-', 'lz-'].map(prefix => prefix + suffix).find(command => listed.split('\n').includes(command))
  return {tracker, ask, pick}
}

/** A report's candidates, which must each have what Sabaki needs to show one. */
function candidates(line) {
  return line.split(/\s*info\s+/).slice(1).map(text => {
    const [fields, pv] = text.split(' pv ')
    const found = Object.fromEntries(fields.match(/\S+ \S+/g).map(pair => pair.split(' ')))
    assert.match(pv, /^([A-T]\d+|pass)( [A-T]\d+| pass)*$/)
    assert.match(found.winrate, /^[01]\.\d+$/)
    assert.ok(Number.isInteger(+found.visits) && pv.startsWith(found.move))
    return found
  })
}

const plays = moves => moves.map((vertex, n) => ({name: 'play', args: [n % 2 ? 'W' : 'B', vertex]}))

test('analysis follows the user through a game', {timeout: 120_000}, async context => {
  const {tracker, ask, pick} = await attach(context)
  assert.equal(pick('analyze'), 'kata-analyze')
  const game = ['Q16', 'D4', 'Q4', 'D16', 'R10', 'C10']
  for (const length of [6, 5, 1, 4]) {
    const moves = game.slice(0, length)
    await tracker.sync({komi: 375, boardsize: [19, 19], history: plays(moves)})
    const reports = []
    await ask(`${pick('analyze')} ${length % 2 ? 'W' : 'B'} 5`, ({line}) => {
      if (line.startsWith('info ') && reports.push(candidates(line)) === 3) ask('protocol_version')
    })
    assert.ok(reports.at(-1)[0].visits > 0)
    assert.ok(reports.at(-1).every(({move}) => !moves.includes(move)))
  }
  assert.equal(await ask('get_komi'), '7.5')
})

test('a handicap game is played to its end and counted', {timeout: 120_000}, async context => {
  const {tracker, ask, pick} = await attach(context)
  await tracker.sync({komi: 0.5, boardsize: [9, 9], history: [{name: 'set_free_handicap', args: ['C3', 'G7']}]})
  let [moves, passes] = [0, 0]
  while (passes < 2) {
    const lines = (await ask(`${pick('genmove_analyze')} ${moves++ % 2 ? 'B' : 'W'} 50`)).trim().split('\n')
    assert.ok(candidates(lines.at(-2)).length > 0 && moves < 300)
    passes = lines.at(-1) === 'play pass' ? passes + 1 : 0
  }
  assert.match(await ask('final_score'), /^[BW]\+\d+\.5$/)
  assert.equal(tracker.state.history.length, moves + 1)

  const board = await ask('showboard')
  const {history} = tracker.state
  await ask('clear_board')
  await tracker.sync({history})
  assert.equal(await ask('showboard'), board)
})
