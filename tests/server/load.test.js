import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { test } from 'node:test';
import { always, botSource, eventually, formOf, Server, shortRps } from './support.js';

const thinker = (when) => botSource(`const clock_t end = clock() + 150000;
  while (${when} && clock() < end) for (volatile int n = 0; n < 10000; ++n) {}
  return 0;`, '#include <time.h>');

const skip = process.env.ARENA_PROGRAM && 'a sanitizer must load first';

test('on a busy machine a small overrun waits in a check and on the ladder, and is judged later', { skip }, async (t) => {
  const server = await Server.start(t, shortRps.replace('rounds = 10', 'rounds = 20'));
  await server.stop();
  const source = new URL('../jail/made_up_load.c', import.meta.url).pathname;
  execFileSync('cc', ['-shared', '-fPIC', '-o', server.desk.at('load.so'), source]);
  server.desk.environment.LD_PRELOAD = server.desk.at('load.so');
  server.desk.write('busy', '');
  await server.restart();

  // No check plays as bob does, so ann is slow only in their games.
  const password = '"2010221101200212"';
  const provoked = [...Array(16).keys()].map((at) => `arena_their_move(turn, ${15 - at}) == ${password}[${at}] - '0'`);
  await server.field({
    ann: thinker(`arena_moves_made(turn) == 16 && ${provoked.join(' && ')}`),
    bob: botSource(`return ${password}[arena_moves_made(turn) % 16] - '0';`),
    cyd: always.paper,
  });
  const [dov] = await server.teams('dov');
  const { number } = await dov.json('api/upload', formOf(thinker('arena_moves_made(turn) == 1')));
  await eventually(() => server.log.includes('2 games of "ann" against "bob"') && server.log.includes('the check of'));
  await server.ladder(4);
  assert.ok(!(await dov.json(`api/upload?number=${number}`)).verdict);

  await server.admin.json('api/admin/freeze', {});
  fs.rmSync(server.desk.at('busy'));
  assert.equal((await dov.verdictOf(number)).verdict, 'timeout');
  await server.ladder(6);
  await server.playedFinals();
});
