// Lists the games of a meeting as links.
import { linkTo } from './address.js';
import { el, nameOf } from './dom.js';
import { gameMark, note } from './layout.js';
import { counted, gamesIn, grouped } from './words.js';
/** @import { Contest, Game, Match } from './contest.js' */
/** @import { Meeting } from './meetings.js' */

const gamesInList = 100;

/**
 * @param {Contest} contest
 * @param {Match} match
 * @param {Meeting} meeting
 * @param {number} chosen the index of the game that is shown
 */
export function gameList({ board }, { sides, games: all }, meeting, chosen) {
  const games = all.slice(meeting.first, meeting.first + meeting.count);
  const address = { bot: sides[0].name, vs: sides[1].name };
  const first = gamesInList * Math.floor((chosen - meeting.first) / gamesInList);
  const shown = games.slice(first, first + gamesInList);
  /**
   * @param {Game} game
   * @param {number} index
   */
  const item = (game, index) => {
    const kind = ['lost', 'drawn', 'won'][game.results[0] + 1];
    const label = [
      `Game ${index + 1}: ${kind}, ${game.scores.map(grouped).join(' to ')}`,
      game.forfeits.some(Boolean) && 'By forfeit',
      !game.track && 'No replay',
    ].filter(Boolean).join('. ');
    return el('a', {
      class: game.track ? kind : `${kind} left-out`,
      href: linkTo({ ...address, game: index + 1 }),
      title: label,
      'aria-current': index === chosen && 'true',
    }, gameMark(index + 1, kind[0].toUpperCase(), label));
  };
  /** @type {(label: string, index: number) => HTMLElement | null} */
  const pageLink = (label, index) =>
    games[index] ? el('a', { class: 'more', href: linkTo({ ...address, game: meeting.first + index + 1 }) }, label) : null;
  const played = gamesIn(meeting.tallies[0]);
  const replays = games.filter(({ track }) => track).length;
  return [
    el('nav', { class: 'game-list', 'aria-label': 'Games' },
      pageLink('Earlier', first - 1),
      shown.map((game, index) => item(game, meeting.first + first + index)),
      pageLink('Later', first + gamesInList)),
    note('Won, drawn or lost by ', nameOf(sides[0].name),
      board.seats > 2 && [' against ', nameOf(sides[1].name), ', whatever the others scored'], '.',
      replays < games.length &&
        ` Those with a dashed edge have no replay here: ${grouped(games.length - replays)} of ${grouped(games.length)}.`,
      games.length < played && ` The page lists ${grouped(games.length)} of the ${counted(played, 'game')}.`),
  ];
}
