// Headings, sections and notes, which the report's views share.
import { el, screenReaderText } from './dom.js';
/** @import { Child } from './dom.js' */

/**
 * @param {Child | Child[]} caption is shown in small letters above the title
 * @param {Child | Child[]} title
 * @param {...(Child | Child[])} rest
 */
export function pageHeader(caption, title, ...rest) {
  return el('header', { class: 'masthead' },
    el('p', { class: 'eyebrow' }, caption), el('h1', { tabindex: -1 }, title), ...rest);
}

/**
 * @param {string} title
 * @param {...(Child | Child[])} children
 */
export function section(title, ...children) {
  return el('section', { class: 'card stack', 'aria-label': title }, el('h2', { tabindex: -1 }, title), ...children);
}

/** @param {...(Child | Child[])} children */
export function note(...children) {
  return el('p', { class: 'note' }, ...children);
}

/** @param {[label: string, value: string, remark?: string][]} facts */
export function keyFigures(facts) {
  return el('dl', { class: 'key-figures' }, facts.map(([label, value, remark]) =>
    el('div', { class: 'card' },
      el('dt', { class: 'eyebrow' }, label), el('dd', {}, el('b', {}, value), remark && el('small', {}, remark)))));
}

/**
 * Returns the contents of a small link to a game. A screen reader reads `label` in their place.
 * @param {number} number
 * @param {string} letter
 * @param {string} label
 */
export function gameMark(number, letter, label) {
  return [el('small', { 'aria-hidden': 'true' }, number), el('span', { 'aria-hidden': 'true' }, letter), screenReaderText(label)];
}
