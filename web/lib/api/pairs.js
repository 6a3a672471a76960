/** The set of an engine's pairs. */
import { linkOf } from '../bridge/link.js';
import { refreshPairs } from '../bridge/pairs.js';
import { hide } from '../bridge/values.js';
import { ofKind } from './internal/common-check.js';
import { Common } from './common.js';
import { withSolverInsides } from './internal/solver-insides.js';

/** @typedef {import('./pair.js').PairType} PairType */
/** @typedef {import('../bridge/link.js').Link} Link */

/**
 * @typedef {object} PairsType
 * @property {Record<string, PairType>} table The touching pairs by id.
 * @property {PairType[]} list The touching pairs.
 * @property {PairType[]} collisionStart Those that started in the last update.
 * @property {PairType[]} collisionActive Those that went on.
 * @property {PairType[]} collisionEnd Those that ended.
 * @property {Link} [_clatter]
 */

const LISTS = /** @type {const} */ (['list', 'collisionStart', 'collisionActive', 'collisionEnd']);

/**
 * Makes `list` hold the pairs that touch now.
 * @param {Link} link
 */
export function relist(link) {
  const { list } = link.pairLists;
  list.length = 0;
  for (const { pair } of link.mirror?.pairs?.values() ?? []) list.push(pair);
  link.pairTable = null;
}

/**
 * The first read makes the pairs, and from then on each update keeps them current.
 * @param {PairsType} pairs
 */
function watched(pairs) {
  const link = /** @type {Link} */ (pairs._clatter);
  if (!link.watchesPairs) {
    link.watchesPairs = true;
    // In the middle of an update the pairs are as current as they can be, and may hold a handler's edits.
    if (link.mirror && !(link.isBusy && link.mirror.pairs))
      refreshPairs(link.mirror, link.good.timestamp, link.pairLists.collisionActive);
    relist(link);
  }
  return link;
}

/** @type {PropertyDescriptorMap & ThisType<PairsType>} */
const LIVE_FIELDS = {};
for (const name of /** @type {const} */ (['table', ...LISTS])) {
  LIVE_FIELDS[name] = {
    enumerable: true,
    configurable: true,
    /** @this {PairsType} */
    get() {
      const link = watched(this);
      if (name !== 'table') return link.pairLists[name];
      return (link.pairTable ??= Object.fromEntries(link.pairLists.list.map((pair) => [pair.id, pair])));
    },
    // Programs empty these by hand when they restart; the engine's own record stands.
    set() {},
  };
}

/**
 * The `pairs` of an engine.
 * @param {import('./engine.js').EngineType} engine
 */
export function livePairs(engine) {
  const pairs = /** @type {PairsType} */ ({});
  hide(pairs, linkOf(engine));
  return Object.defineProperties(pairs, LIVE_FIELDS);
}

export const Pairs = {
  /**
   * Makes an empty set of pairs.
   * @param {Partial<PairsType>} [options]
   * @returns {PairsType}
   */
  create: (options) =>
    Common.extend({ table: {}, list: [], collisionStart: [], collisionActive: [], collisionEnd: [] }, options),

  /**
   * Forgets every pair without ending it, so that what still touches starts again in the next update.
   * @param {PairsType} pairs
   * @returns {PairsType}
   */
  clear(pairs) {
    ofKind('Pairs.clear', 'pairs', pairs, 'object');
    if (pairs._clatter) pairs._clatter.reset();
    else Object.assign(pairs, Pairs.create());
    return pairs;
  },
};

withSolverInsides('Pairs', Pairs, ['update'], 'use Engine.update, or Detector.collisions for a list of bodies');
