// These wait for the server's patience to end, so they run side by side.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually, formOf, heardOn, Server } from './support.js';

test('slow and many clients are refused, and others served meanwhile', { concurrency: true }, async (t) => {
  const server = await Server.start(t);
  const [ann] = await server.teams('ann');

  async function drip(start, drop) {
    const socket = await server.connect();
    socket.write(start);
    const timer = setInterval(() => socket.writable && socket.write(drop), 500);
    await server.anybody.json('api/contest');
    return heardOn(socket).finally(() => clearInterval(timer));
  }

  await Promise.all([
    t.test('headers that never end', async () =>
      assert.match(await drip('GET / HTTP/1.1\r\n', 'A: b\r\n'), /^HTTP\/1.1 408[^]*10 seconds/)),
    t.test('a body that trickles', async () => assert.match(
      await drip(`POST /api/upload HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer ${ann.token}\r\nContent-Length: 9999\r\n\r\n`, 'x'),
      /^HTTP\/1.1 408[^]*4KiB a second/)),
    t.test('more connections than an address may have', async (inner) => {
      const crowded = await Server.start(inner);
      const sockets = [];
      while (sockets.length < 1024) sockets.push(await crowded.connect());
      assert.match(await crowded.raw(''), /^HTTP\/1.1 429[^]*limit of 1,024 connections/);
      assert.match(await crowded.anybody.refusal('api/contest'), /^429/);
      const [neighbour] = await crowded.teams('neighbour');
      await neighbour.json('api/upload', formOf('A token gets past the limit.'));
      for (const socket of sockets) socket.destroy();
      await eventually(async () => (await crowded.anybody.ask('api/contest')).status === 200);
    }),
  ]);
});
