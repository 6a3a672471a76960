/**
 * Lets a program that polls for collisions see every hit. In Matter.js two bodies still overlap after the update in
 * which they meet; here they may have parted by then.
 */
import { reachOf } from '../../bridge/outline.js';
import { startPairs } from '../../bridge/pairs.js';

/** @typedef {import('../body.js').BodyType} BodyType */
/** @typedef {import('../collision.js').CollisionType} CollisionType */
/** @typedef {import('../../bridge/link.js').Link} Link */

/** @type {WeakMap<object, Link | CollisionType[]>} By the rows of an engine's bodies. The list is made when polled. */
const lastHits = new WeakMap();
/** @type {CollisionType[]} */
const NONE = [];

/**
 * Forgets an engine's hits, and says whether the next poll may fetch them: not during an update.
 * @param {Link} link
 * @param {boolean} isReady
 */
export function resetHits(link, isReady) {
  if (link.mirror) lastHits.set(link.mirror.ledger.page, isReady ? link : NONE);
}

/**
 * @param {CollisionType} collision
 * @param {BodyType} body
 */
export const involves = ({ bodyA, bodyB, parentA, parentB }, body) =>
  body === bodyA || body === bodyB || body === parentA || body === parentB;

/** @param {CollisionType} collision */
function isStillNear({ supports, parentA, parentB }) {
  const { x, y } = /** @type {import('../vector.js').VectorType} */ (supports[0]);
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
  const rows = body.parent?._clatter?.page;
  let hits = rows && lastHits.get(rows);
  if (!rows || !hits) return NONE;
  if (!Array.isArray(hits)) {
    hits = hits.mirror ? startPairs(hits.mirror, new Map(), 0, null).map(({ pair }) => pair.collision) : NONE;
    lastHits.set(rows, hits);
  }
  return hits.filter((hit) => involves(hit, body) && isStillNear(hit));
}
