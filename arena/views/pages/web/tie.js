import { el, nameOf, spoken } from './dom.js';
import { counted, gamesIn, merit } from './words.js';
/** @import { Tie } from './types.js' */

/**
 * @typedef {object} TieOptions
 * @property {(one: string, other: string, round: number) => string | undefined} [matchLink] where a
 *   match leads; rounds count from 1
 * @property {string | null} [highlight] a name
 * @property {string[]} [withdrawn] names
 */

/**
 * @param {Tie} tie
 * @param {boolean} byScore
 */
function remarkOn({ bots, winner, tiebreak_games: tiebreakGames }, byScore) {
  if (tiebreakGames === 0 || winner === null) return null;
  const isLevel = merit(bots[0], byScore) === merit(bots[1], byScore);
  return isLevel ? 'Level: the better seed goes on' : `After ${counted(tiebreakGames, 'tiebreak game')}`;
}

/**
 * @param {Tie} tie
 * @param {boolean} byScore
 * @param {TieOptions & {round: number, seeds?: boolean}} options
 */
export function tieCard(tie, byScore, { matchLink, highlight, withdrawn = [], round, seeds = false }) {
  const { bots, winner } = tie;
  const hasGames = gamesIn(bots[0]) > 0;
  const outcomes = bots.map(({ name }, side) =>
    withdrawn.includes(name) ? 'withdrawn' : winner === null ? '' : winner === side ? 'won' : 'lost');
  const sides = bots.map((bot, side) =>
    el('div', {
      class: `tie-side ${outcomes[side]}`.trim(),
      'aria-current': bot.name === highlight && 'true',
    },
    seeds && el('small', { class: 'seed' }, spoken('seed '), bot.seed),
    nameOf(bot.name),
    ['won', 'withdrawn'].includes(outcomes[side]) && spoken(outcomes[side]),
    el('span', { class: 'merit' }, hasGames && merit(bot, byScore))));
  const remark = remarkOn(tie, byScore);
  const href = hasGames ? matchLink?.(bots[0].name, bots[1].name, round) : undefined;
  return el(href ? 'a' : 'div', { class: 'tie', href },
    sides,
    bots.length === 1 && el('div', { class: 'tie-side lost' }, el('i', {}, 'bye')),
    remark && el('small', { class: 'remark' }, remark));
}
