/** Implements `Matter.Common`, which web/types/common.d.ts declares and documents. */
import { useModule } from '../wasm/heap.js';
import { show } from './internal/check.js';
import { ofFunction, ofKind } from './internal/common-check.js';
import { Common as core, isPlain, print, verdict } from './internal/common-core.js';
import { listOf, present } from './internal/operands.js';
import { passes } from './internal/lenient.js';

/** @typedef {Record<string, unknown>} Bag */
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

/** @type {Omit<typeof import('clatter').Common, import('./internal/common-core.js').CoreName>} */
const utilities = {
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

  deprecated(obj, prop, warning) {
    Common.chainPathBefore(obj, /** @type {string} */ (prop), () => Common.warnOnce('deprecated:', warning));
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

  setWasm(module) {
    const exports = module instanceof WebAssembly.Module ? WebAssembly.Module.exports(module) : [];
    if (!exports.some(({ name }) => name === 'clt_world_solve'))
      throw new TypeError(`Common.setWasm: module must be clatter.wasm as a WebAssembly.Module, not ${show(module)}`);
    useModule(module);
  },
};

/**
 * One object with the core, so that the engine sees what a program writes to it.
 * @type {typeof import('clatter').Common & import('./internal/common-core.js').CommonState}
 */
export const Common = /* @__PURE__ */ Object.assign(core, utilities);
