/** Small helpers for the page's elements. Strings always enter the page as text. */

/**
 * Makes an element.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Finds an element of index.html.
 * @param {string} id
 */
export const byId = (id) => byIdAs(id, HTMLElement);

/**
 * Finds an element of index.html that must be of a given class.
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
export function byIdAs(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`The page has no ${kind.name} with the id "${id}".`);
  return element;
}

/**
 * Writes text only when it has changed, so that it can be called every frame.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  const context = canvas.getContext('2d');
  if (!context) throw new Error('This browser gave no 2D canvas.');
  return context;
}

/**
 * Shows a message over the scene, or hides it when there is none.
 * @param {string} [message]
 * @param {unknown} [cause] An error, whose message follows.
 */
export function notify(message = '', cause = '') {
  byId('notice-text').textContent = `${message} ${cause instanceof Error ? cause.message : cause}`.trim();
  byId('notice').hidden = !message;
}
