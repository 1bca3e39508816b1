// Remembers how far the reader had scrolled in each entry of the browser's history. The browser cannot do that itself,
// because these pages draw their contents after it has tried.

/** @type {Map<number, number>} */
const places = new Map();
let drawn = NaN; // the entry whose contents are on the screen

function remember() {
  if (history.state?.entry === drawn) places.set(drawn, scrollY);
}

history.scrollRestoration = 'manual';
addEventListener('scroll', remember);
addEventListener('click', remember, { capture: true });
addEventListener('pagehide', () => history.replaceState({ ...history.state, place: scrollY }, ''));

/**
 * Call this when the contents for the current address are drawn.
 * @param {() => void} [scrollAnew] is called if the reader has not been at this entry before
 */
export function returnToPlace(scrollAnew) {
  const entry = history.state?.entry ?? Math.random();
  const place = places.get(entry) ?? history.state?.place;
  history.replaceState({ ...history.state, entry }, '');
  if (place === undefined) scrollAnew?.();
  else scrollTo(0, place);
  places.set(drawn = entry, scrollY);
}
