// A team that has only Python.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import test from 'node:test';
import { always, freePort, runArena, scoresOf, Server } from './support.js';

const plays = (move) => `def choose(turn):\n    return ${move}\n`;

async function unpackKit(server) {
  server.desk.write('kit.zip', (await server.anybody.ask('kit-python.zip')).bytes);
  execFileSync('unzip', ['-q', 'kit.zip'], { cwd: server.desk.folder });
  return async (words, env = {}) => {
    const child = spawn('/usr/bin/python3', ['-S', 'my_bot/submit.py', ...words], { cwd: server.desk.folder, env });
    let out = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => out += text);
    const [status] = await once(child, 'close');
    return `${status}: ${out}`;
  };
}

test('the kit\'s script hands in its folder, and prints the verdict', async (t) => {
  const server = await Server.start(t);
  const [ann] = await server.teams('ann');
  await server.field({ bob: always.rock });
  const submit = await unpackKit(server);
  const link = `${server.address}team#token=${ann.token}`;
  assert.match(await submit([link]), /^0: [^]*\nann: ok\n[^]*Upload 1 is in play\.\n$/);

  server.desk.write('my_bot/bot.py', plays('int(open("données/move.txt").read())'));
  server.desk.write('my_bot/données/move.txt', '1');
  server.desk.write('my_bot/.env', 'private');
  assert.match(await submit([], { ARENA_SERVER: server.address, ARENA_TOKEN: ann.token }), /^0: [^]*Upload 2 is in play/);
  assert.ok(!(await ann.ask('api/upload/files?number=2')).bytes.includes('.env'));
  assert.deepEqual(scoresOf(await server.ladder(2, ({ ann: score }) => score === 20)), { ann: 20, bob: -20 });

  server.desk.write('my_bot/bot.py', plays('[][0]'));
  assert.match(await submit([link]), /^1: [^]*ann: crash[^]*File "bot.py", line 2, in choose[^]*Upload 2 stays in play/);
  server.desk.write('my_bot/bot.py', plays('2'));
  assert.match((await runArena(server.desk, ['submit', 'my_bot', '--to', link])).out, /^ann: ok[^]*Upload 4 is in play/);
});

test('the script names the cause of a failure, and follows no redirection', async (t) => {
  const server = await Server.start(t);
  const submit = await unpackKit(server);
  assert.match(await submit([]), /^2: error: give your team's link/);
  assert.match(await submit([server.address]), /^2: error: there is no token/);
  assert.match(await submit([`${server.address}team#token=wrong`]), /^2: error: the server refuses/);
  assert.match(await submit([`127.0.0.1:${await freePort()}/team#token=a`]), /^3: error: .* cannot be reached/);
  const paths = [];
  const stranger = http.createServer((request, response) => {
    paths.push(request.url);
    request.resume().on('end', () => response.writeHead(302, { Location: '/elsewhere' }).end());
  }).listen(0, '127.0.0.1');
  t.after(() => stranger.close());
  await once(stranger, 'listening');
  assert.match(await submit([`127.0.0.1:${stranger.address().port}#token=a`]), /^2: .*does not answer as an arena does/);
  assert.deepEqual(paths, ['/api/upload']);
});

test('if Python goes from the machine, the other teams play on', async (t) => {
  const server = await Server.start(t);
  await server.field({ ann: { 'bot.py': plays('1') }, bob: always.rock });
  await server.ladder(2);
  await server.stop();
  const usual = server.desk.environment;
  server.desk.environment = { ...usual, PYTHON: '/nowhere' };
  await server.restart();
  await server.field({ cyd: always.scissors });
  await server.ladder(2, (scores) => scores.cyd === -20 && !('ann' in scores));
  await server.stop();
  server.desk.environment = usual;
  await server.restart();
  assert.deepEqual(scoresOf(await server.ladder(6)), { ann: 0, bob: 0, cyd: 0 });
});
