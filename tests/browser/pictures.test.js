// Games that draw their own pictures, and contests with more than two seats.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Desk, launchBrowser, visit } from './support.js';

const desk = new Desk();
const browser = await launchBrowser();
after(() => browser.close());

function reportOf(name, command, address, use, options) {
  desk.arena(`${command} --seed 1 --out ${name}.db`);
  desk.arena(`report ${name}.db --out ${name}.html`);
  return visit(browser, desk.url(`${name}.html#${new URLSearchParams(address)}`), use, options);
}

/** The colours at these places of the picture, whose whole width is `width` of the game's units. */
const coloursAt = (page, width, places) => page.locator('canvas.picture').evaluate((canvas, [units, points]) => {
  const scale = canvas.width / units;
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d', { willReadFrequently: true });
  copy.drawImage(canvas, 0, 0);
  return points.map(([x, y]) => [...copy.getImageData(x * scale, y * scale, 1, 1).data.slice(0, 3)]);
}, [width, places]);

const painted = (page) => page.waitForFunction(() => document.querySelector('canvas.picture')?.width === document.querySelector('canvas.picture')?.clientWidth);

desk.write('ball.cpp', `#include <arena/game.hpp>
struct Ball {
  static constexpr const char* name = "ball";
  static constexpr std::uint32_t rules_version = 1, ranking = ARENA_RANK_BY_WINS, flags = 0;
  static const char* measure(arena::Settings, arena_shape& shape) {
    shape.max_turns = 3; shape.move_count = 1; shape.picture_width = 400; shape.picture_height = 100;
    return nullptr;
  }
  explicit Ball(arena::Settings) {}
  int seats() const { return 3; }
  arena_seats to_act() const { return turn < 3 ? ARENA_SEAT(turn) : ARENA_GAME_OVER; }
  int legal_moves(int, arena::Move* moves) const { moves[0] = 0; return 1; }
  void apply(const arena::Move*) { ++turn; }
  arena::Score score(int seat) const { return seat == 2 && turn == 3; }
  arena::Score forfeit_score(int, bool offender) const { return !offender; }
  void draw(arena::Picture& picture) const {
    picture.rectangle(0, 0, 400, 100, 0x000000);
    if (turn % 2 == 1) picture.rectangle(0, 80, 400, 20, 0x0000FF);
    picture.circle(50 + 100 * turn, 40, 20, turn < 3 ? 0xFF0000 : 0x00FF00).id = 1;
    picture.label(200, 8, 10, "<b>turn " + std::to_string(turn), 0xFFFFFF);
  }
  int turn = 0;
};
ARENA_GAME_CLASS(Ball)`);

const ballMatch = 'match random fixed pattern --game ball.cpp --games 1';

test('each frame is drawn as the game gave it, forwards and backwards, and its texts stay text', () =>
  reportOf('still', ballMatch, { bot: 'random', vs: 'fixed' }, async (page) => {
    await painted(page);
    const [black, red, green, blue] = [[0, 0, 0], [255, 0, 0], [0, 255, 0], [0, 0, 255]];
    for (const turn of [0, 1, 2, 3, 1, 0]) {
      await page.getByRole('slider').fill(String(turn));
      const row = [0, 1, 2, 3].map((place) => (place !== turn ? black : turn < 3 ? red : green));
      assert.deepEqual(await coloursAt(page, 400, [[50, 40], [150, 40], [250, 40], [350, 40], [10, 90]]),
        [...row, turn % 2 === 1 ? blue : black]);
      assert.equal(await page.locator('canvas.picture').getAttribute('aria-label'), `The position, <b>turn ${turn}`);
    }
    assert.equal(await page.locator('.plate').count(), 3);
    assert.deepEqual(await page.locator('.plate .name').allInnerTexts(), ['random', 'fixed', 'pattern']);
  }, { reducedMotion: 'reduce' }));

test('a figure with an id glides to its next place', () =>
  reportOf('gliding', ballMatch, { bot: 'random', vs: 'fixed' }, async (page) => {
    await painted(page);
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(60_000);
    await page.keyboard.press('ArrowRight');
    await page.clock.runFor(160);
    assert.deepEqual((await coloursAt(page, 400, [[50, 40], [100, 40], [150, 40]])).map(([red]) => red), [0, 255, 0]);
    await page.clock.runFor(500);
    assert.deepEqual((await coloursAt(page, 400, [[100, 40], [150, 40]])).map(([red]) => red), [0, 255]);
  }));

test('every shipped picture fits a phone, and its replay ends with the recorded scores', async () => {
  for (const [game, seats] of [['othello', 2], ['cycles:seats=4', 4], ['poker:seats=6,hands=3', 6], ['harvest:seats=3,turns=20', 3]]) {
    const name = game.split(':')[0];
    const bots = [`${name}-novice`, ...Array(seats - 1).fill('random')];
    await reportOf(name, `match ${bots.join(' ')} --game ${game} --games 1`, { bot: bots[0], vs: 'random' }, async (page) => {
      await page.keyboard.press('End');
      const { standings } = desk.json(`standings ${name}.db`);
      for (const { name: bot, score } of standings) {
        const plate = page.locator('.plate', { has: page.getByText(bot, { exact: true }) });
        assert.equal(await plate.locator('b').innerText(), String(score).replace('-', '−'));
      }
      assert.ok((await page.locator('canvas.picture').boundingBox()).width > 300, game);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390, game);
    }, { viewport: { width: 390, height: 844 } });
  }
});

test('a knockout of groups shows who goes on, and ranks by opponents beaten', () => {
  const house = ['random', 'fixed', 'pattern', 'fixed:move=1', 'fixed:move=2', 'fixed:move=3', 'cycles-novice', 'cycles-regular'];
  desk.write('arena.toml', `[game]\nname = "cycles"\nseats = 4\n[bots]\nhouse = ${JSON.stringify(house)}\n`);
  return reportOf('cup', 'run --format knockout --games 4', {}, async (page) => {
    assert.deepEqual(await page.locator('.bracket h3').allInnerTexts(), ['Round of 8', 'Final']);
    assert.equal(await page.locator('.bracket .round').first().locator('.tie-side.won').count(), 4);
    assert.equal(await page.locator('.bracket .round').last().locator('.tie-side.won').count(), 1);
    assert.equal(await page.getByRole('button', { name: 'Opponents beaten' }).count(), 1);
    await page.locator('.bracket a.tie').last().click();
    await page.locator('canvas.picture').waitFor();
    assert.equal(await page.locator('.plate').count(), 4);
  });
});
