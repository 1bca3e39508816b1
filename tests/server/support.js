// A real server in a folder of its own, and the people who use it.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import net from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Desk, program } from '../browser/support.js';

/** Polls for up to two minutes, and gives the first true value. */
export async function eventually(look) {
  for (const end = Date.now() + 120_000; Date.now() < end; await sleep(25)) {
    const seen = await look();
    if (seen) return seen;
  }
  return assert.fail(`It never came true: ${look}`);
}

/** A C bot for any game, with this body of `choose`. */
export function botSource(choose, before = '') {
  return `#include <arena/bot.h>\n${before}\nstatic arena_move choose(void *self, arena_turn *turn) {
    (void)self; (void)turn; ${choose}\n}\nARENA_BOT(.games = "*", .choose = choose)\n`;
}

export const always = { rock: botSource('return 0;'), paper: botSource('return 1;'), scissors: botSource('return 2;') };

/** In games of 10 rounds, each beats those after it. */
export const inOrderOfStrength = Object.fromEntries(Object.entries({ ann: 9, bob: 6, cyd: 3, dan: 0 })
  .map(([name, papers]) => [name, botSource(`return arena_moves_made(turn) < ${papers};`)]));

/** With a long enough load_time, its check lasts longer than any test. */
export const sleeper = botSource('return 0;', '#include <unistd.h>\n__attribute__((constructor)) static void nap(void) { sleep(600); }');

/** Runs the program to its end, without holding up this process. */
export async function runArena(desk, words, environment = {}) {
  const child = spawn(program, words, { cwd: desk.folder, env: { ...desk.environment, ...environment } });
  const finished = { out: '', err: '' };
  child.stdout.on('data', (text) => finished.out += text);
  child.stderr.on('data', (text) => finished.err += text);
  [finished.status] = await once(child, 'close');
  return finished;
}

class Caller {
  constructor(server, token, name) {
    Object.assign(this, { server, token, name });
  }

  /** With a body, it is a POST. */
  async ask(path, body, headers = {}) {
    const response = await fetch(this.server.address + path, {
      method: body === undefined ? 'GET' : 'POST',
      body: body === undefined || body instanceof FormData || typeof body === 'string' ? body : JSON.stringify(body),
      headers: { Connection: 'close', ...this.token && { Authorization: `Bearer ${this.token}` }, ...headers },
    });
    const bytes = Buffer.from(await response.arrayBuffer());
    const json = response.headers.get('content-type') === 'application/json' ? JSON.parse(bytes) : null;
    return { status: response.status, headers: response.headers, bytes, text: String(bytes), json };
  }

  async json(path, body) {
    const { status, text, json } = await this.ask(path, body);
    assert.ok(status < 300, `${path}: ${status} ${text}`);
    return json;
  }

  /** "403: Only the organiser…" */
  async refusal(path, body, headers) {
    const { status, json } = await this.ask(path, body, headers);
    return `${status}: ${json?.error}`;
  }

  verdictOf(number) {
    return eventually(async () => {
      const upload = await this.json(`api/upload?number=${number}`);
      return upload.verdict && upload;
    });
  }

  /** Asks for a practice game or a comparison, and waits for its summary. */
  async practise(what, form) {
    const before = (await this.json('view/practice')).played[0]?.id;
    await this.json(`view/practice/${what}`, form);
    return eventually(async () => {
      const [latest] = (await this.json('view/practice')).played;
      return latest?.id !== before && latest;
    });
  }

  /** Waits for the verdict. */
  async upload(files) {
    return this.verdictOf((await this.json('api/upload', formOf(files))).number);
  }
}

/** A text alone is bot.c. */
export function formOf(files) {
  const form = new FormData();
  for (const [name, contents] of Object.entries(typeof files === 'string' ? { 'bot.c': files } : files)) {
    form.append('file', new Blob([contents]), name);
  }
  return form;
}

process.setMaxListeners(0); // each desk and server has one for the exit

// One cache for all of a file's servers, so that each bot is compiled once.
const firstDesk = new Desk();

export const shortRps = '[game]\nname = "rps"\nrounds = 10\n[tournament]\ngames = 2\n';

export class Server {
  desk = new Desk();
  log = '';
  anybody = new Caller(this);
  #child;

  /** It is stopped when the test ends. `launcher` is a command that runs it, such as prlimit. */
  static async start(test, configuration = shortRps, flags = [], launcher = []) {
    const server = new Server();
    server.launcher = launcher;
    server.desk.environment.XDG_CACHE_HOME = firstDesk.environment.XDG_CACHE_HOME;
    if (configuration !== null) server.desk.write('arena.toml', configuration);
    test.after(async () => assert.equal(await server.stop(), 0, server.log));
    await server.restart(flags);
    return server;
  }

  /** On the same port as before, if it had one. */
  async restart(flags = []) {
    // With --url it does not say which port it has.
    this.port ??= flags.includes('--url') ? await freePort() : 0;
    const options = { cwd: this.desk.folder, env: this.desk.environment };
    const [command, ...words] = [...this.launcher, program, 'serve', '--json', '--port', String(this.port), ...flags];
    const child = this.#child = spawn(command, words, options);
    this.pid = child.pid;
    process.on('exit', () => child.kill('SIGKILL'));
    child.stderr.on('data', (text) => this.log += text);
    const [line] = await Promise.race([once(child.stdout, 'data'), once(child, 'close')]);
    assert.ok(line instanceof Buffer, this.log);
    this.opening = JSON.parse(line);
    this.port ||= Number(new URL(this.opening.url).port);
    this.address = `http://127.0.0.1:${this.port}/`;
    this.admin = this.caller(this.opening.admin_link.split('#token=')[1]);
  }

  /** Gives its exit status. */
  async stop(signal = 'SIGTERM') {
    const child = this.#child;
    this.#child = undefined;
    if (child === undefined) return 0;
    if (child.exitCode !== null) return child.exitCode;
    child.kill(signal);
    return (await once(child, 'close'))[0];
  }

  caller(token, name) {
    return new Caller(this, token, name);
  }

  async teams(...names) {
    const { teams } = await this.admin.json('api/admin/teams', { names });
    return teams.map(({ token, name }) => this.caller(token, name));
  }

  /** A team for each, by its name, with that bot in play. */
  async field(bots) {
    const teams = await this.teams(...Object.keys(bots));
    for (const { verdict, detail } of await Promise.all(teams.map((team) => team.upload(bots[team.name])))) {
      assert.equal(verdict, 'ok', detail);
    }
    return teams;
  }

  /** Once it has so many games, and whatever else is `wanted`. */
  ladder(games, wanted = () => true) {
    return eventually(async () => {
      const ladder = await this.anybody.json('api/ladder');
      return ladder.games === games && wanted(scoresOf(ladder)) && ladder;
    });
  }

  playedFinals() {
    return eventually(async () => {
      const { finals } = await this.anybody.json('api/contest');
      return finals?.revision && finals.played === finals.rounds.length && finals;
    });
  }

  async finalsState() {
    return (await this.anybody.json('api/contest')).finals;
  }

  /** Does what a button of the show's remote control does. */
  async controlShow(action, more = {}) {
    await this.admin.json('view/show', { action, scene: (await this.finalsState()).show.scene_id, ...more });
  }

  /** Sets a deadline that is about to come, and gives it. */
  nearDeadline() {
    return eventually(async () => {
      const soon = new Date(Date.now() + 1500);
      return (await this.admin.ask('api/admin/deadline', { deadline: soon })).status === 200 && soon;
    });
  }

  async connect() {
    const socket = net.connect(this.port, '127.0.0.1');
    await once(socket, 'connect');
    return socket;
  }

  /** All that it answers to these bytes, until it closes the connection. */
  async raw(bytes) {
    const socket = await this.connect();
    socket.write(bytes);
    return heardOn(socket);
  }
}

export async function heardOn(socket) {
  let heard = '';
  for await (const piece of socket) heard += piece;
  return heard;
}

export async function freePort() {
  const listener = net.createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address();
  await new Promise((resolve) => listener.close(resolve));
  return port;
}

export function scoresOf({ standings }) {
  return Object.fromEntries(standings.map(({ name, score }) => [name, score]));
}
