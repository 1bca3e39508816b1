// The projector's page. It fills the screen, and runs without any input.
import { AnimatedStandings } from './animated_standings.js';
import { publicClient } from './client.js';
import { el } from './dom.js';
import { patch, whole } from './patch.js';
import { getWithToken, loadSecret, takeFromLink } from './secrets.js';
import { ShowStage } from './show_stage.js';
import { Spotlight } from './spotlight.js';
import { finalsStatus, finalsTitle, ladderStatus, timeLeft, titleOf } from './status.js';
import { themeSwitch } from './theme.js';
/** @import { BoardResponse, ContestState, JoinCode, LiveElement } from './site_types.js' */

// In milliseconds. It is how long the projector takes to follow the organiser's phone.
const intervalDuringFinals = 250;

/**
 * Returns a function that gives the join code to show, or null. A code is shown only if the page was opened with one.
 * When that is replaced, the page gets the new one if this browser has the admin link.
 */
function joinCodeSource() {
  const link = takeFromLink();
  /** @type {JoinCode | undefined} */
  let known = link.has('code') ? { code: link.get('code'), tag: link.get('tag') } : history.state?.code;
  /** @type {string | null} */
  let askedFor = null;
  /** @param {ContestState} contest */
  return async ({ code_tag: tag }) => {
    if (known && tag !== null && known.tag !== tag && askedFor !== tag) {
      known = (await getWithToken(loadSecret('admin'), 'api/admin'))?.join_code ?? known;
      askedFor = tag;
    }
    // This keeps the code after a reload.
    if (history.state?.code?.tag !== known?.tag) history.replaceState({ ...history.state, code: known }, '');
    return known?.tag === tag ? known.code : null;
  };
}

function ladderView() {
  const [standings, spotlight] = [new AnimatedStandings(), new Spotlight()];
  const elements = [el('div', { class: 'card placings' }, standings.element), spotlight.element].map(whole);
  let revision = '';
  /** @param {ContestState} contest */
  async function update({ ladder }) {
    if (revision !== ladder.revision) {
      /** @type {BoardResponse} */
      const { board, spotlight: games } = await publicClient.get('view/board', { of: 'ladder' });
      standings.update(board);
      spotlight.offer(games);
      revision = ladder.revision;
    }
    standings.tick();
  }
  // A replay stops when it leaves the screen, so the spotlight must start afresh.
  function forget() {
    if (revision !== '') spotlight.offer([]);
    revision = '';
  }
  return { elements, update, forget };
}

/** @returns {LiveElement} */
export function projectorPage() {
  const joinCode = joinCodeSource();
  const [title, eyebrow, clock, invitation] = [el('h1'), el('p', { class: 'eyebrow' }), el('p', { class: 'clock' }), el('p', { class: 'invitation' })];
  const [ladder, stage, main] = [ladderView(), new ShowStage(), el('main')];
  const element = el('div', { class: 'projector' }, el('header', {}, el('div', {}, eyebrow, title), clock, invitation, themeSwitch()), main);

  /** @param {ContestState} contest */
  async function update(contest) {
    const finals = contest.projector === 'finals' ? contest.finals : null;
    const left = timeLeft(contest);
    const code = await joinCode(contest);
    document.title = titleOf(contest);
    patch(title, titleOf(contest));
    patch(eyebrow, finals ? `${finalsTitle(finals)} · ${finalsStatus(finals)}` : `Ladder · ${ladderStatus(contest)}`);
    patch(clock, left && [el('small', {}, 'Entries close in'), el('b', {}, left)]);
    patch(invitation, el('small', {}, contest.joining && !finals ? 'Join at' : 'Follow at'),
      el('b', {}, contest.url.replace(/^\w+:\/\/|\/$/g, '')),
      code && !finals && el('span', { class: 'join-code' }, code));
    element.classList.toggle('playing', Boolean(finals?.show?.match));
    patch(main, finals ? whole(stage.element) : ladder.elements);
    (finals ? ladder : stage).forget();
    return finals ? stage.update(contest, finals) : ladder.update(contest);
  }
  return { element, update, interval: () => (stage.element.isConnected ? intervalDuringFinals : undefined) };
}
