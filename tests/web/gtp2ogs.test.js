// Plays gtp-go through the real gtp2ogs, against a mock of OGS on loopback.
// GTP_GO is the engine's path, and GTP2OGS that of gtp2ogs's main script.

const assert = require('node:assert/strict')
const {spawn} = require('node:child_process')
const {once} = require('node:events')
const fs = require('node:fs')
const os = require('node:os')
const path = require('node:path')
const readline = require('node:readline')
const {test} = require('node:test')
const {WebSocketServer} = require('ws')

const [BOT, RIVAL, GAME, SIDE] = [1, 2, 7, 9]
const COLUMNS = 'ABCDEFGHJ'
const DAY = 86_400
const LIVE = {system: 'simple', speed: 'live', per_move: 2}
const BY_POST = {system: 'fischer', speed: 'correspondence', initial_time: 3 * DAY, time_increment: DAY, max_time: 7 * DAY}

/** Starts the bot's opponent, and returns a function that sends it a command. */
function startRival(context, komi) {
  const engine = spawn(process.env.GTP_GO, ['--threads', '1', '--visits', '30', '--no-resign'])
  context.after(() => engine.kill())
  const lines = readline.createInterface(engine.stdout)[Symbol.asyncIterator]()
  const ask = async command => {
    engine.stdin.write(`${command}\n`)
    const [reply] = [(await lines.next()).value, await lines.next()]
    assert.match(reply, /^=/, command)
    return reply.slice(1).trim()
  }
  return ask(`boardsize ${SIDE}`).then(() => ask(`komi ${komi}`)).then(() => ask)
}

/** Starts gtp2ogs with no other server than ours, and returns its connection. */
async function connect(context, bot) {
  const server = new WebSocketServer({host: '127.0.0.1', port: 0})
  await once(server, 'listening')
  const address = `http://127.0.0.1:${server.address().port}`
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'gtp2ogs-'))
  const config = path.join(folder, 'config.json5')
  fs.writeFileSync(config, JSON.stringify({apikey: 'none', server: address, min_move_time: 0, bot}))
  const client = spawn(process.execPath, [process.env.GTP2OGS, '-c', config, '--server', address], {stdio: 'ignore'})
  context.after(() => {
    client.kill()
    server.close()
    fs.rmSync(folder, {recursive: true})
  })
  return (await once(server, 'connection'))[0]
}

/** Has the bot play Black until it resigns, passes or has made `most` moves. */
async function play(context, {manager, options, clock, komi, most = Infinity}) {
  const rival = await startRival(context, komi)
  const socket = await connect(context, {command: [process.env.GTP_GO, ...options.split(' ')], manager})
  const send = (...message) => socket.send(JSON.stringify(message))
  const reading = () => ({
    current_player: BOT,
    black_player_id: BOT,
    last_move: Date.now(),
    black_time: {thinking_time: clock.initial_time},
    white_time: {thinking_time: clock.initial_time},
  })
  const game = {moves: [], opinions: [], seconds: []}
  let asked
  const announce = move => send(`game/${GAME}/move`, {move, move_number: game.moves.push(move)})

  const ending = await new Promise(end => {
    const answers = {
      authenticate(_, id) {
        send(id, {id: BOT, username: 'bot'})
        send('active_game', {id: GAME, phase: 'play'})
      },
      'game/connect'() {
        const players = {black: {id: BOT, username: 'bot'}, white: {id: RIVAL, username: 'rival'}}
        const board = {width: SIDE, height: SIDE, komi, handicap: 0, initial_player: 'black', moves: game.moves}
        asked = Date.now()
        send(`game/${GAME}/gamedata`, {game_id: GAME, phase: 'play', players, ...board, time_control: clock, clock: reading()})
      },
      'game/chat': ({body}) => body.type === 'analysis' && game.opinions.push(body.engine_analysis),
      'game/resign': () => end('resign'),
      async 'game/move'({move}) {
        if (game.seconds.push((Date.now() - asked) / 1000) === most || move === '..') return end(move === '..' ? 'pass' : 'move')
        const [x, y] = [...move].map(letter => letter.charCodeAt(0) - 'a'.charCodeAt(0))
        announce([x, y])
        await rival(`play b ${COLUMNS[x]}${SIDE - y}`)
        const vertex = await rival('genmove w')
        asked = Date.now()
        send(`game/${GAME}/clock`, reading())
        announce(vertex === 'pass' ? [-1, -1] : [COLUMNS.indexOf(vertex[0]), SIDE - vertex.slice(1)])
      },
    }
    socket.on('message', text => {
      const [command, data, id] = JSON.parse(text)
      answers[command]?.(data, id)
    })
  })
  context.diagnostic(`${game.seconds.length} moves, the longest ${Math.max(...game.seconds)} s, then ${ending}`)
  return {...game, ending}
}

for (const manager of ['pool', 'persistent']) {
  test(`the ${manager} manager posts each win rate and resigns a lost game`, {timeout: 300_000}, async context => {
    const options = '--chat --threads 64 --lag 0.5'
    const {ending, opinions, seconds} = await play(context, {manager, options, clock: LIVE, komi: 50.5})
    assert.equal(ending, 'resign')
    assert.ok(opinions.length >= seconds.length, `${opinions.length} opinions`)
    assert.ok(opinions.at(-1).win_rate < 10 && opinions.at(-1).score < 0)
  })
}

test('a correspondence move does not take hours', {timeout: 300_000}, async context => {
  const {ending} = await play(context, {manager: 'pool', options: '--memory 60000', clock: BY_POST, komi: 7.5, most: 1})
  assert.equal(ending, 'move')
})
