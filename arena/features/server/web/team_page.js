// The team's page: joining, starter kits, uploads, practice and results.
import { button } from './actions.js';
import { Client, HttpError } from './client.js';
import { card, closeDialogs } from './controls.js';
import { copyable } from './copying.js';
import { el, fill, nameOf } from './dom.js';
import { joiningCards } from './joining.js';
import { Region } from './live.js';
import { showError } from './messages.js';
import { patch } from './patch.js';
import { practiceCard } from './practice_card.js';
import { rulesCard } from './rules.js';
import { getWithToken, loadSecret, onSecretChange, saveSecret, saveValue, takeFromLink } from './secrets.js';
import { teamDashboard } from './team_dashboard.js';
import { uploadBox } from './upload_box.js';
/** @import { ContestState, LiveElement } from './site_types.js' */

function kitCard() {
  const kits = [['python', 'Python'], ['cpp', 'C++'], ['c', 'C'], ['rust', 'Rust']].map(([language, label]) =>
    el('a', { class: 'button', href: `kit-${language}.zip`, download: true }, `${label} kit`));
  return card('Start from a kit',
    el('p', {}, 'It has a bot that plays, the rules and tests, and needs only Python or a compiler.'),
    el('div', { class: 'toolbar' }, kits));
}

/** @param {string | null} token */
function useToken(token) {
  saveSecret('team', token);
  saveValue('team-name', null);
}

/**
 * @param {string} token
 * @returns {LiveElement}
 */
function memberView(token) {
  const client = new Client(token);
  const [dashboard, practice, rules] = [teamDashboard(client, true), practiceCard(client), rulesCard(false)];
  const [heading, links] = [el('h2'), new Region()];
  const signOut = () => confirm('Signing in again takes your team\'s link. Have you kept it?') && useToken(null);
  const element = el('div', { class: 'stack', hidden: true },
    el('div', { class: 'toolbar heading' }, heading, button('Sign out', signOut)),
    dashboard.notice,
    el('div', { class: 'halves' },
      el('div', { class: 'stack' }, card('Upload your bot', uploadBox(client)), dashboard.uploads),
      el('div', { class: 'stack' },
        practice.element,
        kitCard(),
        rules.element,
        el('details', { class: 'card' }, el('summary', {}, 'For teammates and the terminal'), links.element))),
    dashboard.matches);

  /** @param {ContestState} contest */
  async function update(contest) {
    const team = await dashboard.update(contest);
    if (loadSecret('team') === token) saveValue('team-name', team.name);
    patch(heading, 'Team ', nameOf(team.name));
    const link = `${contest.url}team#token=${token}`;
    await Promise.all([practice.update(team, contest), rules.update(contest), links.show(link, () => [
      el('p', { class: 'note' }, 'Whoever has this link is in your team. Keep it, and keep it secret.'),
      copyable('Your team\'s link', link),
      copyable('The command', `arena submit my_bot/ --to '${link}'`),
    ])]);
    element.hidden = false;
  }
  return { element, update, interval: practice.interval };
}

/**
 * @param {string} code
 * @returns {LiveElement}
 */
function newcomerView(code) {
  const [forms, rules] = [new Region(), rulesCard(false)];
  return {
    element: el('div', { class: 'stack' }, forms.element, kitCard(), rules.element),
    update: (contest) =>
      Promise.all([forms.show(contest.joining, () => joiningCards(contest.joining, code, useToken)), rules.update(contest)]),
  };
}

/** @param {string} token */
async function considerLink(token) {
  const [invited, own] = await Promise.all([getWithToken(token, 'api/team'), getWithToken(loadSecret('team'), 'api/team')]);
  if (invited === null) return showError('That link is unknown, or has been revoked. Ask the organiser for a new one.');
  // Ask before switching teams. Otherwise a rival's link would silently send the next upload, with its source, to the
  // rival.
  const isSwitch = own !== null && own.name !== invited.name;
  if (!isSwitch || confirm(`Leave the team "${own.name}" for the team "${invited.name}"?`)) useToken(token);
}

/** @returns {LiveElement} */
export function teamPage() {
  const element = el('main');
  const link = takeFromLink();
  /** @type {{token: string | null, view: LiveElement} | null} */
  let current = null;

  // If the stored token has changed, this clears the team's data and whatever was typed to sign in.
  function followToken() {
    const token = loadSecret('team');
    if (current?.token === token) return current;
    if (current !== null) link.delete('code');
    closeDialogs();
    current = { token, view: token === null ? newcomerView(link.get('code') ?? '') : memberView(token) };
    fill(element, current.view.element);
    return current;
  }

  /**
   * @param {ContestState} contest
   * @returns {Promise<unknown>}
   */
  async function update(contest) {
    const invitation = link.get('token');
    if (invitation !== null) await considerLink(invitation);
    link.delete('token');
    const { token, view } = followToken();
    try {
      return await view.update(contest);
    } catch (error) {
      if (!(error instanceof HttpError) || error.status !== 401) throw error;
      // Another tab may have signed in with a newer token.
      if (loadSecret('team') === token) {
        showError(error.message);
        useToken(null);
      }
      return update(contest);
    }
  }
  onSecretChange(() => current !== null && followToken());
  return { element, update, interval: () => current?.view.interval?.() };
}
