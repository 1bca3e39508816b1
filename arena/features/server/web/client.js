// Sends requests to the server. Paths are relative, so that the server also works under a proxy's prefix.
import { el } from './dom.js';

// In milliseconds. Without a timeout, a request that hangs after a change of network would stop the page's updates.
const requestTimeout = 20_000;

export class HttpError extends Error {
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

/** Its methods throw HttpError. The token is never a cookie, so no other site can make the browser send it. */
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
    return (await this.#request(path, query, { signal: AbortSignal.timeout(requestTimeout) })).json();
  }

  /**
   * @param {string} path
   * @param {object} [form]
   */
  async post(path, form = {}) {
    const body = form instanceof FormData ? form : JSON.stringify(form);
    return (await this.#request(path, {}, { method: 'POST', body })).json();
  }

  /**
   * @param {string} name
   * @param {string} path
   * @param {Query} [query]
   */
  async download(name, path, query) {
    saveAs(name, await (await this.#request(path, query)).blob());
  }

  /**
   * @param {string} path
   * @param {Query} [query]
   * @param {RequestInit} [options]
   */
  async #request(path, query = {}, options = {}) {
    const pairs = Object.entries({ ...this.#query, ...query }).map(([key, value]) => [key, String(value)]);
    const address = pairs.length > 0 ? `${path}?${new URLSearchParams(pairs)}` : path;
    const headers = this.token === null ? undefined : { Authorization: `Bearer ${this.token}` };
    const response = await fetch(address, { ...options, headers }).catch(() => {
      throw new HttpError(0, 'The server cannot be reached. Check the network, and try again.');
    });
    if (response.ok) return response;
    const { error } = await response.json().catch(() => ({}));
    throw new HttpError(response.status, error ?? `The server answers with status ${response.status}. Tell the organiser.`);
  }
}

export const publicClient = new Client();
