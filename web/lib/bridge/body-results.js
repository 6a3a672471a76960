/** Brings a step's poses, velocities and sleep out of wasm. */
import { EXTRA, LIST, MOTION_SIZE } from '../wasm/world.js';
import { ROW_SIZE, SIDE_SIZE } from './row.js';
import { edits } from './state.js';
import { refreshViews } from './views.js';
import { motionOf, noteDelta } from './body-twins.js';

/** @typedef {import('../api/body.js').BodyType} BodyType */
/** @typedef {import('./link.js').Mirror} Mirror */
/** @typedef {import('./values.js').Point} Point */
/** @typedef {import('./body-twins.js').BodyTwin} BodyTwin */

/**
 * Writes a pose and velocity from wasm into a body and its row. Programs keep `position` and `velocity`, so it writes
 * in place.
 * @param {BodyType} body
 * @param {Point} position
 * @param {Point | null} velocity
 * @param {Float64Array} cells
 * @param {number} row
 * @param {Float64Array} f64
 * @param {number} at
 */
function writeMotion(body, position, velocity, cells, row, f64, at) {
  const spin = f64[at + 5];
  const vy = f64[at + 4];
  const vx = f64[at + 3];
  const angle = f64[at + 2];
  const y = f64[at + 1];
  const x = f64[at];
  position.x = x;
  position.y = y;
  body.angle = angle;
  cells[row + 5] = spin;
  cells[row + 4] = vy;
  cells[row + 3] = vx;
  cells[row + 2] = angle;
  cells[row + 1] = y;
  cells[row] = x;
  if (velocity === null) return;
  velocity.x = vx;
  velocity.y = vy;
}

/**
 * The same for a body that has views, or lives in another engine's ledger.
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
    state.page.cells,
    ROW_SIZE * state.row,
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
 * @param {Mirror} mirror
 */
export function pullBodies(mirror) {
  const { world, ledger } = mirror;
  const { bodies, twins, positions, velocities } = ledger;
  const { cells, marks } = ledger.page;
  const count = world.gather(LIST.moved);
  const slots = world.listAt(LIST.moved);
  const base = world.motionsAt();
  const { f64, i32 } = world.heap;
  // Backwards, the step's last bodies are still in the cache, and the first will be for the program's own loop.
  for (let i = count - 1; i >= 0; i--) {
    const slot = i32[slots + i];
    const at = base + MOTION_SIZE * slot;
    if (marks[slot] === 0) {
      const body = /** @type {BodyType} */ (bodies[slot]);
      writeMotion(body, /** @type {Point} */ (positions[slot]), velocities[slot], cells, ROW_SIZE * slot, f64, at);
    } else {
      receive(/** @type {BodyTwin} */ (twins[slot]), f64, at);
    }
  }
  if (mirror.settings[2] === 1) pullRest(mirror, slots, count);
  if (count) edits.count++;
}

/**
 * Brings out how near to sleep the listed bodies are.
 * @param {Mirror} mirror
 * @param {number} slots
 * @param {number} count
 */
function pullRest({ world, ledger }, slots, count) {
  const base = world.extrasAt();
  const { f64, i32 } = world.heap;
  for (let i = 0; i < count; i++) {
    const slot = i32[slots + i];
    const elsewhere = ledger.page.marks[slot] ? ledger.twins[slot]?.state : undefined;
    const { sides } = elsewhere?.page ?? ledger.page;
    const to = SIDE_SIZE * (elsewhere?.row ?? slot);
    sides[to] = f64[base + EXTRA.size * slot + EXTRA.motion];
    sides[to + 1] = f64[base + EXTRA.size * slot + EXTRA.rest];
  }
}

/**
 * Tells the moving bodies the length of a step that differs from the last.
 * @param {Mirror} mirror
 * @param {number} delta In ms.
 */
export function changeDelta(mirror, delta) {
  mirror.delta = delta;
  for (const twin of mirror.ledger.twins) if (twin) noteDelta(mirror, twin);
}

/**
 * Marks the bodies that the step woke or put to sleep, and returns them.
 * @param {Mirror} mirror
 */
export function pullSleep({ world, ledger }) {
  const slots = world.integers(LIST.sleepChanged);
  if (!slots) return null;
  const base = world.extrasAt() + EXTRA.asleep;
  const changed = [];
  for (const slot of slots) {
    const twin = ledger.twins[slot];
    const isSleeping = world.heap.f64[base + EXTRA.size * slot] === 1;
    if (!twin || twin.state.props.isSleeping === isSleeping) continue;
    twin.state.change({ isSleeping, dozed: isSleeping });
    twin.props = twin.state.props;
    twin.version = twin.state.version;
    changed.push(twin.body);
  }
  return changed;
}
