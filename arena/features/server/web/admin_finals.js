// The organiser's controls for the deadline and the finals.
import { card, ErrorNotice, field, Region, timeOf } from './controls.js';
import { el } from './dom.js';
import { finalsStatus, finalsTitle, isDecided } from './status.js';
/** @import { Client } from './client.js' */
/** @import { ContestState, FinalsState, TeamRow } from './site_types.js' */

// When a round is revealed or taken back, on any device, the buttons move. They are disabled for this many
// milliseconds, so that a double tap does not hit another button.
const pauseAfterChange = 1500;

/**
 * Each request says which finals the page was showing, so that a stale page changes nothing.
 * @param {Client} client
 * @param {(path: string, form?: object) => Promise<any>} post
 */
export function finalsCard(client, post) {
  const errors = new ErrorNotice();
  const [deadline, status] = [new Region(), new Region()];
  const controls = el('fieldset', { class: 'stack' }, status.element, deadline.element);
  const time = el('input', { type: 'datetime-local', required: true });
  const setDeadline = () => post('deadline', { deadline: new Date(time.value).toISOString() });

  let hasDeadline = false;
  /** @type {string | undefined} */
  let step;
  let pause = 0;

  /** @param {FinalsState | null} finals */
  function pauseIfChanged(finals) {
    const earlier = step;
    step = `${finals?.number} ${finals?.revealed}`;
    if (earlier === undefined || earlier === step) return;
    controls.disabled = true;
    clearTimeout(pause);
    pause = setTimeout(() => controls.disabled = false, pauseAfterChange);
  }

  /** @param {FinalsState | null} finals */
  function freezeButton(finals) {
    const question = finals
      ? 'Put these finals aside, and play new ones with the bots that are in play now, even those uploaded after the freeze? ' +
        'Everybody will see that they are run again.'
      : 'Freeze the entries now, and play the finals? Practice goes on.';
    const freeze = () => confirm(question + (hasDeadline ? '\nThe deadline is dropped. After a rehearsal, set it again.' : '')) &&
      post('freeze', { number: (finals?.number ?? 0) + 1 });
    return errors.button(finals ? 'Freeze again' : 'Freeze and play the finals', freeze, finals ? undefined : 'primary');
  }

  /** @param {FinalsState} finals */
  function againButton({ number, removed }) {
    const question = 'Put these finals aside, and play them again with the same frozen entries and dice, without removed teams? ' +
      'Everybody will see that they are run again.';
    return errors.button('Play again', () => confirm(question) && post('again', { number: number + 1 }),
      removed.length > 0 ? 'primary' : undefined);
  }

  /**
   * @param {FinalsState} finals
   * @param {ContestState} contest
   * @param {string[]} unchecked the teams that are waiting for a verdict
   */
  function controlsOf(finals, { projector, passed_deadline: passed }, unchecked) {
    const { number, rounds, played, revealed, removed } = finals;
    const isPlayed = finals.revision !== null && played === rounds.length;
    const other = projector === 'finals' ? 'ladder' : 'finals';
    const progress = finals.revision !== null
      ? `${played} of ${rounds.length} rounds played`
      : unchecked.length > 0 ? `Waiting for the verdicts of ${unchecked.join(', ')}` : 'About to begin';
    /** @param {number} total */
    const setRevealed = (total) => post(total > revealed ? 'reveal' : 'hide', { rounds: total, number, revealed });
    return [
      el('p', {}, el('b', {}, finalsTitle(finals)), ', frozen ', timeOf(finals.frozen_at), `. ${progress}. ${finalsStatus(finals)}.`),
      removed.length > 0 && el('p', { class: 'notice lines' },
        `Removed, and left out of the standings: ${removed.join(', ')}. Their games still count for the others, until you play again.`),
      el('div', { class: 'toolbar' },
        revealed < played && errors.button(`Reveal: ${rounds[revealed]}`, () => setRevealed(revealed + 1), 'primary'),
        revealed > 0 && errors.button(`Take back: ${rounds[revealed - 1]}`, () => setRevealed(revealed - 1)),
        isPlayed && revealed + 1 < played && errors.button('Reveal all', () => confirm('Reveal every round?') && setRevealed(played))),
      el('div', { class: 'toolbar' },
        isDecided(finals) && el('a', { class: 'button', href: 'finals.html' }, 'Full report'),
        isPlayed && errors.button('Download the results', () => client.download(`finals-${number}.db`, 'api/admin/finals')),
        errors.button(`Project the ${other}`, () => post('projector', { show: other })),
        finals.revision !== null && againButton(finals),
        passed === null && freezeButton(finals)),
    ];
  }

  /** @param {ContestState} contest */
  function deadlineOf({ deadline: due, passed_deadline: passed, finals }) {
    const drop = errors.button('Drop the deadline', () =>
      (passed === null || confirm('Forget which uploads came before the deadline?')) && post('deadline', { deadline: null }));
    if (due !== null) {
      return [
        el('p', { class: 'toolbar' }, 'The entries will be frozen', el('b', {}, timeOf(due)), drop),
        finals && el('p', { class: 'note' }, 'These finals will stay until you ask for new ones.'),
      ];
    }
    if (passed === null || finals === null) return null;
    const play = () => confirm('Put these finals aside, and play new ones with the uploads that came before the deadline?') &&
      post('freeze', { number: finals.number + 1 });
    return el('div', { class: 'notice stack' },
      el('p', {}, 'The deadline closed the entries ', timeOf(passed), '. The finals above are of earlier entries.'),
      el('div', { class: 'toolbar' }, errors.button('Play new finals', play, 'primary'), drop));
  }

  /**
   * @param {ContestState} contest
   * @param {TeamRow[]} teams
   */
  function show(contest, teams) {
    const { deadline: due, passed_deadline: passed, finals, projector } = contest;
    const unchecked = teams
      .filter(({ removed, latest }) => finals?.revision === null && !removed && latest?.verdict === null)
      .map(({ name }) => name);
    hasDeadline = due !== null;
    pauseIfChanged(finals);
    return Promise.all([
      deadline.show([due, passed, finals?.number], () => deadlineOf(contest)),
      status.show([finals, projector, passed, unchecked], () =>
        finals ? controlsOf(finals, contest, unchecked) : el('div', {}, freezeButton(null))),
    ]);
  }

  const element = card('Finals', controls, errors.element,
    errors.form(setDeadline, el('div', { class: 'toolbar ends' }, field('Deadline', time), el('button', {}, 'Set'))));
  return { element, show };
}
