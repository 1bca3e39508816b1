// Describes the contest's state in words.
import { counted } from './words.js';
/** @import { ContestState, FinalsState } from './site_types.js' */

/** @param {ContestState} contest */
export function titleOf({ name, game }) {
  return name || `A contest of ${game.split(':')[0]}`;
}

/**
 * Returns the time until the deadline, by the server's clock, or null if there is no deadline.
 * @param {ContestState} contest
 */
export function timeLeft({ deadline, now }) {
  if (deadline === null) return null;
  const seconds = Math.max(0, Math.round((Date.parse(deadline) - Date.parse(now)) / 1000));
  if (seconds >= 2 * 86_400) return counted(Math.floor(seconds / 86_400), 'day');
  const padded = [Math.floor(seconds / 60) % 60, seconds % 60].map((part) => String(part).padStart(2, '0'));
  return [Math.floor(seconds / 3600), ...padded].join(':');
}

/** @param {FinalsState} finals */
export function isDecided(finals) {
  return finals.revision !== null && finals.revealed >= finals.rounds.length;
}

/** @param {FinalsState} finals */
export function finalsTitle({ number }) {
  return number === 1 ? 'Finals' : `Finals, run ${number}`;
}

/**
 * @param {FinalsState} finals
 * @param {number} round from 0
 */
export function roundTitle({ rounds, stages = [] }, round) {
  const isAmbiguous = rounds.some((title, other) => title === rounds[round] && other !== round);
  return isAmbiguous ? `Stage ${stages[round] + 1}, ${rounds[round]}` : rounds[round];
}

/** @param {FinalsState} finals */
export function finalsStatus(finals) {
  if (finals.too_few) return 'They are not played, because fewer than two bots had entered';
  if (finals.show?.match && finals.show.match.round === finals.revealed) return `On the projector now: ${roundTitle(finals, finals.revealed)}`;
  if (isDecided(finals)) return 'All rounds are revealed';
  if (finals.revealed === 0) return 'The entries are frozen';
  return `So far: ${roundTitle(finals, finals.revealed - 1)}`;
}

/** @param {ContestState} contest */
export function ladderStatus({ ladder }) {
  const played = `${counted(ladder.games, 'game')} played`;
  return ladder.missing > 0 ? `${played}, ${counted(ladder.missing, 'game')} to go` : played;
}
