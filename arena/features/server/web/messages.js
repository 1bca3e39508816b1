// The messages at the bottom of the screen, which are in view wherever the reader has scrolled to.
import { el } from './dom.js';
import { patch } from './patch.js';

// In milliseconds. An error that stayed for longer would be taken for a new one.
const errorTime = 30_000;

const error = el('div', { role: 'alert' });
const staleness = el('div', { role: 'status' });
const bar = el('div', { class: 'messages' }, error, staleness);
let timer = 0;

/** Call this when a dialog has opened or closed, because it covers all that is outside it. */
export function keepMessagesInView() {
  const parent = [...document.querySelectorAll('dialog[open]')].at(-1) ?? document.body;
  if (bar.parentNode !== parent) parent.append(bar);
}

/** @param {string} text an empty text takes the error away */
export function showError(text) {
  keepMessagesInView();
  patch(error, text !== '' && el('p', { class: 'notice bad' },
    el('span', { class: 'lines' }, text), el('button', { type: 'button', onclick: () => showError('') }, 'Dismiss')));
  clearTimeout(timer);
  if (text !== '') timer = setTimeout(() => showError(''), errorTime);
}

/** @param {string} text says why the page may be out of date, or is empty */
export function showStaleness(text) {
  keepMessagesInView();
  patch(staleness, text !== '' && el('p', { class: 'notice' }, text));
}
