/**
 * Checks for Matter.js's functions that change something. Shipped games hold mistakes that it shrugs off, and an
 * exception would stop their frame, so a bad argument gets one warning, and the check gives null.
 */
import { coerced, nameOf, warnOnce } from '../../bridge/values.js';
import { MAX_COORDINATE, vector, within } from './check.js';

/** Remembers the warnings for what is not an object. */
const NOBODY = {};

/**
 * Warns once for each function and each object that it is called on.
 * @param {unknown} owner
 * @param {string} caller
 * @param {string} problem
 */
export function refuse(owner, caller, problem) {
  const isObject = typeof owner === 'object' && owner !== null;
  const whom = isObject && 'id' in owner ? ` for ${nameOf(owner)}` : '';
  warnOnce(isObject ? owner : NOBODY, caller, `${caller}: ${problem}; it is ignored${whom}`);
  return null;
}

/**
 * Runs checks that throw, and turns what they have against the caller's arguments into a warning.
 * @template T
 * @param {unknown} owner
 * @param {string} caller
 * @param {() => T} check Must change nothing before it throws.
 */
export function orWarn(owner, caller, check) {
  try {
    return check();
  } catch (error) {
    if (!(error instanceof Error && error.message.startsWith(`${caller}: `))) throw error;
    return refuse(owner, caller, error.message.slice(caller.length + 2));
  }
}

/**
 * A point with its coordinates read as arithmetic would read them.
 * @param {unknown} value
 */
export function coercedPoint(value) {
  if (typeof value !== 'object' || value === null) return value;
  const { x, y } = /** @type {{ x: unknown, y: unknown }} */ (value);
  return typeof x === 'number' && typeof y === 'number' ? value : { x: coerced(x), y: coerced(y) };
}

// The closures are in functions of their own, so that a good argument costs no allocation.

/** @type {(owner: unknown, caller: string, name: string, value: unknown, low: number, high: number) => number | null} */
const readNumber = (owner, caller, name, value, low, high) =>
  orWarn(owner, caller, () => within(caller, name, coerced(value), low, high));

/** @type {(owner: unknown, caller: string, name: string, value: unknown) => import('clatter').Vector | null} */
const readVector = (owner, caller, name, value) =>
  orWarn(owner, caller, () => vector(caller, name, coercedPoint(value)));

/**
 * @param {unknown} owner
 * @param {string} caller
 * @param {string} name
 * @param {unknown} value
 */
export function numberOrWarn(owner, caller, name, value, low = -MAX_COORDINATE, high = MAX_COORDINATE) {
  if (typeof value === 'number' && value >= low && value <= high) return value;
  return readNumber(owner, caller, name, value, low, high);
}

/**
 * @param {unknown} owner
 * @param {string} caller
 * @param {string} name
 * @param {import('clatter').Vector} value
 */
export function vectorOrWarn(owner, caller, name, value) {
  const isGood = typeof value?.x === 'number' && typeof value.y === 'number';
  if (isGood && Math.abs(value.x) + Math.abs(value.y) <= MAX_COORDINATE) return value;
  return readVector(owner, caller, name, value);
}

/**
 * The two factors of a scaling. After one of 0 there would be no shape left to scale back.
 * @type {(owner: unknown, caller: string, scaleX: unknown, scaleY: unknown) => import('clatter').Vector | null}
 */
export function factorsOrWarn(owner, caller, scaleX, scaleY) {
  const x = numberOrWarn(owner, caller, 'scaleX', scaleX);
  const y = numberOrWarn(owner, caller, 'scaleY', scaleY);
  if (x === null || y === null) return null;
  return x * y ? { x, y } : refuse(owner, caller, `scaleX and scaleY must not be 0, and are ${x} and ${y}`);
}

/**
 * Whether the thing that a function is to change passes a check. A missing one is an error, as in Matter.js.
 * @template {string} Kind
 * @param {(caller: string, name: string, value: unknown, kind: Kind) => unknown} check
 * @param {string} caller
 * @param {string} name
 * @param {unknown} value
 * @param {Kind} kind
 */
export function passes(check, caller, name, value, kind) {
  if (value === undefined || value === null) check(caller, name, value, kind);
  return orWarn(NOBODY, caller, () => (check(caller, name, value, kind), true)) !== null;
}

/**
 * Programs leave a stray number or colour where the options go, which Matter.js passes over.
 * @template {object} T
 * @param {T | null | undefined} options
 * @returns {Partial<T>}
 */
export const optionsOf = (options) => (typeof options === 'object' && options) || {};
