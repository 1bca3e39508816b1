import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';
import { once } from 'node:events';
import { test } from 'node:test';
import { sourceDir } from '../browser/support.js';
import { always, botSource, eventually, formOf, freePort, runArena, scoresOf, Server, shortRps } from './support.js';

const broken = botSource('return no_such_name;');

test('a broken upload leaves the last good one in play, and the team is told', async (t) => {
  const server = await Server.start(t);
  assert.deepEqual((await server.anybody.json('api/ladder')).standings, []);
  const [ann] = await server.field({ ann: always.paper, bob: always.rock });
  // Paper wins all 10 rounds of both games.
  assert.deepEqual(scoresOf(await server.ladder(2)), { ann: 20, bob: -20 });

  const upload = await ann.upload(broken);
  assert.equal(upload.verdict, 'compile-error');
  assert.match(upload.detail, /bot\.c:4.*no_such_name/);
  assert.equal(upload.number_in_play, 1);
  assert.deepEqual(scoresOf(await server.ladder(2)), { ann: 20, bob: -20 });

  await ann.upload(always.scissors);
  await server.ladder(2, (scores) => scores.ann === -20);
  assert.deepEqual((await ann.json('api/team')).uploads.map(({ verdict }) => verdict), ['ok', 'compile-error', 'ok']);
});

test('a new upload meets fresh dice, though it plays as the last one did', async (t) => {
  const server = await Server.start(t, `[game]\nname = "connect4"\nopening = 6\n[tournament]\ngames = 4\n[bots]\nhouse = ["random"]\n`);
  const leftmost = botSource('return arena_legal_move(turn, 0);');
  const [ann] = await server.field({ ann: leftmost, bob: leftmost });
  const watch = (against) => server.anybody.json(`view/replay?bot=ann&against=${against}&game=1`);
  const { digest } = await server.ladder(12);
  const before = [await watch('bob'), await watch('random')];
  await ann.upload(`${leftmost}\n// One more line.`);
  await eventually(async () => {
    const ladder = await server.anybody.json('api/ladder');
    return ladder.games === 12 && ladder.digest !== digest;
  });
  assert.notDeepEqual(await watch('bob'), before[0]);
  assert.notDeepEqual(await watch('random'), before[1]);
});

test('a failed test game comes with a record and a command, and without the server\'s paths', async (t) => {
  const server = await Server.start(t);
  const [ann] = await server.teams('ann');
  const source = botSource('return arena_moves_made(turn) < 3 ? 0 : 7;');
  const upload = await ann.upload(source);
  assert.equal(upload.verdict, 'illegal-move');
  assert.match(upload.detail, /See it again: arena check bot\.c --game rps --set rounds=10/);
  assert.doesNotMatch(upload.detail, /results|checking/);
  server.desk.write('bot.c', source);
  server.desk.write('record.txt', (await ann.ask('api/upload/record?number=1')).bytes);
  assert.match((await runArena(server.desk, ['debug', 'bot.c', 'record.txt'])).out, /illegal-move/);
});

test('a kit has the contest\'s parameters and limits, and plays as it is: zipped, or submitted as a folder', async (t) => {
  const server = await Server.start(t, '[game]\nname = "nim"\ncoins = 21\n[limits]\nmove_time = "70ms"\n');
  const [ann] = await server.teams('ann');
  const kit = (await server.anybody.ask('kit-c.zip')).bytes;
  server.desk.write('kit.zip', kit);
  execFileSync('unzip', ['-q', 'kit.zip'], { cwd: server.desk.folder });
  server.desk.arena('new own --game nim:coins=21 --lang c');
  execFileSync('diff', ['-r', 'my_bot', 'own'], { cwd: server.desk.folder });
  assert.match(fs.readFileSync(server.desk.at('my_bot/bot.c'), 'utf8'), /70ms/);
  const zipped = await ann.upload({ 'kit.zip': kit });
  assert.equal(zipped.verdict, 'ok');

  server.desk.write('my_bot/notes.txt', 'private');
  const { status, out } = await runArena(server.desk, ['submit', 'my_bot', '--to', `${server.address}team#token=${ann.token}`]);
  assert.equal(status, 0);
  assert.match(out, /^ann: ok\n[^]*Upload 2 is in play\.\n$/);
  assert.ok(!(await ann.ask('api/upload/files?number=2')).bytes.includes('private'));
});

test('a bot\'s 64 MiB of data are uploaded with it, and it plays by them', async (t) => {
  const server = await Server.start(t);
  const [ann] = await server.teams('ann');
  await server.field({ bob: always.paper });
  server.desk.write('ann/bot.c', botSource(`FILE *file = fopen("data/weights.bin", "rb");
    if (!file) return 0;
    fseek(file, -1, SEEK_END); const int move = fgetc(file); fclose(file); return move;`, '#include <stdio.h>'));
  server.desk.write('ann/data/weights.bin', Buffer.alloc((64 << 20) - 1000).fill(2, (64 << 20) - 1001));
  const { status, out, err } = await runArena(server.desk, ['submit', 'ann', '--to', `${server.address}team#token=${ann.token}`]);
  assert.equal(status, 0, out + err);
  assert.deepEqual(scoresOf(await server.ladder(2)), { ann: 20, bob: -20 });
});

test('the kit of an organiser\'s own game holds it, and a verdict\'s command works there', async (t) => {
  const server = await Server.start(t, null, ['--game', `${sourceDir}examples/pig/pig.cpp`]);
  const [ann] = await server.teams('ann');
  const source = botSource('return 7;');
  const [, command] = /See it again: arena (.*)/.exec((await ann.upload(source)).detail);
  assert.ok(!command.includes(sourceDir));
  server.desk.write('kit.zip', (await server.anybody.ask('kit-c.zip')).bytes);
  execFileSync('unzip', ['-q', 'kit.zip'], { cwd: server.desk.folder });
  server.desk.write('my_bot/bot.c', source);
  const inKit = { folder: server.desk.at('my_bot'), environment: server.desk.environment };
  assert.match((await runArena(inKit, command.split(' '))).out, /^bot: illegal-move/);
});

test('a library, several files, and a source as Notepad saves it are all taken', async (t) => {
  const server = await Server.start(t);
  const [ann] = await server.teams('ann');
  server.desk.copyHouseBot('random', 'mine.so');
  assert.equal((await ann.upload({ 'mine.so': fs.readFileSync(server.desk.at('mine.so')) })).verdict, 'ok');
  const several = { 'mein bot/bot.c': botSource('return MOVE;', '#include "züge/move.h"'), 'mein bot/züge/move.h': '#define MOVE 1' };
  assert.equal((await ann.upload(several)).verdict, 'ok');
  const zip = (await ann.ask('api/upload/files?number=2')).bytes;
  // A member's flags stand 24 bytes before its name, and their bit 11 says that the name is UTF-8.
  assert.ok(zip.readUInt16LE(zip.indexOf('upload-2/mein bot/züge/move.h') - 24) & 1 << 11);
  const clean = await ann.upload(always.rock);
  const saved = await ann.upload({ 'bot.c.txt': Buffer.from(`\uFEFF${always.rock.replaceAll('\n', '\r\n')}`, 'utf16le') });
  assert.equal(saved.hash, clean.hash);
});

test('what is no bot gets a verdict that says why', async (t) => {
  const server = await Server.start(t);
  const [ann] = await server.teams('ann');
  for (const [files, words] of [
    [{ 'Bot.java': 'class Bot {}' }, /There is no source, only "Bot.java"/],
    [{ 'bot.zip': 'PK no zip' }, /"bot.zip": The file cannot be unpacked/],
    [{ 'bot.so': '' }, /empty/],
  ]) {
    const { verdict, detail } = await ann.upload(files);
    assert.equal(verdict, 'unloadable');
    assert.match(detail, words);
  }
  assert.match(await ann.refusal('api/upload', formOf({ '../bot.c': '' })), /^400: .*no path within/);
  assert.match(await ann.refusal('api/upload', new FormData()), /^400: .*no file/);
  assert.match(await ann.refusal('api/upload', always.rock), /^415: .*multipart/);
});

test('an upload cannot include the server\'s files', async (t) => {
  const server = await Server.start(t);
  const [ann] = await server.teams('ann');
  server.desk.write('results/served/secret.h', '#error the_secret');
  for (const path of [server.desk.at('results/served/secret.h'), '../../secret.h']) {
    const { verdict, detail } = await ann.upload(botSource('return 0;', `#include "${path}"`));
    assert.equal(verdict, 'compile-error');
    assert.doesNotMatch(detail, /the_secret/);
  }
});

test('the ladder has the digest of `arena run`, with the house and the folder', async (t) => {
  const configuration = `seed = 7\n${shortRps}[bots]\nhouse = ["random"]\n`;
  const server = await Server.start(t, configuration);
  assert.match(server.log, /warning: the seed can be guessed/);
  await server.stop();
  server.desk.write('entries/bob.c', always.paper);
  await server.restart(['--bots', 'entries']);
  assert.equal((await server.ladder(2)).digest, server.desk.json('run --bots entries').digest);
  // An upload has dice of its own, which the ladder's file holds.
  await server.field({ ann: always.rock });
  const { digest } = await server.ladder(6);
  await server.stop();
  assert.equal(server.desk.json('verify results/served/ladder.db').digest, digest);
});

test('submit ends with 1 for a bad bot, 2 for a refusal and 3 without a server', async (t) => {
  const server = await Server.start(t);
  const [ann] = await server.field({ ann: always.rock });
  server.desk.write('broken.c', broken);
  const submit = (words, environment) =>
    runArena(server.desk, ['submit', ...words], { ARENA_SERVER: server.address, ARENA_TOKEN: ann.token, ...environment });
  const bad = await submit(['broken.c']);
  assert.equal(bad.status, 1);
  assert.match(bad.out, /ann: compile-error[^]*Upload 1 stays in play/);
  const { name, number, verdict, number_in_play: inPlay } = JSON.parse((await submit(['broken.c', '--json'])).out);
  assert.deepEqual([name, number, verdict, inPlay], ['ann', 3, 'compile-error', 1]);

  const stranger = http.createServer((request, response) => response.end('<html>')).listen(0, '127.0.0.1');
  t.after(() => stranger.close());
  await once(stranger, 'listening');
  for (const [words, environment, status, message] of [
    [['broken.c'], { ARENA_TOKEN: 'abc' }, 2, /unknown, or has been revoked/],
    [['broken.c'], { ARENA_TOKEN: '' }, 2, /there is no token/],
    [['broken.c'], { ARENA_SERVER: '' }, 2, /name the server/],
    [['absent.c'], {}, 2, /absent\.c/],
    [['broken.c', '--to', `ftp://127.0.0.1/#token=${ann.token}`], {}, 2, /not the address of a server/],
    [['broken.c', '--to', `127.0.0.1:${stranger.address().port}`], {}, 2, /does not answer as an arena does/],
    [['broken.c', '--to', `127.0.0.1:${await freePort()}`], {}, 3, /cannot be reached/],
  ]) {
    const finished = await submit(words, environment);
    assert.equal(finished.status, status, finished.err);
    assert.match(finished.err, message);
    assert.ok(!finished.err.includes(ann.token));
  }
});
