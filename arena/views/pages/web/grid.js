// Draws any game's position from what the game says of each square.
import { svg } from './dom.js';
/** @import { Square, Timeline } from './timeline.js' */
/** @import { Book } from './types.js' */

// A square is 100 units wide.
const mostPips = 64;
const mostSquaresWithPips = 16;
const mostSquaresSpoken = 100;

/**
 * A heap of that many things.
 * @param {number} count
 * @param {number} most that the square ever holds, so that they stay in their places
 */
function pips(count, most) {
  const across = Math.max(4, Math.ceil(Math.sqrt(1.4 * most)));
  const size = 76 / across;
  return Array.from({ length: count }, (_, index) =>
    svg('circle', {
      class: 'pip',
      cx: 12 + size * ((index % across) + 0.5),
      cy: 74 - size * (Math.floor(index / across) + 0.5),
      r: 0.42 * size,
    }));
}

/** @param {Square} square */
function labelOf({ text, value }) {
  return text || (value === 0 ? '' : String(value));
}

/**
 * @param {Square} square
 * @param {number} heap the most pips that it ever shows
 */
function contentsOf(square, heap) {
  const label = labelOf(square);
  const size = Math.min(heap > 0 ? 11 : 40, 125 / Math.max([...label].length, 1));
  return [
    square.seat === 0 && svg('circle', { class: 'piece', cx: 50, cy: 50, r: 40 }),
    square.seat === 1 && svg('rect', { class: 'piece', x: 13, y: 13, width: 74, height: 74, rx: 16 }),
    ...pips(heap > 0 ? square.value : 0, heap),
    svg('text', { x: 50, y: heap > 0 ? 86 : 50, 'font-size': size }, label),
  ];
}

/**
 * For each square that is a heap, the most that it holds. A heap is nobody's, and its text is more
 * than its number.
 * @param {Timeline} timeline
 */
function heapsIn(timeline) {
  /** @type {Map<number, number>} */
  const heaps = new Map();
  for (let turn = 0; turn <= timeline.lastTurn; ++turn) {
    for (const [index, { seat, text, value }] of timeline.squaresAt(turn)) {
      const isHeap = seat < 0 && value >= 0 && text !== String(value);
      heaps.set(index, Math.max(heaps.get(index) ?? 0, isHeap ? value : Infinity));
    }
  }
  return new Map([...heaps].filter(([, most]) => most <= mostPips));
}

/**
 * @param {Book} book
 * @param {Map<number, Square>} squares
 */
function spokenPosition({ rows, columns }, squares) {
  if (rows * columns > mostSquaresSpoken) return `A board of ${rows} rows and ${columns} columns`;
  /** @param {Square | undefined} square */
  const word = (square) =>
    (square && (labelOf(square) || ['disc', 'square'][square.seat])) || 'empty';
  return Array.from({ length: rows }, (_, row) => {
    const words = Array.from({ length: columns }, (__, column) => word(squares.get(row * columns + column)));
    return `Row ${row + 1}: ${words.join(', ')}.`;
  }).join(' ');
}

/**
 * @param {Book} book
 * @param {Timeline} timeline
 */
export function gridPicture(book, timeline) {
  const { rows, columns } = book;
  const heaps = rows * columns <= mostSquaresWithPips ? heapsIn(timeline) : new Map();
  const lines = [
    ...Array.from({ length: rows - 1 }, (_, row) => `M0 ${100 * row + 100}h${100 * columns}`),
    ...Array.from({ length: columns - 1 }, (_, column) => `M${100 * column + 100} 0v${100 * rows}`),
  ];
  const element = svg('svg',
    { class: 'grid', role: 'img', viewBox: `0 0 ${100 * columns} ${100 * rows}`, style: { '--shape': columns / rows } },
    svg('path', { class: 'lines', d: lines.join('') }));
  /** @type {Map<number, {key: string, node: SVGElement}>} */
  const drawn = new Map();

  /** @param {number} turn */
  function show(turn) {
    const squares = timeline.squaresAt(turn);
    const changed = new Set(turn > 0 ? timeline.steps[turn].squares.map(([index]) => index) : []);
    for (const index of new Set([...drawn.keys(), ...squares.keys()])) {
      const square = squares.get(index);
      const isLatest = changed.has(index) && rows * columns > 2;
      const key = JSON.stringify([square, isLatest]);
      if (drawn.get(index)?.key === key) continue;
      drawn.get(index)?.node.remove();
      drawn.delete(index);
      if (!square) continue;
      const node = svg('g', {
        class: square.seat < 0 ? 'square' : `square side-${square.seat}`,
        'data-square': index,
        transform: `translate(${100 * (index % columns)} ${100 * Math.floor(index / columns)})`,
      },
      isLatest && svg('rect', { class: 'latest', x: 3, y: 3, width: 94, height: 94, rx: 10 }),
      contentsOf(square, heaps.get(index) ?? 0));
      drawn.set(index, { key, node: element.appendChild(node) });
    }
    element.setAttribute('aria-label', spokenPosition(book, squares));
  }
  return { element, show };
}
