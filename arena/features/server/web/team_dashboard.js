// A team's uploads and matches. The team sees its own, and the organiser can see any team's.
import { card } from './controls.js';
import { el } from './dom.js';
import { Region } from './live.js';
import { matchList } from './match_list.js';
import { debugNote } from './replay_dialog.js';
import { uploadHistory, uploadNotices } from './uploads.js';
import { counted, gamesIn, grouped, tallyText } from './words.js';
/** @import { Client } from './client.js' */
/** @import { ContestState, TeamState } from './site_types.js' */

/** @param {TeamState} team */
function placeText({ place, in_play: inPlay }) {
  if (!inPlay) return null;
  if (place?.entrants === 1) return el('p', {}, 'Yours is the only bot so far.');
  if (!place || gamesIn(place) === 0) return el('p', {}, `Upload ${inPlay.number} is waiting for its first games.`);
  const { rank, best_rank: best, worst_rank: worst, missing } = place;
  return el('p', {},
    el('b', {}, `${missing > 0 ? 'Provisional rank' : 'Rank'} ${rank} of ${place.entrants}`), `: ${tallyText(place)}. `,
    missing > 0 && `That is ${grouped(gamesIn(place))} of its ${counted(gamesIn(place) + missing, 'game')}. `,
    best < worst && `Its true rank could be anywhere from ${best} to ${worst}.`);
}

/**
 * @param {Client} client
 * @param {boolean} isOwn false for the organiser
 */
export function teamDashboard(client, isOwn) {
  const [notice, place, ladder, finals] = [new Region(), new Region(), new Region(), new Region()];
  notice.element.setAttribute('role', 'status');
  const history = uploadHistory(client, isOwn);

  /** @param {ContestState} contest */
  async function update(contest) {
    /** @type {TeamState} */
    const team = await client.get('api/team');
    const revealed = contest.finals?.revealed ? contest.finals.revision : null;
    const { deadline, passed_deadline: passed, finals: run } = contest;
    await Promise.all([
      notice.show([team, deadline, passed, run?.revision, run?.too_few], () => uploadNotices(team, contest)),
      history.show(team),
      place.show(team, () => placeText(team)),
      // Until the ladder has the new upload, its matches are those of the one before.
      ladder.show([contest.ladder.revision, team.place !== null], async () =>
        team.place && [...await matchList(client, 'ladder', team.name), debugNote('RECORD.txt', contest.game_in_kit)]),
      finals.show(revealed, async () => revealed && card('In the finals', await matchList(client, 'finals', team.name))),
    ]);
    return team;
  }
  const matches = el('div', { class: 'stack' }, finals.element, card('On the ladder', place.element, ladder.element));
  return { notice: notice.element, uploads: card('Uploads', history.element), matches, update };
}
