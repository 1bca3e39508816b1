// Paints the figures of a game's own picture. arena/picture.h says what their fields mean.
/** @import { Figure } from './frames.js' */

const kinds = { rectangle: 1, circle: 2, line: 3, triangle: 4, label: 5, name: 6 };
const firstSeatColour = 0x1000000;
// These have the hues of the sides in base.css, and are the same in both themes, as the picture is.
const sideColours = ['#5b93ff', '#ff9a3c', '#3fcf7f', '#d98bff', '#35cfd8', '#ff6f7d', '#e6cf3e', '#b4bccb'];

/** @typedef {{name: string, side: number}} Sitter what a page shows for a seat */

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string} text
 * @param {number} width
 */
export function shortened(context, text, width) {
  if (width <= 0 || context.measureText(text).width <= width) return text;
  const letters = [...text];
  // The end is kept too, because that is often where the names of a class differ.
  const end = letters.splice(-4).join('');
  while (letters.length > 0 && context.measureText(`${letters.join('')}…${end}`).width > width) letters.pop();
  return `${letters.join('')}…${end}`;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Figure} figure
 */
function trace(context, { x, y, look: [kind, width, height, size] }) {
  context.beginPath();
  if (kind === kinds.rectangle) {
    context.roundRect(x, y, width, height, Math.abs(size));
  } else if (kind === kinds.circle) {
    context.arc(x, y, Math.abs(size), 0, 2 * Math.PI);
  } else if (kind === kinds.line) {
    context.moveTo(x, y);
    context.lineTo(x + width, y + height);
  } else {
    context.moveTo(x + width, y + height);
    for (const side of [-0.8, 0.8]) context.lineTo(x - 0.7 * width + side * height, y - 0.7 * height - side * width);
    context.closePath();
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Figure} figure
 * @param {Sitter[]} sitters by seat
 * @param {string} fontFamily
 */
export function paint(context, figure, sitters, fontFamily) {
  const [kind, width, , size, outline, colour, transparency, text] = figure.look;
  const sitter = sitters[colour - firstSeatColour];
  context.fillStyle = context.strokeStyle = sitter ? sideColours[sitter.side] : `#${colour.toString(16).padStart(6, '0')}`;
  context.globalAlpha = 1 - transparency / 100;
  if (kind === kinds.label || kind === kinds.name) {
    context.font = `650 ${size}px ${fontFamily}`;
    context.fillText(kind === kinds.name ? shortened(context, sitter?.name ?? '', width) : text, figure.x, figure.y);
    return;
  }
  trace(context, figure);
  context.lineWidth = kind === kinds.line ? size : outline;
  if (kind === kinds.line || outline > 0) context.stroke();
  else context.fill();
}

/**
 * Returns the frame on its way from `before`: figures with an id are between their two places and sizes,
 * and a new line with an id grows from its start.
 * @param {Figure[]} before
 * @param {Figure[]} frame
 * @param {number} share from 0 to 1
 * @returns {Figure[]}
 */
export function between(before, frame, share) {
  const starts = new Map(before.filter(({ id }) => id !== 0).map((figure) => [figure.id, figure]));
  const mix = (/** @type {number} */ from, /** @type {number} */ to) => from + (to - from) * share;
  return frame.map((figure) => {
    const [kind, width, height, size, ...rest] = figure.look;
    const start = starts.get(figure.id);
    if (!start && figure.id !== 0 && kind === kinds.line) {
      return { ...figure, look: [kind, width * share, height * share, size, ...rest] };
    }
    if (!start || start.look[0] !== kind) return figure;
    // A triangle's width and height are its direction, and it turns at once.
    const old = kind === kinds.triangle ? figure.look : start.look;
    return {
      id: figure.id,
      x: mix(start.x, figure.x),
      y: mix(start.y, figure.y),
      look: [kind, mix(old[1], width), mix(old[2], height), mix(old[3], size), ...rest],
    };
  });
}
