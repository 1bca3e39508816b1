// The projector's page. It fills the screen, and runs without any input.
import { publicClient } from './client.js';
import { Region } from './controls.js';
import { el, fill, nameOf } from './dom.js';
import { icon } from './icons.js';
import { takeFromLink } from './secrets.js';
import { AnimatedStandings } from './animated_standings.js';
import { Spotlight } from './spotlight.js';
import { stageRounds } from './stages.js';
import { finalsStatus, finalsTitle, isDecided, ladderStatus, timeLeft, titleOf } from './status.js';
import { themeSwitch } from './theme.js';
/** @import { BoardResponse, ContestState, LiveElement, Part } from './site_types.js' */
/** @import { Board } from './types.js' */

// A larger round of a knockout does not fit on a screen.
const maxTies = 8;

/** @param {Board} board */
function winnerBanner({ standings }) {
  const winners = standings.filter(({ rank }) => rank === 1);
  return winners.length > 0 && el('p', { class: 'winner' }, icon('cup'),
    el('span', {}, winners.slice(0, 3).flatMap(({ name }, index) => [index > 0 && ', ', nameOf(name)]),
      winners.length > 3 && ' and more', winners.length === 1 ? ' wins' : ' share first place'));
}

/**
 * Returns the bracket if the last stage is a knockout, and otherwise null.
 * @param {Board} board
 */
function bracketOf(board) {
  const stage = board.stages.at(-1);
  if (stage?.format !== 'knockout') return null;
  const rounds = stage.rounds.filter((ties) => ties.length <= maxTies);
  return stageRounds(board, { ...stage, rounds });
}

/** @returns {LiveElement} */
export function projectorPage() {
  const code = takeFromLink('code') ?? history.state?.code;
  history.replaceState({ code }, ''); // keeps the code after a reload
  const [title, eyebrow, clock, invitation] = [el('h1'), el('p', { class: 'eyebrow' }), el('p', { class: 'clock' }), el('p', { class: 'invitation' })];
  const standings = { ladder: new AnimatedStandings(), finals: new AnimatedStandings() };
  const spotlight = new Spotlight();
  const main = new Region();
  main.element.className = 'card placings';

  /**
   * @param {Part} part
   * @param {boolean} hasWinner
   */
  async function draw(part, hasWinner) {
    /** @type {BoardResponse} */
    const { board, spotlight: games } = await publicClient.get('view/board', { of: part });
    standings[part].update(board);
    spotlight.offer(part, games);
    // Keep the rows in place: a row that is inserted again would jump instead of sliding.
    if (part === 'ladder' && standings.ladder.element.isConnected) return undefined;
    return [hasWinner && winnerBanner(board), bracketOf(board) ?? standings[part].element];
  }

  /** @param {ContestState} contest */
  async function update(contest) {
    const finals = contest.projector === 'finals' ? contest.finals : null;
    const part = finals?.revision ? 'finals' : 'ladder';
    const left = timeLeft(contest);
    fill(title, titleOf(contest));
    fill(eyebrow, finals ? `${finalsTitle(finals)} · ${finalsStatus(finals)}` : `Ladder · ${ladderStatus(contest)}`);
    fill(clock, left && [el('small', {}, 'Entries close in'), el('b', {}, left)]);
    fill(invitation, el('small', {}, contest.joining && !finals ? 'Join at' : 'Follow at'),
      el('b', {}, contest.url.replace(/^\w+:\/\/|\/$/g, '')),
      code && contest.joining && !finals && el('span', { class: 'join-code' }, code));
    const hasWinner = finals !== null && isDecided(finals);
    await main.show([part, contest[part]?.revision, hasWinner], () => draw(part, hasWinner));
    standings[part].tick();
  }
  const element = el('div', { class: 'projector' },
    el('header', {}, el('div', {}, eyebrow, title), clock, invitation, themeSwitch()),
    el('main', {}, main.element, spotlight.element));
  return { element, update };
}
