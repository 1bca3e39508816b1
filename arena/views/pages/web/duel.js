// Draws a game of rounds: the two moves of one round, over a ribbon of the rounds around it.
import { el, fill } from './dom.js';
import { winnerOfRound } from './timeline.js';
import { signed } from './words.js';
/** @import { Timeline } from './timeline.js' */

const roundsInRibbon = 20;

/**
 * The shortest starts, of one length, that tell the names apart.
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
export function duelPicture(timeline, seek) {
  const names = [...new Set(timeline.steps.flatMap((step) => step.moves))].filter((name) => name !== null);
  const initials = initialsOf(names);
  const hands = el('div', { class: 'hands' });
  // The caption and the controls say and do all that it does.
  const ribbon = el('div', { class: 'ribbon', 'aria-hidden': 'true', style: { '--rounds': roundsInRibbon } });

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
    const latest = Math.max(now, roundsInRibbon / 2);
    const isFar = turn > latest || turn <= latest - roundsInRibbon / 2;
    const chips = step.moves.map((move, seat) =>
      el('span', { class: `side-${seat}${turn <= now && winnerOfRound(step) === seat ? ' won' : ''}` },
        turn <= now && move !== null && initials[names.indexOf(move)]));
    return el('div', { class: turn === now ? 'now' : isFar && 'far', onclick: () => seek(turn) }, chips);
  }

  /** @param {number} turn */
  function show(turn) {
    fill(hands, hand(turn, 0), hand(turn, 1));
    const first = Math.max(1, turn - roundsInRibbon + 1);
    const length = Math.min(roundsInRibbon, timeline.lastTurn);
    fill(ribbon, Array.from({ length }, (_, index) => round(first + index, turn)));
  }
  return { element: el('div', { class: 'duel' }, hands, ribbon), show };
}
