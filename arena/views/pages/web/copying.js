import { el, fill } from './dom.js';

/** @param {HTMLInputElement} input */
export function copyText(input) {
  input.select();
  // navigator.clipboard needs HTTPS, which neither a file nor a room's network has.
  return document.execCommand('copy');
}

/**
 * Shows a text with a button that copies it.
 * @param {string} label
 * @param {string} text
 */
export function copyable(label, text) {
  /** @param {{currentTarget: HTMLElement}} event */
  const onclick = ({ currentTarget: button }) =>
    copyText(/** @type {HTMLInputElement} */ (button.previousElementSibling)) && fill(button, 'Copied');
  return el('div', { class: 'copyable', 'data-key': text },
    el('input', { readonly: true, value: text, 'aria-label': label, onfocus: (event) => event.currentTarget.select() }),
    el('button', { type: 'button', onclick }, 'Copy'));
}
