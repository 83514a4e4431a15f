// The server of `arena serve`, without a browser: its guards, its limits, its store and its engines.

const assert = require('node:assert/strict')
const {once} = require('node:events')
const fs = require('node:fs')
const http = require('node:http')
const path = require('node:path')
const {after, before, test} = require('node:test')
const {Club, scratch} = require('./club.js')

const VERSUS_ENGINE = [{}, {level: 1}]
let club

before(async () => (club = await Club.start()))
after(() => club?.stop())

/** A club for one test. */
async function own(context, settings) {
  const club = await Club.start(settings)
  context.after(() => club.stop())
  return club
}

/** Asks for a page with any headers, which `fetch` would not send. */
async function get({address}, place, headers = {}) {
  const [response] = await once(http.get({host: address.hostname, port: address.port, path: place, headers}), 'response')
  return response.resume()
}

async function assertRefused(request, cause, status = 400) {
  const answer = await request
  assert.match(answer.text, cause)
  assert.equal(answer.status, status)
}

test('only its own names and its own page are answered', async () => {
  const {port} = club.address
  assert.equal(club.printed[0].split(' ').at(-1), `http://127.0.0.1:${port}/`)
  const cases = [
    [{host: `localhost:${port}`}, 200],
    [{origin: club.address.origin}, 200],
    [{host: `club.example:${port}`}, 403],
    [{host: `localhost.club.example:${port}`}, 403],
    [{origin: 'http://club.example'}, 403],
    [{origin: 'http://127.0.0.1'}, 403],
    [{origin: 'null'}, 403],
  ]
  for (const place of ['/', '/api/games']) {
    for (const [headers, status] of cases) assert.equal((await get(club, place, headers)).statusCode, status, JSON.stringify(headers))
  }
  assert.match((await get(club, '/')).headers['content-security-policy'], /default-src 'self'/)
})

test('--lan prints a QR code, and wants its token in the address or a cookie', async context => {
  const [lan, other] = [await own(context, {options: ['--lan']}), await own(context, {options: ['--lan']})]
  assert.match(lan.address.search, /^\?token=[0-9a-f]{32}$/)
  assert.ok(lan.printed.filter(line => /^[█▀▄ ]{30,}$/.test(line)).length > 15)
  for (const place of ['/', '/main.js', '/api/games', '/?token=', `/${other.address.search}`]) assert.equal((await get(lan, place)).statusCode, 403, place)
  const admitted = await get(lan, `/${lan.address.search}`)
  const cookie = admitted.headers['set-cookie'][0].split(';')[0]
  assert.deepEqual([admitted.statusCode, (await get(lan, '/api/games', {cookie})).statusCode], [200, 200])
  assert.equal((await get(lan, '/api/games', {cookie: cookie.slice(0, -1)})).statusCode, 403)
  assert.equal((await get(lan, '/api/games', {cookie, host: 'club.example'})).statusCode, 403)
})

test('--lang is the language of the terminal, and of a page that asks for none', async context => {
  const chinese = await own(context, {options: ['--lang', 'zh']})
  assert.match(chinese.printed[0], /^棋社/)
  assert.equal((await chinese.ask('catalogue')).games[0].name, '围棋')
  assert.equal((await chinese.ask('catalogue?lang=en')).games[0].name, 'Go')
  await assertRefused(chinese.send('games/000000000000'), /找不到/, 404)
})

test('bad terms are refused with their cause, and start no game', async () => {
  const {total} = await club.ask('games')
  const cases = [
    [{game: '../nim-proto'}, /there is no game/],
    [{game: 'nim', options: {weights: 'a.bin'}}, /no option --weights/],
    [{game: 'nim', options: {misere: 'true --seed 1'}}, /cannot be/],
    [{game: 'nim', record: '# Options: --model a.bin\nclear_board'}, /no option --model/],
    [{game: 'go', options: {size: '25'}}, /size 25/],
    [{game: 'nim', clock: '5 minutes'}, /in seconds/],
    [{game: 'nim', position: '1,x black'}, /expected heaps/],
    [{game: 'nim', position: '1,'.repeat(3000)}, /at most 4000/],
    [{game: 'nim', players: [{level: 11}]}, /from 1 to 10/],
    [{game: 'nim', players: [{name: '名'.repeat(41)}]}, /at most 40/],
    [{game: 'nim', players: [{}, {}, {}]}, /more players/],
  ]
  for (const [terms, cause] of cases) await assertRefused(club.send('games', terms), cause)
  await assertRefused(club.send('games', {game: 'nim', players: [{command: 'nim-proto'}]}), /unknown field `command`/, 422)
  await assertRefused(club.send('games/..%2Fclub'), /no such game/)
  await assertRefused(club.send('upload/go', Buffer.alloc((1 << 20) + 1)), /at most 1 MB/, 413)
  await assertRefused(club.send('upload/nim', Buffer.from('1:1\n1:5\n')), /line 2: heap 1 has only 1/)
  assert.equal((await club.ask('games')).total, total)
})

test('a move is refused if it is illegal, or was chosen on an older board', async () => {
  const game = await club.create({game: 'nim'})
  await assertRefused(club.send(game, {action: 'move', text: '1:3', revision: 0}), /heap 1 has only 2/)
  await club.play(game, '１：１')
  await assertRefused(club.send(game, {action: 'move', text: '2:1', revision: 0}), /has changed/)
  assert.deepEqual((await club.ask(game)).moves.map(move => move.text), ['1:1'])
})

/** Terms for every game: as it comes, and with each of its options changed. */
async function everyVariant() {
  const changed = ({name, usual, values}) => ({[name]: values.findLast(({value}) => value !== usual).value})
  return (await club.ask('catalogue')).games.flatMap(({id, options}) => [{}, ...options.map(changed)].map(options => ({game: id, options})))
}

test('every game is saved and opened again, with each of its options changed', async () => {
  for (const terms of await everyVariant()) {
    const game = await club.create(terms)
    const view = await club.play(game, (await club.ask(game)).gestures[0].move)
    const file = Buffer.from((await club.send(`${game}/file`)).text)
    const copy = await club.ask(`games/${(await club.ask(`upload/${terms.game}`, file)).id}`)
    for (const field of ['scene', 'moves', 'gestures']) assert.deepEqual(copy[field], view[field], JSON.stringify(terms))
  }
})

test('in each of those an engine analyses the start, and takes over a seat', async () => {
  for (const terms of await everyVariant()) {
    const game = await club.create(terms)
    const {gestures, mover, revision} = await club.ask(game)
    const advice = await club.ask(`${game}/advice`, {ply: 0, effort: 'glance'})
    assert.ok(advice.length > 0 && advice.every(({move}) => gestures.some(gesture => gesture.move === move)), JSON.stringify([terms, advice]))
    await club.ask(game, {action: 'sit', seat: mover, player: {level: 1}})
    while ((await club.send(`${game}?after=${revision + 1}`)).status === 204);
    const {ply, warnings} = await club.ask(game, {action: 'sit', seat: mover, player: {}})
    assert.deepEqual([ply > 0, warnings], [true, []], JSON.stringify(terms))
  }
})

test('after a forced pass, a hint is for the side that moves again', async () => {
  const game = await club.create({game: 'reversi'})
  const {ply, explanation} = await club.play(game, 'd3', 'c3', 'b3', 'b2', 'f5', 'a3', 'a1', 'c1')
  assert.deepEqual(explanation, ['Black has no move, and passes.'])
  for (const effort of ['hint', 'glance']) assert.match((await club.ask(`${game}/advice`, {ply, effort}))[0].move, /^(e3|f6)$/)
})

test('a file is read alike in the encodings that people save it in', async () => {
  const text = '# 尼姆\r\nclear_board\r\nplay black 5:2\r\nplay white 1:1\r\n'
  for (const file of [Buffer.from(`\ufeff${text}`), Buffer.from(`\ufeff${text}`, 'utf16le')]) {
    const {moves} = await club.ask(`games/${(await club.ask('upload/nim', file)).id}`)
    assert.deepEqual(moves.map(move => move.text), ['5:2', '1:1'])
  }
})

test('games survive a restart with their seats, clocks and endings', async context => {
  const club = await own(context)
  const counted = await club.create({game: 'go', options: {size: '5'}})
  const {revision} = await club.play(counted, 'C3', 'A1', 'pass', 'pass')
  await club.ask(counted, {action: 'settle', agreed: true, revision})
  const resigned = await club.create({game: 'reversi', clock: '600+5', players: [{name: '小明'}, {level: 2}]})
  await club.play(resigned, 'f5')
  await club.ask(resigned, {action: 'resign'})
  const running = await club.create({game: 'nim', options: {misere: 'true'}, players: VERSUS_ENGINE})
  await club.play(running, '1:1')

  const views = () => Promise.all([counted, resigned, running].map(game => club.ask(game)))
  const before = await views()
  await club.restart()
  assert.deepEqual(await views(), before)
  assert.deepEqual(before.map(view => view.phase), ['over', 'over', 'person'])
  assert.equal((await club.play(running, before[2].gestures[0].move)).ply, 4)
})

test('a stored game of the first version opens, and a newer or damaged one is named and left alone', async context => {
  const club = await own(context)
  const files = {
    aaaaaaaaaaaa: `{"version":1,"summary":{"players":[{"name":"Mei","level":null},{"name":"","level":3}],"moves":2,"is_over":false},
      "terms":{"game":"nim","options":{},"position":"","record":"","clock":"60","players":[{"name":"Mei","level":null},{"name":"","level":3}]},
      "events":[{"event":"move","text":"5:9","milliseconds":1000},{"event":"move","text":"1:1","milliseconds":2500}]}`,
    bbbbbbbbbbbb: '{"version":2}',
    cccccccccccc: '{"version":1,"summ',
  }
  const place = id => path.join(club.home, 'club', `${id}.json`)
  Object.entries(files).forEach(([id, text]) => fs.writeFileSync(place(id), text))
  const {ply, seats} = await club.ask('games/aaaaaaaaaaaa')
  assert.deepEqual([ply, seats[0].name, seats[1].clock.seconds], [2, 'Mei', 57.5])
  await assertRefused(club.send('games/bbbbbbbbbbbb'), /has version 2/)
  await assertRefused(club.send('games/cccccccccccc'), /is damaged/)
  assert.equal((await club.ask('games')).total, 3)
  Object.entries(files).forEach(([id, text]) => assert.equal(fs.readFileSync(place(id), 'utf8'), text))
})

test('two servers can share a folder', async context => {
  const second = await own(context, {home: club.home})
  const game = await club.create({game: 'nim'})
  for (const [index, server] of [club, second, club].entries()) assert.equal((await server.play(game, '5:1')).ply, index + 1)
})

test('games that share engines each get legal replies, also after an undo', async () => {
  const games = await Promise.all(Array.from({length: 8}, () => club.create({game: 'reversi', players: VERSUS_ENGINE})))
  await Promise.all(
    games.map(async (game, index) => {
      for (let turn = 0; turn < 4; turn++) {
        const {gestures, revision} = await club.settled(game)
        await club.ask(game, {action: 'move', text: gestures[(index + turn) % gestures.length].move, revision})
        if (turn === index % 4) await club.ask(game, {action: 'undo'})
      }
      const {ply, warnings} = await club.settled(game)
      assert.deepEqual([ply, warnings], [6, []])
    }),
  )
})

test('engines play each other to a count', async () => {
  const {phase, explanation} = await club.settled(await club.create({game: 'go', options: {size: '3'}, players: [{level: 1}, {level: 1}]}))
  assert.equal(phase, 'over')
  assert.match(explanation.join(' '), /Black: .* territory/)
})

test('an engine that dies is reported and started again, but not for ever', {skip: process.platform === 'win32'}, async context => {
  // A script takes the engine's place. It dies at its first move while the file `deaths` has lines left.
  const folder = scratch()
  const [program, deaths] = [path.join(folder, 'arena'), path.join(folder, 'deaths')]
  fs.copyFileSync(process.env.ARENA, program)
  const script = `#!/bin/sh
    [ -s '${deaths}' ] || exec '${path.resolve(process.env.ARENA, '../nim-proto')}' "$@"
    rest=$(tail -n +2 '${deaths}'); printf %s "$rest" >'${deaths}'
    while read -r command rest && [ "$command" != genmove ]; do printf '=\\n\\n'; done`
  fs.writeFileSync(path.join(folder, 'nim-proto'), script, {mode: 0o755})
  const club = await own(context, {program})

  fs.writeFileSync(deaths, 'x')
  const first = await club.create({game: 'nim', players: VERSUS_ENGINE})
  const recovered = await club.play(first, '1:1')
  assert.equal(recovered.ply, 2)
  assert.match(recovered.warnings[0], /started again.*nim-proto.*crashed/)
  await club.restart()
  assert.match((await club.ask(`${first}?lang=zh`)).warnings[0], /已重新启动.*nim-proto.*崩溃了/)

  fs.writeFileSync(deaths, 'x\nx\nx')
  const game = await club.create({game: 'nim', players: [{}, {level: 2}]})
  const stalled = await club.play(game, '1:1')
  assert.deepEqual([stalled.phase, stalled.ply], ['stalled', 1])
  assert.match(stalled.warnings[0], /keeps failing/)
  await club.ask(game, {action: 'retry'})
  assert.equal((await club.settled(game)).ply, 2)
})
