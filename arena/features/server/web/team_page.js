// The team's page: joining, starter kits, uploads and verdicts.
import { Client, HttpError, publicClient } from './client.js';
import { card, closeDialogs, copyable, ErrorNotice, field, Region } from './controls.js';
import { el, fill, nameOf } from './dom.js';
import { getWithToken, loadSecret, onSecretChange, saveSecret, takeFromLink } from './secrets.js';
import { teamDashboard } from './team_dashboard.js';
import { uploadBox } from './upload_box.js';
/** @import { ContestState, LiveElement } from './site_types.js' */

/**
 * Returns the forms to start a team, and to sign in to one.
 * @param {boolean} isOpen whether there is a join code
 * @param {string} knownCode
 * @param {(token: string) => unknown} enter
 */
function joiningCards(isOpen, knownCode, enter) {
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

/** @param {ContestState} contest */
function kitCard({ limits }) {
  const kits = [['python', 'Python'], ['cpp', 'C++'], ['c', 'C'], ['rust', 'Rust']].map(([language, label]) =>
    el('a', { class: 'button', href: `kit-${language}.zip`, download: true }, `${label} kit`));
  return card('Start from a kit',
    el('p', {}, 'It has a bot that plays, the rules and tests, and needs only Python or a compiler.'),
    el('div', { class: 'toolbar' }, kits),
    el('p', { class: 'note' }, `Limits: ${limits.move_time} a move (${limits.first_move_time} for the first), `,
      `${limits.game_time} a game, and ${limits.memory} of memory.`,
      limits.python_time_factor > 1 ? ` Python gets ${limits.python_time_factor} times those times.` : ''));
}

/**
 * @param {string} token
 * @param {string} name
 * @param {ContestState} contest
 * @param {() => void} signOut
 * @returns {LiveElement}
 */
function memberView(token, name, contest, signOut) {
  const client = new Client(token);
  const dashboard = teamDashboard(client);
  const link = `${contest.url}team#token=${token}`;
  /** @param {FormData} form */
  async function send(form) {
    await client.post('api/upload', form);
    await dashboard.update(contest);
  }
  const leave = () => confirm('Signing in again takes your team\'s link. Have you kept it?') && signOut();
  const element = el('div', { class: 'stack' },
    el('div', { class: 'toolbar heading' }, el('h2', {}, 'Team ', nameOf(name)), new ErrorNotice().button('Sign out', leave)),
    dashboard.notice,
    el('div', { class: 'halves' },
      card('Upload your bot', uploadBox(contest.limits.upload_bytes, send)),
      el('div', { class: 'stack' },
        kitCard(contest),
        el('details', { class: 'card' },
          el('summary', {}, 'For teammates and the terminal'),
          el('div', { class: 'stack' },
            el('p', { class: 'note' }, 'Whoever has this link is in your team. Keep it, and keep it secret.'),
            copyable('Your team\'s link', link),
            copyable('The command', `arena submit my_bot/ --to '${link}'`))))),
    dashboard.element);
  return { element, update: (latest) => dashboard.update(contest = latest) };
}

/** @returns {LiveElement} */
export function teamPage() {
  const element = el('main', { class: 'stack' });
  let signedOut = new Region();
  const errors = new ErrorNotice();
  let code = takeFromLink('code') ?? '';
  let linkToken = takeFromLink('token');
  /** @type {LiveElement | null} */
  let member = null;
  /** @type {string | null} */
  let inUse = null;
  /** @type {ContestState | undefined} */
  let latest;

  /** @param {string} token */
  async function considerLink(token) {
    const [invited, own] = await Promise.all([getWithToken(token, 'api/team'), getWithToken(loadSecret('team'), 'api/team')]);
    if (invited === null) {
      errors.showError('That link is unknown, or has been revoked. Ask the organiser for a new one.');
      return;
    }
    // Ask before switching teams. Otherwise a rival's link would silently send the next upload, with its source, to the
    // rival.
    const isSwitch = own !== null && own.name !== invited.name;
    if (!isSwitch || confirm(`Leave the team "${own.name}" for the team "${invited.name}"?`)) saveSecret('team', token);
  }

  // If the stored token has changed, clears the team's data and whatever was typed to sign in.
  function leaveIfTokenChanged() {
    if (member === null || loadSecret('team') === inUse) return;
    member = null;
    signedOut = new Region();
    code = '';
    closeDialogs();
    fill(element, errors.element);
  }

  /**
   * @param {string | null} token
   * @param {ContestState} contest
   */
  function switchToken(token, contest) {
    saveSecret('team', token);
    if (token !== null) errors.showError('');
    return update(contest);
  }

  /**
   * @param {ContestState} contest
   * @returns {Promise<unknown>}
   */
  async function update(contest) {
    latest = contest;
    if (linkToken !== null) await considerLink(linkToken);
    linkToken = null;
    leaveIfTokenChanged();
    const token = loadSecret('team');
    try {
      if (member === null && token !== null) {
        const { name } = await new Client(token).get('api/team');
        // During the request, another tab may have signed out, or another update may have finished first.
        if (loadSecret('team') !== token || member !== null) return update(contest);
        inUse = token;
        member = memberView(token, name, contest, () => switchToken(null, latest ?? contest));
        fill(element, errors.element, member.element);
      }
      if (member !== null) return await member.update(contest);
    } catch (error) {
      if (!(error instanceof HttpError) || error.status !== 401) throw error;
      // Another tab may have signed in with a newer token.
      if (loadSecret('team') !== token) return update(contest);
      errors.showError(error.message);
      return switchToken(null, contest);
    }
    if (!signedOut.element.isConnected) fill(element, errors.element, signedOut.element);
    return signedOut.show(contest.joining, () =>
      [joiningCards(contest.joining, code, (given) => switchToken(given, contest)), kitCard(contest)]);
  }
  onSecretChange(leaveIfTokenChanged);
  return { element, update };
}
