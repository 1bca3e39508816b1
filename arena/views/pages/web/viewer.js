// Shows the replay of one game. Needs base.css and viewer.css.
import { el, fill, nameOf } from './dom.js';
import { gridPicture } from './grid.js';
import { icon, sideMark } from './icons.js';
import { lineChart, runningWinRates } from './line_chart.js';
import { Playback } from './playback.js';
import { roundPicture } from './round_picture.js';
import { Timeline } from './timeline.js';
import { counted, grouped } from './words.js';
/** @import { Child } from './dom.js' */
/** @import { Replay, Seat, Step } from './types.js' */

/**
 * @typedef {object} ViewerOptions
 * @property {number} [turn] the turn to show first
 * @property {boolean} [autoplay]
 * @property {boolean} [swapped] the second seat is on the left, with the first colour and shape
 * @property {() => void} [onEnd] is called when playing reaches the last position
 * @property {(turn: number) => void} [onPause] is called when the viewer stops at a turn
 * @property {(turn: number) => string} [link] returns a turn's URL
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
  if (book.has_rounds) pictures.push(roundPicture(timeline, seek));
  if (timeline.steps.some((step) => step.text)) {
    const element = el('pre', { class: 'position' });
    pictures.push({ element, show: (/** @type {number} */ turn) => fill(element, timeline.steps[turn].text) });
  }
  return pictures;
}

const turnsInList = 60;

/**
 * Lists a game's moves, a page at a time. They take no focus, because the viewer's keys do the same.
 * @param {Timeline} timeline
 * @param {(turn: number) => void} seek
 */
function moveList(timeline, seek) {
  const list = el('ol', { class: 'move-list' });

  /**
   * @param {number} turn
   * @param {number} now
   */
  function item(turn, now) {
    const moves = timeline.steps[turn].moves.flatMap((move, seat) =>
      move === null ? [] : [sideMark(seat), el('span', { class: 'name' }, move)]);
    const attributes = { value: turn, class: turn > now && 'later', 'aria-current': turn === now && 'step' };
    return el('li', { ...attributes, onclick: () => seek(turn) }, el('small', {}, turn), moves);
  }

  /** @param {number} turn */
  function show(turn) {
    const first = 1 + turnsInList * Math.floor(Math.max(turn - 1, 0) / turnsInList);
    const length = Math.min(turnsInList, timeline.lastTurn - first + 1);
    fill(list, Array.from({ length }, (_, index) => item(first + index, turn)));
  }
  return { element: el('figure', { class: 'chart' }, el('figcaption', {}, 'Moves'), list), show };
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
    return [...(scoresBeforeEnd ? [scores()] : []), moveList(timeline, seek)];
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
      el('span', {}, nameOf(name), el('small', {}, seats[seat] === replay.seats[0] ? 'first seat' : 'second seat')),
      scores[seat]));
  /** @param {number} turn */
  const show = (turn) => seats.forEach(({ score }, seat) =>
    // The final score is used at the end, because the steps do not include a forfeit.
    fill(scores[seat], grouped(turn === timeline.turnsPlayed ? score : timeline.scores[seat][turn])));
  return { element: el('div', { class: 'plates' }, plates), show };
}

/**
 * @param {Seat[]} seats
 * @param {Step} step
 * @returns {Child[]}
 */
function turnCommentary(seats, { moves, choices = moves }) {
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
function endCommentary({ seats, lastTurn, turnsPlayed }) {
  const winner = seats.find(({ result }) => result > 0);
  return [
    lastTurn < turnsPlayed &&
      `The replay ends after ${grouped(lastTurn)} of ${counted(turnsPlayed, 'turn')}. In the end: `,
    ...seats.flatMap(({ name, forfeit }) => (forfeit ? [nameOf(name), ` forfeits (${forfeit}). `] : [])),
    ...(winner ? [nameOf(winner.name), ' wins.'] : [seats[0].result < 0 ? 'Both lose.' : 'A draw.']),
  ];
}

/**
 * The viewer's keys work while it has the focus. It stops playing when it is removed from the document.
 * @param {Replay} replay
 * @param {ViewerOptions} [options]
 */
export function replayViewer(replay, { turn = 0, autoplay = false, swapped = false, onEnd, onPause, link } = {}) {
  const timeline = new Timeline(replay, swapped);
  const playback = new Playback(timeline.lastTurn, show, onEnd);
  const seek = (/** @type {number} */ wanted) => playback.seek(wanted);
  const scores = scoreboard(replay, timeline);
  const pictures = picturesOf(replay, timeline, seek);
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
    el('p', { class: 'note' },
      anchor, el('span', { class: 'keys' }, 'Space plays. ← and → step, by ten with Shift.'))));
  let isOpen = false;

  /** @param {number} now */
  function show(now) {
    for (const part of [scores, ...pictures, ...sidePanels]) part.show(now);
    // A screen reader cannot keep up while the game plays, so it reads only during a pause.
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
