// Stores tokens, the join code and the like in the browser.
import { Client, HttpError } from './client.js';

/**
 * The tokens 'team' and 'admin' are texts. The others are stored as JSON.
 * @typedef {'team' | 'admin' | 'team-name' | 'joining' | 'join-code' | 'links' | 'game'} Kind
 */

// The keys include the path, because several contests may share an origin.
const basePath = new URL('.', location.href).pathname;
/** @type {Map<Kind, string | null>} */
const withoutStorage = new Map();

/** @param {Kind} kind */
export function loadSecret(kind) {
  try {
    return localStorage.getItem(`arena-${kind}-${basePath}`);
  } catch {
    return withoutStorage.get(kind) ?? null;
  }
}

/**
 * @param {Kind} kind
 * @param {string | null} secret
 */
export function saveSecret(kind, secret) {
  try {
    if (secret === null) localStorage.removeItem(`arena-${kind}-${basePath}`);
    else localStorage.setItem(`arena-${kind}-${basePath}`, secret);
  } catch {
    withoutStorage.set(kind, secret);
  }
}

/** @param {Kind} kind */
export function loadValue(kind) {
  return JSON.parse(loadSecret(kind) ?? 'null');
}

/**
 * @param {Kind} kind
 * @param {unknown} value null removes it
 */
export function saveValue(kind, value) {
  saveSecret(kind, value === null ? null : JSON.stringify(value));
}

/** @param {() => void} listener is called when another tab changes a secret, or the Back button restores this page */
export function onSecretChange(listener) {
  addEventListener('storage', listener);
  addEventListener('pageshow', listener);
}

/** Returns the parameters after the link's #, and removes them from the address bar, which may be on a projector. */
export function takeFromLink() {
  const values = new URLSearchParams(location.hash.slice(1));
  if (location.hash !== '') history.replaceState(null, '', location.pathname);
  return values;
}

/**
 * Requests the path with that token. Returns null if the token is not accepted there.
 * @param {string | null} token
 * @param {string} path
 */
export async function getWithToken(token, path) {
  if (token === null || !/^\w+$/.test(token)) return null;
  try {
    return await new Client(token).get(path);
  } catch (error) {
    if (error instanceof HttpError && [401, 403, 404].includes(error.status)) return null;
    throw error;
  }
}
