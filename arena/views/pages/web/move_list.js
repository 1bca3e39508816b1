import { el, fill } from './dom.js';
import { sideMark } from './icons.js';
/** @import { Timeline } from './timeline.js' */

const turnsInList = 60;

/**
 * The moves of a game, a page at a time. The keyboard has the viewer's own keys instead.
 * @param {Timeline} timeline
 * @param {(turn: number) => void} seek
 */
export function moveList(timeline, seek) {
  const list = el('ol', { class: 'move-list' });

  /**
   * @param {number} turn
   * @param {number} now
   */
  function item(turn, now) {
    const moves = timeline.steps[turn].moves.flatMap((move, seat) =>
      move === null ? [] : [sideMark(seat), el('span', { class: 'name' }, move)]);
    const attributes = { value: turn, class: turn > now && 'later', 'aria-current': turn === now && 'step' };
    return el('li', { ...attributes, onclick: () => seek(turn) }, el('small', {}, turn), moves);
  }

  /** @param {number} turn */
  function show(turn) {
    const first = 1 + turnsInList * Math.floor(Math.max(turn - 1, 0) / turnsInList);
    const length = Math.min(turnsInList, timeline.lastTurn - first + 1);
    fill(list, Array.from({ length }, (_, index) => item(first + index, turn)));
  }
  return { element: el('figure', { class: 'chart' }, el('figcaption', {}, 'Moves'), list), show };
}
