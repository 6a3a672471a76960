/** Key codes by name. */

/**
 * A run of keys with consecutive codes.
 * @param {number} first
 * @param {number} length
 * @param {(index: number) => string} nameOf
 */
const run = (first, length, nameOf) =>
  Object.fromEntries(Array.from({ length }, (_, index) => [nameOf(index), first + index]));

/** @param {number} index */
const letter = (index) => String.fromCharCode(65 + index);

/** @type {Record<string, number>} */
export const KEY = {
  ...run(48, 10, String),
  ...run(65, 26, letter),
  ...run(96, 10, (digit) => `${digit}NUMPAD`),
  ...run(112, 12, (index) => `F${index + 1}`),
  ...{ LEFT: 37, UP: 38, RIGHT: 39, DOWN: 40, LEFT_ARROW: 37, UP_ARROW: 38, RIGHT_ARROW: 39, DOWN_ARROW: 40 },
  ...{ BACKSPACE: 8, TAB: 9, ENTER: 13, SHIFT: 16, CTRL: 17, ALT: 18, PAUSE: 19, CAPS_LOCK: 20, ESC: 27 },
  ...{ SPACE: 32, ' ': 32, PAGE_UP: 33, PAGE_DOWN: 34, END: 35, HOME: 36, INSERT: 45, DELETE: 46 },
  ...{ MULTIPLY: 106, PLUS: 107, MINUS: 109, DOT: 110, SLASH1: 111 },
  ...{ EQUAL: 187, COMMA: 188, SLASH: 191, BACKSLASH: 220 },
};

/** @type {Record<string, string>} */
export const MISSPELT_KEYS = { MINUT: 'MINUS', COMA: 'COMMA' };

/**
 * The codes of the names that browsers, and so p5 2.x, give to keys.
 * @type {Record<string, number>}
 */
export const BROWSER_KEYS = {
  ...run(48, 10, (digit) => `Digit${digit}`),
  ...run(65, 26, (index) => `Key${letter(index)}`),
  ...{ ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40, Space: 32, Enter: 13, Escape: 27 },
  ...{ Backspace: 8, Tab: 9, Shift: 16, Control: 17, Alt: 18, Delete: 46 },
};
