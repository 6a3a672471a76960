/** Keeps the twins in step with the bodies that a world holds. */
import { MAX_BODIES, SLOT_MASK } from '../wasm/world.js';
import { stateOf } from './fields.js';
import { isBody, warnOnce, show } from './values.js';
import { BodyTwin } from './body-twins.js';
import { clearForce } from './body-forces.js';

/** @typedef {import('../api/body.js').BodyType} BodyType */
/** @typedef {import('./link.js').Mirror} Mirror */

/**
 * Makes twins for the bodies that came, and drops those of the bodies that left.
 * @param {Mirror} mirror
 * @param {BodyType[]} bodies
 * @param {boolean} isPaused Bodies added in the middle of a step wait for the next.
 */
export function pushMembership(mirror, bodies, isPaused) {
  const { bodies: old, twinOf } = mirror;
  if (bodies.length > MAX_BODIES) throw new RangeError(`Engine.update: a world holds at most ${MAX_BODIES} bodies`);
  /** @type {BodyTwin[]} */
  const unlisted = [];
  let next = 0;
  for (let i = 0; ; i++) {
    // The list mostly runs as it did, which saves fetching each body or its twin.
    for (; i < bodies.length && next < old.length && Object.is(bodies[i], old[next]); i++) next++;
    if (i === bodies.length) break;
    const body = bodies[i];
    if (next < old.length && twinOf.has(body?._clatter)) {
      unlist(mirror, old[next++], unlisted);
      i--;
    } else {
      list(mirror, body, isPaused);
    }
  }
  while (next < old.length) unlist(mirror, old[next++], unlisted);
  for (const twin of unlisted) if (twin.listings === 0) depart(mirror, twin, isPaused);
  mirror.bodies = isPaused ? bodies.filter((body) => twinOf.has(body?._clatter)) : bodies;
  mirror.bodiesChanged = true;
}

/**
 * @param {Mirror} mirror
 * @param {BodyType} body
 * @param {boolean} isPaused
 */
function list(mirror, body, isPaused) {
  if (!isBody(body)) {
    warnOnce(mirror, 'bodies', `Engine.update: ${show(body)} in a composite's bodies is not a body, and is skipped`);
    return;
  }
  const state = stateOf(body);
  const twin = mirror.twinOf.get(state);
  if (twin) {
    twin.listings++;
    if (twin.body === body) return;
    // The world now lists the same body through a proxy, or no longer does.
    twin.body = body;
    if (twin.handle) mirror.ledger.seat(twin, twin.handle & SLOT_MASK);
  } else if (!isPaused) {
    const arrival = new BodyTwin(body, state);
    mirror.twinOf.set(state, arrival);
    mirror.arrivals.push(arrival);
  }
}

/**
 * @param {Mirror} mirror
 * @param {BodyType} body
 * @param {BodyTwin[]} unlisted
 */
function unlist({ twinOf }, body, unlisted) {
  const twin = twinOf.get(body?._clatter);
  if (twin && --twin.listings === 0) unlisted.push(twin);
}

/**
 * @param {Mirror} mirror
 * @param {BodyTwin} twin
 * @param {boolean} isPaused
 */
function depart({ twinOf, ledger, world }, twin, isPaused) {
  twinOf.delete(twin.state);
  // It misses the clearing at the end of the update.
  if (isPaused) clearForce(twin.body, twin.state.force);
  if (!twin.handle) return;
  world.call.clt_body_remove(world.address, twin.handle);
  ledger.vacate(twin.handle & SLOT_MASK);
  twin.handle = 0;
}
