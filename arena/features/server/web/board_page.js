// The front page: the finals as far as they are revealed, and the ladder.
import { linkTo } from './address.js';
import { publicClient } from './client.js';
import { card, Region } from './controls.js';
import { el, fill, nameOf } from './dom.js';
import { matchList } from './match_list.js';
import { stageRounds } from './stages.js';
import { StandingsTable } from './standings.js';
import { finalsStatus, finalsTitle, isDecided, ladderStatus } from './status.js';
import { watch } from './replay_dialog.js';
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
    body.element,
    standings.element);

  async function draw() {
    /** @type {BoardResponse} */
    const { board } = await publicClient.get('view/board', { of: part });
    standings.update(board);
    standings.element.hidden = board.standings.length === 0;
    if (board.standings.length === 0) {
      return el('p', {}, 'Nobody has entered yet. ', el('a', { href: 'team' }, 'Be the first.'));
    }
    if (part === 'ladder' && board.missing > 0) {
      return el('p', { class: 'note' }, 'Until all games are played, ranks go by each bot\'s average.');
    }
    const matchLink = (/** @type {string} */ bot, /** @type {string} */ against) => linkTo({ of: part, bot, against });
    return [
      board.withdrawn.length > 0 && el('p', { class: 'note' }, `Removed, and left out of the standings: ${board.withdrawn.join(', ')}.`),
      ...board.stages.map((stage) => stageRounds(board, stage, { matchLink })).reverse(),
    ];
  }

  /** @param {{heading: string, statusText: string, revision: string | null, hasReport: boolean}} state */
  function show({ heading, statusText, revision, hasReport }) {
    element.hidden = false;
    fill(title, heading);
    fill(status, statusText);
    report.hidden = !hasReport;
    if (revision === null) standings.element.hidden = true;
    return body.show(revision, revision === null ? () => null : draw);
  }
  return { element, show };
}

/** @returns {LiveElement} */
export function boardPage() {
  const [ladder, finals] = [boardSection('ladder'), boardSection('finals')];
  const chosen = new Region();
  /** @type {ContestState | undefined} */
  let latest;

  function showChosen() {
    const choice = new URLSearchParams(location.hash.slice(1));
    const part = choice.get('of') === 'finals' ? 'finals' : 'ladder';
    const [bot, against] = [choice.get('bot'), choice.get('against')];
    const revision = latest?.[part]?.revision;
    if (bot === null || against !== null || !revision) {
      if (bot !== null && against !== null) {
        history.replaceState(null, '', location.pathname);
        watch(publicClient, part, { bot, against });
      }
      return chosen.show(null, () => null);
    }
    return chosen.show([part, bot, revision], async () => card(
      part === 'ladder' ? 'Matches on the ladder' : 'Matches in the finals',
      el('div', { class: 'toolbar heading' }, el('h3', {}, nameOf(bot)), el('a', { class: 'button', href: '#' }, 'Close')),
      await matchList(publicClient, part, bot)));
  }
  addEventListener('hashchange', () => showChosen().then(() => scrollTo(0, 0), () => {}));

  /** @param {ContestState} contest */
  function update(contest) {
    latest = contest;
    const last = contest.finals;
    const { revision, games } = contest.ladder;
    return Promise.all([
      ladder.show({ heading: 'Ladder', statusText: ladderStatus(contest), revision, hasReport: games > 0 }),
      last && finals.show({
        heading: finalsTitle(last), statusText: finalsStatus(last), revision: last.revision, hasReport: isDecided(last),
      }),
      showChosen(),
    ]);
  }
  return { element: el('main', { class: 'stack' }, chosen.element, finals.element, ladder.element), update };
}
