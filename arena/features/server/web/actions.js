// Buttons and forms that do something. Each runs once however it is tapped, shows that it is busy, shows its error where
// the reader looks, and then brings the page up to date.
import { el } from './dom.js';
import { refresh } from './live.js';
import { showError } from './messages.js';
/** @import { Child } from './dom.js' */

// A second tap this soon and this near is a double tap, even if another button has come under the finger.
const doubleTap = { milliseconds: 400, pixels: 30 };
let lastTap = { time: -Infinity, x: 0, y: 0 };

/** @param {MouseEvent} event */
function isDoubleTap({ timeStamp: time, clientX: x, clientY: y, detail }) {
  if (detail === 0) return false; // from the keyboard
  const isSecond = time - lastTap.time < doubleTap.milliseconds && Math.hypot(x - lastTap.x, y - lastTap.y) < doubleTap.pixels;
  if (!isSecond) lastTap = { time, x, y };
  return isSecond;
}

addEventListener('keydown', (event) => event.repeat && event.key === 'Enter' && !(event.target instanceof HTMLTextAreaElement) && event.preventDefault());

/** @param {() => unknown} action */
export async function attempt(action) {
  showError('');
  try {
    await action();
  } catch (error) {
    showError(error instanceof Error ? error.message : String(error));
  }
  await refresh();
}

/**
 * @param {Element} control
 * @param {() => unknown} action
 */
async function runOnce(control, action) {
  if (control.getAttribute('aria-busy') === 'true' || control.getAttribute('aria-disabled') === 'true') return;
  control.setAttribute('aria-busy', 'true');
  await attempt(action);
  control.removeAttribute('aria-busy');
}

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {{kind?: string | false, isDisabled?: boolean, key?: string}} [options] `kind` is its class. Buttons with the same
 *   `key` stay the same element when the label changes.
 */
export function button(label, action, { kind, isDisabled, key = label } = {}) {
  /** @param {MouseEvent & {currentTarget: Element}} event */
  const onclick = (event) => isDoubleTap(event) || runOnce(event.currentTarget, action);
  return el('button', { type: 'button', class: kind, 'data-key': key, 'aria-disabled': isDisabled && 'true', onclick }, label);
}

/**
 * @param {(values: Record<string, string>, element: HTMLFormElement) => unknown} action gets the fields' values by name
 * @param {...(Child | Child[])} children
 */
export function form(action, ...children) {
  /** @param {Event & {currentTarget: HTMLFormElement}} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const element = event.currentTarget;
    runOnce(element, () => action(/** @type {Record<string, string>} */ (Object.fromEntries(new FormData(element))), element));
  };
  const onclick = (/** @type {MouseEvent} */ event) =>
    event.target instanceof HTMLButtonElement && event.target.type === 'submit' && isDoubleTap(event) && event.preventDefault();
  return el('form', { class: 'stack', onsubmit, onclick }, ...children);
}
