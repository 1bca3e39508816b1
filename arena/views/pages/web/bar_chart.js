import { el, nameOf, spoken } from './dom.js';
import { sideMark } from './icons.js';

/**
 * @typedef {object} Bar
 * @property {number} length from 0 to 1
 * @property {string} text its value
 * @property {number} [side] without one it is grey
 */

/**
 * @typedef {object} BarChart
 * @property {string} title
 * @property {{label: string, bars: Bar[]}[]} rows
 * @property {string[]} [names] of the sides, where each row has a bar for each
 * @property {string} [remark]
 */

/** @param {BarChart} chart */
export function barChart({ title, rows, names = [], remark }) {
  const hasSides = names.length > 1;
  /** @param {Bar} bar */
  const barOf = ({ length, text, side }) =>
    el('div', { class: side === undefined ? 'bar' : `bar side-${side}`, style: { '--length': length } },
      hasSides && side !== undefined && [sideMark(side), spoken(names[side])],
      el('span', { class: 'fill' }),
      text);
  return el('figure', { class: 'chart' },
    el('figcaption', {}, title),
    hasSides && el('div', { class: 'legend' }, names.map((name, side) => el('span', {}, sideMark(side), nameOf(name)))),
    el('dl', { class: 'bars' }, rows.flatMap(({ label, bars }) =>
      [el('dt', {}, nameOf(label)), el('dd', {}, bars.map(barOf))])),
    remark && el('p', { class: 'note' }, remark));
}
