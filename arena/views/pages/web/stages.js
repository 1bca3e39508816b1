// Shows the rounds of a knockout or a Swiss. Needs base.css and board.css.
import { el, nameOf, screenReaderText } from './dom.js';
import { patch } from './patch.js';
import { counted, gamesIn, resultText } from './words.js';
/** @import { Board, Stage, Tie } from './types.js' */

// At first, a bracket hides its early rounds that have more ties than this.
const maxTiesAtFirst = 16;

/**
 * @typedef {object} TieOptions
 * @property {(one: string, other: string, round: number) => string | undefined} [matchLink] returns
 *   a match's URL; rounds count from 1
 * @property {string[]} [withdrawn] the names of withdrawn entrants
 * @property {{round?: number}} [choice] holds the round that the reader has chosen, from one drawing to the next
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
export function tieCard(tie, byScore, { matchLink, withdrawn = [], round, seeds = false }) {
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
 * @param {string | false} label false if there is nothing to choose
 * @param {string[]} names
 * @param {number} usual the round to show until the reader chooses
 * @param {TieOptions} options
 * @param {(index: number) => HTMLElement} draw
 */
function withRoundChooser(label, names, usual, { choice = {} }, draw) {
  /** @returns {(HTMLElement | false)[]} */
  function parts() {
    const chosen = Math.min(choice.round ?? usual, names.length - 1);
    const options = names.map((name, index) => el('option', { selected: index === chosen }, name));
    return [label !== false && el('label', { class: 'toolbar' }, label, el('select', { onchange }, options)), draw(chosen)];
  }
  /** @param {{currentTarget: HTMLSelectElement}} event */
  function onchange({ currentTarget: select }) {
    choice.round = select.selectedIndex;
    patch(/** @type {Element} */ (select.closest('.rounds')), parts());
  }
  return el('div', { class: 'rounds' }, parts());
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
  const frame = { class: board.seats > 2 ? 'bracket groups scrolls' : 'bracket scrolls', tabindex: 0, role: 'group', 'aria-label': 'Bracket' };
  /** @param {number} round */
  const slot = (round) => (/** @type {Tie | null} */ tie) =>
    el('li', {}, tie
      ? tieCard(tie, board.by_score, { ...options, round, seeds: true })
      : el('div', { class: 'tie open' }, 'To be decided'));
  /** @param {number} first */
  const draw = (first) =>
    el('div', frame, all.slice(first).map((ties, index) =>
      el('div', { class: 'round' },
        el('h3', {}, names[first + index]),
        el('ol', {}, ties.map(slot(first + index + 1))))));
  const first = Math.min(all.findIndex((ties) => ties.length <= maxTiesAtFirst), rounds.length - 1);
  return withRoundChooser(all[0].length > maxTiesAtFirst / 4 && 'From', names, first, options, draw);
}

/**
 * @param {Board} board
 * @param {Stage} stage
 * @param {TieOptions} options
 */
function swissRounds(board, { rounds, first_round: firstRound }, options) {
  const names = rounds.map((_, index) => `Round ${firstRound + index}`);
  /** @param {number} index */
  const draw = (index) => {
    const byeLast = [...rounds[index]].sort((one, other) => other.bots.length - one.bots.length);
    const round = firstRound + index;
    return el('ol', { class: 'pairings' }, byeLast.map((tie) => el('li', {}, tieCard(tie, board.by_score, { ...options, round }))));
  };
  return el('div', {},
    withRoundChooser('Pairings of', names, rounds.length - 1, options, draw),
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
