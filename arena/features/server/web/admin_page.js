// The organiser's page.
import { finalsCard } from './admin_finals.js';
import { teamsCard } from './admin_teams.js';
import { Client, HttpError, publicClient } from './client.js';
import { card, closeDialogs, copyable, ErrorNotice, Region } from './controls.js';
import { el, fill } from './dom.js';
import { getWithToken, loadSecret, onSecretChange, saveSecret, takeFromLink } from './secrets.js';
/** @import { ContestState, LiveElement, Overview } from './site_types.js' */

/** @param {(path: string) => Promise<any>} post */
function joiningCard(post) {
  const errors = new ErrorNotice();
  const region = new Region();
  const open = async () => {
    saveSecret('code', (await post('open')).code);
    return show(await publicClient.get('api/contest'));
  };
  const close = () => {
    saveSecret('code', null);
    return post('close');
  };
  /** @param {ContestState} contest */
  function show({ joining, url }) {
    const code = joining ? loadSecret('code') : null;
    return region.show([joining, code], () => [
      el('p', {}, joining ? 'Anybody with the join code can start a team.' : 'With a join code, people start their own teams.'),
      code && [el('p', { class: 'join-code' }, code), copyable('Join link', `${url}team#code=${code}`)],
      el('div', { class: 'toolbar' },
        errors.button(joining ? 'Replace the code' : 'Make a join code', open, joining ? undefined : 'primary'),
        joining && errors.button('Close joining', close),
        code && el('a', { class: 'button', href: `projector#code=${code}`, target: '_blank' }, 'Project the code')),
    ].flat());
  }
  return { element: card('Joining', region.element, errors.element), show };
}

/**
 * @param {Client} client
 * @param {() => void} signOut
 */
function linkCard(client, signOut) {
  const errors = new ErrorNotice();
  const shown = el('div');
  async function renew() {
    if (!confirm('All other admin links will stop working.')) return;
    const { token, link } = await client.post('api/admin/link');
    saveSecret('admin', client.token = token);
    fill(shown, copyable('Admin link', link));
  }
  return card('Admin link',
    el('p', { class: 'note' }, 'Each start of the server prints another, and all stay good until they are replaced.'),
    el('div', { class: 'toolbar' }, errors.button('Replace them all', renew), errors.button('Sign out', signOut)),
    shown, errors.element);
}

/**
 * @param {Client} client
 * @param {() => void} signOut
 * @returns {LiveElement}
 */
function organiserView(client, signOut) {
  /**
   * @param {string} path
   * @param {object} [form]
   */
  async function post(path, form) {
    try {
      return await client.post(`api/admin/${path}`, form);
    } finally {
      // This update is not awaited: the response above may be the only copy of a secret, and must be shown at once.
      publicClient.get('api/contest').then(update).catch(() => {});
    }
  }
  const [joining, finals, teams] = [joiningCard(post), finalsCard(client, post), teamsCard(client, post)];
  const notices = new Region();

  /** @param {ContestState} contest */
  async function update(contest) {
    /** @type {Overview} */
    const { warnings, troubles, teams: rows } = await client.get('api/admin');
    await Promise.all([
      notices.show([warnings, troubles], () => [
        ...troubles.map((text) => el('p', { class: 'notice bad lines' }, text)),
        ...warnings.map((text) => el('p', { class: 'notice lines' }, `Warning: ${text}`)),
      ]),
      joining.show(contest), finals.show(contest, rows), teams.show(rows, contest),
    ]);
  }
  const element = el('div', { class: 'stack' },
    notices.element, el('div', { class: 'halves' }, joining.element, finals.element), teams.element, linkCard(client, signOut));
  return { element, update };
}

/** @returns {LiveElement} */
export function adminPage() {
  const element = el('main');
  let linkToken = takeFromLink('token');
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
    saveSecret('admin', null);
    saveSecret('code', null);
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
  return { element, update };
}
