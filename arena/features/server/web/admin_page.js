// The organiser's page.
import { button } from './actions.js';
import { finalsCard } from './admin_finals.js';
import { teamsCard } from './admin_teams.js';
import { Client, HttpError } from './client.js';
import { card, closeDialogs } from './controls.js';
import { copyable } from './copying.js';
import { el, fill } from './dom.js';
import { Region } from './live.js';
import { getWithToken, loadSecret, loadValue, onSecretChange, saveSecret, saveValue, takeFromLink } from './secrets.js';
/** @import { ContestState, JoinCode, LiveElement, Overview } from './site_types.js' */

const intervalDuringShow = 400; // in milliseconds

/**
 * @param {Client} client
 * @param {ContestState} contest
 * @param {JoinCode | null} known null if the code was made on another device before the server was started again
 */
function joiningCard(client, { joining, url }, known) {
  const open = () => (!joining || confirm('The present join code will stop working.')) && client.post('api/admin/open');
  return card('Joining',
    el('p', {}, joining ? 'Anybody with the join code can start a team.' : 'With a join code, people start their own teams.'),
    known && [el('p', { class: 'join-code' }, known.code), copyable('Join link', `${url}team#code=${known.code}`)],
    joining && !known && el('p', { class: 'note' }, 'The server does not store the code. To see one here, replace it.'),
    el('div', { class: 'toolbar' },
      button(joining ? 'Replace the code' : 'Make a join code', open, { kind: !joining && 'primary' }),
      joining && button('Close joining', () => client.post('api/admin/close')),
      known && el('a', { class: 'button', href: `projector#${new URLSearchParams(known)}`, target: '_blank' }, 'Project the code')));
}

/**
 * @param {Client} client
 * @param {ContestState} contest
 */
function playCard(client, { play }) {
  return card('Playing in the browser',
    el('p', {}, play ? 'Anybody can play a house bot, to learn the game.' : 'Nobody can play a house bot in the browser.'),
    el('div', {}, button(play ? 'Switch it off' : 'Switch it on', () => client.post('api/admin/play', { allowed: !play }))));
}

/**
 * @param {Client} client
 * @param {() => void} signOut
 */
function linkCard(client, signOut) {
  const shown = el('div');
  async function renew() {
    if (!confirm('All other admin links will stop working.')) return;
    const { token, link } = await client.post('api/admin/link');
    saveSecret('admin', client.token = token);
    fill(shown, copyable('Admin link', link));
  }
  return card('Admin link',
    el('p', { class: 'note' }, 'Each start of the server prints another, and all stay good until they are replaced.'),
    el('div', { class: 'toolbar' }, button('Replace them all', renew), button('Sign out', signOut)),
    shown);
}

/**
 * @param {Client} client
 * @param {() => void} signOut
 * @returns {LiveElement}
 */
function organiserView(client, signOut) {
  const [finals, teams] = [finalsCard(client), teamsCard(client)];
  const [notices, joining, play] = [new Region(), new Region(), new Region()];
  let isShowing = false;

  /** @param {ContestState} contest */
  async function update(contest) {
    /** @type {Overview} */
    const { warnings, troubles, teams: rows, join_code: code } = await client.get('api/admin');
    if (loadSecret('admin') === null) return;
    if (code !== null) saveValue('join-code', code);
    const kept = loadValue('join-code');
    const known = kept?.tag === contest.code_tag ? kept : null;
    isShowing = Boolean(contest.finals?.show?.match);
    await Promise.all([
      notices.show([warnings, troubles], () => [
        ...troubles.map((text) => el('p', { class: 'notice bad lines' }, text)),
        ...warnings.map((text) => el('p', { class: 'notice lines' }, `Warning: ${text}`)),
      ]),
      joining.show([contest.joining, contest.url, known], () => joiningCard(client, contest, known)),
      play.show(contest.play, () => playCard(client, contest)),
      finals.show(contest, rows), teams.show(rows, contest),
    ]);
  }
  const element = el('div', { class: 'stack' },
    notices.element,
    el('div', { class: 'halves' }, finals.element, joining.element),
    teams.element,
    el('div', { class: 'halves' }, play.element, linkCard(client, signOut)));
  return { element, update, interval: () => (isShowing ? intervalDuringShow : undefined) };
}

/** @returns {LiveElement} */
export function adminPage() {
  const element = el('main');
  let linkToken = takeFromLink().get('token');
  /** @type {LiveElement | null} */
  let view = null;
  const client = new Client();
  const lockedOut = card('For the organiser',
    el('p', {}, 'Open the admin link that ', el('code', {}, 'arena serve'), ' printed. If it is lost, start the server again.'));
  /** @type {string | null} */
  let refused = null;

  function lockOut() {
    view = client.token = null;
    closeDialogs();
    if (!lockedOut.isConnected) fill(element, lockedOut);
  }

  function signOut() {
    for (const kind of /** @type {const} */ (['admin', 'join-code', 'links'])) saveSecret(kind, null);
    lockOut();
  }

  /** @param {ContestState} contest */
  async function update(contest) {
    if (await getWithToken(linkToken, 'api/admin') !== null) saveSecret('admin', linkToken);
    linkToken = null;
    const token = loadSecret('admin');
    if (token === null || token === refused) return lockOut();
    client.token = token;
    if (view === null) fill(element, (view = organiserView(client, signOut)).element);
    try {
      await view.update(contest);
    } catch (error) {
      if (!(error instanceof HttpError) || error.status !== 401) throw error;
      // The request may have been sent with the old token, just before the link was replaced.
      if (await getWithToken(loadSecret('admin'), 'api/admin') !== null || loadSecret('admin') !== token) return;
      refused = token;
      lockOut();
    }
  }
  onSecretChange(() => view !== null && loadSecret('admin') === null && lockOut());
  return { element, update, interval: () => view?.interval?.() };
}
