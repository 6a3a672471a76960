/** The set of an engine's pairs. */
import { engineStateOf } from '../bridge/engine-state.js';
import { refreshPairs } from '../bridge/pairs.js';
import { hide } from '../bridge/values.js';
import { ofKind } from './internal/common-check.js';
import { Common } from './common.js';
import { withSolverInsides } from './internal/solver-insides.js';

/** @typedef {import('./pair.js').PairType} PairType */
/** @typedef {import('../bridge/engine-state.js').EngineState} EngineState */

/**
 * @typedef {object} PairsType
 * @property {Record<string, PairType>} table The touching pairs by id.
 * @property {PairType[]} list The touching pairs.
 * @property {PairType[]} collisionStart Those that started in the last update.
 * @property {PairType[]} collisionActive Those that went on.
 * @property {PairType[]} collisionEnd Those that ended.
 * @property {EngineState} [_clatter]
 */

const LISTS = /** @type {const} */ (['list', 'collisionStart', 'collisionActive', 'collisionEnd']);

/**
 * Makes `list` hold the pairs that touch now.
 * @param {EngineState} engineState
 */
export function relist(engineState) {
  const { list } = engineState.pairLists;
  list.length = 0;
  for (const { pair } of engineState.worldTwin?.pairs?.values() ?? []) list.push(pair);
  engineState.pairTable = null;
}

/**
 * The first read makes the pairs, and from then on each update keeps them current.
 * @param {PairsType} pairs
 */
function watched(pairs) {
  const engineState = /** @type {EngineState} */ (pairs._clatter);
  if (!engineState.watchesPairs) {
    engineState.watchesPairs = true;
    // In the middle of an update the pairs are as current as they can be, and may hold a handler's edits.
    if (engineState.worldTwin && !(engineState.isBusy && engineState.worldTwin.pairs))
      refreshPairs(engineState.worldTwin, engineState.lastGood.timestamp, engineState.pairLists.collisionActive);
    relist(engineState);
  }
  return engineState;
}

/** @type {PropertyDescriptorMap & ThisType<PairsType>} */
const LIVE_FIELDS = {};
for (const name of /** @type {const} */ (['table', ...LISTS])) {
  LIVE_FIELDS[name] = {
    enumerable: true,
    configurable: true,
    /** @this {PairsType} */
    get() {
      const engineState = watched(this);
      if (name !== 'table') return engineState.pairLists[name];
      return (engineState.pairTable ??= Object.fromEntries(engineState.pairLists.list.map((pair) => [pair.id, pair])));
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
  hide(pairs, engineStateOf(engine));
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
