// A whole hackathon in a real browser, from joining to the finals.
import assert from 'node:assert/strict';
import http from 'node:http';
import { once } from 'node:events';
import { after, before, test } from 'node:test';
import { always, botSource, eventually, Server, shortRps } from '../server/support.js';
import { button, cutNames, downloaded, houseBot, launchBrowser, phone, sourceFile, visit } from './support.js';

let browser;
before(async () => browser = await launchBrowser());
after(() => browser.close());

const markup = '<img src=x onerror=alert(1)>';

test('teams join and upload, the room watches, and the finals are revealed', async (t) => {
  const server = await Server.start(t, `name = "Spring hack"\n${shortRps}`, ['--format', 'knockout']);
  await visit(browser, server.opening.admin_link, async (admin) => {
    admin.on('dialog', (dialog) => dialog.accept());
    await button(admin, 'Make a join code').click();
    const joinLink = await admin.getByLabel('Join link').inputValue();
    assert.equal(new URL(admin.url()).hash, '');

    await admin.getByLabel('Add teams').fill('=bob\n\ncyd\ndan\n');
    await button(admin, 'Make their links').click();
    const sheet = String(await downloaded(admin, button(admin, 'Save as CSV')));
    assert.match(sheet, /^"'=bob","http/m);
    const others = [...sheet.matchAll(/token=(\w+)/g)].map(([, token]) => server.caller(token));
    await Promise.all(others.map((team) => team.upload(always.rock)));

    const projector = await admin.context().newPage();
    await projector.goto(`${server.address}projector`);
    await projector.locator('.race li').nth(2).waitFor();

    await visit(browser, joinLink, async (team) => {
      await team.getByLabel('Team name').fill(markup);
      await button(team, 'Join').click();
      await team.getByRole('heading', { name: `Team ${markup}` }).waitFor();
      assert.ok((await downloaded(team, team.getByRole('link', { name: 'C kit' }))).includes('my_bot/bot.c'));
      await team.getByLabel('Choose files').setInputFiles(sourceFile(always.paper));
      await team.getByText('Upload 1 is in play').waitFor();
      await team.getByLabel('Choose files').setInputFiles(sourceFile(botSource('return 0;', `#error ${markup}`)));
      await team.getByText('Upload 2 was turned down: compile-error. Upload 1 stays in play.').waitFor();
      await team.locator('pre', { hasText: `#error ${markup}` }).waitFor();

      const match = team.getByRole('row', { name: /^cyd 2 – 0 – 0 20/ });
      await button(match, 'Watch').click();
      assert.match(String(await downloaded(team, button(team, 'Download the record'))), /rounds/);
      await team.getByRole('dialog').getByRole('group', { name: 'Replay' }).press('End');
      assert.deepEqual(await team.locator('.plate b').allTextContents(), ['10', '−10']);
      await button(team, 'Close').click();

      await team.reload();
      await team.getByText('Upload 1 stays in play').waitFor();
      assert.equal(await team.evaluate(() => document.documentElement.scrollWidth <= innerWidth), true);
      assert.equal(await team.locator('img').count(), 0);
    }, { viewport: { width: 375, height: 700 } });

    await projector.locator('.race li', { hasText: markup }).locator('[data-medal="1"]').waitFor();
    await projector.getByRole('group', { name: 'Replay' }).waitFor();

    await button(admin, 'Freeze and play the finals').click();
    await projector.locator('header').getByText('The entries are frozen').first().waitFor();
    await button(admin, 'Reveal it without games').click();
    await projector.locator('.tie-side.won').nth(1).waitFor();
    assert.equal(await projector.getByLabel('Podium').count(), 0);
    await button(admin, 'Reveal: Final').click();
    await projector.locator('.lineup').getByText(markup).waitFor();
    await button(admin, 'Skip the rest of the round').click();
    await projector.getByLabel('Podium').locator('[data-medal="1"]').getByText(markup).waitFor();
    server.desk.write('finals.db', await downloaded(admin, button(admin, 'Download the results')));
    server.desk.arena('verify finals.db');

    await button(admin.getByRole('row', { name: /^cyd Upload 1/ }), 'Look').click();
    await admin.getByRole('dialog').getByText('Upload 1 is in play').waitFor();

    await admin.goto(server.address);
    const finals = admin.getByRole('region', { name: 'finals', exact: true });
    await finals.locator('a.tie').last().click();
    await admin.getByRole('dialog').getByRole('group', { name: 'Replay' }).waitFor();
    await button(admin, 'Close').click();
    await admin.getByRole('region', { name: 'ladder', exact: true }).getByRole('link', { name: 'dan' }).click();
    await admin.getByRole('row', { name: /^cyd 0 – 2 – 0/ }).waitFor();
    await finals.getByRole('link', { name: 'Full report' }).click();
    await admin.waitForURL(/finals\.html/);
    await admin.getByRole('table', { name: 'Standings' }).getByText(markup).waitFor();
  });
});

test('long names stay whole on a phone, and a team finds its own row', async (t) => {
  const server = await Server.start(t, '[game]\nname = "connect4"\n[tournament]\nformat = "knockout"\ngames = 2\n');
  const names = ['The Wholly Unabbreviated Team No. 1', 'W'.repeat(39) + '1', 'student_4177', 'student_4178'];
  const [team] = await server.field(Object.fromEntries(names.map((name) => [name, { 'bot.so': houseBot('fixed') }])));
  await server.admin.json('api/admin/freeze', {});
  await server.admin.json('api/admin/reveal', { rounds: (await server.playedFinals()).rounds.length });
  await server.ladder(12);
  await visit(browser, `${server.address}team#token=${team.token}`, async (page) => {
    const ladder = page.getByRole('region', { name: 'On the ladder' });
    await button(ladder.getByRole('row', { name: names[1] }), 'Watch a loss').click();
    await page.locator('dialog .plate').first().waitFor();
    assert.deepEqual(await cutNames(page), []);
    await page.goto(server.address);
    const own = page.getByRole('region', { name: 'ladder', exact: true }).locator('tr[aria-current="true"] th');
    assert.equal(await own.innerText(), names[0]);
    assert.deepEqual(await cutNames(page), []);
    await page.goto(server.opening.admin_link);
    await page.getByText('Finals: Upload 1').first().waitFor();
    assert.deepEqual(await cutNames(page), []);
    assert.equal(await page.locator('.listing').evaluate((box) => box.scrollWidth > box.clientWidth), false);
  }, phone);
});

test('a page outlives a restart, tells of a revoked link, and asks before it changes teams', async (t) => {
  const server = await Server.start(t);
  const [ann, bob] = await server.teams('ann', 'bob');
  await visit(browser, `${server.address}team#token=${ann.token}`, async (page) => {
    await page.getByRole('heading', { name: 'Team ann' }).waitFor();
    await server.stop('SIGKILL');
    await page.getByText('The server cannot be reached').waitFor();
    await server.restart();
    await page.getByText('The server cannot be reached').waitFor({ state: 'hidden' });

    server.desk.write('mine/bot.c', always.rock);
    server.desk.write('mine/build/CMakeCache.txt', 'x');
    server.desk.write('mine/build/large.o', 'x');
    await page.getByLabel('Choose a folder').setInputFiles(server.desk.at('mine'));
    await page.getByText('Upload 1 is in play').waitFor();
    assert.equal((await ann.json('api/team')).in_play.files, 'mine/bot.c, mine/build/CMakeCache.txt');
    const dataTransfer = await page.evaluateHandle((text) => {
      const dropped = new DataTransfer();
      dropped.items.add(new File([text], 'dropped.c'));
      return dropped;
    }, always.paper);
    await page.dispatchEvent('.dropzone', 'drop', { dataTransfer });
    await page.getByText('Upload 2 is in play').waitFor();

    const asked = page.waitForEvent('dialog');
    await page.evaluate((token) => void (location.hash = `token=${token}`), bob.token);
    assert.equal((await asked).message(), 'Leave the team "ann" for the team "bob"?');
    await (await asked).dismiss();
    await page.getByRole('heading', { name: 'Team ann' }).waitFor();

    await server.admin.json('api/admin/revoke', { name: 'ann' });
    await page.getByRole('alert').getByText('has been revoked').waitFor();
    await page.getByLabel('Its link or token').fill(bob.token);
    await button(page, 'Sign in').click();
    await page.getByRole('heading', { name: 'Team bob' }).waitFor();
  }, { expected: /Failed to load resource.*(ERR_|401)/ });
});

test('another site\'s page cannot join, even with the code', async (t) => {
  const server = await Server.start(t);
  const { code } = await server.admin.json('api/admin/open', {});
  const rival = http.createServer((request, response) => response.end()).listen(0, '127.0.0.1');
  t.after(() => rival.close());
  await once(rival, 'listening');
  const page = await browser.newPage();
  t.after(() => page.close());
  const statuses = [];
  page.on('response', (response) => response.url().endsWith('api/join') && statuses.push(response.status()));
  await page.goto(`http://127.0.0.1:${rival.address().port}/`);
  // A form can send JSON as plain text, with its = inside a string.
  await page.setContent(`<form method=post enctype=text/plain action="${server.address}api/join">
    <input name='{"code":"${code}","name":"a' value='b"}'><button>Go</button></form>`);
  await page.click('button');
  await eventually(() => statuses.length > 0);
  assert.deepEqual(statuses, [403]);
  assert.deepEqual((await server.admin.json('api/admin')).teams, []);
});
