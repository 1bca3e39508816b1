// Games between visitors and house bots.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually, Server } from './support.js';

const stateOf = (server, id, wanted) => eventually(async () => {
  const state = await server.anybody.json(`view/play?id=${id}`);
  return state.version > 0 && wanted(state) && state;
});

test('a move counts once, a wrong one costs nothing, and the game\'s own rules end the game', async (t) => {
  const server = await Server.start(t, '[game]\nname = "rps"\nrounds = 3\n[serve]\nladder_house = ["fixed:move=rock"]\n');
  const { id } = await server.anybody.json('view/play', { bot: 'fixed:move=rock' });
  for (const [index, move] of ['paper', 'paper', 'scissors'].entries()) {
    const number = index + 1;
    await stateOf(server, id, ({ question }) => question?.number === number);
    assert.match(await server.anybody.refusal('view/play/move', { id, number, move: 'lizard' }), /^400: "lizard" is not a move/);
    assert.match(await server.anybody.refusal('view/play/move', { id, number: number + 1, move }), /^409/);
    for (const sent of [move, 'rock']) await server.anybody.json('view/play/move', { id, number, move: sent });
  }
  const { replay } = await stateOf(server, id, ({ question }) => !question);
  assert.deepEqual(replay.seats.map(({ score, result }) => [score, result]), [[1, 1], [-1, -1]]);
});

test('a visitor sees only their own cards, the games are limited, and the switch outlives a restart', async (t) => {
  const server = await Server.start(t, '[game]\nname = "poker"\nseats = 6\n');
  const start = { bot: 'poker-novice', seat: 3 };
  const ids = [];
  // Six seats in each of eight games are the 48 that the manual states.
  for (let games = 0; games < 8; ++games) ids.push((await server.anybody.json('view/play', start)).id);
  const { replay } = await stateOf(server, ids[0], ({ question }) => question);
  assert.ok([1, 2].includes(replay.book.picture.looks.filter((look) => /[♣♦♥♠]/.test(look[7])).length));
  assert.match(await server.anybody.refusal('view/play', start), /^429: .*limit of 8 games/);
  await server.anybody.json('view/play', { ...start, instead_of: ids[0] });
  await stateOf(server, ids[0], ({ stopped }) => stopped);

  await server.admin.json('api/admin/play', { allowed: false });
  await stateOf(server, ids[1], ({ stopped }) => stopped);
  await server.stop();
  await server.restart();
  assert.match(await server.anybody.refusal('view/play', start), /^403: .*switched off/);
});
