// Reads and writes the part of the URL that says which view is shown: #bot=ann&vs=bob&game=3&move=17

/** @typedef {{bot?: string, vs?: string, game?: number, move?: number}} Address */

/** @param {Record<string, string | number>} address */
export function linkTo(address) {
  const fields = Object.entries(address).map(([key, value]) => [key, String(value)]);
  return `#${new URLSearchParams(fields)}`;
}

/**
 * Ignores unknown fields and invalid numbers.
 * @returns {Address}
 */
export function currentAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  /** @param {string} key */
  const number = (key) => (/^\d+$/.test(fields.get(key) ?? '') ? Number(fields.get(key)) : undefined);
  const [bot, vs] = ['bot', 'vs'].map((key) => fields.get(key) ?? undefined);
  return { bot, vs, game: number('game'), move: number('move') };
}
