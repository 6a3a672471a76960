/** Implements `Matter.Common`, which web/types/common.d.ts declares and documents. */
import { show } from './internal/check.js';
import { ofFunction, ofKind } from './internal/common-check.js';
import { listOf, present } from './internal/operands.js';
import { asNumber } from '../bridge/values.js';
import { passes } from './internal/lenient.js';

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
const isPlain = (value) => typeof value === 'object' && value !== null && value.constructor === Object;

/**
 * The answer of a test that is declared with a conditional type, which no expression can have.
 * @param {boolean} answer
 */
const verdict = (answer) => /** @type {never} */ (answer);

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
 * @param {string} caller
 * @param {string} path
 */
function splitPath(caller, path) {
  ofKind(caller, 'path', path, 'string');
  return path.split('.');
}

/**
 * @param {string} caller
 * @param {unknown} base
 * @param {string} path
 */
function functionAt(caller, base, path) {
  /** @type {unknown} */
  const found = Common.get(base, path);
  return /** @type {Function} */ (present(caller, show(path), found, 'a function'));
}

/**
 * @param {'log' | 'info' | 'warn'} method
 * @param {number} highestLevel
 * @param {unknown[]} words
 */
function print(method, highestLevel, words) {
  if (Common.logLevel > 0 && Common.logLevel <= highestLevel) console[method]('clatter:', ...words);
}

/** @type {typeof import('clatter').Common & CommonState} */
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

  clone(obj, deep) {
    return Common.extend({}, deep, obj);
  },

  keys(obj) {
    return Object.keys(present('Common.keys', 'obj', obj, 'an object'));
  },

  values(obj) {
    return Object.values(present('Common.values', 'obj', obj, 'an object'));
  },

  get(obj, path, begin, end) {
    /** @type {unknown} */
    let value = obj;
    for (const key of splitPath('Common.get', path).slice(begin, end)) value = /** @type {Bag} */ (value)?.[key];
    return value;
  },

  set(obj, path, val, begin, end) {
    const keys = splitPath('Common.set', path);
    if (keys.some((key) => /^(__proto__|prototype|constructor)$/.test(key))) {
      throw new TypeError(`Common.set: path must not lead to a prototype, as ${show(path)} does`);
    }
    /** @type {unknown} */
    const owner = Common.get(obj, path, 0, -1);
    present('Common.set', `the owner of ${show(path)}`, owner, 'an object');
    Reflect.set(Object(owner), String(keys.slice(begin, end).pop()), val);
    return val;
  },

  shuffle(array) {
    present('Common.shuffle', 'array', array, 'an array');
    for (let last = array.length - 1; last > 0; last--) {
      const picked = Math.floor(Common.random() * (last + 1));
      if (!Object.isFrozen(array)) [array[last], array[picked]] = [array[picked], array[last]];
    }
    return array;
  },

  choose(choices) {
    present('Common.choose', 'choices', choices, 'an array');
    return choices[Math.floor(Common.random() * choices.length)];
  },

  isElement(obj) {
    const node = /** @type {Bag | undefined} */ (obj);
    return verdict(Boolean(node?.nodeType && node.nodeName));
  },

  isArray(obj) {
    return verdict(Array.isArray(obj));
  },

  isFunction(obj) {
    return verdict(typeof obj === 'function');
  },

  isPlainObject(obj) {
    return isPlain(obj);
  },

  isString(obj) {
    return verdict(typeof obj === 'string' || obj instanceof String);
  },

  clamp(value, min, max) {
    if (value < min) return min;
    return value > max ? max : value;
  },

  sign(value) {
    return value < 0 ? -1 : 1;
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

  colorToNumber(colorString) {
    ofKind('Common.colorToNumber', 'colorString', colorString, 'string');
    const digits = colorString.replace('#', '');
    return parseInt(digits.length === 3 ? digits.replace(/./g, '$&$&') : digits, 16);
  },

  log(...words) {
    print('log', 3, words);
  },

  info(...words) {
    print('info', 2, words);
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

  deprecated(obj, prop, warning) {
    Common.chainPathBefore(obj, /** @type {string} */ (prop), () => Common.warnOnce('deprecated:', warning));
  },

  nextId() {
    return Common._nextId++;
  },

  indexOf(haystack, needle) {
    present('Common.indexOf', 'haystack', haystack, 'an array');
    return ('indexOf' in Object(haystack) ? haystack : Array.from(haystack)).indexOf(needle);
  },

  map(list, func) {
    const items = listOf('Common.map', 'list', list);
    if (items.length === 0) return [];
    ofFunction('Common.map', 'func', func);
    return items.map(func);
  },

  topologicalSort(graph) {
    const edges = /** @type {Record<string, string[]>} */ (Object(graph));
    /** @type {string[]} */
    const order = [];
    const met = new Set();
    /** @param {string} node */
    const visit = (node) => {
      if (met.has(node)) return;
      met.add(node);
      if (Array.isArray(edges[node])) edges[node].forEach(visit);
      order.push(node);
    };
    Object.keys(edges).forEach(visit);
    return order;
  },

  chain(...funcs) {
    const links = funcs
      .filter((func) => passes(ofKind, 'Common.chain', 'each argument', func, 'function'))
      .flatMap((/** @type {Function & { _chained?: Function[] }} */ func) => func._chained ?? func);
    /** @param {never[]} args */
    const chained = function (...args) {
      let latest;
      for (const link of links) {
        /** @type {unknown} */
        const result = link.apply(latest, args);
        if (result !== undefined) latest = result;
      }
      return latest;
    };
    chained._chained = links;
    return chained;
  },

  chainPathBefore(base, path, func) {
    return Common.set(base, path, Common.chain(func, functionAt('Common.chainPathBefore', base, path)));
  },

  chainPathAfter(base, path, func) {
    return Common.set(base, path, Common.chain(functionAt('Common.chainPathAfter', base, path), func));
  },

  setDecomp(decomp) {
    Common._decomp = decomp;
  },

  getDecomp() {
    return Common._decomp ?? /** @type {Bag} */ (globalThis).decomp;
  },
};
