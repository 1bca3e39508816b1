// Replays games between the ladder's best bots on the projector, one after another.
import { HttpError, publicClient } from './client.js';
import { el, fill } from './dom.js';
import { replayViewer } from './viewer.js';
/** @import { GameName } from './site_types.js' */

// These times are in milliseconds.
const pauseAfterGame = 4000;
const maxTime = 75_000;

export class Spotlight {
  element = el('section', { class: 'card spotlight', 'aria-label': 'Now playing', hidden: true });
  /** @type {GameName[]} */
  #games = [];
  #shown = 0;
  /** @type {object | null} */
  #current = null;

  /** @param {GameName[]} games the ladder changes all the time, so these do not interrupt a replay */
  offer(games) {
    this.#games = games;
    if (this.#current === null || games.length === 0) this.#playNext();
  }

  async #playNext() {
    const games = this.#games;
    const request = this.#current = games.length > 0 ? {} : null;
    const playNextSoon = () => setTimeout(() => this.#current === request && this.#playNext(), pauseAfterGame);
    if (request === null) return this.#display(null);
    try {
      const replay = await publicClient.get('view/replay', games[this.#shown++ % games.length]);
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
