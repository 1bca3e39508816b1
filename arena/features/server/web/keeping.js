// The secrets that this browser keeps.
import { Client, Refusal } from './client.js';

/** @typedef {'team' | 'admin' | 'code'} Kind */

// Several contests may share an origin.
const place = new URL('.', location.href).pathname;
/** @type {Map<Kind, string | null>} */
const withoutStorage = new Map();

/** @param {Kind} kind */
export function kept(kind) {
  try {
    return localStorage.getItem(`arena-${kind}-${place}`);
  } catch {
    return withoutStorage.get(kind) ?? null;
  }
}

/**
 * @param {Kind} kind
 * @param {string | null} secret
 */
export function keep(kind, secret) {
  try {
    if (secret === null) localStorage.removeItem(`arena-${kind}-${place}`);
    else localStorage.setItem(`arena-${kind}-${place}`, secret);
  } catch {
    withoutStorage.set(kind, secret);
  }
}

/** @param {() => void} follow is called when another tab changes a secret, or Back brings this page back */
export function whenKeptChanges(follow) {
  addEventListener('storage', follow);
  addEventListener('pageshow', follow);
}

/**
 * What the link holds after its #. That leaves the address bar, which may be on a projector.
 * @param {string} name
 */
export function takeFromLink(name) {
  const value = new URLSearchParams(location.hash.slice(1)).get(name);
  if (value !== null) history.replaceState(null, '', location.pathname);
  return value;
}

/**
 * What the path answers to that token, or null if it is not accepted there.
 * @param {string | null} token
 * @param {string} path
 */
export async function answerTo(token, path) {
  if (token === null || !/^\w+$/.test(token)) return null;
  try {
    return await new Client(token).get(path);
  } catch (error) {
    if (error instanceof Refusal && [401, 403, 404].includes(error.status)) return null;
    throw error;
  }
}
