// Draws one game at any turn: the seats with their scores, the board, and what has just happened.
import { canvasPicture } from './canvas_picture.js';
import { endCommentary, turnCommentary } from './commentary.js';
import { el, fill, nameOf } from './dom.js';
import { gridPicture } from './grid.js';
import { sideMark } from './icons.js';
import { roundPicture } from './round_picture.js';
import { grouped } from './words.js';
/** @import { Timeline } from './timeline.js' */
/** @import { Book } from './types.js' */

/** @typedef {{element: Element, show: (turn: number) => void}} Part */

/**
 * @typedef {object} ScreenOptions
 * @property {() => number} turnTime returns the milliseconds for which a turn is shown
 * @property {(turn: number) => void} [seek] is called when the reader chooses a turn
 * @property {boolean} [isUnfinished] the game goes on after the last turn
 */

export const seatNames = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth', 'seventh', 'eighth'];

/**
 * @param {Book} book
 * @param {Timeline} timeline
 * @param {ScreenOptions} options
 * @returns {Part[]}
 */
function picturesOf(book, timeline, { turnTime, seek = () => {} }) {
  if (book.picture) return [canvasPicture(book.picture, timeline, turnTime)];
  const pictures = [];
  const onlyRepeatsMoves = book.has_rounds && book.rows * book.columns <= 2 &&
    timeline.steps.every(({ squares, moves }) => squares.every(([, seat, text]) => text === (moves[seat] ?? '')));
  if (book.rows * book.columns > 0 && !onlyRepeatsMoves) pictures.push(gridPicture(book, timeline));
  if (book.has_rounds) pictures.push(roundPicture(timeline, seek));
  if (timeline.steps.some((step) => step.text)) {
    const element = el('pre', { class: 'position' });
    pictures.push({ element, show: (/** @type {number} */ turn) => fill(element, timeline.steps[turn].text) });
  }
  return pictures;
}

/**
 * Returns the milliseconds that a turn needs at least. A frame needs longer if seats take turns,
 * because each move is then read on its own.
 * @param {Book} book
 * @param {Timeline} timeline
 */
export function minTurnTime(book, { steps }) {
  if (!book.picture) return 0;
  return steps.some(({ moves }) => moves.filter((move) => move !== null).length === 1) ? 600 : 140;
}

/**
 * @param {Book} book
 * @param {Timeline} timeline
 * @param {boolean} isUnfinished
 * @returns {Part}
 */
function scoreboard(book, timeline, isUnfinished) {
  const { seats } = timeline;
  const scores = seats.map(() => el('b'));
  const plates = seats.map(({ name }, seat) =>
    el('div', { class: `plate side-${seat}` },
      sideMark(seat),
      el('span', {}, nameOf(name), el('small', {}, `${seatNames[timeline.order[seat]]} seat`)),
      scores[seat]));
  /** @type {(seat: number, turn: number) => string} */
  const scoreAt = (seat, turn) => (book.hides_scores ? '?' : grouped(timeline.scores[seat][turn]));
  /** @param {number} turn */
  const show = (turn) => seats.forEach(({ score }, seat) =>
    // The final score is used at the end, because the steps do not include a forfeit.
    fill(scores[seat], turn === timeline.turnsPlayed && !isUnfinished ? grouped(score) : scoreAt(seat, turn)));
  return { element: el('div', { class: 'plates', 'data-seats': seats.length }, plates), show };
}

/**
 * @param {Book} book
 * @param {Timeline} timeline
 * @param {ScreenOptions} options
 */
export function gameScreen(book, timeline, options) {
  const { isUnfinished = false } = options;
  const scores = scoreboard(book, timeline, isUnfinished);
  const pictures = picturesOf(book, timeline, options);
  const board = el('div', { class: 'pictures' }, pictures.map((part) => part.element));
  const commentary = el('p', { class: 'commentary' });

  /**
   * @param {number} turn
   * @param {boolean} isPlaying
   */
  function show(turn, isPlaying) {
    for (const part of [scores, ...pictures]) part.show(turn);
    // A screen reader cannot keep up while the game plays, so it reads only during a pause.
    commentary.setAttribute('aria-live', isPlaying ? 'off' : 'polite');
    fill(commentary,
      turnCommentary(timeline, turn),
      turn === timeline.lastTurn && !isUnfinished && el('strong', {}, ' ', endCommentary(timeline)));
  }
  return { element: el('div', { class: 'screen' }, scores.element, board, commentary), board, show };
}
