/** What pair objects know that wasm does not, in bytes. */
import { pushSensorEdits, refreshPairs } from '../../../bridge/pairs.js';
import { pairId } from '../../../bridge/tracked-pair.js';
import { finite, index, list, record } from './format.js';
import { at } from './read.js';

/** @typedef {import('../../../bridge/world-twin.js').WorldTwin} WorldTwin */

const ROLES = /** @type {const} */ (['bodyA', 'bodyB', 'parentA', 'parentB']);

export const PAIRS = record({
  /** In the order of their making: each time, followed by its serials. */
  made: list(list(finite)),
  started: list(index),
  /** Their `isSensor` was just written. */
  flipped: list(index),
  /** A compound's pair may outlive the part that it names. Each is a serial, a sign, and the bodies in their roles. */
  named: list(list(index)),
});

/**
 * @param {import('./write.js').Writer} writer
 * @param {NonNullable<WorldTwin['pairs']>} pairs
 * @param {import('clatter').Pair[]} started
 */
export function describePairs(writer, pairs, started) {
  const starters = new Set(started);
  /** @type {ReturnType<typeof PAIRS>} */
  const found = { made: [], started: [], flipped: [], named: [] };
  for (const [serial, tracked] of pairs) {
    const { pair, isSensor, sign, bodyA, bodyB, parentA, parentB } = tracked;
    const time = Number.isFinite(pair.timeCreated) ? pair.timeCreated : 0;
    if (found.made.at(-1)?.[0] !== time) found.made.push([time]);
    found.made[found.made.length - 1].push(serial);
    if (starters.has(pair)) found.started.push(serial);
    if (pair.isSensor !== isSensor) found.flipped.push(serial);
    if (bodyA !== parentA || bodyB !== parentB || parentA._clatter.layout || parentB._clatter.layout)
      found.named.push([serial, sign, ...ROLES.map((role) => writer.bodyIndex(tracked[role]))]);
  }
  return found;
}

/**
 * Returns the pairs that started in the last update.
 * @param {WorldTwin} worldTwin
 * @param {ReturnType<typeof PAIRS>} saved
 * @param {import('clatter').Body[]} bodies
 * @param {string} place
 */
export function resumePairs(worldTwin, { made, started, flipped, named }, bodies, place) {
  refreshPairs(worldTwin, worldTwin.timestamp);
  const pairs = /** @type {NonNullable<WorldTwin['pairs']>} */ (worldTwin.pairs);
  const found = (/** @type {number[]} */ serials) => serials.flatMap((serial) => pairs.get(serial) ?? []);
  for (const [time, ...serials] of made) {
    for (const tracked of found(serials)) {
      tracked.pair.timeCreated = time;
      pairs.delete(tracked.serial);
      pairs.set(tracked.serial, tracked);
    }
  }
  for (const [serial, sign, ...indices] of named) {
    for (const tracked of found([serial])) {
      ROLES.forEach((role, i) => (tracked[role] = at(bodies, indices[i], place)));
      const { bodyA, bodyB } = tracked;
      Object.assign(tracked.pair, { bodyA, bodyB, id: pairId(bodyA, bodyB) });
      tracked.sign = sign < 0 ? -1 : 1;
    }
  }
  for (const { pair } of found(flipped)) pair.isSensor = !pair.isSensor;
  pushSensorEdits(worldTwin, pairs);
  return found(started).map(({ pair }) => pair);
}
