// The report's first view, which shows the whole contest.
import { aboutSection, warnings } from './about.js';
import { linkTo } from './address.js';
import { el, nameOf } from './dom.js';
import { heatMap } from './heat_map.js';
import { icon } from './icons.js';
import { note, pageHeader, section } from './layout.js';
import { populationsSection } from './populations.js';
import { stageRounds } from './stages.js';
import { StandingsTable } from './standings.js';
import { beatenShare, beatenTitle, counted, grouped, measureOf, percent, rankedBy, tallyText } from './words.js';
/** @import { Contest } from './contest.js' */
/** @import { Board, Place, Stage } from './types.js' */

// In a knockout, two entrants share the third place.
const maxOnPodium = 4;

/** @param {Board} board */
export function titleOf(board) {
  return board.name || `${board.game} ${board.is_match ? 'match' : 'contest'}`;
}

/**
 * Returns the figure that has earned a place, or nothing if a bracket or a cut has decided it.
 * @param {Place} place
 * @param {Board} board
 */
function meritOf(place, board) {
  if (board.averages) return `${measureOf([place], board).title} ${measureOf([place], board).text(place)}`;
  if (place.points !== undefined) return counted(place.points, 'point');
  if (!board.ranks_by_rating) return null;
  return board.by_score ? `Score ${grouped(place.score)}` : `${beatenTitle(board)} ${percent(beatenShare(place, board), 1)}`;
}

/**
 * Shows either all entrants of a rank or none, so that the order of names never decides a tie.
 * @param {Board} board
 */
function podium(board) {
  const { standings } = board;
  const leaders = standings.filter(({ rank }) => rank <= 3 && rank !== standings[maxOnPodium]?.rank);
  if (board.games === 0 || leaders.length === 0) return null;
  const isOver = board.stages.every(({ finished }) => finished);
  const winner = leaders[1]?.rank === 1 ? 'Joint winner' : 'Winner';
  const titles = [isOver ? winner : 'Leading', 'Second', 'Third'];
  return el('ol', { class: 'podium' }, leaders.map((place) =>
    el('li', { 'data-medal': place.rank },
      el('a', { class: 'card', href: linkTo({ bot: place.name }) },
        el('span', { class: 'eyebrow' }, place.rank === 1 && icon('cup'), titles[place.rank - 1]),
        nameOf(place.name),
        el('span', {}, meritOf(place, board)),
        el('small', {}, tallyText(place))))));
}

/**
 * @param {Board} board
 * @param {Place[]} places
 */
function standingsOf(board, places) {
  const table = new StandingsTable({ link: (bot) => linkTo({ bot }) });
  table.update(board, places);
  return table.element;
}

/** @param {Board} board */
function standingsSection(board) {
  return section('Standings',
    board.standings.length > 0 ? standingsOf(board, board.standings) : el('p', {}, 'Nobody is ranked.'));
}

/**
 * Returns a link to the pair's first game in that round, or undefined if their match is not on the page.
 * @param {Contest} contest
 * @param {string[]} names
 * @param {number} stage
 * @param {number} round
 */
function linkToMeeting(contest, [bot, vs], stage, round) {
  const games = contest.match(contest.rowOf(bot) ?? -1, contest.rowOf(vs) ?? -1)?.games;
  const index = games?.findIndex((game) => game.stage === stage && game.round === round);
  return index === undefined ? undefined : linkTo({ bot, vs, game: Math.max(index, 0) + 1 });
}

/**
 * Returns a button that opens the latest meeting of the two best entrants.
 * @param {Contest} contest
 */
function watchButton(contest) {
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

/** @param {Board} board */
function firstSeatSection({ seats, first_seat: { value, low, high } }) {
  const [first, second] = seats > 2 ? ['earlier', 'later'] : ['first', 'second'];
  let verdict = `That shows no advantage for ${seats > 2 ? 'earlier or later seats' : 'either seat'}.`;
  if (low > 0.5) verdict = `The ${first} seat has the advantage.`;
  if (high < 0.5) verdict = `The ${second} seat has the advantage.`;
  const style = { '--low': percent(low, 2), '--value': percent(value, 2), '--high': percent(high, 2), '--zero': '50%' };
  return section(seats > 2 ? 'The earlier of any two seats' : 'The first seat',
    el('p', {},
      el('b', { class: 'large' }, percent(value, 1)),
      ` of the wins (${percent(low, 1)} to ${percent(high, 1)}). ${verdict}`),
    el('div', { class: 'seat-gauge', 'aria-hidden': 'true' },
      el('div', { class: 'interval', style }),
      el('div', { class: 'axis' }, ['0%', 'even', '100%'].map((tick) => el('span', {}, tick)))),
    note('A draw counts as half, and the interval is at 95%. ',
      seats > 2 ? 'At each table the seats rotate.' : 'Within each match the seats alternate.'));
}

/** @type {Record<string, string | undefined>} */
const verdictMeanings = {
  'compile-error': 'Its source did not compile.',
  ambiguous: 'Its files hold more than one bot.',
  'no-compiler': 'The organiser’s machine has no compiler for its language.',
  unloadable: 'It could not be loaded.',
  incompatible: 'It is not made for this game or this arena.',
  nondeterministic: 'It played differently when given the same game again.',
  timeout: 'It ran out of time.',
  crash: 'It crashed.',
  memory: 'It ran out of memory.',
  'illegal-move': 'It made an illegal move.',
  forbidden: 'It tried something that the jail forbids.',
};

/** @param {Board} board */
function rejectedSection({ rejected }) {
  return section('Rejected',
    el('ul', { class: 'rejected' }, rejected.map(({ name, verdict }) =>
      el('li', {},
        nameOf(name), ' ', el('span', { class: 'badge bad' }, verdict), ' ', el('small', {}, verdictMeanings[verdict])))),
    note('They did not pass the check, and played no game. The organiser has the details.'));
}

/** @param {Contest} contest */
export function overview(contest) {
  const { board } = contest;
  const facts = [
    counted(board.standings.length, 'entrant'),
    counted(board.games, 'game'),
    `ranked by ${rankedBy(board)}`,
  ];
  return el('div', { class: 'stack' },
    pageHeader(facts.join(' · '), titleOf(board),
      el('p', {}, board.stages.map(({ title }) => title).join('. Then: ')),
      el('p', { class: 'toolbar' },
        [board.game, ...board.settings].map((text) => el('span', { class: 'badge' }, text)),
        watchButton(contest))),
    warnings(contest),
    podium(board),
    standingsSection(board),
    board.stages.map((stage, index) => stageSection(contest, stage, index)),
    board.games > 0 && section('Head to head', heatMap(contest)),
    contest.packed.populations && populationsSection(contest.packed.populations),
    el('div', { class: 'side-by-side' },
      board.games > 0 && firstSeatSection(board),
      board.rejected.length > 0 && rejectedSection(board)),
    aboutSection(contest));
}
