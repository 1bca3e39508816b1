// The projector's ladder: large rows that slide to their new places.
import { el, fill, nameOf } from './dom.js';
import { gamesIn, measureOf, percent } from './words.js';
/** @import { Board } from './types.js' */

const rowsPerPage = 10;
const secondsPerPage = 6;
// The first page is shown between any two other pages, and for longer.
const secondsForFirstPage = 14;
const secondsPerArrow = 20;

export class AnimatedStandings {
  #list = el('ol', { class: 'race' });
  #caption = el('p', { class: 'race-caption note' });
  element = el('div', { class: 'race-frame' }, this.#list, this.#caption);
  /** @type {Map<string, {row: HTMLElement, move: HTMLElement, rank: number, movedAt: number}>} */
  #rows = new Map();
  #began = performance.now();
  #seconds = 0;
  #measure = '';

  /** @param {Board} board */
  update(board) {
    const { standings } = board;
    const measure = measureOf(standings, board);
    this.#measure = board.averages ? `Provisional, with the ranks still possible · ${measure.title}` : measure.title;
    const values = standings.map(measure.value);
    const min = Math.min(0, ...values);
    const span = Math.max(...values) - min || 1;
    const before = this.#rows;
    this.#rows = new Map();
    standings.forEach((place, index) => {
      const known = before.get(place.name);
      const { row, move, movedAt } = known ?? { row: el('li'), move: el('span', { class: 'move' }), movedAt: 0 };
      const climb = known ? known.rank - place.rank : 0;
      const hasMoved = climb !== 0 || (!known && before.size > 0);
      if (hasMoved) {
        fill(move, !known ? 'new' : climb > 0 ? `▲ ${climb}` : `▼ ${-climb}`);
        move.className = climb < 0 ? 'move down' : 'move';
      }
      const hasGames = gamesIn(place) > 0;
      fill(row,
        el('span', { class: 'rank', 'data-medal': hasGames && place.rank <= 3 && place.rank }, hasGames ? place.rank : '–'),
        nameOf(place.name), move,
        el('small', {}, board.averages && hasGames && place.best_rank < place.worst_rank && `${place.best_rank}–${place.worst_rank}`),
        el('b', {}, hasGames && measure.text(place)));
      row.style.setProperty('--place', String(index));
      row.style.setProperty('--share', percent(hasGames ? (values[index] - min) / span : 0, 1));
      if (!known) this.#list.append(row);
      this.#rows.set(place.name, { row, move, rank: place.rank, movedAt: hasMoved ? this.#seconds : movedAt });
    });
    for (const [name, { row }] of before) if (!this.#rows.has(name)) row.remove();
  }

  /** Call it about once a second. Turns the pages, and removes old arrows. */
  tick() {
    const seconds = this.#seconds = Math.floor((performance.now() - this.#began) / 1000);
    for (const { move, movedAt } of this.#rows.values()) if (seconds > movedAt + secondsPerArrow) fill(move);
    const count = this.#rows.size;
    const otherPages = Math.ceil(count / rowsPerPage) - 1;
    const cycle = secondsForFirstPage + secondsPerPage;
    const page = otherPages < 1 || seconds % cycle < secondsForFirstPage ? 0 : 1 + Math.floor(seconds / cycle) % otherPages;
    const first = page * rowsPerPage;
    this.#list.style.setProperty('--first', String(first));
    fill(this.#caption,
      el('span', {}, count === 0 && 'Nobody has entered yet.',
        otherPages > 0 && `${first + 1} to ${Math.min(first + rowsPerPage, count)} of ${count}`),
      count > 0 && el('span', {}, this.#measure));
  }
}
