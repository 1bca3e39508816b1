// Shows the rounds of a knockout or a Swiss. Needs base.css and board.css.
import { el, fill, nameOf, screenReaderText } from './dom.js';
import { counted, gamesIn, resultText } from './words.js';
/** @import { Board, Stage, Tie } from './types.js' */

// At first, a bracket hides its early rounds that have more ties than this.
const maxTiesAtFirst = 16;

/**
 * @typedef {object} TieOptions
 * @property {(one: string, other: string, round: number) => string | undefined} [matchLink] returns
 *   a match's URL; rounds count from 1
 * @property {string[]} [withdrawn] the names of withdrawn entrants
 */

/**
 * @param {Tie} tie
 * @param {boolean} byScore
 */
function remarkOn({ bots, winner, tiebreak_games: tiebreakGames }, byScore) {
  if (tiebreakGames === 0 || winner === null) return null;
  const isLevel = resultText(bots[0], byScore) === resultText(bots[1], byScore);
  return isLevel ? 'Level: the better seed goes on' : `After ${counted(tiebreakGames, 'tiebreak game')}`;
}

/**
 * @param {Tie} tie
 * @param {boolean} byScore
 * @param {TieOptions & {round: number, seeds?: boolean}} options
 */
function tieCard(tie, byScore, { matchLink, withdrawn = [], round, seeds = false }) {
  const { bots, winner, going_on: goingOn } = tie;
  const isThrough = (/** @type {number} */ side) => (goingOn > 0 ? side < goingOn : side === winner);
  const hasGames = gamesIn(bots[0]) > 0;
  const outcomes = bots.map(({ name }, side) =>
    withdrawn.includes(name) ? 'withdrawn' : winner === null && goingOn === 0 ? '' : isThrough(side) ? 'won' : 'lost');
  const sides = bots.map((bot, side) =>
    el('div', { class: `tie-side ${outcomes[side]}`.trim() },
      seeds && el('small', { class: 'seed' }, screenReaderText('seed '), bot.seed),
      nameOf(bot.name),
      ['won', 'withdrawn'].includes(outcomes[side]) && screenReaderText(outcomes[side]),
      el('span', { class: 'merit' }, hasGames && resultText(bot, byScore))));
  const remark = remarkOn(tie, byScore);
  const href = hasGames ? matchLink?.(bots[0].name, bots[1].name, round) : undefined;
  return el(href ? 'a' : 'div', { class: 'tie', href },
    sides,
    bots.length === 1 && el('div', { class: 'tie-side lost' }, el('i', {}, 'bye')),
    remark && el('small', { class: 'remark' }, remark));
}

/**
 * @param {string} label
 * @param {string[]} names
 * @param {number} chosen
 * @param {(index: number) => void} show is also called at once
 */
function roundChooser(label, names, chosen, show) {
  const options = names.map((name, index) => el('option', { selected: index === chosen }, name));
  const select = el('select', {}, options);
  select.addEventListener('change', () => show(select.selectedIndex));
  show(chosen);
  return el('label', { class: 'toolbar' }, label, select);
}

/**
 * @param {Board} board
 * @param {Stage} stage
 * @param {TieOptions} options
 */
function bracket(board, { rounds, round_titles: names }, options) {
  /** @type {(Tie | null)[][]} */
  const all = [...rounds];
  while (all.length < names.length) all.push(Array(board.seats > 2 ? 1 : all[all.length - 1].length / 2).fill(null));
  const columns = el('div', { class: board.seats > 2 ? 'bracket groups scrolls' : 'bracket scrolls', tabindex: 0, role: 'group', 'aria-label': 'Bracket' });
  /** @param {number} round */
  const slot = (round) => (/** @type {Tie | null} */ tie) =>
    el('li', {}, tie
      ? tieCard(tie, board.by_score, { ...options, round, seeds: true })
      : el('div', { class: 'tie open' }, 'To be decided'));
  /** @param {number} first */
  const show = (first) =>
    fill(columns, all.slice(first).map((ties, index) =>
      el('div', { class: 'round' },
        el('h3', {}, names[first + index]),
        el('ol', {}, ties.map(slot(first + index + 1))))));
  const first = Math.min(all.findIndex((ties) => ties.length <= maxTiesAtFirst), rounds.length - 1);
  const chooser = roundChooser('From', names, first, show);
  return el('div', {}, all[0].length > maxTiesAtFirst / 4 && chooser, columns);
}

/**
 * @param {Board} board
 * @param {Stage} stage
 * @param {TieOptions} options
 */
function swissRounds(board, { rounds, first_round: firstRound }, options) {
  const list = el('ol', { class: 'pairings' });
  const names = rounds.map((_, index) => `Round ${firstRound + index}`);
  /** @param {number} index */
  const show = (index) => {
    const byeLast = [...rounds[index]].sort((one, other) => other.bots.length - one.bots.length);
    const round = firstRound + index;
    fill(list, byeLast.map((tie) => el('li', {}, tieCard(tie, board.by_score, { ...options, round }))));
  };
  return el('div', {},
    roundChooser('Pairings of', names, rounds.length - 1, show),
    list,
    firstRound > 1 && el('p', { class: 'note' }, `The rounds before round ${firstRound} are left out.`));
}

/**
 * Returns a knockout's bracket or a Swiss's pairings, or null if the stage has neither.
 * @param {Board} board
 * @param {Stage} stage
 * @param {TieOptions} [options]
 */
export function stageRounds(board, stage, options = {}) {
  if (stage.rounds.length === 0) return null;
  return (stage.format === 'knockout' ? bracket : swissRounds)(board, stage, { ...options, withdrawn: board.withdrawn });
}
