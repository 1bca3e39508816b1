// Shows the frames that a game draws, and lets figures glide from each frame to the next.
import { el } from './dom.js';
import { between, paint } from './figures.js';
import { framesOf } from './frames.js';
/** @import { Figure } from './frames.js' */
/** @import { Timeline } from './timeline.js' */
/** @import { Picture } from './types.js' */

const maxGlideTime = 320; // in milliseconds
const maxTextsDescribed = 60;

/**
 * @param {Picture} picture
 * @param {Timeline} timeline
 * @param {() => number} turnTime returns the milliseconds for which a turn is shown
 */
export function canvasPicture(picture, timeline, turnTime) {
  const frameAt = framesOf(picture, timeline.steps);
  const sitters = timeline.seats.map((_, seat) => timeline.order.indexOf(seat))
    .map((side) => ({ name: timeline.seats[side].name, side }));
  const element = el('canvas', { class: 'picture', role: 'img', style: { '--shape': picture.width / picture.height } });
  const context = /** @type {CanvasRenderingContext2D} */ (element.getContext('2d'));
  let shown = -1;
  let animation = 0;

  /** @param {Figure[]} figures */
  function draw(figures) {
    const { fontFamily } = getComputedStyle(document.documentElement);
    context.setTransform(element.width / picture.width, 0, 0, element.height / picture.height, 0, 0);
    context.clearRect(0, 0, picture.width, picture.height);
    context.textAlign = 'center';
    context.textBaseline = 'middle';
    context.lineCap = context.lineJoin = 'round';
    for (const figure of figures) paint(context, figure, sitters, fontFamily);
  }

  /** @param {number} turn */
  function show(turn) {
    cancelAnimationFrame(animation);
    const frame = frameAt(turn);
    const glides = shown >= 0 && Math.abs(turn - shown) === 1 && !matchMedia('(prefers-reduced-motion)').matches;
    const before = glides ? frameAt(shown) : [];
    const start = performance.now();
    const duration = Math.min(turnTime(), maxGlideTime);
    const step = () => {
      const share = glides ? (performance.now() - start) / duration : 1;
      draw(share < 1 ? between(before, frame, share) : frame);
      if (share < 1) animation = requestAnimationFrame(step);
    };
    shown = turn;
    step();
    const texts = frame.map(({ look }) => look[7]).filter(Boolean).slice(0, maxTextsDescribed);
    element.setAttribute('aria-label', ['The position', ...texts].join(', '));
  }

  new ResizeObserver(() => {
    element.width = Math.max(1, Math.round(element.clientWidth * devicePixelRatio));
    element.height = Math.max(1, Math.round(element.clientHeight * devicePixelRatio));
    if (shown >= 0) draw(frameAt(shown));
  }).observe(element);
  return { element, show };
}
