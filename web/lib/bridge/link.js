/** Ties an engine to its world in wasm, which is made by the first update. */
import { WasmWorld, checked } from '../wasm/world.js';
import { Ledger } from './ledger.js';
import { FORCE_SCALE, Hidden, hide, vetted, vettedPoint } from './values.js';

/** @typedef {import('../api/engine.js').EngineType} EngineType */
/** @typedef {import('./body-twins.js').BodyTwin} BodyTwin */
/** @typedef {import('./joint-twins.js').JointTwin} JointTwin */

/** What the engine has told its wasm world. Dropping it makes the next update start afresh. */
export class Mirror {
  constructor() {
    this.world = new WasmWorld();
    /** @type {import('../api/body.js').BodyType[]} As last read from the composites. Lists here are replaced, never changed. */
    this.bodies = [];
    /** @type {Map<import('./state.js').BodyState, BodyTwin>} */
    this.twinOf = new Map();
    this.ledger = new Ledger();
    /** @type {BodyTwin[]} The twins that are not in wasm yet. */
    this.arrivals = [];
    /** @type {import('../api/composite.js').CompositeType['constraints']} */
    this.constraints = [];
    /** @type {JointTwin[]} */
    this.joints = [];
    /** @type {import('./joint-sheet.js').JointSheet | null} Null when it must be made afresh. */
    this.jointSheet = null;
    /** Bodies came or went since the joints were last looked at. */
    this.bodiesChanged = false;
    /** The `clt_settings` last sent. */
    this.settings = [NaN, 0, 0, 0, 0, 0, 0];
    /** @type {number[]} The slots of the bodies with a force in this update. */
    this.forced = [];
    /** The length of the last step, ms. */
    this.delta = NaN;
    /** @type {Map<number, import('./pairs.js').Tracked> | null} By serial; null until the program asks for pairs. */
    this.pairs = null;
  }
}

export class Link extends Hidden {
  constructor() {
    super();
    /** @type {Mirror | null} */
    this.mirror = null;
    /** @type {import('../api/composite.js').CompositeType[]} */
    this.composites = [];
    /** @type {import('../api/internal/engine-step.js').Update | null} Kept, so that an update allocates nothing. */
    this.update = null;
    /** An update is between `beforeUpdate` and `afterUpdate`. */
    this.isBusy = false;
    /** The program has read `engine.pairs`, so every pair is kept current. */
    this.watchesPairs = false;
    /** @type {Record<'list' | 'collisionStart' | 'collisionActive' | 'collisionEnd', import('../api/pair.js').PairType[]>} */
    this.pairLists = { list: [], collisionStart: [], collisionActive: [], collisionEnd: [] };
    /** @type {Record<string, import('../api/pair.js').PairType> | null} Made from the list when read. */
    this.pairTable = null;
    /** The last good value of each setting. */
    this.good = {
      x: 0,
      y: 1,
      scale: 0.001,
      timeScale: 1,
      timestamp: 0,
      velocityIterations: 4,
      constraintIterations: 2,
    };
    /** @type {import('./blend.js').Blend | null} */
    this.blend = null;
    /** @type {import('./lookup.js').Lookup | null} */
    this.lookup = null;
  }

  /** Forgets the wasm world. An update that is under way finishes with it, and then releases it. */
  reset() {
    if (!this.isBusy) this.mirror?.world.destroy();
    this.mirror = null;
    this.pairTable = null;
    this.pairLists = { list: [], collisionStart: [], collisionActive: [], collisionEnd: [] };
  }
}

/**
 * @param {EngineType} engine
 * @returns {Link}
 */
export const linkOf = (engine) => engine._clatter ?? hide(engine, new Link());

const settings = [0.5, 0, 0, 0, 0, 0, 0];

/**
 * Sends the engine's settings if they changed.
 * @param {EngineType} engine
 * @param {Link} link
 * @param {Mirror} mirror
 * @param {number} bounceSpeed
 */
export function pushSettings(engine, { good }, mirror, bounceSpeed) {
  const gravity = /** @type {EngineType['gravity']} */ (vettedPoint(engine, 'gravity', good.x, good.y, 1e6));
  good.x = gravity.x;
  good.y = gravity.y;
  good.scale = vetted(engine, 'gravity.scale', gravity.scale ?? 0.001, -1, 1, good.scale);
  if (gravity.scale !== undefined && gravity.scale !== good.scale) gravity.scale = good.scale;
  good.velocityIterations = vetted(
    engine,
    'velocityIterations',
    engine.velocityIterations,
    0,
    1e9,
    good.velocityIterations,
  );
  good.constraintIterations = vetted(
    engine,
    'constraintIterations',
    engine.constraintIterations,
    0,
    1000,
    good.constraintIterations,
  );
  settings[0] = good.x * good.scale * FORCE_SCALE;
  settings[1] = good.y * good.scale * FORCE_SCALE;
  settings[2] = engine.enableSleeping ? 1 : 0;
  settings[3] = engine.frictionModel === 'coulomb' ? 1 : 0;
  settings[4] = good.velocityIterations;
  settings[5] = good.constraintIterations;
  settings[6] = bounceSpeed >= 0 ? Math.min(bounceSpeed, 1e9) : 2;
  if (isSame(settings, mirror.settings)) return;
  const { world } = mirror;
  checked(world.call.clt_world_configure(world.address, world.record(settings)));
  mirror.settings = settings.slice();
}

/**
 * @param {number[]} a
 * @param {number[]} b
 */
export function isSame(a, b) {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}
