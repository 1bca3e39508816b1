import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { always, botSource, eventually, formOf, runArena, scoresOf, Server, shortRps } from './support.js';

test('after SIGKILL, every acknowledged upload is there and gets its verdict', async (t) => {
  const server = await Server.start(t);
  const teams = await server.teams('ann', 'bob', 'cyd');
  const first = server.admin;
  const sources = teams.map(({ name }, move) => botSource(`return ${move}; /* ${name} */`));
  await Promise.all(teams.map((team, index) => team.json('api/upload', formOf(sources[index]))));
  await server.stop('SIGKILL');
  await server.restart();
  for (const [index, team] of teams.entries()) {
    assert.equal((await team.verdictOf(1)).verdict, 'ok');
    assert.ok((await team.ask('api/upload/files?number=1')).bytes.includes(sources[index]));
  }
  await server.ladder(6);
  assert.equal((await first.json('api/admin')).teams.length, 3);
});

test('a finished game is not played again, after SIGKILL or for a newcomer', async (t) => {
  // These two never play the same way twice, so a game that was played again would show.
  const server = await Server.start(t, `${shortRps}[limits]\ndeterminism = "warn"\n`);
  const erratic = botSource('unsigned n = 0; getentropy(&n, sizeof n); return n % 3;', 'int getentropy(void *, unsigned long);');
  await server.field({ ann: erratic, bob: erratic });
  const { digest } = await server.ladder(2);
  const game = () => server.anybody.json('view/replay?bot=ann&against=bob&game=1');
  const before = await game();
  await server.stop('SIGKILL');
  await server.restart();
  assert.equal((await server.anybody.json('api/ladder')).digest, digest);
  await server.field({ cyd: always.rock });
  await server.ladder(6);
  assert.deepEqual(await game(), before);
});

test('finals that are cut short go on with the same seed and bots', async (t) => {
  const server = await Server.start(t, `${shortRps.replace('games = 2', 'games = 60')}[serve]\nladder_games = 2\n`, ['--lanes', '1']);
  const [ann] = await server.field({ ann: always.paper, bob: always.rock });
  await server.admin.json('api/admin/freeze', {});
  await eventually(async () => (await server.anybody.json('api/contest')).finals.revision);
  await ann.json('api/upload', formOf(always.scissors));
  await server.stop('SIGKILL');
  await server.restart();
  await server.playedFinals();
  await server.admin.json('api/admin/reveal', { rounds: 1 });
  assert.deepEqual(scoresOf(await server.anybody.json('api/finals')), { ann: 600, bob: -600 });
});

test('with other rules the teams stay, their bots are checked again, and the old ladder is kept', async (t) => {
  const server = await Server.start(t);
  const failsLate = botSource('return arena_moves_made(turn) < 10 ? 0 : 9;');
  const [, , cyd] = await server.field({ ann: always.paper, bob: always.rock, cyd: failsLate });
  await cyd.upload('no C at all');
  await server.ladder(6);
  await server.stop('SIGKILL');
  await server.restart(['--set', 'rounds=15']);
  assert.deepEqual(scoresOf(await server.ladder(2)), { ann: 30, bob: -30 });
  assert.equal((await cyd.verdictOf(1)).verdict, 'illegal-move');
  assert.equal(server.desk.json('standings results/served/ladder-1.db').games, 6);
  await server.stop();
  await server.restart();
  await server.ladder(6);
});

test('data that is in use, of another game, newer or foreign is refused and left alone', async (t) => {
  const server = await Server.start(t, shortRps, ['--deadline', '2999-01-01 12:00Z']);
  await server.teams('ann');
  async function refusal(...flags) {
    const { status, err } = await runArena(server.desk, ['serve', '--port', '0', ...flags]);
    assert.equal(status, 2, err);
    return err;
  }
  assert.match(await refusal(), /in use by another server/);
  assert.match(await refusal('--port', String(server.port)), /cannot be used.*another --port/);
  assert.match(await refusal('--listen', 'everywhere'), /not an IP address/);
  await server.stop();
  assert.match(await refusal('--game', 'nim', '--deadline', '2998-01-01 12:00Z'), /contest of "rps"/);
  server.desk.write('entries/Ann.c', always.rock);
  assert.match(await refusal('--bots', 'entries'), /a team is named "ann"/);
  await server.restart();
  assert.equal((await server.anybody.json('api/contest')).deadline, '2999-01-01T12:00:00Z');
  await server.stop();

  const file = server.desk.at('results/served/server.db');
  assert.equal(fs.statSync(file).mode & 0o077, 0);
  const newer = fs.readFileSync(file);
  newer.writeUInt32BE(3, 60); // SQLite's user_version
  for (const [bytes, words] of [[newer, /has format 3.*newer arena/], [Buffer.from('notes'), /not a server's/]]) {
    fs.writeFileSync(file, bytes);
    assert.match(await refusal(), words);
    assert.deepEqual(fs.readFileSync(file), bytes);
  }
  for (const [keys, words] of [
    ['dedline = 1', /arena.toml:7: .*"deadline"/],
    ['deadline = "tomorrow"', /arena.toml:7: deadline: .*not a date/],
    ['upload_size = ["1MiB", "2MiB"]', /it is a list/],
    ['ladder_house = ["nobody"]', /arena.toml:7: .*nobody/],
  ]) {
    server.desk.write('arena.toml', `${shortRps}[serve]\n${keys}\n`);
    assert.match(await refusal('--data', 'fresh'), words);
  }
});
