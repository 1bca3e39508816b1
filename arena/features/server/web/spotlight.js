// Plays the games of the best, one after another.
import { anybody, Refusal } from './client.js';
import { el, fill } from './dom.js';
import { replayViewer } from './viewer.js';
/** @import { GameName, Part } from './site_types.js' */

const pauseAfterAGame = 4000;

export class Spotlight {
  element = el('section', { class: 'card spotlight', 'aria-label': 'Now playing', hidden: true });
  /** @type {{part: Part, games: GameName[]}} */
  #bill = { part: 'ladder', games: [] };
  #shown = 0;
  /** @type {object | null} */
  #current = null;

  /**
   * @param {Part} part
   * @param {GameName[]} games
   */
  offer(part, games) {
    // The ladder changes all the time, and its game may play to the end.
    const cutsIn = part === 'finals' || this.#bill.part === 'finals';
    this.#bill = { part, games };
    if (cutsIn) this.#shown = 0;
    if (cutsIn || this.#current === null) this.#playNext();
  }

  async #playNext() {
    const { part, games } = this.#bill;
    const mine = this.#current = games.length > 0 ? {} : null;
    const goOn = () => setTimeout(() => this.#current === mine && this.#playNext(), pauseAfterAGame);
    if (mine === null) return this.#display(null);
    try {
      const replay = await anybody.get('view/replay', { of: part, ...games[this.#shown++ % games.length] });
      if (this.#current === mine) this.#display(replayViewer(replay, { autoplay: true, onEnd: goOn }).element);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      goOn();
    }
  }

  /** @param {HTMLElement | null} viewer */
  #display(viewer) {
    fill(this.element, viewer);
    this.element.hidden = viewer === null;
  }
}
