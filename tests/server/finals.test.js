import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { always, botSource, eventually, formOf, inOrderOfStrength, runArena, scoresOf, Server, shortRps, sleeper } from './support.js';

const seedOf = (server, file) => /[0-9a-f]{64}/.exec(
  fs.readFileSync(server.desk.at(`results/served/${file}`), 'latin1').split('CREATE TABLE').join(''))[0];

test('finals keep the frozen bots while practice goes on, and verify accepts them', async (t) => {
  const server = await Server.start(t, `${shortRps}[serve]\nladder_house = ["fixed:move=rock"]\nladder_games = 4\n`, ['--deadline', '2999-01-01 12:00']);
  const [ann, bob, cyd] = await server.teams('ann', 'bob', 'cyd');
  assert.match(await server.admin.refusal('api/admin/freeze', {}), /^409: .*at least two/);
  const frozen = await ann.upload(always.paper);
  await cyd.upload(botSource('return no_such_name;'));
  // This one has no verdict yet, and counts all the same.
  await bob.json('api/upload', formOf(botSource('return 0; /* not in the cache */')));
  await server.admin.json('api/admin/freeze', {});
  assert.equal((await ann.upload(always.scissors)).after_freeze, true);
  await server.playedFinals();
  assert.equal((await server.anybody.json('api/contest')).deadline, null);
  await server.ladder(12, (scores) => scores.ann === -80);

  await server.admin.json('api/admin/reveal', { rounds: 1 });
  const finals = await server.anybody.json('api/finals');
  assert.deepEqual(scoresOf(finals), { ann: 20, bob: -20 });
  assert.deepEqual(finals.entries[0], { name: 'ann', hash: frozen.hash });

  server.desk.write('copy.db', (await server.admin.ask('api/admin/finals')).bytes);
  for (const file of ['copy.db', 'results/served/finals-1.db']) {
    assert.equal(server.desk.json(`verify ${file}`).digest, finals.digest);
  }
  assert.deepEqual(server.desk.json('standings copy.db').rejected.map(({ name }) => name), ['cyd']);
});

test('nothing of a round can be seen before it is revealed', async (t) => {
  const server = await Server.start(t, shortRps, ['--format', 'knockout']);
  const [ann] = await server.field(inOrderOfStrength);
  assert.match(await server.anybody.refusal('api/finals'), /^404/);
  assert.match(await server.admin.refusal('api/admin/reveal', { rounds: 1 }), /^409/);
  await server.admin.json('api/admin/freeze', {});
  assert.deepEqual((await server.playedFinals()).rounds, ['Semi-finals', 'Final']);

  async function seen() {
    const { games, standings } = await server.anybody.json('api/finals');
    const asked = (path) => Promise.all(['bob', 'cyd', 'dan'].map((name) => ann.ask(`${path}&of=finals&game=1&against=${name}`)));
    const open = async (path) => (await asked(path)).filter(({ status }) => status === 200).length;
    return {
      games,
      wins: standings.find(({ name }) => name === 'ann').wins,
      stillIn: standings.filter(({ rank }) => rank === 1).length,
      listed: (await ann.json('view/matches?of=finals&bot=ann')).length,
      replays: await open('view/replay?bot=ann'),
      records: await open('api/record?'),
      report: (await server.anybody.ask('finals.html')).status,
    };
  }
  const none = { games: 0, wins: 0, stillIn: 4, listed: 0, replays: 0, records: 0, report: 409 };
  assert.deepEqual(await seen(), none);
  for (let click = 0; click < 2; ++click) await server.admin.json('api/admin/reveal', { rounds: 1 });
  const half = { games: 4, wins: 2, stillIn: 2, listed: 1, replays: 1, records: 1, report: 409 };
  assert.deepEqual(await seen(), half);
  await server.stop('SIGKILL');
  await server.restart(['--format', 'swiss']);
  await server.playedFinals();
  assert.deepEqual(await seen(), half);
  await server.admin.json('api/admin/reveal', { rounds: 2 });
  assert.deepEqual(await seen(), { games: 6, wins: 4, stillIn: 1, listed: 2, replays: 2, records: 2, report: 200 });

  for (let click = 0; click < 2; ++click) await server.admin.json('api/admin/hide', { rounds: 1 });
  assert.deepEqual(await seen(), half);
  await server.admin.json('api/admin/hide', { rounds: 0 });
  await server.admin.json('api/admin/hide', { rounds: 2 });
  // A device that still shows one round asks for the second.
  assert.match(await server.admin.refusal('api/admin/reveal', { rounds: 2, revealed: 1 }), /^409: .*changed meanwhile/);
  assert.match(await server.admin.refusal('api/admin/reveal', { rounds: 1, number: 7 }), /^409: .*changed meanwhile/);
  assert.match(await server.admin.refusal('api/admin/hide', { rounds: -1 }), /^400/);
  await server.stop('SIGKILL');
  await server.restart();
  await server.playedFinals();
  assert.deepEqual(await seen(), none);
  const twoDevices = [1, 2].map(() => server.admin.json('api/admin/reveal', { rounds: 1, number: 1, revealed: 0 }));
  await Promise.all(twoDevices);
  assert.deepEqual(await seen(), half);
});

test('a pair that meets in two stages has a row and a list of games for each', async (t) => {
  const stages = '[[stage]]\nformat = "round-robin"\ngames = 4\n[[stage]]\nformat = "knockout"\ngames = 2\n';
  const server = await Server.start(t, `[game]\nname = "rps"\nrounds = 10\n${stages}`);
  await server.field({ ann: always.paper, bob: always.rock });
  await server.admin.json('api/admin/freeze', {});
  await server.admin.json('api/admin/reveal', { rounds: (await server.playedFinals()).rounds.length });
  const rows = await server.anybody.json('view/matches?of=finals&bot=bob');
  assert.deepEqual(rows.map(({ title, losses, score }) => [title, losses, score]), [['Stage 1', 4, -40], ['Stage 2, Final', 2, -20]]);
  const { games } = await server.anybody.json('view/games?of=finals&bot=bob&against=ann');
  assert.deepEqual(games.filter(({ round }) => round === rows[1].round).map(({ number }) => number), [5, 6]);
});

test('a Swiss has no points before its first round is revealed, not even for the bye', async (t) => {
  const server = await Server.start(t, `${shortRps}[bots]\nhouse = ["random", "fixed", "markov"]\n`, ['--format', 'swiss']);
  await server.admin.json('api/admin/freeze', {});
  await server.playedFinals();
  assert.deepEqual((await server.anybody.json('api/finals')).standings.map(({ rank }) => rank), [1, 1, 1]);
});

test('each run of the finals has a seed of its own, whatever is configured', async (t) => {
  const server = await Server.start(t, `seed = 1\n${shortRps}[bots]\nhouse = ["random", "fixed:move=rock"]\n`);
  const digests = new Set([(await server.ladder(2)).digest]);
  for (const number of [1, 2]) {
    assert.deepEqual(await server.admin.json('api/admin/freeze', {}), { number });
    await server.playedFinals();
    await server.admin.json('api/admin/reveal', { rounds: 1 });
    digests.add((await server.anybody.json('api/finals')).digest);
  }
  // Twenty random moves agree once in 3^20 times.
  assert.equal(digests.size, 3);
  const seed = seedOf(server, 'finals-2.db');
  for (const path of ['finals.html', 'api/finals', 'view/board?of=finals', 'api/contest']) {
    assert.ok(!(await server.anybody.ask(path)).text.includes(seed));
  }
});

test('the deadline freezes the entries, once, even if the server is down when it comes', async (t) => {
  const server = await Server.start(t, `${shortRps}[serve]\ndeadline = 2999-01-01T12:00:00+02:00\n`);
  assert.equal((await server.anybody.json('api/contest')).deadline, '2999-01-01T10:00:00Z');
  const [ann] = await server.field({ ann: always.paper, bob: always.rock });
  assert.match(await server.admin.refusal('api/admin/deadline', { deadline: '2001-01-01 10:00' }), /^400: .*has passed/);
  const deadline = await server.nearDeadline();
  await server.stop('SIGKILL');
  await eventually(() => new Date() > deadline);
  await server.restart();
  await ann.upload(always.scissors);
  await server.playedFinals();
  await server.admin.json('api/admin/reveal', { rounds: 1 });
  assert.deepEqual(scoresOf(await server.anybody.json('api/finals')), { ann: 20, bob: -20 });
  await server.stop();
  await server.restart();
  const contest = await server.anybody.json('api/contest');
  assert.deepEqual([contest.deadline, contest.finals.number], [null, 1]);

  const late = await runArena(server.desk, ['serve', '--port', '0', '--data', 'other', '--deadline', '2001-01-01 10:00']);
  assert.equal(late.status, 2);
  assert.match(late.err, /has passed/);
});

test('finals are neither played afresh nor mistaken for others when their file is moved', async (t) => {
  const server = await Server.start(t, `${shortRps}[bots]\nhouse = ["random", "fixed:move=rock"]\n`);
  await server.admin.json('api/admin/freeze', {});
  await server.playedFinals();
  await server.admin.json('api/admin/reveal', { rounds: 1 });
  const { digest } = await server.anybody.json('api/finals');
  const [file, away] = [server.desk.at('results/served/finals-1.db'), server.desk.at('away.db')];
  const trouble = () => eventually(async () => (await server.admin.json('api/admin')).troubles[0]);
  await server.stop();
  fs.renameSync(file, away);
  await server.restart();
  assert.match(await trouble(), /finals-1.db" is missing/);
  assert.match(await server.anybody.refusal('api/finals'), /^404/);
  fs.renameSync(away, file);
  await server.playedFinals();
  assert.equal((await server.anybody.json('api/finals')).digest, digest);

  fs.copyFileSync(file, file.replace('-1.db', '-2.db'));
  await server.admin.json('api/admin/freeze', {});
  assert.match(await trouble(), /finals-2.db" holds other finals/);
  assert.match(await server.anybody.refusal('api/finals'), /^404/);
  assert.match(await server.admin.refusal('api/admin/finals'), /^409/);
});

test('finals wait for a slow check, and keep their frozen bots under new limits', async (t) => {
  const server = await Server.start(t, shortRps, ['--load-time', '1h']);
  const [ann] = await server.field({ ann: always.paper, bob: always.rock });
  const [cyd] = await server.teams('cyd');
  await cyd.json('api/upload', formOf(sleeper));
  await server.admin.json('api/admin/freeze', {});
  await ann.upload(always.scissors);
  assert.equal((await server.anybody.json('api/contest')).finals.revision, null);
  await server.stop('SIGKILL');
  await server.restart(['--load-time', '2h']);
  await server.admin.json('api/admin/remove', { name: 'cyd' });
  await server.playedFinals();
  await server.admin.json('api/admin/reveal', { rounds: 1 });
  assert.deepEqual(scoresOf(await server.anybody.json('api/finals')), { ann: 20, bob: -20 });
  await server.stop('SIGKILL');
});

test('the finals do not wait for an upload that a newer one has replaced', async (t) => {
  const server = await Server.start(t, shortRps, ['--load-time', '1h']);
  const [ann] = await server.field({ ann: always.rock, bob: always.rock });
  for (const source of [sleeper, always.paper]) await ann.json('api/upload', formOf(source));
  await server.admin.json('api/admin/freeze', {});
  await server.playedFinals();
  const { in_finals: entry, uploads } = await ann.json('api/team');
  assert.deepEqual([entry.number, uploads[1].verdict], [3, null]);
  await server.stop('SIGKILL');
});
