// What may, and what may not, take the place of finals that have been played.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { always, botSource, eventually, inOrderOfStrength, scoresOf, Server, shortRps, sleeper } from './support.js';

async function revealAll(server) {
  await server.admin.json('api/admin/reveal', { rounds: (await server.playedFinals()).rounds.length });
  return server.anybody.json('api/finals');
}

const firsts = ({ standings }) => standings.filter(({ rank }) => rank === 1).map(({ name }) => name);

test('a deadline after finals closes the entries, and new finals wait to be asked for', async (t) => {
  const server = await Server.start(t);
  const [ann, bob] = await server.field({ ann: always.paper, bob: always.rock });
  await server.admin.json('api/admin/freeze', {});
  const rehearsal = await revealAll(server);
  await server.admin.json('api/admin/deadline', { deadline: '2999-01-01 12:00Z' });
  assert.equal((await bob.upload(always.scissors)).after_freeze, false);
  await server.nearDeadline();
  await eventually(async () => (await server.anybody.json('api/contest')).deadline === null);
  assert.equal((await ann.upload(always.rock)).after_freeze, true);
  assert.deepEqual(await server.anybody.json('api/finals'), rehearsal);

  await server.stop('SIGKILL');
  await server.restart(['--move-time', '2s']);
  assert.equal((await server.playedFinals()).number, 1);
  assert.deepEqual(await server.anybody.json('api/finals'), rehearsal);
  assert.notEqual((await server.anybody.json('api/contest')).passed_deadline, null);

  assert.deepEqual(await server.admin.json('api/admin/freeze', {}), { number: 2 });
  assert.deepEqual(scoresOf(await revealAll(server)), { ann: -20, bob: 20 });
  assert.equal((await server.anybody.json('api/contest')).passed_deadline, null);
});

test('a repeated or stale request for a run of the finals starts no other', async (t) => {
  const server = await Server.start(t, `${shortRps}[bots]\nhouse = ["random", "fixed:move=rock"]\n`);
  assert.match(await server.admin.refusal('api/admin/again', {}), /^409: .*no finals yet/);
  await server.admin.json('api/admin/freeze', { number: 1 });
  const first = await revealAll(server);
  for (const path of ['freeze', 'again']) {
    assert.deepEqual(await server.admin.json(`api/admin/${path}`, { number: 1 }), { number: 1 });
    assert.deepEqual(await server.anybody.json('api/finals'), first);
  }
  for (let click = 0; click < 2; ++click) await server.admin.json('api/admin/again', { number: 2 });
  assert.match(await server.admin.refusal('api/admin/freeze', { number: 1 }), /^409: .*changed meanwhile/);
  // The dice are the same, so nobody can play again until a favourite wins.
  assert.equal((await revealAll(server)).digest, first.digest);
  assert.equal((await server.playedFinals()).number, 2);
});

test('finished finals are shown after a restart, while their bots are still being checked again', async (t) => {
  const server = await Server.start(t, shortRps, ['--load-time', '1s']);
  const [, , cyd] = await server.field({ ann: always.paper, bob: always.rock, cyd: always.rock });
  await cyd.upload(sleeper);
  await server.admin.json('api/admin/freeze', {});
  const finals = await revealAll(server);
  await server.stop();
  await server.restart(['--load-time', '1h']);
  await server.playedFinals();
  assert.deepEqual(await server.anybody.json('api/finals'), finals);
  await server.stop('SIGKILL');
});

for (const format of ['knockout', 'round-robin']) {
  test(`a team that is removed from a ${format} is never first, and it is played again without late uploads`, async (t) => {
    const server = await Server.start(t, shortRps, ['--format', format]);
    const [, , , dan] = await server.field(inOrderOfStrength);
    await server.admin.json('api/admin/freeze', {});
    const first = await revealAll(server);
    assert.deepEqual(firsts(first), ['ann']);
    await dan.upload(botSource('return arena_moves_made(turn) < 6 ? 2 : 1;'));
    await server.field({ eve: always.scissors });

    await server.admin.json('api/admin/remove', { name: 'ann' });
    assert.deepEqual(Object.keys(scoresOf(await server.anybody.json('api/finals'))).sort(), ['bob', 'cyd', 'dan']);
    const { number, removed } = await server.playedFinals();
    assert.deepEqual([number, removed], [1, ['ann']]);
    server.desk.write('copy.db', (await server.admin.ask('api/admin/finals')).bytes);
    assert.deepEqual(server.desk.json('standings copy.db').withdrawn, ['ann']);
    assert.equal(server.desk.json('verify copy.db').digest, first.digest);

    assert.deepEqual(await server.admin.json('api/admin/again', {}), { number: 2 });
    assert.equal((await server.playedFinals()).revealed, 0);
    const second = await revealAll(server);
    assert.deepEqual(second.entries, first.entries.slice(1));
    assert.deepEqual(firsts(second), ['bob']);

    // Under other limits, the frozen uploads are checked again, and still no later one enters.
    await server.stop('SIGKILL');
    await server.restart(['--format', format, '--move-time', '2s']);
    await server.admin.json('api/admin/renew', { name: 'ann' });
    await server.admin.json('api/admin/again', {});
    assert.deepEqual((await revealAll(server)).entries, first.entries);
  });
}

test('removed teams leave finals that are under way, and return when they are restored', async (t) => {
  const server = await Server.start(t, `${shortRps.replace('games = 2', 'games = 60')}[serve]\nladder_games = 2\n`, ['--lanes', '1']);
  await server.field({ ann: always.paper, bob: always.rock });
  await server.admin.json('api/admin/freeze', {});
  await eventually(async () => (await server.anybody.json('api/contest')).finals.revision);
  await server.admin.json('api/admin/remove', { name: 'ann' });
  assert.deepEqual(scoresOf(await revealAll(server)), { bob: -600 });
  await server.admin.json('api/admin/remove', { name: 'bob' });
  assert.deepEqual((await server.anybody.json('api/finals')).standings, []);
  for (const name of ['ann', 'bob']) await server.admin.json('api/admin/renew', { name });
  assert.deepEqual(scoresOf(await server.anybody.json('api/finals')), { ann: 600, bob: -600 });
});
