// Numbers and results, as people read them.
/** @import { Tally } from './types.js' */

const numbers = new Intl.NumberFormat('en-US', { maximumFractionDigits: 1 });

/**
 * "1,000", "−2.5"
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
 * "+35" in Elo, or a mean score such as "1,234.5"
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
 * "1 game", "2 games"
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
  const [size, unit] = units.find(([least]) => seconds >= least) ?? units[3];
  return `${Number((seconds / size).toPrecision(3))} ${unit}`;
}

/** @param {Tally} tally */
export function gamesIn(tally) {
  return tally.wins + tally.draws + tally.losses;
}

/**
 * With a draw as half a win.
 * @param {Tally} tally
 */
export function winRate(tally) {
  return (tally.wins + tally.draws / 2) / Math.max(gamesIn(tally), 1);
}

/**
 * What decides a match: the score, or the wins, such as "12½".
 * @param {Tally} tally
 * @param {boolean} byScore
 */
export function merit(tally, byScore) {
  if (byScore) return grouped(tally.score);
  const whole = grouped(tally.wins + Math.floor(tally.draws / 2));
  return tally.draws % 2 === 0 ? whole : `${whole === '0' ? '' : whole}½`;
}

/** @param {Tally} tally */
export function record(tally) {
  return `${grouped(tally.wins)} won, ${grouped(tally.draws)} drawn, ${grouped(tally.losses)} lost`;
}
