import { el, spoken } from './dom.js';
import { gamesIn, grouped, percent, signed, winRate } from './words.js';
/** @import { Child } from './dom.js' */
/** @import { Place, Standing } from './types.js' */

/**
 * @typedef {object} Column
 * @property {string} title
 * @property {string} class
 * @property {(place: any) => number | string} key to sort by
 * @property {(place: any) => Child | Child[]} cell
 * @property {boolean} [ascends] at the first click
 */

/**
 * @param {string} title
 * @param {'wins' | 'draws' | 'losses' | 'forfeits' | 'score' | 'points'} field
 * @param {string} kind
 * @returns {Column}
 */
function countColumn(title, field, kind) {
  return { title, class: kind, key: (place) => place[field], cell: (place) => grouped(place[field]) };
}

/**
 * @param {Standing[]} standings
 * @returns {Column[]}
 */
function certaintyColumns(standings) {
  const least = Math.min(...standings.map((standing) => standing.rating_low));
  const span = Math.max(...standings.map((standing) => standing.rating_high)) - least || 1;
  const at = (/** @type {number} */ rating) => percent((rating - least) / span, 2);
  /** @param {Standing} standing */
  const ratingCell = ({ rating, rating_low: low, rating_high: high }) =>
    el('div', { class: 'rating' },
      el('span', {}, signed(Math.round(rating)), ' ', el('small', {}, `±${grouped(Math.round(high - rating))}`)),
      el('span', {
        class: 'interval',
        style: { '--low': at(low), '--value': at(rating), '--high': at(high), '--zero': at(0) },
      }));
  /** @param {Standing} standing */
  const ranksCell = ({ best_rank: best, worst_rank: worst }) =>
    best === worst ? best : `${best}–${worst}`;
  return [
    { title: 'Rating', class: 'wide', key: (standing) => standing.rating, cell: ratingCell },
    {
      title: 'Ranks',
      class: 'minor',
      key: (standing) => standing.best_rank + standing.worst_rank,
      cell: ranksCell,
      ascends: true,
    },
  ];
}

/**
 * Those that these places have something to say in.
 * @param {(Place | Standing)[]} places
 * @param {boolean} byScore
 * @param {(name: string) => Child | Child[]} nameCell
 * @returns {Column[]}
 */
export function standingsColumns(places, byScore, nameCell) {
  const hasPoints = places.some((place) => place.points !== undefined);
  const hasGames = places.some((place) => gamesIn(place) > 0);
  const deciding = hasPoints ? 'minor' : 'deciding';
  /** @param {Place} place */
  const rankCell = ({ rank }) =>
    el('span', { class: 'rank', 'data-medal': hasGames && rank <= 3 && rank }, rank);
  /** @param {Place} place */
  const rateCell = (place) =>
    gamesIn(place) > 0 ? percent(winRate(place), 1) : ['–', spoken('no games')];
  const rated = places.filter((place) => 'rating' in place);
  return [
    { title: 'Rank', class: 'narrow', key: (place) => place.rank, cell: rankCell, ascends: true },
    { title: 'Name', class: 'text', key: (place) => place.name, cell: (place) => nameCell(place.name), ascends: true },
    ...(hasPoints ? [countColumn('Points', 'points', 'deciding')] : []),
    ...(byScore ? [countColumn('Score', 'score', deciding)] : []),
    { title: 'Win rate', class: byScore ? 'minor' : deciding, key: winRate, cell: rateCell },
    countColumn('Won', 'wins', 'minor'),
    countColumn('Drawn', 'draws', 'minor'),
    countColumn('Lost', 'losses', 'minor'),
    ...(places.some((place) => place.forfeits > 0) ? [countColumn('Forfeits', 'forfeits', 'minor')] : []),
    ...(hasGames && rated.length > 0 ? certaintyColumns(rated) : []),
  ];
}
