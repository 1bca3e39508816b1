// The game's rules and the contest's limits.
import { publicClient } from './client.js';
import { el } from './dom.js';
import { Region } from './live.js';
import { grouped } from './words.js';
/** @import { Child } from './dom.js' */
/** @import { ContestState, GameFacts, Markup } from './site_types.js' */

/** @type {{started: number, facts: GameFacts} | undefined} */
let known;

/**
 * They can change only when the server starts again.
 * @param {ContestState} contest
 */
export async function gameFacts({ started }) {
  if (known?.started !== started) known = { started, facts: await publicClient.get('view/game') };
  return known.facts;
}

/**
 * @param {Markup} markup
 * @returns {Child}
 */
function elementOf(markup) {
  if (typeof markup === 'string') return markup;
  const [tag, ...children] = markup;
  const element = el(tag, {}, children.map(elementOf));
  return tag === 'table' ? el('div', { class: 'scrolls', tabindex: 0 }, element) : element;
}

/** @param {ContestState} contest */
function limitsOf({ limits }) {
  const rows = [
    ['A move', `${limits.move_time} of CPU time`],
    ['Creating the bot, with its first move', limits.first_move_time],
    ['A whole game', limits.game_time],
    ['Memory', limits.memory],
    ['An upload', `${grouped(limits.upload_bytes / 2 ** 20)}MiB`],
  ];
  return [
    el('h3', {}, 'The limits for a bot'),
    el('table', {}, el('tbody', {}, rows.map(([what, limit]) => el('tr', {}, el('th', { scope: 'row' }, what), el('td', {}, limit))))),
    el('p', {}, 'A bot that passes a limit loses that game.',
      limits.python_time_factor > 1 && ` A bot in Python gets ${limits.python_time_factor} times those times.`),
  ];
}

/** @param {boolean} isOpen at first */
export function rulesCard(isOpen) {
  const body = new Region();
  body.element.classList.add('prose');
  const element = el('details', { class: 'card', open: isOpen }, el('summary', {}, 'Rules and limits'), body.element);
  /** @param {ContestState} contest */
  const update = (contest) => body.show(contest.started, async () => [elementOf((await gameFacts(contest)).rules), ...limitsOf(contest)]);
  return { element, update };
}
