import { el, screenReaderText } from './dom.js';
import { beatenShare, beatenTitle, gamesIn, grouped, measureOf, percent, ratingText, ratingTitle } from './words.js';
/** @import { Child } from './dom.js' */
/** @import { Board, Place, Standing } from './types.js' */

/**
 * @typedef {object} Column
 * @property {string} title
 * @property {string} class
 * @property {(place: any) => number | string} key returns the value to sort by
 * @property {(place: any) => Child | Child[]} cell
 * @property {boolean} [ascends] whether the first click sorts in ascending order
 */

/**
 * @param {string} title
 * @param {'wins' | 'draws' | 'losses' | 'forfeits' | 'score' | 'points' | 'opponents_points'} field
 * @param {string} kind
 * @returns {Column}
 */
function countColumn(title, field, kind) {
  return { title, class: kind, key: (place) => place[field], cell: (place) => grouped(place[field]) };
}

/**
 * @param {Standing[]} standings
 * @param {boolean} byScore
 * @returns {Column}
 */
function ratingColumn(standings, byScore) {
  const min = Math.min(...standings.map((standing) => standing.rating_low));
  const span = Math.max(...standings.map((standing) => standing.rating_high)) - min || 1;
  const at = (/** @type {number} */ rating) => percent((rating - min) / span, 2);
  /** @param {Standing} standing */
  const ratingCell = ({ rating, rating_low: low, rating_high: high }) =>
    el('div', { class: 'rating' },
      el('span', {}, ratingText(rating, byScore)),
      el('small', {}, `${ratingText(low, byScore)} to ${ratingText(high, byScore)}`),
      el('span', {
        class: 'interval',
        style: { '--low': at(low), '--value': at(rating), '--high': at(high), '--zero': at(0) },
      }));
  const title = `${ratingTitle(byScore)}, 95% range`;
  return { title, class: 'wide', key: (standing) => standing.rating, cell: ratingCell };
}

/**
 * @param {Board} board
 * @returns {Column}
 */
function reachedColumn({ stages }) {
  /** @type {Map<string, string>} */
  const reached = new Map();
  stages.forEach(({ format, standings, rounds, round_titles: titles }, index) => {
    for (const { name } of standings) reached.set(name, `Stage ${index + 1}`);
    if (format !== 'knockout') return;
    rounds.forEach((ties, round) => ties.flatMap(({ bots }) => bots).forEach(({ name }) => reached.set(name, titles[round])));
  });
  return { title: 'Reached', class: 'deciding', key: (place) => place.rank, cell: (place) => reached.get(place.name), ascends: true };
}

/** @type {Column} */
const possibleRanksColumn = {
  title: 'Could rank',
  class: 'minor',
  key: (standing) => standing.best_rank + standing.worst_rank,
  cell: ({ best_rank: best, worst_rank: worst }) => (best === worst ? best : `${best}–${worst}`),
  ascends: true,
};

/**
 * Returns only the columns for which these standings have data.
 * @param {(Place | Standing)[]} places
 * @param {Board} board
 * @param {(name: string) => Child | Child[]} nameCell
 * @returns {Column[]}
 */
export function standingsColumns(places, board, nameCell) {
  const { by_score: byScore, ranks_by_rating: showsRatings } = board;
  const shareOf = (/** @type {Place} */ place) => beatenShare(place, board);
  const hasPoints = places.some((place) => place.points !== undefined);
  const hasGames = places.some((place) => gamesIn(place) > 0);
  // The totals of several stages, or of a knockout, say nothing about the order.
  const isOverall = places === board.standings && board.stages.length > 1;
  const isKnockout = places === board.standings && board.stages.at(-1)?.format === 'knockout';
  const hasAverages = places.some((place) => place.average !== undefined);
  const deciding = hasPoints || hasAverages || isOverall || isKnockout ? 'minor' : 'deciding';
  // Until a knockout ends, all who are still in share the first rank.
  const hasMedals = !isKnockout || board.stages.every(({ finished }) => finished);
  const measure = measureOf(places, board);
  /** @type {Column} */
  const averageColumn = {
    title: board.averages === 'so far' ? `${measure.title} so far` : measure.title,
    class: 'deciding',
    key: (place) => place.average ?? -Number.MAX_VALUE,
    cell: (place) => (place.average === undefined ? ['–', screenReaderText('no games')] : measure.text(place)),
  };
  /** @param {Place} place */
  const rankCell = (place) =>
    el('span', { class: 'rank', 'data-medal': gamesIn(place) > 0 && hasMedals && place.rank <= 3 && place.rank }, place.rank);
  /** @param {Place} place */
  const rateCell = (place) =>
    gamesIn(place) > 0 ? percent(shareOf(place), 1) : ['–', screenReaderText('no games')];
  const rated = hasGames ? places.filter((place) => 'rating' in place) : [];
  return [
    { title: 'Rank', class: 'narrow', key: (place) => place.rank, cell: rankCell, ascends: true },
    { title: 'Name', class: 'text', key: (place) => place.name, cell: (place) => nameCell(place.name), ascends: true },
    ...(isOverall || isKnockout ? [reachedColumn(board)] : []),
    ...(hasPoints ? [countColumn('Points', 'points', 'deciding'), countColumn('Opponents’ points', 'opponents_points', 'tiebreak')] : []),
    ...(hasAverages ? [averageColumn] : []),
    ...(byScore ? [countColumn('Score', 'score', deciding)] : []),
    { title: beatenTitle(board), class: byScore ? 'minor' : deciding, key: shareOf, cell: rateCell },
    countColumn('Won', 'wins', 'minor'),
    countColumn('Drawn', 'draws', 'minor'),
    countColumn('Lost', 'losses', 'minor'),
    ...(places.some((place) => place.forfeits > 0) ? [countColumn('Forfeits', 'forfeits', 'minor')] : []),
    ...(rated.length > 0 && showsRatings && !hasAverages ? [ratingColumn(rated, byScore)] : []),
    ...(rated.length > 0 ? [{ ...possibleRanksColumn, class: hasAverages ? 'tiebreak' : 'minor' }] : []),
  ];
}
