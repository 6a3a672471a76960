/** Small helpers for the page's elements. Strings always enter the page as text. */

const COPIED_FOR = 1500; // ms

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

/**
 * Shows a message at the top of the screen, or hides it when there is none.
 * @param {string} [message]
 * @param {unknown} [cause] An error or a text, which follows in smaller letters.
 */
export function notify(message = '', cause = '') {
  byId('notice-text').textContent = message;
  byId('notice-cause').textContent = cause instanceof Error ? cause.message : `${cause}`;
  byId('notice').hidden = !message;
}

/**
 * Copies a text, and says on the button how that went.
 * @param {HTMLElement} button
 * @param {string} text
 * @param {() => void} select Selects the text instead, since a page served over plain http has no clipboard.
 */
export async function copyWith(button, text, select) {
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = 'Copied';
  } catch {
    select();
    button.textContent = 'Selected';
  }
  setTimeout(() => (button.textContent = 'Copy'), COPIED_FOR);
}
