/**
 * Stores such as Redux freeze whatever is put in them, a body's `velocity` included. Looking for that in every step
 * would cost more than the writes do, so the code that writes comes here once a write has failed.
 */
import { nameOf, point, warnOnce } from './values.js';

/**
 * Gives a body copies of its frozen vectors. One that is frozen as a whole can no longer show where it is, so it
 * becomes static where it shows itself.
 * @param {import('clatter').Body} body
 * @param {import('./state.js').BodyState} state
 */
export function thaw(body, state) {
  const { velocity, force } = state;
  if (velocity && Object.isFrozen(velocity)) state.velocity = point(state.vx, state.vy);
  if (force && Object.isFrozen(force)) state.force = point(force.x, force.y);
  state.markDirty();
  if (!Object.isFrozen(body)) {
    if (Object.isFrozen(body.position)) body.position = point(state.x, state.y);
    return;
  }
  warnOnce(body, 'frozen', `${nameOf(body)} is frozen, so it can no longer move`);
  Object.assign(state, { x: body.position.x, y: body.position.y, angle: body.angle, vx: 0, vy: 0, spin: 0 });
  if (!state.props.isStatic) state.change({ isStatic: true });
}

/**
 * Writes a state's position into its body's plain field.
 * @param {import('clatter').Body} body
 * @param {import('./state.js').BodyState} state
 */
export function showPosition(body, state) {
  try {
    body.position.x = state.x;
    body.position.y = state.y;
  } catch {
    thaw(body, state);
  }
}

/** @type {typeof showPosition} The same with its angle. */
export function showPose(body, state) {
  showPosition(body, state);
  try {
    body.angle = state.angle;
  } catch {
    thaw(body, state);
  }
}

/**
 * The same for its velocity, if the program has read that.
 * @param {import('clatter').Body} body
 * @param {import('./state.js').BodyState} state
 */
export function showVelocity(body, state) {
  if (!state.velocity) return;
  try {
    body.velocity.x = state.vx;
    body.velocity.y = state.vy;
  } catch {
    thaw(body, state);
  }
}
