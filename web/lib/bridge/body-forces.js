/** Carries `body.force` and `body.torque` into a step, and clears them after it. */
import { BODY_EXTRA, WORLD_OPTIONS } from '../wasm/layouts.js';
import { FORCE_SCALE, point, vetted, vettedPoint } from './values.js';
import { BARE, DIRTY } from './state-arrays.js';
import { thaw } from './frozen.js';

/** @typedef {import('clatter').Body} BodyType */

/** @typedef {import('./world-twin.js').WorldTwin} WorldTwin */
/** @typedef {import('./values.js').Point} Point */
/** @typedef {import('./body-twins.js').BodyTwin} BodyTwin */

const MAX_FORCE = 1e30;
const NO_FORCE = point(0, 0);

/**
 * Turns the listed bodies' forces into accelerations for the coming step.
 * @param {WorldTwin} worldTwin
 * @param {boolean} wakes
 */
export function pushForces({ world, bodyRecords, forcedSlots, bodyTable }, wakes) {
  if (forcedSlots.length) bodyRecords.openExtras();
  for (let i = 0; i < forcedSlots.length; i++) {
    const twin = bodyTable.twins[forcedSlots[i]];
    if (!twin) continue;
    const { body, state } = twin;
    const { isStatic, isSleeping } = state.props;
    if (isStatic || twin.isKnot || (isSleeping && !wakes)) continue;
    let force = bodyTable.forces[forcedSlots[i]] ?? NO_FORCE;
    let { torque } = state;
    const isSound = typeof force.x === 'number' && typeof force.y === 'number';
    if (!isSound || !(Math.abs(force.x) + Math.abs(force.y) + Math.abs(torque) <= MAX_FORCE)) {
      force = vettedPoint(body, 'force', 0, 0, MAX_FORCE);
      torque = vetted(body, 'torque', torque, -MAX_FORCE, MAX_FORCE, 0);
    }

    if (isSleeping && (force.x || force.y || torque)) world.call.clt_body_set_asleep(world.address, twin.handle, 0);
    const x = (force.x / state.mass) * FORCE_SCALE;
    const y = (force.y / state.mass) * FORCE_SCALE;
    bodyRecords.accelerate(forcedSlots[i], x, y, (torque / state.inertia) * FORCE_SCALE);
  }
}

/**
 * Gives a function that sets the same accelerations again, for the later pieces of a long update.
 * @param {WorldTwin} worldTwin
 */
export function keepForces({ bodyRecords, forcedSlots, bodyTable }) {
  if (forcedSlots.length) bodyRecords.openExtras();
  const kept = forcedSlots.map((slot) => ({
    slot,
    twin: bodyTable.twins[slot],
    x: bodyRecords.extra(slot, BODY_EXTRA.ax),
    y: bodyRecords.extra(slot, BODY_EXTRA.ay),
    angular: bodyRecords.extra(slot, BODY_EXTRA.angularAcceleration),
  }));
  return () => {
    if (kept.length) bodyRecords.openExtras();
    for (const { slot, twin, x, y, angular } of kept)
      if (bodyTable.twins[slot] === twin) bodyRecords.accelerate(slot, x, y, angular);
  };
}

/**
 * Adds gravity to the forces that the program holds, where handlers in the middle of an update expect to see it.
 * @param {WorldTwin} worldTwin
 */
export function showGravity({ bodyTable: { forces, twins, arrays }, settings }) {
  const x = settings[WORLD_OPTIONS.gravityX] / FORCE_SCALE;
  const y = settings[WORLD_OPTIONS.gravityY] / FORCE_SCALE;
  for (let slot = x || y ? arrays.nextVisit(0) : -1; slot >= 0; slot = arrays.nextVisit(slot + 1)) {
    const force = forces[slot];
    if (force === null) continue;
    const { body, state } = /** @type {BodyTwin} */ (twins[slot]);
    const { mass, props } = state;
    const { gravityScale, isStatic, isSleeping, isKinematic } = props;
    if (isStatic || isSleeping || isKinematic || mass === Infinity) continue;
    try {
      force.x += mass * gravityScale * x;
      force.y += mass * gravityScale * y;
    } catch {
      thaw(body, state);
    }
  }
}

/**
 * @param {BodyType} body
 * @param {import('./values.js').Point | null} force
 */
export function clearForce(body, force) {
  const state = body._clatter;
  state.torque = 0;
  state.observer?.announce();
  clearVector(body, force);
}

/** @type {typeof clearForce} */
function clearVector(body, force) {
  if (force === null) return;
  try {
    force.x = 0;
    force.y = 0;
  } catch {
    const state = body._clatter;
    thaw(body, state);
    if (state.force) state.force.x = state.force.y = 0;
  }
}

/**
 * @param {WorldTwin['bodyTable']} bodyTable
 * @param {number} slot
 */
function clearSlot({ bodies, forces, arrays }, slot) {
  const body = arrays.care[slot] === BARE ? null : bodies[slot];
  if (body === null) return;
  if (arrays.care[slot] === DIRTY) return clearForce(body, body._clatter.force && body.force);
  arrays.torques[slot] = 0;
  clearVector(body, forces[slot]);
}

/**
 * @param {WorldTwin} worldTwin
 * @param {boolean} everywhere Listeners may have applied more since the forces were listed.
 */
export function clearForces({ bodyTable, forcedSlots }, everywhere) {
  const { arrays } = bodyTable;
  if (everywhere)
    for (let slot = arrays.nextVisit(0); slot >= 0; slot = arrays.nextVisit(slot + 1)) clearSlot(bodyTable, slot);
  else for (let i = 0; i < forcedSlots.length; i++) clearSlot(bodyTable, forcedSlots[i]);
  if (forcedSlots.length) forcedSlots.length = 0;
}
