/** Argument checks for outlines, arrays and options. */
import { MAX_VERTICES } from '../../wasm/geometry.js';
import { MAX_COORDINATE, show, vector } from './check.js';
import { coercedPoint } from './lenient.js';

/** @typedef {import('clatter').Vector} VectorType */

/** @param {VectorType | undefined} value */
const isNumeric = (value) => typeof value?.x === 'number' && typeof value.y === 'number';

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
    if (!isGood) point = vector(caller, `${name}[${i}]`, coercedPoint(point));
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
