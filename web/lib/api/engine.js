/** The engine: owns a world and advances it. */
import { posesOf } from '../bridge/blend.js';
import { hashOf } from '../bridge/hash.js';
import { engineStateOf } from '../bridge/engine-state.js';
import { refreshPairs } from '../bridge/pairs.js';
import { Snapshot } from '../bridge/snapshot.js';
import { STEP, vetted, warnOnce, warnings } from '../bridge/values.js';
import { resetHits } from './internal/bounces.js';
import { finite, ofType, show, within } from './internal/check.js';
import { Common } from './common.js';
import { Composite } from './composite.js';
import { Detector } from './detector.js';
import { Update } from './internal/engine-step.js';
import { Events, hasListeners } from './events.js';
import { livePairs, relist } from './pairs.js';
import { deserialize } from './internal/save/read.js';
import { serialize } from './internal/save/write.js';
import { Sleeping } from './sleeping.js';
import { optional } from './internal/vector-check.js';

/** @typedef {import('./body.js').BodyType} BodyType */

/**
 * @typedef {object} EngineType
 * @property {import('./composite.js').CompositeType} world All that the engine simulates.
 * @property {{ x: number, y: number, scale: number }} gravity Its direction, and the acceleration in px/ms² for 1.
 * @property {{ timestamp: number, timeScale: number, lastDelta: number, lastElapsed: number, lastUpdatesPerFrame: number }} timing Simulated time in ms, its rate, and figures of the last update.
 * @property {boolean} enableSleeping Lets groups of bodies at rest fall asleep.
 * @property {'matter' | 'coulomb'} frictionModel What `friction` means: Matter.js's measure, or the textbook coefficient.
 * @property {number} positionIterations Has no effect.
 * @property {number} velocityIterations Scales sliding friction, as in Matter.js.
 * @property {number} constraintIterations Scales the stiffness of springs, as in Matter.js.
 * @property {import('./pairs.js').PairsType} pairs What touches. Made when first read.
 * @property {import('./detector.js').DetectorType} detector Lists the world's bodies, for `Detector.collisions`.
 * @property {Record<string, unknown>} plugin Room for plugins' data.
 * @property {import('./events.js').ListenerTable} events Its listeners.
 * @property {object} grid Has no effect.
 * @property {object} broadphase Has no effect.
 * @property {object} metrics Has no effect.
 * @property {import('../bridge/engine-state.js').EngineState} [_clatter]
 */

/** @typedef {Partial<Omit<EngineType, 'gravity' | 'timing'>> & { gravity?: Partial<EngineType['gravity']>, timing?: Partial<EngineType['timing']> }} EngineOptions */

/** The most simulated time in one update, ms. */
const MAX_DELTA = 1000;

warnings.print = (text) => Common.warn(text);

/**
 * @param {string} caller
 * @param {EngineType} engine
 * @param {boolean} [needsRest] It cannot be done in the middle of an update.
 */
function stateFor(caller, engine, needsRest) {
  if (!engine?.world || !engine.timing) throw new TypeError(`${caller}: engine must be an engine, not ${show(engine)}`);
  const engineState = engineStateOf(engine);
  if (needsRest && engineState.isBusy)
    throw new Error(`${caller} cannot be called in the middle of that engine's update; use afterUpdate`);
  return engineState;
}

/**
 * Copies options onto an engine. A world or a renderer is taken as it is, and an undefined option is left out.
 * @param {EngineType} engine
 * @param {EngineOptions} options
 */
function applyOptions(engine, { world, pairs, detector, ...options }) {
  for (const [key, value] of Object.entries(options)) {
    const isGroup = key === 'gravity' || key === 'timing';
    if (value === undefined || (isGroup && value === null)) continue;
    const given = isGroup
      ? Object.entries(optional('Engine.create', key, Object(value) === value ? Object(value) : value))
      : null;
    if (key === 'render') Reflect.set(engine, key, value);
    else
      Common.extend(engine, {
        [key]: given ? Object.fromEntries(given.filter((entry) => entry[1] !== undefined)) : value,
      });
  }
}

/**
 * @param {EngineType} engine
 * @param {'beforeUpdate' | 'afterUpdate'} name
 * @param {number} delta
 */
function announce(engine, name, delta) {
  if (hasListeners(engine, name)) Events.trigger(engine, name, { timestamp: engine.timing.timestamp, delta });
}

/**
 * @param {string} caller
 * @param {string} name
 * @param {unknown} value
 */
function checkSnapshot(caller, name, value) {
  if (!(value instanceof Snapshot))
    throw new TypeError(`${caller}: ${name} must come from Engine.snapshot, not be ${show(value)}`);
  if (value.isSpent) throw new RangeError(`${caller}: ${name} has given its memory to a later snapshot`);
}

export const Engine = {
  _deltaMax: STEP,

  /**
   * Makes an engine with an empty world. It needs no freeing.
   * @param {EngineOptions} [options]
   * @returns {EngineType}
   */
  create(options) {
    const caller = 'Engine.create';
    const given = optional(caller, 'options', options);
    const engine = /** @type {EngineType} */ ({
      positionIterations: 6,
      velocityIterations: 4,
      constraintIterations: 2,
      enableSleeping: false,
      frictionModel: 'matter',
      events: /** @type {EngineType['events']} */ (/** @type {unknown} */ ([])),
      plugin: {},
      gravity: { x: 0, y: 1, scale: 0.001 },
      timing: { timestamp: 0, timeScale: 1, lastDelta: 0, lastElapsed: 0, lastUpdatesPerFrame: 0 },
    });
    applyOptions(engine, given);
    // Before 0.15 the world was given as options, gravity among them.
    const { gravity, ...worldOptions } = /** @type {{ gravity?: object, type?: 'composite' }} */ (given.world ?? {});
    if (given.world && !worldOptions.type) Object.assign(engine.gravity, gravity);
    else if (given.world) ofType(caller, 'world', given.world, 'composite');
    engine.gravity.x = within(caller, 'gravity.x', engine.gravity.x, -1e6, 1e6);
    engine.gravity.y = within(caller, 'gravity.y', engine.gravity.y, -1e6, 1e6);
    engine.gravity.scale = within(caller, 'gravity.scale', engine.gravity.scale, -1, 1);
    engine.timing.timeScale = within(caller, 'timing.timeScale', engine.timing.timeScale, 0, 1e6);
    if (engine.frictionModel !== 'matter' && engine.frictionModel !== 'coulomb') {
      throw new RangeError(`${caller}: frictionModel must be "matter" or "coulomb", not ${show(engine.frictionModel)}`);
    }
    engine.world =
      given.world && worldOptions.type ? given.world : Composite.create({ label: 'World', ...worldOptions });
    const bounds = { min: { x: -Infinity, y: -Infinity }, max: { x: Infinity, y: Infinity } };
    Object.assign(engine.world, { gravity: engine.gravity, bounds: Reflect.get(engine.world, 'bounds') ?? bounds });
    engine.pairs = livePairs(engine);
    engine.detector = Object.assign(given.detector ?? Detector.create(), { pairs: engine.pairs });
    engine.grid = engine.broadphase = { buckets: [] };
    engine.metrics = {};
    return engine;
  },

  /**
   * Advances the world, and fires `beforeUpdate`, `beforeSolve`, `collisionStart`, `collisionActive`, `collisionEnd`,
   * `jointBreak` and `afterUpdate` on the engine.
   * @param {EngineType} engine
   * @param {number} [delta] In ms; a sixtieth of a second by default, and a second at most.
   * @returns {EngineType}
   */
  update(engine, delta = STEP) {
    const started = Common.now();
    const engineState = stateFor('Engine.update', engine, true);
    const { timing } = engine;
    const { lastGood } = engineState;
    timing.timeScale = lastGood.timeScale = vetted(
      engine,
      'timing.timeScale',
      timing.timeScale ?? 1,
      0,
      1e6,
      lastGood.timeScale,
    );
    const asked = finite('Engine.update', 'delta', delta ?? STEP) * lastGood.timeScale;
    // A clock that jumps is no reason to stop a game, so this warns and does not throw.
    const scaled = Math.min(Math.max(asked, 0), MAX_DELTA);
    if (scaled !== asked)
      warnOnce(engine, 'delta', `Engine.update: delta must be from 0 to ${MAX_DELTA} ms; ${asked} counts as ${scaled}`);
    // As in Matter.js, pairs are stamped with the time at the start of the update.
    const expected = lastGood.timestamp + (Number.isFinite(timing.lastDelta) ? timing.lastDelta : 0);
    lastGood.timestamp = vetted(engine, 'timing.timestamp', timing.timestamp ?? 0, -1e300, 1e300, expected);
    timing.timestamp = lastGood.timestamp + scaled;
    timing.lastDelta = scaled;
    announce(engine, 'beforeUpdate', scaled);
    const update =
      engineState.update?.engine === engine
        ? engineState.update
        : (engineState.update = new Update(engine, engineState));
    resetHits(engineState, false);
    update.delta = scaled;
    update.run();
    resetHits(engineState, true);
    if (update.errors.length) throw update.errors.splice(0)[0];
    announce(engine, 'afterUpdate', scaled);
    timing.lastElapsed = Common.now() - started;
    return engine;
  },

  /**
   * Gives one engine the settings of another, and its world if it has one.
   * @param {EngineType} engineA
   * @param {EngineOptions} engineB
   */
  merge(engineA, engineB) {
    stateFor('Engine.merge', engineA);
    const given = optional('Engine.merge', 'engineB', engineB);
    if (given.world) ofType('Engine.merge', 'engineB.world', given.world, 'composite');
    applyOptions(engineA, given);
    if (!given.world) return;
    engineA.world = given.world;
    Engine.clear(engineA);
    for (const body of Composite.allBodies(engineA.world)) {
      Sleeping.set(body, false);
      body.id = Common.nextId();
    }
  },

  /**
   * Forgets all pairs and releases the engine's wasm memory. The world and the listeners stay, and it can go on.
   * @param {EngineType} engine
   */
  clear(engine) {
    stateFor('Engine.clear', engine).reset();
    if (engine.detector) Detector.clear(engine.detector);
  },

  /**
   * Gives every body, and its x, y and angle in one array, for a renderer. The result is reused by the next call.
   * Under a Runner with `interpolate`, the poses lie between the last two updates.
   * @param {EngineType} engine
   * @returns {{ bodies: BodyType[], data: Float64Array }}
   */
  poses(engine) {
    stateFor('Engine.poses', engine);
    return posesOf(engine);
  },

  /**
   * Gives eight hex digits that sum up every body's pose, velocity and sleep. The same calls give the same digits on
   * every platform.
   * @param {EngineType} engine
   * @returns {string}
   */
  hash(engine) {
    stateFor('Engine.hash', engine);
    return hashOf(Composite.allBodies(engine.world));
  },

  /**
   * Copies the engine's whole state, for `Engine.restore`. It needs no freeing.
   * @param {EngineType} engine
   * @param {Snapshot} [spent] One that you will not use again. Taking over its memory is two or three times as fast.
   * @returns {Snapshot}
   */
  snapshot(engine, spent) {
    stateFor('Engine.snapshot', engine, true);
    if (spent) checkSnapshot('Engine.snapshot', 'spent', spent);
    return new Snapshot(engine, spent);
  },

  /**
   * Goes back to a snapshot of this engine: the same objects, as they then were. The run continues bit for bit.
   * @param {EngineType} engine
   * @param {Snapshot} snapshot
   */
  restore(engine, snapshot) {
    const engineState = stateFor('Engine.restore', engine, true);
    checkSnapshot('Engine.restore', 'snapshot', snapshot);
    if (snapshot.engineState !== engineState) throw new RangeError('Engine.restore: the snapshot is of another engine');
    snapshot.restore();
    resetHits(engineState, true);
    if (!engineState.watchesPairs) return;
    // The program may have begun to read pairs only after the snapshot.
    if (engineState.worldTwin && !engineState.worldTwin.pairs)
      refreshPairs(engineState.worldTwin, engineState.lastGood.timestamp);
    relist(engineState);
  },

  /**
   * Writes the whole world as JSON text.
   * @param {EngineType} engine
   * @returns {string}
   */
  serialize(engine) {
    stateFor('Engine.serialize', engine);
    return serialize(engine);
  },

  /**
   * Makes a new engine from the text of `Engine.serialize`.
   * @param {string} text
   * @returns {EngineType}
   */
  deserialize: (text) => deserialize(text, Engine.create),
};
