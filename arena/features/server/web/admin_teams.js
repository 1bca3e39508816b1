// The organiser's controls for the teams.
import { button, form } from './actions.js';
import { Client, saveAs } from './client.js';
import { card, field, openDialog, table, timeOf, verdictBadge } from './controls.js';
import { copyable } from './copying.js';
import { el, nameOf } from './dom.js';
import { keepDialogLive, refresh, Region } from './live.js';
import { loadValue, saveValue } from './secrets.js';
import { teamDashboard } from './team_dashboard.js';
import { counted } from './words.js';
/** @import { ContestState, Credentials, TeamRow } from './site_types.js' */

/**
 * Quotes a cell, and keeps a spreadsheet from reading it as a formula.
 * @param {string} text
 */
function csvCell(text) {
  return `"${text.replace(/^[=+\-@]/, '\'$&').replaceAll('"', '""')}"`;
}

/** @returns {Credentials[]} the links that were made in this browser; some may have been revoked since */
function keptLinks() {
  return loadValue('links') ?? [];
}

/** @param {Credentials[]} credentials */
function credentialList(credentials) {
  const lines = [['team', 'link'], ...credentials.map(({ name, link }) => [name, link])].map((cells) => cells.map(csvCell).join(','));
  const save = () => saveAs('teams.csv', new Blob([`\uFEFF${lines.join('\r\n')}\r\n`], { type: 'text/csv' }));
  const forget = () => confirm('Have these links been handed out? They stay valid, but cannot be shown again.') && saveValue('links', null);
  return [
    el('div', { class: 'notice toolbar heading' }, 'Hand these out. The server keeps no copy, and this browser only until you sign out.',
      el('span', { class: 'toolbar' }, button('Save as CSV', save), button('Forget them', forget))),
    table(['Team', 'Link'], credentials.map(({ name, link }) =>
      el('tr', { 'data-key': name }, el('th', { scope: 'row' }, nameOf(name)), el('td', {}, copyable(`Link of ${name}`, link))))),
  ];
}

/**
 * @param {Client} client
 * @param {string} name
 */
function lookAt(client, name) {
  const { notice, uploads, matches, update } = teamDashboard(new Client(client.token, { team: name }), false);
  keepDialogLive(openDialog('A team', [el('h2', {}, nameOf(name))], notice, el('div', { class: 'halves' }, uploads, matches)), update);
}

/** @param {TeamRow} team */
function entryText({ in_finals: entry, awaited, removed }) {
  if (removed) return '–';
  return awaited ? `Waiting for upload ${awaited.number}` : entry ? `Upload ${entry.number}` : '–';
}

/** @param {Client} client */
export function teamsCard(client) {
  const [handedOut, list] = [new Region(), new Region()];

  /** @param {Credentials[]} fresh */
  async function handOut(fresh) {
    saveValue('links', [...keptLinks().filter(({ name }) => !fresh.some((one) => one.name === name)), ...fresh]);
    await refresh();
    handedOut.element.scrollIntoView({ block: 'nearest' });
  }

  /** @type {(values: Record<string, string>, element: HTMLFormElement) => Promise<void>} */
  async function add({ names }, element) {
    const { teams } = await client.post('api/admin/teams', { names: names.split(/\r?\n/).filter((name) => name.trim() !== '') });
    element.reset();
    await handOut(teams);
  }

  /**
   * @param {TeamRow} team
   * @param {boolean} hasFinals
   */
  function row(team, hasFinals) {
    const { name, removed, has_token: hasToken, in_play: inPlay, latest, delayed } = team;
    const post = (/** @type {string} */ action) => client.post(`api/admin/${action}`, { name });
    const removal = `Take "${name}" out of the contest? It can be restored.` +
      (hasFinals ? '\nIt leaves the standings of the finals too. You can then play them again without it.' : '');
    return el('tr', { 'data-key': name },
      el('th', { scope: 'row' }, nameOf(name), ' ', !hasToken && el('span', { class: 'badge' }, removed ? 'removed' : 'revoked')),
      el('td', { class: 'marks' }, inPlay && !removed ? `Upload ${inPlay.number}` : '–',
        hasFinals && el('small', { class: 'entry' }, `Finals: ${entryText(team)}`)),
      el('td', { class: 'marks' }, latest ? [verdictBadge(latest), ' ', el('small', {}, timeOf(latest.received))] : '–'),
      el('td', { class: 'actions' },
        button('Look', () => lookAt(client, name)),
        button(removed ? 'Restore' : 'New link', async () =>
          (!hasToken || confirm(`The present link of "${name}" will stop working.`)) && handOut([await post('renew')])),
        hasToken && button('Revoke', () => confirm(`Lock "${name}" out? Its bot stays in play.`) && post('revoke')),
        !removed && button('Remove', () => confirm(removal) && post('remove')),
        !removed && delayed > 0 && button('Skip', () =>
          confirm(`Go on without what the server cannot check of "${name}"? Its last good upload then counts.`) && post('skip'))));
  }

  /**
   * @param {TeamRow[]} teams
   * @param {ContestState} contest
   */
  function show(teams, contest) {
    const hasFinals = contest.finals !== null;
    const playing = teams.filter((team) => team.in_play && !team.removed).length;
    const tags = new Map(teams.map((team) => [team.name, team.token_tag]));
    const valid = keptLinks().filter((one) => tags.get(one.name) === one.token_tag);
    return Promise.all([
      handedOut.show(valid, () => valid.length > 0 && credentialList(valid)),
      list.show([teams, hasFinals], () => [
        el('p', { class: 'note' }, `${counted(teams.length, 'team')}, ${playing} with a bot in play.`),
        teams.length > 0 && table(['Team', 'In play', 'Latest upload', 'Actions'], teams.map((team) => row(team, hasFinals))),
      ]),
    ]);
  }

  const element = card('Teams',
    form(add, field('Add teams, a name a line', el('textarea', { name: 'names', rows: 2, required: true })),
      el('div', {}, el('button', {}, 'Make their links'))),
    handedOut.element, list.element);
  return { element, show };
}
