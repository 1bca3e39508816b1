// Draws any game's position from what the game says of each square. A square is 100 units wide.
import { svg } from './dom.js';
/** @import { Square, Timeline } from './timeline.js' */
/** @import { Book } from './types.js' */

const maxDots = 64;
const maxSquaresWithDots = 16;
const maxSquaresDescribed = 100;

/**
 * Draws a heap as that many dots.
 * @param {number} count
 * @param {number} max the square's largest count in the game, so that the dots stay in their places
 */
function dots(count, max) {
  const across = Math.max(4, Math.ceil(Math.sqrt(1.4 * max)));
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
 * @param {number} heap the largest number of dots that the square ever shows, or 0
 */
function contentsOf(square, heap) {
  const label = labelOf(square);
  const size = Math.min(heap > 0 ? 11 : 40, 125 / Math.max([...label].length, 1));
  return [
    square.seat % 2 === 0 && svg('circle', { class: 'piece', cx: 50, cy: 50, r: 40 }),
    square.seat % 2 === 1 && svg('rect', { class: 'piece', x: 13, y: 13, width: 74, height: 74, rx: 16 }),
    ...dots(heap > 0 ? square.value : 0, heap),
    svg('text', { x: 50, y: heap > 0 ? 86 : 50, 'font-size': size }, label),
  ];
}

/**
 * Returns the largest value of each square that is drawn as a heap of dots. Such a square never
 * belongs to a seat, and its text is never just its value.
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
  return new Map([...heaps].filter(([, max]) => max <= maxDots));
}

/**
 * @param {Book} book
 * @param {Map<number, Square>} squares
 */
function describePosition({ rows, columns }, squares) {
  if (rows * columns > maxSquaresDescribed) return `A board of ${rows} rows and ${columns} columns`;
  /** @param {Square | undefined} square */
  const word = (square) =>
    (square && (labelOf(square) || (square.seat > 1 ? `seat ${square.seat + 1}` : ['disc', 'square'][square.seat]))) || 'empty';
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
  const heaps = rows * columns <= maxSquaresWithDots ? heapsIn(timeline) : new Map();
  const lines = [
    ...Array.from({ length: rows - 1 }, (_, row) => `M0 ${100 * row + 100}h${100 * columns}`),
    ...Array.from({ length: columns - 1 }, (_, column) => `M${100 * column + 100} 0v${100 * rows}`),
  ];
  const labels = (book.column_names ?? []).map((name, column) =>
    svg('text', { class: 'column-name', x: 100 * column + 50, y: 100 * rows + 24, 'font-size': Math.min(32, 150 / name.length) }, name));
  const [width, height] = [100 * columns, 100 * rows + (labels.length > 0 ? 48 : 0)];
  const element = svg('svg',
    { class: 'grid', role: 'img', viewBox: `0 0 ${width} ${height}`, style: { '--shape': width / height } },
    svg('path', { class: 'lines', d: lines.join('') }), labels);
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
    element.setAttribute('aria-label', describePosition(book, squares));
  }
  return { element, show };
}
