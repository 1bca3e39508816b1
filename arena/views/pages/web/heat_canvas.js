// Paints only the visible part of the heat map, so that it stays fast with any number of entrants.
import { shortened } from './figures.js';

/**
 * @typedef {object} HeatData
 * @property {string[]} names
 * @property {Int8Array[]} rows each cell's level, or -1 if the two did not meet
 * @property {number} levels the number of levels
 * @property {(row: number, column: number) => string} label returns a cell's text
 */

/**
 * All sizes are in CSS pixels.
 * @typedef {object} HeatFrame
 * @property {number} cell
 * @property {number} margin the space for the labels, at the left and at the top
 * @property {number} scrollLeft
 * @property {number} scrollTop
 * @property {number} width
 * @property {number} height
 * @property {number} rem
 */

// These two sizes are in rem.
export const minCellWithName = 0.75;
const minCellWithLabel = 1.9;
const colourStops = 5;

/**
 * Returns [red, green, blue] for each level. The colours also differ in lightness, for colour-blind readers.
 * @param {CSSStyleDeclaration} style
 * @param {number} levels
 */
function paletteOf(style, levels) {
  const stops = Array.from({ length: colourStops }, (_, stop) =>
    (style.getPropertyValue(`--heat-${stop}`).match(/\w\w/g) ?? []).map((pair) => parseInt(pair, 16)));
  return Array.from({ length: levels }, (_, level) => {
    const place = ((colourStops - 1) * level) / (levels - 1);
    const stop = Math.min(Math.floor(place), colourStops - 2);
    return stops[stop].map((from, channel) => Math.round(from + (place - stop) * (stops[stop + 1][channel] - from)));
  });
}

/**
 * Returns the indices of the visible rows or columns.
 * @param {number} scrolled
 * @param {number} room
 * @param {number} cell
 * @param {number} count
 */
function visibleIndices(scrolled, room, cell, count) {
  const first = Math.max(0, Math.floor(scrolled / cell));
  const length = Math.max(0, Math.min(count, Math.ceil((scrolled + room) / cell)) - first);
  return Array.from({ length }, (_, index) => first + index);
}

export class HeatPainter {
  #field;
  #canvas;
  #pen;
  /** @type {{theme: string | undefined, palette: number[][], image: HTMLCanvasElement} | undefined} */
  #cache;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {HeatData} field
   */
  constructor(canvas, field) {
    this.#canvas = canvas;
    this.#field = field;
    this.#pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  }

  /**
   * @param {HeatFrame} frame
   * @param {number[] | null} cursor a row and a column
   */
  paint(frame, cursor) {
    const { cell, margin, width, height } = frame;
    const pen = this.#pen;
    const style = getComputedStyle(this.#canvas);
    const count = this.#field.names.length;
    this.#canvas.width = Math.round(width * devicePixelRatio);
    this.#canvas.height = Math.round(height * devicePixelRatio);
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.textBaseline = 'middle';
    const rows = visibleIndices(frame.scrollTop, height - margin, cell, count);
    const columns = visibleIndices(frame.scrollLeft, width - margin, cell, count);

    pen.save();
    pen.translate(margin - frame.scrollLeft, margin - frame.scrollTop);
    this.#drawCells(frame, style, rows, columns);
    if (cursor) {
      pen.strokeStyle = style.color;
      pen.lineWidth = 2;
      const size = Math.max(cell, 8);
      pen.strokeRect((cursor[1] + 0.5) * cell - size / 2, (cursor[0] + 0.5) * cell - size / 2, size, size);
    }
    pen.restore();

    pen.clearRect(0, 0, margin - 1, height);
    pen.clearRect(0, 0, width, margin - 1);
    pen.textAlign = 'right';
    pen.translate(margin - 6, margin);
    this.#drawLabels(frame, style, rows, frame.scrollTop, margin - 8, cursor?.[0]);
    pen.textAlign = 'left';
    pen.translate(6, -6);
    pen.rotate(-Math.PI / 2);
    this.#drawLabels(frame, style, columns, frame.scrollLeft, margin - 8, cursor?.[1]);
  }

  /**
   * Returns the palette, and an image of the whole map with one pixel per cell. Both are cached for each theme.
   * @param {CSSStyleDeclaration} style
   */
  #cachedImage(style) {
    const { theme } = document.documentElement.dataset;
    if (this.#cache && this.#cache.theme === theme) return this.#cache;
    const { rows, levels } = this.#field;
    const palette = paletteOf(style, levels);
    const opaque = new Uint32Array(new Uint8Array(palette.flatMap((colour) => [...colour, 255])).buffer);
    const data = new ImageData(rows.length, rows.length);
    const pixels = new Uint32Array(data.data.buffer);
    rows.forEach((row, index) => row.forEach((level, column) => {
      if (level >= 0) pixels[index * rows.length + column] = opaque[level];
    }));
    const image = Object.assign(document.createElement('canvas'), { width: rows.length, height: rows.length });
    image.getContext('2d')?.putImageData(data, 0, 0);
    return (this.#cache = { theme, palette, image });
  }

  /**
   * @param {HeatFrame} frame
   * @param {CSSStyleDeclaration} style
   * @param {number[]} rows
   * @param {number[]} columns
   */
  #drawCells({ cell, rem }, style, rows, columns) {
    const pen = this.#pen;
    const { palette, image } = this.#cachedImage(style);
    if (cell < minCellWithName * rem) {
      pen.imageSmoothingEnabled = cell * devicePixelRatio < 1;
      pen.imageSmoothingQuality = 'high';
      pen.drawImage(image, 0, 0, cell * image.width, cell * image.height);
      return;
    }
    const gap = cell / 24;
    pen.font = `600 ${Math.min(0.3 * cell, 0.85 * rem)}px ${style.fontFamily}`;
    pen.textAlign = 'center';
    for (const row of rows) {
      for (const column of columns) {
        const colour = palette[this.#field.rows[row][column]];
        const size = colour ? cell - 2 * gap : 2;
        pen.fillStyle = colour ? `rgb(${colour})` : style.getPropertyValue('--line-strong');
        pen.beginPath();
        pen.roundRect((column + 0.5) * cell - size / 2, (row + 0.5) * cell - size / 2, size, size, cell / 8);
        pen.fill();
        if (!colour || cell < minCellWithLabel * rem) continue;
        pen.fillStyle = 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2] > 122 ? '#000' : '#fff';
        pen.fillText(this.#field.label(row, column), (column + 0.5) * cell, (row + 0.52) * cell, size - 2);
      }
    }
  }

  /**
   * Draws the names along one edge. If they do not fit, draws some of the row numbers instead.
   * @param {HeatFrame} frame
   * @param {CSSStyleDeclaration} style
   * @param {number[]} indices
   * @param {number} scrolled
   * @param {number} room
   * @param {number} [chosen]
   */
  #drawLabels({ cell, rem }, style, indices, scrolled, room, chosen) {
    const pen = this.#pen;
    const hasNames = cell >= minCellWithName * rem;
    const every = [5, 10, 20, 50, 100, 200, 500].find((step) => step * cell > 2 * rem) ?? 1000;
    const size = hasNames ? Math.min(0.85 * rem, 0.9 * cell) : 0.7 * rem;
    for (const position of indices) {
      const middle = Math.min((position + 0.5) * cell, this.#field.names.length * cell - size / 2) - scrolled;
      if (middle < 0 || !(hasNames || position === 0 || (position + 1) % every === 0)) continue;
      pen.font = `${position === chosen ? 700 : 400} ${size}px ${style.fontFamily}`;
      pen.fillStyle = position === chosen ? style.color : style.getPropertyValue('--muted');
      pen.fillText(hasNames ? shortened(pen, this.#field.names[position], room) : String(position + 1), 0, middle);
    }
  }
}
