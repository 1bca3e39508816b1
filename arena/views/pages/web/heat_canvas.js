// Paints the part of the heat map that is in sight, so the size of the field does not matter.

/**
 * @typedef {object} HeatField
 * @property {string[]} names
 * @property {Int8Array[]} rows of levels, or -1
 * @property {number} levels how many there are
 * @property {(row: number, column: number) => string} label of a cell
 */

/**
 * All in CSS pixels.
 * @typedef {object} HeatFrame
 * @property {number} cell
 * @property {number} left the room for the rows' labels
 * @property {number} top
 * @property {number} scrollLeft
 * @property {number} scrollTop
 * @property {number} width
 * @property {number} height
 * @property {number} rem
 */

// In rem.
export const leastCellWithName = 0.75;
const leastCellWithLabel = 1.9;
const shades = 5;

/**
 * Red, green and blue for each level. Lightness alone tells them apart.
 * @param {CSSStyleDeclaration} style
 * @param {number} levels
 */
function paletteOf(style, levels) {
  const stops = Array.from({ length: shades }, (_, stop) =>
    (style.getPropertyValue(`--heat-${stop}`).match(/\w\w/g) ?? []).map((pair) => parseInt(pair, 16)));
  return Array.from({ length: levels }, (_, level) => {
    const place = ((shades - 1) * level) / (levels - 1);
    const stop = Math.min(Math.floor(place), shades - 2);
    return stops[stop].map((from, channel) => Math.round(from + (place - stop) * (stops[stop + 1][channel] - from)));
  });
}

/**
 * The lines that are in sight.
 * @param {number} scrolled
 * @param {number} room
 * @param {number} cell
 * @param {number} count
 */
function inSight(scrolled, room, cell, count) {
  const first = Math.max(0, Math.floor(scrolled / cell));
  const length = Math.max(0, Math.min(count, Math.ceil((scrolled + room) / cell)) - first);
  return Array.from({ length }, (_, index) => first + index);
}

export class HeatPainter {
  #field;
  #canvas;
  #pen;
  /** @type {{theme: string | undefined, palette: number[][], image: HTMLCanvasElement} | undefined} */
  #paint;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {HeatField} field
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
    const { cell, left, top, width, height } = frame;
    const pen = this.#pen;
    const style = getComputedStyle(this.#canvas);
    const count = this.#field.names.length;
    this.#canvas.width = Math.round(width * devicePixelRatio);
    this.#canvas.height = Math.round(height * devicePixelRatio);
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.textBaseline = 'middle';
    const rows = inSight(frame.scrollTop, height - top, cell, count);
    const columns = inSight(frame.scrollLeft, width - left, cell, count);

    pen.save();
    pen.translate(left - frame.scrollLeft, top - frame.scrollTop);
    this.#cells(frame, style, rows, columns);
    if (cursor) {
      pen.strokeStyle = style.color;
      pen.lineWidth = 2;
      const size = Math.max(cell, 8);
      pen.strokeRect((cursor[1] + 0.5) * cell - size / 2, (cursor[0] + 0.5) * cell - size / 2, size, size);
    }
    pen.restore();

    pen.clearRect(0, 0, left - 1, height);
    pen.clearRect(0, 0, width, top - 1);
    pen.textAlign = 'right';
    pen.translate(left - 6, top);
    this.#labels(frame, style, rows, frame.scrollTop, left - 8, cursor?.[0]);
    pen.textAlign = 'left';
    pen.translate(6, -6);
    pen.rotate(-Math.PI / 2);
    this.#labels(frame, style, columns, frame.scrollLeft, top - 8, cursor?.[1]);
  }

  /**
   * The whole map, a pixel a cell.
   * @param {CSSStyleDeclaration} style
   */
  #painted(style) {
    const { theme } = document.documentElement.dataset;
    if (this.#paint && this.#paint.theme === theme) return this.#paint;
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
    return (this.#paint = { theme, palette, image });
  }

  /**
   * @param {HeatFrame} frame
   * @param {CSSStyleDeclaration} style
   * @param {number[]} rows
   * @param {number[]} columns
   */
  #cells({ cell, rem }, style, rows, columns) {
    const pen = this.#pen;
    const { palette, image } = this.#painted(style);
    if (cell < leastCellWithName * rem) {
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
        if (!colour || cell < leastCellWithLabel * rem) continue;
        pen.fillStyle = 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2] > 122 ? '#000' : '#fff';
        pen.fillText(this.#field.label(row, column), (column + 0.5) * cell, (row + 0.52) * cell, size - 2);
      }
    }
  }

  /**
   * Names, or where they would not fit, every so many places.
   * @param {HeatFrame} frame
   * @param {CSSStyleDeclaration} style
   * @param {number[]} lines
   * @param {number} scrolled
   * @param {number} room
   * @param {number} [chosen]
   */
  #labels({ cell, rem }, style, lines, scrolled, room, chosen) {
    const pen = this.#pen;
    const hasNames = cell >= leastCellWithName * rem;
    const every = [5, 10, 20, 50, 100, 200, 500].find((step) => step * cell > 2 * rem) ?? 1000;
    const size = hasNames ? Math.min(0.85 * rem, 0.9 * cell) : 0.7 * rem;
    for (const line of lines) {
      const middle = Math.min((line + 0.5) * cell, this.#field.names.length * cell - size / 2) - scrolled;
      if (middle < 0 || !(hasNames || line === 0 || (line + 1) % every === 0)) continue;
      pen.font = `${line === chosen ? 700 : 400} ${size}px ${style.fontFamily}`;
      pen.fillStyle = line === chosen ? style.color : style.getPropertyValue('--muted');
      const letters = [...(hasNames ? this.#field.names[line] : String(line + 1))];
      while (letters.length > 2 && pen.measureText(letters.join('')).width > room) letters.splice(-2, 2, '…');
      pen.fillText(letters.join(''), 0, middle);
    }
  }
}
