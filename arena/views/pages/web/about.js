// The notes on what the page lacks, and on how far its results can be trusted.
import { el } from './dom.js';
import { note, section } from './layout.js';
import { counted, grouped } from './words.js';
/** @import { Contest } from './contest.js' */

/**
 * Returns the reason why the page has no replays at all, or null if it may have some.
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
function omissions(contest) {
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
      const minReplays = packed.matches.reduce((min, match) => Math.min(min, match[6].length), Infinity);
      const games = minReplays === 1 ? 'game' : counted(minReplays, 'game');
      sentences.push(minReplays > 0
        ? `To keep the page small, a match has only its first ${games}, or more if its bots are well placed.`
        : 'To keep the page small, only the matches of the best placed bots have any.');
    }
  }
  if (packed.matches_left_out > 0) {
    sentences.push(`The matches of the lower placed bots, ${grouped(packed.matches_left_out)} in all, ` +
      'are only in the standings and the heat map.');
  }
  if (packed.pseudonyms && board.seats > 2) {
    sentences.push('The names are made up.');
  } else if (packed.pseudonyms) {
    sentences.push('The names are made up. Games are listed in twos with the seats swapped, ' +
      'and one that is left over is counted but not listed, because its seats would hint at the real names.');
  }
  return sentences;
}

/**
 * Returns the notices that are shown above the standings.
 * @param {Contest} contest
 */
export function warnings({ board }) {
  return [
    board.shard && `This is shard ${board.shard}: only its share of the games.`,
    board.missing > 0 && `Not finished: at least ${counted(board.missing, 'game')} to play.`,
    board.games === 0 && 'No game has been played.',
  ].map((text) => text && el('p', { class: 'notice' }, text));
}

/** @param {Contest} contest */
export function aboutSection(contest) {
  const { board } = contest;
  const sentences = [
    omissions(contest).join(' '),
    board.withdrawn.length > 0 && `Withdrawn, and left out of the standings: ${board.withdrawn.join(', ')}.`,
    board.nondeterministic.length > 0 && 'A nondeterministic bot took part, so these results are not reproducible.',
    board.timed.length > 0 &&
      'A timed bot’s moves depend on its clock. These games can be verified, but another run may play them differently.',
    board.timeouts > 0 && `${counted(board.timeouts, 'game')} ended in a timeout, which depends on the machine.`,
    board.repeating_pairs > 0 &&
      `${counted(board.repeating_pairs, 'pair')} played the same game again and again in each seat. ` +
      'Repeats make no rank more certain.',
  ];
  return section('About this page',
    sentences.map((text) => (text ? el('p', {}, text) : null)),
    note('Digest of all games: ', el('code', {}, board.digest)));
}
