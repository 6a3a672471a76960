/**
 * Lets a program that polls for collisions see every hit. In Matter.js two bodies still overlap after the update in
 * which they meet; here they may have parted by then.
 */
import { reachOf } from '../../bridge/outline.js';
import { startPairs } from '../../bridge/pairs.js';

/** @typedef {import('clatter').Body} BodyType */
/** @typedef {import('clatter').Collision} CollisionType */
/** @typedef {import('../../bridge/engine-state.js').EngineState} EngineState */

/** @type {WeakMap<object, EngineState | CollisionType[]>} By an engine's state arrays. The list is made when polled. */
const lastHits = new WeakMap();
/** @type {CollisionType[]} */
const NONE = [];

/**
 * Forgets an engine's hits, and says whether the next poll may fetch them: not during an update.
 * @param {EngineState} engineState
 * @param {boolean} isReady
 */
export function resetHits(engineState, isReady) {
  if (engineState.worldTwin) lastHits.set(engineState.worldTwin.bodyTable.arrays, isReady ? engineState : NONE);
}

/**
 * @param {CollisionType} collision
 * @param {BodyType} body
 */
export const involves = ({ bodyA, bodyB, parentA, parentB }, body) =>
  body === bodyA || body === bodyB || body === parentA || body === parentB;

/** @param {CollisionType} collision */
function isStillNear({ supports, parentA, parentB }) {
  const { x, y } = /** @type {import('clatter').Vector} */ (supports[0]);
  return [parentA, parentB].every(
    (body) =>
      Math.max(Math.abs(body.position.x - x), Math.abs(body.position.y - y)) <= reachOf(body) + 2 * body.speed + 1,
  );
}

/**
 * The collisions of a body or part that started in the last update, unless either has been taken elsewhere since.
 * @param {BodyType} body
 */
export function bouncesOf(body) {
  const arrays = body.parent?._clatter?.arrays;
  let hits = arrays && lastHits.get(arrays);
  if (!arrays || !hits) return NONE;
  if (!Array.isArray(hits)) {
    hits = hits.worldTwin ? startPairs(hits.worldTwin, new Map(), 0, null).map(({ pair }) => pair.collision) : NONE;
    lastHits.set(arrays, hits);
  }
  return hits.filter((hit) => involves(hit, body) && isStillNear(hit));
}
