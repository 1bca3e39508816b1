// Shows the page that the URL names, and updates it with the contest's state every second.
import { adminPage } from './admin_page.js';
import { boardPage } from './board_page.js';
import { timeOf } from './controls.js';
import { el } from './dom.js';
import { keepLive } from './live.js';
import { patch } from './patch.js';
import { playPage } from './play_page.js';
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
  const links = [['', 'Standings'], ['team', ''], ['play', 'Play'], ['projector', 'Projector'], ['admin', 'Admin']].map(([path, label]) =>
    el('a', { href: `./${path}`, 'aria-current': path === here && 'page' }, label));
  const [, toTeam, toPlay, , toAdmin] = links;
  const updateLinks = () => {
    patch(toTeam, loadSecret('team') || here === 'team' ? 'Your team' : 'Join');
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
    document.title = titleOf(contest);
    patch(title, titleOf(contest));
    patch(game, contest.game.replace(/[:,]/g, ' · '));
    patch(clock, contest.deadline && [el('b', {}, left), ' until the entries are frozen, on ', timeOf(contest.deadline)]);
    toPlay.hidden = !contest.play && here !== 'play';
    updateLinks();
    return page.update(contest);
  };
  return { ...page, element, update };
}

/** @type {Record<string, (() => LiveElement) | undefined>} */
const pages = { team: teamPage, play: playPage, admin: adminPage };
const page = here === 'projector' ? projectorPage() : withHeader((pages[here] ?? boardPage)());
document.body.append(page.element);

// The browser does not reload for a link that differs only after the #.
addEventListener('hashchange', () => /^#(token|code)=/.test(location.hash) && location.reload());

keepLive(page);
