// What browser tests share: a folder with the arena, and a Chromium that notices every complaint.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

export const sourceDir = fileURLToPath(new URL('../..', import.meta.url));
export const buildDir = process.env.ARENA_BUILD_DIR ?? path.join(sourceDir, 'build');
export const program = process.env.ARENA_PROGRAM ?? path.join(buildDir, 'bin/arena');

export const houseBot = (name) => fs.readFileSync(path.join(buildDir, 'lib/arena/bots', `${name}.so`));

/** A user's empty folder, which is removed when the tests end. */
export class Desk {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), 'arena-browser-'));
  environment = { ...process.env, XDG_CACHE_HOME: this.at('.cache') };

  constructor() {
    process.on('exit', () => fs.rmSync(this.folder, { recursive: true, force: true }));
  }

  at(name) {
    return path.join(this.folder, name);
  }

  /** `name` may end in a fragment. */
  url(name) {
    return new URL(name, pathToFileURL(this.at('/'))).href;
  }

  write(name, contents) {
    fs.mkdirSync(path.dirname(this.at(name)), { recursive: true });
    fs.writeFileSync(this.at(name), contents);
  }

  copyHouseBot(bot, name) {
    this.write(name, houseBot(bot));
  }

  /** Gives its output, and throws unless it ends with status 0. A text is split at spaces. */
  arena(line) {
    const words = Array.isArray(line) ? line : line.split(' ');
    const options = { cwd: this.folder, env: this.environment, encoding: 'utf8', stdio: 'pipe', maxBuffer: Infinity };
    return execFileSync(program, words, options);
  }

  json(line) {
    return JSON.parse(this.arena(Array.isArray(line) ? [...line, '--json'] : `${line} --json`));
  }
}

export function programOnPath(...names) {
  const found = (process.env.PATH ?? '').split(path.delimiter)
    .flatMap((folder) => names.map((name) => path.join(folder, name)))
    .find((file) => fs.existsSync(file));
  assert.ok(found, `There is no ${names[0]} on PATH. \`./dev test\` installs it.`);
  return found;
}

export const button = (page, name) => page.getByRole('button', { name, exact: true });

/** Two taps in quick succession would count as a double tap. */
export async function press(page, name) {
  await sleep(450);
  await button(page, name).click();
}

export const phone = { viewport: { width: 390, height: 780 }, hasTouch: true };

export const sourceFile = (text, name = 'bot.c') => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });

export async function downloaded(page, control) {
  const [download] = await Promise.all([page.waitForEvent('download'), control.click()]);
  return Object.assign(fs.readFileSync(await download.path()), { fileName: download.suggestedFilename() });
}

/** Opens a page in the same browser, as a second tab. */
export async function tabBeside(page, url, size = { width: 1280, height: 720 }) {
  const tab = await page.context().newPage();
  await tab.setViewportSize(size);
  await tab.goto(url);
  return tab;
}

/** Returns each name that is not wholly inside all boxes around it, and says if the page is wider than the screen. */
export const cutNames = (page) => page.evaluate(() => [
  ...document.documentElement.scrollWidth > innerWidth ? ['the page is too wide'] : [],
  ...[...document.querySelectorAll('main .name, dialog .name')].filter((name) => {
    const range = document.createRange();
    range.selectNodeContents(name);
    const text = range.getBoundingClientRect();
    const isOnProjector = name.closest('.projector') !== null;
    for (let box = name; box !== document.body && text.width > 0; box = box.parentElement) {
      const { overflowX } = getComputedStyle(box);
      const { left, right, top, bottom } = box.getBoundingClientRect();
      if (overflowX === 'auto' && box.matches('.bracket') && !isOnProjector) return false;
      const clips = overflowX !== 'visible' || box.matches('.scene, .places li');
      if (clips && (text.left < left - 2 || text.right > right + 2)) return true;
      if (clips && isOnProjector && (text.top < top - 4 || text.bottom > bottom + 4)) return true;
    }
    return false;
  }).map((name) => name.textContent),
]);

export function launchBrowser(executablePath = programOnPath('chromium', 'chromium-browser')) {
  return chromium.launch({
    executablePath,
    args: ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'],
  });
}

/**
 * Opens the URL in a context of its own, and gives the page to `use`. Then it fails if the page
 * logged an error or a warning, threw, or asked for anything from another origin; a file, for anything.
 * `expected` matches complaints that are no fault. Other options are Playwright's, for the context.
 */
export async function visit(browser, url, use, { expected, ...options } = {}) {
  const context = await browser.newContext(options);
  const { protocol, origin } = new URL(url);
  const isOwn = (request) =>
    protocol === 'file:'
      ? request.isNavigationRequest() && request.url().startsWith(protocol)
      : new URL(request.url()).origin === origin;
  const complaints = [];
  context.on('console', (message) => ['error', 'warning'].includes(message.type()) && complaints.push(message.text()));
  context.on('weberror', (error) => complaints.push(error.error().stack));
  context.on('request', (request) => isOwn(request) || complaints.push(`A request for ${request.url()}`));
  try {
    const page = await context.newPage();
    await page.goto(url);
    return await use(page);
  } finally {
    await context.close();
    // Also after another failure, of which these are the likely cause.
    assert.deepEqual(complaints.filter((complaint) => !expected?.test(complaint)), []);
  }
}
