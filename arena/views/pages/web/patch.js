// Changes a part of a page in place. What has not changed stays the same element, and so keeps the focus, the selected
// text, its scroll position, what was typed into it, and whether it is open.
import { handlersOf, nodesOf, setHandlers } from './dom.js';
/** @import { Child } from './dom.js' */

// The reader or a running action sets these.
const keptAttributes = ['open', 'aria-busy'];

/** @type {WeakSet<Node>} */
const wholes = new WeakSet();

/**
 * Marks an element that other code holds on to. It is put in or taken out, and never copied into an older one.
 * @template {Node} Part
 * @param {Part} element
 */
export function whole(element) {
  wholes.add(element);
  return element;
}

/** @param {Node} node */
function keyOf(node) {
  return node instanceof Element ? `${node.nodeName} ${node.classList[0]} ${node.getAttribute('data-key')}` : node.nodeName;
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function copyInto(old, fresh) {
  if (!(old instanceof HTMLElement || old instanceof SVGElement) || !(fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (keptAttributes.includes(name) || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else if (name === 'style') old.style.cssText = value; // the page's policy forbids the attribute
    else old.setAttribute(name, value);
  }
  setHandlers(old, handlersOf(fresh));
  update(old, [...fresh.childNodes]);
}

/**
 * @param {Element} parent
 * @param {Node[]} wanted
 */
function update(parent, wanted) {
  /** @type {Map<string, Node[]>} */
  const unused = new Map();
  for (const old of [...parent.childNodes].reverse()) {
    if (wholes.has(old)) continue;
    const alike = unused.get(keyOf(old)) ?? [];
    alike.push(old);
    unused.set(keyOf(old), alike);
  }
  const nodes = new Set(wanted.map((fresh) => {
    const old = wholes.has(fresh) ? undefined : unused.get(keyOf(fresh))?.pop();
    if (old) copyInto(old, fresh);
    return old ?? fresh;
  }));
  for (const old of [...parent.childNodes]) if (!nodes.has(old)) old.remove();
  /** @type {Node | null} */
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * Makes the parent's children look like these. Children are paired by their tag, first class and `data-key`. So an event
 * handler must reach its element through the event, and an element that was marked as `whole` must be a direct child.
 * @param {Element} parent
 * @param {...(Child | Child[])} children
 */
export function patch(parent, ...children) {
  const focused = document.activeElement;
  update(parent, nodesOf(children));
  // An element loses the focus when it is moved.
  if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus({ preventScroll: true });
}
