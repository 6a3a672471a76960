/** Carries an engine's gravity and settings into its wasm world. */
import { WORLD_OPTIONS, WORLD_RANGES } from '../wasm/layouts.js';
import { checked, defaultOptions } from '../wasm/world.js';
import { FORCE_SCALE, isSame, vetted, vettedPoint } from './values.js';

/** @typedef {import('clatter').Engine} EngineType */
/** @typedef {import('./engine-state.js').EngineState} EngineState */
/** @typedef {import('./world-twin.js').WorldTwin} WorldTwin */
/**
 * @typedef {object} Constants The modules whose constants programs change.
 * @property {Record<'_restingThresh' | '_restingThreshTangent' | '_frictionNormalMultiplier', number>} Resolver
 * @property {Record<'_motionSleepThreshold' | '_motionWakeThreshold', number>} Sleeping
 */

const { frictionIterations: FRICTION, springIterations: SPRINGS, bounceSpeed: BOUNCES } = WORLD_RANGES;

/** Matter.js's `Sleeping._motionWakeThreshold`. Version 0.20 does not read it, and wakes at the threshold for sleep. */
export const UNUSED_WAKE_MOTION = 0.18;

/** @param {number} gravity In px a step². */
const limited = (gravity) => Math.min(Math.max(gravity, WORLD_RANGES.gravityX.least), WORLD_RANGES.gravityX.greatest);

/**
 * A constant of Matter.js's as a multiple of its usual value, within an option's range.
 * @param {number} ratio
 * @param {{ least: number, greatest: number, usual: number }} range
 */
const scaleOf = (ratio, { least, greatest, usual }) =>
  ratio >= 0 ? Math.min(Math.max(ratio, least), greatest) : usual;

const settings = defaultOptions(WORLD_RANGES);

/**
 * Sends the engine's settings if they changed.
 * @param {EngineType} engine
 * @param {EngineState} engineState
 * @param {WorldTwin} worldTwin
 * @param {Constants} modules
 */
export function pushSettings(engine, { lastGood }, worldTwin, { Resolver, Sleeping }) {
  const bounceSpeed = Resolver._restingThresh;
  const gravity = /** @type {EngineType['gravity']} */ (vettedPoint(engine, 'gravity', lastGood.x, lastGood.y, 1e6));
  lastGood.x = gravity.x;
  lastGood.y = gravity.y;
  lastGood.scale = vetted(
    engine,
    'gravity.scale',
    gravity.scale === undefined ? 0.001 : gravity.scale,
    -1e6,
    1e6,
    lastGood.scale,
  );
  if (gravity.scale !== undefined && gravity.scale !== lastGood.scale) Reflect.set(gravity, 'scale', lastGood.scale);
  lastGood.velocityIterations = vetted(
    engine,
    'velocityIterations',
    engine.velocityIterations,
    FRICTION.least,
    FRICTION.greatest,
    lastGood.velocityIterations,
  );
  lastGood.constraintIterations = vetted(
    engine,
    'constraintIterations',
    engine.constraintIterations,
    SPRINGS.least,
    SPRINGS.greatest,
    lastGood.constraintIterations,
  );
  settings[WORLD_OPTIONS.gravityX] = limited(lastGood.x * lastGood.scale * FORCE_SCALE);
  settings[WORLD_OPTIONS.gravityY] = limited(lastGood.y * lastGood.scale * FORCE_SCALE);
  settings[WORLD_OPTIONS.sleeping] = engine.enableSleeping ? 1 : 0;
  settings[WORLD_OPTIONS.coulomb] = engine.frictionModel === 'coulomb' ? 1 : 0;
  settings[WORLD_OPTIONS.frictionIterations] = lastGood.velocityIterations;
  settings[WORLD_OPTIONS.springIterations] = lastGood.constraintIterations;
  settings[WORLD_OPTIONS.bounceSpeed] = bounceSpeed >= 0 ? Math.min(bounceSpeed, BOUNCES.greatest) : BOUNCES.usual;
  settings[WORLD_OPTIONS.fastSlipScale] = scaleOf(
    Resolver._restingThreshTangent / Math.sqrt(6),
    WORLD_RANGES.fastSlipScale,
  );
  settings[WORLD_OPTIONS.stuckSlipScale] = scaleOf(Resolver._frictionNormalMultiplier / 5, WORLD_RANGES.stuckSlipScale);
  settings[WORLD_OPTIONS.stretchyRods] = engine.stretchyRods ? 1 : 0;
  settings[WORLD_OPTIONS.staticMass] = 1;
  settings[WORLD_OPTIONS.noSlowBounces] = engine.noSlowBounces ? 1 : 0;
  const { _motionSleepThreshold: rest, _motionWakeThreshold: wake } = Sleeping;
  settings[WORLD_OPTIONS.sleepMotion] = Math.max(rest, 0) || 0;
  settings[WORLD_OPTIONS.wakeMotion] = Math.max(wake === UNUSED_WAKE_MOTION ? rest : wake, 0) || 0;
  if (isSame(settings, worldTwin.settings)) return;
  const { world } = worldTwin;
  checked(world.call.clt_world_configure_with(world.address, world.record(settings)));
  worldTwin.settings = settings.slice();
}
