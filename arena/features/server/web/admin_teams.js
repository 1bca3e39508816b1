// The organiser's controls for the teams.
import { Client, saveAs } from './client.js';
import { card, copyable, ErrorNotice, field, openDialog, Region, table, timeOf, verdictBadge } from './controls.js';
import { el, fill, nameOf } from './dom.js';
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

/** @param {Credentials[]} credentials */
function credentialList(credentials) {
  const lines = [['team', 'link'], ...credentials.map(({ name, link }) => [name, link])].map((cells) => cells.map(csvCell).join(','));
  const save = () => saveAs('teams.csv', new Blob([`\uFEFF${lines.join('\r\n')}\r\n`], { type: 'text/csv' }));
  return [
    el('div', { class: 'notice toolbar heading' }, 'Hand these out now: the server keeps no copy.',
      el('button', { type: 'button', onclick: save }, 'Save as CSV')),
    table(['Team', 'Link'], credentials.map(({ name, link }) =>
      el('tr', {}, el('th', { scope: 'row' }, nameOf(name)), el('td', {}, copyable(`Link of ${name}`, link))))),
  ];
}

/**
 * @param {Client} client
 * @param {(path: string, form?: object) => Promise<any>} post
 */
export function teamsCard(client, post) {
  const errors = new ErrorNotice();
  const names = el('textarea', { rows: 2, required: true });
  const handedOut = el('div', { class: 'stack' });
  const list = new Region();
  /** @type {Map<string, Credentials>} */
  const credentials = new Map();
  /** @type {((contest: ContestState) => Promise<unknown>) | null} */
  let updateDashboard = null;

  /** @param {Credentials[]} fresh */
  function handOut(fresh) {
    for (const credential of fresh) credentials.set(credential.name, credential);
    fill(handedOut, credentialList([...credentials.values()]));
    handedOut.scrollIntoView({ block: 'nearest' });
  }

  async function add() {
    handOut((await post('teams', { names: names.value.split('\n').filter((name) => name.trim() !== '') })).teams);
    names.value = '';
  }

  /** @param {string} name */
  function lookAt(name) {
    const dashboard = teamDashboard(new Client(client.token, { team: name }));
    const dialog = openDialog('A team', [el('h2', {}, nameOf(name))], dashboard.notice, dashboard.element);
    updateDashboard = async (contest) => dialog.isConnected && dashboard.update(contest);
  }

  /**
   * @param {TeamRow} team
   * @param {boolean} hasFinals
   */
  function row({ name, removed, has_token: hasToken, in_play: inPlay, latest, delayed }, hasFinals) {
    const removal = `Take "${name}" out of the contest? It can be restored.` +
      (hasFinals ? '\nIt leaves the standings of the finals too. You can then play them again without it.' : '');
    return el('tr', {},
      el('th', { scope: 'row' }, nameOf(name), ' ', !hasToken && el('span', { class: 'badge' }, removed ? 'removed' : 'revoked')),
      el('td', {}, inPlay && !removed ? `Upload ${inPlay.number}` : '–'),
      el('td', {}, latest ? [verdictBadge(latest), ' ', el('small', {}, timeOf(latest.received))] : '–'),
      el('td', { class: 'actions' },
        errors.button('Look', () => lookAt(name)),
        errors.button(removed ? 'Restore' : 'New link', async () =>
          (!hasToken || confirm(`The present link of "${name}" will stop working.`)) && handOut([await post('renew', { name })])),
        hasToken && errors.button('Revoke', () => confirm(`Lock "${name}" out? Its bot stays in play.`) && post('revoke', { name })),
        !removed && errors.button('Remove', () => confirm(removal) && post('remove', { name })),
        !removed && delayed > 0 && errors.button('Skip', () =>
          confirm(`Go on without what the server cannot check of "${name}"? Its last good upload then counts.`) && post('skip', { name }))));
  }

  /**
   * @param {TeamRow[]} teams
   * @param {ContestState} contest
   */
  function show(teams, contest) {
    const hasFinals = contest.finals !== null;
    const playing = teams.filter((team) => team.in_play && !team.removed).length;
    return Promise.all([updateDashboard?.(contest), list.show([teams, hasFinals], () => [
      el('p', { class: 'note' }, `${counted(teams.length, 'team')}, ${playing} with a bot in play.`),
      teams.length > 0 && table(['Team', 'In play', 'Latest upload', 'Actions'], teams.map((team) => row(team, hasFinals))),
    ])]);
  }

  const element = card('Teams',
    errors.form(add, field('Add teams, a name a line', names), el('div', {}, el('button', {}, 'Make their links'))),
    errors.element, handedOut, list.element);
  return { element, show };
}
