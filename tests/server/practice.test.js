import assert from 'node:assert/strict';
import { test } from 'node:test';
import { always, botSource, scoresOf, Server } from './support.js';

const saying = (word, move) => botSource(`puts("${word}"); return ${move};`, '#include <stdio.h>');

test('a practice game shows a team its own output alone, changes no ladder, and outlives a kill', async (t) => {
  const server = await Server.start(t);
  const [ann, bob] = await server.field({ ann: saying('anns-word', 1), bob: saying('bobs-secret', 0) });
  const { digest } = await server.ladder(2);
  const { id, game } = await ann.practise('game', { upload: 1, team: 'bob', seat: 1 });
  assert.deepEqual(game, { against: 'bob', result: 1, score: 10, forfeit: null });
  await server.stop('SIGKILL');
  await server.restart();
  const { text, json: replay } = await ann.ask(`view/practice/replay?id=${id}`);
  assert.deepEqual(replay.seats.map(({ name }) => name), ['bob', 'upload 1']);
  assert.deepEqual(replay.notes.map(({ turn, printed }) => `${turn} ${printed.trim()}`), Array.from({ length: 10 }, (_, index) => `${index + 1} anns-word`));
  assert.doesNotMatch(text, /bobs-secret/);
  for (const what of ['replay', 'record']) assert.match(await bob.refusal(`view/practice/${what}?id=${id}`), /^404/);
  assert.equal((await server.ladder(2)).digest, digest);

  await ann.upload(botSource('return no_such_name;'));
  assert.match(await ann.refusal('view/practice/game', { upload: 2, house: 'random' }), /^409: .*no upload 2 that has passed/);
  assert.match(await ann.refusal('view/practice/game', { upload: 1, house: '../bots/random' }), /^404/);
  assert.match(await server.anybody.refusal('view/practice/game', { upload: 1, house: 'random' }), /^401/);
  for (let games = 0; games < 20; ++games) await ann.practise('game', { upload: 1, other: 1 });
  assert.equal((await ann.json('view/practice')).played.length, 20);
  assert.match(await ann.refusal(`view/practice/replay?id=${id}`), /^404: .*no longer kept/);
  assert.ok((await ann.json('view/practice')).seconds_left < 600);
  assert.equal((await bob.json('view/practice')).seconds_left, 600);
});

test('a practice game of poker hides the other cards', async (t) => {
  const server = await Server.start(t, '[game]\nname = "poker"\nhands = 1\n');
  const [ann] = await server.field({ ann: botSource('return 0;') });
  const { id } = await ann.practise('game', { upload: 1, other: 1 });
  const cards = (book) => book.picture.looks.filter((look) => /[♣♦♥♠]/.test(look[7])).length;
  assert.ok([1, 2].includes(cards((await ann.json(`view/practice/replay?id=${id}`)).book)));
});

test('a long comparison holds up neither a check, nor the ladder, nor another team\'s game', async (t) => {
  const server = await Server.start(t);
  const dozer = botSource('usleep(10000); return 0;', '#include <unistd.h>');
  const [ann, bob] = await server.field({ ann: dozer, bob: always.rock });
  await ann.upload(`${dozer}// the same again`);
  await ann.json('view/practice/compare', { upload: 2, other: 1 });
  assert.match(await ann.refusal('view/practice/compare', { upload: 2, other: 1 }), /^429: .*under way/);
  await bob.upload(always.paper);
  await server.ladder(2, (scores) => scores.bob === 20);
  assert.equal((await bob.practise('game', { upload: 2, team: 'ann' })).game.score, 10);
  assert.equal((await ann.json('view/practice')).running.length, 1);
  await ann.json('view/practice/cancel', {});
  assert.deepEqual((await ann.json('view/practice')).running, []);
});

test('going back counts as a new upload, so after the freeze it cannot change the entry', async (t) => {
  const server = await Server.start(t);
  const [ann] = await server.field({ ann: always.paper, bob: always.rock });
  await ann.upload(always.scissors);
  await server.admin.json('api/admin/freeze', {});
  const again = await ann.json('api/upload/again', { number: 1 });
  assert.deepEqual([again.number, again.verdict, again.number_in_play, again.after_freeze], [3, 'ok', 3, true]);
  await server.ladder(2, (scores) => scores.ann === 20);
  assert.ok((await ann.ask('api/upload/files?number=3')).bytes.includes(always.paper));
  await server.playedFinals();
  await server.admin.json('api/admin/reveal', { rounds: 1 });
  assert.deepEqual(scoresOf(await server.anybody.json('api/finals')), { bob: 20, ann: -20 });
  assert.equal((await ann.json('api/team')).in_finals.number, 2);
});
