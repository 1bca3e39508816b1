// What the page says of what it lacks.
import { counted, grouped } from './words.js';
/** @import { Contest } from './contest.js' */

/**
 * Why there are no replays at all, or null.
 * @param {Contest} contest
 */
export function reasonForNoReplays({ packed }) {
  if (packed.recorded_games === 0) return 'The moves of this contest were not recorded.';
  return packed.book ? null : 'The page was made without --trust-game, so the game’s code was not run.';
}

/**
 * @param {Contest} contest
 * @returns {string[]}
 */
export function omissions(contest) {
  const { board, packed, replays } = contest;
  if (board.games === 0) return [];
  const sentences = [];
  const reason = reasonForNoReplays(contest);
  if (reason) {
    sentences.push(`There are no replays. ${reason}`);
  } else if (replays === board.games) {
    sentences.push(`Every game has its replay: ${grouped(replays)} in all.`);
  } else {
    sentences.push(`There are replays of ${grouped(replays)} of the ${counted(board.games, 'game')}; ` +
      `${grouped(board.games - replays)} are left out. Each match marks its own.`);
    if (packed.recorded_games < board.games) {
      sentences.push(`The moves of ${counted(board.games - packed.recorded_games, 'game')} were not recorded.`);
    }
    if (packed.matches.some(([, , outcomes, , , , tracks]) => tracks.length < outcomes.length)) {
      const fewest = packed.matches.reduce((least, match) => Math.min(least, match[6].length), Infinity);
      const games = fewest === 1 ? 'game' : counted(fewest, 'game');
      sentences.push(fewest > 0
        ? `To keep the page small, a match has only its first ${games}, or more if its bots are well placed.`
        : 'To keep the page small, only the matches of the best placed bots have any.');
    }
  }
  if (packed.matches_left_out > 0) {
    sentences.push(`The matches of the lower placed bots, ${grouped(packed.matches_left_out)} in all, ` +
      'are only in the standings and the heat map.');
  }
  if (packed.pseudonyms) {
    sentences.push('The names are made up. Games are listed in twos with the seats swapped, ' +
      'and one that is left over is counted but not listed, because its seats would hint at the real names.');
  }
  return sentences;
}
