/** Argument checks for points, outlines and boxes. */
import { MAX_VERTICES } from '../../wasm/geometry.js';
import { MAX_COORDINATE, finite, show, vector } from './check.js';

/** @typedef {import('clatter').Vector} VectorType */

/**
 * An operand of plain arithmetic. As with `Math`, any number passes, even NaN or an infinity.
 * @param {string} caller
 * @param {string} name
 * @param {number} value
 */
export function operand(caller, name, value) {
  return typeof value === 'number' ? value : finite(caller, name, value);
}

/** @param {VectorType | undefined} value */
const isNumeric = (value) => typeof value?.x === 'number' && typeof value.y === 'number';

/**
 * A vector of two operands: the argument itself, or a converted copy.
 * @param {string} caller
 * @param {string} name
 * @param {VectorType} value
 */
export function operands(caller, name, value) {
  return isNumeric(value) ? value : vector(caller, name, value);
}

/**
 * Whether a point has no coordinates yet, as a pointer's before it first moves. Such a point is inside nothing.
 * @param {VectorType} point
 */
export const isNowhere = (point) => Object(point) === point && Number.isNaN((point.x ?? NaN) - (point.y ?? NaN));

/**
 * @param {string} caller
 * @param {string} name
 * @param {unknown} value
 * @param {string} items What it should be an array of.
 */
export function array(caller, name, value, items) {
  if (!Array.isArray(value)) throw new TypeError(`${caller}: ${name} must be an array of ${items}, not ${show(value)}`);
}

/**
 * An array of vectors of operands: the argument itself, or a converted copy.
 * @param {string} caller
 * @param {string} name
 * @param {readonly VectorType[]} points
 * @returns {readonly VectorType[]}
 */
export function pointList(caller, name, points) {
  array(caller, name, points, 'points');
  for (let i = 0; i < points.length; i++) {
    if (!isNumeric(points[i])) return Array.from(points, (point, at) => operands(caller, `${name}[${at}]`, point));
  }
  return points;
}

/**
 * Points as x0, y0, x1, y1... for wasm, all finite and within the limit on coordinates.
 * @param {string} caller
 * @param {string} name
 * @param {readonly VectorType[]} points
 */
export function flatten(caller, name, points) {
  array(caller, name, points, 'points');
  const flat = [];
  for (let i = 0; i < points.length; i++) {
    let point = points[i];
    const isGood = isNumeric(point) && Math.abs(point.x) + Math.abs(point.y) <= MAX_COORDINATE;
    if (!isGood) point = vector(caller, `${name}[${i}]`, point);
    flat.push(point.x, point.y);
  }
  return flat;
}

/**
 * @param {string} caller
 * @param {string} cause Such as `path gives`.
 */
export function tooManyVertices(caller, cause) {
  return new RangeError(`${caller}: ${cause} more than ${MAX_VERTICES} vertices, the limit for one outline`);
}

/**
 * Bounds whose corners are vectors of operands: the argument itself, or a converted copy.
 * @param {string} caller
 * @param {string} name
 * @param {import('clatter').Bounds} bounds
 */
export function box(caller, name, bounds) {
  if (isNumeric(bounds?.min) && isNumeric(bounds.max)) return bounds;
  return { min: operands(caller, `${name}.min`, bounds?.min), max: operands(caller, `${name}.max`, bounds.max) };
}

/**
 * An object that may be left out.
 * @template {object} T
 * @param {string} caller
 * @param {string} name
 * @param {T | null | undefined} value
 * @returns {Partial<T>}
 */
export function optional(caller, name, value) {
  if (typeof value === 'object' || !value) return value || {};
  throw new TypeError(`${caller}: ${name} must be an object, not ${show(value)}`);
}
