// A dialog that replays a pair's games, one at a time. A team can download the record of each.
import { attempt, button } from './actions.js';
import { openDialog, option } from './controls.js';
import { el, fill, nameOf } from './dom.js';
import { replayViewer } from './viewer.js';
/** @import { Client } from './client.js' */
/** @import { GameList, Part } from './site_types.js' */

/**
 * @param {number} result 1, 0 or -1
 * @param {unknown} isForfeit
 */
export function outcomeText(result, isForfeit) {
  return isForfeit ? 'forfeited' : ['lost', 'drawn', 'won'][result + 1];
}

/**
 * @param {string} file
 * @param {string} gameInKit
 */
export function debugNote(file, gameInKit) {
  return el('p', { class: 'note' }, 'A record holds your side of a game. To go through it in your bot’s folder: ',
    el('code', {}, `arena debug ./ ${file}${gameInKit && ` --game ${gameInKit}`}`));
}

/**
 * Opens with the bot's first forfeit or loss.
 * @param {Client} client decides which secrets the replay shows
 * @param {Part} part
 * @param {{bot: string, against: string, round?: string}} match
 */
export async function watch(client, part, { bot, against, round }) {
  /** @type {GameList} */
  const { version, games: all } = await client.get('view/games', { of: part, bot, against });
  const games = all.filter((game) => round === undefined || game.round === round);
  if (games.length === 0) throw new Error('Those two have no games at the moment. One of them may just have been replaced.');
  const chosen = games.find(({ forfeit }) => forfeit) ?? games.find(({ result }) => result < 0) ?? games[0];
  const screen = el('div');
  const chooser = el('select', { 'aria-label': 'Game', onchange: () => attempt(load) }, games.map((game) =>
    option(game.number, `Game ${game.number}: ${outcomeText(game.result, game.forfeit)}`, game === chosen)));
  const query = () => ({ of: part, bot, against, version, game: chooser.value });

  async function load() {
    const wanted = chooser.value;
    fill(screen, el('p', { class: 'note' }, 'Loading…'));
    const replay = await client.get('view/replay', query()).catch((error) => {
      fill(screen);
      throw error;
    });
    if (chooser.value !== wanted) return;
    const viewer = replayViewer(replay, { autoplay: true, leading: [replay.seats.findIndex((/** @type {{name: string}} */ seat) => seat.name === bot)] });
    fill(screen, viewer.element);
    viewer.element.focus({ preventScroll: true });
  }
  const download = () =>
    client.download(`${part}-${against.replace(/[^\p{L}\p{N}]+/gu, '-')}-${chooser.value}.txt`, 'api/record', query());
  openDialog('A game',
    [el('h2', {}, nameOf(bot), ' against ', nameOf(against)), chooser, client.token !== null && button('Download the record', download)],
    screen);
  await load();
}
