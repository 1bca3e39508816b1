// The pages of a course: a student's own games, and the charts of a population.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Desk, launchBrowser, visit } from './support.js';

const desk = new Desk();
const browser = await launchBrowser();
after(() => browser.close());

const region = (page, name) => page.getByRole('region', { name, exact: true });

test('an appeal opens on the forfeit, and has a replay of each game', () => {
  const entry = '<b>ann';
  desk.write(`entries/${entry}.py`, `def choose(turn):
    return 7 if list(turn.their_moves) == [2, 2, 1, 1, 0, 0, 2, 2] else 1`);
  desk.copyHouseBot('fixed', 'entries/classmate.so');
  desk.write('arena.toml', `seed = 1
game = { name = "rps", rounds = 9 }
bots = { folder = "entries", house = ["pattern:moves=2-2-1-1-0-0"] }
tournament = { games = 2 }
`);
  desk.arena('run --out class.db');
  desk.arena(['appeal', 'class.db', entry, '--out', 'ann.html']);
  return visit(browser, desk.url('ann.html'), async (page) => {
    assert.equal(await page.locator('h1').innerText(), entry);
    const text = await page.locator('main').innerText();
    assert.match(text, /Verified\..*4 of 4 came out the same/);
    assert.doesNotMatch(text, /classmate\b/);
    assert.match(await region(page, 'Game 1: lost').innerText(), /Your bot forfeited \(illegal-move\)/);
    await page.getByRole('link', { name: 'Game 3: won' }).click();
    const game = region(page, 'Game 3: won');
    await game.getByRole('slider').press('End');
    assert.match(await game.innerText(), /paper/);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  }, { viewport: { width: 390, height: 800 } });
});

test('a round robin with self-play has both charts of its population', () => {
  desk.write('ipd.toml', `game = { name = "ipd", rounds = 20 }
bots = { house = ["fixed:move=defect", "fixed:move=cooperate", "tit-for-tat"] }
tournament = { games = 2, self_play = true }
`);
  desk.arena('run ipd.toml --out ipd.db');
  desk.arena('report ipd.db --out ipd.html');
  return visit(browser, desk.url('ipd.html'), async (page) => {
    const charts = await region(page, 'Populations').locator('figure').allInnerTexts();
    assert.equal(charts.length, 2);
    // Defectors feed on the cooperators, and then starve among those who answer in kind.
    assert.match(charts[0].replace(/\s+/g, ' '), /Ecological.*tit-for-tat.*fixed:move=defect 0%/);
    assert.match(charts[1], /Moran: 102 members/);
  });
});
