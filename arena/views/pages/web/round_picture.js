// Draws a game of rounds: the two moves of the current round, and below them a strip of the nearby rounds.
import { el, fill } from './dom.js';
import { signed } from './words.js';
/** @import { Timeline } from './timeline.js' */
/** @import { Step } from './types.js' */

const roundsInStrip = 20;

/**
 * Returns the seat whose score rose more, or -1 if both rose equally.
 * @param {Step} step
 */
function winnerOfRound({ gains }) {
  if (gains[0] === gains[1]) return -1;
  return gains[0] > gains[1] ? 0 : 1;
}

/**
 * Returns short labels that tell the names apart: their first one or two letters, if that is enough.
 * @param {string[]} names
 */
function initialsOf(names) {
  for (const length of [1, 2]) {
    const starts = names.map((name) => [...name].slice(0, length).join(''));
    if (new Set(starts).size === names.length) return starts;
  }
  return names.map((name) => name.replace(/^(.)\D*?(\d*|.)$/u, '$1$2'));
}

/**
 * @param {Timeline} timeline
 * @param {(turn: number) => void} seek
 */
export function roundPicture(timeline, seek) {
  const names = [...new Set(timeline.steps.flatMap((step) => step.moves))].filter((name) => name !== null);
  const initials = initialsOf(names);
  const hands = el('div', { class: 'hands' });
  // Screen readers skip the strip, because the commentary and the controls offer the same.
  const strip = el('div', { class: 'ribbon', 'aria-hidden': 'true', style: { '--rounds': roundsInStrip } });

  /**
   * @param {number} turn
   * @param {number} seat
   */
  function hand(turn, seat) {
    const step = timeline.steps[turn];
    const winner = winnerOfRound(step);
    const outcome = winner === seat ? 'wins the round' : winner < 0 ? 'level' : 'loses the round';
    return el('div', { class: `hand side-${seat}${turn > 0 && winner === seat ? ' won' : ''}` },
      el('strong', {}, step.moves[seat] ?? '?'),
      el('span', {}, turn > 0 ? `${outcome}, ${signed(step.gains[seat])}` : 'ready'));
  }

  /**
   * @param {number} turn
   * @param {number} now
   */
  function round(turn, now) {
    const step = timeline.steps[turn];
    // A narrow screen shows only half of the rounds.
    const latest = Math.max(now, roundsInStrip / 2);
    const isFar = turn > latest || turn <= latest - roundsInStrip / 2;
    const chips = step.moves.map((move, seat) =>
      el('span', { class: `side-${seat}${turn <= now && winnerOfRound(step) === seat ? ' won' : ''}` },
        turn <= now && move !== null && initials[names.indexOf(move)]));
    return el('div', { class: turn === now ? 'now' : isFar && 'far', onclick: () => seek(turn) }, chips);
  }

  /** @param {number} turn */
  function show(turn) {
    fill(hands, hand(turn, 0), hand(turn, 1));
    const first = Math.max(1, turn - roundsInStrip + 1);
    const length = Math.min(roundsInStrip, timeline.lastTurn);
    fill(strip, Array.from({ length }, (_, index) => round(first + index, turn)));
  }
  return { element: el('div', { class: 'duel' }, hands, strip), show };
}
