// Shows the page that the URL names, and updates it with the contest's state every second.
import { adminPage } from './admin_page.js';
import { boardPage } from './board_page.js';
import { HttpError, publicClient } from './client.js';
import { el, fill } from './dom.js';
import { loadSecret, onSecretChange } from './secrets.js';
import { projectorPage } from './projector_page.js';
import { timeLeft, titleOf } from './status.js';
import { teamPage } from './team_page.js';
import { themeSwitch } from './theme.js';
/** @import { ContestState, LiveElement } from './site_types.js' */

const here = location.pathname.split('/').pop() ?? '';

/**
 * @param {LiveElement} page
 * @returns {LiveElement}
 */
function withHeader(page) {
  const title = el('h1');
  const game = el('p', { class: 'eyebrow' });
  const clock = el('p', { class: 'deadline' });
  const links = [['', 'Standings'], ['team', ''], ['projector', 'Projector'], ['admin', 'Admin']].map(([path, label]) =>
    el('a', { href: `./${path}`, 'aria-current': path === here && 'page' }, label));
  const [, toTeam, , toAdmin] = links;
  const updateLinks = () => {
    const label = loadSecret('team') || here === 'team' ? 'Your team' : 'Join';
    if (toTeam.textContent !== label) fill(toTeam, label);
    toAdmin.hidden = !loadSecret('admin') && here !== 'admin';
  };
  updateLinks();
  onSecretChange(updateLinks);
  const element = el('div', { class: 'column stack site' },
    el('nav', { class: 'toolbar' }, links, themeSwitch()),
    el('header', {}, el('div', {}, game, title), clock),
    page.element);
  /** @param {ContestState} contest */
  const update = (contest) => {
    const left = timeLeft(contest);
    if (title.textContent !== titleOf(contest)) {
      fill(title, titleOf(contest));
      fill(game, contest.game.replace(/[:,]/g, ' · '));
    }
    fill(clock, left && [el('b', {}, left), ' until the entries are frozen']);
    return page.update(contest);
  };
  return { element, update };
}

const page = here === 'projector'
  ? projectorPage()
  : withHeader(here === 'team' ? teamPage() : here === 'admin' ? adminPage() : boardPage());
const offline = el('p', { class: 'notice bad offline', role: 'status', hidden: true });
document.body.append(page.element, offline);

// The browser does not reload for a link that differs only after the #.
addEventListener('hashchange', () => /^#(token|code)=/.test(location.hash) && location.reload());

async function poll() {
  const began = performance.now();
  try {
    const contest = await publicClient.get('api/contest');
    document.title = titleOf(contest);
    await page.update(contest);
    offline.hidden = true;
  } catch (error) {
    if (!(error instanceof HttpError)) throw error;
    fill(offline, error.status === 0 ? 'The server cannot be reached. This page keeps trying.' : error.message);
    offline.hidden = false;
  } finally {
    setTimeout(poll, 1000 - (performance.now() - began));
  }
}

poll();
