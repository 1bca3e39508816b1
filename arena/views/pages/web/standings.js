import { el, nameOf } from './dom.js';
import { patch, whole } from './patch.js';
import { standingsColumns } from './standings_columns.js';
import { searchKey } from './words.js';
/** @import { Column } from './standings_columns.js' */
/** @import { Board, Place } from './types.js' */

const maxRowsWithoutSearch = 20;
const collator = new Intl.Collator(undefined, { numeric: true });

/**
 * @param {number | string} one
 * @param {number | string} other
 */
function compare(one, other) {
  return typeof one === 'number' ? one - Number(other) : collator.compare(one, String(other));
}

/** A table that sorts by any column, with a search if it is long. It needs base.css and board.css. */
export class StandingsTable {
  /** @type {Place[]} */
  #places = [];
  /** @type {Column[]} */
  #columns = [];
  #sort = { title: 'Rank', ascends: true };
  /** @type {string | null} */
  #highlighted = null;
  #link;
  #head = el('tr');
  #body = el('tbody');
  /** @type {Board['rejected']} */
  #rejected = [];
  #search = el('input', { type: 'search', placeholder: 'Find a bot', 'aria-label': 'Find a bot', oninput: () => this.#draw() });
  #found = el('div', { role: 'status', class: 'found' });
  #table = el('div', { class: 'standings scrolls' },
    el('table', { 'aria-label': 'Standings' }, el('thead', {}, this.#head), this.#body));
  element = whole(el('div', { class: 'stack' }, this.#search, this.#found, this.#table));

  /** @param {{link?: (name: string) => string | undefined}} [options] `link` returns a name's URL */
  constructor({ link } = {}) {
    this.#link = link;
  }

  /**
   * Shows new data. Keeps the sort order, the search, the highlight and the keyboard's focus.
   * @param {Board} board
   * @param {Place[]} [places] a stage's standings, to show instead of the contest's
   */
  update(board, places = board.standings) {
    this.#places = places;
    this.#rejected = board.rejected;
    const isLong = places.length + board.rejected.length > maxRowsWithoutSearch;
    this.#search.hidden = !isLong && this.#search.value === '';
    this.#table.classList.toggle('long', isLong);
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

  #draw() {
    const wanted = searchKey(this.#search.value);
    const isWanted = (/** @type {{name: string}} */ { name }) => searchKey(name).includes(wanted);
    const shown = this.#sorted(this.#places.filter(isWanted));
    const rejected = wanted === '' ? [] : this.#rejected.filter(isWanted);
    patch(this.#head, this.#columns.map((column) => this.#heading(column)));
    patch(this.#body, shown.map((place) => this.#row(place)));
    patch(this.#found,
      rejected.map(({ name, verdict }) => el('p', {}, nameOf(name), ` was rejected (${verdict}), and played no game.`)),
      wanted !== '' && shown.length + rejected.length === 0 && el('p', {}, 'No name here contains that.'));
    this.#table.hidden = shown.length === 0;
  }

  /** @param {Place[]} shown */
  #sorted(shown) {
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
    return el('tr', { 'data-key': place.name, 'aria-current': place.name === this.#highlighted && 'true' }, cells);
  }
}
