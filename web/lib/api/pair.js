/** Two bodies, or parts, for as long as they touch. */
import { pairId, pairOf } from '../bridge/pairs.js';
import { ofType } from './internal/check.js';
import { ofKind } from './internal/common-check.js';
import { withSolverInsides } from './internal/solver-insides.js';

/** @typedef {import('./body.js').BodyType} BodyType */

/**
 * @typedef {object} PairType
 * @property {string} id See `Pair.id`.
 * @property {BodyType} bodyA The body or part with the lower id.
 * @property {BodyType} bodyB The other.
 * @property {import('./collision.js').CollisionType} collision The normal, depth and points.
 * @property {import('./contact.js').ContactType[]} contacts Two records, of which `contactCount` are in use.
 * @property {import('./contact.js').ContactType[]} activeContacts The ones in use.
 * @property {number} contactCount 1 or 2, and 0 once it has ended.
 * @property {number} separation The overlap, px.
 * @property {boolean} isActive Set to `false` in `collisionStart`, the bodies ignore each other in that update.
 * @property {boolean} isSensor Set to `true`, they pass through each other until the pair ends.
 * @property {number} timeCreated The engine's timestamp at its start.
 * @property {number} timeUpdated The same at its latest update.
 * @property {number} inverseMass The sum of the two bodies'.
 * @property {number} friction Set in `collisionStart`, it counts for that update.
 * @property {number} frictionStatic The greater of the two bodies'.
 * @property {number} restitution Set in `collisionStart`, it counts for that update.
 * @property {number} slop The greater of the two bodies'.
 */

export const Pair = {
  /**
   * Makes a pair from a collision.
   * @param {import('./collision.js').CollisionType} collision
   * @param {number} [timestamp]
   * @returns {PairType}
   */
  create(collision, timestamp = 0) {
    ofType('Pair.create', 'collision.bodyA', collision?.bodyA, 'body');
    return pairOf(collision, timestamp);
  },

  /**
   * Switches a pair on or off.
   * @param {PairType} pair
   * @param {boolean} isActive
   * @param {number} [timestamp]
   */
  setActive(pair, isActive, timestamp) {
    ofKind('Pair.setActive', 'pair', pair, 'object');
    pair.isActive = Boolean(isActive);
    if (isActive) pair.timeUpdated = timestamp ?? pair.timeUpdated;
    else pair.contactCount = 0;
  },

  /**
   * Gives the key of two bodies' pair in `engine.pairs.table`.
   * @param {BodyType} bodyA
   * @param {BodyType} bodyB
   * @returns {string}
   */
  id(bodyA, bodyB) {
    ofType('Pair.id', 'bodyA', bodyA, 'body');
    ofType('Pair.id', 'bodyB', bodyB, 'body');
    return pairId(bodyA, bodyB);
  },
};

withSolverInsides('Pair', Pair, ['update'], 'use Engine.update, or Collision.collides for two bodies');
