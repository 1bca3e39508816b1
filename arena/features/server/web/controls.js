// Small controls that the pages share.
import { el, fill } from './dom.js';
/** @import { Child } from './dom.js' */
/** @import { UploadSummary } from './site_types.js' */

/**
 * @param {string} title
 * @param {...(Child | Child[])} children
 */
export function card(title, ...children) {
  return el('section', { class: 'card stack', 'aria-label': title }, el('h2', {}, title), ...children);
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
  dialog.addEventListener('close', () => dialog.remove());
  fill(dialog, el('div', { class: 'stack' }, el('div', { class: 'toolbar' }, heading, close), children));
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll('dialog')) dialog.remove();
}

/** Shows the error of a failed action. It also makes buttons and forms whose errors it shows. */
export class ErrorNotice {
  element = el('p', { class: 'notice bad', role: 'alert', hidden: true });

  /** @param {string} text an empty text hides the notice */
  showError(text) {
    fill(this.element, text);
    this.element.hidden = text === '';
  }

  /** @param {() => unknown} action */
  async attempt(action) {
    this.showError('');
    try {
      await action();
    } catch (error) {
      this.showError(error instanceof Error ? error.message : String(error));
    }
  }

  /**
   * Makes a button that ignores clicks while its action is running.
   * @param {string} label
   * @param {() => unknown} action
   * @param {string} [kind] its class
   */
  button(label, action, kind) {
    const onclick = async () => {
      if (button.ariaBusy === 'true') return;
      button.ariaBusy = 'true';
      await this.attempt(action);
      button.ariaBusy = 'false';
    };
    const button = el('button', { type: 'button', class: kind, onclick }, label);
    return button;
  }

  /**
   * @param {() => unknown} action
   * @param {...(Child | Child[])} children
   */
  form(action, ...children) {
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      this.attempt(action);
    };
    return el('form', { class: 'stack', onsubmit }, ...children);
  }
}

/** A part of a page that is drawn again only when its data changes, so that it keeps the focus. */
export class Region {
  element = el('div', { class: 'stack' });
  #drawn = '';

  /**
   * @param {unknown} data
   * @param {() => Child | Child[] | Promise<Child | Child[]>} draw returns undefined to keep what is there
   */
  async show(data, draw) {
    const key = JSON.stringify([data]);
    if (key === this.#drawn) return;
    this.#drawn = key;
    try {
      const children = await draw();
      if (key === this.#drawn && children !== undefined) fill(this.element, children);
    } catch (error) {
      this.#drawn = '';
      throw error;
    }
  }
}

/**
 * @param {string} label
 * @param {HTMLElement} input
 */
export function field(label, input) {
  return el('label', { class: 'field' }, el('span', {}, label), input);
}

/**
 * Shows a text with a button that copies it.
 * @param {string} label
 * @param {string} text
 */
export function copyable(label, text) {
  const input = el('input', { readonly: true, value: text, 'aria-label': label });
  input.addEventListener('focus', () => input.select());
  const onclick = () => {
    input.select();
    // navigator.clipboard needs HTTPS, which a room's network may not have.
    if (document.execCommand('copy')) fill(button, 'Copied');
  };
  const button = el('button', { type: 'button', onclick }, 'Copy');
  return el('div', { class: 'copyable' }, input, button);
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
export function verdictBadge({ verdict }) {
  if (verdict === null) return el('span', { class: 'badge' }, 'checking…');
  return verdict === 'ok'
    ? el('span', { class: 'badge good' }, '✓ ok')
    : el('span', { class: 'badge bad' }, `✗ ${verdict}`);
}

/** @param {string} timestamp */
export function timeOf(timestamp) {
  const text = new Date(timestamp).toLocaleString([], { weekday: 'short', hour: '2-digit', minute: '2-digit' });
  return el('time', { datetime: timestamp }, text);
}
