// The report's data, unpacked as it is needed.
/** @import { PackedConduct, PackedMatch, PackedReport, Replay, Tally, Track } from './types.js' */

/**
 * How one entrant played, in a match or in all. Triples are won, drawn and lost.
 * @typedef {object} Conduct
 * @property {string} name
 * @property {Tally} tally
 * @property {number} seconds
 * @property {number[]} rounds
 * @property {number[]} streaks the longest, in rounds
 * @property {Map<number, number>} moves the counts of the commonest
 * @property {number} otherMoves
 */

/**
 * Pairs are by side.
 * @typedef {object} Game
 * @property {number} firstSide has the first seat
 * @property {number[]} scores
 * @property {number[]} results
 * @property {(string | null)[]} forfeits
 * @property {number} stage from 1
 * @property {number} round from 1
 * @property {Track | null} track
 */

/** @typedef {{sides: Conduct[], games: Game[]}} Match */

/**
 * @param {string} name
 * @param {PackedConduct} packed
 * @returns {Conduct}
 */
function conductOf(name, [counts, microseconds, rounds, streaks, moves, otherMoves]) {
  const [wins, draws, losses, forfeits, score] = counts;
  const tally = { wins, draws, losses, forfeits, score };
  return { name, tally, seconds: microseconds / 1e6, rounds, streaks, moves: new Map(moves), otherMoves };
}

/**
 * @param {PackedMatch} packed
 * @param {number[]} order its sides, as they are wanted
 * @returns {Game[]}
 */
function gamesOf([, , outcomes, scores, forfeits, rounds, tracks], order) {
  const verdicts = new Map(forfeits.map(([game, side, verdict]) => [2 * game + side, verdict]));
  let current = 0;
  return [...outcomes].map((letter, game) => {
    if (rounds[current + 1]?.[0] === game) ++current;
    const outcome = letter.charCodeAt(0) - 'a'.charCodeAt(0);
    const results = [(Math.floor(outcome / 2) % 3) - 1, Math.floor(outcome / 6) - 1];
    return {
      firstSide: order.indexOf(outcome % 2),
      scores: order.map((side) => scores[2 * game + side]),
      results: order.map((side) => results[side]),
      forfeits: order.map((side) => verdicts.get(2 * game + side) ?? null),
      stage: rounds[current][1],
      round: rounds[current][2],
      track: tracks[game] ?? null,
    };
  });
}

// An entrant's line is its index in `entrants`.
export class Contest {
  #lines;
  #matches;

  /** @param {PackedReport} packed */
  constructor(packed) {
    this.packed = packed;
    this.board = packed.board;
    this.entrants = packed.entrants.map(([name, conduct]) => conductOf(name, conduct));
    this.moveNames = new Map(packed.move_names);
    this.replays = packed.matches.reduce((sum, match) => sum + match[6].filter(Boolean).length, 0);
    this.#lines = new Map(this.entrants.map(({ name }, line) => [name, line]));
    this.#matches = new Map(packed.matches.map((match) => [match[0].join(), match]));
  }

  /** @param {string} name */
  lineOf(name) {
    return this.#lines.get(name);
  }

  /**
   * How two lines played against each other. Null if they did not meet, or if that is left out.
   * @param {number} one
   * @param {number} other
   */
  sides(one, other) {
    const packed = this.#packedMatch(one, other);
    if (!packed) return null;
    return [one, other].map((line) => conductOf(this.entrants[line].name, packed[1][packed[0].indexOf(line)]));
  }

  /**
   * Likewise, with their games.
   * @param {number} one
   * @param {number} other
   * @returns {Match | null}
   */
  match(one, other) {
    const packed = this.#packedMatch(one, other);
    const sides = this.sides(one, other);
    return packed && sides ? { sides, games: gamesOf(packed, one < other ? [0, 1] : [1, 0]) } : null;
  }

  /**
   * @param {number} one
   * @param {number} other
   */
  #packedMatch(one, other) {
    return this.#matches.get(`${Math.min(one, other)},${Math.max(one, other)}`);
  }

  /**
   * @param {Match} match
   * @param {Game} game
   * @returns {Replay | null}
   */
  replayOf({ sides }, game) {
    const { book } = this.packed;
    if (!book || !game.track) return null;
    const seats = [game.firstSide, 1 - game.firstSide].map((side) => ({
      name: sides[side].name,
      score: game.scores[side],
      result: game.results[side],
      forfeit: game.forfeits[side],
    }));
    return { seats, book, track: game.track };
  }

  /**
   * For each opponent, an index in the heat map's levels, or -1 if they did not meet.
   * @param {number} line
   */
  heatRow(line) {
    const { rows, letters } = this.packed.heat;
    const levels = new Int8Array(rows.length).fill(-1);
    let column = 0;
    for (const word of rows[line].match(/\d+|./g) ?? []) {
      if (letters.includes(word)) levels[column++] = letters.indexOf(word);
      else column += Number(word);
    }
    return levels;
  }
}
