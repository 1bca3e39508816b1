import { button } from './actions.js';
import { table } from './controls.js';
import { el, nameOf } from './dom.js';
import { watch } from './replay_dialog.js';
import { counted, gamesIn, grouped } from './words.js';
/** @import { Client } from './client.js' */
/** @import { MatchRow, Part } from './site_types.js' */

/**
 * Lists a bot's matches. With its team's token, also shows the details of forfeits.
 * @param {Client} client
 * @param {Part} part
 * @param {string} bot
 */
export async function matchList(client, part, bot) {
  /** @type {MatchRow[]} */
  const all = await client.get('view/matches', { of: part, bot });
  const matches = all.filter((match) => gamesIn(match) > 0);
  if (matches.length === 0) return [el('p', { class: 'note' }, 'No games yet.')];
  const rows = matches.flatMap((match) => {
    const { name: against, round, title } = match;
    const label = match.losses > 0 ? 'Watch a loss' : 'Watch';
    const row = el('tr', { 'data-key': `${round} ${against}` },
      el('th', { scope: 'row' }, nameOf(against), title && el('small', { class: 'entry' }, title)),
      el('td', {}, [match.wins, match.draws, match.losses].map(grouped).join(' – ')),
      el('td', {}, grouped(match.score)),
      el('td', { class: 'actions' }, button(label, () => watch(client, part, { bot, against, round }), { key: 'watch' })));
    if (!match.forfeit) return row;
    return [row, el('tr', { class: 'forfeit', 'data-key': `${round} ${against}` }, el('td', { colspan: 4 }, el('details', {},
      el('summary', {}, `Forfeited ${grouped(match.forfeits)}. The first against this bot: ${match.forfeit.verdict}`),
      el('pre', { tabindex: 0 }, match.forfeit.detail))))];
  });
  return [
    table(['Against', 'W – D – L', 'Score', 'Games'], rows),
    all.length > matches.length && el('p', { class: 'note' }, `Not yet played: ${counted(all.length - matches.length, 'opponent')}.`),
  ];
}
