// A team improves its bot with nothing but its page, and a newcomer plays a house bot.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { always, botSource, Server } from '../server/support.js';
import { button, cutNames, downloaded, launchBrowser, phone, press, visit } from './support.js';

let browser;
before(async () => browser = await launchBrowser());
after(() => browser.close());

test('a team reads the rules, watches a game with its own output, compares uploads, and goes back', async (t) => {
  const server = await Server.start(t);
  const talker = botSource('printf("<b>round</b> %d\\n", (int)arena_moves_made(turn) + 1); return 1;', '#include <stdio.h>');
  const [ann] = await server.field({ ann: talker, bob: always.rock });
  await ann.upload(always.scissors);
  await visit(browser, `${server.address}team#token=${ann.token}`, async (page) => {
    page.on('dialog', (dialog) => dialog.accept());
    await page.getByText('Rules and limits', { exact: true }).click();
    await page.getByRole('row', { name: 'rounds 10' }).waitFor();
    await page.getByRole('row', { name: 'A move 100ms of CPU time' }).waitFor();

    await page.getByLabel('Your bot').and(page.locator('select')).selectOption('Upload 1');
    await page.getByLabel('Against').selectOption('bob');
    await button(page, 'Play and watch').tap();
    const viewer = page.getByRole('dialog').getByRole('group', { name: 'Replay' });
    await viewer.press('Home');
    for (let turn = 0; turn < 3; ++turn) await viewer.press('ArrowRight');
    assert.match(await page.locator('.notes [aria-current="true"]').innerText(), /^Move 3: paper\s+[\d.]+ [mµn]s\s+<b>round<\/b> 3\s*$/);
    assert.deepEqual(await page.locator('.plate b').allTextContents(), ['3', '−3']);
    assert.deepEqual(await cutNames(page), []);
    server.desk.write('record.txt', await downloaded(page, button(page, 'Download the record')));
    server.desk.write('bot.c', talker);
    server.desk.arena('debug bot.c record.txt');
    await button(page, 'Close').click();
    await page.getByText('Upload 1 against bob: won, score +10.').waitFor();

    // Against rock, scissors score -10 in a game and paper 10.
    await press(page, 'Compare');
    await page.getByText('Upload 2 is weaker than upload 1. In 400 games against the same opponents, it was behind by 20.0 a game').waitFor({ timeout: 120_000 });
    await press(page, '1');
    await press(page, 'Go back to this upload');
    await page.getByText('Upload 3 is in play').waitFor();
    await page.getByText('Rank 1 of 2: 2 won, 0 drawn, 0 lost').waitFor();
  }, phone);
});

test('a newcomer plays a house bot by tapping the board, until the organiser switches that off', async (t) => {
  const server = await Server.start(t, '[game]\nname = "connect4"\n[serve]\nladder_house = ["fixed:move=0"]\n');
  await visit(browser, `${server.address}play`, async (page) => {
    await page.getByText('four in a row').waitFor();
    await page.getByLabel('Against').selectOption('fixed:move=0');
    await button(page, 'New game').tap();
    for (let disc = 1; disc <= 4; ++disc) {
      await page.locator('.spots [data-move="3"]').tap();
      await page.locator('.grid .square.side-0').nth(disc - 1).waitFor();
      if (disc === 2) await page.reload();
    }
    await page.getByText('You have won!').waitFor();
    assert.equal(await page.locator('.grid .square.side-1').count(), 3);

    await page.getByLabel('Against').selectOption('fixed:move=0');
    await page.getByLabel('Seat').selectOption('second');
    await press(page, 'New game');
    await page.getByText('fixed:move=0 plays 0.').waitFor();
    await press(page, '6');
    await page.locator('.grid .square.side-1').nth(1).waitFor();
    await server.admin.json('api/admin/play', { allowed: false });
    await page.getByText('The organiser has switched off').waitFor();
    await page.getByText('The game was stopped').waitFor();
  }, phone);
});

test('a newcomer gives orders, and is told what is wrong with them', async (t) => {
  const server = await Server.start(t, '[game]\nname = "harvest"\nturns = 2\n');
  await visit(browser, `${server.address}play`, async (page) => {
    await button(page, 'New game').click();
    await page.getByText('Turn 0 of 2').waitFor();
    await button(page, 'up').click();
    await button(page, 'Give these orders').click();
    await page.getByRole('alert').getByText('These orders are illegal').waitFor();
    await page.getByLabel('Your orders').fill('worker up');
    await press(page, 'Give these orders');
    await page.getByText('Turn 1 of 2. You are seat 0, with 10 in the bank').waitFor();
    await press(page, 'Give random orders');
    await page.getByText(/You have (won|lost)|It is a draw/).waitFor();
  }, { expected: /Failed to load resource.*400/ });
});
