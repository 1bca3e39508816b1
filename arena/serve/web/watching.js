// A pair's games, one at a time, in a dialog.
import { anybody } from './client.js';
import { Complaint, openDialog } from './controls.js';
import { el, fill, nameOf } from './dom.js';
import { replayViewer } from './viewer.js';
import { gamesIn } from './words.js';
/** @import { GameName, MatchRow, Part } from './site_types.js' */

/**
 * @param {Part} part
 * @param {GameName} first
 */
export function watch(part, { bot, against, game }) {
  const complaint = new Complaint();
  const screen = el('div');
  const chooser = el('select', { 'aria-label': 'Game' });
  const load = () => complaint.attempt(async () => {
    const viewer = replayViewer(
      await anybody.get('view/replay', { of: part, bot, against, game: chooser.value || game }), { autoplay: true });
    fill(screen, viewer.element);
    viewer.element.focus({ preventScroll: true });
  });
  chooser.addEventListener('change', load);
  openDialog('A game', [el('h2', {}, nameOf(bot), ' against ', nameOf(against)), chooser], complaint.element, screen);
  complaint.attempt(async () => {
    /** @type {MatchRow[]} */
    const matches = await anybody.get('view/matches', { of: part, bot });
    const match = matches.find(({ name }) => name === against);
    const count = Math.min(match ? gamesIn(match) : 0, 1000);
    const numbers = new Set([...Array.from({ length: count }, (_, index) => index + 1), game]);
    fill(chooser, [...numbers].map((value) => el('option', { value, selected: value === game }, `Game ${value}`)));
    await load();
  });
}
