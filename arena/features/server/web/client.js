// Asks the server. Paths are relative, so that it can live under a proxy's prefix.
import { el } from './dom.js';

// A request that a change of network has left hanging would stop a page's updates.
const patience = 20_000;

export class Refusal extends Error {
  /**
   * @param {number} status 0 if no answer came
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** @typedef {Record<string, string | number>} Query */

/**
 * @param {string} name
 * @param {Blob} contents
 */
export function saveAs(name, contents) {
  const href = URL.createObjectURL(contents);
  el('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Its methods throw Refusal. A token is never a cookie, so no other site can have it sent. */
export class Client {
  #query;

  /**
   * @param {string | null} [token]
   * @param {Query} [query] for every request
   */
  constructor(token = null, query = {}) {
    this.token = token;
    this.#query = query;
  }

  /**
   * @param {string} path
   * @param {Query} [query]
   */
  async get(path, query) {
    return (await this.#ask(path, query, { signal: AbortSignal.timeout(patience) })).json();
  }

  /**
   * @param {string} path
   * @param {object} [form]
   */
  async post(path, form = {}) {
    const body = form instanceof FormData ? form : JSON.stringify(form);
    return (await this.#ask(path, {}, { method: 'POST', body })).json();
  }

  /**
   * @param {string} name
   * @param {string} path
   * @param {Query} [query]
   */
  async download(name, path, query) {
    saveAs(name, await (await this.#ask(path, query)).blob());
  }

  /**
   * @param {string} path
   * @param {Query} [query]
   * @param {RequestInit} [options]
   */
  async #ask(path, query = {}, options = {}) {
    const pairs = Object.entries({ ...this.#query, ...query }).map(([key, value]) => [key, String(value)]);
    const address = pairs.length > 0 ? `${path}?${new URLSearchParams(pairs)}` : path;
    const headers = this.token === null ? undefined : { Authorization: `Bearer ${this.token}` };
    const response = await fetch(address, { ...options, headers }).catch(() => {
      throw new Refusal(0, 'The server cannot be reached. Check the network, and try again.');
    });
    if (response.ok) return response;
    const { error } = await response.json().catch(() => ({}));
    throw new Refusal(response.status, error ?? `The server answers with status ${response.status}. Tell the organiser.`);
  }
}

export const anybody = new Client();
