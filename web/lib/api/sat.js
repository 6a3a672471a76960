/** Implements `Matter.SAT`, which web/types/collision.d.ts declares and documents. */
import { warnOnce } from '../bridge/values.js';
import { Collision } from './collision.js';
import { typedAsPresent } from './internal/loose-types.js';

/** A program for Matter.js 0.17 or earlier is about to throw, and nothing tells it from a later one. */
const MISS_IS_NULL =
  'SAT.collides gives null for a miss, as from Matter.js 0.18 on. If your program reads .collided, run this first: ' +
  'Matter.SAT.collides = (a, b) => Matter.Collision.collides(a, b) ?? Matter.Collision.create(a, b)';

/** @type {typeof import('clatter').SAT} */
export const SAT = {
  collides(bodyA, bodyB) {
    const collision = Collision.collides(bodyA, bodyB);
    if (!collision) warnOnce(SAT, 'miss', MISS_IS_NULL);
    return typedAsPresent(collision);
  },
};
