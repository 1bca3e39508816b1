// Draws a line chart. The plot stretches, and its labels are ordinary text, so it fits any width.
import { el, fill, nameOf, svg } from './dom.js';
import { sideMark } from './icons.js';
import { grouped, percent } from './words.js';

/**
 * @typedef {object} LineChart
 * @property {string} title
 * @property {string} unit the unit of the horizontal axis, such as "game"
 * @property {{name: string, side: number, values: number[]}[]} series the values after 0, 1, 2, ... units
 * @property {boolean} [isShare] the values are from 0 to 1
 * @property {number} [first] the first value that is drawn; 1 for shares, and otherwise 0
 * @property {(index: number) => string} [remark] describes a point
 */

const maxPoints = 500;

/**
 * Returns a few round numbers for the axis. Their range includes all the values and zero.
 * @param {number[]} values
 */
function ticksFor(values) {
  const min = values.reduce((one, other) => Math.min(one, other), 0);
  const max = values.reduce((one, other) => Math.max(one, other), min === 0 ? 1 : 0);
  const rough = Math.max((max - min) / 6, 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(min / step);
  return Array.from({ length: Math.ceil(max / step) - first + 1 }, (_, index) => (first + index) * step);
}

/**
 * The result's `show` moves the chart's cursor. While the pointer is over the plot, the cursor follows that.
 * @param {LineChart} chart
 */
export function lineChart({ title, unit, series, isShare = false, first = isShare ? 1 : 0, remark }) {
  const last = series[0].values.length - 1;
  const ticks = isShare ? [0, 0.25, 0.5, 0.75, 1] : ticksFor(series.flatMap(({ values }) => values));
  const format = isShare ? percent : grouped;
  const top = ticks[ticks.length - 1];
  const xOf = (/** @type {number} */ index) => index / Math.max(last, 1);
  const yOf = (/** @type {number} */ value) => (top - value) / (top - ticks[0]);

  const points = Math.min(last - first, maxPoints);
  const indices = Array.from({ length: points + 1 }, (_, count) =>
    first + Math.round((count * (last - first)) / Math.max(points, 1)));
  const lines = series.map(({ side, values }) =>
    svg('polyline', {
      class: `side-${side}`,
      points: indices.map((index) => `${1000 * xOf(index)},${1000 * yOf(values[index])}`).join(' '),
    }));
  const gridLines = ticks.map((tick) =>
    el('div', { class: tick === (isShare ? 0.5 : 0) ? 'tick level' : 'tick', style: { top: percent(yOf(tick), 2) } },
      el('span', {}, format(tick))));

  const cursor = el('div', { class: 'cursor' });
  const legend = el('div', { class: 'legend' });
  const place = el('span');
  /** @param {number} index */
  function point(index) {
    const hasValue = index >= first;
    cursor.style.left = percent(xOf(index), 2);
    fill(cursor, series.map(({ side, values }) =>
      hasValue && el('span', { class: `mark side-${side}`, style: { top: percent(yOf(values[index]), 2) } })));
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
    gridLines, svg('svg', { viewBox: '0 0 1000 1000', preserveAspectRatio: 'none' }, lines), cursor);
  const maxTickLength = Math.max(...ticks.map((tick) => format(tick).length));
  const element = el('figure', { class: 'chart', style: { '--tick-width': `${maxTickLength + 1}ch` } },
    el('figcaption', {}, title),
    legend,
    plot,
    el('div', { class: 'axis' }, el('span', {}, 0), place, el('span', {}, grouped(last))));
  point(last);
  return { element, show: (/** @type {number} */ index) => point((shown = index)) };
}

/**
 * Returns the sum after each number, starting with 0: [2, 3] gives [0, 2, 5].
 * @param {number[]} numbers
 */
export function runningSums(numbers) {
  let sum = 0;
  return [0, ...numbers.map((number) => (sum += number))];
}

/**
 * Returns the win rate after each result, as runningSums does. A draw counts as half a win.
 * @param {number[]} results each 1, 0 or -1
 */
export function runningWinRates(results) {
  return runningSums(results).map((lead, count) => 0.5 + lead / (2 * Math.max(count, 1)));
}
