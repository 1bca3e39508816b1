// Every page of the show fits the projector, whatever the size and the format of the finals.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { eventually, Server } from '../server/support.js';
import { cutNames, houseBot, launchBrowser, visit } from './support.js';

const browser = await launchBrowser();
after(() => browser.close());

const rps = 'name = "rps"\nrounds = 20';
const poker = (seats) => `name = "poker"\nseats = ${seats}\nhands = 3`;
const stage = (format, best) => `[[stage]]\nformat = "${format}"\ngames = 2\n${best ? `best = ${best}\n` : ''}`;
const shows = [
  [2, rps, stage('round-robin')],
  [3, rps, stage('knockout')],
  [200, rps, stage('knockout')],
  [200, rps, stage('round-robin')],
  [50, 'name = "othello"', stage('swiss') + stage('round-robin', 6) + stage('knockout', 2)],
  [60, poker(6), stage('knockout')],
  [2, poker(3), stage('knockout')],
  [20, 'name = "cycles"\nseats = 3', stage('round-robin') + stage('swiss', 9)],
  [5, 'name = "harvest"\nseats = 4\nturns = 20', `${stage('gauntlet')}[bots]\nhouse = ["harvest-novice", "random"]\n`],
];

for (const [teams, game, stages] of shows) {
  test(`${teams} teams, ${game.replaceAll('\n', ', ')}, ${stages.match(/(?<=format = ")[^"]+/g).join(' and ')}`, async (t) => {
    const server = await Server.start(t, `[game]\n${game}\n${stages}`);
    const names = Array.from({ length: teams }, (_, index) => index % 2 === 0 ? `team ${index}` : `The Wholly Unabbreviated Team No. ${index}`);
    await server.field(Object.fromEntries(names.map((name) => [name, { 'bot.so': houseBot('random') }])));
    await server.admin.json('api/admin/freeze', {});
    const { rounds } = await server.playedFinals();
    await visit(browser, `${server.address}projector`, async (projector) => {
      const seen = new Set();
      async function look() {
        assert.deepEqual(await cutNames(projector), [], await projector.locator('.show h2').innerText());
        const shown = await projector.locator('.scene .name').allTextContents();
        shown.forEach((name) => seen.add(name));
      }
      const skipTo = async (selector) => {
        await server.controlShow('skip');
        await projector.locator(selector).waitFor();
      };
      for (let round = 0; round < rounds.length; ++round) {
        await server.admin.json('view/show/play', { round, number: 1, revealed: round });
        await server.controlShow('pause');
        await projector.locator('.lineup').waitFor();
        await look();
        await server.controlShow('rewind');
        await projector.locator('.scene .screen').waitFor();
        await look();
        await skipTo('.verdict');
        await look();
        await eventually(async () => {
          // The summary may begin meanwhile, and its first page must not be skipped.
          const { match, scene_id: scene } = (await server.finalsState()).show;
          if (match) await server.controlShow('skip', { scene });
          return (await server.finalsState()).revealed > round;
        });

        await server.controlShow('pause');
        await projector.locator('.scene > :is(.places, .ties, .rounds, .ending)').waitFor();
        seen.clear();
        const pages = Number(/of (\d+)/.exec(await projector.locator('.show > header .note').innerText())?.[1] ?? 1);
        for (let page = 1; page <= pages; ++page) {
          if (pages > 1) await projector.getByText(`Page ${page} of`).or(projector.getByLabel('Podium')).waitFor();
          await look();
          await server.controlShow('skip');
        }
        if (round === 0) assert.equal(names.filter((name) => !seen.has(name)).length, 0);
      }
      const [{ name: winner }] = (await server.anybody.json('api/finals')).standings;
      await projector.getByLabel('Podium').locator('[data-medal="1"]').getByText(winner, { exact: true }).waitFor();
    }, { viewport: { width: 1280, height: 720 }, reducedMotion: 'reduce' });
  });
}
