// Plays one game. It needs base.css and viewer.css.
import { endCommentary, turnCommentary } from './commentary.js';
import { el, fill, nameOf } from './dom.js';
import { duelPicture } from './duel.js';
import { gridPicture } from './grid.js';
import { icon, sideMark } from './icons.js';
import { lineChart, runningWinRates } from './line_chart.js';
import { moveList } from './move_list.js';
import { Playback } from './playback.js';
import { Timeline } from './timeline.js';
import { grouped } from './words.js';
/** @import { Replay } from './types.js' */

/**
 * @typedef {object} ViewerOptions
 * @property {number} [turn] to open at
 * @property {boolean} [autoplay]
 * @property {boolean} [swapped] the second seat is on the left, with the first colour and shape
 * @property {() => void} [onEnd] when playing has reached the last position
 * @property {(turn: number) => void} [onPause] when it comes to rest at a turn
 * @property {(turn: number) => string} [link] to a turn
 */

/** @typedef {{element: Element, show: (turn: number) => void}} Part */

/**
 * @param {Replay} replay
 * @param {Timeline} timeline
 * @param {(turn: number) => void} seek
 * @returns {Part[]}
 */
function picturesOf({ book }, timeline, seek) {
  const pictures = [];
  const onlyRepeatsMoves = book.has_rounds && book.rows * book.columns <= 2 &&
    timeline.steps.every(({ squares, moves }) => squares.every(([, seat, text]) => text === (moves[seat] ?? '')));
  if (book.rows * book.columns > 0 && !onlyRepeatsMoves) pictures.push(gridPicture(book, timeline));
  if (book.has_rounds) pictures.push(duelPicture(timeline, seek));
  if (timeline.steps.some((step) => step.text)) {
    const element = el('pre', { class: 'position' });
    pictures.push({ element, show: (/** @type {number} */ turn) => fill(element, timeline.steps[turn].text) });
  }
  return pictures;
}

/**
 * @param {Replay} replay
 * @param {Timeline} timeline
 * @param {(turn: number) => void} seek
 * @returns {Part[]}
 */
function asidesOf({ book }, timeline, seek) {
  if (timeline.lastTurn === 0) return [];
  /** @param {(seat: number) => number[]} values */
  const seriesOf = (values) => timeline.seats.map(({ name }, side) => ({ name, side, values: values(side) }));
  const unit = book.has_rounds ? 'round' : 'move';
  const scores = () => lineChart({ title: 'Running score', unit, series: seriesOf((seat) => timeline.scores[seat]) });
  if (!book.has_rounds) {
    const scoresOnTheWay = timeline.steps.slice(0, -1).some(({ gains }) => gains.some((gain) => gain !== 0));
    return [...(scoresOnTheWay ? [scores()] : []), moveList(timeline, seek)];
  }
  const rounds = timeline.steps.slice(1);
  const series = seriesOf((seat) =>
    runningWinRates(rounds.map(({ gains }) => Math.sign(gains[seat] - gains[1 - seat]))));
  return [scores(), lineChart({ title: 'Running win rate, in rounds', unit, series, isShare: true })];
}

/**
 * @param {Replay} replay
 * @param {Timeline} timeline
 * @returns {Part}
 */
function seatPlates(replay, timeline) {
  const { seats } = timeline;
  const scores = seats.map(() => el('b'));
  const plates = seats.map(({ name }, seat) =>
    el('div', { class: `plate side-${seat}` },
      sideMark(seat),
      el('span', {}, nameOf(name), el('small', {}, seats[seat] === replay.seats[0] ? 'first seat' : 'second seat')),
      scores[seat]));
  /** @param {number} turn */
  const show = (turn) => seats.forEach(({ score }, seat) =>
    // A forfeit's score is in no step.
    fill(scores[seat], grouped(turn === timeline.turnsPlayed ? score : timeline.scores[seat][turn])));
  return { element: el('div', { class: 'plates' }, plates), show };
}

/**
 * Its keys work while the focus is within it. It stops by itself once it is out of the document.
 * @param {Replay} replay
 * @param {ViewerOptions} [options]
 */
export function replayViewer(replay, { turn = 0, autoplay = false, swapped = false, onEnd, onPause, link } = {}) {
  const timeline = new Timeline(replay, swapped);
  const playback = new Playback(timeline.lastTurn, show, onEnd);
  const seek = (/** @type {number} */ wanted) => playback.seek(wanted);
  const plates = seatPlates(replay, timeline);
  const pictures = picturesOf(replay, timeline, seek);
  const asides = asidesOf(replay, timeline, seek);
  const commentary = el('p', { class: 'commentary' });
  const anchor = link && el('a', { class: 'move-link' }, icon('link'), 'Link to this move');
  const element = el('div', {
    class: 'viewer',
    role: 'group',
    'aria-label': 'Replay',
    tabindex: 0,
    onkeydown: (event) => playback.press(event),
  },
  el('div', { class: 'screen' },
    plates.element,
    el('div', { class: 'pictures' }, pictures.map((part) => part.element)),
    commentary,
    playback.element),
  el('div', { class: 'asides' },
    asides.map((part) => part.element),
    el('p', { class: 'note' },
      anchor, el('span', { class: 'keys' }, 'Space plays. ← and → step, by ten with Shift.'))));
  let isOpen = false;

  /** @param {number} now */
  function show(now) {
    for (const part of [plates, ...pictures, ...asides]) part.show(now);
    // While it plays, a screen reader could not keep up.
    commentary.setAttribute('aria-live', playback.isPlaying ? 'off' : 'polite');
    fill(commentary,
      turnCommentary(timeline.seats, timeline.steps[now]),
      now === timeline.lastTurn && el('strong', {}, ' ', endCommentary(timeline)));
    if (anchor) anchor.href = link(now);
    if (isOpen && !playback.isPlaying) onPause?.(now);
  }

  seek(turn);
  isOpen = true;
  if (autoplay) playback.toggle();
  return { element, playback };
}
