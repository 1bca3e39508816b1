// Stores tokens and the join code in the browser.
import { Client, HttpError } from './client.js';

/** @typedef {'team' | 'admin' | 'code'} Kind */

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

/** @param {() => void} listener is called when another tab changes a secret, or the Back button restores this page */
export function onSecretChange(listener) {
  addEventListener('storage', listener);
  addEventListener('pageshow', listener);
}

/**
 * Returns a parameter after the link's #, and removes it from the address bar, which may be on a projector.
 * @param {string} name
 */
export function takeFromLink(name) {
  const value = new URLSearchParams(location.hash.slice(1)).get(name);
  if (value !== null) history.replaceState(null, '', location.pathname);
  return value;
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
