/** Turns a saved file's text into JSON data, or says where it is broken. */
import { show } from '../check.js';

/** The longest text that is written or read, in UTF-16 units. A plain body takes about 450. */
export const MAX_TEXT_LENGTH = 200e6;

const SPACE = /[ \t\r\n]*/y;
const SCALAR = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null/y;
const STRING_PIECE = /[ !#-[\]-\uffff]+|\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;

/**
 * Finds the offset of the first fault in text that is not JSON. Each runtime words its own error differently, and
 * some give no place at all.
 * @param {string} text
 */
function faultOffset(text) {
  let at = 0;
  /** @param {RegExp} pattern */
  const skip = (pattern) => {
    pattern.lastIndex = at;
    if (!pattern.test(text)) return false;
    at = pattern.lastIndex;
    return true;
  };
  /** @param {string} mark */
  const take = (mark) => skip(SPACE) && text[at] === mark && ++at > 0;
  const string = () => {
    if (!take('"')) return false;
    while (skip(STRING_PIECE));
    return text[at] === '"' && ++at > 0;
  };
  /** @type {string[]} */
  const closers = [];
  for (;;) {
    if (closers.at(-1) === '}' && !(string() && take(':'))) return at;
    const closer = take('{') ? '}' : take('[') && ']';
    if (closer && !take(closer)) {
      closers.push(closer);
      continue;
    }
    if (!closer && !(text[at] === '"' ? string() : skip(SCALAR))) return at;
    while (closers.length > 0 && take(closers[closers.length - 1])) closers.pop();
    if (closers.length === 0) skip(SPACE);
    if (closers.length === 0 || !take(',')) return at;
  }
}

/**
 * @param {unknown} text
 * @returns {unknown}
 */
export function parseText(text) {
  if (typeof text !== 'string') throw new TypeError(`Engine.deserialize: text must be a string, not ${show(text)}`);
  if (text.length > MAX_TEXT_LENGTH) {
    throw new RangeError(
      `Engine.deserialize: text is too large: ${text.length} characters, of ${MAX_TEXT_LENGTH} at most`,
    );
  }
  const json = text.replace(/^\uFEFF/, '');
  try {
    return JSON.parse(json);
  } catch {
    const offset = faultOffset(json);
    let [line, lineStart] = [1, 0];
    for (const ending = /\r\n?|\n/g; ending.test(json) && ending.lastIndex <= offset; line++)
      lineStart = ending.lastIndex;
    let fault = offset < json.length ? `has an unexpected ${show(json[offset])}` : 'is truncated';
    if (json.slice(0, 8).includes('\0')) fault = 'looks like UTF-16 read as UTF-8; save it as UTF-8. It breaks';
    throw new TypeError(`Engine.deserialize: the JSON text ${fault} at line ${line}, column ${offset - lineStart + 1}`);
  }
}
