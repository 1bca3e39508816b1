// The controls of a replay, and the timer that plays it.
import { el } from './dom.js';
import { iconButton, setIcon } from './icons.js';
import { grouped } from './words.js';

const speeds = [0.25, 0.5, 1, 2, 4, 8];
// These times are in milliseconds.
const maxTurnTime = 650;
const maxReplayTime = 40_000;
const minTickTime = 30;

export class Playback {
  turn = 0;
  isPlaying = false;
  #timer = 0;
  #lastTurn;
  #minTurnTime;
  #show;
  #onEnd;
  #play = iconButton('play', 'Play', () => this.toggle());
  #counter = el('span', { class: 'counter' });
  #slider = el('input', { type: 'range', min: 0, 'aria-label': 'Move' });
  #speed = el('select', { 'aria-label': 'Speed' },
    speeds.map((speed) => el('option', { value: speed, selected: speed === 1 }, `${speed}×`)));

  /**
   * @param {number} lastTurn
   * @param {number} minTurnTime at the usual speed, however long the replay then takes
   * @param {(turn: number) => void} show
   * @param {() => void} [onEnd] is called when playing reaches the last turn
   */
  constructor(lastTurn, minTurnTime, show, onEnd) {
    this.#minTurnTime = minTurnTime;
    this.#lastTurn = lastTurn;
    this.#show = show;
    this.#onEnd = onEnd;
    this.#slider.max = String(lastTurn);
    this.#slider.addEventListener('input', () => this.seek(this.#slider.valueAsNumber));
    this.#play.classList.add('primary');
    this.element = el('div', { class: 'playback' },
      el('div', { class: 'scrubber' }, this.#slider, this.#counter),
      iconButton('first', 'First position', () => this.seek(0)),
      iconButton('back', 'Previous move', () => this.seek(this.turn - 1)),
      this.#play,
      iconButton('forward', 'Next move', () => this.seek(this.turn + 1)),
      iconButton('last', 'Last position', () => this.seek(lastTurn)),
      this.#speed);
  }

  get turnTime() {
    const usual = Math.max(this.#minTurnTime, Math.min(maxTurnTime, maxReplayTime / this.#lastTurn));
    return usual / Number(this.#speed.value);
  }

  /**
   * Goes to that turn, and pauses.
   * @param {number} turn
   */
  seek(turn) {
    this.#setPlaying(false);
    this.#go(turn);
  }

  toggle() {
    if (this.isPlaying) {
      this.seek(this.turn);
      return;
    }
    this.#setPlaying(true);
    this.#go(this.turn === this.#lastTurn ? 0 : this.turn);
    this.#wait();
  }

  /** @param {KeyboardEvent} event is ignored unless it is one of the viewer's keys */
  press(event) {
    const { target, key } = event;
    if (event.altKey || event.ctrlKey || event.metaKey || target instanceof HTMLSelectElement) return;
    if (target instanceof HTMLInputElement && target.type === 'text') return;
    if (key === ' ' && target instanceof HTMLButtonElement) return;
    const distance = event.shiftKey ? 10 : 1;
    const turn = { ArrowLeft: this.turn - distance, ArrowRight: this.turn + distance, Home: 0, End: this.#lastTurn }[key];
    if (turn !== undefined) this.seek(turn);
    else if (key === ' ') this.toggle();
    else return;
    event.preventDefault();
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    clearTimeout(this.#timer);
    if (this.isPlaying === isPlaying) return;
    this.isPlaying = isPlaying;
    setIcon(this.#play, isPlaying ? 'pause' : 'play', isPlaying ? 'Pause' : 'Play');
  }

  #wait() {
    const turns = Math.ceil(minTickTime / this.turnTime);
    this.#timer = setTimeout(() => this.#advance(turns), turns * this.turnTime);
  }

  /** @param {number} turns */
  #advance(turns) {
    if (!this.element.isConnected) {
      this.#setPlaying(false);
    } else if (this.turn + turns < this.#lastTurn) {
      this.#go(this.turn + turns);
      this.#wait();
    } else {
      this.seek(this.#lastTurn);
      this.#onEnd?.();
    }
  }

  /** @param {number} turn */
  #go(turn) {
    this.turn = Math.max(0, Math.min(this.#lastTurn, turn));
    this.#slider.valueAsNumber = this.turn;
    this.#counter.textContent = `${grouped(this.turn)} / ${grouped(this.#lastTurn)}`;
    this.#show(this.turn);
  }
}
