// Keeps a page at the server's present state, and says so when it is not. Only one update runs at a time, so an older
// answer never overwrites a newer one.
import { HttpError, publicClient } from './client.js';
import { el } from './dom.js';
import { showStaleness } from './messages.js';
import { patch, whole } from './patch.js';
import { returnToPlace } from './places.js';
/** @import { Child } from './dom.js' */
/** @import { ContestState, LiveElement } from './site_types.js' */

// These are in milliseconds.
const usualInterval = 1000;
const slowUpdate = 3000;

/** @type {(() => void)[]} */
let waiting = [];
let wake = () => {};
/** @type {Set<(contest: ContestState) => Promise<unknown>>} */
const followers = new Set();

/** Asks for an update at once. Resolves when one that began after this call has ended, even if it has failed. */
export function refresh() {
  return new Promise((resolve) => {
    waiting.push(() => resolve(undefined));
    wake();
  });
}

/**
 * Updates a dialog together with the page, until it closes.
 * @param {HTMLDialogElement} dialog
 * @param {(contest: ContestState) => Promise<unknown>} update
 */
export function keepDialogLive(dialog, update) {
  /** @param {ContestState} contest */
  const follow = async (contest) => (dialog.isConnected ? update(contest) : followers.delete(follow));
  followers.add(follow);
}

/** @param {LiveElement} page */
export async function keepLive(page) {
  for (const event of ['online', 'pageshow', 'storage', 'visibilitychange']) addEventListener(event, refresh);
  /** @type {Date | undefined} */
  let updatedAt;
  /** @param {string} cause */
  const warn = (cause) => showStaleness(`${cause} ${updatedAt ? `This page is as of ${updatedAt.toLocaleTimeString()}, and` : 'This page'} keeps trying.`);
  for (;;) {
    const began = performance.now();
    const served = waiting;
    waiting = [];
    const timer = setTimeout(() => warn('The server is slow to answer.'), slowUpdate);
    try {
      const contest = await publicClient.get('api/contest');
      await page.update(contest);
      for (const follow of followers) await follow(contest);
      showStaleness('');
      if (!updatedAt) returnToPlace();
      updatedAt = new Date();
    } catch (error) {
      if (!(error instanceof HttpError)) reportError(error);
      warn(error instanceof HttpError && error.status !== 0 ? error.message : 'The server cannot be reached.');
    }
    clearTimeout(timer);
    for (const resolve of served) resolve();
    if (waiting.length > 0) continue;
    await new Promise((resolve) => {
      wake = () => resolve(undefined);
      setTimeout(wake, (page.interval?.() ?? usualInterval) - (performance.now() - began));
    });
  }
}

/** A part of a page that is drawn again only when its data changes, and then in place. */
export class Region {
  element = whole(el('div', { class: 'stack' }));
  #drawn = '';

  /**
   * @param {unknown} data
   * @param {() => Child | Child[] | Promise<Child | Child[]>} draw
   */
  async show(data, draw) {
    const key = JSON.stringify([data]);
    if (key === this.#drawn) return;
    this.#drawn = key;
    try {
      const children = await draw();
      if (key === this.#drawn) patch(this.element, children);
    } catch (error) {
      this.#drawn = '';
      throw error;
    }
  }
}
