// The charts of what becomes of a population of the entrants.
import { el } from './dom.js';
import { note, section } from './layout.js';
import { lineChart } from './line_chart.js';
import { counted, grouped } from './words.js';
/** @import { Evolution, Populations } from './types.js' */

/** @param {Populations} populations */
export function populationsSection({ ecological, moran, population, runs }) {
  // An entrant has the same colour in both charts, as far as there are colours.
  const names = ecological.leaders.map(([name]) => name);
  const free = names.flatMap((name, side) => (moran.leaders.some(([other]) => other === name) ? [] : [side]));
  /** @param {string} name */
  const sideOf = (name) => (names.includes(name) ? names.indexOf(name) : free.shift() ?? 0);
  /**
   * @param {string} title
   * @param {Evolution} evolution
   */
  const chart = (title, { leaders }) => lineChart({
    title,
    unit: 'generation',
    isShare: true,
    first: 0,
    series: leaders.map(([name, values]) => ({ name, side: sideOf(name), values })),
  }).element;
  return section('Populations',
    el('p', {}, 'All bots start with the same share of a population. Those that earn more in it have more offspring.'),
    el('div', { class: 'charts large' },
      chart('Ecological: an endless population', ecological),
      chart(`Moran: ${counted(population, 'member')}, the mean of ${counted(runs, 'run')}`, moran)),
    note('A chart ends when its shares no longer change.',
      ecological.others > 0 && ` It leaves out the ${grouped(ecological.others)} whose shares stay smallest.`));
}
