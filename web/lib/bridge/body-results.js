/** Brings a step's poses, velocities and sleep out of wasm. */
import { BODY_EXTRA, BODY_MOTION, CLT, WORLD_OPTIONS } from '../wasm/layouts.js';
import { edits } from './state.js';
import { refreshViews } from './views.js';
import { motionOf, noteDelta } from './body-twins.js';

/** @typedef {import('clatter').Body} BodyType */
/** @typedef {import('./world-twin.js').WorldTwin} WorldTwin */
/** @typedef {import('./values.js').Point} Point */
/** @typedef {import('./body-twins.js').BodyTwin} BodyTwin */

/**
 * Writes a motion into a body's plain fields. Programs keep `position` and `velocity`, so it writes in place.
 * @param {BodyType} body
 * @param {Point} position
 * @param {Point | null} velocity
 * @param {Float64Array} motions
 * @param {number} at
 */
function showMotion(body, position, velocity, motions, at) {
  position.x = motions[at + BODY_MOTION.x];
  position.y = motions[at + BODY_MOTION.y];
  body.angle = motions[at + BODY_MOTION.angle];
  if (velocity === null) return;
  velocity.x = motions[at + BODY_MOTION.vx];
  velocity.y = motions[at + BODY_MOTION.vy];
}

/**
 * Takes a motion from wasm for a body that has views, or lives in another engine's arrays.
 * @param {BodyTwin} twin
 * @param {{ readMotion: (index: number, target: Float64Array, to: number) => void }} records
 * @param {number} index
 */
function receive(twin, records, index) {
  const { body, state } = twin;
  const { motions } = state.arrays;
  const at = BODY_MOTION.LENGTH * state.slot;
  records.readMotion(index, motions, at);
  showMotion(body, body.position, state.velocity && body.velocity, motions, at);
  state.shownSpin = null;
  twin.version = ++state.version;
  if (state.isWatched) refreshViews(state);
}

/**
 * Shows a body where a paused step has it first touch.
 * @param {BodyTwin} twin
 * @param {WorldTwin['pairRecords']} record
 * @param {number} side
 */
export function showTouch(twin, record, side) {
  receive(twin, record, side);
  twin.shown = motionOf(twin.state);
  edits.count++;
}

/**
 * Brings the bodies that moved out of wasm.
 * @param {WorldTwin} worldTwin
 */
export function pullBodies(worldTwin) {
  const { bodyRecords, bodyTable } = worldTwin;
  const { bodies, twins, positions, velocities } = bodyTable;
  const { motions, dirty } = bodyTable.arrays;
  const count = bodyRecords.openMoved();
  // Backwards, the step's last bodies are still in the cache, and the first will be for the program's own loop.
  for (let i = count - 1; i >= 0; i--) {
    const slot = bodyRecords.movedSlot(i);
    if (dirty[slot] === 0) {
      const at = BODY_MOTION.LENGTH * slot;
      bodyRecords.readMotion(slot, motions, at);
      const body = /** @type {BodyType} */ (bodies[slot]);
      showMotion(body, /** @type {Point} */ (positions[slot]), velocities[slot], motions, at);
    } else {
      receive(/** @type {BodyTwin} */ (twins[slot]), bodyRecords, slot);
    }
  }
  if (worldTwin.settings[WORLD_OPTIONS.sleeping] === 1) pullRest(worldTwin, count);
  if (count) edits.count++;
}

/**
 * Brings out how near to sleep the bodies that moved are.
 * @param {WorldTwin} worldTwin
 * @param {number} count
 */
function pullRest({ bodyRecords, bodyTable }, count) {
  bodyRecords.openExtras();
  for (let i = 0; i < count; i++) {
    const slot = bodyRecords.movedSlot(i);
    const elsewhere = bodyTable.arrays.dirty[slot] ? bodyTable.twins[slot]?.state : undefined;
    const motion = bodyRecords.extra(slot, BODY_EXTRA.motion);
    const rest = bodyRecords.extra(slot, BODY_EXTRA.rest);
    (elsewhere?.arrays ?? bodyTable.arrays).setRest(elsewhere?.slot ?? slot, motion, rest);
  }
}

/**
 * Tells the moving bodies the length of a step that differs from the last.
 * @param {WorldTwin} worldTwin
 * @param {number} delta In ms.
 */
export function changeDelta(worldTwin, delta) {
  worldTwin.delta = delta;
  for (const twin of worldTwin.bodyTable.twins) if (twin) noteDelta(worldTwin, twin);
}

/**
 * Marks the bodies that the step woke or put to sleep, and returns them.
 * @param {WorldTwin} worldTwin
 */
export function pullSleep({ world, bodyRecords, bodyTable }) {
  const slots = world.integers(CLT.SLEEP_CHANGED);
  if (!slots) return null;
  bodyRecords.openExtras();
  const changed = [];
  for (const slot of slots) {
    const twin = bodyTable.twins[slot];
    const isSleeping = bodyRecords.extra(slot, BODY_EXTRA.asleep) === 1;
    if (!twin || twin.state.props.isSleeping === isSleeping) continue;
    twin.state.change({ isSleeping, sleptByItself: isSleeping });
    twin.props = twin.state.props;
    twin.version = twin.state.version;
    changed.push(twin.body);
  }
  return changed;
}
