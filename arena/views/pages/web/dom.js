// Builds elements. Strings only ever become text, so a name can never be read as HTML.

/** @typedef {Node | string | number | false | null | undefined} Child The last three are skipped. */

/**
 * A function, as in `onclick`, becomes an event listener. The object in `style` is set property by
 * property, which a strict Content-Security-Policy allows. True gives an attribute without a value.
 * False, null and undefined give no attribute.
 * @typedef {Record<string,
 *   string | number | boolean | null | undefined | ((event: any) => unknown) |
 *   Record<string, string | number>>} Attributes
 */

/** @type {WeakMap<Element, Record<string, unknown>>} */
const handlers = new WeakMap();

/** @param {Element} element */
export function handlersOf(element) {
  return handlers.get(element) ?? {};
}

/**
 * @param {Element} element
 * @param {Record<string, unknown>} wanted by names such as `onclick`; they replace all that it had
 */
export function setHandlers(element, wanted) {
  for (const name of Object.keys(handlersOf(element))) Object.assign(element, { [name]: null });
  handlers.set(element, wanted);
  for (const [name, handler] of Object.entries(wanted)) {
    // The result is dropped, because false would cancel the event.
    Object.assign(element, { [name]: (/** @type {Event} */ event) => void /** @type {Function} */ (handler)(event) });
  }
}

/**
 * @param {(Child | Child[])[]} children
 * @returns {Node[]}
 */
export function nodesOf(children) {
  return children.flat().flatMap((child) => {
    if (child === false || child === null || child === undefined) return [];
    return child instanceof Node ? child : document.createTextNode(String(child));
  });
}

/**
 * @param {Element} parent
 * @param {...(Child | Child[])} children these replace the parent's children
 */
export function fill(parent, ...children) {
  const fragment = document.createDocumentFragment();
  for (const node of nodesOf(children)) fragment.append(node);
  parent.replaceChildren(fragment);
}

/**
 * @template {HTMLElement | SVGElement} Result
 * @param {Result} element
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
function setUp(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (typeof value === 'function') {
      setHandlers(element, { ...handlersOf(element), [name]: value });
    } else if (typeof value === 'object') {
      for (const [key, text] of Object.entries(value)) element.style.setProperty(key, String(text));
    } else {
      element.setAttribute(name, value === true ? '' : String(value));
    }
  }
  if (children.length > 0) fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 */
export function el(tag, attributes = {}, ...children) {
  return setUp(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  return setUp(element, attributes, children);
}

/**
 * Shows an entrant's whole name, so that it cannot change the direction of the text around it.
 * @param {string} name
 * @param {string} [href]
 */
export function nameOf(name, href) {
  const attributes = { class: name.length > 26 ? 'name lengthy' : 'name', dir: 'auto', href };
  return el(href === undefined ? 'span' : 'a', attributes, name);
}

/** @param {string} text is invisible, and only a screen reader reads it */
export function screenReaderText(text) {
  return el('span', { class: 'spoken' }, text);
}
