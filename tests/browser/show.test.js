// The finals' show: a phone controls it, and the projector and a spectator's page follow.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { after, before, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { always, eventually, inOrderOfStrength, Server, shortRps } from '../server/support.js';
import { button, cutNames, launchBrowser, phone, press, tabBeside, visit } from './support.js';

let browser;
before(async () => browser = await launchBrowser());
after(() => browser.close());

const turnOn = async (projector) => Number(await projector.locator('.screen[data-turn]').getAttribute('data-turn'));

test('a game fills the screen, the phone controls it, and the score comes only after it', async (t) => {
  const server = await Server.start(t, shortRps, ['--format', 'knockout']);
  await server.field({ ann: inOrderOfStrength.ann, bob: inOrderOfStrength.bob });
  await server.admin.json('api/admin/freeze', {});
  await visit(browser, server.opening.admin_link, async (admin) => {
    const projector = await tabBeside(admin, `${server.address}projector`);
    await button(admin, 'Reveal: Final').waitFor();
    await server.controlShow('speed', { percent: 50 });
    await press(admin, 'Reveal: Final');
    await projector.locator('.lineup', { hasText: 'against' }).waitFor();
    await eventually(async () => await turnOn(projector) >= 1);
    assert.deepEqual(await projector.locator('.show').boundingBox(), { x: 0, y: 0, width: 1280, height: 720 });

    await press(admin, 'Pause');
    await projector.getByText('paused').waitFor();
    const paused = await turnOn(projector);
    await sleep(1200);
    assert.equal(await turnOn(projector), paused);
    // A projector that is opened late joins at the same moment.
    await projector.reload();
    assert.ok(Math.abs(await turnOn(projector) - paused) <= 1);
    const { revealed, show } = await server.finalsState();
    assert.deepEqual([revealed, show.match.result, (await server.anybody.json('api/finals')).games], [0, null, 0]);
    assert.equal(await projector.locator('.tie').count(), 0);

    await admin.getByLabel('Speed').selectOption('0.25×');
    await press(admin, 'Resume');
    await projector.getByText('0.25× speed').waitFor();
    await press(admin, 'Skip to the result');
    // Ann plays paper in three more rounds than Bob, in each of two games.
    assert.deepEqual((await projector.locator('.verdict .tie-side.won').innerText()).split(/\s+/), ['ann', 'won', '6']);
    assert.equal((await server.finalsState()).revealed, 0);
    await press(admin, 'Replay');
    assert.ok(await turnOn(projector) <= 1);

    await admin.getByLabel('Speed').selectOption('4×');
    await projector.getByLabel('Podium').locator('[data-medal="1"]').getByText('ann').waitFor();
    assert.equal(await projector.getByLabel('Podium').locator('[data-medal="2"] .name').innerText(), 'bob');
    assert.equal((await server.anybody.json('api/finals')).games, 2);
    await press(admin, 'Show again: Final');
    await projector.locator('.screen').waitFor();
    await press(admin, 'Stop the show');
    await projector.getByLabel('Podium').waitFor();
  }, phone);
});

test('a rehearsal needs no team, shows who goes on and a round of 32, and leaves nothing', async (t) => {
  const stages = '[[stage]]\nformat = "round-robin"\n[[stage]]\nformat = "knockout"\nbest = 32\n';
  const server = await Server.start(t, `[game]\nname = "rps"\nrounds = 30\n${stages}`, ['--rehearse', '40']);
  const { rounds } = await server.playedFinals();
  assert.deepEqual(rounds.slice(7, 10), ['Round 8 of 8', 'Round of 32', 'Round of 16']);
  await visit(browser, `${server.address}projector`, async (projector) => {
    await server.admin.json('api/admin/reveal', { rounds: 8 });
    await projector.getByText('32 of 40 go on').waitFor();
    await server.controlShow('pause');
    const through = [];
    for (const page of [1, 2]) {
      await projector.getByText(`Page ${page} of 2`).waitFor();
      through.push(...await projector.locator('.through .name').allTextContents());
      assert.deepEqual(await cutNames(projector), []);
      await server.controlShow('skip');
    }
    assert.equal(through.length, 32);
    await server.admin.json('api/admin/reveal', { rounds: 9 });
    await projector.getByRole('heading', { name: 'Round of 32' }).waitFor();
    assert.deepEqual((await projector.locator('.ties .name').allTextContents()).sort(), through.sort());
  }, { viewport: { width: 1280, height: 720 } });
  await server.stop();
  assert.deepEqual([fs.existsSync(server.opening.data), fs.existsSync(server.desk.at('results'))], [false, false]);
});

test('a round robin that is half revealed shows the figure that it is ranked by', async (t) => {
  const server = await Server.start(t);
  // With five, one sits out in each round, so totals and averages differ.
  await server.field({ ...inOrderOfStrength, eve: always.paper });
  await server.admin.json('api/admin/freeze', {});
  await server.playedFinals();
  await visit(browser, `${server.address}projector`, async (projector) => {
    for (const rounds of [2, 3, 4]) {
      await server.admin.json('api/admin/reveal', { rounds });
      await projector.getByText(`After round ${rounds} of 5 · Score a game`).waitFor();
      const shown = (await projector.locator('.places b').allTextContents()).map((text) => Number(text.replace('−', '-')));
      const { standings } = await server.anybody.json('api/finals');
      const averages = standings.map(({ score, wins, draws, losses }) => score / (wins + draws + losses)).sort((one, other) => other - one);
      assert.deepEqual(shown, averages.map((value) => Number(value.toFixed(2))));
    }
  });
});

test('a deadline with one bot has no finals and no winner', async (t) => {
  const server = await Server.start(t);
  await server.field({ ann: always.paper });
  await server.nearDeadline();
  await visit(browser, `${server.address}projector`, async (projector) => {
    await projector.getByRole('heading', { name: 'There are no finals' }).waitFor();
    assert.equal(await projector.locator('[data-medal]').count(), 0);
    const admin = await tabBeside(projector, server.opening.admin_link);
    admin.on('dialog', (dialog) => dialog.accept());
    await admin.getByText('fewer than two bots had entered').waitFor();
    await server.field({ bob: always.rock });
    await button(admin, 'Freeze again').click();
    await projector.getByRole('heading', { name: 'The finalists' }).waitFor();
  });
});
