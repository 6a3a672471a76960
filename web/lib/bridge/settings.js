/** Carries an engine's gravity and settings into its wasm world. */
import { checked } from '../wasm/world.js';
import { FORCE_SCALE, isSame, vetted, vettedPoint } from './values.js';

/** @typedef {import('../api/engine.js').EngineType} EngineType */
/** @typedef {import('./engine-state.js').EngineState} EngineState */
/** @typedef {import('./world-twin.js').WorldTwin} WorldTwin */

const settings = [0.5, 0, 0, 0, 0, 0, 0];

/**
 * Sends the engine's settings if they changed.
 * @param {EngineType} engine
 * @param {EngineState} engineState
 * @param {WorldTwin} worldTwin
 * @param {number} bounceSpeed
 */
export function pushSettings(engine, { lastGood }, worldTwin, bounceSpeed) {
  const gravity = /** @type {EngineType['gravity']} */ (vettedPoint(engine, 'gravity', lastGood.x, lastGood.y, 1e6));
  lastGood.x = gravity.x;
  lastGood.y = gravity.y;
  lastGood.scale = vetted(engine, 'gravity.scale', gravity.scale ?? 0.001, -1, 1, lastGood.scale);
  if (gravity.scale !== undefined && gravity.scale !== lastGood.scale) gravity.scale = lastGood.scale;
  lastGood.velocityIterations = vetted(
    engine,
    'velocityIterations',
    engine.velocityIterations,
    0,
    1e9,
    lastGood.velocityIterations,
  );
  lastGood.constraintIterations = vetted(
    engine,
    'constraintIterations',
    engine.constraintIterations,
    0,
    1000,
    lastGood.constraintIterations,
  );
  settings[0] = lastGood.x * lastGood.scale * FORCE_SCALE;
  settings[1] = lastGood.y * lastGood.scale * FORCE_SCALE;
  settings[2] = engine.enableSleeping ? 1 : 0;
  settings[3] = engine.frictionModel === 'coulomb' ? 1 : 0;
  settings[4] = lastGood.velocityIterations;
  settings[5] = lastGood.constraintIterations;
  settings[6] = bounceSpeed >= 0 ? Math.min(bounceSpeed, 1e9) : 2;
  if (isSame(settings, worldTwin.settings)) return;
  const { world } = worldTwin;
  checked(world.call.clt_world_configure(world.address, world.record(settings)));
  worldTwin.settings = settings.slice();
}
