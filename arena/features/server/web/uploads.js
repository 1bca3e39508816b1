// Shows a team's uploads and their verdicts.
import { ErrorNotice, Region, table, timeOf, verdictBadge } from './controls.js';
import { el } from './dom.js';
/** @import { Client } from './client.js' */
/** @import { TeamState, UploadDetails, UploadSummary } from './site_types.js' */

/** @param {TeamState} team */
export function uploadNotice({ in_play: inPlay, uploads: [latest], delayed }) {
  if (!latest) return el('p', { class: 'notice' }, 'No bot yet. A starter kit\'s bot plays as it is.');
  const name = `Upload ${latest.number}`;
  if (latest.verdict === null) {
    return el('p', { class: 'notice' }, delayed > 0
      ? `${name} is safe, but the server has trouble checking. It keeps trying. Tell the organiser if this lasts.`
      : `${name} is being checked…`);
  }
  if (latest.number === inPlay?.number) return el('p', { class: 'notice good' }, `✓ ${name} is in play.`);
  return el('p', { class: 'notice bad' }, `✗ ${name} was turned down: ${latest.verdict}. `,
    inPlay ? `Upload ${inPlay.number} stays in play.` : 'There is no bot in play yet.');
}

/**
 * @param {Client} client
 * @param {number} number
 */
async function uploadDetails(client, number) {
  /** @type {UploadDetails} */
  const upload = await client.get('api/upload', { number });
  const errors = new ErrorNotice();
  return [
    el('h3', {}, `Upload ${number} `, verdictBadge(upload)),
    upload.detail && el('pre', {}, upload.detail),
    upload.compiler_warnings && el('pre', {}, upload.compiler_warnings),
    upload.after_freeze && el('p', { class: 'note' }, 'It came after the entries were frozen, so it is for practice.'),
    el('div', { class: 'toolbar' },
      errors.button('Download its files', () => client.download(`upload-${number}.zip`, 'api/upload/files', { number })),
      upload.has_record && errors.button('Record of the failed game',
        () => client.download('record.txt', 'api/upload/record', { number })),
      upload.hash && el('small', { title: upload.hash }, 'Hash ', el('code', {}, upload.hash.slice(0, 12)))),
    errors.element,
  ];
}

/**
 * Lists the uploads. Shows the details of the latest, until the user chooses another.
 * @param {Client} client
 */
export function uploadHistory(client) {
  const [details, list] = [new Region(), new Region()];
  const errors = new ErrorNotice();
  let [newest, chosen] = [0, 0];

  /**
   * @param {TeamState} team
   * @returns {Promise<unknown>}
   */
  function show(team) {
    const { uploads, in_play: inPlay } = team;
    if (uploads.length === 0) return list.show(null, () => el('p', { class: 'note' }, 'None yet.'));
    if (uploads[0].number !== newest) newest = chosen = uploads[0].number;
    /** @param {UploadSummary} upload */
    const row = (upload) => el('tr', { 'aria-current': upload.number === chosen && 'true' },
      el('th', { scope: 'row' }, errors.button(String(upload.number), () => {
        chosen = upload.number;
        return show(team);
      })),
      el('td', {}, timeOf(upload.received)),
      el('td', { class: 'wraps' }, upload.files),
      el('td', {}, verdictBadge(upload), upload.number === inPlay?.number && el('small', {}, ' in play')));
    return Promise.all([
      details.show([chosen, uploads.find(({ number }) => number === chosen)], () => uploadDetails(client, chosen)),
      list.show([chosen, team], () => table(['Upload', 'Received', 'Files', 'Verdict'], uploads.map(row))),
    ]);
  }
  return { element: el('div', { class: 'stack' }, details.element, errors.element, list.element), show };
}
