import { el } from './dom.js';
import { note, section } from './layout.js';
import { omissions } from './omissions.js';
import { counted } from './words.js';
/** @import { Contest } from './contest.js' */

/**
 * What a reader must know before the standings.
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
    board.timeouts > 0 && `${counted(board.timeouts, 'game')} ended in a timeout, which depends on the machine.`,
    board.repeating_pairs > 0 &&
      `${counted(board.repeating_pairs, 'pair')} played the same game again and again in each seat. ` +
      'Repeats make no rank more certain.',
  ];
  return section('About this page',
    sentences.map((text) => (text ? el('p', {}, text) : null)),
    note('Digest of all games: ', el('code', {}, board.digest)));
}
