// The results page of the largest contests.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { after, test } from 'node:test';
import { Desk, launchBrowser, visit } from './support.js';

const desk = new Desk();
const browser = await launchBrowser();
after(() => browser.close());

test('142,800 games of 120 entrants fit in 10 MB, with a replay for every match', (t) => {
  for (const kind of ['random', 'markov', 'frequency', 'beat-last', 'fixed', 'pattern', 'weighted', 'q-learner']) {
    for (let copy = 1; copy <= 15; ++copy) desk.copyHouseBot(kind, `class/${kind}-${String(copy).padStart(2, '0')}.so`);
  }
  const { standings } = desk.json('run --bots class --game rps --games 20 --seed 1 --out class.db');
  const began = performance.now();
  const { games, replays, matches_left_out: leftOut } = desk.json('report class.db --out class.html');
  const { size } = fs.statSync(desk.at('class.html'));
  t.diagnostic(`${size} bytes and ${replays} replays in ${Math.round(performance.now() - began)} ms`);
  assert.deepEqual([games, leftOut], [(120 * 119 * 20) / 2, 0]);
  assert.ok(size <= 10_000_000, `${size} bytes`);

  const [one, other] = standings.slice(-2).map(({ name }) => name);
  return visit(browser, desk.url('class.html'), async (page) => {
    assert.equal(await page.locator('tbody tr').count(), 120);
    assert.ok((await page.locator('main').innerText()).includes(`${(games - replays).toLocaleString('en-US')} are left out`));
    await page.getByRole('searchbox').fill(other);
    await page.locator('tbody').getByRole('link', { name: other, exact: true }).click();
    await page.getByRole('region', { name: 'Matches' }).getByText(one, { exact: true }).click();
    await page.locator('.viewer').press('End');
    assert.equal(await page.locator('.counter').innerText(), '1,000 / 1,000');
    await page.getByRole('link', { name: /^Game 20: .*No replay/ }).click();
    await page.getByText('This replay is left out').waitFor();
  });
});

test('the heat map of 2,000 entrants reaches its last pair', () => {
  // The page of two is widened, because playing so many would take far longer.
  desk.arena('match random fixed --game nim --out crowd.db');
  desk.arena('report crowd.db --out crowd.html');
  const html = fs.readFileSync(desk.at('crowd.html'), 'utf8');
  const [json] = /(?<=id="report">).*?(?=<\/script>)/.exec(html);
  const data = JSON.parse(json);
  const names = Array.from({ length: 2000 }, (_, line) => `bot-${line + 1}`);
  data.board.standings = names.map((name, line) => ({ ...data.board.standings[0], name, rank: line + 1 }));
  data.entrants = names.map((name) => [name, data.entrants[0][1]]);
  data.heat.rows = names.map((_, line) => `${'A'.repeat(line)}1${'o'.repeat(1999 - line)}`);
  desk.write('crowd.html', html.replace(json, JSON.stringify(data)));

  return visit(browser, desk.url('crowd.html'), async (page) => {
    assert.equal(await page.locator('tbody tr').count(), 2000);
    const canvas = page.locator('canvas[style]');
    const { width, height } = await canvas.boundingBox();
    await canvas.hover({ position: { x: width - 2, y: height - 2 } });
    for (let zoom = 0; zoom < 7; ++zoom) await page.getByRole('button', { name: 'Zoom in' }).press('Enter');
    for (const key of ['Shift+ArrowDown', 'Shift+ArrowRight', 'ArrowLeft']) await page.getByRole('application').press(key);
    assert.match(await page.locator('.heat-readout').innerText(),
      /^bot-2000 against bot-1999\s+≈0% of the wins\s+This match is left out/);
  });
});
