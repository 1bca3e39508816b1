// A folder, its zip, `submit` and `check` find the same bot.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { houseBot } from '../browser/support.js';
import { always, botSource, runArena, Server, shortRps } from './support.js';

const large = Buffer.alloc(3_000_000);
const python = 'def choose(turn):\n    return 1\n';
const including = (header) => botSource('return MOVE;', `#include "${header}"`);
const link = (target) => ({ target });

const folders = {
  'sources in a folder named build': ['ok', { 'bot.c': including('build/move.h'), 'build/move.h': '#define MOVE 1\n' }],
  'the bot itself in a folder named target': ['ok', { 'target/bot.c': always.paper }],
  'a header that CMake has made': ['ok', { 'bot.c': including('out/move.h'), 'out/move.h': '#define MOVE 1\n', 'out/CMakeCache.txt': '', 'out/big.bin': large }],
  'a large build of Cargo\'s': ['ok', { 'src/bot.c': always.paper, 'target/CACHEDIR.TAG': '', 'target/debug/deps/big.rlib': large, 'target/debug/other.c': always.rock }],
  'only a built library': ['ok', { 'notes.txt': 'text', 'build/CMakeCache.txt': '', 'build/bot.so': houseBot('random') }],
  'an ignored folder with another bot': ['ok', { 'bot.c': always.paper, 'old/.arena-ignore': '', 'old/bot.c': always.rock }],
  'a project that was built in place': ['ok', { 'bot.c': always.paper, 'CMakeCache.txt': '', 'CMakeFiles/test.c': 'int main(void) { return 0; }' }],
  'unrelated links': ['ok', { 'bot.c': always.paper, 'compile_commands.json': link('build/compile_commands.json'), latest: link('.') }],
  'a virtual environment': ['ok', {
    'bot.py': python,
    'env/pyvenv.cfg': '',
    'env/bin/python': link('../../bot.py'),
    'env/lib/site/other.py': python,
    ...Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`env/lib/site/part${index}.so`, `not a bot ${index}`])),
  }],
  'a Python bot beside a compiled one': ['ambiguous', { 'bot.py': python, 'bot.c': always.paper }],
  'two sources': ['ambiguous', { 'one.c': always.rock, 'two.c': always.paper }],
  'two libraries': ['ambiguous', { 'one.so': houseBot('random'), 'other.so': houseBot('fixed') }],
};

const zipper = `import os, sys, zipfile
with zipfile.ZipFile(sys.argv[1] + ".zip", "w", zipfile.ZIP_DEFLATED) as packed:
    for path in sys.argv[2:]:
        entry = zipfile.ZipInfo(path)
        entry.external_attr = os.lstat(path).st_mode << 16
        packed.writestr(entry, os.readlink(path) if os.path.islink(path) else open(path, "rb").read(), zipfile.ZIP_DEFLATED)`;

test('all four give the same verdict, and the three uploads the same bot', async (t) => {
  const server = await Server.start(t, `${shortRps}[serve]\nupload_size = "2MiB"\nuploads_a_minute = 1000\n`);
  const { desk } = server;
  const [ann] = await server.teams('ann');
  for (const [index, [title, [verdict, files]]] of Object.entries(folders).entries()) {
    await t.test(title, async () => {
      const folder = `bot${index}`;
      const all = Object.entries(files).map(([name, contents]) => [`${folder}/${name}`, contents]);
      for (const [name, contents] of all) {
        fs.mkdirSync(path.dirname(desk.at(name)), { recursive: true });
        if (contents.target) fs.symlinkSync(contents.target, desk.at(name));
        else desk.write(name, contents);
      }
      const checked = JSON.parse((await runArena(desk, ['check', `./${folder}`, '--game', 'rps:rounds=10', '--json'])).out);
      assert.equal(checked.bots[0].verdict, verdict, checked.bots[0].detail);

      // As the page does it.
      const plain = all.filter(([, contents]) => !contents.target);
      const wanted = await ann.json('view/wanted', { files: plain.map(([name, contents]) => [name, contents.length]) });
      const uploads = [await ann.upload(Object.fromEntries(plain.filter(([name]) => wanted.includes(name))))];
      execFileSync('python3', ['-c', zipper, folder, ...all.map(([name]) => name)], { cwd: desk.folder });
      uploads.push(await ann.upload({ 'bot.zip': fs.readFileSync(desk.at(`${folder}.zip`)) }));
      const { status } = await runArena(desk, ['submit', folder, '--to', `${server.address}team#token=${ann.token}`]);
      assert.equal(status === 0, verdict === 'ok');
      if (status === 0) uploads.push((await ann.json('api/team')).in_play);
      for (const upload of uploads) assert.deepEqual([upload.verdict, upload.hash], [verdict, uploads[0].hash], upload.detail);
    });
  }
  assert.match(await ann.refusal('view/wanted', { files: [['a/bot.py', 10], ['a/film.mp4', 9e9]] }), /^413: .*2MiB.*"a\/film.mp4"/);
  assert.match(await ann.refusal('view/wanted', { files: [['a/bot.py']] }), /^400/);
});
