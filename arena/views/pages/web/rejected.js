import { el, nameOf } from './dom.js';
import { note, section } from './layout.js';
/** @import { Board } from './types.js' */

/** @type {Record<string, string | undefined>} */
const meanings = {
  'compile-error': 'Its source did not compile.',
  ambiguous: 'Its files hold more than one bot.',
  'no-compiler': 'The organiser’s machine has no compiler for its language.',
  unloadable: 'It could not be loaded.',
  incompatible: 'It is not made for this game or this arena.',
  nondeterministic: 'It played differently when given the same game again.',
  timeout: 'It ran out of time.',
  crash: 'It crashed.',
  memory: 'It ran out of memory.',
  'illegal-move': 'It made an illegal move.',
  forbidden: 'It tried something that the jail forbids.',
};

/** @param {Board} board */
export function rejectedSection({ rejected }) {
  return section('Rejected',
    el('ul', { class: 'rejected' }, rejected.map(({ name, verdict }) =>
      el('li', {},
        nameOf(name), ' ', el('span', { class: 'badge bad' }, verdict), ' ', el('small', {}, meanings[verdict])))),
    note('They did not pass the check, and played no game. The organiser has the details.'));
}
