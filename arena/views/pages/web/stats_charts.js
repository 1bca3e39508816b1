// The charts of one entrant, or of the two sides of a match.
import { el, nameOf, screenReaderText } from './dom.js';
import { sideMark } from './icons.js';
import { lineChart, runningSums, runningWinRates } from './line_chart.js';
import { duration, gamesIn, grouped, percent } from './words.js';
/** @import { Contest, Game, PlayStats } from './contest.js' */

const outcomes = ['won', 'drawn', 'lost'];

/**
 * @typedef {object} Bar
 * @property {number} length from 0 to 1
 * @property {string} text its value as text
 * @property {number} [side] a bar without a side is grey
 */

/**
 * @typedef {object} BarChart
 * @property {string} title
 * @property {{label: string, bars: Bar[]}[]} rows
 * @property {string[]} [names] the sides' names, if each row has one bar for each side
 * @property {string} [remark]
 */

/** @param {BarChart} chart */
function barChart({ title, rows, names = [], remark }) {
  const hasSides = names.length > 1;
  /** @param {Bar} bar */
  const barOf = ({ length, text, side }) =>
    el('div', { class: side === undefined ? 'bar' : `bar side-${side}`, style: { '--length': length } },
      hasSides && side !== undefined && [sideMark(side), screenReaderText(names[side])],
      el('span', { class: 'fill' }),
      text);
  return el('figure', { class: 'chart' },
    el('figcaption', {}, title),
    hasSides && el('div', { class: 'legend' }, names.map((name, side) => el('span', {}, sideMark(side), nameOf(name)))),
    el('dl', { class: 'bars' }, rows.flatMap(({ label, bars }) =>
      [el('dt', {}, nameOf(label)), el('dd', {}, bars.map(barOf))])),
    remark && el('p', { class: 'note' }, remark));
}

/** @param {number[]} numbers */
function total(numbers) {
  return numbers.reduce((sum, number) => sum + number, 0);
}

/**
 * @param {string} title
 * @param {PlayStats[]} sides
 * @param {[label: string, values: number[]][]} table each row has a value for each side
 * @param {(value: number) => string} format
 * @param {string} [remark]
 */
function comparisonChart(title, sides, table, format, remark) {
  const max = Math.max(...table.flatMap(([, values]) => values)) || 1;
  const rows = table.map(([label, values]) =>
    ({ label, bars: values.map((value, side) => ({ length: value / max, text: format(value), side })) }));
  return barChart({ title, rows, names: sides.map(({ name }) => name), remark });
}

/**
 * @param {Contest} contest
 * @param {PlayStats[]} sides
 */
function movesChart({ moveNames }, sides) {
  const moves = [...new Set(sides.flatMap((side) => [...side.moves.keys()]))].sort((one, other) => one - other);
  if (moves.length === 0) return null;
  /** @param {(side: PlayStats) => number} count */
  const shares = (count) =>
    sides.map((side) => count(side) / (total([...side.moves.values(), side.otherMoves]) || 1));
  /** @type {[string, number[]][]} */
  const table = moves.map((move) => [moveNames.get(move) ?? '', shares((side) => side.moves.get(move) ?? 0)]);
  const hasOthers = sides.some((side) => side.otherMoves > 0);
  if (hasOthers) table.push(['others', shares((side) => side.otherMoves)]);
  const remark = hasOthers ? 'A bot’s rarer moves count only among its others.' : undefined;
  return comparisonChart('Move frequencies', sides, table, (share) => percent(share, 1), remark);
}

/** @param {PlayStats[]} sides */
function roundsChart(sides) {
  if (total(sides[0].rounds) === 0) return null;
  /** @type {[string, number[]][]} */
  const table = outcomes.map((label, kind) => [label, sides.map(({ rounds }) => rounds[kind] / total(rounds))]);
  return comparisonChart('Rounds', sides, table, (share) => percent(share, 1));
}

/**
 * @param {Game[]} games
 * @param {number} side
 * @param {number} result
 */
function longestStreak(games, side, result) {
  let streak = 0;
  return games.reduce((longest, game) =>
    Math.max(longest, (streak = game.results[side] === result ? streak + 1 : 0)), 0);
}

/**
 * @param {PlayStats[]} sides
 * @param {Game[][]} matches
 */
function streaksChart(sides, matches) {
  const inRounds = total(sides[0].rounds) > 0;
  if (!inRounds && matches.flat().length === 0) return null;
  /** @type {[string, number[]][]} */
  const table = outcomes.map((label, kind) => [label, sides.map(({ streaks }, side) =>
    inRounds ? streaks[kind] : Math.max(...matches.map((games) => longestStreak(games, side, 1 - kind))))]);
  const remark = inRounds ? 'Rounds in a row, within one game.' : 'Games in a row, within one match.';
  return comparisonChart('Longest streaks', sides, table, grouped, remark);
}

/**
 * @param {Contest} contest
 * @param {PlayStats[]} sides
 */
function timeChart({ entrants, packed }, sides) {
  if (sides.every(({ seconds }) => seconds === 0)) return null;
  const perGame = (/** @type {PlayStats} */ side) => side.seconds / gamesIn(side.tally);
  const allTimes = entrants.filter(({ seconds }) => seconds > 0).map(perGame).sort((one, other) => one - other);
  // The scale is logarithmic, because the bots' times differ by many powers of ten.
  const logScale = (/** @type {number} */ seconds) => Math.log10(1 + seconds / 1e-6);
  /**
   * @param {string} label
   * @param {number} seconds
   * @param {number} [side]
   */
  const row = (label, seconds, side) => {
    const length = Math.min(logScale(seconds) / logScale(packed.game_time), 1);
    return { label, bars: [{ length, text: duration(seconds), side }] };
  };
  const rows = sides.map((stats, side) => row(stats.name, perGame(stats), side));
  if (allTimes.length > 2) rows.push(row('median bot', allTimes[Math.floor(allTimes.length / 2)]));
  rows.push(row('the limit', packed.game_time));
  const remark = 'Mean CPU time a game, on a log scale. It includes passing messages, ' +
    'and games that a bot played at once share their time evenly.';
  return barChart({ title: 'Time used', rows, remark });
}

/**
 * @param {Contest} contest
 * @param {PlayStats[]} sides one entrant, or both sides of a match
 * @param {Game[][]} matches their games, in the order of the charts
 * @param {(game: number) => string} [remark] describes a game; games count from 1
 */
export function statsCharts(contest, sides, matches, remark) {
  const games = matches.flat();
  /** @param {(side: number) => number[]} values */
  const chartOf = (values) =>
    ({ unit: 'game', remark, series: sides.map(({ name }, side) => ({ name, side, values: values(side) })) });
  const scores = chartOf((side) => runningSums(games.map((game) => game.scores[side])));
  const rates = chartOf((side) => runningWinRates(games.map((game) => game.results[side])));
  return [
    games.length > 0 && el('div', { class: 'charts large' },
      lineChart({ title: 'Running score', ...scores }).element,
      lineChart({ title: 'Running win rate', isShare: true, ...rates }).element),
    el('div', { class: 'charts' },
      movesChart(contest, sides), roundsChart(sides), streaksChart(sides, matches), timeChart(contest, sides)),
  ];
}
