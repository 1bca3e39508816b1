// The replay viewer, held against what `arena replay` prints.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';
import { Desk, launchBrowser, sourceDir, visit } from './support.js';

const desk = new Desk();
const browser = await launchBrowser();
after(() => browser.close());

/** Plays two bots, and opens their first game. `use` also gets its rows of `arena replay`. */
function watch([bot, vs], flags, use) {
  const name = `match-${fs.readdirSync(desk.folder).length}`;
  desk.arena(`match ${bot} ${vs} --seed 1 --games 2 --out ${name}.db ${flags}`);
  desk.arena(`report ${name}.db --out ${name}.html --trust-game`);
  const turns = desk.json(`replay ${name}.db 1 --trust-game`);
  const address = new URLSearchParams({ bot: turns[0].first, vs: turns[0].second });
  return visit(browser, desk.url(`${name}.html#${address}`), (page) => use(page, turns, name));
}

const counter = (page) => page.locator('.counter').innerText();
const commentary = (page) => page.locator('.commentary').innerText();
const squares = (page) => page.locator('.grid .square').evaluateAll((nodes) =>
  Object.fromEntries(nodes.map((node) => [node.dataset.square, node.textContent])));

/** The marks of a board in text, by their squares. */
function marksOf(board) {
  const cells = [...board.replace(/[^.XO]/g, '')];
  return Object.fromEntries([...cells.entries()].filter(([, mark]) => mark !== '.'));
}

test('a board follows the keys, the buttons and the slider, and a link leads to a move', () =>
  watch(['random', 'heuristic'], '--game connect4:opening=1', async (page, turns) => {
    assert.deepEqual(await squares(page), {});
    for (const turn of turns) {
      await page.keyboard.press('ArrowRight');
      assert.deepEqual(await squares(page), marksOf(turn.board));
      if (turn.turn === 1) assert.equal(await commentary(page), `Chance plays ${turn.first_move} for heuristic.`);
    }
    assert.match(await commentary(page), /heuristic wins\.$/);
    // The two differ in shape.
    assert.equal(await page.locator('.grid circle.piece').count(), Math.ceil(turns.length / 2));
    assert.equal(await page.locator('.grid rect.piece').count(), Math.floor(turns.length / 2));

    await page.getByRole('button', { name: 'Previous move' }).click();
    assert.deepEqual(await squares(page), marksOf(turns.at(-2).board));
    await page.keyboard.press('Home');
    assert.equal(await counter(page), `0 / ${turns.length}`);
    await page.getByRole('slider').fill('4');
    await page.waitForURL(/#bot=heuristic&vs=random&game=1&move=4$/);
    await page.getByRole('button', { name: 'Link to this move' }).click();
    assert.equal(await page.getByLabel('The link to this move').inputValue(), page.url());
    await page.reload();
    assert.deepEqual(await squares(page), marksOf(turns[3].board));

    await page.getByLabel('Speed').selectOption('8×');
    await page.locator('.viewer').press('Space');
    await page.waitForURL(new RegExp(`move=${turns.length}$`));
    assert.equal(await page.getByRole('button', { name: 'Play', exact: true }).count(), 1);

    // In the second game the other begins, and each keeps its shape.
    await page.evaluate(() => (location.hash = 'bot=heuristic&vs=random&game=2&move=1'));
    await page.getByRole('region', { name: 'Game 2' }).waitFor();
    assert.match(await page.locator('.plates').innerText(), /heuristic\s+second seat[^]*random\s+first seat/);
    assert.equal(await page.locator('.grid rect.piece').count(), 1);
  }));

test('a game of rounds shows both moves, the scores so far, and what noise did', () =>
  watch(['fixed:move=cooperate', 'fixed:move=defect'], '--game ipd:rounds=12,noise=0.3', async (page, turns) => {
    assert.ok(turns.some((turn) => turn.first_move === 'defect'));
    for (const turn of turns) {
      await page.keyboard.press('ArrowRight');
      assert.deepEqual(await page.locator('.hand strong, .plate b').allInnerTexts(),
        [turn.first_score, turn.second_score, turn.first_move, turn.second_move].map(String));
      assert.equal(/chooses cooperate, but it becomes defect/.test(await commentary(page)), turn.first_move === 'defect');
    }
    assert.equal(await page.locator('.grid').count(), 0);
  }));

test('a pile is drawn, and a forfeit is told', () => {
  desk.write('greedy.c', `#include <arena/bot.h>
static arena_move choose(void *self, arena_turn *turn) { (void)self; return 3 + (arena_move)arena_moves_made(turn); }
ARENA_BOT(.games = "nim", .choose = choose)
`);
  return watch(['greedy.c', 'pattern:moves=1'], '--game nim:coins=13', async (page) => {
    assert.equal(await page.locator('.pip').count(), 13);
    await page.keyboard.press('End');
    assert.equal(await page.locator('.pip').count(), 13 - 3 - 1);
    assert.match(await commentary(page), /greedy forfeits \(illegal-move\)\. pattern:moves=1 wins\.$/);
    assert.deepEqual(await page.locator('.plate b').allInnerTexts(), ['−1', '1']);
  });
});

test('a third party’s game is drawn once it is trusted, with what its dice did', () => {
  const pig = path.join(sourceDir, 'examples/pig/pig.cpp');
  return watch(['random', 'pattern:moves=roll-roll-hold'], `--game ${pig} --set target=20`, async (page, turns, name) => {
    await page.keyboard.press('End');
    assert.equal(await counter(page), `${turns.length} / ${turns.length}`);
    // The winning roll is chance's turn, which follows the last move.
    const { 0: first, 2: second } = await squares(page);
    assert.ok(Math.max(Number(first), Number(second)) >= 20, `banked ${first} and ${second}`);

    fs.rmSync(desk.environment.XDG_CACHE_HOME, { recursive: true });
    assert.equal(desk.json(`report ${name}.db --out ${name}.html`).replays, 0);
    await page.reload();
    assert.match(await page.locator('.notice').innerText(), /left out\. The page was made without --trust-game/);
  });
});

test('a game without a grid is shown in its own words', () => {
  desk.write('toss.c', `#include <arena/game.h>
#include <stdio.h>
static const char *measure(const arena_settings *settings, arena_shape *shape) {
  (void)settings;
  shape->seats = shape->move_count = 2, shape->state_size = shape->max_turns = 1;
  return NULL;
}
static void start(void *state, const arena_settings *settings) { (void)state, (void)settings; }
static arena_seats to_act(const void *state) { return *(const char *)state ? ARENA_GAME_OVER : ARENA_SEAT(0); }
static int32_t legal(const void *state, int32_t seat, arena_move *moves) { (void)state, (void)seat; return *moves = 1; }
static arena_seats apply(void *state, arena_move *moves) { *(char *)state = (char)*moves; return ARENA_GAME_OVER; }
static void scores(const void *state, arena_score *scores) { (void)state; scores[0] = scores[1] = 0; }
static void forfeit(const void *state, arena_seats offenders, arena_score *scores) {
  (void)state;
  for (int seat = 0; seat < 2; ++seat) scores[seat] = offenders & ARENA_SEAT(seat) ? -1 : 1;
}
static void describe(const void *state, char *text, uint32_t capacity) {
  snprintf(text, capacity, "%s", *(const char *)state ? "</script><b>down" : "up");
}
ARENA_GAME(.name = "toss", .rules_version = 1, .measure = measure, .start = start, .to_act = to_act, .legal_moves = legal,
           .apply = apply, .scores = scores, .forfeit = forfeit, .describe = describe)
`);
  return watch(['fixed', 'random'], '--game toss.c', async (page) => {
    assert.equal(await page.locator('.position').innerText(), 'up');
    await page.keyboard.press('ArrowRight');
    assert.equal(await page.locator('.position').innerText(), '</script><b>down');
    assert.equal(await commentary(page), 'fixed plays 1. A draw.');
  });
});
