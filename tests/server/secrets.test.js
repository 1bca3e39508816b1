// Who sees which cards, on a ladder with three seats.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, launchBrowser, visit } from '../browser/support.js';
import { botSource, eventually, Server } from './support.js';

// Everybody folds at once, so no card is ever shown.
const folder = botSource('return 0;').replace('.choose = choose', '.choose = choose, .max_seats = 3');
const configuration = '[game]\nname = "poker"\nseats = 3\nhands = 1\n[tournament]\ngames = 3\n' +
  '[serve]\nladder_house = []\nladder_games = 3\n';

/** How many suits its first frame with cards shows. Each card has one. */
async function cardsShown(browser, server, replay) {
  return visit(browser, server.address, (page) => page.evaluate(async ({ book }) => {
    const { framesOf } = await import(new URL('frames.js', document.querySelector('script[src]').src));
    const frames = framesOf(book.picture, book.steps);
    return Math.max(...book.steps.map((_, turn) => frames(turn).filter(({ look }) => /[♣♦♥♠]/.test(look[7])).length));
  }, replay));
}

test('the public sees no card, a team its own, and the organiser and revealed finals all', async (t) => {
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const server = await Server.start(t, configuration);
  const [ann] = await server.field({ ann: folder, bob: folder, cyd: folder });
  const [dan] = await server.teams('dan');
  await server.ladder(3);
  const shownTo = async (caller, part = 'ladder') =>
    cardsShown(browser, server, await caller.json(`view/replay?of=${part}&bot=ann&against=bob&game=1`));
  assert.equal(await shownTo(server.anybody), 0);
  assert.equal(await shownTo(dan), 0);
  assert.equal(await shownTo(ann), 2);
  assert.equal(await shownTo(server.admin), 6);
  assert.doesNotMatch((await server.anybody.ask('view/replay?of=ladder&bot=ann&against=bob&game=1')).text, /[♣♦♥♠]|\\u266/);
  assert.match((await ann.ask('api/record?of=ladder&against=bob&game=1')).text, /seat \d of 3/);

  await visit(browser, `${server.address}team#token=${ann.token}`, async (page) => {
    await button(page, 'Watch').or(button(page, 'Watch a loss')).first().click();
    await eventually(async () => /[♣♦♥♠]/.test(await page.locator('canvas.picture').getAttribute('aria-label')));
  });

  await server.admin.json('api/admin/freeze', {});
  const { rounds } = await server.playedFinals();
  await server.admin.json('api/admin/reveal', { rounds: rounds.length });
  assert.equal(await shownTo(server.anybody, 'finals'), 6);
});
