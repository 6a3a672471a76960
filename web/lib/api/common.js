/** Small utilities: merging options, seeded random numbers, logging and function chains. */
import { finite, show } from './internal/check.js';
import { ofFunction, ofKind } from './internal/common-check.js';

/** @typedef {Record<string, unknown>} Bag */
/** @typedef {(...args: never[]) => unknown} AnyFunction */
/** @typedef {AnyFunction & { _chained?: AnyFunction[] }} ChainedFunction */

/** Objects nested deeper than this are shared instead of copied. */
const MAX_COPY_DEPTH = 100;

/**
 * @param {unknown} value
 * @returns {value is Bag}
 */
const isPlain = (value) => typeof value === 'object' && value !== null && value.constructor === Object;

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
      const present = (Object.hasOwn(target, key) && key !== 'prototype' && target[key]) || {};
      if (isPlain(present) && ancestors.length < MAX_COPY_DEPTH) {
        if (present !== value) merge(present, value, ancestors);
        target[key] = present;
        continue;
      }
    }
    target[key] = value;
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
 * @param {object} base
 * @param {string} path
 */
function functionAt(caller, base, path) {
  const found = Common.get(base, path);
  ofFunction(caller, show(path), found);
  return /** @type {AnyFunction} */ (found);
}

/**
 * @param {'log' | 'info' | 'warn'} method
 * @param {number} highestLevel
 * @param {unknown[]} words
 */
function print(method, highestLevel, words) {
  if (Common.logLevel > 0 && Common.logLevel <= highestLevel) console[method]('clatter:', ...words);
}

export const Common = {
  _baseDelta: 1000 / 60,
  _nextId: 0,
  /** The state of `Common.random`. Write a number to restart the sequence. */
  _seed: 0,
  _nowStartTime: Date.now(),
  /** @type {Record<string, boolean>} */
  _warnedOnce: {},
  /** @type {unknown} */
  _decomp: null,

  /** What reaches the console: 0 nothing, 1 or 2 everything, 3 all but `Common.info`. */
  logLevel: 1,

  /**
   * Copies the properties of each source into `obj`. Plain objects are merged recursively, unless the first
   * argument after `obj` is `false`. Arrays, class instances and bodies are shared. No key reaches a prototype.
   * @template {object} T
   * @param {T} obj
   * @param {...unknown} sources
   * @returns {T} `obj`.
   */
  extend(obj, ...sources) {
    ofKind('Common.extend', 'obj', obj, 'object');
    const ancestors = sources[0] === false ? null : [];
    for (const source of sources) {
      if (source) merge(/** @type {Bag} */ (obj), /** @type {Bag} */ (source), ancestors);
    }
    return obj;
  },

  /**
   * Copies an object into a new plain one.
   * @template T
   * @param {T} obj
   * @param {boolean} [deep] Nested plain objects are copied too unless this is `false`.
   * @returns {T}
   */
  clone(obj, deep) {
    return /** @type {T} */ (Common.extend({}, deep, obj));
  },

  /**
   * Lists an object's own keys.
   * @param {object} obj
   * @returns {string[]}
   */
  keys(obj) {
    ofKind('Common.keys', 'obj', obj, 'object');
    return Object.keys(obj);
  },

  /**
   * Lists an object's own values.
   * @param {object} obj
   * @returns {unknown[]}
   */
  values(obj) {
    ofKind('Common.values', 'obj', obj, 'object');
    return Object.values(obj);
  },

  /**
   * Reads the value at a dotted path such as `'render.sprite.texture'`; undefined if the path breaks off.
   * @param {object} obj
   * @param {string} path
   * @param {number} [begin] With `end`, the slice of the path to follow.
   * @param {number} [end]
   * @returns {unknown}
   */
  get(obj, path, begin, end) {
    /** @type {unknown} */
    let value = obj;
    for (const key of splitPath('Common.get', path).slice(begin, end)) value = /** @type {Bag} */ (value)?.[key];
    return value;
  },

  /**
   * Writes the value at a dotted path. A path through a prototype is refused.
   * @template T
   * @param {object} obj
   * @param {string} path
   * @param {T} val
   * @param {number} [begin] With `end`, the slice of the path whose last name is written.
   * @param {number} [end]
   * @returns {T} `val`.
   */
  set(obj, path, val, begin, end) {
    const keys = splitPath('Common.set', path);
    if (keys.some((key) => /^(__proto__|prototype|constructor)$/.test(key))) {
      throw new TypeError(`Common.set: path must not lead to a prototype, as ${show(path)} does`);
    }
    const owner = Common.get(obj, path, 0, -1);
    ofKind('Common.set', `the owner of ${show(path)}`, owner, 'object');
    /** @type {Bag} */ (owner)[String(keys.slice(begin, end).pop())] = val;
    return val;
  },

  /**
   * Shuffles an array in place, using `Common.random`.
   * @template T
   * @param {T[]} array
   * @returns {T[]} `array`.
   */
  shuffle(array) {
    ofKind('Common.shuffle', 'array', array, 'object');
    for (let last = array.length - 1; last > 0; last--) {
      const picked = Math.floor(Common.random() * (last + 1));
      [array[last], array[picked]] = [array[picked], array[last]];
    }
    return array;
  },

  /**
   * Picks one item, using `Common.random`.
   * @template T
   * @param {ArrayLike<T>} choices
   * @returns {T}
   */
  choose(choices) {
    if (typeof choices !== 'string') ofKind('Common.choose', 'choices', choices, 'object');
    return choices[Math.floor(Common.random() * choices.length)];
  },

  /**
   * Tells whether a value is a DOM element.
   * @param {unknown} obj
   * @returns {boolean}
   */
  isElement(obj) {
    const node = /** @type {Bag | undefined} */ (obj);
    return Boolean(node?.nodeType && node.nodeName);
  },

  /**
   * Tells whether a value is an array.
   * @param {unknown} obj
   * @returns {boolean}
   */
  isArray(obj) {
    return Array.isArray(obj);
  },

  /**
   * Tells whether a value is a function.
   * @param {unknown} obj
   * @returns {boolean}
   */
  isFunction(obj) {
    return typeof obj === 'function';
  },

  /**
   * Tells whether a value is an object literal.
   * @param {unknown} obj
   * @returns {boolean}
   */
  isPlainObject(obj) {
    return isPlain(obj);
  },

  /**
   * Tells whether a value is a string.
   * @param {unknown} obj
   * @returns {boolean}
   */
  isString(obj) {
    return typeof obj === 'string' || obj instanceof String;
  },

  /**
   * Limits a value to a range.
   * @param {number} value
   * @param {number} min
   * @param {number} max
   * @returns {number}
   */
  clamp(value, min, max) {
    if (value < min) return min;
    return value > max ? max : value;
  },

  /**
   * Gives -1 for a negative number and 1 for any other, zero included.
   * @param {number} value
   * @returns {number}
   */
  sign(value) {
    return value < 0 ? -1 : 1;
  },

  /**
   * Reads the finest clock there is, in ms from an arbitrary start.
   * @returns {number}
   */
  now() {
    return (globalThis.performance ?? Date).now();
  },

  /**
   * Gives the next seeded random number from `min` up to `max`. The sequence is that of Matter.js.
   * @param {number} [min]
   * @param {number} [max]
   * @returns {number}
   */
  random(min = 0, max = 1) {
    const low = finite('Common.random', 'min', min ?? 0);
    const high = finite('Common.random', 'max', max ?? 0);
    Common._seed = (Common._seed * 9301 + 49297) % 233280;
    return (Common._seed / 233280) * (high - low) + low;
  },

  /**
   * Converts a CSS hex colour of three or six digits to a number.
   * @param {string} colorString
   * @returns {number}
   */
  colorToNumber(colorString) {
    ofKind('Common.colorToNumber', 'colorString', colorString, 'string');
    const digits = colorString.replace('#', '');
    return parseInt(digits.length === 3 ? digits.replace(/./g, '$&$&') : digits, 16);
  },

  /**
   * Calls `console.log` if `Common.logLevel` allows.
   * @param {...unknown} words
   */
  log(...words) {
    print('log', 3, words);
  },

  /**
   * Calls `console.info` if `Common.logLevel` allows.
   * @param {...unknown} words
   */
  info(...words) {
    print('info', 2, words);
  },

  /**
   * Calls `console.warn` if `Common.logLevel` allows.
   * @param {...unknown} words
   */
  warn(...words) {
    print('warn', 3, words);
  },

  /**
   * Like `Common.warn`, but each message appears only once.
   * @param {...unknown} words
   */
  warnOnce(...words) {
    const message = words.join(' ');
    if (Common._warnedOnce[message] === true) return;
    Common._warnedOnce[message] = true;
    Common.warn(message);
  },

  /**
   * Makes the function `obj[prop]` warn the first time it is called.
   * @param {object} obj
   * @param {string} prop
   * @param {string} warning
   */
  deprecated(obj, prop, warning) {
    Common.chainPathBefore(obj, prop, () => Common.warnOnce('deprecated:', warning));
  },

  /**
   * Gives the next id for a body, constraint or composite.
   * @returns {number}
   */
  nextId() {
    return Common._nextId++;
  },

  /**
   * Finds an item in a list, or gives -1.
   * @template T
   * @param {ArrayLike<T>} haystack
   * @param {T} needle
   * @returns {number}
   */
  indexOf(haystack, needle) {
    if (typeof haystack !== 'string') ofKind('Common.indexOf', 'haystack', haystack, 'object');
    return /** @type {T[]} */ (/** @type {T[]} */ (haystack).indexOf ? haystack : Array.from(haystack)).indexOf(needle);
  },

  /**
   * Maps a list through a function.
   * @template T, U
   * @param {ArrayLike<T>} list
   * @param {(item: T, index: number, list: T[]) => U} func
   * @returns {U[]}
   */
  map(list, func) {
    ofKind('Common.map', 'list', list, 'object');
    ofFunction('Common.map', 'func', func);
    return Array.from(list).map(func);
  },

  /**
   * Orders the nodes of a graph so that each comes after those it lists.
   * @param {Record<string, string[]>} graph
   * @returns {string[]}
   */
  topologicalSort(graph) {
    ofKind('Common.topologicalSort', 'graph', graph, 'object');
    /** @type {string[]} */
    const order = [];
    const met = new Set();
    /** @param {string} node */
    const visit = (node) => {
      if (met.has(node)) return;
      met.add(node);
      if (Array.isArray(graph[node])) graph[node].forEach(visit);
      order.push(node);
    };
    Object.keys(graph).forEach(visit);
    return order;
  },

  /**
   * Joins functions into one that calls each in turn with the same arguments. Each sees the latest result that was
   * not undefined as `this`, and the chain returns that result.
   * @param {...ChainedFunction} funcs
   * @returns {ChainedFunction}
   */
  chain(...funcs) {
    funcs.forEach((func) => ofFunction('Common.chain', 'each argument', func));
    const links = funcs.flatMap((func) => func._chained ?? func);
    /** @param {never[]} args */
    const chained = (...args) => {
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

  /**
   * Makes `func` run before the function at a dotted path. See `Common.chain`.
   * @param {object} base
   * @param {string} path
   * @param {AnyFunction} func
   * @returns {ChainedFunction} The chain now at that path.
   */
  chainPathBefore(base, path, func) {
    return Common.set(base, path, Common.chain(func, functionAt('Common.chainPathBefore', base, path)));
  },

  /**
   * Makes `func` run after the function at a dotted path. See `Common.chain`.
   * @param {object} base
   * @param {string} path
   * @param {AnyFunction} func
   * @returns {ChainedFunction} The chain now at that path.
   */
  chainPathAfter(base, path, func) {
    return Common.set(base, path, Common.chain(functionAt('Common.chainPathAfter', base, path), func));
  },

  /**
   * Stores a poly-decomp module. Clatter decomposes concave outlines itself, and uses the module only to put a static
   * concave body where Matter.js would.
   * @param {unknown} decomp
   */
  setDecomp(decomp) {
    Common._decomp = decomp;
  },

  /**
   * Gives the module passed to `Common.setDecomp`, or else the global `decomp`.
   * @returns {unknown}
   */
  getDecomp() {
    return Common._decomp ?? /** @type {Bag} */ (globalThis).decomp;
  },
};
