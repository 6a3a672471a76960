/** What counts as a good value, and the warning for a bad one that was written straight into a field. */
import { CLT } from '../wasm/layouts.js';

/** Milliseconds in a step, the engine's unit of time. */
export const STEP = 1000 / 60;

/** Turns Matter's forces, which are per ms², into the engine's, which are per step². */
export const FORCE_SCALE = STEP * STEP;

/** Coordinates and sizes, in px. */
export const MAX_COORDINATE = CLT.MAX_COORDINATE;

/**
 * A short rendering of any value, for messages.
 * @param {unknown} value
 */
export function show(value) {
  if (typeof value === 'string') return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}...` : value);
  if (Array.isArray(value)) return `an array of ${value.length}`;
  if (typeof value === 'function') return 'a function';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

/**
 * A number as it is, a numeric string as its number, and anything else as NaN.
 * @param {unknown} value
 */
export function toNumber(value) {
  if (typeof value === 'number') return value;
  return typeof value === 'string' && value.trim() !== '' ? Number(value) : NaN;
}

/**
 * What arithmetic makes of a value, as it does throughout Matter.js: null, false and '' are 0.
 * @param {unknown} value
 */
export function asNumber(value) {
  if (typeof value === 'number') return value;
  // Other objects may have no way to become a number, and would throw.
  const isScalar = typeof value === 'object' ? value === null || Array.isArray(value) : typeof value !== 'symbol';
  return isScalar ? Number(value) : NaN;
}

/**
 * The same, except that what is no number stays as it is, for a message to show.
 * @param {unknown} value
 */
export function coerced(value) {
  const number = asNumber(value);
  return Number.isNaN(number) ? value : number;
}

/** Where warnings go. The API points it at `Common.warn`. */
export const warnings = { print: (/** @type {string} */ text) => console.warn(text) };

/** @type {WeakMap<object, Set<string>>} */
const warned = new WeakMap();

/**
 * Warns once for each topic of each object, so that a mistake in a loop does not flood the console.
 * @param {object} owner
 * @param {string} topic
 * @param {string} text
 */
export function warnOnce(owner, topic, text) {
  const topics = warned.get(owner) ?? new Set();
  if (topics.has(topic)) return;
  warned.set(owner, topics.add(topic));
  warnings.print(text);
}

/** @typedef {{ type?: string, id?: number, label?: string }} Named A body, a constraint, or else an engine. */

/** @param {object} owner */
export function nameOf(owner) {
  const { type, id, label } = /** @type {Named} */ (owner);
  return type ? `${typeof type === 'string' ? type : 'body'} ${show(id)} (${show(label)})` : 'engine';
}

/**
 * @param {object} owner
 * @param {string} field
 * @param {unknown} value
 */
export function warnOfField(owner, field, value) {
  warnOnce(
    owner,
    field.split('.')[0],
    `${nameOf(owner)}: ${field} cannot be ${show(value)}; it keeps its last good value`,
  );
}

/** The numeric fields that Matter.js has too. A value there is read as its arithmetic would read it. */
const MATTER_FIELDS = new Set(
  `position positionPrev angle anglePrev angularVelocity force torque mass inverseMass inertia inverseInertia density
  friction frictionAir frictionStatic restitution timeScale deltaTime motion sleepCounter sleepThreshold
  pointA pointB angleA angleB length stiffness damping angularStiffness gravity timing velocityIterations
  constraintIterations`.split(/\s+/),
);

/** @param {string} field Such as `force.x`. */
export const isMatterField = (field) => MATTER_FIELDS.has(field) || MATTER_FIELDS.has(field.split('.')[0]);

/**
 * The number that a written value means, or else a warning and the last good one.
 * @param {object} owner
 * @param {string} field
 * @param {unknown} value
 * @param {number} low
 * @param {number} high
 * @param {number} lastGood
 */
export function vetted(owner, field, value, low, high, lastGood) {
  const number = typeof value === 'number' ? value : isMatterField(field) ? asNumber(value) : toNumber(value);
  if (number >= low && number <= high) return number;
  warnOfField(owner, field, value);
  return lastGood;
}

/** @typedef {{ x: number, y: number }} Point */

/**
 * Gives a maker of plain objects with a hidden class of their own, which no other object of the program can slow down.
 * Unlike a literal, it also spares V8 from recompiling its callers when it finds that the objects live long.
 * @template {unknown[]} Given
 * @template T
 * @param {(this: T, ...given: Given) => void} fill Sets the fields.
 * @returns {new (...given: Given) => T}
 */
export function plainKind(fill) {
  fill.prototype = Object.prototype;
  return /** @type {never} */ (fill);
}

/**
 * A kind that only ever holds 0 needs no boxes for its numbers.
 * @returns {(x: number, y: number) => Point}
 */
function pointKind() {
  const Kind = plainKind(
    /** @this {Point} @param {number} x @param {number} y */ function (x, y) {
      this.x = x;
      this.y = y;
    },
  );
  return (x, y) => new Kind(x, y);
}

export const point = pointKind();
// Its fields hold fractions from the start, so no point has to change its hidden class later.
point(0.5, 0.5);

export const anchorPoint = pointKind();

/**
 * Mends a vector field in place: a bad coordinate gets its last good value, and a missing vector a new one.
 * @template {string} Key
 * @param {Record<Key, Point | null>} owner
 * @param {Key} field
 * @param {number} lastX
 * @param {number} lastY
 * @param {number} [limit]
 * @returns {Point}
 */
export function vettedPoint(owner, field, lastX, lastY, limit = MAX_COORDINATE) {
  const given = owner[field];
  if (typeof given !== 'object' || given === null) {
    warnOfField(owner, field, given);
    const fresh = point(lastX, lastY);
    Reflect.set(owner, field, fresh);
    return fresh;
  }
  const { x, y } = given;
  if (typeof x === 'number' && typeof y === 'number' && Math.abs(x) + Math.abs(y) <= limit) return given;
  const mended = Object.isFrozen(given) ? point(0, 0) : given;
  Reflect.set(owner, field, mended);
  mended.x = vetted(owner, `${field}.x`, x, -limit, limit, lastX);
  mended.y = vetted(owner, `${field}.y`, y, -limit, limit, lastY);
  return mended;
}

/**
 * Attaches the engine's own record to a user's object, out of sight of spread, JSON and `for...in`.
 * @template T
 * @param {object} object
 * @param {T} record
 */
export function hide(object, record) {
  Reflect.defineProperty(object, '_clatter', { value: record, configurable: true });
  return record;
}

/**
 * Games overwrite a body's tag with one of their own, such as 'enemy'.
 * @param {{ type?: unknown, parts?: unknown, _clatter?: unknown } | null | undefined} value
 */
export const isBody = (value) => value?.type === 'body' || Boolean(value?._clatter && value.parts);

/** Base of the hidden records. Its tag keeps frameworks such as Vue from wrapping them in proxies. */
export class Hidden {
  get [Symbol.toStringTag]() {
    return 'Clatter';
  }
}

/**
 * @param {number[]} a
 * @param {number[]} b
 */
export function isSame(a, b) {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}
