// Shows the replay of one game. Needs base.css and viewer.css.
import { canvasPicture } from './canvas_picture.js';
import { endCommentary, turnCommentary } from './commentary.js';
import { el, fill, nameOf } from './dom.js';
import { gridPicture } from './grid.js';
import { icon, sideMark } from './icons.js';
import { lineChart, runningWinRates } from './line_chart.js';
import { Playback } from './playback.js';
import { roundPicture } from './round_picture.js';
import { Timeline } from './timeline.js';
import { grouped } from './words.js';
/** @import { Replay } from './types.js' */

/**
 * @typedef {object} ViewerOptions
 * @property {number} [turn] the turn to show first
 * @property {boolean} [autoplay]
 * @property {number} [maxTime] in milliseconds: if playing would take longer, the viewer starts later in the game
 * @property {number[]} [leading] the seats that get the first places, colours and shapes
 * @property {() => void} [onEnd] is called when playing reaches the last position
 * @property {(turn: number) => void} [onPause] is called when the viewer stops at a turn
 * @property {(turn: number) => string} [link] returns a turn's URL
 */

/** @typedef {{element: Element, show: (turn: number) => void}} Part */

/**
 * @param {Replay} replay
 * @param {Timeline} timeline
 * @param {Playback} playback
 * @returns {Part[]}
 */
function picturesOf({ book }, timeline, playback) {
  if (book.picture) return [canvasPicture(book.picture, timeline, () => playback.turnTime)];
  const pictures = [];
  const onlyRepeatsMoves = book.has_rounds && book.rows * book.columns <= 2 &&
    timeline.steps.every(({ squares, moves }) => squares.every(([, seat, text]) => text === (moves[seat] ?? '')));
  if (book.rows * book.columns > 0 && !onlyRepeatsMoves) pictures.push(gridPicture(book, timeline));
  if (book.has_rounds) pictures.push(roundPicture(timeline, (turn) => playback.seek(turn)));
  if (timeline.steps.some((step) => step.text)) {
    const element = el('pre', { class: 'position' });
    pictures.push({ element, show: (/** @type {number} */ turn) => fill(element, timeline.steps[turn].text) });
  }
  return pictures;
}

/**
 * Returns the milliseconds that a turn needs at least. A frame needs longer if seats take turns,
 * because each move is then read on its own.
 * @param {Replay} replay
 * @param {Timeline} timeline
 */
function minTurnTime({ book }, { steps }) {
  if (!book.picture) return 0;
  return steps.some(({ moves }) => moves.filter((move) => move !== null).length === 1) ? 600 : 140;
}

const movesInList = 60;
const seatNames = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth', 'seventh', 'eighth'];

/**
 * Lists a game's moves, a page at a time. They take no focus, because the viewer's keys do the same.
 * @param {Timeline} timeline
 * @param {(turn: number) => void} seek
 * @returns {Part[]} nothing in a game of orders
 */
function moveList(timeline, seek) {
  const movesAtOnce = timeline.steps.reduce((most, { moves }) =>
    Math.max(most, moves.filter((move) => move !== null).length), 0);
  if (movesAtOnce === 0) return [];
  const turnsInList = Math.ceil(movesInList / movesAtOnce);
  const list = el('ol', { class: 'move-list', style: { '--moves': movesAtOnce } });

  /**
   * @param {number} turn
   * @param {number} now
   */
  function item(turn, now) {
    const moves = timeline.steps[turn].moves.flatMap((move, seat) =>
      move === null ? [] : [sideMark(seat), el('span', { class: 'name' }, move || '?')]);
    const attributes = { value: turn, class: turn > now && 'later', 'aria-current': turn === now && 'step' };
    return el('li', { ...attributes, onclick: () => seek(turn) }, el('small', {}, turn), moves.length > 0 ? moves : '–');
  }

  /** @param {number} turn */
  function show(turn) {
    const first = 1 + turnsInList * Math.floor(Math.max(turn - 1, 0) / turnsInList);
    const length = Math.min(turnsInList, timeline.lastTurn - first + 1);
    fill(list, Array.from({ length }, (_, index) => item(first + index, turn)));
  }
  return [{ element: el('figure', { class: 'chart' }, el('figcaption', {}, 'Moves'), list), show }];
}

/**
 * @param {Replay} replay
 * @param {Timeline} timeline
 * @param {(turn: number) => void} seek
 * @returns {Part[]}
 */
function sidePanelsOf({ book }, timeline, seek) {
  if (timeline.lastTurn === 0) return [];
  /** @param {(seat: number) => number[]} values */
  const seriesOf = (values) => timeline.seats.map(({ name }, side) => ({ name, side, values: values(side) }));
  const unit = book.has_rounds ? 'round' : 'move';
  const scores = () => lineChart({ title: 'Running score', unit, series: seriesOf((seat) => timeline.scores[seat]) });
  if (!book.has_rounds) {
    const scoresBeforeEnd = timeline.steps.slice(0, -1).some(({ gains }) => gains.some((gain) => gain !== 0));
    return [...(scoresBeforeEnd ? [scores()] : []), ...moveList(timeline, seek)];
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
function scoreboard(replay, timeline) {
  const { seats } = timeline;
  const scores = seats.map(() => el('b'));
  const plates = seats.map(({ name }, seat) =>
    el('div', { class: `plate side-${seat}` },
      sideMark(seat),
      el('span', {}, nameOf(name), el('small', {}, `${seatNames[timeline.order[seat]]} seat`)),
      scores[seat]));
  /** @type {(seat: number, turn: number) => string} */
  const scoreAt = (seat, turn) => (replay.book.hides_scores ? '?' : grouped(timeline.scores[seat][turn]));
  /** @param {number} turn */
  const show = (turn) => seats.forEach(({ score }, seat) =>
    // The final score is used at the end, because the steps do not include a forfeit.
    fill(scores[seat], turn === timeline.turnsPlayed ? grouped(score) : scoreAt(seat, turn)));
  return { element: el('div', { class: 'plates', 'data-seats': seats.length }, plates), show };
}

/**
 * The viewer's keys work while it has the focus. It stops playing when it is removed from the document.
 * @param {Replay} replay
 * @param {ViewerOptions} [options]
 */
export function replayViewer(replay, options = {}) {
  const { turn = 0, autoplay = false, maxTime = Infinity, leading = [], onEnd, onPause, link } = options;
  const timeline = new Timeline(replay, leading);
  const playback = new Playback(timeline.lastTurn, minTurnTime(replay, timeline), show, onEnd);
  const seek = (/** @type {number} */ wanted) => playback.seek(wanted);
  const scores = scoreboard(replay, timeline);
  const pictures = picturesOf(replay, timeline, playback);
  const sidePanels = sidePanelsOf(replay, timeline, seek);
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
    scores.element,
    el('div', { class: 'pictures' }, pictures.map((part) => part.element)),
    commentary,
    playback.element),
  el('div', { class: 'asides' },
    sidePanels.map((part) => part.element),
    replay.book.hides_secrets && el('p', {}, el('small', {}, 'This game has secrets. The replay shows only what you may know.')),
    el('p', { class: 'note' },
      anchor, el('span', { class: 'keys' }, 'Space plays. ← and → step, by ten with Shift.'))));
  let isOpen = false;

  /** @param {number} now */
  function show(now) {
    for (const part of [scores, ...pictures, ...sidePanels]) part.show(now);
    // A screen reader cannot keep up while the game plays, so it reads only during a pause.
    commentary.setAttribute('aria-live', playback.isPlaying ? 'off' : 'polite');
    fill(commentary,
      turnCommentary(timeline, now),
      now === timeline.lastTurn && el('strong', {}, ' ', endCommentary(timeline)));
    if (anchor) anchor.href = link(now);
    if (isOpen && !playback.isPlaying) onPause?.(now);
  }

  seek(Math.max(turn, timeline.lastTurn - Math.ceil(maxTime / playback.turnTime)));
  isOpen = true;
  if (autoplay) playback.toggle();
  return { element, playback };
}
