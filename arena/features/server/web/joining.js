// The forms to start a team, and to sign in to one.
import { form } from './actions.js';
import { HttpError, publicClient, randomId } from './client.js';
import { card, field } from './controls.js';
import { el } from './dom.js';
import { getWithToken, loadValue, saveValue } from './secrets.js';

/**
 * Until an answer comes, the request's id is kept. So the same name gets the same team, even after a reload.
 * @param {Record<string, string>} values
 * @returns {Promise<string>} the token
 */
async function join({ name, code }) {
  const earlier = loadValue('joining');
  const id = earlier?.name === name ? earlier.id : randomId();
  saveValue('joining', { name, id });
  try {
    const { token } = await publicClient.post('api/join', { name, code }, { id });
    saveValue('joining', null);
    return token;
  } catch (error) {
    if (error instanceof HttpError && error.status !== 0 && id !== earlier?.id) saveValue('joining', null);
    throw error;
  }
}

/**
 * @param {boolean} isOpen whether there is a join code
 * @param {string} knownCode
 * @param {(token: string) => unknown} enter
 */
export function joiningCards(isOpen, knownCode, enter) {
  /** @param {Record<string, string>} values */
  const signIn = async ({ link }) => {
    const token = link.trim().replace(/.*#token=/, '');
    if (await getWithToken(token, 'api/team') === null) throw new Error('That is no team\'s token. Ask the organiser for a new one.');
    return enter(token);
  };
  const unanswered = loadValue('joining');
  return el('div', { class: 'halves' },
    card('Start a team', isOpen || unanswered
      ? form(async (values) => enter(await join(values)),
        field('Team name', el('input', { name: 'name', required: true, autocomplete: 'off', value: unanswered?.name })),
        field('Join code', el('input', { name: 'code', required: true, autocomplete: 'off', autocapitalize: 'characters', value: knownCode })),
        el('button', { class: 'primary' }, 'Join'))
      : el('p', {}, 'There is no join code at the moment. The organiser can give you a link for your team.')),
    card('Have a team already?',
      form(signIn, field('Its link or token', el('input', { name: 'link', required: true, type: 'password', autocomplete: 'off' })),
        el('button', {}, 'Sign in'))));
}
