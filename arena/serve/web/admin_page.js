// The organiser's page.
import { finalsCard } from './admin_finals.js';
import { teamsCard } from './admin_teams.js';
import { anybody, Client, Refusal } from './client.js';
import { card, Complaint, copyable, Region } from './controls.js';
import { el, fill } from './dom.js';
import { answerTo, keep, kept, takeFromLink } from './keeping.js';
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

/** @param {Client} client */
function linkCard(client) {
  const complaint = new Complaint();
  const shown = el('div');
  async function renew() {
    if (!confirm('All other admin links will stop working.')) return;
    const { token, link } = await client.post('api/admin/link');
    keep('admin', client.token = token);
    fill(shown, copyable('Admin link', link));
  }
  const signOut = () => {
    keep('admin', null);
    location.reload();
  };
  return card('Admin link',
    el('p', { class: 'note' }, 'Each start of the server prints another, and all stay good until they are replaced.'),
    el('div', { class: 'toolbar' }, complaint.button('Replace them all', renew), complaint.button('Sign out', signOut)),
    shown, complaint.element);
}

/**
 * @param {string} token
 * @returns {LivePart}
 */
function organiserView(token) {
  const client = new Client(token);
  /**
   * @param {string} path
   * @param {object} [form]
   */
  async function act(path, form) {
    const answer = await client.post(`api/admin/${path}`, form);
    // The answer may be the only copy of a secret, so it must not wait for this.
    anybody.get('api/contest').then(update).catch(() => {});
    return answer;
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
    notices.element, el('div', { class: 'halves' }, joining.element, finals.element), teams.element, linkCard(client));
  return { element, update };
}

/** @returns {LivePart} */
export function adminPage() {
  const element = el('main');
  let offered = takeFromLink('token');
  /** @type {LivePart | null} */
  let view = null;
  let isLockedOut = false;

  /** @param {ContestState} contest */
  async function update(contest) {
    if (await answerTo(offered, 'api/admin') !== null) keep('admin', offered);
    offered = null;
    const token = kept('admin');
    if (isLockedOut) return;
    if (view === null && token !== null) fill(element, (view = organiserView(token)).element);
    try {
      if (view !== null) return await view.update(contest);
    } catch (error) {
      if (!(error instanceof Refusal) || error.status !== 401) throw error;
      // A request was under way while the link was replaced.
      if (await answerTo(kept('admin'), 'api/admin') !== null && kept('admin') !== token) return;
    }
    isLockedOut = true;
    fill(element, card('For the organiser',
      el('p', {}, 'Open the admin link that ', el('code', {}, 'arena serve'), ' printed. If it is lost, start the server again.')));
  }
  return { element, update };
}
