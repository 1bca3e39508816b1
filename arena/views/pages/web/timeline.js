// Unpacks a replay into what can be seen after each turn. Turn 0 is the first position.
import { runningSums } from './line_chart.js';
/** @import { Replay, Step, Track } from './types.js' */

/** @typedef {{seat: number, text: string, value: number}} Square `seat` is -1 if no seat owns it */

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
   * @param {boolean} swapped if true, the two seats change places in all of the data
   */
  constructor({ seats, book, track }, swapped) {
    this.seats = swapped ? [seats[1], seats[0]] : seats;
    this.steps = stepNumbers(track).map((number) => book.steps[number]);
    if (swapped) this.steps = this.steps.map(withSeatsSwapped);
    this.lastTurn = this.steps.length - 1;
    /** This is more than `lastTurn` if the replay is cut short. */
    this.turnsPlayed = track[0];
    /** These are indexed by seat, and then by turn. */
    this.scores = [0, 1].map((seat) => runningSums(this.steps.map((step) => step.gains[seat])).slice(1));
  }

  /**
   * Returns the squares that have held anything up to that turn. The result is valid until the next call.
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
