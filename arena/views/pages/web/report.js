// The results page: shows the view that the URL names.
import { currentAddress } from './address.js';
import { botView } from './bot_view.js';
import { Contest } from './contest.js';
import { el, fill, nameOf } from './dom.js';
import { icon } from './icons.js';
import { pageHeader } from './layout.js';
import { matchView } from './match_view.js';
import { overview, titleOf } from './overview.js';
import { returnToPlace } from './places.js';
import { themeSwitch } from './theme.js';
/** @import { Address } from './address.js' */

const contest = new Contest(JSON.parse(document.getElementById('report')?.textContent ?? ''));
const title = titleOf(contest.board);
const main = el('main', { class: 'column' });
const homeLink = el('a', { href: '#' });
const shortcuts = el('nav', { class: 'shortcuts', 'aria-label': 'Sections' });

// The overview is kept, so that a reader returns to the same sort order, zoom and scroll position.
/** @type {HTMLElement | undefined} */
let home;
let homeScroll = 0;
/** @type {Address} */
let shown = {};

/** @param {string} text */
function notFound(text) {
  return pageHeader('Not on this page', text, el('p', {}, el('a', { href: '#' }, 'Go to the standings')));
}

/** @param {Address} address */
function viewOf(address) {
  const { bot, vs } = address;
  if (bot === undefined) return (home ??= overview(contest));
  const row = contest.rowOf(bot);
  const other = vs === undefined ? row : contest.rowOf(vs);
  if (row === undefined || other === undefined) return notFound('No bot of that name has played');
  if (vs === undefined) return botView(contest, row);
  const match = contest.match(row, other);
  if (match && address.game !== undefined && !match.games[address.game - 1]) return notFound(`Their game ${address.game} is not here`);
  if (match) return matchView(contest, match, address);
  const hasMet = contest.heatRow(row)[other] >= 0;
  return notFound(hasMet ? 'This match is left out, to keep the page small' : 'These two did not meet');
}

/** @param {HTMLElement} heading */
function shortcutTo(heading) {
  const onclick = () => {
    heading.scrollIntoView();
    heading.focus({ preventScroll: true });
  };
  return el('button', { type: 'button', onclick }, heading.textContent);
}

function showAddress() {
  const address = currentAddress();
  const staysInMatch = address.vs !== undefined && address.bot === shown.bot && address.vs === shown.vs;
  const wasHome = home?.isConnected;
  const view = viewOf(address);
  shown = address;
  fill(main, view);
  fill(homeLink, view !== home && icon('back'), nameOf(title));
  fill(shortcuts, [...view.querySelectorAll('h2')].map(shortcutTo));
  document.title = [[address.bot, address.vs].filter(Boolean).join(' against '), title].filter(Boolean).join(' · ');
  view.querySelector('h1')?.focus({ preventScroll: true });
  const game = view.querySelector('section');
  returnToPlace(() => {
    if (view === home) scrollTo(0, wasHome ? 0 : homeScroll);
    // A reader who has chosen a game wants to see its board.
    else if (game && (staysInMatch || address.move !== undefined)) game.scrollIntoView();
    else scrollTo(0, 0);
  });
}

addEventListener('click', () => home?.isConnected && (homeScroll = scrollY), { capture: true });
addEventListener('keydown', () => home?.isConnected && (homeScroll = scrollY), { capture: true });
document.body.append(
  el('header', { class: 'top-bar' },
    el('div', { class: 'column' }, homeLink, shortcuts, themeSwitch())),
  main);
addEventListener('hashchange', showAddress);
showAddress();
