// A dialog that replays a pair's games, one at a time.
import { ErrorNotice, openDialog } from './controls.js';
import { el, fill, nameOf } from './dom.js';
import { replayViewer } from './viewer.js';
import { gamesIn } from './words.js';
/** @import { Client } from './client.js' */
/** @import { MatchRow, Part } from './site_types.js' */

/**
 * @param {Client} client decides which secrets the replay shows
 * @param {Part} part
 * @param {{bot: string, against: string, game?: number}} first the game to show first; without a number, the pair's latest
 */
export function watch(client, part, { bot, against, game }) {
  const errors = new ErrorNotice();
  const screen = el('div');
  const chooser = el('select', { 'aria-label': 'Game' });
  const load = () => errors.attempt(async () => {
    const viewer = replayViewer(
      await client.get('view/replay', { of: part, bot, against, game: chooser.value }), { autoplay: true });
    fill(screen, viewer.element);
    viewer.element.focus({ preventScroll: true });
  });
  chooser.addEventListener('change', load);
  openDialog('A game', [el('h2', {}, nameOf(bot), ' against ', nameOf(against)), chooser], errors.element, screen);
  errors.attempt(async () => {
    /** @type {MatchRow[]} */
    const matches = await client.get('view/matches', { of: part, bot });
    const match = matches.find(({ name }) => name === against);
    const count = match ? gamesIn(match) : 1;
    const chosen = game ?? count;
    const numbers = new Set([...Array.from({ length: Math.min(count, 1000) }, (_, index) => index + 1), chosen]);
    fill(chooser, [...numbers].map((value) => el('option', { value, selected: value === chosen }, `Game ${value}`)));
    await load();
  });
}
