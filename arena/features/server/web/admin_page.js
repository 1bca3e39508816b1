// The organiser's page.
import { finalsCard } from './admin_finals.js';
import { teamsCard } from './admin_teams.js';
import { anybody, Client, Refusal } from './client.js';
import { card, closeDialogs, Complaint, copyable, Region } from './controls.js';
import { el, fill } from './dom.js';
import { answerTo, keep, kept, takeFromLink, whenKeptChanges } from './keeping.js';
/** @import { ContestState, LivePart, Overview } from './site_types.js' */

/** @param {(path: string) => Promise<any>} act */
function joiningCard(act) {
  const complaint = new Complaint();
  const region = new Region();
  const open = async () => {
    keep('code', (await act('open')).code);
    return show(await anybody.get('api/contest'));
  };
  const close = () => {
    keep('code', null);
    return act('close');
  };
  /** @param {ContestState} contest */
  function show({ joining, url }) {
    const code = joining ? kept('code') : null;
    return region.show([joining, code], () => [
      el('p', {}, joining ? 'Anybody with the join code can start a team.' : 'With a join code, people start their own teams.'),
      code && [el('p', { class: 'join-code' }, code), copyable('Join link', `${url}team#code=${code}`)],
      el('div', { class: 'toolbar' },
        complaint.button(joining ? 'Replace the code' : 'Make a join code', open, joining ? undefined : 'primary'),
        joining && complaint.button('Close joining', close),
        code && el('a', { class: 'button', href: `projector#code=${code}`, target: '_blank' }, 'Project the code')),
    ].flat());
  }
  return { element: card('Joining', region.element, complaint.element), show };
}

/**
 * @param {Client} client
 * @param {() => void} signOut
 */
function linkCard(client, signOut) {
  const complaint = new Complaint();
  const shown = el('div');
  async function renew() {
    if (!confirm('All other admin links will stop working.')) return;
    const { token, link } = await client.post('api/admin/link');
    keep('admin', client.token = token);
    fill(shown, copyable('Admin link', link));
  }
  return card('Admin link',
    el('p', { class: 'note' }, 'Each start of the server prints another, and all stay good until they are replaced.'),
    el('div', { class: 'toolbar' }, complaint.button('Replace them all', renew), complaint.button('Sign out', signOut)),
    shown, complaint.element);
}

/**
 * @param {Client} client
 * @param {() => void} signOut
 * @returns {LivePart}
 */
function organiserView(client, signOut) {
  /**
   * @param {string} path
   * @param {object} [form]
   */
  async function act(path, form) {
    try {
      return await client.post(`api/admin/${path}`, form);
    } finally {
      // The answer may be the only copy of a secret, so it must not wait for this.
      anybody.get('api/contest').then(update).catch(() => {});
    }
  }
  const [joining, finals, teams] = [joiningCard(act), finalsCard(client, act), teamsCard(client, act)];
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

/** @returns {LivePart} */
export function adminPage() {
  const element = el('main');
  let offered = takeFromLink('token');
  /** @type {LivePart | null} */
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
    keep('admin', null);
    keep('code', null);
    lockOut();
  }

  /** @param {ContestState} contest */
  async function update(contest) {
    if (await answerTo(offered, 'api/admin') !== null) keep('admin', offered);
    offered = null;
    const token = kept('admin');
    if (token === null || token === refused) return lockOut();
    client.token = token;
    if (view === null) fill(element, (view = organiserView(client, signOut)).element);
    try {
      await view.update(contest);
    } catch (error) {
      if (!(error instanceof Refusal) || error.status !== 401) throw error;
      // A request may have been under way while the link was replaced.
      if (await answerTo(kept('admin'), 'api/admin') !== null || kept('admin') !== token) return;
      refused = token;
      lockOut();
    }
  }
  whenKeptChanges(() => view !== null && kept('admin') === null && lockOut());
  return { element, update };
}
