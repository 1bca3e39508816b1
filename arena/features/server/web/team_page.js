// Joining, the starter kits, uploading and the verdicts.
import { Client, Refusal } from './client.js';
import { card, closeDialogs, Complaint, copyable, Region } from './controls.js';
import { el, fill, nameOf } from './dom.js';
import { joiningCards } from './joining.js';
import { answerTo, keep, kept, takeFromLink, whenKeptChanges } from './keeping.js';
import { teamDesk } from './team_desk.js';
import { uploadBox } from './upload_box.js';
import { grouped } from './words.js';
/** @import { ContestState, LivePart } from './site_types.js' */

/** @param {ContestState} contest */
function kitCard({ limits }) {
  const kits = [['cpp', 'C++'], ['c', 'C'], ['rust', 'Rust']].map(([language, label]) =>
    el('a', { class: 'button', href: `kit-${language}.zip`, download: true }, `${label} kit`));
  return card('Start from a kit',
    el('p', {}, 'It has a bot that plays, the rules and a practice program, and needs only a compiler.'),
    el('div', { class: 'toolbar' }, kits),
    el('p', { class: 'note' }, `Limits: ${limits.move_time} a move, ${limits.game_time} a game, ${limits.memory}, `,
      `and a work budget of ${grouped(limits.work_budget)}.`));
}

/**
 * @param {string} token
 * @param {string} name
 * @param {ContestState} contest
 * @param {() => void} signOut
 * @returns {LivePart}
 */
function memberView(token, name, contest, signOut) {
  const client = new Client(token);
  const desk = teamDesk(client);
  const link = `${contest.url}team#token=${token}`;
  /** @param {FormData} form */
  async function send(form) {
    await client.post('api/upload', form);
    await desk.update(contest);
  }
  const leave = () => confirm('Signing in again takes your team\'s link. Have you kept it?') && signOut();
  const element = el('div', { class: 'stack' },
    el('div', { class: 'toolbar heading' }, el('h2', {}, 'Team ', nameOf(name)), new Complaint().button('Sign out', leave)),
    desk.notice,
    el('div', { class: 'halves' },
      card('Upload your bot', uploadBox(contest.limits.upload_bytes, send)),
      el('div', { class: 'stack' },
        kitCard(contest),
        el('details', { class: 'card' },
          el('summary', {}, 'For teammates and the terminal'),
          el('div', { class: 'stack' },
            el('p', { class: 'note' }, 'Whoever has this link is in your team. Keep it, and keep it secret.'),
            copyable('Your team\'s link', link),
            copyable('The command', `arena submit my_bot/ --to '${link}'`))))),
    desk.element);
  return { element, update: (latest) => desk.update(contest = latest) };
}

/** @returns {LivePart} */
export function teamPage() {
  const element = el('main', { class: 'stack' });
  let outside = new Region();
  const complaint = new Complaint();
  let code = takeFromLink('code') ?? '';
  let offered = takeFromLink('token');
  /** @type {LivePart | null} */
  let member = null;
  /** @type {string | null} */
  let inUse = null;
  /** @type {ContestState | undefined} */
  let latest;

  /** @param {string} token */
  async function considerLink(token) {
    const [invited, own] = await Promise.all([answerTo(token, 'api/team'), answerTo(kept('team'), 'api/team')]);
    if (invited === null) {
      complaint.say('That link is unknown, or has been revoked. Ask the organiser for a new one.');
      return;
    }
    // Otherwise a rival's link would quietly send the next upload, and its source, to the rival.
    const isSwitch = own !== null && own.name !== invited.name;
    if (!isSwitch || confirm(`Leave the team "${own.name}" for the team "${invited.name}"?`)) keep('team', token);
  }

  // Nothing of the team stays behind, and nothing that was typed to enter it.
  function leaveUnlessKept() {
    if (member === null || kept('team') === inUse) return;
    member = null;
    outside = new Region();
    code = '';
    closeDialogs();
    fill(element, complaint.element);
  }

  /**
   * @param {string | null} token
   * @param {ContestState} contest
   */
  function become(token, contest) {
    keep('team', token);
    if (token !== null) complaint.say('');
    return update(contest);
  }

  /**
   * @param {ContestState} contest
   * @returns {Promise<unknown>}
   */
  async function update(contest) {
    latest = contest;
    if (offered !== null) await considerLink(offered);
    offered = null;
    leaveUnlessKept();
    const token = kept('team');
    try {
      if (member === null && token !== null) {
        const { name } = await new Client(token).get('api/team');
        // Meanwhile another tab may have signed out, or another update have come first.
        if (kept('team') !== token || member !== null) return update(contest);
        inUse = token;
        member = memberView(token, name, contest, () => become(null, latest ?? contest));
        fill(element, complaint.element, member.element);
      }
      if (member !== null) return await member.update(contest);
    } catch (error) {
      if (!(error instanceof Refusal) || error.status !== 401) throw error;
      // Another tab may have signed in with a newer one.
      if (kept('team') !== token) return update(contest);
      complaint.say(error.message);
      return become(null, contest);
    }
    if (!outside.element.isConnected) fill(element, complaint.element, outside.element);
    return outside.show(contest.joining, () =>
      [joiningCards(contest.joining, code, (given) => become(given, contest)), kitCard(contest)]);
  }
  whenKeptChanges(leaveUnlessKept);
  return { element, update };
}
