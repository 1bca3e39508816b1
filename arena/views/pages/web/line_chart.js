// The plot stretches, and its labels are ordinary text, so it needs no measuring at any width.
import { el, fill, nameOf, svg } from './dom.js';
import { sideMark } from './icons.js';
import { grouped, percent } from './words.js';

/**
 * @typedef {object} LineChart
 * @property {string} title
 * @property {string} unit of the horizontal axis, such as "game"
 * @property {{name: string, side: number, values: number[]}[]} series after 0, 1, 2... of those
 * @property {boolean} [isShare] from 0 to 1, which says nothing after 0
 * @property {(index: number) => string} [remark] on a point
 */

const mostPoints = 500;

/**
 * A few round numbers that reach over all the values, and zero.
 * @param {number[]} values
 */
function ticksFor(values) {
  const least = values.reduce((one, other) => Math.min(one, other), 0);
  const most = values.reduce((one, other) => Math.max(one, other), least === 0 ? 1 : 0);
  const rough = Math.max((most - least) / 6, 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(least / step);
  return Array.from({ length: Math.ceil(most / step) - first + 1 }, (_, index) => (first + index) * step);
}

/**
 * `show` moves its cursor. So does the pointer, while it is over the plot.
 * @param {LineChart} chart
 */
export function lineChart({ title, unit, series, isShare = false, remark }) {
  const first = isShare ? 1 : 0;
  const last = series[0].values.length - 1;
  const ticks = isShare ? [0, 0.25, 0.5, 0.75, 1] : ticksFor(series.flatMap(({ values }) => values));
  const format = isShare ? percent : grouped;
  const top = ticks[ticks.length - 1];
  const across = (/** @type {number} */ index) => index / Math.max(last, 1);
  const down = (/** @type {number} */ value) => (top - value) / (top - ticks[0]);

  const points = Math.min(last - first, mostPoints);
  const indices = Array.from({ length: points + 1 }, (_, count) =>
    first + Math.round((count * (last - first)) / Math.max(points, 1)));
  const lines = series.map(({ side, values }) =>
    svg('polyline', {
      class: `side-${side}`,
      points: indices.map((index) => `${1000 * across(index)},${1000 * down(values[index])}`).join(' '),
    }));
  const rules = ticks.map((tick) =>
    el('div', { class: tick === (isShare ? 0.5 : 0) ? 'tick level' : 'tick', style: { top: percent(down(tick), 2) } },
      el('span', {}, format(tick))));

  const cursor = el('div', { class: 'cursor' });
  const legend = el('div', { class: 'legend' });
  const place = el('span');
  /** @param {number} index */
  function point(index) {
    const hasValue = index >= first;
    cursor.style.left = percent(across(index), 2);
    fill(cursor, series.map(({ side, values }) =>
      hasValue && el('span', { class: `mark side-${side}`, style: { top: percent(down(values[index]), 2) } })));
    fill(legend, series.map(({ name, side, values }) =>
      el('span', {}, sideMark(side), nameOf(name), el('b', {}, hasValue ? format(values[index]) : '–'))));
    fill(place, `after ${unit} ${grouped(index)}`, index > 0 && remark?.(index));
  }

  let shown = last;
  /** @param {PointerEvent} event */
  const onpointermove = (event) => {
    const { left, width } = plot.getBoundingClientRect();
    point(Math.max(0, Math.min(last, Math.round((last * (event.clientX - left)) / width))));
  };
  const plot = el('div', { class: 'plot', 'aria-hidden': 'true', onpointermove, onpointerleave: () => point(shown) },
    rules, svg('svg', { viewBox: '0 0 1000 1000', preserveAspectRatio: 'none' }, lines), cursor);
  const longestTick = Math.max(...ticks.map((tick) => format(tick).length));
  const element = el('figure', { class: 'chart', style: { '--tick-width': `${longestTick + 1}ch` } },
    el('figcaption', {}, title),
    legend,
    plot,
    el('div', { class: 'axis' }, el('span', {}, 0), place, el('span', {}, grouped(last))));
  point(last);
  return { element, show: (/** @type {number} */ index) => point((shown = index)) };
}

/**
 * The sums of none, one, two and so on of the numbers.
 * @param {number[]} numbers
 */
export function runningSums(numbers) {
  let sum = 0;
  return [0, ...numbers.map((number) => (sum += number))];
}

/**
 * Likewise the shares of wins, with a draw as half.
 * @param {number[]} results each 1, 0 or -1
 */
export function runningWinRates(results) {
  return runningSums(results).map((lead, count) => 0.5 + lead / (2 * Math.max(count, 1)));
}
