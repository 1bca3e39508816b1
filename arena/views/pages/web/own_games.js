// The page that one entrant gets of its own games.
import { currentAddress, linkTo } from './address.js';
import { el, fill, nameOf } from './dom.js';
import { gameMark, note, pageHeader, section } from './layout.js';
import { returnToPlace } from './places.js';
import { themeSwitch } from './theme.js';
import { replayViewer } from './viewer.js';
import { counted, gamesIn, grouped, tallyText } from './words.js';
/** @import { OwnGame, OwnGames, OwnMatch } from './types.js' */

/** @type {OwnGames} */
const data = JSON.parse(document.getElementById('report')?.textContent ?? '');
const games = data.matches.flatMap((match) => match.games);
const played = data.matches.reduce((sum, { tally }) => sum + gamesIn(tally), 0);
const stage = el('div');
/** @type {HTMLElement[]} */
const links = [];

/** @param {OwnGame} game */
function outcomeOf({ seats, seat }) {
  return ['lost', 'drawn', 'won'][seats[seat].result + 1];
}

function proofText() {
  const followed = played - data.failed - data.unconfirmed;
  return [
    el('b', {}, data.has_passed ? 'Verified. ' : 'Not verified. '),
    `The games were played again from the stored bots, and ${grouped(followed)} of ${grouped(played)} came out the same.`,
    data.failed > 0 && ` ${counted(data.failed, 'game')} did not: tell your teacher.`,
    data.unconfirmed > 0 && ` ${counted(data.unconfirmed, 'game')} could not be confirmed, because of a timeout or a nondeterministic bot.`,
    data.missing > 0 && ' The contest is not finished.',
  ];
}

/** @param {OwnGame} game */
function gameLink(game) {
  const number = links.length + 1;
  const outcome = outcomeOf(game);
  const label = [`Game ${number}: ${outcome}`, game.fault && 'By forfeit', !game.track && 'No replay'].filter(Boolean).join('. ');
  const link = el('a', {
    class: game.track ? outcome : `${outcome} left-out`,
    href: linkTo({ game: number }),
    title: label,
  }, gameMark(number, game.fault ? 'F' : outcome[0].toUpperCase(), label));
  links.push(link);
  return link;
}

/** @param {OwnMatch} match */
function matchSection({ opponents, tally, games: listed }) {
  return section(`Against ${opponents.join(', ')}`,
    el('p', {}, `${tallyText(tally)}. Score ${grouped(tally.score)}, with ${counted(tally.forfeits, 'forfeit')}.`),
    el('nav', { class: 'game-list', 'aria-label': `Games against ${opponents.join(', ')}` }, listed.map(gameLink)));
}

/** @param {number} index */
function gameSection(index) {
  const game = games[index];
  const { seats, seat, track, fault, proof } = game;
  return section(`Game ${grouped(index + 1)}: ${outcomeOf(game)}`,
    proof !== 'verified' && el('p', { class: 'notice' },
      proof === 'failed' ? 'This game does not follow from the stored bots.' : 'This game could not be confirmed.'),
    fault && el('pre', { class: 'position' }, `Your bot forfeited (${seats[seat].forfeit}).\n${fault}`),
    track
      ? replayViewer({ seats, book: data.books[seat], track }, { leading: [seat] }).element
      : el('p', { class: 'notice' },
        seats.flatMap(({ name, score }) => [nameOf(name), ` scored ${grouped(score)}. `]),
        'This page has no replay of it. Your teacher can show it with “arena replay”.'));
}

// Without a choice, the page opens on the game that an appeal is most likely about.
function showGame() {
  const telling = [games.findIndex(({ fault }) => fault), games.findIndex((game) => outcomeOf(game) === 'lost'), 0];
  const number = currentAddress().game;
  const index = number !== undefined ? number - 1 : telling.find((found) => found >= 0) ?? 0;
  links.forEach((link, each) => link.setAttribute('aria-current', String(each === index)));
  fill(stage, games[index] ? gameSection(index) : number !== undefined && el('p', { class: 'notice' }, `This page has no game ${number}.`));
  if (number) stage.querySelector('h2')?.focus({ preventScroll: true });
  returnToPlace(() => number !== undefined && stage.scrollIntoView());
}

document.title = `The games of ${data.entry}`;
document.body.append(
  el('header', { class: 'top-bar' },
    el('div', { class: 'column' }, el('a', { href: '#' }, nameOf(data.contest || 'Your games')), el('span', { class: 'shortcuts' }), themeSwitch())),
  el('main', { class: 'column' }, el('div', { class: 'stack' },
    pageHeader(`${counted(played, 'game')} of ${data.game}`, nameOf(data.entry), el('p', {}, proofText())),
    stage,
    data.matches.map(matchSection),
    note('W, D and L are your wins, draws and losses, and F is a forfeit. A game with a dashed edge has no replay here. ',
      'Your classmates’ names are made up.'))));
addEventListener('hashchange', showGame);
showGame();
