// Unpacks the report's data when it is needed.
/** @import { PackedMatch, PackedReport, PackedStats, Replay, Tally, Track } from './types.js' */

/**
 * How one entrant played, in one match or in the whole contest.
 * @typedef {object} PlayStats
 * @property {string} name
 * @property {Tally} tally
 * @property {number} seconds
 * @property {number[]} rounds how many it won, drew and lost
 * @property {number[]} streaks its longest runs of won, drawn and lost rounds
 * @property {Map<number, number>} moves the counts of its most frequent moves
 * @property {number} otherMoves
 */

/**
 * The arrays have one item for each side.
 * @typedef {object} Game
 * @property {number} firstSide the side that has the first seat
 * @property {number[]} scores
 * @property {number[]} results
 * @property {(string | null)[]} forfeits
 * @property {number} stage from 1
 * @property {number} round from 1
 * @property {Track | number | null} track
 */

/** @typedef {{sides: PlayStats[], games: Game[]}} Match */

/**
 * @param {string} name
 * @param {PackedStats} packed
 * @returns {PlayStats}
 */
function statsOf(name, [counts, microseconds, rounds, streaks, moves, otherMoves]) {
  const [wins, draws, losses, forfeits, score] = counts;
  const tally = { wins, draws, losses, forfeits, score };
  return { name, tally, seconds: microseconds / 1e6, rounds, streaks, moves: new Map(moves), otherMoves };
}

/**
 * @param {PackedMatch} packed
 * @param {number[]} order [0, 1], or [1, 0] to swap the sides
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

// An entrant's row is its index in `entrants`.
export class Contest {
  #rows;
  #matches;

  /** @param {PackedReport} packed */
  constructor(packed) {
    this.packed = packed;
    this.board = packed.board;
    this.entrants = packed.entrants.map(([name, stats]) => statsOf(name, stats));
    this.moveNames = new Map(packed.move_names);
    this.replays = packed.table_replays.length || packed.matches.reduce((sum, match) => sum + match[6].filter(Boolean).length, 0);
    this.#rows = new Map(this.entrants.map(({ name }, row) => [name, row]));
    this.#matches = new Map(packed.matches.map((match) => [match[0].join(), match]));
  }

  /** @param {string} name */
  rowOf(name) {
    return this.#rows.get(name);
  }

  /**
   * Returns how two entrants played against each other, or null if the page has no such match.
   * @param {number} one
   * @param {number} other
   */
  sides(one, other) {
    const packed = this.#packedMatch(one, other);
    if (!packed) return null;
    return [one, other].map((row) => statsOf(this.entrants[row].name, packed[1][packed[0].indexOf(row)]));
  }

  /**
   * Returns the sides of a match together with its games, or null if the page has no such match.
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
    if (typeof game.track === 'number') return { book, ...this.packed.table_replays[game.track - 1] };
    const seats = [game.firstSide, 1 - game.firstSide].map((side) => ({
      name: sides[side].name,
      score: game.scores[side],
      result: game.results[side],
      forfeit: game.forfeits[side],
    }));
    return { seats, book, track: game.track };
  }

  /**
   * Returns an index into the heat map's levels for each opponent, or -1 if the two did not meet.
   * @param {number} row
   */
  heatRow(row) {
    const { rows, letters } = this.packed.heat;
    const levels = new Int8Array(rows.length).fill(-1);
    let column = 0;
    for (const word of rows[row].match(/\d+|./g) ?? []) {
      if (letters.includes(word)) levels[column++] = letters.indexOf(word);
      else column += Number(word);
    }
    return levels;
  }
}
