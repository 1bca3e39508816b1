// The pages that sum up the finals' last revealed round on the projector. Each fits the screen.
import { el, nameOf } from './dom.js';
import { icon } from './icons.js';
import { stageRounds, tieCard } from './stages.js';
import { isDecided, roundTitle } from './status.js';
import { gamesIn, measureOf } from './words.js';
/** @import { FinalsState } from './site_types.js' */
/** @import { Board, Place, Stage, Tie } from './types.js' */

/** @typedef {{title: string, draw: () => HTMLElement | null}} Slide */

const rowsInColumn = 12;
const maxColumns = 3;
const linesOfTiesInColumn = 15;
const maxTiesInBracket = 4;
const maxNamesOnStep = 4;
const runnersUp = 7;

/**
 * Divides items into as few pages as hold them, of about equal length.
 * @template Item
 * @param {Item[]} items
 * @param {number} perPage
 */
function pagesOf(items, perPage) {
  const count = Math.ceil(items.length / perPage);
  const length = Math.ceil(items.length / count);
  return Array.from({ length: count }, (_, page) => items.slice(page * length, (page + 1) * length));
}

/**
 * @param {Place[]} places
 * @param {(place: Place) => string} valueOf
 * @param {Set<string>} [through] those who go on
 */
function placeList(places, valueOf, through) {
  const columns = Math.ceil(places.length / rowsInColumn);
  const style = { '--columns': columns, '--rows': Math.max(Math.ceil(places.length / columns), 8) };
  return el('ol', { class: 'places', style }, places.map((place) =>
    el('li', { class: through && (through.has(place.name) ? 'through' : 'out') },
      el('span', { class: 'rank' }, gamesIn(place) > 0 ? place.rank : '–'),
      nameOf(place.name),
      through?.has(place.name) && el('small', { role: 'img', 'aria-label': 'goes on' }, '✓'),
      el('b', {}, gamesIn(place) > 0 && valueOf(place)))));
}

/**
 * @param {string} title
 * @param {Board} board
 * @param {Place[]} places
 * @param {Set<string>} [through]
 * @returns {Slide[]}
 */
function tableSlides(title, board, places, through) {
  const measure = measureOf(places, board);
  const hasGames = places.some((place) => gamesIn(place) > 0);
  return pagesOf(places, rowsInColumn * maxColumns).map((page) =>
    ({ title: hasGames ? `${title} · ${measure.title}` : title, draw: () => placeList(page, measure.text, through) }));
}

/**
 * @param {string} title
 * @param {Board} board
 * @param {Tie[]} ties
 * @returns {Slide[]}
 */
function tieSlides(title, board, ties) {
  const byeLast = [...ties].sort((one, other) => Number(one.bots.length === 1) - Number(other.bots.length === 1));
  const lines = Math.max(2, ...ties.map(({ bots }) => bots.length)) + 0.5;
  const inColumn = Math.max(1, Math.floor(linesOfTiesInColumn / lines));
  return pagesOf(byeLast, inColumn * maxColumns).map((page) => {
    const columns = Math.min(Math.ceil(page.length / Math.min(inColumn, 2)), maxColumns);
    const style = { '--columns': columns, '--lines': Math.max(Math.ceil(page.length / columns) * lines, 8) };
    const cards = () => page.map((tie) => el('li', {}, tieCard(tie, board.by_score, { round: 0, withdrawn: board.withdrawn })));
    return { title, draw: () => el('ol', { class: 'ties', style }, cards()) };
  });
}

/**
 * @param {Board} board
 * @param {Stage} stage
 * @param {number} number a round of it, from 0
 * @returns {Slide[]}
 */
function knockoutSlides(board, stage, number) {
  const fits = (/** @type {Tie[]} */ ties) => board.seats === 2 && ties.length <= maxTiesInBracket;
  const title = stage.round_titles[number];
  const ties = stage.rounds[number];
  const bracket = { title: 'The bracket', draw: () => stageRounds(board, stage, { choice: { round: stage.rounds.findIndex(fits) } }) };
  if (fits(ties)) return [bracket];
  return [...tieSlides(title, board, ties), ...(stage.rounds.some(fits) ? [bracket] : [])];
}

/**
 * @param {Board} board
 * @returns {Slide}
 */
function podiumSlide(board) {
  const { standings } = board;
  /** @param {number} rank */
  const step = (rank) => {
    const names = standings.filter((place) => place.rank === rank).map(({ name }) => name);
    return names.length > 0 && el('li', { 'data-medal': rank },
      el('div', { class: 'medallists' },
        rank === 1 && icon('cup'),
        names.slice(0, maxNamesOnStep).map((name) => nameOf(name)),
        names.length > maxNamesOnStep && el('small', {}, `and ${names.length - maxNamesOnStep} more`)),
      el('div', { class: 'step' }, rank));
  };
  // Those who share a rank are all listed, or none of them.
  const others = standings.filter(({ rank }) => rank > 3 && rank < (standings[3 + runnersUp]?.rank ?? Infinity));
  const winners = standings.filter(({ rank }) => rank === 1);
  return {
    title: winners.length === 1 ? 'The winner' : 'The winners',
    draw: () => el('div', { class: 'ending' },
      el('ol', { class: 'steps', 'aria-label': 'Podium' }, [1, 2, 3].map(step)),
      others.length > 0 && el('ol', { class: 'runners-up' },
        others.map(({ rank, name }) => el('li', {}, el('span', { class: 'rank' }, rank), nameOf(name))))),
  };
}

/**
 * When the finals are decided, the podium is the last of these.
 * @param {Board} board
 * @param {FinalsState} finals
 * @returns {Slide[]}
 */
export function slidesOf(board, finals) {
  const { revealed, stages = [] } = finals;
  const round = Math.max(revealed - 1, 0);
  const index = stages[round] ?? 0;
  const stage = board.stages[index];
  const number = round - stages.indexOf(index);
  const places = stage.standings.length > 0 ? stage.standings : board.standings;
  if (isDecided(finals)) {
    // The table comes from the bottom up, and leaves out the podium.
    const hasTable = stage.format !== 'knockout' && places.length > 3 + runnersUp;
    const rest = hasTable ? tableSlides('The final standings', board, places.filter(({ rank }) => rank > 3)).reverse() : [];
    return [...rest, podiumSlide(board)];
  }
  const next = revealed > 0 && stages[revealed] !== index ? board.stages[stages[revealed]] : undefined;
  const through = next && new Set(next.standings.map(({ name }) => name));
  const cut = through && tableSlides(`${through.size} of ${places.length} go on`, board, places, through);
  if (stage.format === 'knockout') return [...knockoutSlides(board, stage, number), ...cut ?? []];
  const title = roundTitle(finals, round);
  const ties = tieSlides(title, board, stage.rounds[number + 1 - stage.first_round] ?? []);
  if (revealed === 0) return ties.length > 0 ? ties : tableSlides('The finalists', board, places);
  return [...cut ?? tableSlides(`After ${title.toLowerCase()}`, board, places), ...ties];
}
