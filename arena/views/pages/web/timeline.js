// A replay, unpacked: what can be seen after each turn. Turn 0 is the first position.
/** @import { Replay, Step, Track } from './types.js' */

/** @typedef {{seat: number, text: string, value: number}} Square `seat` is -1 for nobody's */

const base64 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

/** @param {Track} track */
function stepNumbers([, count, bits, letters]) {
  /** @param {number} place */
  const bitAt = (place) => (base64.indexOf(letters[Math.floor(place / 6)]) >> place % 6) & 1;
  return Array.from({ length: count }, (_, index) => {
    let number = 0;
    for (let bit = 0; bit < bits; ++bit) number |= bitAt(index * bits + bit) << bit;
    return number;
  });
}

/**
 * The seat whose score rose most, or -1.
 * @param {Step} step
 */
export function winnerOfRound({ gains }) {
  if (gains[0] === gains[1]) return -1;
  return gains[0] > gains[1] ? 0 : 1;
}

/**
 * @param {Step} step
 * @returns {Step}
 */
function withSeatsSwapped({ moves, choices, gains, squares, text }) {
  return {
    moves: [moves[1], moves[0]],
    choices: choices && [choices[1], choices[0]],
    gains: [gains[1], gains[0]],
    squares: squares.map(([square, seat, ...rest]) => [square, seat < 0 ? seat : 1 - seat, ...rest]),
    text,
  };
}

export class Timeline {
  /** @type {Map<number, Square>} */
  #squares = new Map();
  #squaresTurn = -1;

  /**
   * @param {Replay} replay
   * @param {boolean} swapped then all that is by seat has the second seat first
   */
  constructor({ seats, book, track }, swapped) {
    this.seats = swapped ? [seats[1], seats[0]] : seats;
    this.steps = stepNumbers(track).map((number) => book.steps[number]);
    if (swapped) this.steps = this.steps.map(withSeatsSwapped);
    this.lastTurn = this.steps.length - 1;
    /** More than `lastTurn` if the replay is cut short. */
    this.turnsPlayed = track[0];
    /** By seat, and then by turn. */
    this.scores = [0, 1].map((seat) => {
      let score = 0;
      return this.steps.map((step) => (score += step.gains[seat]));
    });
  }

  /**
   * Those that have ever held anything. Valid until the next call.
   * @param {number} turn
   */
  squaresAt(turn) {
    if (turn < this.#squaresTurn) {
      this.#squares.clear();
      this.#squaresTurn = -1;
    }
    while (this.#squaresTurn < turn) {
      for (const [square, seat, text, added] of this.steps[++this.#squaresTurn].squares) {
        this.#squares.set(square, { seat, text, value: (this.#squares.get(square)?.value ?? 0) + added });
      }
    }
    return this.#squares;
  }
}
