// Whoever sits down at the same browser next finds no secret, and no way back in.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { always, Server } from '../server/support.js';
import { button, launchBrowser, tabBeside, visit } from './support.js';

let browser;
before(async () => browser = await launchBrowser());
after(() => browser.close());

/** All that the page, its fields, its address and its storage hold. */
const contentsOf = (page) => page.evaluate(() => JSON.stringify([
  new XMLSerializer().serializeToString(document), [...document.querySelectorAll('input')].map(({ value }) => value),
  location.href, history.state, { ...localStorage }, { ...sessionStorage },
]));

test('a team that signs out leaves nothing in the form, the address, another tab or Back', async (t) => {
  const server = await Server.start(t);
  const [ann] = await server.field({ ann: always.paper, bob: always.rock });
  await server.ladder(2);
  const link = `${server.address}team#token=${ann.token}`;
  await visit(browser, `${server.address}team`, async (page) => {
    page.on('dialog', (dialog) => dialog.accept());
    await page.getByLabel('Its link or token').fill(link);
    await button(page, 'Sign in').click();
    await page.getByRole('heading', { name: 'Team ann' }).waitFor();
    const [watching, gone] = [await tabBeside(page, link), await tabBeside(page, link)];
    await button(watching, 'Watch').click();
    await watching.getByRole('dialog').waitFor();
    await gone.getByRole('link', { name: 'Standings' }).click();
    await gone.getByRole('link', { name: 'Your team' }).waitFor();

    await button(page, 'Sign out').click();
    await gone.getByRole('link', { name: 'Join' }).waitFor();
    await gone.goBack();
    for (const tab of [page, watching, gone]) {
      await button(tab, 'Sign in').waitFor();
      assert.doesNotMatch(await contentsOf(tab), new RegExp(`${ann.token}|<dialog|Upload 1`));
    }
  });
});

test('a team that has joined with the code leaves neither code nor name', async (t) => {
  const server = await Server.start(t);
  const { link, code } = await server.admin.json('api/admin/open', {});
  await visit(browser, link, async (page) => {
    page.on('dialog', (dialog) => dialog.accept());
    await page.getByLabel('Team name').fill('Zebras');
    await button(page, 'Join').click();
    await button(page, 'Sign out').click();
    await button(page, 'Join').waitFor();
    assert.doesNotMatch(await contentsOf(page), new RegExp(`${code}|Zebras`));
  });
});

test('an organiser who signs out leaves no link, join code or team\'s page in any tab', async (t) => {
  const server = await Server.start(t);
  await visit(browser, server.opening.admin_link, async (page) => {
    await button(page, 'Make a join code').click();
    const code = await page.locator('.join-code').textContent();
    const [other, gone] = [await tabBeside(page, server.opening.admin_link), await tabBeside(page, server.opening.admin_link)];
    await other.getByLabel('Add teams').fill('ann');
    await button(other, 'Make their links').click();
    await button(other, 'Look').click();
    await button(gone, 'Sign out').waitFor();
    await gone.getByRole('link', { name: 'Standings' }).click();

    await button(page, 'Sign out').click();
    await gone.getByRole('link', { name: 'Admin' }).waitFor({ state: 'hidden' });
    await gone.goBack();
    for (const tab of [page, other, gone]) {
      await tab.getByRole('heading', { name: 'For the organiser' }).waitFor();
      assert.doesNotMatch(await contentsOf(tab), new RegExp(`${server.admin.token}|${code}|token=|<dialog`));
    }
  });
});
