/** Checks for arguments that are not numbers, worded like those of check.js. */
import { show } from './check.js';

/** @typedef {{ object: object, string: string, function: Function }} Kinds */

/**
 * @template {keyof Kinds} Kind
 * @param {string} caller
 * @param {string} name
 * @param {unknown} value
 * @param {Kind} kind A function also counts as an object.
 * @returns {asserts value is Kinds[Kind]}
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
