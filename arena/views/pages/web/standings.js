import { el, fill, nameOf } from './dom.js';
import { standingsColumns } from './standings_columns.js';
/** @import { Column } from './standings_columns.js' */
/** @import { Board, Place } from './types.js' */

const collator = new Intl.Collator(undefined, { numeric: true });

/**
 * @param {number | string} one
 * @param {number | string} other
 */
function compare(one, other) {
  return typeof one === 'number' ? one - Number(other) : collator.compare(one, String(other));
}

/** A table that sorts by any column. It needs base.css and board.css. */
export class StandingsTable {
  /** @type {Place[]} */
  #places = [];
  /** @type {Column[]} */
  #columns = [];
  #sort = { title: 'Rank', ascends: true };
  /** @type {string | null} */
  #highlighted = null;
  #filter = '';
  #link;
  #head = el('tr');
  #body = el('tbody');
  element = el('div', { class: 'standings scrolls' },
    el('table', { 'aria-label': 'Standings' }, el('thead', {}, this.#head), this.#body));

  /** @param {{link?: (name: string) => string | undefined}} [options] `link` returns a name's URL */
  constructor({ link } = {}) {
    this.#link = link;
  }

  /**
   * Shows new data. Keeps the sort order, the highlight and the keyboard's focus.
   * @param {Board} board
   * @param {Place[]} [places] a stage's standings, to show instead of the contest's
   */
  update(board, places = board.standings) {
    this.#places = places;
    this.#columns = standingsColumns(places, board, (name) => [
      nameOf(name, this.#link?.(name)),
      board.nondeterministic.includes(name) && el('span', { class: 'badge' }, 'nondeterministic'),
      board.timed.includes(name) && el('span', { class: 'badge' }, 'timed'),
    ]);
    this.#draw();
  }

  /** @param {string | null} name */
  highlight(name) {
    this.#highlighted = name;
    this.#draw();
  }

  /** @param {string} text only names that contain it are shown */
  filter(text) {
    this.#filter = text.trim().toLowerCase();
    this.#draw();
  }

  #draw() {
    const controls = () => [...this.element.querySelectorAll('button'), ...this.element.querySelectorAll('a')];
    const focused = controls().find((control) => control === document.activeElement);
    fill(this.#head, this.#columns.map((column) => this.#heading(column)));
    fill(this.#body, this.#shown().map((place) => this.#row(place)));
    if (!focused) return;
    controls()
      .find((control) => control.tagName === focused.tagName && control.textContent === focused.textContent)
      ?.focus({ preventScroll: true });
  }

  #shown() {
    const shown = this.#places.filter(({ name }) => name.toLowerCase().includes(this.#filter));
    const key = this.#columns.find(({ title }) => title === this.#sort.title)?.key;
    const sign = this.#sort.ascends ? 1 : -1;
    return key ? shown.sort((one, other) => sign * compare(key(one), key(other))) : shown;
  }

  /** @param {Column} column */
  #heading({ title, class: kind, ascends = false }) {
    const isSorted = this.#sort.title === title;
    const onclick = () => {
      this.#sort = { title, ascends: isSorted ? !this.#sort.ascends : ascends };
      this.#draw();
    };
    const order = isSorted && (this.#sort.ascends ? 'ascending' : 'descending');
    return el('th', { scope: 'col', class: kind, 'aria-sort': order },
      el('button', { type: 'button', onclick }, title));
  }

  /** @param {Place} place */
  #row(place) {
    const cells = this.#columns.map(({ class: kind, cell }) =>
      kind === 'text'
        ? el('th', { scope: 'row', class: kind }, cell(place))
        : el('td', { class: kind }, cell(place)));
    return el('tr', { 'aria-current': place.name === this.#highlighted && 'true' }, cells);
  }
}
