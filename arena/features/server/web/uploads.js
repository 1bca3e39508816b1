// Shows a team's uploads and their verdicts.
import { button } from './actions.js';
import { table, timeOf, verdictBadge } from './controls.js';
import { el } from './dom.js';
import { Region } from './live.js';
/** @import { Client } from './client.js' */
/** @import { ContestState, TeamState, UploadDetails, UploadSummary } from './site_types.js' */

/**
 * Says what a change of the rules or limits has done to the bot that was in play.
 * @param {TeamState} team
 */
function recheckNotice({ in_play: inPlay, uploads }) {
  const former = uploads.find((upload) => upload.passed_before && !upload.outdated && upload.number > (inPlay?.number ?? 0));
  if (!former) return null;
  const cause = 'The contest’s rules or limits have changed';
  return former.verdict === null
    ? el('p', { class: 'notice' }, `${cause}, so upload ${former.number} is being checked again…`)
    : el('p', { class: 'notice bad' }, `✗ ${cause}, and upload ${former.number} no longer passes: ${former.verdict}. `,
      inPlay ? `Upload ${inPlay.number} is in play.` : 'There is no bot in play. Upload another, or go back to an earlier one.');
}

/** @param {TeamState} team */
function latestNotice({ in_play: inPlay, uploads: [latest], delayed }) {
  if (!latest) return el('p', { class: 'notice' }, 'No bot yet. A starter kit\'s bot plays as it is.');
  const name = `Upload ${latest.number}`;
  if (latest.verdict === null) {
    return el('p', { class: 'notice' }, delayed > 0
      ? `${name} is safe, but the server has trouble checking. It keeps trying. Tell the organiser if this lasts.`
      : `${name} is being checked…`);
  }
  if (latest.number !== inPlay?.number) {
    return el('p', { class: 'notice bad' }, `✗ ${name} was turned down: ${latest.verdict}. `,
      inPlay ? `Upload ${inPlay.number} stays in play.` : 'There is no bot in play yet.');
  }
  return latest.after_freeze
    ? el('p', { class: 'notice' }, `${name} came after the entries were closed. It plays on the ladder, but not in the finals.`)
    : el('p', { class: 'notice good' }, `✓ ${name} is in play.`);
}

/**
 * @param {TeamState} team
 * @param {ContestState} contest
 */
export function uploadNotices(team, { finals, deadline, passed_deadline: passed }) {
  // With a deadline, the finals so far were only a rehearsal.
  const isFrozen = finals !== null && !finals.too_few && deadline === null && passed === null;
  const mayChange = team.uploads.some((upload) => upload.verdict === null && !upload.after_freeze && upload.number > (team.in_finals?.number ?? 0));
  const entry = team.in_finals ? `Upload ${team.in_finals.number} is your entry in the finals.` : 'You have no entry in the finals.';
  return [
    recheckNotice(team) ?? latestNotice(team),
    isFrozen && el('p', { class: team.in_finals ? 'notice good' : 'notice' },
      mayChange && finals.revision === null ? 'The entries are frozen. The finals wait for the verdict on your last upload.' : entry),
  ];
}

/**
 * @param {Client} client
 * @param {number} number
 * @param {boolean} canGoBack
 */
async function uploadDetails(client, number, canGoBack) {
  /** @type {UploadDetails} */
  const upload = await client.get('api/upload', { number });
  const goBack = () => confirm(`Put upload ${number} in play again? It then counts as your newest upload.`) &&
    client.post('api/upload/again', { number });
  return [
    el('h3', {}, `Upload ${number} `, verdictBadge(upload)),
    upload.verdict !== null && upload.detail !== '' && el('pre', { tabindex: 0 }, upload.detail),
    upload.compiler_warnings !== '' && el('pre', { tabindex: 0 }, upload.compiler_warnings),
    el('div', { class: 'toolbar' },
      canGoBack && upload.verdict === 'ok' && button('Go back to this upload', goBack),
      button('Download its files', () => client.download(`upload-${number}.zip`, 'api/upload/files', { number })),
      upload.has_record && button('Record of the failed game',
        () => client.download(`upload-${number}-failed.txt`, 'api/upload/record', { number })),
      upload.hash && el('small', { title: upload.hash }, 'Hash ', el('code', {}, upload.hash.slice(0, 12)))),
  ];
}

/**
 * Lists the uploads. Shows the details of the latest, until the user chooses another.
 * @param {Client} client
 * @param {boolean} isOwn false for the organiser
 */
export function uploadHistory(client, isOwn) {
  const [details, list] = [new Region(), new Region()];
  list.element.classList.add('upload-list');
  let [newest, chosen] = [0, 0];

  /** @param {TeamState} team */
  function show({ uploads, in_play: inPlay, in_finals: inFinals }) {
    if (uploads.length === 0) return list.show(null, () => el('p', { class: 'note' }, 'None yet.'));
    if (uploads[0].number !== newest) newest = chosen = uploads[0].number;
    /** @param {UploadSummary} upload */
    const row = (upload) => el('tr', { 'data-key': upload.number, 'aria-current': upload.number === chosen && 'true' },
      el('th', { scope: 'row' }, button(String(upload.number), () => chosen = upload.number)),
      el('td', {}, timeOf(upload.received)),
      el('td', { class: 'wraps' }, upload.files),
      el('td', { class: 'marks' }, verdictBadge(upload),
        upload.number === inPlay?.number && el('small', {}, ' in play'),
        upload.number === inFinals?.number && el('b', {}, ' in the finals'),
        upload.after_freeze && el('small', {}, ' late')));
    const canGoBack = isOwn && chosen !== inPlay?.number;
    return Promise.all([
      details.show([uploads.find(({ number }) => number === chosen), canGoBack], () => uploadDetails(client, chosen, canGoBack)),
      list.show([chosen, uploads, inPlay, inFinals], () => table(['Upload', 'Received', 'Files', 'Verdict'], uploads.map(row))),
    ]);
  }
  return { element: el('div', { class: 'stack' }, details.element, list.element), show };
}
