// Replays a practice game, with the time that the team's bot took for each move, and what it printed.
import { button } from './actions.js';
import { openDialog } from './controls.js';
import { el, fill, nameOf } from './dom.js';
import { debugNote } from './replay_dialog.js';
import { replayViewer } from './viewer.js';
import { counted, duration, percent } from './words.js';
/** @import { Client } from './client.js' */
/** @import { Part } from './game_screen.js' */
/** @import { Note, PracticeReplay, PracticeSummary } from './site_types.js' */

const notesInList = 100;

/**
 * @param {PracticeReplay} replay
 * @param {(turn: number) => void} seek
 * @returns {Part}
 */
function noteList({ notes, move_seconds: limit }, seek) {
  const list = el('ol', { class: 'notes scrolls', tabindex: 0, 'aria-label': 'Your bot’s moves' });
  const slowest = notes.reduce((most, { number, seconds }) => (number === 1 ? most : Math.max(most, seconds)), 0);
  let first = -1;

  /** @param {Note} note */
  const item = ({ turn, number, move, seconds, printed, left_out: leftOut }) =>
    el('li', { onclick: () => seek(turn), style: { '--used': percent(Math.min(seconds / limit, 1), 1) } },
      el('p', {},
        el('span', {}, number === null ? 'Between moves' : [`Move ${number}: `, el('b', {}, move ?? 'none')]),
        el('small', {}, duration(seconds))),
      leftOut > 0 && el('small', {}, `${counted(leftOut, 'byte')} of its output are left out.`),
      printed !== '' && el('pre', {}, printed));

  /** @param {number} turn */
  function show(turn) {
    const played = notes.filter((note) => note.turn <= turn);
    const current = played.length - 1;
    const page = notesInList * Math.floor(Math.max(current, 0) / notesInList);
    if (page !== first) fill(list, notes.slice(first = page, page + notesInList).map(item));
    [...list.children].forEach((child, index) => {
      const isCurrent = notes[first + index].turn === played.at(-1)?.turn;
      child.setAttribute('aria-current', String(isCurrent));
      if (first + index === current && child instanceof HTMLElement) list.scrollTop = child.offsetTop - list.clientHeight / 3;
    });
  }
  const caption = el('figcaption', {}, 'Your bot ', el('small', {}, `After the first, its slowest move took ${duration(slowest)} of ${duration(limit)}.`));
  return { element: el('figure', { class: 'chart' }, caption, list), show };
}

/**
 * @param {Client} client
 * @param {PracticeSummary} summary
 * @param {string} gameInKit
 */
export async function watchPractice(client, { id, upload, game }, gameInKit) {
  /** @type {PracticeReplay} */
  const replay = await client.get('view/practice/replay', { id });
  const viewer = replayViewer(replay, { autoplay: true, leading: [replay.seat], aside: (seek) => noteList(replay, seek) });
  const file = `practice-${id}.txt`;
  openDialog('A practice game',
    [el('h2', {}, `Upload ${upload} against `, nameOf(game?.against ?? '')),
      button('Download the record', () => client.download(file, 'view/practice/record', { id }))],
    replay.fault !== null && el('pre', { class: 'fault', tabindex: 0 }, `Your bot forfeited: ${game?.forfeit}\n${replay.fault}`),
    viewer.element,
    debugNote(file, gameInKit));
  viewer.element.focus({ preventScroll: true });
}
