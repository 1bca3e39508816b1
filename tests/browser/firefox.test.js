// The main paths in Firefox. Playwright drives only its own build of that, so this uses Puppeteer.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import puppeteer from 'puppeteer-core';
import { always, eventually, Server, shortRps } from '../server/support.js';
import { programOnPath } from './support.js';

const textOn = (page, selector = 'body') => page.evaluate((wanted) => document.querySelector(wanted)?.innerText ?? '', selector);
const sees = (page, pattern, selector) => eventually(async () => pattern.test(await textOn(page, selector)));

async function press(page, label) {
  await sleep(450);
  await page.locator(`::-p-xpath(//button[. = "${label}"][not(ancestor::fieldset[@disabled])][not(@aria-disabled)])`).click();
}

test('a team joins, uploads, practises and plays, and the finals are shown', async (t) => {
  const server = await Server.start(t, shortRps, ['--format', 'knockout']);
  await server.field({ bob: always.rock });
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: programOnPath('firefox-esr', 'firefox'),
    env: { ...process.env, HOME: server.desk.folder },
  });
  t.after(() => browser.close());
  const complaints = [];
  const page = await browser.newPage();
  page.on('console', (message) => ['error', 'warn'].includes(message.type()) && complaints.push(message.text()));
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('dialog', (dialog) => dialog.accept());
  await page.setViewport({ width: 1280, height: 720 });

  await page.goto((await server.admin.json('api/admin/open', {})).link);
  await page.locator('[name=name]').fill('Zoë');
  await press(page, 'Join');
  await sees(page, /Team Zoë/);
  server.desk.write('bot.c', always.paper);
  await (await page.$('input[type=file]')).uploadFile(server.desk.at('bot.c'));
  await sees(page, /Rank 1 of 2: 2 won/);
  await page.waitForSelector('[name=against] [value*=bob]');
  await page.select('[name=against]', '{"team":"bob"}');
  await press(page, 'Play and watch');
  await sees(page, /Move 10: paper/, 'dialog');

  await page.goto(`${server.address}play`);
  await press(page, 'New game');
  await press(page, 'scissors');
  await sees(page, /Human plays scissors/);

  await page.goto(server.opening.admin_link);
  await press(page, 'Freeze and play the finals');
  await press(page, 'Reveal: Final');
  await press(page, 'Pause');
  await sees(page, /paused/);
  await page.goto(`${server.address}projector`);
  await server.controlShow('speed', { percent: 50 });
  await server.controlShow('rewind');
  await sees(page, /Zoë plays paper/, '.commentary');
  await server.controlShow('pause');
  await server.controlShow('skip');
  await sees(page, /Zoë\s+won\s+20/, '.verdict');
  await server.controlShow('resume');
  await sees(page, /Zoë/, '[data-medal="1"]');
  await page.goto(`${server.address}finals.html#bot=bob&vs=Zo%C3%AB`);
  await sees(page, /−20 : 20/, '.final-score');
  assert.deepEqual(complaints, []);
});
