// One entrant, and its matches.
import { linkTo } from './address.js';
import { conductCharts } from './conduct_charts.js';
import { el, nameOf } from './dom.js';
import { keyFigures, masthead, note, section } from './layout.js';
import { counted, gamesIn, grouped, merit, percent, ratingText, ratingTitle, record, winRate } from './words.js';
/** @import { Conduct, Contest, Match } from './contest.js' */
/** @import { Board, Standing } from './types.js' */

/**
 * @param {Conduct} conduct
 * @param {Board} board
 * @param {Standing} [standing]
 */
function figuresOf({ tally }, { by_score: byScore, ranks_by_rating: showsRatings }, standing) {
  /** @type {[string, string, string?][]} */
  const figures = [
    ['Win rate', percent(winRate(tally), 1), record(tally)],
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
 * @param {boolean} byScore
 */
function matchCard({ sides: [own, other] }, byScore) {
  const lead = byScore ? own.tally.score - other.tally.score : winRate(own.tally) - winRate(other.tally);
  const [word, kind] = [['lost', 'bad'], ['level', ''], ['won', 'good']][Math.sign(lead) + 1];
  return el('li', {},
    el('a', { class: 'tie', href: linkTo({ bot: own.name, vs: other.name }) },
      el('span', { class: 'tie-side' },
        el('span', { class: `badge ${kind}` }, word),
        nameOf(other.name),
        el('small', { class: 'merit' }, `${merit(own.tally, byScore)} : ${merit(other.tally, byScore)}`))));
}

/**
 * @param {Contest} contest
 * @param {number} line
 */
export function botView(contest, line) {
  const { board, entrants } = contest;
  const conduct = entrants[line];
  const standing = board.standings.at(line);
  const unranked = board.withdrawn.includes(conduct.name) ? 'Withdrawn' : 'House bot';
  const head = masthead(standing ? `Entrant in ${board.game}` : unranked, nameOf(conduct.name));
  const played = gamesIn(conduct.tally);
  if (played === 0) return el('div', { class: 'stack' }, head, el('p', { class: 'notice' }, 'It has played no game.'));

  const matches = entrants.flatMap((_, other) => contest.match(line, other) ?? []);
  const opponents = matches.flatMap(({ sides, games }) => games.map(() => sides[1].name));
  const lacking = contest.heatRow(line).filter((level) => level >= 0).length - matches.length;
  return el('div', { class: 'stack' },
    head,
    figuresOf(conduct, contest.board, standing),
    section('Charts',
      opponents.length > 0 && note('The games run from its best placed opponent to its worst.',
        opponents.length < played &&
          ` The running charts cover the ${grouped(opponents.length)} of its ${counted(played, 'game')} that this page lists.`),
      conductCharts(contest, [conduct], matches.map(({ games }) => games),
        (game) => `, against ${opponents[game - 1]}`)),
    section('Matches',
      el('ol', { class: 'pairings matches' }, matches.map((match) => matchCard(match, board.by_score))),
      lacking > 0 && note(`Left out, to keep the page small: ${counted(lacking, 'match', 'matches')}.`)));
}
