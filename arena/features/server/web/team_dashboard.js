// A team's uploads and matches. The team sees its own, and the organiser can see any team's.
import { publicClient } from './client.js';
import { card, Region } from './controls.js';
import { el } from './dom.js';
import { matchList } from './match_list.js';
import { uploadHistory, uploadNotice } from './uploads.js';
import { gamesIn, tallyText } from './words.js';
/** @import { Place } from './types.js' */
/** @import { Client } from './client.js' */
/** @import { ContestState, TeamState } from './site_types.js' */

/** @param {string} name */
async function rankOf(name) {
  /** @type {{standings: Place[]}} */
  const { standings } = await publicClient.get('api/ladder');
  const own = standings.find((place) => place.name === name);
  return own && gamesIn(own) > 0 && el('p', {}, el('b', {}, `Rank ${own.rank} of ${standings.length}`), `: ${tallyText(own)}.`);
}

/** @param {Client} client */
export function teamDashboard(client) {
  const [notice, ladder, finals] = [new Region(), new Region(), new Region()];
  notice.element.setAttribute('role', 'status');
  const history = uploadHistory(client);
  const command = el('code');
  const recordNote = el('p', { class: 'note' }, 'A record holds your side of a game. In your bot\'s folder: ', command);

  /** @param {ContestState} contest */
  async function update(contest) {
    /** @type {TeamState} */
    const team = await client.get('api/team');
    command.textContent ||= `arena debug ./ record.txt${contest.game_in_kit && ` --game ${contest.game_in_kit}`}`;
    const revealed = contest.finals?.revealed ? contest.finals.revision : null;
    // Redrawing would close the details of a forfeit while somebody is reading them.
    const isBeingRead = ladder.element.querySelector('details[open]') !== null;
    await Promise.all([
      notice.show(team, () => uploadNotice(team)),
      history.show(team),
      isBeingRead || ladder.show(contest.ladder.revision, () =>
        Promise.all([rankOf(team.name), matchList(client, 'ladder', team.name)])),
      finals.show(revealed, async () => revealed && card('In the finals', await matchList(client, 'finals', team.name))),
    ]);
    return team;
  }
  const element = el('div', { class: 'halves' },
    card('Uploads', history.element),
    el('div', { class: 'stack' }, finals.element, card('On the ladder', recordNote, ladder.element)));
  return { notice: notice.element, element, update };
}
