import { Collision } from './collision.js';

/** @typedef {import('./body.js').BodyType} BodyType */

/** The old home of `Collision.collides`. */
export const SAT = {
  /**
   * The same as `Collision.collides`.
   * @param {BodyType} bodyA
   * @param {BodyType} bodyB
   */
  collides(bodyA, bodyB) {
    return Collision.collides(bodyA, bodyB);
  },
};
