// Crowds, and faults of the machine, cost no team its verdict.
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import { test } from 'node:test';
import { always, botSource, eventually, formOf, heardOn, inOrderOfStrength, runArena, scoresOf, Server, shortRps } from './support.js';

const mebibyte = 2 ** 20;

/** Connections that have sent these bytes, and then neither send nor read. */
async function crowd(t, server, count, bytes) {
  const sockets = [];
  t.after(() => sockets.forEach((socket) => socket.destroy()));
  while (sockets.length < count) {
    const socket = (await server.connect()).on('error', () => {});
    sockets.push(socket);
    await new Promise((resolve) => socket.write(bytes, resolve));
  }
  return sockets;
}

function residentBytes(server) {
  return 1024 * /RssAnon:\s*(\d+)/.exec(fs.readFileSync(`/proc/${server.pid}/status`, 'utf8'))[1];
}

const uploadHeader = (team, length) => `POST /api/upload HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer ${team.token}\r\n` +
  `Connection: close\r\nContent-Type: multipart/form-data; boundary=b\r\nContent-Length: ${length}\r\n\r\n`;
const formText = (source) => `--b\r\nContent-Disposition: form-data; name="file"; filename="bot.c"\r\n\r\n${source}\r\n--b--\r\n`;

test('more viewers than there are descriptors hold up no upload, check or game', async (t) => {
  const server = await Server.start(t, shortRps, ['--jobs', '2'], ['prlimit', '--nofile=256']);
  assert.match(server.log, /`ulimit -n` leaves room for only/);
  const [ann, bob] = await server.teams('ann', 'bob');
  const form = formText(always.rock);
  const [slowUpload] = await crowd(t, server, 1, uploadHeader(bob, form.length));
  await crowd(t, server, 200, '');
  await crowd(t, server, 50, 'GET / HT');
  await crowd(t, server, 50, 'GET /api/contest HTTP/1.1\r\nHost: localhost\r\n\r\n');
  await server.anybody.json('api/contest');
  slowUpload.write(form);
  assert.match(await heardOn(slowUpload), /^HTTP\/1.1 202/);
  assert.equal((await ann.upload(botSource('return 1; /* not in the cache */'))).verdict, 'ok');
  assert.deepEqual(scoresOf(await server.ladder(2)), { ann: 20, bob: -20 });
  assert.doesNotMatch(server.log, /could not be checked|held up/);
});

test('with 64 descriptors, uploads are checked and the ladder and finals are played in a crowd', async (t) => {
  const server = await Server.start(t, shortRps, ['--jobs', '16'], ['prlimit', '--nofile=64']);
  await server.field(inOrderOfStrength);
  await crowd(t, server, 20, '');
  await server.admin.json('api/admin/freeze', {});
  assert.deepEqual(scoresOf(await server.ladder(12)), { ann: 36, bob: 12, cyd: -12, dan: -36 });
  await server.playedFinals();
  assert.match(server.log, /Using 1 job instead of 16, because `ulimit -n` is 64/);
  assert.doesNotMatch(server.log, /could not be checked|held up/);
});

test('unfinished uploads and unread answers take little memory', async (t) => {
  const server = await Server.start(t);
  const [ann, ...others] = await server.teams('ann', ...'bcdefgh');
  const large = randomBytes(15 * mebibyte);
  await ann.upload({ 'noise.bin': large });
  assert.ok((await ann.ask('api/upload/files?number=1')).bytes.includes(large));

  const before = residentBytes(server);
  const unfinished = [];
  for (const team of others) {
    unfinished.push(...await crowd(t, server, 3, Buffer.concat([Buffer.from(uploadHeader(team, 16 * mebibyte)), large])));
  }
  // They have sent 315 MiB.
  assert.ok(residentBytes(server) - before < 50 * mebibyte);
  for (const socket of unfinished) socket.destroy();
  await eventually(() => fs.readdirSync(server.desk.at('results/served/.incoming')).length === 0);

  const request = `GET /api/upload/files?number=1 HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer ${ann.token}\r\nConnection: close\r\n\r\n`;
  const readers = await crowd(t, server, 12, request);
  await Promise.all(readers.map((socket) => once(socket, 'readable')));
  const lengths = await Promise.all(readers.map(async (socket) => Buffer.concat(await socket.toArray().catch(() => [])).length));
  // Eight answers of 15 MiB fit into 128 MiB.
  const whole = lengths.filter((length) => length > large.length).length;
  assert.ok(whole > 0 && whole <= 8, String(lengths));
});

/** No check can begin while a file stands where their folder belongs. Gives what mends that. */
function breakChecks(server) {
  const folder = server.desk.at('results/served/.checking');
  fs.rmSync(folder, { recursive: true, force: true });
  fs.writeFileSync(folder, '');
  return () => fs.rmSync(folder);
}

test('an upload that the machine fails to check waits, and gets its verdict when that is mended', async (t) => {
  const server = await Server.start(t);
  const [ann] = await server.field({ ann: always.scissors, bob: always.rock });
  const mend = breakChecks(server);
  server.desk.write('bot.c', always.rock);
  const { status, err } = await runArena(server.desk, ['submit', 'bot.c', '--to', `${server.address}team#token=${ann.token}`]);
  assert.equal(status, 3);
  assert.match(err, /has upload 2, but cannot check it/);
  assert.match((await server.admin.json('api/admin')).troubles[0], /cannot check an upload of "ann", and keeps trying/);
  // Delayed uploads do not count against the limit of three without a verdict.
  for (const number of [3, 4, 5]) {
    await ann.json('api/upload', formOf(always.paper));
    await eventually(async () => (await ann.json(`api/upload?number=${number}`)).failed_checks > 0);
  }
  await server.admin.json('api/admin/freeze', {});
  mend();
  await server.playedFinals();
  await server.admin.json('api/admin/reveal', { rounds: 1 });
  assert.deepEqual(scoresOf(await server.anybody.json('api/finals')), { ann: 20, bob: -20 });
  for (const number of [2, 3, 4]) assert.equal((await ann.verdictOf(number)).verdict, 'ok');
  assert.deepEqual((await server.admin.json('api/admin')).troubles, []);
});

test('the organiser can skip such an upload, and the next start tries it again', async (t) => {
  const server = await Server.start(t);
  const [ann] = await server.field({ ann: always.scissors, bob: always.rock });
  assert.match(await server.admin.refusal('api/admin/skip', { name: 'ann' }), /^409/);
  breakChecks(server);
  await ann.json('api/upload', formOf(always.paper));
  await server.admin.json('api/admin/freeze', {});
  await eventually(async () => (await server.admin.json('api/admin')).teams[0].delayed === 1);
  await server.admin.json('api/admin/skip', { name: 'ann' });
  assert.equal((await ann.verdictOf(2)).verdict, 'not-checked');
  await server.playedFinals();
  await server.stop();
  await server.restart();
  assert.equal((await ann.verdictOf(2)).verdict, 'ok');
  await server.playedFinals();
  await server.admin.json('api/admin/reveal', { rounds: 1 });
  assert.deepEqual(scoresOf(await server.anybody.json('api/finals')), { ann: -20, bob: 20 });
});
