// The organiser reveals the finals from a phone, and makes mistakes.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { eventually, inOrderOfStrength, Server, shortRps } from '../server/support.js';
import { button, launchBrowser, phone, press, tabBeside, visit } from './support.js';

let browser;
before(async () => browser = await launchBrowser());
after(() => browser.close());

async function playedKnockout(t) {
  const server = await Server.start(t, shortRps, ['--format', 'knockout']);
  await server.field(inOrderOfStrength);
  await server.admin.json('api/admin/freeze', {});
  await server.playedFinals();
  return server;
}

const projectorBeside = (page, server) => tabBeside(page, `${server.address}projector`);
const winnerOn = (projector) => projector.getByLabel('Podium').locator('[data-medal="1"]');
const revealed = async (server) => (await server.anybody.json('api/contest')).finals.revealed;

test('a double tap or a held key reveals one round, and the projector follows when it is taken back', async (t) => {
  const server = await playedKnockout(t);
  const name = 'Reveal it without games';
  await visit(browser, server.opening.admin_link, async (admin) => {
    const projector = await projectorBeside(admin, server);
    // The second tap comes at the worst moment: as soon as the next round's button is there.
    await button(admin, 'Reveal: Semi-finals').waitFor();
    await admin.evaluate((label) => new MutationObserver((changes, observer) => {
      const labelled = (text) => [...document.querySelectorAll('button')].find(({ textContent }) => textContent === text);
      if (!labelled('Reveal: Final')) return;
      labelled(label).click();
      observer.disconnect();
    }).observe(document.body, { childList: true, subtree: true }), name);
    await button(admin, name).tap();
    await button(admin, 'Reveal: Final').click({ trial: true });
    assert.equal(await revealed(server), 1);

    await button(admin, name).tap();
    await winnerOn(projector).getByText('ann').waitFor();
    await button(admin, 'Take back: Final').tap();
    await winnerOn(projector).waitFor({ state: 'detached' });
    assert.equal(await projector.locator('.tie-side.won').count(), 2);
    await button(admin, 'Take back: Semi-finals').tap();
    await eventually(async () => await projector.locator('.tie-side.won').count() === 0);

    await button(admin, 'Reveal: Semi-finals').click({ trial: true });
    await button(admin, name).focus();
    await eventually(async () => {
      await admin.keyboard.down('Enter');
      return await button(admin, 'Reveal: Final').count() > 0 && button(admin, 'Reveal: Final').isEnabled();
    });
    await admin.keyboard.down('Enter');
    await button(admin, 'Take back: Semi-finals').click({ trial: true });
    assert.equal(await revealed(server), 1);
  }, phone);
});

test('a device that has missed a change reveals nothing', async (t) => {
  const server = await playedKnockout(t);
  await server.admin.json('api/admin/reveal', { rounds: 1 });
  await visit(browser, server.opening.admin_link, async (admin) => {
    await button(admin, 'Reveal: Final').waitFor();
    await admin.route('**/api/contest', (route) => route.abort());
    await admin.getByText('The server cannot be reached').waitFor();
    await server.admin.json('api/admin/hide', { rounds: 0 });
    await button(admin, 'Reveal: Final').click();
    await admin.getByRole('alert').getByText('changed meanwhile').waitFor();
    assert.equal(await revealed(server), 0);
  }, { expected: /Failed to load resource.*(ERR_FAILED|409)/ });
});

test('the winner is removed, the finals are played again, and a later deadline asks first', async (t) => {
  const server = await playedKnockout(t);
  await server.admin.json('api/admin/reveal', { rounds: 2 });
  await visit(browser, server.opening.admin_link, async (admin) => {
    admin.on('dialog', (dialog) => dialog.accept());
    const projector = await projectorBeside(admin, server);
    await winnerOn(projector).getByText('ann').waitFor();
    await button(admin.getByRole('row', { name: /^ann/ }), 'Remove').tap();
    await winnerOn(projector).getByText('bob').or(winnerOn(projector).getByText('cyd')).or(winnerOn(projector).getByText('dan')).waitFor();
    assert.equal(await projector.locator('.scene').getByText('ann').count(), 0);

    await press(admin, 'Play again');
    await button(admin, 'Reveal all').tap();
    await projector.getByText('Finals, run 2 · All rounds are revealed').waitFor();
    await winnerOn(projector).getByText('bob').waitFor();

    await server.nearDeadline();
    await button(admin, 'Play new finals').waitFor();
    assert.equal(await admin.evaluate(() => document.documentElement.scrollWidth <= innerWidth), true);
    assert.equal((await server.playedFinals()).number, 2);
    await button(admin, 'Play new finals').tap();
    await projector.getByText('Finals, run 3').waitFor();
  }, { ...phone, expected: /Failed to load resource.*404/ });
});
