/** Argument checks. Each error names the function, the argument and the value. */
import { MAX_COORDINATE, isBody, show, toNumber } from '../../bridge/values.js';

export { MAX_COORDINATE, show, toNumber };

/**
 * Also reads what arithmetic would: a flag, as in `mask: false`, and `[16.7]`, which is copied from signatures that
 * put optional arguments in brackets.
 * @param {unknown} value
 */
function numberOf(value) {
  if (typeof value === 'number' || typeof value === 'boolean') return +value;
  return toNumber(Array.isArray(value) && value.length === 1 ? value[0] : value);
}

/**
 * @param {string} caller Such as `Bodies.circle`.
 * @param {string} name
 * @param {unknown} value
 * @returns {number}
 */
export function finite(caller, name, value) {
  const number = numberOf(value);
  if (Number.isFinite(number)) return number;
  throw new TypeError(`${caller}: ${name} must be a finite number, not ${show(value)}`);
}

/**
 * @param {string} caller
 * @param {string} name
 * @param {unknown} value
 * @param {number} low
 * @param {number} high Infinity is accepted as a value only if it is given here.
 * @returns {number}
 */
export function within(caller, name, value, low, high) {
  const number = numberOf(value);
  if (number >= low && number <= high) return number;
  finite(caller, name, value);
  const range = high >= Number.MAX_VALUE ? `at least ${low}` : `from ${low} to ${high}`;
  throw new RangeError(`${caller}: ${name} must be ${range}, not ${show(value)}`);
}

/**
 * @param {string} caller
 * @param {string} name
 * @param {unknown} value
 */
export function coordinate(caller, name, value) {
  return within(caller, name, value, -MAX_COORDINATE, MAX_COORDINATE);
}

/**
 * Gives the argument itself when its x and y are good numbers, or a converted copy when they are strings.
 * @param {string} caller
 * @param {string} name
 * @param {unknown} value
 * @returns {{ x: number, y: number }}
 */
export function vector(caller, name, value) {
  if (typeof value !== 'object' || value === null) {
    throw new TypeError(`${caller}: ${name} must be a vector { x, y }, not ${show(value)}`);
  }
  const given = /** @type {{ x: number, y: number }} */ (value);
  const { x, y } = given;
  if (typeof x === 'number' && typeof y === 'number' && Math.abs(x) + Math.abs(y) <= MAX_COORDINATE) return given;
  return { x: coordinate(caller, `${name}.x`, x), y: coordinate(caller, `${name}.y`, y) };
}

/**
 * Checks the `type` tag of a body, composite or constraint.
 * @param {string} caller
 * @param {string} name
 * @param {unknown} value
 * @param {string} type
 */
export function ofType(caller, name, value, type) {
  const given = /** @type {{ type?: unknown } | null | undefined} */ (value);
  if (given?.type === type || (type === 'body' && isBody(given))) return;
  throw new TypeError(`${caller}: ${name} must be a ${type}, not ${show(value)}`);
}
