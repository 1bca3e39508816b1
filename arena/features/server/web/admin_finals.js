// The organiser's controls for the deadline and the finals.
import { button, form } from './actions.js';
import { showControls } from './admin_show.js';
import { card, field, timeOf } from './controls.js';
import { el } from './dom.js';
import { Region } from './live.js';
import { finalsStatus, finalsTitle, isDecided, roundTitle } from './status.js';
/** @import { Client } from './client.js' */
/** @import { ContestState, FinalsState, TeamRow } from './site_types.js' */

// When a round is revealed or taken back, on any device, the buttons move. They are disabled for this many
// milliseconds, so that a tap does not hit another button than was meant.
const pauseAfterChange = 1500;

/**
 * Each request says which finals the page was showing, so that a stale page changes nothing.
 * @param {Client} client
 * @param {FinalsState} finals
 */
function revealButtons(client, finals) {
  const { number, rounds, played, revealed, show } = finals;
  /** @param {number} total */
  const setRevealed = (total) => client.post(`api/admin/${total > revealed ? 'reveal' : 'hide'}`, { rounds: total, number, revealed });
  const play = (/** @type {number} */ round) => client.post('view/show/play', { round, number, revealed });
  const isPlaying = Boolean(show?.match);
  const hasNext = revealed < played;
  const last = revealed > 0 && !isPlaying && roundTitle(finals, revealed - 1);
  return [
    hasNext && !isPlaying && button(`Reveal: ${roundTitle(finals, revealed)}`, () => play(revealed), { kind: 'primary large' }),
    el('div', { class: 'toolbar' },
      hasNext && (show?.match?.round ?? revealed) === revealed &&
        button(isPlaying ? 'Skip the rest of the round' : 'Reveal it without games', () => setRevealed(revealed + 1)),
      last && button(`Show again: ${last}`, () => play(revealed - 1)),
      last && button(`Take back: ${last}`, () => setRevealed(revealed - 1)),
      played === rounds.length && revealed + 1 < played && !isPlaying &&
        button('Reveal all', () => confirm('Reveal every round, without its games?') && setRevealed(played))),
  ];
}

/**
 * @param {Client} client
 * @param {ContestState} contest
 */
function freezeButton(client, { finals, deadline }) {
  const question = finals
    ? 'Put these finals aside, and play new ones with the bots that are in play now, even those uploaded after the freeze? ' +
      'Everybody will see that they are run again.'
    : 'Freeze the entries now, and play the finals? Practice goes on.';
  const freeze = () => confirm(question + (deadline !== null ? '\nThe deadline is dropped. After a rehearsal, set it again.' : '')) &&
    client.post('api/admin/freeze', { number: (finals?.number ?? 0) + 1 });
  return button(finals ? 'Freeze again' : 'Freeze and play the finals', freeze, { kind: (!finals || finals.too_few) && 'primary' });
}

/**
 * @param {Client} client
 * @param {FinalsState} finals
 * @param {ContestState} contest
 */
function runButtons(client, finals, contest) {
  const { number, removed, revision, rounds, played } = finals;
  const other = contest.projector === 'finals' ? 'ladder' : 'finals';
  const question = 'Put these finals aside, and play them again with the same frozen entries and dice, without removed teams? ' +
    'Everybody will see that they are run again.';
  const again = () => confirm(question) && client.post('api/admin/again', { number: number + 1 });
  return el('div', { class: 'toolbar' },
    isDecided(finals) && el('a', { class: 'button', href: 'finals.html' }, 'Full report'),
    revision !== null && played === rounds.length &&
      button('Download the results', () => client.download(`finals-${number}.db`, 'api/admin/finals')),
    button(`Project the ${other}`, () => client.post('api/admin/projector', { show: other })),
    revision !== null && button('Play again', again, { kind: removed.length > 0 && 'primary' }),
    contest.passed_deadline === null && freezeButton(client, contest));
}

/**
 * @param {FinalsState} finals
 * @param {TeamRow[]} teams
 */
function statusOf(finals, teams) {
  const { rounds, played, removed, revision } = finals;
  const awaited = teams.filter((team) => team.awaited && !team.removed).map((team) => `${team.name} (upload ${team.awaited?.number})`);
  const beforeStart = awaited.length > 0 ? `Waiting for the verdicts of ${awaited.join(', ')}. ` : 'About to begin. ';
  const progress = revision !== null ? `${played} of ${rounds.length} rounds played. ` : finals.too_few ? '' : beforeStart;
  return [
    el('p', {}, el('b', {}, finalsTitle(finals)), ', frozen ', timeOf(finals.frozen_at), `. ${progress}${finalsStatus(finals)}.`),
    removed.length > 0 && el('p', { class: 'notice lines' },
      `Removed, and left out of the standings: ${removed.join(', ')}. Their games still count for the others, until you play again.`),
  ];
}

/**
 * @param {Client} client
 * @param {ContestState} contest
 */
function deadlineOf(client, { deadline: due, passed_deadline: passed, finals }) {
  const drop = button('Drop the deadline', () =>
    (passed === null || confirm('Forget which uploads came before the deadline?')) && client.post('api/admin/deadline', { deadline: null }));
  if (due !== null) {
    return [
      el('p', { class: 'toolbar' }, 'The entries will be frozen', el('b', {}, timeOf(due)), drop),
      finals && el('p', { class: 'note' }, 'These finals will stay until you ask for new ones.'),
    ];
  }
  if (passed === null || finals === null) return [];
  const play = () => confirm('Put these finals aside, and play new ones with the uploads that came before the deadline?') &&
    client.post('api/admin/freeze', { number: finals.number + 1 });
  return [el('div', { class: 'notice stack' },
    el('p', {}, 'The deadline closed the entries ', timeOf(passed), '. The finals above are of earlier entries.'),
    el('div', { class: 'toolbar' }, button('Play new finals', play, { kind: 'primary' }), drop))];
}

/** @param {Client} client */
export function finalsCard(client) {
  const region = new Region();
  const controls = el('fieldset', { class: 'stack' }, region.element);
  /** @type {string | undefined} */
  let step;
  let pause = 0;

  /** @param {FinalsState | null} finals */
  function pauseIfChanged(finals) {
    const earlier = step;
    step = `${finals?.number} ${finals?.revealed} ${finals?.show?.match?.round}`;
    if (earlier === undefined || earlier === step) return;
    controls.disabled = true;
    clearTimeout(pause);
    pause = setTimeout(() => controls.disabled = false, pauseAfterChange);
  }

  /**
   * @param {ContestState} contest
   * @param {TeamRow[]} teams
   */
  function show(contest, teams) {
    const { finals } = contest;
    pauseIfChanged(finals);
    if (finals === null) return region.show(contest.deadline, () => [el('div', {}, freezeButton(client, contest)), ...deadlineOf(client, contest)]);
    const remote = finals.show && showControls(client, finals, finals.show);
    const isPlaying = Boolean(finals.show?.match);
    return region.show([contest, teams], () => (isPlaying
      ? [remote, ...revealButtons(client, finals)]
      : [...statusOf(finals, teams), ...revealButtons(client, finals), remote, runButtons(client, finals, contest), ...deadlineOf(client, contest)]));
  }

  /** @param {Record<string, string>} values */
  const setDeadline = ({ time }) => client.post('api/admin/deadline', { deadline: new Date(time).toISOString() });
  const element = card('Finals', controls, form(setDeadline, el('div', { class: 'toolbar ends' },
    field('Deadline', el('input', { name: 'time', type: 'datetime-local', required: true })), el('button', {}, 'Set'))));
  return { element, show };
}
