// axe finds nothing wrong with any page, in either theme.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import axe from 'axe-core';
import { always, botSource, inOrderOfStrength, Server, shortRps } from '../server/support.js';
import { button, launchBrowser, phone, press, visit } from './support.js';

const browser = await launchBrowser();
after(() => browser.close());

async function violationsOn(page) {
  await page.evaluate(`${axe.source}; undefined`);
  const found = [];
  for (const theme of ['light', 'dark']) {
    const { violations } = await page.evaluate((name) => {
      document.documentElement.dataset.theme = name;
      return window.axe.run({ resultTypes: ['violations'], preload: false });
    }, theme);
    found.push(...violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${theme}, ${id}: ${target}`)));
  }
  return found;
}

test('every page of the server, and the report', async (t) => {
  const server = await Server.start(t, shortRps, ['--format', 'knockout']);
  const [ann] = await server.field(inOrderOfStrength);
  await ann.upload(always.paper);
  await ann.upload(botSource('return no_such_name;'));
  await server.admin.json('api/admin/open', {});
  await server.admin.json('api/admin/freeze', {});
  await server.playedFinals();
  await visit(browser, `${server.address}team`, async (page) => {
    const found = [];
    const check = async (what, locator) => {
      await locator.first().waitFor();
      found.push(...(await violationsOn(page)).map((line) => `${what}: ${line}`));
    };
    await check('joining', button(page, 'Join'));
    await page.goto(`${server.address}play`);
    await button(page, 'New game').click();
    await check('playing', button(page, 'rock'));
    await page.goto(`${server.address}team#token=${ann.token}`);
    await check('a team', button(page, 'Watch'));
    await button(page, 'Play and watch').click();
    await page.getByRole('group', { name: 'Replay' }).press('End');
    await check('practice', page.locator('.notes'));
    await page.goto(server.opening.admin_link);
    await press(page, 'Reveal: Semi-finals');
    await press(page, 'Pause');
    await check('the remote control', button(page, 'Resume'));

    await page.setViewportSize({ width: 1280, height: 720 });
    await page.goto(`${server.address}projector`);
    await server.controlShow('rewind');
    await server.controlShow('pause');
    await check('a game of the show', page.locator('.scene .screen'));
    await server.controlShow('skip');
    await check('a result', page.locator('.verdict'));
    await server.admin.json('api/admin/reveal', { rounds: 1 });
    await check('the bracket', page.locator('.bracket'));
    await server.admin.json('api/admin/reveal', { rounds: 2 });
    await check('the podium', page.getByLabel('Podium'));
    await server.admin.json('api/admin/projector', { show: 'ladder' });
    await check('the ladder', page.locator('.spotlight .viewer'));
    await page.goto(server.address);
    await check('the front page', page.getByRole('table'));
    for (const view of ['', '#bot=ann', '#bot=ann&vs=bob']) {
      await page.goto(`${server.address}ladder.html${view}`);
      await check(`the report${view}`, page.locator('h1'));
    }
    assert.deepEqual(found, []);

    await page.evaluate(() => document.querySelector('main').append(document.createElement('button')));
    assert.match((await violationsOn(page)).join(), /button-name/);
  }, { ...phone, reducedMotion: 'reduce' });
});
