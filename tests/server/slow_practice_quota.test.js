import assert from 'node:assert/strict';
import { test } from 'node:test';
import { always, Server } from './support.js';

test('a team that has used up its time is refused, and others are not', async (t) => {
  const server = await Server.start(t);
  const [ann, bob] = await server.field({ ann: always.paper, bob: always.rock });
  // Each request costs a second of the 600.
  let requests = 0;
  while ((await ann.ask('view/practice/compare', { upload: 1, other: 1 })).status === 200 && ++requests < 1000) {
    await ann.json('view/practice/cancel', {});
  }
  assert.ok(requests > 300 && requests < 1000, `${requests}`);
  assert.equal((await bob.practise('game', { upload: 1, house: 'random' })).game.forfeit, null);
});
