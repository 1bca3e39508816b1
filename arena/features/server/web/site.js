// Shows the page that the address names, and tells it of the contest every second.
import { adminPage } from './admin_page.js';
import { boardPage } from './board_page.js';
import { anybody, Refusal } from './client.js';
import { el, fill } from './dom.js';
import { kept, whenKeptChanges } from './keeping.js';
import { projectorPage } from './projector_page.js';
import { timeLeft, titleOf } from './status.js';
import { teamPage } from './team_page.js';
import { themeSwitch } from './theme.js';
/** @import { ContestState, LivePart } from './site_types.js' */

const here = location.pathname.split('/').pop() ?? '';

/**
 * @param {LivePart} page
 * @returns {LivePart}
 */
function framed(page) {
  const title = el('h1');
  const game = el('p', { class: 'eyebrow' });
  const clock = el('p', { class: 'deadline' });
  const links = [['', 'Standings'], ['team', ''], ['projector', 'Projector'], ['admin', 'Admin']].map(([path, label]) =>
    el('a', { href: `./${path}`, 'aria-current': path === here && 'page' }, label));
  const [, toTeam, , toAdmin] = links;
  const nameLinks = () => {
    const label = kept('team') || here === 'team' ? 'Your team' : 'Join';
    if (toTeam.textContent !== label) fill(toTeam, label);
    toAdmin.hidden = !kept('admin') && here !== 'admin';
  };
  nameLinks();
  whenKeptChanges(nameLinks);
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
  : framed(here === 'team' ? teamPage() : here === 'admin' ? adminPage() : boardPage());
const offline = el('p', { class: 'notice bad offline', role: 'status', hidden: true });
document.body.append(page.element, offline);

// A link that differs only after its # does not load the page by itself.
addEventListener('hashchange', () => /^#(token|code)=/.test(location.hash) && location.reload());

async function beat() {
  const began = performance.now();
  try {
    const contest = await anybody.get('api/contest');
    document.title = titleOf(contest);
    await page.update(contest);
    offline.hidden = true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    fill(offline, error.status === 0 ? 'The server cannot be reached. This page keeps trying.' : error.message);
    offline.hidden = false;
  } finally {
    setTimeout(beat, 1000 - (performance.now() - began));
  }
}

beat();
