// The organiser's hand on the deadline and the finals.
import { card, Complaint, field, Region, timeOf } from './controls.js';
import { el } from './dom.js';
import { finalsStatus, finalsTitle, isDecided } from './status.js';
/** @import { Client } from './client.js' */
/** @import { ContestState, FinalsState, TeamRow } from './site_types.js' */

/**
 * @param {Client} client
 * @param {(path: string, form?: object) => Promise<any>} act
 */
export function finalsCard(client, act) {
  const complaint = new Complaint();
  const [deadline, course] = [new Region(), new Region()];
  const time = el('input', { type: 'datetime-local', required: true });
  const setDeadline = () => act('deadline', { deadline: new Date(time.value).toISOString() });

  let hasDeadline = false;

  /** @param {FinalsState | null} finals */
  function freezeButton(finals) {
    const question = finals
      ? 'Put these finals aside, and play new ones with the bots that are in play now? Everybody will see that they are run again.'
      : 'Freeze the entries now, and play the finals? Practice goes on.';
    return complaint.button(finals ? 'Freeze again' : 'Freeze and play the finals',
      () => confirm(question + (hasDeadline ? '\nThe deadline is dropped. After a rehearsal, set it again.' : '')) && act('freeze'), finals ? undefined : 'primary');
  }

  /**
   * @param {FinalsState} finals
   * @param {string} projected
   * @param {string[]} unchecked teams
   */
  function controlsOf(finals, projected, unchecked) {
    const { rounds, played, revealed } = finals;
    const isPlayed = finals.revision !== null && played === rounds.length;
    const other = projected === 'finals' ? 'ladder' : 'finals';
    const progress = finals.revision !== null
      ? `${played} of ${rounds.length} rounds played`
      : unchecked.length > 0 ? `Waiting for the verdicts of ${unchecked.join(', ')}` : 'About to begin';
    return [
      el('p', {}, el('b', {}, finalsTitle(finals)), ', frozen ', timeOf(finals.frozen_at), `. ${progress}. ${finalsStatus(finals)}.`),
      el('div', { class: 'toolbar' },
        revealed < played &&
          complaint.button(`Reveal: ${rounds[revealed]}`, () => act('reveal', { rounds: revealed + 1 }), 'primary'),
        isPlayed && revealed + 1 < played &&
          complaint.button('Reveal all', () => confirm('Reveal every round?') && act('reveal', { rounds: played })),
        isDecided(finals) && el('a', { class: 'button', href: 'finals.html' }, 'Full report'),
        isPlayed && complaint.button('Download the results',
          () => client.download(`finals-${finals.number}.db`, 'api/admin/finals')),
        complaint.button(`Project the ${other}`, () => act('projector', { show: other })),
        freezeButton(finals)),
    ];
  }

  /**
   * @param {ContestState} contest
   * @param {TeamRow[]} teams
   */
  function show({ deadline: due, finals, projector }, teams) {
    const unchecked = teams
      .filter(({ removed, latest }) => finals?.revision === null && !removed && latest?.verdict === null)
      .map(({ name }) => name);
    hasDeadline = due !== null;
    return Promise.all([
      deadline.show(due, () => due && el('p', { class: 'toolbar' }, 'The entries will be frozen', el('b', {}, timeOf(due)),
        complaint.button('Drop the deadline', () => act('deadline', { deadline: null })))),
      course.show([finals, projector, unchecked], () =>
        finals ? controlsOf(finals, projector, unchecked) : el('div', {}, freezeButton(null))),
    ]);
  }

  const element = card('Finals', course.element, deadline.element,
    complaint.form(setDeadline, el('div', { class: 'toolbar ends' }, field('Deadline', time), el('button', {}, 'Set'))),
    complaint.element);
  return { element, show };
}
