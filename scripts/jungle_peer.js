#!/usr/bin/env node
// Lets espadared/jungle-chess play in `arena match jungle`, at its strongest level and with classic traps.
// Usage: jungle_peer.js CHECKOUT MILLISECONDS

const fs = require('node:fs')
const path = require('node:path')
const readline = require('node:readline')

const [checkout, milliseconds] = process.argv.slice(2)
if (!(Number(milliseconds) >= 1)) {
  console.error('usage: jungle_peer.js CHECKOUT MILLISECONDS')
  process.exit(2)
}

/** @type {Record<string, any>} What the peer's two scripts define. */
const peer = {}
for (const file of ['rules.js', 'ai.js']) {
  new Function('self', fs.readFileSync(path.join(checkout, 'static', file), 'utf8'))(peer)
}
const {Jungle, JungleAI} = peer
let state = Jungle.newState('classic')

/** @param {number} move */
function name(move) {
  return `${Jungle.coordName(Jungle.mFrom(move))}-${Jungle.coordName(Jungle.mTo(move))}`
}

/** @type {Record<string, (text: string) => string | void>} Each gets its line's last word. */
const commands = {
  protocol_version: () => '2',
  name: () => 'espadared/jungle-chess',
  list_commands: () => Object.keys(commands).join('\n'),
  clear_board() {
    state = Jungle.newState('classic')
  },
  play(text) {
    /** @type {number[]} */
    const moves = Jungle.genMoves(state, [])
    const move = moves.find((legal) => name(legal) === text)
    if (!move) throw new Error('illegal move')
    Jungle.applyMove(state, move)
  },
  genmove() {
    const {move} = JungleAI.think({...state, level: 'insane', ms: Number(milliseconds)})
    Jungle.applyMove(state, move)
    return name(move)
  },
  quit() {
    process.stdin.destroy()
  },
}

readline.createInterface({input: process.stdin}).on('line', (line) => {
  const words = line.trim().split(/\s+/)
  try {
    if (!Object.hasOwn(commands, words[0])) throw new Error('unknown command')
    console.log(`= ${commands[words[0]](words[words.length - 1]) ?? ''}\n`)
  } catch (error) {
    console.log(`? ${/** @type {Error} */ (error).message}\n`)
  }
})
