// The results page, but for its replays.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { after, test } from 'node:test';
import { Desk, launchBrowser, sourceDir, visit } from './support.js';

const desk = new Desk();
const browser = await launchBrowser();
after(() => browser.close());

// Paper beats both rocks in every round, the rocks draw, and the cycle is level with all.
desk.write('entries/junk.so', 'no library');
desk.copyHouseBot('fixed', 'entries/<img src=x onerror=alert(1)>.so');
const markup = '<img src=x onerror=alert(1)>';
const [paper, rock, cycle] = ['fixed:move=paper', 'fixed:move=rock', 'pattern:moves=rock-paper-scissors'];
const contestName = '</script><!-- & cup';
desk.write('arena.toml', `name = "${contestName}"
seed = 1
game = { name = "rps", rounds = 6 }
bots = { folder = "entries", house = ["${paper}", "${rock}", "${cycle}"] }
tournament = { games = 2 }
`);
desk.arena('run --out cup.db');
desk.arena('report cup.db --out cup.html');

const open = (name, use, options) => visit(browser, desk.url(name), use, options);
const region = (page, name) => page.getByRole('region', { name, exact: true });
const namesIn = (page) => region(page, 'Standings').locator('tbody th').allInnerTexts();
const chartText = async (page, title) =>
  (await region(page, 'Charts').locator('figure', { hasText: title }).first().innerText()).replace(/\s+/g, ' ');

function pageOf(command, name) {
  desk.arena(`${command} --out ${name}.db`);
  desk.arena(`report ${name}.db --out ${name}.html`);
  return `${name}.html`;
}

test('the standings sort, and names stay text', () => open('cup.html', async (page) => {
  assert.equal(await page.locator('h1').innerText(), contestName);
  assert.equal(await page.title(), contestName);
  assert.deepEqual(await namesIn(page), [paper, cycle, markup, rock]);
  assert.equal(await page.locator('img').count(), 0);
  const first = await page.locator('tbody tr').first().locator('td').allInnerTexts();
  assert.deepEqual(first.slice(0, 6), ['1', '24', '83.3%', '4', '2', '0']);
  // A score of 24 in 6 games, and each pair's games go alike.
  assert.match(first[6], /^4\.00\s+4\.00 to 4\.00$/);

  await page.getByRole('button', { name: 'Drawn' }).press('Enter');
  assert.deepEqual(await namesIn(page), [cycle, markup, rock, paper]);
  await page.keyboard.press('Enter');
  assert.deepEqual(await namesIn(page), [paper, markup, rock, cycle]);
  assert.equal(await page.locator('[aria-sort=ascending]').innerText(), 'Drawn');

  assert.match(await region(page, 'Rejected').innerText(), /junk unloadable/);
  assert.match(await region(page, 'The first seat').innerText(), /50\.0% of the wins.*no advantage/);
  assert.match(await region(page, 'About this page').innerText(), /Every game has its replay: 12 in all/);
}));

test('the policy refuses any other script', () => open('cup.html', async (page) => {
  const policy = await page.locator('meta[http-equiv=Content-Security-Policy]').getAttribute('content');
  assert.match(policy, /^default-src 'none'; script-src 'sha256-[^' ]+'; style-src 'sha256-[^' ]+';/);
  await assert.rejects(page.addScriptTag({ content: 'document.title = "taken"' }));
  assert.equal(await page.title(), contestName);
}, { expected: /Trusted|Content Security Policy/ }));

test('the heat map leads to a match by keyboard or pointer, and a match to a bot', () => open('cup.html', async (page) => {
  const map = page.getByRole('application');
  for (let press = 0; press < 3; ++press) await map.press('ArrowRight');
  assert.match(await page.locator('.heat-readout').innerText(), /paper against fixed:move=rock\s+6 a game\s+2 won, 0 drawn, 0 lost/);
  await map.press('Enter');
  await page.locator('.final-score', { hasText: '12 : −12' }).waitFor();
  assert.match(await chartText(page, 'Running score'), /paper 12 fixed:move=rock −12/);
  assert.match(await chartText(page, 'Running win rate'), /paper 100% fixed:move=rock 0%/);
  assert.match(await chartText(page, 'Longest streaks'), /won \S+paper 6 \S+rock 0 drawn/);

  await page.goBack();
  const { width, height } = await page.locator('canvas').boundingBox();
  await page.locator('canvas').click({ position: { x: width - 70, y: height - 10 } });
  await page.locator('h1').getByRole('link', { name: markup }).click();
  await page.getByText('Entrant in rps').waitFor();
  assert.equal(await page.locator('h1').innerText(), markup);
  assert.match(await chartText(page, 'Move frequencies'), /^Move frequencies rock 100\.0%$/);
  // It loses 12 rounds to paper and 4 to the cycle, and wins 4, of 36.
  assert.match(await chartText(page, 'Rounds'), /won 11\.1% drawn 44\.4% lost 44\.4%/);
  assert.match(await chartText(page, 'Time used'), /\d [mµ]s median bot .* the limit 10 s/);
  assert.deepEqual(await region(page, 'Matches').locator('.badge').allInnerTexts(), ['lost', 'level', 'level']);
}));

test('a better result is darker in light and lighter in dark, and the choice is kept', () => open('cup.html', async (page) => {
  // Of the top right and the bottom left cell: paper against rock, and the reverse.
  const lightness = () => page.locator('canvas').evaluate((canvas) => {
    const far = canvas.width - 10;
    const near = Math.round(canvas.width - 4 * 3.6 * 16 + 10);
    const { data, width } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    return [far + width * near, near + width * far].map((pixel) => data[4 * pixel] + data[4 * pixel + 1] + data[4 * pixel + 2]);
  });
  await page.locator('canvas[style]').waitFor();
  const [won, lost] = await lightness();
  assert.ok(won > lost + 300, `${won} and ${lost}`);
  await page.getByRole('button', { name: 'Switch to light' }).click();
  await page.reload();
  await page.locator('canvas[style]').waitFor();
  assert.equal(await page.locator('html').getAttribute('data-theme'), 'light');
  const [wonInLight, lostInLight] = await lightness();
  assert.ok(wonInLight < lostInLight - 300, `${wonInLight} and ${lostInLight}`);
}, { colorScheme: 'dark', viewport: { width: 1280, height: 900 } }));

test('a Swiss has its rounds and a knockout its bracket, and no view is wider than a phone', () => {
  desk.write('stages.toml', `seed = 1
game = { name = "rps", rounds = 6 }
bots = { house = ["${paper}", "${rock}", "${cycle}"] }
stage = [{ format = "swiss", games = 2, swiss_rounds = 3 }, { format = "knockout", best = 2, games = 2 }]
`);
  return open(pageOf('run stages.toml', 'stages'), async (page) => {
    const fits = async () => assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    const byes = [];
    for (const round of ['Round 1', 'Round 2', 'Round 3']) {
      await page.getByLabel('Pairings of').selectOption(round);
      byes.push(await region(page, 'Stage 1').locator('.tie', { hasText: 'bye' }).locator('.name').innerText());
    }
    assert.deepEqual(byes.sort(), [paper, rock, cycle]);
    await fits();
    const final = page.getByRole('group', { name: 'Bracket' }).getByRole('link');
    assert.match(await final.innerText(), /Level: the better seed goes on/);
    assert.equal(await final.locator('.won .name').innerText(), paper);
    await final.click();
    await region(page, 'Game 3 · Stage 2, Final').waitFor();
    await fits();
    await page.locator('h1').getByRole('link', { name: cycle }).click();
    await region(page, 'Matches').waitFor();
    await fits();
  }, { viewport: { width: 360, height: 740 }, hasTouch: true });
});

test('the page says what a contest lacks', () => {
  desk.write('bare.toml', `game = { name = "nim" }
bots = { house = ["random", "fixed"] }
tournament = { games = 2, record = "none" }
`);
  desk.copyHouseBot('random', 'alone/ann.so');
  const pages = [
    [`${pageOf('run bare.toml', 'bare')}#bot=random&vs=fixed`, /replay is left out\. The moves of this contest were not recorded/],
    [pageOf('run --shard 1/3', 'shard'), /This is shard 1\/3/],
    [pageOf('run --bots alone --game nim', 'alone'), /No game has been played/],
    ['alone.html#bot=ann', /It has played no game/],
    ['alone.html#bot=nobody', /No bot of that name/],
    ['alone.html#bot=ann&vs=ann', /did not meet/],
  ];
  return open(pages[0][0], async (page) => {
    for (const [name, text] of pages) {
      await page.goto(desk.url(name));
      await page.getByText(text).waitFor();
    }
  });
});

test('as modules of another page, the table keeps its order through an update, and the viewer plays by itself', async (t) => {
  const server = http.createServer(({ url }, response) => {
    const isModule = url.endsWith('.js');
    response.setHeader('Content-Type', isModule ? 'text/javascript' : 'text/html');
    response.end(isModule ? fs.readFileSync(path.join(sourceDir, 'arena/views/pages/web', path.basename(url))) : '<!doctype html>');
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  t.after(() => server.close());
  const data = JSON.parse(/id="report">(.*?)<\/script>/.exec(fs.readFileSync(desk.at('cup.html'), 'utf8'))[1]);

  await visit(browser, `http://127.0.0.1:${server.address().port}/`, async (page) => {
    const seen = await page.evaluate(async ({ board, book, matches }) => {
      const table = new (await import('./standings.js')).StandingsTable();
      document.body.append(table.element);
      table.update(board);
      table.highlight(board.standings[1].name);
      const lost = [...document.querySelectorAll('button')].find((button) => button.textContent === 'Lost');
      lost.focus();
      lost.click();
      board.standings[1].losses = 99;
      table.update(board);
      const top = document.querySelector('tbody tr');

      const { replayViewer } = await import('./viewer.js');
      const seats = ['ann', 'bob'].map((name) => ({ name, score: 0, result: 0, forfeit: null }));
      await new Promise((onEnd) =>
        document.body.append(replayViewer({ seats, book, track: matches[0][6][0] }, { turn: 5, autoplay: true, onEnd }).element));
      return [top.cells[1].textContent, top.ariaCurrent, document.activeElement.textContent, document.querySelector('.counter').textContent];
    }, data);
    assert.deepEqual(seen, [cycle, 'true', 'Lost', '6 / 6']);
  });
});
