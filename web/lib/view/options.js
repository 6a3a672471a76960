/** Argument handling that the view's modules share. */
import { show } from '../api/internal/check.js';
import { passes } from '../api/internal/lenient.js';

/**
 * Copies options over defaults. An option given as undefined counts as absent.
 * @template {object} T
 * @param {T} defaults
 * @param {object | null | undefined} options
 * @returns {T} The defaults, changed.
 */
export function override(defaults, options) {
  for (const [key, value] of Object.entries(options ?? {})) {
    if (value !== undefined && key !== '__proto__') Reflect.set(defaults, key, value);
  }
  return defaults;
}

/**
 * Checks an argument that has no `type` tag by a field that only its kind has.
 * @param {string} caller
 * @param {string} name
 * @param {unknown} value
 * @param {string} field
 * @param {string} kind With its article, such as `an engine`.
 */
export function expectKind(caller, name, value, field, kind) {
  if (typeof value === 'object' && value !== null && field in value) return;
  throw new TypeError(`${caller}: ${name} must be ${kind}, not ${show(value)}`);
}

/** @type {(...args: Parameters<typeof expectKind>) => boolean} The same with a warning, unless the value is missing. */
export const isKind = (caller, name, value, field, kind) =>
  passes(() => expectKind(caller, name, value, field, kind), caller, name, value, kind);
