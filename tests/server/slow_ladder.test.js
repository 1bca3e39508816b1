import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { always, botSource, eventually, Server, shortRps } from './support.js';

test('replaced bots do not pile up in the ladder\'s file', async (t) => {
  const server = await Server.start(t, `${shortRps}[serve]\nuploads_a_minute = 100\n`);
  const [ann] = await server.field({ ann: always.paper, bob: always.rock });
  const libraries = ['rock', 'scissors'].map((name) => {
    server.desk.write(`${name}.c`, always[name]);
    server.desk.arena(`build ${name}.c`);
    return fs.readFileSync(server.desk.at(`${name}.so`));
  });
  const padding = 500_000;
  for (let number = 0; number < 30; ++number) {
    await ann.upload({ 'bot.so': Buffer.concat([libraries[number % 2], Buffer.alloc(padding, number)]) });
    await server.ladder(2, (scores) => scores.ann === (number % 2 === 0 ? 0 : -20));
  }
  await server.stop();
  assert.ok(fs.statSync(server.desk.at('results/served/ladder.db')).size < 25 * padding);
  server.desk.arena('verify results/served/ladder.db');
});

test('a bot that is slow only once it is in play does not hold up the others\' games', async (t) => {
  const configuration = '[game]\nname = "rps"\nrounds = 200\n[tournament]\ngames = 20\n[limits]\ngame_time = "1h"\n';
  const server = await Server.start(t, configuration, ['--jobs', '1']);
  // It dawdles once it has seen bob's password, for 15 seconds a game. Its table keeps it from sharing a worker.
  const password = '"2010221101200212"';
  const dawdler = botSource(`int made = arena_moves_made(turn), same = 0; memset(table, made, sizeof table);
    for (int at = 0; at < 16 && made > 16; ++at) same += arena_their_move(turn, made - 1 - at) == ${password}[at] - '0';
    if (same == 16) usleep(80000);
    return 0;`, '#include <string.h>\n#include <unistd.h>\nchar table[1 << 17];');
  await server.field({ ann: dawdler, bob: botSource(`return ${password}[arena_moves_made(turn) % 16] - '0';`) });
  await eventually(async () => (await server.anybody.json('api/contest')).ladder.missing > 0);
  await server.field({ cyd: always.paper });
  const played = async (bot) => (await server.anybody.json(`view/matches?bot=${bot}`))
    .reduce((sum, { wins, draws, losses }) => sum + wins + draws + losses, 0);
  await eventually(async () => await played('cyd') === 40);
  assert.ok(await played('bob') < 40);
});

test('a new upload among slow bots gets its games first, and a place that says how sure it is', async (t) => {
  const server = await Server.start(t, '[game]\nname = "nim"\ncoins = 2\n[tournament]\ngames = 1000\n[limits]\nmove_time = "1s"\n');
  const slow = botSource('usleep(130000); return 1;', '#include <unistd.h>');
  const [, , , dan] = await server.field({ ann: slow, bob: slow, cyd: slow, dan: slow });
  await dan.upload(`${slow}// again`);
  const { place } = await eventually(async () => {
    const team = await dan.json('api/team');
    return team.place?.wins + team.place?.losses >= 6 && team;
  });
  assert.equal(place.missing + place.wins + place.losses, 3000);
  assert.ok(place.worst_rank - place.best_rank >= 2);
  assert.ok((await dan.json('view/matches?bot=dan')).filter(({ wins }) => wins > 0).length > 1);
});
