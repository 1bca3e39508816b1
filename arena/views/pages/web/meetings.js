// Divides a pair's games by where they were played. Two entrants may meet in a first stage and again in the final, and
// the sum of both would say nothing about either.
import { gamesIn, winRate } from './words.js';
/** @import { Game, Match } from './contest.js' */
/** @import { Board, Tally } from './types.js' */

/**
 * @typedef {object} Meeting
 * @property {string} title such as "Stage 2, Final"; empty if the contest has only one round
 * @property {number} first the index of its first game in the match
 * @property {number} count of the games that the page lists
 * @property {Tally[]} tallies by side
 * @property {number} lead above 0 if the first side won, and 0 if they were level
 */

/**
 * @param {Board} board
 * @param {Game} game
 */
function titleOf({ stages }, { stage, round }) {
  const { format, round_titles: titles } = stages[stage - 1];
  return [
    stages.length > 1 && `Stage ${stage}`,
    format === 'swiss' && `Round ${round}`,
    format === 'knockout' && titles[round - 1],
  ].filter(Boolean).join(', ');
}

/**
 * @param {Game[]} games
 * @param {number} side
 * @returns {Tally}
 */
function tallyOf(games, side) {
  const [losses, draws, wins] = [-1, 0, 1].map((result) => games.filter(({ results }) => results[side] === result).length);
  const score = games.reduce((sum, { scores }) => sum + scores[side], 0);
  return { wins, draws, losses, score, forfeits: games.filter(({ forfeits }) => forfeits[side]).length };
}

/**
 * @param {Board} board
 * @param {Match} match
 * @returns {Meeting[]} at least one
 */
export function meetingsOf(board, { sides, games }) {
  const starts = games.flatMap(({ stage, round }, index) =>
    (stage === games[index - 1]?.stage && round === games[index - 1].round ? [] : [index]));
  // A page may list only some of a long match's games, but its totals are complete.
  const isOnly = starts.length <= 1;
  return (isOnly ? [0] : starts).map((first, index) => {
    const own = games.slice(first, starts[index + 1]);
    const tallies = sides.map(({ tally }, side) => (isOnly ? tally : tallyOf(own, side)));
    const [one, other] = tallies.map((tally) => (board.by_score ? tally.score : winRate(tally) * gamesIn(tally)));
    return { title: own.length > 0 ? titleOf(board, own[0]) : '', first, count: own.length, tallies, lead: one - other };
  });
}
