// A move that is being made. It is legal if its clicks are those of one of the server's gestures.

/** @import {Gesture, Piece} from './types.js' */

export class Hand {
  /** Spots, which lift a piece and put it down by turns. @type {number[]} */
  clicks = []

  /**
   * @param {Piece[]} pieces
   * @param {Gesture[]} gestures
   */
  constructor(pieces, gestures) {
    this.standing = pieces
    this.gestures = gestures.filter(({clicks}) => clicks.length > 0)
  }

  /** Whether moves lift pieces, as opposed to being single clicks. */
  get lifts() {
    return this.gestures.some(({clicks}) => clicks.length > 1)
  }

  /**
   * Whether a gesture begins with these clicks.
   * @param {Gesture} gesture
   */
  begins(gesture, clicks = this.clicks) {
    return clicks.every((spot, index) => spot === gesture.clicks[index])
  }

  /** The spots that may be clicked next. */
  next(clicks = this.clicks) {
    return new Set(this.gestures.filter(gesture => this.begins(gesture, clicks)).flatMap(gesture => gesture.clicks[clicks.length] ?? []))
  }

  /** The move that the clicks make, once they make one. */
  get move() {
    return this.gestures.find(gesture => gesture.clicks.length === this.clicks.length && this.begins(gesture))?.move
  }

  /** The pieces, with those that have been put down so far in their new places. */
  get pieces() {
    return this.standing.map(piece => {
      const carry = (/** @type {number} */ spot, /** @type {number} */ click, /** @type {number} */ index) =>
        index % 2 === 1 && this.clicks[index - 1] === spot ? click : spot
      return {...piece, spot: (this.move ? this.clicks.slice(0, -1) : this.clicks).reduce(carry, piece.spot)}
    })
  }

  /** The spot of the piece that is in the air. */
  get lifted() {
    return this.clicks.length % 2 === 1 && !this.move ? this.clicks.at(-1) : undefined
  }

  /**
   * Takes a click if it can be a part of a move, or changes or undoes a lift. Says whether it did.
   * @param {number} spot
   */
  click(spot) {
    const earlier = this.clicks.slice(0, -1)
    if (this.next().has(spot)) this.clicks.push(spot)
    else if (this.lifted === spot) this.clicks = earlier
    else if (this.lifted !== undefined && this.next(earlier).has(spot)) this.clicks = [...earlier, spot]
    else return false
    return true
  }
}
