// The results page says nothing misleading, and keeps its reader's place.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { botSource } from '../server/support.js';
import { button, cutNames, Desk, launchBrowser, phone, visit } from './support.js';

const desk = new Desk();
const browser = await launchBrowser();
after(() => browser.close());

const region = (page, name) => page.getByRole('region', { name, exact: true });

function pageOf(command, name, flags = '') {
  desk.arena(`${command} --out ${name}.db`);
  desk.arena(`report ${name}.db --out ${name}.html${flags}`);
  return desk.url(`${name}.html`);
}

test('two meetings of a pair are shown apart', () => {
  // The first seat wins each game of nim with one coin, so an odd number of games has a winner.
  for (const name of ['ann', 'bob']) desk.copyHouseBot('fixed', `pair/${name}.so`);
  desk.write('twice.toml', `game = { name = "nim", coins = 1, misere = false }
bots = { folder = "pair" }
stage = [{ format = "round-robin", games = 3 }, { format = "knockout", games = 1 }]
`);
  const url = pageOf('run twice.toml', 'twice');
  const [{ name: champion }] = desk.json('standings twice.db').standings;
  return visit(browser, url, async (page) => {
    await page.getByRole('group', { name: 'Bracket' }).getByRole('link').click();
    await page.getByText('Stage 2, Final · 1 game').waitFor();
    assert.match(await page.locator('.final-score').innerText(), /^(1 : 0|0 : 1)$/);
    await page.locator('h1').getByRole('link', { name: champion }).click();
    await region(page, 'Matches').waitFor();
    const meetings = (await region(page, 'Matches').getByRole('link').allInnerTexts()).map((text) => text.replace(/\s+/g, ' '));
    // Whoever has started less often starts the final.
    assert.deepEqual(meetings.map((text) => text.replace(/ (ann|bob)/, '')), ['lost 1 : 2 Stage 1', 'won 1 : 0 Stage 2, Final']);
  });
});

test('on a phone, a Swiss shows what ranks it, the search finds everybody, and Back returns to the same place', () => {
  for (let number = 4160; number < 4182; ++number) desk.copyHouseBot('random', `class/student_${number}.so`);
  desk.copyHouseBot('random', 'class/José.so');
  desk.write('class/broken.so', 'no library');
  return visit(browser, pageOf('run --bots class --game connect4 --format swiss --games 40', 'swiss'), async (page) => {
    await page.getByText('ranked by points, then opponents’ points, then wins').waitFor();
    await button(region(page, 'Standings'), 'Opponents’ points').waitFor();
    assert.deepEqual(await cutNames(page), []);
    for (const [typed, found] of [['jose', 'José'], ['BROKEN', 'broken was rejected (unloadable)'], ['nobody', 'No name here contains that']]) {
      await page.getByRole('searchbox').fill(typed);
      await region(page, 'Standings').getByText(found).waitFor();
    }
    await page.getByRole('searchbox').fill('jose');
    await region(page, 'Standings').getByRole('link', { name: 'José' }).click();
    const match = region(page, 'Matches').getByRole('link').last();
    await match.scrollIntoViewIfNeeded();
    const place = await page.evaluate(() => scrollY);
    assert.ok(place > 300);
    await match.click();
    assert.deepEqual(await page.locator('.column-name').allTextContents(), [...'0123456']);
    await page.getByRole('link', { name: /^Game 40/ }).click();
    await page.getByRole('heading', { name: /^Game 40/ }).waitFor();
    const { y, height } = await page.locator('.grid').boundingBox();
    assert.ok(y > 0 && y + height < phone.viewport.height, `${y}`);
    assert.deepEqual(await cutNames(page), []);

    await page.locator('.viewer').press('ArrowRight');
    await button(page, 'Link to this move').click();
    const link = await page.getByLabel('The link to this move').inputValue();
    assert.match(link, /^file:.*game=40&move=1$/);
    await page.goBack();
    await page.goBack();
    await region(page, 'Matches').waitFor();
    assert.equal(await page.evaluate(() => scrollY), place);
    await page.goto(link.replace('game=40', 'game=400'));
    await page.getByText('Their game 400 is not here').waitFor();
  }, phone);
});

test('moves that are made at once stay whole, and pseudonyms keep a single game\'s replay', () => {
  const rider = botSource('return 1;').replace('.choose = choose', '.choose = choose, .max_seats = 4');
  desk.write('riders/ann.c', rider);
  desk.copyHouseBot('cycles-novice', 'riders/bob.so');
  return visit(browser, pageOf('run --bots riders --game cycles --games 1', 'cycles', ' --pseudonyms'), async (page) => {
    await page.getByRole('link', { name: /^Watch/ }).click();
    const moves = page.locator('.move-list li').first().locator('> span');
    await moves.first().waitFor();
    assert.ok((await moves.allTextContents()).includes('right'));
    assert.deepEqual(await moves.evaluateAll((all) => all.map((move) => move.scrollWidth <= move.clientWidth)), [true, true]);
  }, phone);
});
