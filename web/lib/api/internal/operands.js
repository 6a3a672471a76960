/**
 * Arguments of Matter.js's helpers and queries, read as its arithmetic reads them: what is not a number gives NaN, and
 * only a missing argument is an error. Numbers in strings count as numbers.
 */
import { asNumber } from '../../bridge/values.js';
import { MAX_COORDINATE, show } from './check.js';

/** @typedef {import('clatter').Vector} VectorType */

/** @param {VectorType | undefined} value */
const isNumeric = (value) => typeof value?.x === 'number' && typeof value.y === 'number';

/**
 * Whether wasm can take a point.
 * @param {VectorType} point
 */
export const isInRange = ({ x, y }) => Math.abs(x) <= MAX_COORDINATE && Math.abs(y) <= MAX_COORDINATE;

/**
 * @template T
 * @param {string} caller
 * @param {string} name
 * @param {T} value
 * @param {string} kind With its article.
 */
export function present(caller, name, value, kind) {
  if (value === undefined || value === null)
    throw new TypeError(`${caller}: ${name} must be ${kind}, not ${show(value)}`);
  return value;
}

/**
 * A vector of two numbers: the argument itself, or a converted copy.
 * @param {string} caller
 * @param {string} name
 * @param {VectorType} value
 */
export function operands(caller, name, value) {
  if (isNumeric(value)) return value;
  const { x, y } = present(caller, name, value, 'a vector { x, y }');
  return { x: asNumber(x), y: asNumber(y) };
}

/**
 * Writes a result in place. As in Matter.js, a point that cannot be written to stays as it is.
 * @param {VectorType} point
 * @param {number} x
 * @param {number} y
 */
export function put(point, x, y) {
  try {
    point.x = x;
    point.y = y;
  } catch {
    // It is frozen, or not an object.
  }
  return point;
}

/**
 * The argument if it is an array, and otherwise its items, if it has any.
 * @template T
 * @param {string} caller
 * @param {string} name
 * @param {readonly T[]} list
 * @returns {readonly T[]}
 */
export const listOf = (caller, name, list) =>
  Array.isArray(list) ? list : Array.from(present(caller, name, list, 'an array'));

/**
 * An array of vectors of numbers: the argument itself, or a converted copy.
 * @param {string} caller
 * @param {string} name
 * @param {readonly VectorType[]} points
 * @returns {readonly VectorType[]}
 */
export function pointList(caller, name, points) {
  const list = listOf(caller, name, points);
  for (let i = 0; i < list.length; i++) {
    if (!isNumeric(list[i])) return Array.from(list, (point, at) => operands(caller, `${name}[${at}]`, point));
  }
  return list;
}

/**
 * Bounds whose corners are vectors of numbers: the argument itself, or a converted copy.
 * @param {string} caller
 * @param {string} name
 * @param {import('clatter').Bounds} bounds
 */
export function box(caller, name, bounds) {
  if (isNumeric(bounds?.min) && isNumeric(bounds.max)) return bounds;
  return { min: operands(caller, `${name}.min`, bounds?.min), max: operands(caller, `${name}.max`, bounds.max) };
}
