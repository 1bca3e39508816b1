// Unpacks the frames of a game that draws its own pictures. frames.cpp describes how they are packed.
import { base64 } from './timeline.js';
/** @import { Look, Picture, Step } from './types.js' */

/** @typedef {{x: number, y: number, look: Look, id: number}} Figure */

const changes = { keep: 0, seek: 1, move: 2, restyle: 3, add: 4 };

/** @param {string} letters */
function numbersIn(letters) {
  const numbers = [];
  let bits = 0;
  let weight = 1;
  for (const letter of letters) {
    const value = base64.indexOf(letter);
    bits += (value % 32) * weight;
    weight *= 32;
    if (value >= 32) continue;
    numbers.push(bits % 2 === 0 ? bits / 2 : -(bits + 1) / 2);
    [bits, weight] = [0, 1];
  }
  return numbers;
}

/**
 * @param {Figure[]} before
 * @param {string} letters
 * @param {Look[]} looks
 */
function frameAfter(before, letters, looks) {
  const numbers = numbersIn(letters);
  /** @type {Figure[]} */
  const figures = [];
  let read = 0;
  let cursor = 0;
  const next = () => numbers[read++];
  while (read < numbers.length) {
    const change = next();
    if (change === changes.keep) {
      for (let count = next(); count > 0; --count) figures.push(before[cursor++]);
    } else if (change === changes.seek) {
      cursor += next();
    } else if (change === changes.add) {
      figures.push({ x: next(), y: next(), look: looks[next()], id: next() });
    } else {
      const { x, y, look, id } = before[cursor++];
      figures.push({ x: x + next(), y: y + next(), look: change === changes.restyle ? looks[next()] : look, id });
    }
  }
  return figures;
}

/**
 * Returns a function that gives the figures after any turn. Frames are unpacked when first needed.
 * @param {Picture} picture
 * @param {Step[]} steps
 */
export function framesOf({ looks }, steps) {
  /** @type {Figure[][]} */
  const frames = [];
  return (/** @type {number} */ turn) => {
    while (frames.length <= turn) {
      const before = frames.at(-1) ?? [];
      const { frame } = steps[frames.length];
      frames.push(frame ? frameAfter(before, frame, looks) : before);
    }
    return frames[turn];
  };
}
