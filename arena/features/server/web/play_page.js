// The page on which anybody plays a house bot. The server plays the game, and this page only shows it.
import { attempt, form } from './actions.js';
import { HttpError, publicClient } from './client.js';
import { card, choice, option, seatChoice } from './controls.js';
import { el, fill } from './dom.js';
import { gameScreen, minTurnTime } from './game_screen.js';
import { Region } from './live.js';
import { moveControls, spotLayer } from './move_controls.js';
import { patch } from './patch.js';
import { gameFacts, rulesCard } from './rules.js';
import { loadValue, saveValue } from './secrets.js';
import { Timeline } from './timeline.js';
import { counted } from './words.js';
/** @import { ContestState, GameFacts, LiveElement, Question, VisitorState } from './site_types.js' */

// These are in milliseconds.
const intervalWhileWaiting = 80;
const usualTurnTime = 200;
const maxTimeToCatchUp = 4000;

class VisitorGame {
  #screen = el('div');
  #status = el('p', { class: 'turn', role: 'status' });
  #controls = el('div', { class: 'stack' });
  element = el('section', { class: 'card visit', 'aria-label': 'Your game' },
    this.#screen, el('div', { class: 'stack' }, this.#status, this.#controls));
  isWaiting = true;
  isOver = false;
  #version = -1;
  /** @type {number | undefined} */
  #turn;
  /** @type {Question | undefined} the one that may be answered now */
  #question;
  #timer = 0;

  /** @param {string} id */
  constructor(id) {
    this.id = id;
  }

  get isBlank() {
    return this.#version < 0;
  }

  async update() {
    if (this.isOver) return;
    /** @type {VisitorState | null} */
    const state = await publicClient.get('view/play', { id: this.id, known: this.#version }).catch((error) => {
      if (!(error instanceof HttpError) || error.status !== 404) throw error;
      return { version: 1, stopped: error.message };
    });
    if (state === null || state.version === 0) return;
    this.#version = state.version;
    this.isWaiting = false;
    this.isOver = !state.question;
    this.#show(state);
  }

  /** @param {string} name an arrow key's direction, which plays the move of that name */
  press(name) {
    const isMove = this.#question?.orders === false && this.#question.moves.includes(name);
    if (isMove) attempt(() => this.#move(name));
    return isMove;
  }

  /** @param {VisitorState} state */
  #show({ replay, seat = 0, question, stopped }) {
    clearTimeout(this.#timer);
    if (!replay) return this.#ask(undefined, stopped);
    const timeline = new Timeline(replay, [seat]);
    const first = Math.min(this.#turn === undefined ? timeline.lastTurn : this.#turn + 1, timeline.lastTurn);
    const turnTime = Math.min(Math.max(minTurnTime(replay.book, timeline), usualTurnTime), maxTimeToCatchUp / (timeline.lastTurn - first));
    const screen = gameScreen(replay.book, timeline, { turnTime: () => turnTime, isUnfinished: question !== undefined });
    fill(this.#screen, screen.element);
    /** @param {number} turn */
    const step = (turn) => {
      screen.show(this.#turn = turn, turn < timeline.lastTurn);
      if (turn < timeline.lastTurn) {
        this.#timer = setTimeout(step, turnTime, turn + 1);
        return;
      }
      this.#ask(question, ['You have lost.', 'It is a draw.', 'You have won!'][replay.seats[seat].result + 1]);
      const board = screen.board.firstElementChild;
      if (board && question?.spots.length) board.after(spotLayer(replay.book, board, question, (name) => attempt(() => this.#move(name))));
    };
    step(first);
  }

  /**
   * @param {Question | undefined} question
   * @param {string} [ending] is shown if there is no question
   */
  #ask(question, ending) {
    this.#question = question;
    if (!question) this.#screen.querySelector('.spots')?.remove();
    patch(this.#status, question ? 'It is your turn.' : ending);
    patch(this.#controls, question && moveControls(question, (name) => this.#move(name), false));
  }

  /** @param {string} name */
  async #move(name) {
    const question = this.#question;
    if (!question) return;
    const version = this.#version;
    this.#question = undefined;
    patch(this.#status, 'Waiting for the bot…');
    patch(this.#controls, moveControls(question, async () => {}, true));
    try {
      await publicClient.post('view/play/move', { id: this.id, number: question.number, move: name });
      this.isWaiting = version === this.#version;
    } catch (error) {
      if (version === this.#version) this.#ask(question);
      throw error;
    }
  }
}

/** @returns {LiveElement} */
export function playPage() {
  const [chooser, table, rules] = [new Region(), el('div', { class: 'stack' }), rulesCard(true)];
  /** @type {VisitorGame | null} */
  let game = null;

  /**
   * @param {ContestState} contest
   * @param {GameFacts} facts
   */
  function chooserOf({ play, seats, started }, { house_bots: bots, visitor_games: games, visitor_moves: moves, visitor_minutes: minutes }) {
    if (!play) return el('p', {}, 'The organiser has switched off playing in the browser.');
    if (games === 0 || bots.length === 0) return el('p', {}, 'This server has no room for games in the browser, or no house bot for them.');
    /** @param {Record<string, string>} values */
    const start = async ({ bot, seat }) => {
      const { id } = await publicClient.post('view/play', { bot, seat: Number(seat), instead_of: game?.id });
      saveValue('game', { id, started });
    };
    return [
      form(start, el('div', { class: 'toolbar ends' },
        choice('Against', 'bot', bots.map((name) => option(name, name))), seatChoice(seats), el('button', { class: 'primary' }, 'New game'))),
      el('p', { class: 'note' }, `You have no clock, but a game ends after ${counted(moves, 'move')} or ${counted(minutes, 'minute')} without one. `,
        `${counted(games, 'game')} can go on at once.`),
    ];
  }

  /** @param {ContestState} contest */
  async function update(contest) {
    const facts = await gameFacts(contest);
    await Promise.all([chooser.show([contest.play, contest.started], () => chooserOf(contest, facts)), rules.update(contest)]);
    const saved = loadValue('game');
    const isNew = saved?.started === contest.started && saved.id !== game?.id;
    if (isNew) fill(table, (game = new VisitorGame(saved.id)).element);
    const wasBlank = game?.isBlank;
    await game?.update();
    if (wasBlank && !game?.isBlank) table.scrollIntoView({ block: 'nearest' });
    if (game?.isOver && loadValue('game')?.id === game.id) saveValue('game', null);
  }

  addEventListener('keydown', (event) => {
    const isInField = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
    if (!isInField && event.key.startsWith('Arrow') && game?.press(event.key.slice('Arrow'.length).toLowerCase())) event.preventDefault();
  });
  return {
    element: el('main', { class: 'stack' }, card('Play a house bot', chooser.element), table, rules.element),
    update,
    interval: () => (game?.isWaiting ? intervalWhileWaiting : undefined),
  };
}
