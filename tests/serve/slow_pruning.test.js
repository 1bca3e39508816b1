import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { always, Server, shortRps } from './support.js';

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
