// The archives were written by the first release, and are never written again. In version-1.tar.gz ann
// plays paper, bob rock and cyd scissors, in games of 10 rounds of rps, 2 for each pair.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { test } from 'node:test';
import { Desk, sourceDir } from '../browser/support.js';
import { scoresOf, Server } from '../server/support.js';

const runsStoredBots = { skip: process.arch !== 'x64' && 'the stored bots were compiled for x86-64' };

function unpackInto(desk, archive = 'version-1') {
  execFileSync('tar', ['-xzf', `${sourceDir}/tests/formats/${archive}.tar.gz`, '--no-same-owner'], { cwd: desk.folder });
  return (name) => fs.readFileSync(desk.at(name), 'utf8').trim();
}

test('a results file verifies, with the digest that it had, and is continued', runsStoredBots, () => {
  const desk = new Desk();
  const read = unpackInto(desk);
  assert.equal(desk.json('verify cup.db').digest, read('cup-digest.txt'));
  const contest = desk.json('run --bots entries --out cup.db');
  assert.deepEqual([contest.games_played_now, scoresOf(contest)], [0, { ann: 20, bob: -20 }]);
  desk.arena('report cup.db --out page.html');
});

// In version-1-dice.tar.gz three bots play at random. Each file has lost a third of its games, and the
// digest beside it is of them all.
for (const [name, what] of [['stages', 'openings, odd games and a knockout'], ['dilemma', 'a Swiss that is ranked by payoff']]) {
  test(`an unfinished contest with ${what} ends with the games that it would have had`, runsStoredBots, () => {
    const desk = new Desk();
    const digest = unpackInto(desk, 'version-1-dice')(`${name}-digest.txt`);
    assert.equal(desk.json(`standings ${name}.db`).finished, false);
    assert.equal(desk.json(`run ${name}.toml --out ${name}.db`).digest, digest);
    assert.equal(desk.json(`verify ${name}.db`).digest, digest);
  });
}

test('a results file is graded, but not after an entry has changed', runsStoredBots, () => {
  const desk = new Desk();
  unpackInto(desk);
  fs.writeFileSync(desk.at('roster.csv'), 'id,mark\nann,\nbob,\n');
  fs.writeFileSync(desk.at('rubric.toml'), '[rubric]\ncheck = 10\n');
  const line = 'grade cup.db --roster roster.csv --config rubric.toml --out marks.csv';
  assert.deepEqual(desk.json(line).marks.map(({ verdict }) => verdict), ['ok', 'ok']);
  const [source] = fs.readdirSync(desk.at('entries/bob'));
  fs.appendFileSync(desk.at(`entries/bob/${source}`), 'int more;\n');
  assert.throws(() => desk.arena(line), /Changed: "bob"/);
});

test('a folder of entries knows what was handed in', () => {
  const desk = new Desk();
  unpackInto(desk);
  const { entries } = desk.json('intake handed-in --into entries');
  assert.deepEqual(entries.map(({ name, change }) => `${name} ${change}`), ['ann unchanged', 'bob unchanged']);
});

test('a record is retraced, and a saved game continued', () => {
  const desk = new Desk();
  unpackInto(desk);
  assert.equal(desk.json('debug entries/bob record.txt').same_moves, 10);
  // Paper has been played three times against rock.
  assert.equal(desk.json('play --save saved.txt').bots[0].score, 3);
});

test('a server has its teams, tokens, uploads, ladder and finals', runsStoredBots, async (t) => {
  const server = await Server.start(t, null, ['--game', 'rps']);
  await server.stop();
  fs.rmSync(server.desk.at('results'), { recursive: true });
  const read = unpackInto(server.desk);
  await server.restart(['--data', 'served']);
  const ann = server.caller(read('anns-token.txt'));
  assert.deepEqual((await ann.json('api/team')).uploads.map(({ verdict }) => verdict), ['compile-error', 'ok']);
  assert.ok((await ann.ask('api/upload/files?number=1')).bytes.includes('return 1;'));
  assert.deepEqual(scoresOf(await server.anybody.json('api/ladder')), { ann: 0, bob: 0, cyd: 0 });
  assert.equal((await server.anybody.json('api/ladder')).games, 6);
  assert.equal((await server.playedFinals()).revealed, 1);
  await server.admin.json('api/admin/reveal', { rounds: 3 });
  assert.equal((await server.anybody.json('api/finals')).digest, read('finals-digest.txt'));
  assert.doesNotMatch(server.log, /checked again/);

  // What format 1 lacked is added, and stays after another start.
  assert.equal((await ann.json('api/team')).in_finals.number, 1);
  const { id } = await ann.practise('game', { upload: 1, team: 'bob' });
  await server.stop();
  await server.restart(['--data', 'served']);
  assert.equal((await ann.json('view/practice')).played[0].id, id);
  assert.equal((await server.anybody.json('api/contest')).play, true);
});
