// Lets a team play its uploads against other bots, and compare two of them.
import { attempt, button, form } from './actions.js';
import { card, choice, option, seatChoice, timeOf } from './controls.js';
import { el, nameOf } from './dom.js';
import { Region } from './live.js';
import { watchPractice } from './practice_replay.js';
import { outcomeText } from './replay_dialog.js';
import { gameFacts } from './rules.js';
import { counted, grouped, ratingText, signed } from './words.js';
/** @import { Client } from './client.js' */
/** @import { Comparison, ContestState, PracticeState, PracticeSummary, TeamState, UploadSummary } from './site_types.js' */

const intervalWhileWaiting = 250; // in milliseconds

/**
 * @param {PracticeSummary} summary
 * @param {Comparison} comparison
 */
function comparisonText({ upload, other }, { games, verdict, lead, margin, by_score: byScore, head_to_head: isHeadToHead }) {
  const headline = {
    stronger: `Upload ${upload} is stronger than ${other}.`,
    weaker: `Upload ${upload} is weaker than ${other}.`,
    unclear: `No clear difference between upload ${upload} and ${other}.`,
    alike: `Upload ${upload} played exactly as ${other} did.`,
  }[verdict];
  const amount = (/** @type {number} */ value) => (byScore ? ratingText(value, true) : grouped(Math.round(100 * value)));
  const range = margin === null ? 'from too few games to tell' : `give or take ${amount(margin)}`;
  return [
    el('b', { class: verdict }, headline),
    ` In ${counted(games, 'game')} against ${isHeadToHead ? 'each other' : 'the same opponents'}`,
    verdict === 'alike' ? '.' : `, it was ${lead < 0 ? 'behind' : 'ahead'} by ${amount(Math.abs(lead))} ${byScore ? 'a game' : 'wins in 100'}, ${range}.`,
  ];
}

/** @param {PracticeSummary} summary */
function playedText(summary) {
  const { upload, other, comparison, game, error } = summary;
  if (!game) return [`Upload ${upload} could not play `, nameOf(other), `: ${error}`];
  if (comparison) return comparisonText(summary, comparison);
  return [`Upload ${upload} against `, nameOf(other), ': ', el('b', {}, outcomeText(game.result, game.forfeit)), `, score ${signed(game.score)}.`];
}

/** @param {PracticeSummary} summary */
function runningText({ upload, other, comparison, ahead = 0 }) {
  if (comparison) return [`Comparing upload ${upload} with ${other}, for up to two minutes of play: ${counted(comparison.games, 'game')} so far…`];
  return [`Upload ${upload} against `, nameOf(other), ahead > 0 ? `: waiting for ${counted(ahead, 'game')} of other teams…` : ': playing…'];
}

/**
 * The list starts afresh with each new upload, so that the newest is chosen.
 * @param {string} label
 * @param {string} name
 * @param {UploadSummary[]} uploads
 * @param {number} usual an index
 */
function uploadChoice(label, name, uploads, usual) {
  const element = choice(label, name, uploads.map(({ number }, index) => option(number, `Upload ${number}`, index === usual)));
  element.dataset.key = `${name} ${uploads[0].number}`;
  return element;
}

/** @param {Client} client */
export function practiceCard(client) {
  const [forms, status, list] = [new Region(), new Region(), new Region()];
  status.element.setAttribute('role', 'status');
  /** @type {number | null} the newest game before the one that this page has asked for, which opens when it is played */
  let watchAfter = null;
  let newest = 0;

  /** @param {Record<string, string>} values */
  async function play({ upload, against, seat }) {
    const before = newest;
    await client.post('view/practice/game', { upload: Number(upload), seat: Number(seat), ...JSON.parse(against) });
    watchAfter = before;
  }
  /** @param {Record<string, string>} values */
  function compare({ upload, other }) {
    if (upload === other) throw new Error('Choose two different uploads.');
    return client.post('view/practice/compare', { upload: Number(upload), other: Number(other) });
  }

  /**
   * @param {UploadSummary[]} uploads
   * @param {string[]} house
   * @param {string[]} rivals
   * @param {number} seats
   */
  function formsOf(uploads, house, rivals, seats) {
    if (uploads.length === 0) return el('p', { class: 'note' }, 'When an upload has passed its check, you can play it here.');
    /** @type {(label: string, opponents: [object, string][]) => HTMLElement[]} */
    const group = (label, opponents) => (opponents.length === 0 ? [] : [
      el('optgroup', { label, 'data-key': label }, opponents.map(([opponent, name]) => option(JSON.stringify(opponent), name)))]);
    return [
      form(play, el('div', { class: 'toolbar ends' },
        uploadChoice('Your bot', 'upload', uploads, 0),
        choice('Against', 'against', [
          ...group('House bots', house.map((name) => [{ house: name }, name])),
          ...group('Other teams', [...rivals].sort().map((name) => [{ team: name }, name])),
          ...group('Your uploads', uploads.map(({ number }) => [{ other: number }, `Upload ${number}`])),
        ]),
        seatChoice(seats),
        el('button', { class: 'primary' }, 'Play and watch'))),
      uploads.length > 1 && form(compare, el('div', { class: 'toolbar ends' },
        uploadChoice('Is this one', 'upload', uploads, 0), uploadChoice('stronger than', 'other', uploads, 1), el('button', {}, 'Compare'))),
    ];
  }

  /**
   * @param {TeamState} team
   * @param {ContestState} contest
   */
  async function update(team, contest) {
    /** @type {PracticeState} */
    const { running, played, rivals, seconds_left: left, seconds_an_hour: quota } = await client.get('view/practice');
    const house = (await gameFacts(contest)).house_bots;
    const uploads = team.uploads.filter(({ verdict }) => verdict === 'ok');
    const watchIt = (/** @type {PracticeSummary} */ summary) => watchPractice(client, summary, contest.game_in_kit);
    newest = played[0]?.id ?? 0;
    const ready = played.find(({ id, comparison }) => watchAfter !== null && id > watchAfter && !comparison);
    if (ready?.game) attempt(() => watchIt(ready));
    if (ready || running.length === 0) watchAfter = null;
    const minutesLeft = Math.round(left / 6) / 10;
    await Promise.all([
      forms.show([uploads, house, rivals, contest.seats], () => formsOf(uploads, house, rivals, contest.seats)),
      status.show(running, () => running.map((summary) => el('p', { class: 'notice toolbar heading' },
        el('span', {}, runningText(summary)), summary.comparison && button('Cancel', () => client.post('view/practice/cancel'))))),
      list.show([played, minutesLeft], () => [
        played.length > 0 && el('ol', { class: 'practised scrolls', 'aria-label': 'Practice games' }, played.map((summary) =>
          el('li', { 'data-key': summary.id },
            el('span', {}, playedText(summary), ' ', el('small', {}, timeOf(summary.time))),
            summary.game && button(summary.comparison ? 'Watch its worst game' : 'Watch', () => watchIt(summary))))),
        el('p', { class: 'note' }, `Only your team sees these games, and they count for nothing. You get ${counted(quota / 60, 'minute')} `,
          `of playing time an hour, and have ${grouped(minutesLeft)} left.`),
      ]),
    ]);
  }
  const interval = () => (watchAfter === null ? undefined : intervalWhileWaiting);
  return { element: card('Practice', forms.element, status.element, list.element), update, interval };
}
