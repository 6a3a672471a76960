/** Brings a step's poses, velocities and sleep out of wasm. */
import { EXTRA, LIST, MOTION_SIZE } from '../wasm/world.js';
import { MOTION_STRIDE, EXTRA_STRIDE } from './state-arrays.js';
import { edits } from './state.js';
import { refreshViews } from './views.js';
import { motionOf, noteDelta } from './body-twins.js';

/** @typedef {import('../api/body.js').BodyType} BodyType */
/** @typedef {import('./world-twin.js').WorldTwin} WorldTwin */
/** @typedef {import('./values.js').Point} Point */
/** @typedef {import('./body-twins.js').BodyTwin} BodyTwin */

/**
 * Writes a pose and velocity from wasm into a body and its slot. Programs keep `position` and `velocity`, so it writes
 * in place.
 * @param {BodyType} body
 * @param {Point} position
 * @param {Point | null} velocity
 * @param {Float64Array} motions
 * @param {number} to
 * @param {Float64Array} f64
 * @param {number} at
 */
function writeMotion(body, position, velocity, motions, to, f64, at) {
  const spin = f64[at + 5];
  const vy = f64[at + 4];
  const vx = f64[at + 3];
  const angle = f64[at + 2];
  const y = f64[at + 1];
  const x = f64[at];
  position.x = x;
  position.y = y;
  body.angle = angle;
  motions[to + 5] = spin;
  motions[to + 4] = vy;
  motions[to + 3] = vx;
  motions[to + 2] = angle;
  motions[to + 1] = y;
  motions[to] = x;
  if (velocity === null) return;
  velocity.x = vx;
  velocity.y = vy;
}

/**
 * The same for a body that has views, or lives in another engine's arrays.
 * @param {BodyTwin} twin
 * @param {Float64Array} f64
 * @param {number} at
 */
function receive(twin, f64, at) {
  const { state } = twin;
  writeMotion(
    twin.body,
    twin.body.position,
    state.velocity && twin.body.velocity,
    state.arrays.motions,
    MOTION_STRIDE * state.slot,
    f64,
    at,
  );
  state.shownSpin = null;
  twin.version = ++state.version;
  if (state.isWatched) refreshViews(state);
}

/**
 * Shows a body where a paused step has it first touch.
 * @param {BodyTwin} twin
 * @param {Float64Array} f64
 * @param {number} at
 */
export function showTouch(twin, f64, at) {
  receive(twin, f64, at);
  twin.shown = motionOf(twin.state);
  edits.count++;
}

/**
 * Brings the bodies that moved out of wasm.
 * @param {WorldTwin} worldTwin
 */
export function pullBodies(worldTwin) {
  const { world, bodyTable } = worldTwin;
  const { bodies, twins, positions, velocities } = bodyTable;
  const { motions, dirty } = bodyTable.arrays;
  const count = world.gather(LIST.moved);
  const slots = world.listAt(LIST.moved);
  const base = world.motionsAt();
  const { f64, i32 } = world.heap;
  // Backwards, the step's last bodies are still in the cache, and the first will be for the program's own loop.
  for (let i = count - 1; i >= 0; i--) {
    const slot = i32[slots + i];
    const at = base + MOTION_SIZE * slot;
    if (dirty[slot] === 0) {
      const body = /** @type {BodyType} */ (bodies[slot]);
      writeMotion(
        body,
        /** @type {Point} */ (positions[slot]),
        velocities[slot],
        motions,
        MOTION_STRIDE * slot,
        f64,
        at,
      );
    } else {
      receive(/** @type {BodyTwin} */ (twins[slot]), f64, at);
    }
  }
  if (worldTwin.settings[2] === 1) pullRest(worldTwin, slots, count);
  if (count) edits.count++;
}

/**
 * Brings out how near to sleep the listed bodies are.
 * @param {WorldTwin} worldTwin
 * @param {number} slots
 * @param {number} count
 */
function pullRest({ world, bodyTable }, slots, count) {
  const base = world.extrasAt();
  const { f64, i32 } = world.heap;
  for (let i = 0; i < count; i++) {
    const slot = i32[slots + i];
    const elsewhere = bodyTable.arrays.dirty[slot] ? bodyTable.twins[slot]?.state : undefined;
    const { extras } = elsewhere?.arrays ?? bodyTable.arrays;
    const to = EXTRA_STRIDE * (elsewhere?.slot ?? slot);
    extras[to] = f64[base + EXTRA.size * slot + EXTRA.motion];
    extras[to + 1] = f64[base + EXTRA.size * slot + EXTRA.rest];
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
export function pullSleep({ world, bodyTable }) {
  const slots = world.integers(LIST.sleepChanged);
  if (!slots) return null;
  const base = world.extrasAt() + EXTRA.asleep;
  const changed = [];
  for (const slot of slots) {
    const twin = bodyTable.twins[slot];
    const isSleeping = world.heap.f64[base + EXTRA.size * slot] === 1;
    if (!twin || twin.state.props.isSleeping === isSleeping) continue;
    twin.state.change({ isSleeping, sleptByItself: isSleeping });
    twin.props = twin.state.props;
    twin.version = twin.state.version;
    changed.push(twin.body);
  }
  return changed;
}
