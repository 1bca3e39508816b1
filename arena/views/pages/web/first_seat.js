import { el } from './dom.js';
import { note, section } from './layout.js';
import { percent } from './words.js';
/** @import { Board } from './types.js' */

/** @param {Board} board */
export function firstSeatSection({ first_seat: { value, low, high } }) {
  let verdict = 'That shows no advantage for either seat.';
  if (low > 0.5) verdict = 'The first seat has the advantage.';
  if (high < 0.5) verdict = 'The second seat has the advantage.';
  const style = { '--low': percent(low, 2), '--value': percent(value, 2), '--high': percent(high, 2), '--zero': '50%' };
  return section('The first seat',
    el('p', {},
      el('b', { class: 'large' }, percent(value, 1)),
      ` of the wins (${percent(low, 1)} to ${percent(high, 1)}). ${verdict}`),
    el('div', { class: 'seat-gauge', 'aria-hidden': 'true' },
      el('div', { class: 'interval', style }),
      el('div', { class: 'axis' }, ['0%', 'even', '100%'].map((tick) => el('span', {}, tick)))),
    note('A draw counts as half, and the interval is at 95%. Within each match the seats alternate.'));
}
