// The heat map, which shows the result of each pair of entrants.
import { linkTo } from './address.js';
import { el, fill, nameOf } from './dom.js';
import { HeatViewport } from './heat_viewport.js';
import { iconButton } from './icons.js';
import { note } from './layout.js';
import { gamesIn, grouped, percent, tallyText, winRate } from './words.js';
/** @import { Contest } from './contest.js' */

/** @param {Contest} contest */
export function heatMap(contest) {
  const byScore = contest.board.by_score;
  const { levels } = contest.packed.heat;
  const names = contest.entrants.map(({ name }) => name);
  const rows = names.map((_, row) => contest.heatRow(row));
  const format = (/** @type {number} */ value) =>
    byScore ? grouped(Math.abs(value) < 10 ? value : Math.sign(value) * Math.round(Math.abs(value))) : percent(value);

  /** @type {(row: number, column: number) => string} */
  const label = (row, column) => {
    const tally = contest.sides(row, column)?.[0].tally;
    if (!tally) return `≈${format(levels[rows[row][column]])}`;
    return format(byScore ? tally.score / gamesIn(tally) : winRate(tally));
  };
  /** @type {(row: number, column: number) => string} */
  const matchLink = (row, column) => linkTo({ bot: names[row], vs: names[column] });

  const readout = el('div', { class: 'heat-readout', 'aria-live': 'polite' },
    note('Point at a match, or use the arrow keys. A click or Enter opens it.'));
  /** @type {(row: number, column: number) => void} */
  const describe = (row, column) => {
    const tally = contest.sides(row, column)?.[0].tally;
    const hasMet = rows[row][column] >= 0;
    fill(readout,
      el('p', {}, nameOf(names[row]), row !== column && [' against ', nameOf(names[column])]),
      hasMet && el('p', {}, el('b', {}, label(row, column)), byScore ? ' a game' : ' of the wins'),
      tally && el('p', {}, el('small', {}, tallyText(tally))),
      tally && el('a', { href: matchLink(row, column) }, 'Open the match'),
      row !== column && !tally && note(hasMet ? 'This match is left out of the page.' : 'They did not meet.'));
  };
  const viewport = new HeatViewport({ names, rows, levels: levels.length, label }, describe, (row, column) => {
    if (contest.sides(row, column)) location.hash = matchLink(row, column);
  });

  const ticks = [0, 0.25, 0.5, 0.75, 1].map((part) => el('span', {}, format(levels[part * (levels.length - 1)])));
  return el('div', { class: 'heat' },
    viewport.element,
    el('div', { class: 'stack' },
      note(`The row’s ${byScore ? 'score a game' : 'share of the wins'} against the column. `,
        'Both are in the order of the standings.'),
      el('div', { class: 'heat-scale' }, ticks),
      el('div', { class: 'toolbar' },
        iconButton('minus', 'Zoom out', () => viewport.zoomBy(0.5)),
        iconButton('plus', 'Zoom in', () => viewport.zoomBy(2))),
      readout));
}
