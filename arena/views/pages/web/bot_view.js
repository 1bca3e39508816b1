// The view of one entrant and its matches.
import { linkTo } from './address.js';
import { statsCharts } from './stats_charts.js';
import { el, nameOf } from './dom.js';
import { keyFigures, note, pageHeader, section } from './layout.js';
import { meetingsOf } from './meetings.js';
import { counted, gamesIn, grouped, percent, ratingText, ratingTitle, resultText, tallyText, winRate } from './words.js';
/** @import { Contest, Match, PlayStats } from './contest.js' */
/** @import { Board, Standing } from './types.js' */

/**
 * @param {PlayStats} stats
 * @param {Board} board
 * @param {Standing} [standing]
 */
function figuresOf({ tally }, { by_score: byScore, ranks_by_rating: showsRatings }, standing) {
  /** @type {[string, string, string?][]} */
  const figures = [
    ['Win rate', percent(winRate(tally), 1), tallyText(tally)],
    ['Score', grouped(tally.score), `in ${counted(gamesIn(tally), 'game')}, ${counted(tally.forfeits, 'forfeit')}`],
  ];
  if (!standing) return keyFigures(figures);
  const { rank, best_rank: best, worst_rank: worst, rating, rating_low: low, rating_high: high } = standing;
  const range = `95% range: ${ratingText(low, byScore)} to ${ratingText(high, byScore)}`;
  if (showsRatings) figures.unshift([ratingTitle(byScore), ratingText(rating, byScore), range]);
  return keyFigures([
    ['Rank', String(rank), best === worst ? 'clear of all others' : `could be ${best} to ${worst}`],
    ...figures,
  ]);
}

/**
 * @param {Match} match
 * @param {Board} board
 */
function meetingCards(match, board) {
  const [bot, vs] = match.sides.map(({ name }) => name);
  return meetingsOf(board, match).map(({ title, first, tallies, lead }) => {
    const [word, kind] = [['lost', 'bad'], ['level', ''], ['won', 'good']][Math.sign(lead) + 1];
    return el('li', {},
      el('a', { class: 'tie', href: linkTo(first > 0 ? { bot, vs, game: first + 1 } : { bot, vs }) },
        el('span', { class: 'tie-side' },
          el('span', { class: `badge ${kind}` }, word),
          nameOf(vs),
          el('small', { class: 'merit' }, tallies.map((tally) => resultText(tally, board.by_score)).join(' : '))),
        title !== '' && el('small', { class: 'remark' }, title)));
  });
}

/**
 * @param {Contest} contest
 * @param {number} row
 */
export function botView(contest, row) {
  const { board, entrants } = contest;
  const stats = entrants[row];
  const standing = board.standings.at(row);
  const unranked = board.withdrawn.includes(stats.name) ? 'Withdrawn' : 'House bot';
  const head = pageHeader(standing ? `Entrant in ${board.game}` : unranked, nameOf(stats.name));
  const played = gamesIn(stats.tally);
  if (played === 0) return el('div', { class: 'stack' }, head, el('p', { class: 'notice' }, 'It has played no game.'));

  const matches = entrants.flatMap((_, other) => contest.match(row, other) ?? []);
  const opponents = matches.flatMap(({ sides, games }) => games.map(() => sides[1].name));
  const leftOut = contest.heatRow(row).filter((level) => level >= 0).length - matches.length;
  return el('div', { class: 'stack' },
    head,
    figuresOf(stats, contest.board, standing),
    section('Charts',
      opponents.length > 0 && note('The games run from its best placed opponent to its worst.',
        board.seats > 2 && ' A game counts once for each opponent in it.',
        board.seats === 2 && opponents.length < played &&
          ` The running charts cover the ${grouped(opponents.length)} of its ${counted(played, 'game')} that this page lists.`),
      statsCharts(contest, [stats], matches.map(({ games }) => games),
        (game) => `, against ${opponents[game - 1]}`)),
    section('Matches',
      el('ol', { class: 'pairings matches' }, matches.flatMap((match) => meetingCards(match, board))),
      leftOut > 0 && note(`Left out, to keep the page small: ${counted(leftOut, 'match', 'matches')}.`)));
}
