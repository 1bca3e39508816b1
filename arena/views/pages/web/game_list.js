// Lists the games of a match as links.
import { linkTo } from './address.js';
import { el, nameOf } from './dom.js';
import { note } from './layout.js';
import { counted, gamesIn, grouped } from './words.js';
/** @import { Contest, Game, Match } from './contest.js' */
/** @import { Board } from './types.js' */

const gamesInList = 100;

/**
 * Returns a text such as "Stage 2, Semi-finals". It is empty if the contest has only one round.
 * @param {Board} board
 * @param {Game} game
 */
export function roundTitleOf({ stages }, { stage, round }) {
  const { format, round_titles: titles } = stages[stage - 1];
  return [
    stages.length > 1 && `Stage ${stage}`,
    format === 'swiss' && `Round ${round}`,
    format === 'knockout' && titles[round - 1],
  ].filter(Boolean).join(', ');
}

/**
 * @param {Contest} contest
 * @param {Match} match
 * @param {number} chosen the index of the game that is shown
 */
export function gameList({ board }, { sides, games }, chosen) {
  const address = { bot: sides[0].name, vs: sides[1].name };
  const first = gamesInList * Math.floor(chosen / gamesInList);
  const shown = games.slice(first, first + gamesInList);
  /**
   * @param {Game} game
   * @param {number} index
   */
  const item = (game, index) => {
    const kind = ['lost', 'drawn', 'won'][game.results[0] + 1];
    const label = [
      `Game ${index + 1}: ${kind}, ${game.scores.map(grouped).join(' to ')}`,
      roundTitleOf(board, game),
      game.forfeits.some(Boolean) && 'By forfeit',
      !game.track && 'No replay',
    ].filter(Boolean).join('. ');
    return el('a', {
      class: game.track ? kind : `${kind} left-out`,
      href: linkTo({ ...address, game: index + 1 }),
      title: label,
      'aria-label': label,
      'aria-current': index === chosen && 'true',
    }, el('small', {}, index + 1), kind[0].toUpperCase());
  };
  /** @type {(label: string, index: number) => HTMLElement | null} */
  const pageLink = (label, index) =>
    games[index] ? el('a', { class: 'more', href: linkTo({ ...address, game: index + 1 }) }, label) : null;
  const played = gamesIn(sides[0].tally);
  const replays = games.filter(({ track }) => track).length;
  return [
    el('nav', { class: 'game-list', 'aria-label': 'Games' },
      pageLink('Earlier', first - 1),
      shown.map((game, index) => item(game, first + index)),
      pageLink('Later', first + gamesInList)),
    note('Won, drawn or lost by ', nameOf(sides[0].name),
      board.seats > 2 && [' against ', nameOf(sides[1].name), ', whatever the others scored'], '.',
      replays < games.length &&
        ` Those with a dashed edge have no replay here: ${grouped(games.length - replays)} of ${grouped(games.length)}.`,
      games.length < played && ` The page lists ${grouped(games.length)} of the ${counted(played, 'game')}.`),
  ];
}
