// Sends requests to the server. Paths are relative, so that the server also works under a proxy's prefix.
import { el } from './dom.js';

// A request is given up after this many milliseconds in which nothing has moved, as after a change of network.
const silenceLimits = { GET: 6000, POST: 6000, upload: 30_000 };
// A request that changes something is sent this often, if no answer comes. The server does it only once.
const triesOfPost = 3;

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
 * @typedef {object} PostOptions
 * @property {string} [id] the same id makes it the same request
 * @property {AbortSignal} [signal] cancels it, which throws the signal's reason
 * @property {(share: number) => void} [onProgress] gets how much has been sent, from 0 to 1
 */

export function randomId() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, '0')).join('');
}

/**
 * @param {string} name
 * @param {Blob} contents
 */
export function saveAs(name, contents) {
  const href = URL.createObjectURL(contents);
  el('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Unlike fetch, XMLHttpRequest tells how an upload is getting on.
 * @param {XMLHttpRequest} request is open
 * @param {string | FormData | null} body
 * @param {number} silenceLimit
 * @param {PostOptions} options
 * @returns {Promise<void>} the request's status is 0 if no answer came
 */
function exchange(request, body, silenceLimit, { signal, onProgress }) {
  return new Promise((resolve) => {
    const abort = () => request.abort();
    let timer = setTimeout(abort, silenceLimit);
    const allowMoreTime = () => {
      clearTimeout(timer);
      timer = setTimeout(abort, silenceLimit);
    };
    request.onprogress = allowMoreTime;
    request.upload.onprogress = ({ loaded, total }) => {
      allowMoreTime();
      onProgress?.(loaded / total);
    };
    request.onloadend = () => resolve(clearTimeout(timer));
    signal?.addEventListener('abort', abort);
    request.send(body);
  });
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
    return JSON.parse(await (await this.#request(path, query)).text());
  }

  /**
   * @param {string} path
   * @param {object} [form]
   * @param {PostOptions} [options]
   */
  async post(path, form = {}, options = {}) {
    const body = form instanceof FormData ? form : JSON.stringify(form);
    const same = { id: randomId(), ...options };
    for (let tries = 1; ; ++tries) {
      try {
        return JSON.parse(await (await this.#request(path, {}, body, same)).text());
      } catch (error) {
        if (!(error instanceof HttpError) || error.status !== 0) throw error;
        if (tries === triesOfPost) {
          throw new HttpError(0, 'The server did not answer. Check the network, and try again unless the page shows that it was done.');
        }
        await new Promise((resolve) => setTimeout(resolve, 500 * tries));
      }
    }
  }

  /**
   * @param {string} name
   * @param {string} path
   * @param {Query} [query]
   */
  async download(name, path, query) {
    saveAs(name, await this.#request(path, query));
  }

  /**
   * @param {string} path
   * @param {Query} [query]
   * @param {string | FormData | null} [body]
   * @param {PostOptions} [options]
   * @returns {Promise<Blob>}
   */
  async #request(path, query = {}, body = null, options = {}) {
    const pairs = Object.entries({ ...this.#query, ...query }).map(([key, value]) => [key, String(value)]);
    const method = body === null ? 'GET' : 'POST';
    const request = new XMLHttpRequest();
    request.open(method, pairs.length > 0 ? `${path}?${new URLSearchParams(pairs)}` : path);
    request.responseType = 'blob';
    if (this.token !== null) request.setRequestHeader('Authorization', `Bearer ${this.token}`);
    if (options.id) request.setRequestHeader('Arena-Request', options.id);
    options.signal?.throwIfAborted();
    await exchange(request, body, silenceLimits[body instanceof FormData ? 'upload' : method], options);
    options.signal?.throwIfAborted();
    const { status, response } = request;
    // A proxy answers with 502 or 504 in place of a server that has not.
    if ([0, 502, 504].includes(status)) throw new HttpError(0, 'The server cannot be reached. Check the network, and try again.');
    if (status < 400) return response;
    const isOwn = request.getResponseHeader('Content-Type') === 'application/json';
    throw new HttpError(status, isOwn ? JSON.parse(await response.text()).error : `The server answers with status ${status}. Tell the organiser.`);
  }
}

export const publicClient = new Client();
