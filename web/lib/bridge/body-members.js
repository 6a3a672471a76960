/** Keeps the twins in step with the bodies that a world holds. */
import { CLT } from '../wasm/layouts.js';
import { stateOf } from './fields.js';
import { isBody, warnOnce, show } from './values.js';
import { BodyTwin } from './body-twins.js';
import { clearForce } from './body-forces.js';
import { renewed } from './props.js';

/** @typedef {import('clatter').Body} BodyType */
/** @typedef {import('./world-twin.js').WorldTwin} WorldTwin */

/**
 * Makes twins for the bodies that came, and drops those of the bodies that left.
 * @param {WorldTwin} worldTwin
 * @param {BodyType[]} bodies
 * @param {boolean} isPaused Bodies added in the middle of a step wait for the next.
 */
export function pushMembership(worldTwin, bodies, isPaused) {
  const { bodies: old, twinOf } = worldTwin;
  if (bodies.length > CLT.MAX_BODIES)
    throw new RangeError(`Engine.update: a world holds at most ${CLT.MAX_BODIES} bodies`);
  /** @type {BodyTwin[]} */
  const unlisted = [];
  let next = 0;
  for (let i = 0; ; i++) {
    // The list mostly runs as it did, which saves fetching each body or its twin.
    for (; i < bodies.length && next < old.length && Object.is(bodies[i], old[next]); i++) next++;
    if (i === bodies.length) break;
    const body = bodies[i];
    if (next < old.length && twinOf.has(body?._clatter)) {
      unlist(worldTwin, old[next++], unlisted);
      i--;
    } else {
      list(worldTwin, body, isPaused);
    }
  }
  while (next < old.length) unlist(worldTwin, old[next++], unlisted);
  for (const twin of unlisted) if (twin.listings === 0) removeTwin(worldTwin, twin, isPaused);
  worldTwin.bodies = isPaused ? bodies.filter((body) => twinOf.has(body?._clatter)) : bodies;
  worldTwin.bodiesChanged = true;
}

/**
 * @param {WorldTwin} worldTwin
 * @param {BodyType} body
 * @param {boolean} isPaused
 */
function list(worldTwin, body, isPaused) {
  if (!isBody(body)) {
    warnOnce(worldTwin, 'bodies', `Engine.update: ${show(body)} in a composite's bodies is not a body, and is skipped`);
    return;
  }
  const state = stateOf(body);
  state.wasInWorld = true;
  const twin = worldTwin.twinOf.get(state);
  if (twin) {
    twin.listings++;
    state.noteChange();
    if (twin.isKnot) {
      twin.isKnot = false;
      state.props = renewed(state.props);
      state.version++;
    }
    if (twin.body === body) return;
    // The world now lists the same body through a proxy, or no longer does.
    twin.body = body;
    if (twin.handle) worldTwin.bodyTable.assign(twin, twin.handle & CLT.SLOT_MASK);
  } else if (!isPaused) {
    const arrival = new BodyTwin(body, state);
    worldTwin.twinOf.set(state, arrival);
    worldTwin.pendingTwins.push(arrival);
  }
}

/**
 * @param {WorldTwin} worldTwin
 * @param {BodyType} body
 * @param {BodyTwin[]} unlisted
 */
function unlist({ twinOf }, body, unlisted) {
  const twin = twinOf.get(body?._clatter);
  twin?.state.noteChange();
  if (twin && --twin.listings === 0) unlisted.push(twin);
}

/**
 * @param {WorldTwin} worldTwin
 * @param {BodyTwin} twin
 * @param {boolean} isPaused
 */
export function removeTwin({ twinOf, wakefulStatics, bodyTable, world }, twin, isPaused) {
  wakefulStatics.delete(twin);
  twinOf.delete(twin.state);
  // It misses the clearing at the end of the update.
  if (isPaused) clearForce(twin.body, twin.state.force);
  if (!twin.handle) return;
  world.call.clt_body_remove(world.address, twin.handle);
  bodyTable.release(twin.handle & CLT.SLOT_MASK);
  twin.handle = 0;
}
