/** Implements `Matter.SAT`, which web/types/collision.d.ts declares and documents. */
import { Collision } from './collision.js';
import { typedAsPresent } from './internal/loose-types.js';

/** @type {typeof import('clatter').SAT} */
export const SAT = {
  collides(bodyA, bodyB) {
    return typedAsPresent(Collision.collides(bodyA, bodyB));
  },
};
