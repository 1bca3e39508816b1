// Formats numbers and results for people.
/** @import { Board, Place, Tally } from './types.js' */

const numbers = new Intl.NumberFormat('en-US', { maximumFractionDigits: 1 });

/**
 * Returns a text such as "1,000" or "−2.5".
 * @param {number} number
 */
export function grouped(number) {
  return numbers.format(number).replace(/^-0$/, '0').replace('-', '−');
}

/** @param {number} number */
export function signed(number) {
  return (number > 0 ? '+' : '') + grouped(number);
}

/**
 * Returns an Elo rating such as "+35", or a mean score such as "1,234.5".
 * @param {number} rating
 * @param {boolean} isScore
 */
export function ratingText(rating, isScore) {
  if (!isScore) return signed(Math.round(rating));
  const decimals = Math.abs(rating) < 10 ? 2 : 1;
  const text = rating.toLocaleString('en-US', { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
  return text.replace(/^-(?=0\.00$)/, '').replace('-', '−');
}

/** @param {boolean} isScore */
export function ratingTitle(isScore) {
  return isScore ? 'Mean score' : 'Elo rating';
}

/**
 * Returns a text such as "1 game" or "2 games".
 * @param {number} number
 * @param {string} noun
 * @param {string} [plural]
 */
export function counted(number, noun, plural = `${noun}s`) {
  return `${grouped(number)} ${number === 1 ? noun : plural}`;
}

/**
 * @param {number} share from 0 to 1
 * @param {number} [decimals]
 */
export function percent(share, decimals = 0) {
  return `${(100 * share).toFixed(decimals)}%`;
}

/** @param {number} seconds */
export function duration(seconds) {
  /** @type {[number, string][]} */
  const units = [[1, 's'], [1e-3, 'ms'], [1e-6, 'µs'], [1e-9, 'ns']];
  const [size, unit] = units.find(([min]) => seconds >= min) ?? units[3];
  return `${Number((seconds / size).toPrecision(3))} ${unit}`;
}

/** @param {Tally} tally */
export function gamesIn(tally) {
  return tally.wins + tally.draws + tally.losses;
}

/**
 * A draw counts as half a win.
 * @param {Tally} tally
 */
export function winRate(tally) {
  return (tally.wins + tally.draws / 2) / Math.max(gamesIn(tally), 1);
}

/**
 * Returns the share of its opponents that an entrant has beaten. With two seats, that is its win rate.
 * @param {Tally} tally
 * @param {Board} board
 */
export function beatenShare(tally, { seats }) {
  return tally.beaten === undefined ? winRate(tally) : tally.beaten / Math.max(gamesIn(tally) * (seats - 1), 1);
}

/** @param {Board} board */
export function beatenTitle({ seats }) {
  return seats > 2 ? 'Opponents beaten' : 'Win rate';
}

/**
 * Returns the result that decides a match: the score, or the opponents beaten, such as "12½".
 * @param {Tally} tally
 * @param {boolean} byScore
 */
export function resultText(tally, byScore) {
  if (byScore) return grouped(tally.score);
  const beaten = tally.beaten ?? tally.wins + tally.draws / 2;
  const whole = grouped(Math.floor(beaten));
  return Number.isInteger(beaten) ? whole : `${whole === '0' ? '' : whole}½`;
}

/** @param {Tally} tally */
export function tallyText(tally) {
  return `${grouped(tally.wins)} won, ${grouped(tally.draws)} drawn, ${grouped(tally.losses)} lost`;
}

/**
 * Returns what ranks these places, as a title and a number for each.
 * @param {Place[]} places
 * @param {Board} board
 */
export function measureOf(places, board) {
  const hasPoints = places.some((place) => place.points !== undefined);
  const isExpected = board.averages === 'expected';
  const title = board.by_score ? 'Score a game' : beatenTitle(board);
  /** @param {Place} place */
  const value = (place) =>
    place.points ?? place.average ?? (board.by_score ? place.score / Math.max(gamesIn(place), 1) : beatenShare(place, board));
  /** @param {Place} place */
  const text = (place) => (hasPoints ? grouped(value(place)) : board.by_score ? ratingText(value(place), true) : percent(value(place), 1));
  return { title: hasPoints ? 'Points' : isExpected ? `Expected ${title.toLowerCase()}` : title, value, text };
}

/**
 * Returns a text such as "points, then opponents' points".
 * @param {Board} board
 */
export function rankedBy({ stages, by_score: byScore, seats, averages }) {
  if (averages) return `the ${averages === 'expected' ? 'expected result' : 'average so far'}, as games are still to come`;
  const format = stages.at(-1)?.format;
  if (format === 'knockout') return 'the round reached';
  const merit = byScore ? 'score' : seats > 2 ? 'opponents beaten' : 'wins';
  const measure = format === 'swiss' ? `points, then opponents’ points, then ${merit}` : merit;
  return stages.length > 1 ? `the stage reached, then ${measure} in it` : measure;
}

/**
 * Returns a name as a search compares it: "José" is found by "jose".
 * @param {string} name
 */
export function searchKey(name) {
  return name.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase().trim();
}
