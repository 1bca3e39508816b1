// The front page: the finals as far as they are revealed, and the ladder.
import { attempt } from './actions.js';
import { linkTo } from './address.js';
import { publicClient } from './client.js';
import { card } from './controls.js';
import { el, nameOf } from './dom.js';
import { refresh, Region } from './live.js';
import { matchList } from './match_list.js';
import { patch } from './patch.js';
import { returnToPlace } from './places.js';
import { watch } from './replay_dialog.js';
import { loadValue } from './secrets.js';
import { stageRounds } from './stages.js';
import { StandingsTable } from './standings.js';
import { finalsStatus, finalsTitle, isDecided, ladderStatus } from './status.js';
import { rankedBy } from './words.js';
/** @import { BoardResponse, ContestState, LiveElement, Part } from './site_types.js' */

/** @param {Part} part */
function boardSection(part) {
  const standings = new StandingsTable({ link: (bot) => linkTo({ of: part, bot }) });
  const title = el('h2');
  const status = el('p', { class: 'note' });
  const report = el('a', { class: 'button', href: `${part}.html` }, 'Full report');
  const body = new Region();
  const element = el('section', { class: 'card stack', 'aria-label': part, hidden: true },
    el('div', { class: 'toolbar heading' }, el('div', {}, title, status), report),
    body.element);
  /** @type {{round?: number}[]} */
  const choices = [];

  /** @param {string | null} ownName */
  async function draw(ownName) {
    /** @type {BoardResponse} */
    const { board } = await publicClient.get('view/board', { of: part });
    if (board.standings.length === 0) {
      return el('p', {}, 'Nobody has entered yet. ', el('a', { href: 'team' }, 'Be the first.'));
    }
    standings.update(board);
    standings.highlight(ownName);
    /** @type {(stage: number) => (bot: string, against: string, round: number) => string} */
    const linksIn = (stage) => (bot, against, round) => linkTo({ of: part, bot, against, round: `${stage + 1}.${round}` });
    return [
      board.withdrawn.length > 0 && el('p', { class: 'note' }, `Removed, and left out of the standings: ${board.withdrawn.join(', ')}.`),
      ...board.stages.map((stage, index) => stageRounds(board, stage, { matchLink: linksIn(index), choice: choices[index] ??= {} })).reverse(),
      el('p', { class: 'note' }, `${board.averages ? 'Provisional, and ranked' : 'Ranked'} by ${rankedBy(board)}.`),
      standings.element,
    ];
  }

  /** @param {{heading: string, statusText: string, revision: string | null, hasReport: boolean}} state */
  function show({ heading, statusText, revision, hasReport }) {
    element.hidden = false;
    patch(title, heading);
    patch(status, statusText);
    report.hidden = !hasReport;
    const ownName = loadValue('team-name');
    return body.show([revision, ownName], () => revision !== null && draw(ownName));
  }
  return { element, show };
}

function chosenInAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  /** @type {Part} */
  const part = fields.get('of') === 'finals' ? 'finals' : 'ladder';
  return { part, bot: fields.get('bot'), against: fields.get('against'), round: fields.get('round') ?? undefined };
}

/** @returns {LiveElement} */
export function boardPage() {
  const [ladder, finals] = [boardSection('ladder'), boardSection('finals')];
  const chosen = new Region();

  /** @param {ContestState} contest */
  function showChosen(contest) {
    const { part, bot, against, round } = chosenInAddress();
    const revision = contest[part]?.revision;
    if (bot !== null && against !== null) {
      history.replaceState(history.state, '', location.pathname);
      attempt(() => watch(publicClient, part, { bot, against, round }));
    }
    if (bot === null || against !== null || !revision) return chosen.show(null, () => null);
    return chosen.show([part, bot, revision], async () => card(
      part === 'ladder' ? 'Matches on the ladder' : 'Matches in the finals',
      el('div', { class: 'toolbar heading' }, el('h3', {}, nameOf(bot)), el('a', { class: 'button', href: '#' }, 'Close')),
      await matchList(publicClient, part, bot)));
  }
  addEventListener('hashchange', async () => {
    await refresh();
    returnToPlace(() => chosenInAddress().bot !== null && scrollTo(0, 0));
  });

  /** @param {ContestState} contest */
  function update(contest) {
    const last = contest.finals;
    const { revision, games } = contest.ladder;
    finals.element.hidden = last === null;
    return Promise.all([
      ladder.show({ heading: 'Ladder', statusText: ladderStatus(contest), revision, hasReport: games > 0 }),
      last && finals.show({
        heading: finalsTitle(last), statusText: finalsStatus(last), revision: last.revision, hasReport: isDecided(last),
      }),
      showChosen(contest),
    ]);
  }
  return { element: el('main', { class: 'stack' }, chosen.element, finals.element, ladder.element), update };
}
