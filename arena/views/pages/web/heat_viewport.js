// Scrolls and zooms the heat map, and moves its cursor with the pointer or the keyboard.
import { el } from './dom.js';
import { HeatPainter, minCellWithName } from './heat_canvas.js';
/** @import { HeatData, HeatFrame } from './heat_canvas.js' */

// These two sizes are in rem.
const maxCell = 3.6;
const roomForNumbers = 2.4;

/** @type {Record<string, number[] | undefined>} */
const arrows = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class HeatViewport {
  #count;
  #maxNameLength;
  #painter;
  #onPoint;
  #onOpen;
  #zoom = 1;
  #sizes = { cell: 1, margin: 0, rem: 16 };
  /** @type {number[] | null} */
  #cursor = null;
  #canvas = el('canvas');
  #content = el('div', {}, this.#canvas);
  #window = el('div', {
    class: 'heat-window scrolls',
    tabindex: 0,
    role: 'application',
    'aria-label': 'Heat map. The arrow keys choose a match, and Enter opens it.',
    onscroll: () => this.#paint(),
    onkeydown: (event) => this.#press(event),
  }, this.#content);
  element = el('div', { class: 'heat-room' }, this.#window);

  /**
   * @param {HeatData} field
   * @param {(row: number, column: number) => void} onPoint
   * @param {(row: number, column: number) => void} onOpen
   */
  constructor(field, onPoint, onOpen) {
    this.#count = field.names.length;
    this.#maxNameLength = Math.max(...field.names.map((name) => name.length));
    this.#painter = new HeatPainter(this.#canvas, field);
    this.#onPoint = onPoint;
    this.#onOpen = onOpen;
    this.#canvas.addEventListener('pointermove', (event) => event.pointerType === 'mouse' && this.#pointAt(event));
    // On a touch screen, the first tap selects a match, and the second opens it.
    this.#canvas.addEventListener('click', (event) => {
      const before = String(this.#cursor);
      const isSame = this.#pointAt(event) && before === String(this.#cursor);
      if (isSame && this.#cursor) onOpen(this.#cursor[0], this.#cursor[1]);
    });
    // The layout waits for the next frame, because it changes the observed element's height.
    new ResizeObserver(() => requestAnimationFrame(() => this.#layOut())).observe(this.element);
    document.addEventListener('themechange', () => this.#paint());
  }

  /** @param {number} factor the cursor stays visible, or the top left corner if there is no cursor */
  zoomBy(factor) {
    const { cell, rem } = this.#sizes;
    const { scrollLeft, scrollTop } = this.#window;
    this.#zoom = Math.max(1, this.#zoom * Math.min(factor, (maxCell * rem) / cell));
    this.#layOut();
    this.#window.scrollTo((scrollLeft * this.#sizes.cell) / cell, (scrollTop * this.#sizes.cell) / cell);
    this.#revealCursor();
  }

  #layOut() {
    const width = this.element.clientWidth;
    if (width === 0) return;
    const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
    const side = Math.min(width, Math.max(0.8 * innerHeight, 20 * rem));
    const roomForNames = Math.min((1 + 0.5 * this.#maxNameLength) * rem, 8 * rem, 0.24 * width);
    /** @param {number} room */
    const cellBeside = (room) => Math.min(maxCell * rem, (this.#zoom * (side - room - 2)) / this.#count);
    const hasNames = cellBeside(roomForNames) >= minCellWithName * rem;
    const room = hasNames ? roomForNames : roomForNumbers * rem;
    const cell = hasNames ? cellBeside(room) : Math.min(cellBeside(room), 0.99 * minCellWithName * rem);
    this.#sizes = { cell, margin: room, rem };
    const whole = `${Math.ceil(room + cell * this.#count)}px`;
    Object.assign(this.#content.style, { width: whole, height: whole });
    this.#window.style.maxHeight = `${side}px`;
    this.#paint();
  }

  /** @returns {HeatFrame} */
  #frame() {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.#window;
    const width = Math.min(clientWidth, this.#content.clientWidth);
    return { ...this.#sizes, scrollLeft, scrollTop, width, height: Math.min(clientHeight, this.#content.clientHeight) };
  }

  #paint() {
    const frame = this.#frame();
    if (frame.height === 0) return;
    Object.assign(this.#canvas.style, { width: `${frame.width}px`, height: `${frame.height}px` });
    this.#painter.paint(frame, this.#cursor);
  }

  /** @param {number[]} place */
  #moveCursor(place) {
    const cursor = place.map((index) => Math.max(0, Math.min(this.#count - 1, index)));
    if (String(cursor) === String(this.#cursor)) return;
    this.#cursor = cursor;
    this.#onPoint(cursor[0], cursor[1]);
    this.#paint();
  }

  /**
   * Moves the cursor to the pointer. Returns false if the pointer is over the labels.
   * @param {MouseEvent} event
   */
  #pointAt({ offsetX, offsetY }) {
    const { cell, margin, scrollLeft, scrollTop } = this.#frame();
    if (offsetX < margin || offsetY < margin) return false;
    this.#moveCursor([offsetY - margin + scrollTop, offsetX - margin + scrollLeft].map((at) => Math.floor(at / cell)));
    return true;
  }

  #revealCursor() {
    if (!this.#cursor) return;
    const { cell, margin, width, height, scrollLeft, scrollTop } = this.#frame();
    /** @type {(scrolled: number, index: number, room: number) => number} */
    const nearest = (scrolled, index, room) => Math.min(index * cell, Math.max(scrolled, (index + 1) * cell - room));
    const [row, column] = this.#cursor;
    this.#window.scrollTo(nearest(scrollLeft, column, width - margin), nearest(scrollTop, row, height - margin));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.key === 'Enter' && this.#cursor) this.#onOpen(this.#cursor[0], this.#cursor[1]);
    const arrow = arrows[event.key];
    if (!arrow || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const distance = event.shiftKey ? 10 : 1;
    this.#moveCursor((this.#cursor ?? [0, 0]).map((index, axis) => index + distance * arrow[axis]));
    this.#revealCursor();
  }
}
