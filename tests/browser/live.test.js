// Pages show the present state, keep the reader's place, and survive a bad network.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { always, botSource, eventually, formOf, Server, shortRps, sleeper } from '../server/support.js';
import { button, downloaded, launchBrowser, phone, press, sourceFile, tabBeside, visit } from './support.js';

let browser;
before(async () => browser = await launchBrowser());
after(() => browser.close());

const lost = /Failed to load resource.*ERR_/;

/** The server gets the next requests and does their work, but their answers never come. */
const loseAnswers = (page, pattern, times) => page.route(pattern, async (route) => {
  await route.fetch();
  await route.abort();
}, { times });

const isInView = (locator) => locator.evaluate((element) => {
  const { top, bottom } = element.getBoundingClientRect();
  return top >= 0 && bottom <= innerHeight;
});

test('a team whose answers to Join are all lost still gets in, after a reload and a restart', async (t) => {
  const server = await Server.start(t);
  await visit(browser, (await server.admin.json('api/admin/open', {})).link, async (page) => {
    await loseAnswers(page, '**/api/join', 3);
    await page.getByLabel('Team name').fill('Zebras');
    await button(page, 'Join').dblclick();
    await page.getByRole('alert').getByText('did not answer').waitFor();
    await server.admin.json('api/admin/close', {});
    await server.stop('SIGKILL');
    await server.restart();
    await page.reload();
    await page.getByLabel('Join code').fill('forgotten');
    await button(page, 'Join').click();
    await page.getByRole('heading', { name: 'Team Zebras' }).waitFor();
    assert.equal((await server.admin.json('api/admin')).teams.length, 1);
  }, { ...phone, expected: lost });
});

test('a lost answer or a hung request is tried again, and its work is done once', async (t) => {
  const server = await Server.start(t);
  await visit(browser, server.opening.admin_link, async (admin) => {
    admin.on('dialog', (dialog) => dialog.accept());
    await loseAnswers(admin, '**/api/admin/teams', 1);
    await admin.getByLabel('Add teams').fill('ann\nbob');
    await button(admin, 'Make their links').click();
    const ann = server.caller((await admin.getByLabel('Link of ann').inputValue()).split('=')[1]);
    assert.equal((await ann.json('api/team')).name, 'ann');

    // The old token is no longer valid when this request comes again.
    await loseAnswers(admin, '**/api/admin/link', 1);
    await button(admin, 'Replace them all').click();
    server.admin.token = (await admin.getByLabel('Admin link', { exact: true }).and(admin.locator('input')).inputValue()).split('=')[1];
    assert.equal((await server.admin.json('api/admin')).teams.length, 2);

    await admin.route('**/api/admin/play', () => {}, { times: 1 });
    await admin.route('**/api/contest', () => {}, { times: 1 });
    await button(admin, 'Switch it off').click();
    await admin.getByText(/slow to answer\. This page is as of/).waitFor();
    await button(admin, 'Switch it on').waitFor();
    await admin.getByText('This page is as of').waitFor({ state: 'hidden' });

    await admin.getByLabel('Add teams').fill('ann');
    await admin.getByLabel('Add teams').evaluate((names) => {
      names.form.requestSubmit();
      scrollTo(0, 0);
    });
    const error = admin.getByRole('alert').getByText('is taken');
    assert.ok(await isInView(error));
    await press(admin, 'Make a join code');
    await error.waitFor({ state: 'detached' });
  }, { ...phone, expected: /Failed to load resource.*(ERR_|401|409)/ });
});

test('an upload shows its progress, and can be cancelled', async (t) => {
  const server = await Server.start(t);
  const [ann] = await server.teams('ann');
  await visit(browser, `${server.address}team#token=${ann.token}`, async (page) => {
    await button(page, 'Sign out').waitFor();
    const network = await page.context().newCDPSession(page);
    const limitTo = (bytes) => network.send('Network.emulateNetworkConditions', { offline: false, latency: 0, downloadThroughput: -1, uploadThroughput: bytes });
    await network.send('Network.enable');
    await limitTo(200_000);
    await page.getByLabel('Choose files').setInputFiles(sourceFile(`${always.rock}//${'x'.repeat(8_000_000)}`));
    await eventually(() => page.getByRole('progressbar').evaluate((bar) => bar.position > 0 && bar.position < 1));
    await button(page, 'Cancel').click();
    await page.getByRole('alert').getByText('was cancelled').waitFor();
    await limitTo(-1);
    await page.getByLabel('Choose files').setInputFiles(sourceFile(always.rock));
    await page.getByText('Upload 1 is in play').waitFor();
    assert.equal(await page.getByRole('alert').innerText(), '');
  });
});

test('a replaced code and a revoked link go from every device, and unsaved links outlive Back', async (t) => {
  const server = await Server.start(t);
  await visit(browser, server.opening.admin_link, async (admin) => {
    await admin.getByLabel('Add teams').fill('ann\nbob');
    await button(admin, 'Make their links').click();
    await press(admin, 'Make a join code');
    const link = await admin.getByRole('link', { name: 'Project the code' }).evaluate(({ href }) => href);
    const own = await tabBeside(admin, link);
    await visit(browser, link, async (other) => {
      await other.locator('.join-code').waitFor();
      const { code } = await server.admin.json('api/admin/open', {});
      await other.locator('.join-code').waitFor({ state: 'detached' });
      for (const page of [admin, own]) await page.locator('.join-code', { hasText: code }).waitFor();
    });
    await admin.getByRole('link', { name: 'Standings' }).click();
    await server.admin.json('api/admin/revoke', { name: 'bob' });
    await admin.goBack();
    await admin.getByLabel('Link of ann').waitFor();
    await admin.getByLabel('Link of bob').waitFor({ state: 'detached' });
    assert.doesNotMatch(String(await downloaded(admin, button(admin, 'Save as CSV'))), /bob/);

    await server.admin.json('api/admin/deadline', { deadline: '2999-03-14T12:00:00Z' });
    await admin.getByRole('region', { name: 'Finals' }).getByText('Mar 14, 2999').waitFor();
    await admin.goto(`${server.address}teem`);
    await admin.getByRole('heading', { name: 'This page cannot be shown' }).waitFor();
    await admin.getByRole('link', { name: 'Go to the front page' }).click();
    await admin.getByText('Nobody has entered yet').waitFor();
  }, { timezoneId: 'UTC', locale: 'en-US', expected: /Failed to load resource.*404/ });
});

test('open details, the focus and a typed text stay while the ladder changes, and each game has a record', async (t) => {
  const server = await Server.start(t, `${shortRps.replace('rounds = 10', 'rounds = 24')}`);
  // It crashes when it has seen a password, which no test game has.
  const password = '"2010221101200212"';
  const brittle = botSource(`int made = arena_moves_made(turn), same = 0;
    for (int at = 0; at < 16 && made > 16; ++at) same += arena_their_move(turn, made - 1 - at) == ${password}[at] - '0';
    if (same == 16) __builtin_trap();
    return 1;`);
  const [ann, , cyd] = await server.field({ ann: brittle, bob: botSource(`return ${password}[arena_moves_made(turn) % 16] - '0';`), cyd: always.scissors });
  await visit(browser, `${server.address}team#token=${ann.token}`, async (page) => {
    const summary = page.getByText('Forfeited 2. The first against this bot: crash');
    await summary.click();
    await page.getByLabel('Against').selectOption('cyd');
    await page.getByRole('row', { name: /^cyd 0 – 0 – 2/ }).waitFor();
    await cyd.upload(always.rock);
    const match = page.getByRole('row', { name: /^cyd 2 – 0 – 0/ });
    await button(match, 'Watch').waitFor();
    assert.deepEqual(await summary.evaluate((element) => [element.parentElement.open, element === document.activeElement]), [true, true]);
    assert.equal(await page.getByLabel('Against').inputValue(), '{"team":"cyd"}');

    await button(match, 'Watch').click();
    await page.getByRole('dialog').getByLabel('Game', { exact: true }).selectOption('Game 2: won');
    const record = await downloaded(page, button(page, 'Download the record'));
    assert.equal(record.fileName, 'ladder-cyd-2.txt');
    assert.match(String(record), /seat 1/);
    await cyd.upload(always.scissors);
    await page.getByText(/^0 – 0 – 2$/).nth(1).waitFor();
    await page.getByRole('dialog').getByLabel('Game', { exact: true }).selectOption('Game 1: won');
    await page.getByRole('dialog').getByRole('alert').getByText('has been replaced').waitFor();
  }, { expected: /Failed to load resource.*409/ });
});

test('a page says which upload entered the finals, and what new limits have done', async (t) => {
  const server = await Server.start(t, shortRps, ['--load-time', '1h']);
  const hungry = botSource('static volatile char table[40 << 20]; for (int at = 0; at < 40 << 20; at += 4096) table[at] = 1; return 1;');
  const [ann, bob] = await server.field({ ann: hungry, bob: always.rock });
  await bob.json('api/upload', formOf(sleeper));
  await server.admin.json('api/admin/freeze', {});
  await ann.upload(`${hungry}// later`);
  await visit(browser, `${server.address}team#token=${ann.token}`, async (page) => {
    await page.getByText('Upload 2 came after the entries were closed').waitFor();
    await page.getByText('Upload 1 is your entry in the finals').waitFor();
    assert.equal(await page.getByText('is in play').count(), 0);
    const admin = await tabBeside(page, server.opening.admin_link);
    await admin.getByText('Waiting for the verdicts of bob (upload 2).').waitFor();
    const projector = await tabBeside(page, `${server.address}projector`);
    await projector.getByText('The last uploads are being checked').waitFor();
    assert.equal(await projector.locator('[data-medal]').count(), 0);

    await ann.upload(botSource('return no_such_name;'));
    await server.stop('SIGKILL');
    await server.restart(['--memory', '20MiB', '--load-time', '300ms']);
    await page.getByText('limits have changed, and upload 2 no longer passes: memory').waitFor();
    await page.getByText('Rules and limits', { exact: true }).click();
    await page.getByRole('row', { name: 'Memory 20MiB' }).waitFor();
  }, { expected: lost });
});
