import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { always, botSource, eventually, formOf, heardOn, Server, shortRps, sleeper } from './support.js';

const adminPosts = ['teams', 'renew', 'revoke', 'remove', 'open', 'close', 'link', 'deadline', 'freeze', 'again', 'reveal', 'hide', 'skip', 'projector'];
const teamGets = ['team', 'upload?number=1', 'upload/files?number=1', 'upload/record?number=1', 'record?against=bob&game=1'];

test('nobody acts as a team or the organiser without the token', async (t) => {
  const server = await Server.start(t);
  const [ann] = await server.teams('ann', 'bob');
  const { code } = await server.admin.json('api/admin/open', {});
  for (const [caller, status] of [[server.anybody, 401], [server.caller('guess'), 401], [server.caller(code), 401], [ann, 403]]) {
    for (const path of ['api/admin', 'api/admin/finals']) assert.equal((await caller.ask(path)).status, status);
    for (const path of adminPosts) assert.equal((await caller.ask(`api/admin/${path}`, { name: 'bob' })).status, status, path);
    if (caller === ann) continue;
    for (const path of teamGets) assert.equal((await caller.ask(`api/${path}`)).status, 401, path);
    assert.equal((await caller.ask('api/upload', formOf(always.rock))).status, 401);
  }
  assert.match(await server.admin.refusal('api/upload?team=ann', formOf(always.rock)), /^403: Only a team/);
  assert.match(await server.anybody.refusal('api/join', { name: 'cyd', code: ann.token }), /^403: That is not the join code/);
});

test('a team sees its own faults, sources and records, and nobody else\'s', async (t) => {
  const server = await Server.start(t);
  // It passes the check, and fails against a bot that only plays paper.
  const fragile = botSource(`int same = 0; for (int back = 0; back < 9; ++back) same += arena_their_move(turn, back) == 1;
    if (same == 9) { puts("my secret"); abort(); } return same % 3;`, '#include <stdio.h>\n#include <stdlib.h>');
  const [ann, bob] = await server.field({ ann: fragile, bob: always.paper });
  await server.ladder(2);
  assert.match((await ann.json('view/matches?bot=ann'))[0].forfeit.detail, /my secret/);
  assert.match((await server.admin.json('view/matches?bot=ann'))[0].forfeit.detail, /my secret/);
  const pages = ['view/matches?bot=ann', 'view/matches?bot=ann&team=ann', 'view/board', 'api/ladder', 'ladder.html',
    'view/replay?bot=ann&against=bob&game=1', ...teamGets.slice(0, 3).map((path) => `api/${path}${path.includes('?') ? '&' : '?'}team=ann`)];
  for (const path of pages) {
    const { status, text } = await bob.ask(path);
    assert.equal(status, 200, path);
    assert.doesNotMatch(text, /my secret/, path);
  }
  assert.equal((await bob.json('api/team?team=ann')).name, 'bob');
  assert.equal((await bob.ask('api/record?against=bob&game=1&bot=ann&team=ann')).status, 404);

  const record = (await bob.ask('api/record?against=ann&game=1')).text;
  assert.equal(record, server.desk.arena('export results/served/ladder.db record bob ann 1'));
});

test('secrets can be revoked, and are in no file and no log', async (t) => {
  const server = await Server.start(t);
  const { code } = await server.admin.json('api/admin/open', {});
  const typed = ` ${code.toLowerCase().replaceAll('-', ' ').replaceAll('0', 'o')} `;
  const ann = server.caller((await server.anybody.json('api/join', { name: ' Ann ', code: typed })).token);
  await ann.upload(always.rock);
  await ann.ask(`nowhere?token=${ann.token}`);
  await server.admin.json('api/admin/close', {});
  assert.match(await server.anybody.refusal('api/join', { name: 'bob', code }), /^403: Joining is closed/);

  const renewed = server.caller((await server.admin.json('api/admin/renew', { name: 'ann' })).token);
  assert.match(await ann.refusal('api/team'), /^401: .*revoked/);
  assert.equal((await renewed.json('api/team')).in_play.number, 1);
  await server.ladder(0, (scores) => 'Ann' in scores);
  await server.admin.json('api/admin/revoke', { name: 'Ann' });
  assert.match(await renewed.refusal('api/team'), /^401/);
  await server.admin.json('api/admin/remove', { name: 'Ann' });
  await server.ladder(0, (scores) => !('Ann' in scores));
  const restored = await server.admin.json('api/admin/renew', { name: 'Ann' });
  await server.ladder(0, (scores) => 'Ann' in scores);
  const { token } = await server.admin.json('api/admin/link', {});
  assert.match(await server.admin.refusal('api/admin'), /^401/);
  await server.caller(token).json('api/admin');

  await server.stop('SIGKILL');
  const folder = server.desk.at('results/served');
  const stored = fs.readdirSync(folder).filter((name) => !name.startsWith('.')).map((name) => fs.readFileSync(`${folder}/${name}`));
  const all = Buffer.concat([...stored, Buffer.from(server.log)]);
  assert.ok(all.includes('Ann'));
  for (const secret of [ann.token, renewed.token, restored.token, server.admin.token, token]) {
    assert.match(secret, /^[0-9a-f]{40}$/);
    assert.ok(!all.includes(secret) && !all.includes(Buffer.from(secret, 'hex')));
  }
  assert.ok(!all.includes(code) && !all.includes(code.replaceAll('-', '')));
});

test('a name must be new, visible, short and plain text', async (t) => {
  const server = await Server.start(t, `${shortRps}[bots]\nhouse = ["random"]\n`);
  await server.teams('Zoë Team', '队'.repeat(40));
  for (const [name, words] of [
    ['ZOE\u0308 team', /^409: .*taken/], ['Zoë\u200b  Team', /^409/], ['Random', /^409/], [' \u200b', /^400: .*no name/],
    ['x'.repeat(41), /^400: .*limit of 40/], ['a\u001b[2J', /^400: .*control/], ['a\u202eb', /^400: .*control/], [7, /^400/],
  ]) {
    assert.match(await server.admin.refusal('api/admin/teams', { names: ['fine', name] }), words);
  }
  assert.equal((await server.admin.json('api/admin')).teams.length, 2);
  const many = Array.from({ length: 499 }, (_, index) => `team ${index}`);
  assert.match(await server.admin.refusal('api/admin/teams', { names: many }), /^409: .*limit of 500 teams/);
});

test('other sites\' pages and names are refused, and their links followed', async (t) => {
  const server = await Server.start(t, shortRps, ['--url', 'https://contest.test/cup']);
  assert.match(server.opening.admin_link, /^https:\/\/contest\.test\/cup\/admin#token=/);
  const status = async (headers, method = 'GET', path = '/api/contest') => (await server.raw(
    `${method} ${path} HTTP/1.1\r\nConnection: close\r\nAuthorization: Bearer ${server.admin.token}\r\n${headers.join('\r\n')}\r\n\r\n`)).slice(9, 12);
  const own = `Host: 127.0.0.1:${server.port}`;
  assert.equal(await status([own, `Origin: http://127.0.0.1:${server.port}`]), '200');
  assert.equal(await status(['Host: contest.test', 'Origin: https://contest.test']), '200');
  assert.equal(await status([own, 'Sec-Fetch-Site: cross-site', 'Sec-Fetch-Dest: document'], 'GET', '/team'), '200');
  assert.equal(await status(['Host: rival.test', 'Origin: http://rival.test']), '421');
  for (const header of ['Origin: https://rival.test', 'Origin: null', 'Origin: http://127.0.0.1:1', 'Sec-Fetch-Site: same-site']) {
    assert.equal(await status([own, header], 'POST', '/api/admin/open'), '403', header);
  }
  assert.equal((await server.anybody.json('api/contest')).joining, false);
  for (const path of ['', 'ladder.html', 'api/contest', 'nowhere']) {
    const policy = (await server.anybody.ask(path)).headers.get('content-security-policy');
    assert.match(policy, /default-src 'none'.*frame-ancestors 'none'/);
    assert.doesNotMatch(policy, /unsafe|\*/);
  }
});

test('a request that is too large or garbled is refused at once, with its limit', async (t) => {
  const server = await Server.start(t, `${shortRps}[serve]\nupload_size = "4KiB"\n`);
  const [ann] = await server.teams('ann');
  const upload = `POST /api/upload HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer ${ann.token}\r\n`;
  for (const [bytes, words] of [
    [`${upload}Content-Length: 99999999999\r\n\r\n`, /^HTTP\/1.1 413[^]*limit of 4KiB/],
    [`${upload}Transfer-Encoding: chunked\r\n\r\n${`400\r\n${'x'.repeat(1024)}\r\n`.repeat(5)}`, /^HTTP\/1.1 413/],
    [`${upload}Transfer-Encoding: chunked\r\n\r\n1;${'x'.repeat(40_000)}`, /^HTTP\/1.1 431/],
    [`${upload}Transfer-Encoding: gzip\r\n\r\n`, /^HTTP\/1.1 400/],
    [`${upload}Content-Length: -1\r\n\r\n`, /^HTTP\/1.1 400/],
    [`GET / HTTP/1.1\r\nCookie: ${'x'.repeat(100_000)}\r\n\r\n`, /^HTTP\/1.1 431[^]*limit of 16KiB/],
    [`GET / HTTP/1.1\r\n${'A: b\r\n'.repeat(101)}\r\n`, /^HTTP\/1.1 431[^]*limit of 100 headers/],
    ['GET /view/matches?bot=% HTTP/1.1\r\n\r\n', /^HTTP\/1.1 400/],
    ['GET /assets/../../server.db HTTP/1.1\r\nHost: localhost\r\n\r\n', /^HTTP\/1.1 404/],
    ['DELETE /api/team HTTP/1.1\r\nHost: localhost\r\n\r\n', /^HTTP\/1.1 405/],
    ['\x16\x03\x01 a greeting of TLS\r\n\r\n', /^HTTP\/1.1 400/],
    ['HEAD / HTTP/1.1\r\nHost: localhost\r\n\r\nGET /api/ladder HTTP/1.0\r\nHost: localhost\r\n\r\n', /^HTTP\/1.1 200[^<]*HTTP\/1.1 200/],
  ]) {
    assert.match(await server.raw(bytes), words);
  }
  assert.match(await ann.refusal('api/upload', formOf('x'.repeat(3_000_000))), /^413/);
  assert.match(await server.anybody.refusal('api/join', '['.repeat(60_000)), /^400: .*limit of 8 levels/);
  assert.match(await server.anybody.refusal('api/join', '{"name": '), /^400: .*no JSON/);
  assert.deepEqual((await ann.json('api/team')).uploads, []);
});

test('slow teams can neither flood the queue nor hold up another\'s verdict', async (t) => {
  const server = await Server.start(t, `${shortRps}[limits]\nload_time = "1h"\n[serve]\nuploads_a_minute = 4\n`, ['--jobs', '1']);
  const [hog, ann, ...friends] = await server.teams('hog', 'ann', 'one', 'two');
  for (const friend of friends) await friend.json('api/upload', formOf(sleeper));
  for (let count = 0; count < 3; ++count) await hog.json('api/upload', formOf(sleeper));
  assert.match(await hog.refusal('api/upload', formOf(sleeper)), /^429: .*limit of 3 uploads without a verdict/);
  assert.equal((await ann.upload(always.rock)).verdict, 'ok');
  assert.equal((await hog.json('api/upload?number=1')).verdict, null);

  const refusal = await eventually(async () => {
    const said = await ann.refusal('api/upload', 'no form');
    return said.startsWith('429') && said;
  });
  assert.match(refusal, /limit of 4 uploads a minute/);
  await server.stop('SIGKILL');
});

test('an upload whose token is revoked while it arrives is not taken', async (t) => {
  const server = await Server.start(t);
  const [ann] = await server.teams('ann');
  const body = '--b\r\nContent-Disposition: form-data; name="file"; filename="bot.c"\r\n\r\nx\r\n--b--\r\n';
  const socket = await server.connect();
  socket.write(`POST /api/upload HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer ${ann.token}\r\nConnection: close\r\n` +
    `Expect: 100-continue\r\nContent-Type: multipart/form-data; boundary=b\r\nContent-Length: ${body.length}\r\n\r\n`);
  assert.match(String(await eventually(() => socket.read())), /^HTTP\/1.1 100/);
  await server.admin.json('api/admin/revoke', { name: 'ann' });
  socket.write(body);
  assert.match(await heardOn(socket), /^HTTP\/1.1 401/);
});

test('an address is limited in its attempts to join, and a proxy\'s word tells addresses apart', async (t) => {
  const server = await Server.start(t, shortRps, ['--url', 'https://contest.test']);
  const join = (chain) => server.anybody.refusal('api/join', { name: 'ann', code: 'guess' }, { 'X-Forwarded-For': chain });
  let made = 0;
  await eventually(async () => (await Promise.all(Array.from({ length: 50 }, () => join(`192.0.2.${++made % 250}, 192.0.2.251`))))
    .some((said) => /^429: .*limit of 200 attempts/.test(said)));
  assert.match(await join('192.0.2.252'), /^403/);
});
