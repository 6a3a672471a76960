/** Keeps the list of twins in step with the bodies that a world holds. */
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
  if (bodies === mirror.bodies) return;
  if (bodies.length > MAX_BODIES) throw new RangeError(`Engine.update: a world holds at most ${MAX_BODIES} bodies`);
  const { twins: old, twinBodies: oldBodies, twinOf } = mirror;
  const kept = new Uint8Array(old.length);
  /** @type {Map<BodyTwin, number> | undefined} */
  let places;
  /** @type {BodyTwin[]} */
  const twins = [];
  /** @type {BodyType[]} */
  const twinBodies = [];
  for (let i = 0, next = 0; i < bodies.length; i++) {
    const body = bodies[i];
    // The list mostly runs as it did, which saves fetching each body or its twin.
    let at = next < old.length && Object.is(oldBodies[next], body) ? next : -1;
    if (at < 0) {
      if (!isBody(body)) {
        warnOnce(
          mirror,
          'bodies',
          `Engine.update: ${show(body)} in a composite's bodies is not a body, and is skipped`,
        );
        continue;
      }
      const twin = twinOf.get(stateOf(body));
      if (!twin) {
        if (isPaused) continue;
        twins.push(arrive(mirror, body));
        twinBodies.push(body);
        continue;
      }
      at = places ? -1 : old.indexOf(twin, next);
      if (at < 0) at = (places ??= new Map(old.map((each, place) => [each, place]))).get(twin) ?? -1;
      if (at >= 0 && twin.body !== body) reseat(mirror, twin, body);
    }
    if (at < 0 || kept[at]) continue;
    kept[at] = 1;
    next = at + 1;
    twins.push(old[at]);
    twinBodies.push(body);
  }
  for (let at = kept.indexOf(0); at >= 0; at = kept.indexOf(0, at + 1)) depart(mirror, old[at], isPaused);
  Object.assign(mirror, { twins, twinBodies, bodies: isPaused ? twinBodies : bodies, bodiesChanged: true });
}

/**
 * @param {Mirror} mirror
 * @param {BodyType} body
 */
function arrive({ twinOf, arrivals }, body) {
  const twin = new BodyTwin(body, stateOf(body));
  twinOf.set(twin.state, twin);
  arrivals.push(twin);
  return twin;
}

/**
 * The world now lists the same body through a proxy, or no longer does.
 * @param {Mirror} mirror
 * @param {BodyTwin} twin
 * @param {BodyType} body
 */
function reseat({ ledger }, twin, body) {
  twin.body = body;
  if (twin.handle) ledger.seat(twin, twin.handle & SLOT_MASK);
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
