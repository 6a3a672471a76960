/** Carries `body.force` and `body.torque` into a step, and clears them after it. */
import { EXTRA } from '../wasm/world.js';

import { FORCE_SCALE, point, vetted, vettedPoint } from './values.js';

/** @typedef {import('../api/body.js').BodyType} BodyType */

/** @typedef {import('./link.js').Mirror} Mirror */
/** @typedef {import('./values.js').Point} Point */
/** @typedef {import('./body-twins.js').BodyTwin} BodyTwin */

const MAX_FORCE = 1e30;
const NO_FORCE = point(0, 0);

/**
 * Turns the listed bodies' forces into accelerations for the coming step.
 * @param {Mirror} mirror
 * @param {boolean} wakes
 */
export function pushForces({ world, forced, ledger }, wakes) {
  const base = forced.length && world.extrasAt();
  const { f64 } = world.heap;
  for (let i = 0; i < forced.length; i++) {
    const twin = ledger.twins[forced[i]];
    if (!twin) continue;
    const { body, state } = twin;
    const { isStatic, isSleeping } = state.props;
    if (isStatic || (isSleeping && !wakes)) continue;
    let force = ledger.forces[forced[i]] ?? NO_FORCE;
    let { torque } = body;
    const isSound = typeof force.x === 'number' && typeof force.y === 'number' && typeof torque === 'number';
    if (!isSound || !(Math.abs(force.x) + Math.abs(force.y) + Math.abs(torque) <= MAX_FORCE)) {
      force = vettedPoint(body, 'force', 0, 0, MAX_FORCE);
      torque = vetted(body, 'torque', torque, -MAX_FORCE, MAX_FORCE, 0);
    }

    if (isSleeping && (force.x || force.y || torque)) world.call.clt_body_set_asleep(world.address, twin.handle, 0);
    const at = base + EXTRA.size * forced[i];
    f64[at] = (force.x / state.mass) * FORCE_SCALE;
    f64[at + 1] = (force.y / state.mass) * FORCE_SCALE;
    f64[at + 2] = (torque / state.inertia) * FORCE_SCALE;
  }
}

/**
 * Gives a function that sets the same accelerations again, for the later pieces of a long update.
 * @param {Mirror} mirror
 */
export function keepForces({ world, forced, ledger }) {
  const at = (/** @type {number} */ slot) => world.extrasAt() + EXTRA.size * slot;
  const kept = forced.map((slot) => ({
    slot,
    twin: ledger.twins[slot],
    values: world.heap.f64.slice(at(slot), at(slot) + 3),
  }));
  return () => {
    for (const { slot, twin, values } of kept) if (ledger.twins[slot] === twin) world.heap.f64.set(values, at(slot));
  };
}

/**
 * Adds gravity to the forces that the program holds, where handlers in the middle of an update expect to see it.
 * @param {Mirror} mirror
 */
export function showGravity({ ledger: { forces, twins }, settings }) {
  const x = settings[0] / FORCE_SCALE;
  const y = settings[1] / FORCE_SCALE;
  for (let slot = 0; (x || y) && slot < forces.length; slot++) {
    const force = forces[slot];
    if (force === null) continue;
    const { mass, props } = /** @type {BodyTwin} */ (twins[slot]).state;
    const { gravityScale, isStatic, isSleeping, isKinematic } = props;
    if (isStatic || isSleeping || isKinematic || mass === Infinity) continue;
    force.x += mass * gravityScale * x;
    force.y += mass * gravityScale * y;
  }
}

/**
 * @param {BodyType} body
 * @param {import('./values.js').Point | null} force
 */
export function clearForce(body, force) {
  body.torque = 0;
  if (force === null) return;
  force.x = 0;
  force.y = 0;
}

/**
 * @param {Mirror} mirror
 * @param {boolean} everywhere Listeners may have applied more since the forces were listed.
 */
export function clearForces({ ledger: { bodies, forces, twins, page }, forced }, everywhere) {
  for (let i = 0; i < (everywhere ? bodies.length : forced.length); i++) {
    const slot = everywhere ? i : forced[i];
    const body = bodies[slot];
    if (body === null) continue;
    clearForce(body, page.marks[slot] === 0 ? forces[slot] : /** @type {BodyTwin} */ (twins[slot]).state.force);
  }
  if (forced.length) forced.length = 0;
}
