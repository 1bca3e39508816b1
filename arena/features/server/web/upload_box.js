// A box that uploads files as soon as they are chosen or dropped. The server says which of them it needs.
import { attempt } from './actions.js';
import { el } from './dom.js';
/** @import { Client } from './client.js' */

/** @typedef {[path: string, file: File]} Chosen */

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Chosen[]>}
 */
async function filesWithin(entry) {
  if (entry.isFile) {
    // A link that leads nowhere cannot be read, and is left out as the browser's own chooser does.
    return new Promise((resolve) =>
      /** @type {FileSystemFileEntry} */ (entry).file((file) => resolve([[entry.fullPath.slice(1), file]]), () => resolve([])));
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {Chosen[][]} */
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (some.length === 0) return found.flat();
    found.push(...await Promise.all(some.map(filesWithin)));
  }
}

/** @param {Client} client */
export function uploadBox(client) {
  /** @type {AbortController | null} */
  let sending = null;
  const progress = el('progress', { 'aria-label': 'Sending' });
  const cancel = () => sending?.abort(new Error('The upload was cancelled. If all of it had been sent already, it appears in the list.'));
  const busy = el('div', { class: 'toolbar', hidden: true }, 'Sending…', progress, el('button', { type: 'button', onclick: cancel }, 'Cancel'));

  /**
   * @param {Chosen[]} chosen
   * @param {AbortSignal} signal
   */
  async function send(chosen, signal) {
    const listing = { files: chosen.map(([path, file]) => [path, file.size]) };
    const wanted = new Set(await client.post('view/wanted', listing, { signal }));
    const form = new FormData();
    for (const [path, file] of chosen) if (wanted.has(path)) form.append('file', file, path);
    await client.post('api/upload', form, { signal, onProgress: (share) => progress.value = share });
  }

  /** @param {Chosen[] | Promise<Chosen[]>} chosen */
  const take = (chosen) => attempt(async () => {
    if (sending !== null) throw new Error('An upload is still being sent. Wait for it, or cancel it.');
    const { signal } = sending = new AbortController();
    progress.removeAttribute('value');
    [ready.hidden, busy.hidden] = [true, false];
    try {
      await send(await chosen, signal);
    } finally {
      sending = null;
      [ready.hidden, busy.hidden] = [false, true];
    }
  });

  /**
   * @param {string} label
   * @param {boolean} isFolder
   */
  function chooser(label, isFolder) {
    const input = el('input', { type: 'file', class: 'spoken', multiple: true, webkitdirectory: isFolder });
    input.addEventListener('change', () => {
      const files = [...input.files ?? []];
      input.value = ''; // otherwise choosing the same file again would fire no event
      if (files.length > 0) take(files.map((file) => [file.webkitRelativePath || file.name, file]));
    });
    return el('label', { class: isFolder ? 'button' : 'button primary' }, label, input);
  }

  /** @param {DragEvent} event */
  function ondrop(event) {
    event.preventDefault();
    box.classList.remove('over');
    const found = [...event.dataTransfer?.items ?? []].map(/** @returns {Chosen[] | Promise<Chosen[]>} */ (item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry ? filesWithin(entry) : file ? [[file.name, file]] : [];
    });
    take(Promise.all(found).then((lists) => lists.flat()));
  }

  const ready = el('div', { class: 'stack' },
    el('p', {}, 'Drop a source, a library, a folder or a zip here'),
    el('div', { class: 'toolbar' }, chooser('Choose files', false), chooser('Choose a folder', true)));
  /** @type {HTMLElement} */
  const box = el('div', {
    class: 'dropzone',
    ondrop,
    ondragover: (event) => {
      event.preventDefault();
      box.classList.add('over');
    },
    ondragleave: () => box.classList.remove('over'),
  }, ready, busy);
  return box;
}
