// Unpacks a replay into what can be seen after each turn. Turn 0 is the first position.
import { runningSums } from './line_chart.js';
/** @import { Replay, Step, Track } from './types.js' */

/** @typedef {{seat: number, text: string, value: number}} Square `seat` is -1 if no seat owns it */

export const base64 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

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
 * @param {number[]} order
 * @returns {Step}
 */
function inOrder({ moves, choices, gains, squares, ...rest }, order) {
  return {
    moves: order.map((seat) => moves[seat]),
    choices: choices && order.map((seat) => choices[seat]),
    gains: order.map((seat) => gains[seat]),
    squares: squares.map(([square, seat, ...change]) => [square, order.indexOf(seat), ...change]),
    ...rest,
  };
}

export class Timeline {
  /** @type {Map<number, Square>} */
  #squares = new Map();
  #squaresTurn = -1;

  /**
   * @param {Replay} replay
   * @param {number[]} leading these seats come first, and all of the data but the frames is put in that order
   */
  constructor({ seats, book, track }, leading) {
    this.order = [...new Set([...leading, ...seats.keys()])];
    this.seats = this.order.map((seat) => seats[seat]);
    this.steps = stepNumbers(track).map((number) => inOrder(book.steps[number], this.order));
    this.lastTurn = this.steps.length - 1;
    /** This is more than `lastTurn` if the replay is cut short. */
    this.turnsPlayed = track[0];
    /** These are indexed by seat, and then by turn. */
    this.scores = seats.map((_, seat) => runningSums(this.steps.map((step) => step.gains[seat])).slice(1));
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
