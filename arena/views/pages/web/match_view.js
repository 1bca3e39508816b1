// The view of one pair's games, with a replay of the chosen game.
import { reasonForNoReplays } from './about.js';
import { linkTo } from './address.js';
import { statsCharts } from './stats_charts.js';
import { el, nameOf } from './dom.js';
import { gameList } from './game_list.js';
import { note, pageHeader, section } from './layout.js';
import { meetingsOf } from './meetings.js';
import { replayViewer } from './viewer.js';
import { counted, gamesIn, grouped, resultText } from './words.js';
/** @import { Address } from './address.js' */
/** @import { Contest, Game, Match } from './contest.js' */
/** @import { Meeting } from './meetings.js' */

// In milliseconds. Browsers limit how often a page may change its URL, and a held key would pass that limit.
const addressDelay = 120;

/**
 * @param {Contest} contest
 * @param {Match} match
 * @param {Game} game
 */
function withoutReplay(contest, { sides }, { scores, forfeits }) {
  return el('p', { class: 'notice' },
    sides.flatMap(({ name }, side) =>
      [nameOf(name), ` scored ${grouped(scores[side])}${forfeits[side] ? `, by forfeit (${forfeits[side]})` : ''}. `]),
    'This replay is left out. ',
    reasonForNoReplays(contest) ?? 'The organiser can see any recorded game with “arena replay”.');
}

/**
 * @param {Contest} contest
 * @param {Match} match
 * @param {number} index
 * @param {number} [move]
 */
function viewerOf(contest, match, index, move) {
  const replay = contest.replayOf(match, match.games[index]);
  if (!replay) return null;
  const [bot, vs] = match.sides.map(({ name }) => name);
  const link = (/** @type {number} */ turn) => linkTo({ bot, vs, game: index + 1, move: turn });
  let timer = 0;
  /** @param {number} turn */
  const onPause = (turn) => {
    clearTimeout(timer);
    const { hash } = location;
    timer = setTimeout(() => location.hash === hash && history.replaceState(history.state, '', link(turn)), addressDelay);
  };
  // The two entrants keep their places and colours, whichever seats they have.
  const { firstSide } = match.games[index];
  const leading = replay.seats.length === 2
    ? [firstSide, 1 - firstSide]
    : [bot, vs].map((name) => replay.seats.findIndex((seat) => seat.name === name));
  return replayViewer(replay, { turn: move, leading, link, onPause });
}

/**
 * @param {Contest} contest
 * @param {Match} match
 * @param {Address} address
 */
export function matchView(contest, match, { game: number = 1, move }) {
  const { board } = contest;
  const { sides, games } = match;
  const index = number - 1;
  const game = games.at(index);
  const meetings = meetingsOf(board, match);
  const meeting = meetings.filter(({ first }) => first <= index).at(-1) ?? meetings[0];
  const viewer = game && viewerOf(contest, match, index, move);
  const [one, other] = sides.map(({ name }) => nameOf(name, linkTo({ bot: name })));
  const scoreOf = (/** @type {Meeting} */ { tallies }) => tallies.map((tally) => resultText(tally, board.by_score)).join(' : ');
  const measure = board.by_score ? 'total score' : board.seats > 2 ? 'games ahead' : 'wins';
  const head = pageHeader(
    [meeting.title, `${counted(gamesIn(meeting.tallies[0]), 'game')} of ${board.game}`, measure].filter(Boolean).join(' · '),
    [one, ' ', el('span', { class: 'final-score' }, scoreOf(meeting)), ' ', other],
    meetings.length > 1 && el('nav', { class: 'toolbar meetings', 'aria-label': 'Their meetings' }, meetings.map((each) =>
      el('a', {
        class: 'button',
        href: linkTo({ bot: sides[0].name, vs: sides[1].name, game: each.first + 1 }),
        'aria-current': each === meeting && 'true',
      }, each.title, el('b', {}, scoreOf(each))))));
  head.classList.add('versus');
  // The heading has the focus at first, and the viewer's keys should work at once.
  head.addEventListener('keydown', (event) => viewer?.playback.press(event));
  return el('div', { class: 'stack' },
    head,
    game && section([`Game ${grouped(index + 1)}`, meeting.title].filter(Boolean).join(' · '),
      viewer?.element ?? withoutReplay(contest, match, game),
      gameList(contest, match, meeting, index)),
    section('Charts', meetings.length > 1 && note('These cover all their meetings.'), statsCharts(contest, sides, [games])));
}
