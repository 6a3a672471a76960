/**
 * Converts between live values and JSON data. What JSON cannot hold becomes a tag, an object whose one key begins
 * with `$`: `{ "$number": "Infinity" }`, or a reference such as `{ "$body": 3 }`. A program's own key that begins
 * with `$` gets a second one.
 */
import { show } from '../check.js';
import { Common } from '../common-core.js';

/** @typedef {Record<string, unknown>} Bag */

const MAX_DEPTH = 100;
const SPECIAL_NUMBERS = ['Infinity', '-Infinity', 'NaN', '-0'];

/**
 * @param {unknown} value
 * @returns {value is Bag}
 */
export const isBag = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);

/**
 * The error for a wrong value.
 * @param {string} place Such as `Engine.deserialize: bodies[3].mass`.
 * @param {string} wanted
 * @param {unknown} value
 */
export function misfit(place, wanted, value) {
  return new TypeError(`${place} must be ${wanted}, not ${show(value)}`);
}

/**
 * @param {string} place
 * @param {string} reason
 */
function leaveOut(place, reason) {
  Common.warnOnce(`${place.replace(/\[\d+]/g, '[]')} ${reason}, and is left out`);
}

/** Unwinds the encoding of a value that has no end. */
class Endless extends Error {}

/**
 * Encodes the fields of a record. One that cannot be saved is left out with a warning, and the rest are kept.
 * @param {Bag} fields
 * @param {string} place
 * @param {(value: object) => Bag | undefined} tagOf Gives the reference to a body, constraint or composite.
 */
export function encodeFields(fields, place, tagOf) {
  /** @type {Bag} */
  const data = {};
  for (const key of Object.keys(fields)) {
    if (key === '__proto__') continue;
    try {
      data[escaped(key)] = encode(fields[key], `${place}.${key}`, tagOf, [fields]);
    } catch (error) {
      if (!(error instanceof Endless)) throw error;
      leaveOut(`${place}.${key}`, `contains itself or is nested over ${MAX_DEPTH} deep`);
    }
  }
  return data;
}

/** @param {string} key */
const escaped = (key) => (key[0] === '$' ? `$${key}` : key);

/**
 * @param {unknown} value
 * @param {string} place
 * @param {(value: object) => Bag | undefined} tagOf
 * @param {unknown[]} ancestors
 * @returns {unknown} Undefined for what cannot be saved.
 */
function encode(value, place, tagOf, ancestors) {
  if (typeof value === 'number') {
    if (Object.is(value, -0)) return { $number: '-0' };
    return Number.isFinite(value) ? value : { $number: String(value) };
  }
  if (value === null || value === undefined || typeof value === 'string' || typeof value === 'boolean') return value;
  const tag = typeof value === 'object' && tagOf(value);
  if (tag) return tag;
  if (ancestors.includes(value) || ancestors.length >= MAX_DEPTH) throw new Endless();
  const inner = [...ancestors, value];
  const { toJSON } = /** @type {Bag} */ (value);
  if (typeof toJSON === 'function') return encode(toJSON.call(value), place, tagOf, inner);
  if (Array.isArray(value)) return Array.from(value, (item, i) => encode(item, `${place}[${i}]`, tagOf, inner) ?? null);
  // A literal from another realm has another Object.prototype, which is just as much the end of its chain.
  if (typeof value !== 'object' || Object.getPrototypeOf(Object.getPrototypeOf(value) ?? Object.prototype)) {
    leaveOut(place, 'is a function or an instance of a class');
    return undefined;
  }
  /** @type {Bag} */
  const data = {};
  for (const [key, item] of Object.entries(value)) {
    if (key !== '__proto__') data[escaped(key)] = encode(item, `${place}.${key}`, tagOf, inner);
  }
  return data;
}

/**
 * @param {unknown} data
 * @param {string} place
 * @param {(tag: string, index: unknown, place: string) => unknown} resolve Gives what a reference stands for.
 * @param {number} [depth]
 * @returns {unknown}
 */
export function decode(data, place, resolve, depth = 0) {
  if (typeof data !== 'object' || data === null) return data;
  if (depth > MAX_DEPTH) {
    throw new RangeError(`${place.slice(0, 80)}... is nested more than ${MAX_DEPTH} deep`);
  }
  if (Array.isArray(data)) return data.map((item, i) => decode(item, `${place}[${i}]`, resolve, depth + 1));
  /** @type {Bag} */
  const value = {};
  for (const [key, item] of Object.entries(data)) {
    if (key === '$number') {
      if (SPECIAL_NUMBERS.includes(item)) return Number(item);
      throw misfit(`${place}.$number`, `one of ${SPECIAL_NUMBERS.join(', ')}`, item);
    }
    if (key[0] === '$' && key[1] !== '$') return resolve(key, item, place);
    if (key !== '__proto__') value[key.replace(/^\$/, '')] = decode(item, `${place}.${key}`, resolve, depth + 1);
  }
  return value;
}

/**
 * Copies the named properties.
 * @param {object} source
 * @param {string[]} keys
 */
export function pick(source, keys) {
  /** @type {Bag} */
  const picked = {};
  for (const key of keys) if (key !== '__proto__') picked[key] = /** @type {Bag} */ (source)[key];
  return picked;
}
