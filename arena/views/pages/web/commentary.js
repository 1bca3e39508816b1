// A replay in words.
import { nameOf } from './dom.js';
import { counted, grouped } from './words.js';
/** @import { Child } from './dom.js' */
/** @import { Timeline } from './timeline.js' */
/** @import { Seat, Step } from './types.js' */

/**
 * @param {Seat[]} seats
 * @param {Step} step
 * @returns {Child[]}
 */
export function turnCommentary(seats, { moves, choices = moves }) {
  const sentences = seats.flatMap(({ name }, seat) => {
    const [move, choice] = [moves[seat], choices[seat]];
    if (move === null) return [];
    if (choice === null) return ['Chance plays ', move, ' for ', nameOf(name), '. '];
    if (choice !== move) return [nameOf(name), ` chooses ${choice}, but it becomes ${move}. `];
    return [nameOf(name), ` plays ${move}. `];
  });
  return sentences.length > 0 ? sentences : ['The first position.'];
}

/**
 * @param {Timeline} timeline
 * @returns {Child[]}
 */
export function endCommentary({ seats, lastTurn, turnsPlayed }) {
  const winner = seats.find(({ result }) => result > 0);
  return [
    lastTurn < turnsPlayed &&
      `The replay ends after ${grouped(lastTurn)} of ${counted(turnsPlayed, 'turn')}. In the end: `,
    ...seats.flatMap(({ name, forfeit }) => (forfeit ? [nameOf(name), ` forfeits (${forfeit}). `] : [])),
    ...(winner ? [nameOf(winner.name), ' wins.'] : [seats[0].result < 0 ? 'Both lose.' : 'A draw.']),
  ];
}
