// The remote control of the finals' show.
import { attempt, button } from './actions.js';
import { field, option } from './controls.js';
import { el, nameOf } from './dom.js';
import { roundTitle } from './status.js';
/** @import { Client } from './client.js' */
/** @import { FinalsState, ShowState } from './site_types.js' */

const speeds = [0.25, 0.5, 1, 2, 4];

/**
 * @param {Client} client
 * @param {FinalsState} finals
 * @param {ShowState} show
 */
export function showControls(client, finals, { scene, scene_id: id, position, length, speed, paused, match }) {
  /** @type {(action: string, more?: object) => () => Promise<unknown>} */
  const send = (action, more) => () => client.post('view/show', { action, ...more });
  const pause = button(paused ? 'Resume' : 'Pause', send(paused ? 'resume' : 'pause'), { key: 'pause' });
  const skip = send('skip', { scene: id });
  if (match === null) {
    return el('div', { class: 'stack', role: 'group', 'aria-label': 'The projector’s pages', 'data-key': 'pages' },
      el('p', { class: 'note' }, 'If the results need several pages, the projector turns them by itself.'),
      el('div', { class: 'remote' }, pause, button('Next page', skip), button('First page', send('rewind'))));
  }
  const sceneText = { names: 'The names', game: 'The game', result: 'The result', summary: '' }[scene];
  const onchange = (/** @type {{currentTarget: HTMLSelectElement}} */ { currentTarget: select }) =>
    attempt(send('speed', { percent: 100 * Number(select.value) }));
  return el('div', { class: 'stack', role: 'group', 'aria-label': 'The show', 'data-key': 'match' },
    el('p', {}, el('b', {}, `${roundTitle(finals, match.round)}, match ${match.index + 1} of ${match.count}: `),
      match.names.flatMap((name, index) => [index > 0 && ', ', nameOf(name)])),
    el('label', { class: 'field' }, el('span', {}, sceneText, paused && ', paused'), el('progress', { max: length, value: position })),
    el('div', { class: 'remote' },
      pause, button(scene === 'result' ? 'Next' : 'Skip to the result', skip, { key: 'skip' }), button('Replay', send('rewind'))),
    el('div', { class: 'toolbar ends' },
      field('Speed', el('select', { onchange, 'data-key': speed }, speeds.map((each) => option(each, `${each}×`, each === speed)))),
      button('Stop the show', send('stop'))));
}
