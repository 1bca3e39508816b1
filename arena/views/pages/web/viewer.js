// Shows the replay of one game. Needs base.css and viewer.css.
import { copyable, copyText } from './copying.js';
import { el, fill } from './dom.js';
import { gameScreen, minTurnTime } from './game_screen.js';
import { icon, sideMark } from './icons.js';
import { lineChart, runningWinRates } from './line_chart.js';
import { Playback } from './playback.js';
import { Timeline } from './timeline.js';
/** @import { Part } from './game_screen.js' */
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
 * @property {(seek: (turn: number) => void) => Part} [aside] makes what is shown beside the board, in place of the charts
 */

const movesInList = 60;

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
      move === null ? [] : el('span', {}, sideMark(seat), move || '?'));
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

/** @param {() => string} link returns the URL of the turn that is shown */
function linkButton(link) {
  const shown = el('div', { class: 'stack', role: 'status' });
  const onclick = () => {
    const field = copyable('The link to this move', new URL(link(), location.href).href);
    fill(shown, field);
    if (copyText(/** @type {HTMLInputElement} */ (field.firstChild))) shown.append(el('small', {}, 'The link is copied.'));
  };
  return { button: el('button', { type: 'button', class: 'move-link', onclick }, icon('link'), 'Link to this move'), shown };
}

/**
 * The viewer's keys work while it has the focus. It stops playing when it is removed from the document.
 * @param {Replay} replay
 * @param {ViewerOptions} [options]
 */
export function replayViewer(replay, options = {}) {
  const { turn = 0, autoplay = false, maxTime = Infinity, leading = [], onEnd, onPause, link, aside } = options;
  const timeline = new Timeline(replay, leading);
  const playback = new Playback(timeline.lastTurn, minTurnTime(replay.book, timeline), show, onEnd);
  const seek = (/** @type {number} */ wanted) => playback.seek(wanted);
  const screen = gameScreen(replay.book, timeline, { turnTime: () => playback.turnTime, seek });
  screen.element.append(playback.element);
  const sidePanels = aside ? [aside(seek)] : sidePanelsOf(replay, timeline, seek);
  const sharing = link && linkButton(() => {
    seek(playback.turn);
    return link(playback.turn);
  });
  const element = el('div', {
    class: 'viewer',
    role: 'group',
    'aria-label': 'Replay',
    tabindex: 0,
    onkeydown: (event) => playback.press(event),
  },
  screen.element,
  el('div', { class: 'asides' },
    sidePanels.map((part) => part.element),
    replay.book.hides_secrets && el('p', {}, el('small', {}, 'This game has secrets. The replay shows only what you may know.')),
    el('p', { class: 'note' },
      sharing?.button, el('span', { class: 'keys' }, 'Space plays. ← and → step, by ten with Shift.')),
    sharing?.shown));
  let isOpen = false;

  /** @param {number} now */
  function show(now) {
    screen.show(now, playback.isPlaying);
    for (const part of sidePanels) part.show(now);
    if (sharing) fill(sharing.shown);
    if (isOpen && !playback.isPlaying) onPause?.(now);
  }

  seek(Math.max(turn, timeline.lastTurn - Math.ceil(maxTime / playback.turnTime)));
  isOpen = true;
  if (autoplay) playback.toggle();
  return { element, playback };
}
