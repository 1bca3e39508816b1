// A box that uploads files as soon as they are chosen or dropped.
import { ErrorNotice } from './controls.js';
import { el, fill } from './dom.js';
import { grouped } from './words.js';

/** @typedef {[path: string, file: File]} Chosen */

// The server would ignore these folders, and they can be far larger than the bot.
const unwanted = /(^|\/)(\.[^/]*|__MACOSX|__pycache__|venv|arena-kit|CMakeFiles|node_modules|build|target)\//;

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Chosen[]>}
 */
async function filesWithin(entry) {
  const path = entry.fullPath.slice(1);
  if (entry.isFile) {
    return [[path, await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject))]];
  }
  if (isUnwanted(`${path}/`)) return [];
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {Chosen[]} */
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (some.length === 0) return found;
    found.push(...(await Promise.all(some.map(filesWithin))).flat());
  }
}

/**
 * Checks only the subfolders, because the chosen folder itself may have any name.
 * @param {string} path
 */
function isUnwanted(path) {
  return unwanted.test(path.slice(path.indexOf('/') + 1));
}

/**
 * @param {number} maxBytes
 * @param {(form: FormData) => Promise<unknown>} send
 */
export function uploadBox(maxBytes, send) {
  const errors = new ErrorNotice();
  const instruction = 'Drop a source, a library, a folder or a zip here';
  const message = el('p', {}, instruction);

  /** @param {Chosen[] | Promise<Chosen[]>} chosen */
  const take = (chosen) => errors.attempt(async () => {
    const files = (await chosen).filter(([path]) => !isUnwanted(path));
    if (files.reduce((sum, [, file]) => sum + file.size, 0) > maxBytes) {
      throw new Error(`That is more than the limit of ${grouped(maxBytes / 1024)} KiB. Choose the bot's own files alone.`);
    }
    const form = new FormData();
    for (const [path, file] of files) form.append('file', file, path);
    fill(message, 'Sending…');
    await send(form).finally(() => fill(message, instruction));
  });

  /**
   * @param {string} label
   * @param {boolean} isFolder
   */
  function chooser(label, isFolder) {
    const input = el('input', { type: 'file', class: 'spoken', multiple: true, webkitdirectory: isFolder });
    input.addEventListener('change', async () => {
      const files = [...input.files ?? []];
      if (files.length > 0) await take(files.map((file) => [file.webkitRelativePath || file.name, file]));
      input.value = ''; // otherwise choosing the same file again would fire no event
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

  /** @type {HTMLElement} */
  const box = el('div', {
    class: 'dropzone',
    ondrop,
    ondragover: (event) => {
      event.preventDefault();
      box.classList.add('over');
    },
    ondragleave: () => box.classList.remove('over'),
  }, message, el('div', { class: 'toolbar' }, chooser('Choose files', false), chooser('Choose a folder', true)));
  return el('div', { class: 'stack' }, box, errors.element);
}
