/** Implements `Matter.Pairs`, which web/types/collision.d.ts declares and documents. */
import { engineStateOf } from '../bridge/engine-state.js';
import { refreshPairs } from '../bridge/pairs.js';
import { INSPECT, inspector } from '../bridge/inspection.js';
import { hide } from '../bridge/values.js';
import { ofKind } from './internal/common-check.js';
import { Common } from './internal/common-core.js';
import { withSolverInsides } from './internal/solver-insides.js';

/** @typedef {import('../bridge/engine-state.js').EngineState} EngineState */
/** @typedef {import('clatter').Pairs} PairsType */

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
    const { worldTwin, isBusy, lastGood, pairLists } = engineState;
    if (worldTwin && !(isBusy && worldTwin.hasAllPairs))
      refreshPairs(worldTwin, lastGood.timestamp, (pairLists.collisionActive = []));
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

// Being printed does not make every update keep them current.
const inspect = inspector((/** @type {PairsType} */ pairs) => {
  const engineState = /** @type {EngineState} */ (pairs._clatter);
  const { watchesPairs } = engineState;
  const values = { ...pairs };
  engineState.watchesPairs = watchesPairs;
  return values;
});

/**
 * The `pairs` of an engine.
 * @param {import('clatter').Engine} engine
 */
export function livePairs(engine) {
  const pairs = /** @type {PairsType} */ ({});
  hide(pairs, engineStateOf(engine));
  Object.defineProperty(pairs, INSPECT, { value: inspect, configurable: true });
  return Object.defineProperties(pairs, LIVE_FIELDS);
}

const INSIDES = /** @type {const} */ (['update']);
const ADVICE = 'use Engine.update, or Detector.collisions for a list of bodies';

/** @type {typeof import('clatter').Pairs} */
export const Pairs = withSolverInsides('Pairs', INSIDES, ADVICE, {
  create: (options) =>
    Common.extend({ table: {}, list: [], collisionStart: [], collisionActive: [], collisionEnd: [] }, options),

  clear(pairs) {
    ofKind('Pairs.clear', 'pairs', pairs, 'object');
    if (pairs._clatter) pairs._clatter.reset();
    else Object.assign(pairs, Pairs.create());
    return pairs;
  },
});
