// Small controls that the pages share.
import { el, fill } from './dom.js';
import { seatNames } from './game_screen.js';
import { keepMessagesInView } from './messages.js';
/** @import { Child } from './dom.js' */
/** @import { UploadSummary } from './site_types.js' */

/**
 * @param {string} title
 * @param {...(Child | Child[])} children
 */
export function card(title, ...children) {
  return el('section', { class: 'card stack', 'aria-label': title, 'data-key': title }, el('h2', {}, title), ...children);
}

/**
 * Opens a modal dialog, which is removed from the page when it closes.
 * @param {string} label
 * @param {Child[]} heading is shown beside the Close button
 * @param {...Child} children
 */
export function openDialog(label, heading, ...children) {
  const dialog = el('dialog', { class: 'card', 'aria-label': label });
  const close = el('button', { type: 'button', onclick: () => dialog.close() }, 'Close');
  dialog.addEventListener('close', () => {
    dialog.remove();
    keepMessagesInView();
  });
  fill(dialog, el('div', { class: 'stack' }, el('div', { class: 'toolbar' }, heading, close), children));
  document.body.append(dialog);
  dialog.showModal();
  keepMessagesInView();
  return dialog;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll('dialog')) dialog.remove();
  keepMessagesInView();
}

/**
 * @param {string} label
 * @param {HTMLElement} input
 */
export function field(label, input) {
  return el('label', { class: 'field' }, el('span', {}, label), input);
}

/**
 * The reader's choice stays while the list changes.
 * @param {string} label
 * @param {string} name
 * @param {HTMLElement[]} options
 */
export function choice(label, name, options) {
  return field(label, el('select', { name }, options));
}

/**
 * @param {string | number} value
 * @param {string} label
 * @param {boolean} [selected]
 */
export function option(value, label, selected = false) {
  return el('option', { value, selected, 'data-key': value }, label);
}

/** @param {number} seats */
export function seatChoice(seats) {
  return choice('Seat', 'seat', seatNames.slice(0, seats).map((name, seat) => option(seat, name)));
}

/**
 * @param {string[]} headings
 * @param {HTMLElement[]} rows
 */
export function table(headings, rows) {
  const head = el('tr', {}, headings.map((heading) => el('th', { scope: 'col' }, heading)));
  return el('div', { class: 'scrolls listing' }, el('table', {}, el('thead', {}, head), el('tbody', {}, rows)));
}

/** @param {UploadSummary} upload */
export function verdictBadge({ verdict, outdated }) {
  if (verdict === null) return el('span', { class: 'badge' }, 'checking…');
  if (outdated) return el('span', { class: 'badge' }, `${verdict}, under earlier rules`);
  return verdict === 'ok'
    ? el('span', { class: 'badge good' }, '✓ ok')
    : el('span', { class: 'badge bad' }, `✗ ${verdict}`);
}

/** @param {string} timestamp */
export function timeOf(timestamp) {
  const date = new Date(timestamp);
  const year = date.getFullYear() === new Date().getFullYear() ? {} : { year: /** @type {const} */ ('numeric') };
  const text = date.toLocaleString([], { weekday: 'short', day: 'numeric', month: 'short', ...year, hour: '2-digit', minute: '2-digit' });
  return el('time', { datetime: timestamp }, text);
}
