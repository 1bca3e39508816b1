// The forms to start a team, and to sign in to one.
import { publicClient } from './client.js';
import { card, ErrorNotice, field } from './controls.js';
import { el } from './dom.js';
import { getWithToken } from './secrets.js';

/**
 * @param {boolean} isOpen whether there is a join code
 * @param {string} knownCode
 * @param {(token: string) => unknown} enter
 */
export function joiningCards(isOpen, knownCode, enter) {
  const joining = new ErrorNotice();
  const name = el('input', { required: true, autocomplete: 'off' });
  const code = el('input', { required: true, autocomplete: 'off', autocapitalize: 'characters', value: knownCode });
  const join = async () => enter((await publicClient.post('api/join', { name: name.value, code: code.value })).token);

  const returning = new ErrorNotice();
  const link = el('input', { required: true, type: 'password', autocomplete: 'off' });
  const signIn = async () => {
    const token = link.value.trim().replace(/.*#token=/, '');
    if (await getWithToken(token, 'api/team') === null) throw new Error('That is no team\'s token. Ask the organiser for a new one.');
    return enter(token);
  };
  return el('div', { class: 'halves' },
    card('Start a team', isOpen
      ? joining.form(join, field('Team name', name), field('Join code', code), joining.element,
        el('button', { class: 'primary' }, 'Join'))
      : el('p', {}, 'There is no join code at the moment. The organiser can give you a link for your team.')),
    card('Have a team already?',
      returning.form(signIn, field('Its link or token', link), returning.element, el('button', {}, 'Sign in'))));
}
