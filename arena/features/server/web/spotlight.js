// Replays games between the best bots on the projector, one after another.
import { HttpError, publicClient } from './client.js';
import { el, fill } from './dom.js';
import { replayViewer } from './viewer.js';
/** @import { GameName, Part } from './site_types.js' */

// These times are in milliseconds.
const pauseAfterGame = 4000;
const maxTime = 75_000;

export class Spotlight {
  element = el('section', { class: 'card spotlight', 'aria-label': 'Now playing', hidden: true });
  /** @type {{part: Part, games: GameName[]}} */
  #playlist = { part: 'ladder', games: [] };
  #shown = 0;
  /** @type {object | null} */
  #current = null;

  /**
   * @param {Part} part
   * @param {GameName[]} games
   */
  offer(part, games) {
    // The ladder changes all the time, so its updates do not interrupt a replay.
    const interrupts = part === 'finals' || this.#playlist.part === 'finals';
    this.#playlist = { part, games };
    if (interrupts) this.#shown = 0;
    if (interrupts || this.#current === null) this.#playNext();
  }

  async #playNext() {
    const { part, games } = this.#playlist;
    const request = this.#current = games.length > 0 ? {} : null;
    const playNextSoon = () => setTimeout(() => this.#current === request && this.#playNext(), pauseAfterGame);
    if (request === null) return this.#display(null);
    try {
      const replay = await publicClient.get('view/replay', { of: part, ...games[this.#shown++ % games.length] });
      if (this.#current === request) this.#display(replayViewer(replay, { autoplay: true, maxTime, onEnd: playNextSoon }).element);
    } catch (error) {
      if (!(error instanceof HttpError)) throw error;
      playNextSoon();
    }
  }

  /** @param {HTMLElement | null} viewer */
  #display(viewer) {
    fill(this.element, viewer);
    this.element.hidden = viewer === null;
  }
}
