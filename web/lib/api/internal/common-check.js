/** Checks for arguments that are not numbers, worded like those of check.js. */
import { show } from './check.js';

/**
 * @param {string} caller
 * @param {string} name
 * @param {unknown} value
 * @param {'object' | 'string' | 'function'} kind A function also counts as an object.
 */
export function ofKind(caller, name, value, kind) {
  if (kind === 'object' ? Object(value) === value : typeof value === kind) return;
  throw new TypeError(`${caller}: ${name} must be ${kind === 'object' ? 'an' : 'a'} ${kind}, not ${show(value)}`);
}

/**
 * @param {string} caller
 * @param {string} name
 * @param {unknown} value
 */
export function ofFunction(caller, name, value) {
  ofKind(caller, name, value, 'function');
}
