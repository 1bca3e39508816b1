// Says in words what happens in a replay.
import { nameOf } from './dom.js';
import { counted, grouped } from './words.js';
/** @import { Child } from './dom.js' */
/** @import { Timeline } from './timeline.js' */

/**
 * @param {Timeline} timeline
 * @param {number} turn
 * @returns {Child[]}
 */
export function turnCommentary({ seats, steps }, turn) {
  const { moves, choices = moves } = steps[turn];
  const sentences = seats.flatMap(({ name }, seat) => {
    const [move, choice] = [moves[seat], choices[seat]];
    if (move === null) return [];
    if (move === '') return [nameOf(name), ' moves in secret. '];
    if (choice === null) return ['Chance plays ', move, ' for ', nameOf(name), '. '];
    if (choice !== move) return [nameOf(name), ` chooses ${choice}, but it becomes ${move}. `];
    return [nameOf(name), ` plays ${move}. `];
  });
  return sentences.length > 0 || turn > 0 ? sentences : ['The first position.'];
}

/**
 * @param {Timeline} timeline
 * @returns {Child[]}
 */
export function endCommentary({ seats, lastTurn, turnsPlayed }) {
  const winner = seats.find(({ result }) => result > 0);
  const level = seats.filter(({ result }) => result === 0);
  /** @type {Child[]} */
  let result = [seats.length === 2 ? 'Both lose.' : 'All lose.'];
  if (winner) result = [nameOf(winner.name), ' wins.'];
  else if (level.length === seats.length) result = ['A draw.'];
  else if (level.length > 0) result = [...level.flatMap(({ name }) => [' and ', nameOf(name)]).slice(1), ' draw.'];
  return [
    lastTurn < turnsPlayed &&
      `The replay ends after ${grouped(lastTurn)} of ${counted(turnsPlayed, 'turn')}. In the end: `,
    ...seats.flatMap(({ name, forfeit }) => (forfeit ? [nameOf(name), ` forfeits (${forfeit}). `] : [])),
    ...result,
  ];
}
