// The example's own files, behind a real nginx with TLS.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import { test } from 'node:test';
import { launchBrowser, sourceDir, visit } from '../browser/support.js';
import { always, eventually, freePort, runArena, Server } from './support.js';

const example = (name) => fs.readFileSync(`${sourceDir}/examples/hackathon/${name}`, 'utf8');

test('a browser and `arena submit` reach the server under a proxy\'s path', async (t) => {
  const port = await freePort();
  const url = `https://localhost:${port}/cup/`;
  const server = await Server.start(t, example('arena.toml'), ['--url', url, '--work-budget', '50']);
  const { desk } = server;
  execFileSync('openssl', ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-subj', '/CN=localhost',
    '-addext', 'subjectAltName=DNS:localhost', '-keyout', 'privkey.pem', '-out', 'fullchain.pem'], { cwd: desk.folder, stdio: 'pipe' });
  const block = example('nginx.conf').replace('listen 443', `listen 127.0.0.1:${port}`).replaceAll('/etc/ssl/arena', desk.folder)
    .replace('location /', 'location /cup/').replace('8080', server.port);
  const scratch = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${kind};`).join('');
  desk.write('nginx.conf', `daemon off; master_process off; pid pid; events {} http { access_log access.log; ${scratch}\n${block} }`);
  const nginx = spawn('/usr/sbin/nginx', ['-p', desk.folder, '-c', 'nginx.conf', '-e', 'stderr'], { stdio: 'inherit' });
  t.after(() => nginx.kill());
  await eventually(() => fs.existsSync(desk.at('pid')));

  const [{ link, token }] = (await server.admin.json('api/admin/teams', { names: ['ann'] })).teams;
  desk.copyHouseBot('random', 'mine.so');
  const submit = (environment) => runArena(desk, ['submit', 'mine.so', '--to', link], environment);
  assert.match((await submit({})).err, /cannot be reached.*certificate/);
  assert.match((await submit({ CURL_CA_BUNDLE: desk.at('fullchain.pem') })).out, /Upload 1 is in play/);

  const browser = await launchBrowser();
  t.after(() => browser.close());
  await visit(browser, link, async (page) => {
    await page.getByLabel('Choose files').setInputFiles({ name: 'bot.c', mimeType: 'text/plain', buffer: Buffer.from(always.rock) });
    await page.getByText('Upload 2 was turned down: illegal-move. Upload 1 stays in play.').waitFor();
    await page.getByRole('link', { name: 'Standings' }).click();
    await page.getByRole('link', { name: 'ann' }).waitFor();
  }, { ignoreHTTPSErrors: true });
  const log = fs.readFileSync(desk.at('access.log'), 'utf8');
  assert.ok(log.includes('/cup/api/upload') && !log.includes(token));
});
