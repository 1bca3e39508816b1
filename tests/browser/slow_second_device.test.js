// A phone on another network: it has no secure context, and its link can go down.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { test } from 'node:test';
import { always, Server, shortRps } from '../server/support.js';
import { button, Desk, launchBrowser, phone, press, programOnPath, sourceFile, visit } from './support.js';

const ip = (line) => execFileSync('ip', line.split(' '));

test('a second device joins and runs the show, and outlives a loss of its network', { skip: process.getuid() !== 0 && 'only root can make a network namespace' }, async (t) => {
  const [space, near, far] = ['arena', 'near', 'far'].map((name) => `${name}${process.pid}`);
  ip(`netns add ${space}`);
  t.after(() => ip(`netns delete ${space}`));
  // These addresses are set aside for tests of networks (RFC 2544).
  ip(`link add ${near} type veth peer name ${far} netns ${space}`);
  ip(`address add 198.18.7.1/30 dev ${near}`);
  ip(`link set ${near} up`);
  ip(`-n ${space} address add 198.18.7.2/30 dev ${far}`);
  ip(`-n ${space} link set ${far} up`);
  const desk = new Desk();
  desk.write('chromium', `#!/bin/sh\nexec ip netns exec ${space} ${programOnPath('chromium')} "$@"\n`);
  fs.chmodSync(desk.at('chromium'), 0o755);
  const [device, laptop] = [await launchBrowser(desk.at('chromium')), await launchBrowser()];
  t.after(() => Promise.all([device.close(), laptop.close()]));

  const server = await Server.start(t, shortRps, ['--format', 'knockout', '--listen', '198.18.7.1']);
  server.address = server.opening.url;
  await server.field({ bob: always.rock });
  await visit(device, (await server.admin.json('api/admin/open', {})).link, async (page) => {
    page.on('dialog', (dialog) => dialog.accept());
    assert.equal(await page.evaluate(() => isSecureContext), false);
    await page.getByLabel('Team name').fill('ann');
    await button(page, 'Join').tap();
    await page.getByLabel('Choose files').setInputFiles(sourceFile(always.paper));
    await page.getByText('Rank 1 of 2').waitFor();

    await page.goto(server.opening.admin_link);
    await press(page, 'Freeze and play the finals');
    await visit(laptop, `${server.address}projector`, async (projector) => {
      await press(page, 'Reveal: Final');
      await press(page, 'Pause');
      await projector.getByText('paused').waitFor();
      // The device's own link stays up, as when its packets are lost somewhere on the way.
      ip(`address delete 198.18.7.1/30 dev ${near}`);
      await page.getByText('This page is as of').waitFor();
      await press(page, 'Skip to the result');
      ip(`address add 198.18.7.1/30 dev ${near}`);
      await projector.locator('.verdict').waitFor();
      await page.getByText('This page is as of').waitFor({ state: 'hidden' });
      await press(page, 'Next');
      await projector.getByLabel('Podium').locator('[data-medal="1"]').getByText('ann').waitFor();
    }, { expected: /Failed to load resource.*ERR_/ });
  }, { ...phone, expected: /Failed to load resource.*ERR_/ });
});
