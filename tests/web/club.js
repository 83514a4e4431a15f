// What the tests of `arena serve` share. ARENA is the program's path, with the engines beside it.

const assert = require('node:assert/strict')
const {spawn} = require('node:child_process')
const {once} = require('node:events')
const fs = require('node:fs')
const os = require('node:os')
const path = require('node:path')
const readline = require('node:readline')

/** A folder that is removed when the tests end. */
function scratch() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'club-'))
  process.on('exit', () => fs.rmSync(folder, {recursive: true, force: true}))
  return folder
}

/** A running server, which is reached through loopback whatever it prints. */
class Club {
  /** @param {{home?: string, port?: string, options?: string[], program?: string}} settings */
  static async start({home = scratch(), port = '0', options = [], program = process.env.ARENA} = {}) {
    const words = ['serve', '--no-open', '--port', port, '--move-time', '0.1', ...options]
    const child = spawn(program, words, {env: {...process.env, BOYI_HOME: home, BOYI_LANG: 'en'}, stdio: ['ignore', 'pipe', 'inherit']})
    const printed = []
    for await (const line of readline.createInterface(child.stdout)) if (printed.push(line) && line.includes(home)) break
    assert.ok(printed.length > 0, 'it did not start')
    const address = new URL(printed[0].split(' ').at(-1))
    address.hostname = '127.0.0.1'
    return Object.assign(new Club(), {child, home, program, printed, address})
  }

  /** Kills it, as a power cut would. */
  async stop() {
    if (this.child.kill('SIGKILL')) await once(this.child, 'exit')
  }

  /** Starts it again, with the same games and the same port. */
  async restart() {
    await this.stop()
    Object.assign(this, await Club.start({home: this.home, program: this.program, port: this.address.port}))
  }

  /** Sends a request, with JSON unless the body is a Buffer, and gives the status and the text. */
  async send(place, body, method = body ? 'POST' : 'GET') {
    const json = body && !Buffer.isBuffer(body) ? {body: JSON.stringify(body), headers: {'content-type': 'application/json'}} : {body}
    const response = await fetch(new URL(`/api/${place}`, this.address), {method, ...json})
    return {status: response.status, text: await response.text()}
  }

  /** The answer to a request that must succeed. */
  async ask(place, body) {
    const {status, text} = await this.send(place, body)
    assert.equal(status, 200, text)
    return JSON.parse(text)
  }

  /** Starts a game, and gives its place below `/api/`. */
  async create(terms) {
    return `games/${(await this.ask('games', terms)).id}`
  }

  /** The view of a game, once no engine is thinking. */
  async settled(game) {
    let view = await this.ask(game)
    while (view.phase === 'engine') {
      await this.send(`${game}?after=${view.revision}`)
      view = await this.ask(game)
    }
    return view
  }

  /** Makes people's moves, and gives the view after the engines' last reply. */
  async play(game, ...moves) {
    for (const text of moves) await this.ask(game, {action: 'move', text, revision: (await this.settled(game)).revision})
    return this.settled(game)
  }
}

module.exports = {Club, scratch}
