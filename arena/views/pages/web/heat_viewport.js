// A window on the heat map that scrolls and zooms, with a cursor for the pointer and the keyboard.
import { el } from './dom.js';
import { HeatPainter, leastCellWithName } from './heat_canvas.js';
/** @import { HeatField, HeatFrame } from './heat_canvas.js' */

// In rem.
const largestCell = 3.6;
const roomForPlaces = 2.4;

/** @type {Record<string, number[] | undefined>} */
const arrows = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class HeatViewport {
  #count;
  #longestName;
  #painter;
  #onPoint;
  #onOpen;
  #zoom = 1;
  #sizes = { cell: 1, left: 0, top: 0, rem: 16 };
  /** @type {number[] | null} */
  #cursor = null;
  #canvas = el('canvas');
  #sheet = el('div', {}, this.#canvas);
  #window = el('div', {
    class: 'heat-window scrolls',
    tabindex: 0,
    role: 'application',
    'aria-label': 'Heat map. The arrow keys choose a match, and Enter opens it.',
    onscroll: () => this.#paint(),
    onkeydown: (event) => this.#press(event),
  }, this.#sheet);
  element = el('div', { class: 'heat-room' }, this.#window);

  /**
   * @param {HeatField} field
   * @param {(row: number, column: number) => void} onPoint
   * @param {(row: number, column: number) => void} onOpen
   */
  constructor(field, onPoint, onOpen) {
    this.#count = field.names.length;
    this.#longestName = Math.max(...field.names.map((name) => name.length));
    this.#painter = new HeatPainter(this.#canvas, field);
    this.#onPoint = onPoint;
    this.#onOpen = onOpen;
    this.#canvas.addEventListener('pointermove', (event) => event.pointerType === 'mouse' && this.#pointAt(event));
    // A finger points with its first tap, and opens with its second.
    this.#canvas.addEventListener('click', (event) => {
      const before = String(this.#cursor);
      const isSame = this.#pointAt(event) && before === String(this.#cursor);
      if (isSame && this.#cursor) onOpen(this.#cursor[0], this.#cursor[1]);
    });
    // In the next frame, because laying out changes the height of what is observed.
    new ResizeObserver(() => requestAnimationFrame(() => this.#layOut())).observe(this.element);
    document.addEventListener('themechange', () => this.#paint());
  }

  /** @param {number} factor keeps the cursor in sight, or else the top left corner */
  zoomBy(factor) {
    const { cell, rem } = this.#sizes;
    const { scrollLeft, scrollTop } = this.#window;
    this.#zoom = Math.max(1, this.#zoom * Math.min(factor, (largestCell * rem) / cell));
    this.#layOut();
    this.#window.scrollTo((scrollLeft * this.#sizes.cell) / cell, (scrollTop * this.#sizes.cell) / cell);
    this.#revealCursor();
  }

  #layOut() {
    const width = this.element.clientWidth;
    if (width === 0) return;
    const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
    const side = Math.min(width, Math.max(0.8 * innerHeight, 20 * rem));
    const roomForNames = Math.min((1 + 0.5 * this.#longestName) * rem, 8 * rem, 0.24 * width);
    /** @param {number} room */
    const cellBeside = (room) => Math.min(largestCell * rem, (this.#zoom * (side - room - 2)) / this.#count);
    const hasNames = cellBeside(roomForNames) >= leastCellWithName * rem;
    const room = hasNames ? roomForNames : roomForPlaces * rem;
    const cell = hasNames ? cellBeside(room) : Math.min(cellBeside(room), 0.99 * leastCellWithName * rem);
    this.#sizes = { cell, left: room, top: room, rem };
    const whole = `${Math.ceil(room + cell * this.#count)}px`;
    Object.assign(this.#sheet.style, { width: whole, height: whole });
    this.#window.style.maxHeight = `${side}px`;
    this.#paint();
  }

  /** @returns {HeatFrame} */
  #frame() {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.#window;
    const width = Math.min(clientWidth, this.#sheet.clientWidth);
    return { ...this.#sizes, scrollLeft, scrollTop, width, height: Math.min(clientHeight, this.#sheet.clientHeight) };
  }

  #paint() {
    const frame = this.#frame();
    if (frame.height === 0) return;
    Object.assign(this.#canvas.style, { width: `${frame.width}px`, height: `${frame.height}px` });
    this.#painter.paint(frame, this.#cursor);
  }

  /** @param {number[]} place */
  #moveCursor(place) {
    const cursor = place.map((line) => Math.max(0, Math.min(this.#count - 1, line)));
    if (String(cursor) === String(this.#cursor)) return;
    this.#cursor = cursor;
    this.#onPoint(cursor[0], cursor[1]);
    this.#paint();
  }

  /**
   * False over the labels.
   * @param {MouseEvent} event
   */
  #pointAt({ offsetX, offsetY }) {
    const { cell, left, top, scrollLeft, scrollTop } = this.#frame();
    if (offsetX < left || offsetY < top) return false;
    this.#moveCursor([offsetY - top + scrollTop, offsetX - left + scrollLeft].map((at) => Math.floor(at / cell)));
    return true;
  }

  #revealCursor() {
    if (!this.#cursor) return;
    const { cell, left, top, width, height, scrollLeft, scrollTop } = this.#frame();
    /** @type {(scrolled: number, line: number, room: number) => number} */
    const nearest = (scrolled, line, room) => Math.min(line * cell, Math.max(scrolled, (line + 1) * cell - room));
    const [row, column] = this.#cursor;
    this.#window.scrollTo(nearest(scrollLeft, column, width - left), nearest(scrollTop, row, height - top));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.key === 'Enter' && this.#cursor) this.#onOpen(this.#cursor[0], this.#cursor[1]);
    const arrow = arrows[event.key];
    if (!arrow || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const stride = event.shiftKey ? 10 : 1;
    this.#moveCursor((this.#cursor ?? [0, 0]).map((line, axis) => line + stride * arrow[axis]));
    this.#revealCursor();
  }
}
