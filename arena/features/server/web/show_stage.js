// Shows the finals on the projector. The server says which scene it is, and how far that has come.
import { HttpError, publicClient } from './client.js';
import { el, fill, nameOf } from './dom.js';
import { gameScreen, minTurnTime } from './game_screen.js';
import { patch } from './patch.js';
import { slidesOf } from './slides.js';
import { tieCard } from './stages.js';
import { finalsStatus, isDecided, roundTitle } from './status.js';
import { Timeline } from './timeline.js';
import { counted, gamesIn } from './words.js';
/** @import { Slide } from './slides.js' */
/** @import { ContestState, FinalsState, ShowState } from './site_types.js' */
/** @import { Replay, Tie } from './types.js' */

/** @typedef {NonNullable<ShowState['match']>} ShownMatch */

// The last position of a game stays for this many milliseconds before its scene ends.
const timeForEnd = 3000;
// To show a game whole, it may be played this many times as fast as a replay usually is.
const maxHurry = 1.5;

/**
 * The names have their colours in the game, unless a group has more of them than the game has seats.
 * @param {string[]} names
 * @param {number} seats
 */
function namesScene(names, seats) {
  const between = (/** @type {number} */ index) => index > 0 && names.length === 2 && el('small', {}, 'against');
  return el('div', { class: 'lineup', style: { '--count': names.length } },
    names.flatMap((name, index) => [between(index), el('p', { class: names.length <= seats && `side-${index}` }, nameOf(name))]));
}

/**
 * @param {Tie} tie
 * @param {ContestState} contest
 */
function resultScene(tie, { by_score: byScore, seats }) {
  const measure = byScore ? 'Total score' : seats > 2 ? 'Opponents beaten' : 'Wins';
  return el('div', { class: 'verdict', style: { '--lines': Math.max(tie.bots.length + 1.5, 5) } },
    tieCard(tie, byScore, { round: 0 }),
    el('p', { class: 'note' }, `${measure} in ${counted(gamesIn(tie.bots[0]), 'game')}`));
}

/**
 * A game that is too long for its scene begins later.
 * @param {Replay} replay
 * @param {ShownMatch} match
 * @param {() => ShowState} present returns the show's state at this moment
 */
function gameScene(replay, { names }, present) {
  const leading = names.map((name) => replay.seats.findIndex((seat) => seat.name === name)).filter((seat) => seat >= 0);
  const timeline = new Timeline(replay, leading);
  const time = present().length - timeForEnd;
  const turnTime = Math.max(minTurnTime(replay.book, timeline) / maxHurry, time / Math.max(timeline.lastTurn, 1));
  const first = Math.max(0, timeline.lastTurn - Math.round(time / turnTime));
  const screen = gameScreen(replay.book, timeline, { turnTime: () => turnTime / present().speed });
  let shown = first;
  screen.show(first, true);
  function advance() {
    if (!screen.element.isConnected) return;
    // It never goes back, although an answer that was slow on its way would say so.
    const turn = Math.min(timeline.lastTurn, Math.max(shown, first + Math.floor(present().position / turnTime)));
    if (turn !== shown) screen.show(shown = turn, true);
    screen.element.dataset.turn = String(turn);
    setTimeout(advance, 30);
  }
  setTimeout(advance);
  return { element: screen.element, remark: first > 0 ? 'the end of one game' : 'one of their games' };
}

export class ShowStage {
  #title = el('h2');
  #remark = el('p', { class: 'note' });
  #scene = el('div', { class: 'scene' });
  element = el('section', { class: 'card show', 'aria-label': 'The finals' }, el('header', {}, this.#title, this.#remark), this.#scene);
  /** @type {{show: ShowState, at: number} | undefined} */
  #latest;
  #drawn = '';
  #sceneRemark = '';
  /** @type {{revision: string, slides: Slide[]} | undefined} */
  #summary;
  /** @type {{key: string, replay: Replay} | undefined} */
  #game;

  /**
   * @param {ContestState} contest
   * @param {FinalsState} finals
   */
  async update(contest, finals) {
    const { show } = finals;
    if (!show) {
      const text = finals.too_few ? 'Fewer than two bots had entered.' : 'The last uploads are being checked.';
      return this.#draw(`waiting ${finals.too_few}`, finals.too_few ? 'There are no finals' : finalsStatus(finals), '', () => el('p', { class: 'lineup' }, text));
    }
    this.#latest = { show, at: performance.now() };
    return show.match ? this.#showMatch(contest, finals, show, show.match) : this.#showSummary(finals, show);
  }

  /** Call this while the stage is off the screen, where its game stops. */
  forget() {
    this.#drawn = '';
  }

  #present() {
    const { show, at } = /** @type {{show: ShowState, at: number}} */ (this.#latest);
    return { ...show, position: show.position + (show.paused ? 0 : (performance.now() - at) * show.speed) };
  }

  /**
   * @param {string} key the scene is drawn again only when this changes
   * @param {string} title
   * @param {string} remark
   * @param {() => HTMLElement | null} draw
   */
  #draw(key, title, remark, draw) {
    if (key !== this.#drawn) {
      this.#sceneRemark = '';
      fill(this.#scene, draw());
    }
    this.#drawn = key;
    patch(this.#title, title);
    patch(this.#remark, [remark, this.#sceneRemark].filter(Boolean).join(' · '));
  }

  /**
   * @param {FinalsState} finals
   * @param {ShowState} show
   */
  async #showSummary(finals, { position, length, scene_id: id }) {
    const revision = `${finals.revision} ${finals.revealed}`;
    if (this.#summary?.revision !== revision) {
      const answer = await publicClient.get('view/board', { of: 'finals' });
      // The next update comes with the finals that belong to this answer.
      if (answer.revision !== finals.revision) return;
      this.#summary = { revision, slides: slidesOf(answer.board, finals) };
    }
    const { slides } = this.#summary;
    const turned = Math.floor(position / length);
    const page = isDecided(finals) ? Math.min(turned, slides.length - 1) : turned % slides.length;
    const hasPages = slides.length > 1 && !(isDecided(finals) && page === slides.length - 1);
    const { title, draw } = slides[page] ?? { title: finalsStatus(finals), draw: () => null };
    this.#draw(`${id} ${revision} ${page}`, title, hasPages ? `Page ${page + 1} of ${slides.length}` : '', draw);
  }

  /**
   * @param {ContestState} contest
   * @param {FinalsState} finals
   * @param {ShowState} show
   * @param {ShownMatch} match
   */
  async #showMatch(contest, finals, { scene, scene_id: id, paused, speed }, match) {
    const key = JSON.stringify([finals.number, match.round, match.names]);
    if (scene !== 'result' && match.has_game && this.#game?.key !== key) {
      try {
        this.#game = { key, replay: await publicClient.get('view/show', { round: match.round + 1, match: match.index + 1 }) };
      } catch (error) {
        if (error instanceof HttpError && error.status === 404) return; // the show has moved on
        throw error;
      }
    }
    const remark = [match.count > 1 && `Match ${match.index + 1} of ${match.count}`, paused ? 'paused' : speed !== 1 && `${speed}× speed`];
    this.#draw(id, roundTitle(finals, match.round), remark.filter(Boolean).join(' · '), () => {
      if (match.result) return resultScene(match.result, contest);
      if (scene === 'names' || !this.#game) return namesScene(match.names, contest.seats);
      const game = gameScene(this.#game.replay, match, () => this.#present());
      this.#sceneRemark = game.remark;
      return game.element;
    });
  }
}
