// The contest as a whole.
import { aboutSection, warnings } from './about.js';
import { linkTo } from './address.js';
import { el, nameOf } from './dom.js';
import { firstSeatSection } from './first_seat.js';
import { heatMap } from './heat_map.js';
import { icon } from './icons.js';
import { masthead, section } from './layout.js';
import { rejectedSection } from './rejected.js';
import { stageRounds } from './stages.js';
import { StandingsTable } from './standings.js';
import { counted, grouped, percent, record, winRate } from './words.js';
/** @import { Contest } from './contest.js' */
/** @import { Board, Place, Stage } from './types.js' */

const mostRowsWithoutSearch = 20;
// A knockout has two thirds.
const mostOnPodium = 4;

/** @param {Board} board */
export function titleOf(board) {
  return board.name || `${board.game} ${board.is_match ? 'match' : 'contest'}`;
}

/**
 * Whole ranks only, so that no order of names picks among those that are level.
 * @param {Board} board
 */
function podium(board) {
  const { standings } = board;
  const leaders = standings.filter(({ rank }) => rank <= 3 && rank !== standings[mostOnPodium]?.rank);
  if (board.games === 0 || leaders.length === 0) return null;
  const isOver = board.stages.every(({ finished }) => finished);
  const winner = leaders[1]?.rank === 1 ? 'Joint winner' : 'Winner';
  const titles = [isOver ? winner : 'Leading', 'Second', 'Third'];
  return el('ol', { class: 'podium' }, leaders.map((place) =>
    el('li', { 'data-medal': place.rank },
      el('a', { class: 'card', href: linkTo({ bot: place.name }) },
        el('span', { class: 'eyebrow' }, place.rank === 1 && icon('cup'), titles[place.rank - 1]),
        nameOf(place.name),
        el('span', {}, board.by_score ? `Score ${grouped(place.score)}` : `Win rate ${percent(winRate(place), 1)}`),
        el('small', {}, record(place))))));
}

/**
 * @param {Board} board
 * @param {Place[]} places
 */
function standingsOf(board, places) {
  const table = new StandingsTable({ link: (bot) => linkTo({ bot }) });
  table.update(board, places);
  if (places.length <= mostRowsWithoutSearch) return [table.element];
  table.element.classList.add('long');
  const search = el('input', { type: 'search', placeholder: 'Find a bot', 'aria-label': 'Find a bot' });
  search.addEventListener('input', () => table.filter(search.value));
  return [search, table.element];
}

/** @param {Board} board */
function standingsSection(board) {
  return section('Standings',
    board.standings.length > 0 ? standingsOf(board, board.standings) : el('p', {}, 'Nobody is ranked.'));
}

/**
 * To the first game that two played in that round, if their match is on the page.
 * @param {Contest} contest
 * @param {string[]} names
 * @param {number} stage
 * @param {number} round
 */
function linkToMeeting(contest, [bot, vs], stage, round) {
  const games = contest.match(contest.lineOf(bot) ?? -1, contest.lineOf(vs) ?? -1)?.games;
  const index = games?.findIndex((game) => game.stage === stage && game.round === round);
  return index === undefined ? undefined : linkTo({ bot, vs, game: Math.max(index, 0) + 1 });
}

/**
 * To the latest meeting of the two best.
 * @param {Contest} contest
 */
function invitation(contest) {
  const last = contest.match(0, 1)?.games.at(-1);
  if (!last || contest.replays === 0) return null;
  const names = contest.entrants.slice(0, 2).map(({ name }) => name);
  return el('a', { class: 'button primary invitation', href: linkToMeeting(contest, names, last.stage, last.round) },
    icon('play'), el('span', {}, 'Watch ', nameOf(names[0]), ' against ', nameOf(names[1])));
}

/**
 * @param {Contest} contest
 * @param {Stage} stage
 * @param {number} index
 */
function stageSection(contest, stage, index) {
  const { board } = contest;
  const rounds = stageRounds(board, stage, {
    matchLink: (bot, vs, round) => linkToMeeting(contest, [bot, vs], index + 1, round),
  });
  if (stage.standings.length === 0) {
    return rounds && section(stage.format === 'knockout' ? 'Bracket' : 'Rounds', rounds);
  }
  const places = standingsOf(board, stage.standings);
  return section(`Stage ${index + 1}`,
    el('p', {}, stage.title),
    rounds,
    stage.format !== 'knockout' &&
      el('details', {}, el('summary', {}, 'Standings of this stage'), el('div', { class: 'stack' }, places)));
}

/** @param {Contest} contest */
export function overview(contest) {
  const { board } = contest;
  const facts = [
    counted(board.standings.length, 'entrant'),
    counted(board.games, 'game'),
    `ranked by ${board.by_score ? 'score' : 'wins'}`,
  ];
  return el('div', { class: 'stack' },
    masthead(facts.join(' · '), titleOf(board),
      el('p', {}, board.stages.map(({ title }) => title).join('. Then: ')),
      el('p', { class: 'toolbar' },
        [board.game, ...board.settings].map((text) => el('span', { class: 'badge' }, text)),
        invitation(contest))),
    warnings(contest),
    podium(board),
    standingsSection(board),
    board.stages.map((stage, index) => stageSection(contest, stage, index)),
    board.games > 0 && section('Head to head', heatMap(contest)),
    el('div', { class: 'side-by-side' },
      board.games > 0 && firstSeatSection(board),
      board.rejected.length > 0 && rejectedSection(board)),
    aboutSection(contest));
}
