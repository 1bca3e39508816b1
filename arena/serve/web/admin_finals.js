// The organiser's hand on the deadline and the finals.
import { card, Complaint, field, Region, timeOf } from './controls.js';
import { el } from './dom.js';
import { finalsStatus, finalsTitle, isDecided } from './status.js';
/** @import { Client } from './client.js' */
/** @import { ContestState, FinalsState } from './site_types.js' */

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
   */
  function controlsOf(finals, projected) {
    const { rounds, played, revealed } = finals;
    const isPlayed = finals.revision !== null && played === rounds.length;
    const other = projected === 'finals' ? 'ladder' : 'finals';
    const progress = finals.revision === null ? 'Waiting for the last verdicts' : `${played} of ${rounds.length} rounds played`;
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

  /** @param {ContestState} contest */
  function show({ deadline: due, finals, projector }) {
    hasDeadline = due !== null;
    return Promise.all([
      deadline.show(due, () => due && el('p', { class: 'toolbar' }, 'The entries will be frozen', el('b', {}, timeOf(due)),
        complaint.button('Drop the deadline', () => act('deadline', { deadline: null })))),
      course.show([finals, projector], () => finals ? controlsOf(finals, projector) : el('div', {}, freezeButton(null))),
    ]);
  }

  const element = card('Finals', course.element, deadline.element,
    complaint.form(setDeadline, el('div', { class: 'toolbar ends' }, field('Deadline', time), el('button', {}, 'Set'))),
    complaint.element);
  return { element, show };
}
