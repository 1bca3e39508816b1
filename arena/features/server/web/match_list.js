import { ErrorNotice, table } from './controls.js';
import { el, nameOf } from './dom.js';
import { watch } from './replay_dialog.js';
import { gamesIn, grouped } from './words.js';
/** @import { Client } from './client.js' */
/** @import { MatchRow, Part } from './site_types.js' */

/**
 * Lists a bot's matches. With its team's token, also shows the details of forfeits, and offers records.
 * @param {Client} client
 * @param {Part} part
 * @param {string} bot
 */
export async function matchList(client, part, bot) {
  /** @type {MatchRow[]} */
  const matches = await client.get('view/matches', { of: part, bot });
  if (matches.length === 0) return el('p', { class: 'note' }, 'No games yet.');
  const errors = new ErrorNotice();
  const rows = matches.flatMap((match) => {
    const against = match.name;
    const game = match.lost_game ?? 1;
    const actions = gamesIn(match) > 0 && [
      errors.button(match.lost_game ? 'Watch a loss' : 'Watch', () => watch(client, part, { bot, against, game })),
      client.token !== null &&
        errors.button('Record', () => client.download('record.txt', 'api/record', { of: part, against, game })),
    ];
    const row = el('tr', {},
      el('th', { scope: 'row' }, nameOf(against)),
      el('td', {}, [match.wins, match.draws, match.losses].map(grouped).join(' – ')),
      el('td', {}, grouped(match.score)),
      el('td', { class: 'actions' }, actions));
    if (!match.forfeit) return row;
    return [row, el('tr', {}, el('td', { colspan: 4 }, el('details', {},
      el('summary', {}, `Forfeited ${grouped(match.forfeits)}, the first in game ${game}: ${match.forfeit.verdict}`),
      el('pre', {}, match.forfeit.detail))))];
  });
  return el('div', { class: 'stack' }, errors.element, table(['Against', 'W – D – L', 'Score', 'Games'], rows));
}
