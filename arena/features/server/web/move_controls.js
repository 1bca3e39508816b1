// The ways in which a visitor gives a move: buttons, the board itself, a list, or typed orders.
import { button, form } from './actions.js';
import { choice, field, option } from './controls.js';
import { el, svg } from './dom.js';
/** @import { Question } from './site_types.js' */
/** @import { Book } from './types.js' */

/** @typedef {(move: string) => Promise<unknown>} Mover */

// With more legal moves, only those whose names have no number get a button, and a list has the others.
const maxButtons = 32;

/**
 * @param {Question} question
 * @param {Mover} move
 * @param {boolean} isDisabled
 */
function orderControls({ moves, text }, move, isDisabled) {
  /** @param {string} name */
  const adder = (name) => el('button', {
    type: 'button',
    onclick: ({ currentTarget }) => currentTarget.form.elements.orders.value += ` ${name}`,
  }, name);
  return [
    text !== undefined && el('div', { class: 'described scrolls', tabindex: 0 }, el('pre', { class: 'position' }, text)),
    form(async ({ orders }, element) => {
      if (isDisabled) return;
      await move(orders.trim() || 'none');
      element.reset();
    },
    moves.length <= maxButtons && el('div', { class: 'toolbar' }, moves.map(adder)),
    field('Your orders, with spaces between', el('input', { name: 'orders', autocomplete: 'off', autocapitalize: 'none' })),
    el('div', { class: 'toolbar' },
      el('button', { class: 'primary', 'aria-disabled': isDisabled && 'true' }, 'Give these orders'),
      button('Give random orders', () => move('random'), { isDisabled }))),
  ];
}

/**
 * @param {Question} question
 * @param {Mover} move
 * @param {boolean} isDisabled while the bot thinks; the controls stay, so that they keep the focus
 */
export function moveControls(question, move, isDisabled) {
  if (question.orders) return orderControls(question, move, isDisabled);
  const { moves } = question;
  const buttons = moves.length <= maxButtons ? moves : moves.filter((name) => !/\d/.test(name)).slice(0, maxButtons);
  const listed = moves.filter((name) => !buttons.includes(name));
  return [
    el('div', { class: 'toolbar moves', role: 'group', 'aria-label': 'Your move' },
      buttons.map((name) => button(name, () => move(name), { isDisabled }))),
    listed.length > 0 && form(({ name }) => isDisabled || move(name), el('div', { class: 'toolbar ends' },
      choice(buttons.length > 0 ? 'Or another move' : 'Your move', 'name', listed.map((name) => option(name, name))),
      el('button', { 'aria-disabled': isDisabled && 'true' }, 'Play it'))),
  ];
}

/**
 * Returns a layer to put over the board, on which a tap plays a move. Screen readers skip it, as the buttons do the same.
 * @param {Book} book
 * @param {Element} board
 * @param {Question} question
 * @param {(move: string) => void} move
 */
export function spotLayer({ picture, column_names: columns, rows }, board, { spots }, move) {
  const viewBox = picture ? `0 0 ${picture.width} ${picture.height}` : board.getAttribute('viewBox') ?? '';
  const [, , width, height] = viewBox.split(' ').map(Number);
  return svg('svg', { class: `spots ${board.classList[0]}`, viewBox, 'aria-hidden': 'true', style: { '--shape': width / height } },
    spots.map(({ move: name, x, y, size }) => svg('g', { 'data-move': name, onclick: () => move(name) },
      svg('rect', { x, y: columns ? 0 : y, width: size, height: columns ? (rows + 0.5) * size : size }),
      svg('circle', { cx: x + size / 2, cy: y + size / 2, r: 0.38 * size }))));
}
