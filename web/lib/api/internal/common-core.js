/** The state of `Matter.Common`, and the functions of it that the engine calls. A bundler can leave out the rest. */
import { asNumber } from '../../bridge/values.js';
import { present } from './operands.js';

/** @typedef {Record<string, unknown>} Bag */
/**
 * @typedef {Record<'_baseDelta' | '_nextId' | '_seed' | '_nowStartTime', number>
 *   & { _warnedOnce: Record<string, boolean>, _decomp: unknown }} CommonState
 */

/** Objects nested deeper than this are shared instead of copied. */
const MAX_COPY_DEPTH = 100;

/**
 * @param {unknown} value
 * @returns {value is Bag}
 */
export const isPlain = (value) => typeof value === 'object' && value !== null && value.constructor === Object;

/**
 * The answer of a test that is declared with a conditional type, which no expression can have.
 * @param {boolean} answer
 */
export const verdict = (answer) => /** @type {never} */ (answer);

/**
 * @param {Bag} target
 * @param {Bag} source
 * @param {Bag[] | null} ancestors The sources being copied, outermost first; null for a shallow copy.
 */
function merge(target, source, ancestors) {
  ancestors?.push(source);
  for (const key in source) {
    if (key === '__proto__') continue;
    const value = source[key];
    // A body, or anything else that leads back to itself, has no finite copy.
    if (ancestors && isPlain(value) && !(value.type === 'body' && value.parts) && !ancestors.includes(value)) {
      const held = (Object.hasOwn(target, key) && key !== 'prototype' && target[key]) || {};
      if (isPlain(held) && ancestors.length < MAX_COPY_DEPTH) {
        if (held !== value) merge(held, value, ancestors);
        Reflect.set(target, key, held);
        continue;
      }
    }
    Reflect.set(target, key, value);
  }
  ancestors?.pop();
}

/**
 * @param {'log' | 'info' | 'warn'} method
 * @param {number} highestLevel
 * @param {unknown[]} words
 */
export function print(method, highestLevel, words) {
  if (Common.logLevel > 0 && Common.logLevel <= highestLevel) console[method]('clatter:', ...words);
}

/** @typedef {'logLevel' | 'extend' | 'choose' | 'isElement' | 'now' | 'random' | 'warn' | 'warnOnce' | 'nextId' | 'getDecomp'} CoreName */

/** @type {Pick<typeof import('clatter').Common, CoreName> & CommonState} */
export const Common = {
  _baseDelta: 1000 / 60,
  _nextId: 0,
  /** The state of `Common.random`. Write a number to restart the sequence. */
  _seed: 0,
  _nowStartTime: Date.now(),
  _warnedOnce: {},
  _decomp: null,

  logLevel: 1,

  extend(obj, ...sources) {
    if (Object(obj) !== obj)
      return sources.some((source) => Object(source) === source)
        ? present('Common.extend', 'obj', obj, 'an object')
        : obj;
    const ancestors = sources[0] === false ? null : [];
    for (const source of sources) {
      if (source) merge(/** @type {Bag} */ (obj), /** @type {Bag} */ (source), ancestors);
    }
    return obj;
  },

  choose(choices) {
    present('Common.choose', 'choices', choices, 'an array');
    return choices[Math.floor(Common.random() * choices.length)];
  },

  isElement(obj) {
    const node = /** @type {Bag | undefined} */ (obj);
    return verdict(Boolean(node?.nodeType && node.nodeName));
  },

  now() {
    return (globalThis.performance ?? Date).now();
  },

  random(min = 0, max = 1) {
    const low = asNumber(min);
    const high = asNumber(max);
    Common._seed = (Common._seed * 9301 + 49297) % 233280;
    return (Common._seed / 233280) * (high - low) + low;
  },

  warn(...words) {
    print('warn', 3, words);
  },

  warnOnce(...words) {
    const message = words.join(' ');
    if (Common._warnedOnce[message] === true) return;
    Common._warnedOnce[message] = true;
    Common.warn(message);
  },

  nextId() {
    return Common._nextId++;
  },

  getDecomp() {
    return Common._decomp ?? /** @type {Bag} */ (globalThis).decomp;
  },
};
