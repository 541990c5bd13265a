// Describes elements as plain data, and changes the document only where it differs, so that the focus, scrolling and a
// screen reader's place all survive. Text only ever becomes a text node.

/**
 * @typedef {string | number | boolean | null | undefined | ((event: never) => void)} Value
 * @typedef {{ tag: string, attributes: Record<string, Value>, children: Child[] }} Tree
 * @typedef {Tree | string | false | null | undefined} Child
 */

const DRAWN = new Set(["svg", "path"]);
/** The visitor changes these too, so an attribute would not hold them. */
const LIVE = new Set(["checked", "selected", "value"]);
/** @type {WeakMap<Node, { key: string, attributes: Record<string, Value> }>} */
const made = new WeakMap();

/**
 * An attribute named `key` tells siblings apart. Without one, they go by their place.
 * @param {string} tag
 * @param {Record<string, Value>} attributes
 * @param {...Child} children
 * @returns {Tree}
 */
export const h = (tag, attributes, ...children) => ({ tag, attributes, children });

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {Element} element
 * @param {string} name
 * @param {Value} value
 */
export function set(element, name, value) {
  if (name.startsWith("on") || LIVE.has(name)) {
    // The game's answer comes a frame late, and would pull a slider back from under a finger.
    if (!(name === "value" && element.hasAttribute("data-held"))) Reflect.set(element, name, value);
  } else if (value === null || value === undefined || (value === false && !name.startsWith("aria-"))) {
    element.removeAttribute(name);
  } else {
    const text = value === true && !name.startsWith("aria-") ? "" : String(value);
    if (element.getAttribute(name) !== text) element.setAttribute(name, text);
  }
}

/** @param {Tree | string} child */
function create(child) {
  if (typeof child === "string") return document.createTextNode(child);
  const { tag } = child;
  return DRAWN.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
}

/**
 * Makes these the children of `parent`.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function patch(parent, children) {
  const wanted = children.flatMap((child, place) => {
    if (!child) return [];
    return [{ child, key: typeof child === "string" ? `#${place}` : `${child.tag} ${child.attributes.key ?? place}` }];
  });
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const key = made.get(node)?.key;
    if (wanted.some((own) => own.key === key)) kept.set(key, node);
    else node.remove();
  }
  wanted.forEach(({ child, key }, place) => {
    const node = kept.get(key) ?? create(child);
    const attributes = typeof child === "string" ? {} : child.attributes;
    if (typeof child === "string") {
      if (node.data !== child) node.data = child;
    } else {
      for (const name of Object.keys({ ...made.get(node)?.attributes, ...attributes })) {
        if (name !== "key") set(node, name, attributes[name]);
      }
      patch(node, child.children);
    }
    made.set(node, { key, attributes });
    if (parent.childNodes[place] !== node) parent.insertBefore(node, parent.childNodes[place] ?? null);
  });
}
