/** Implements `Matter.Pair`, which web/types/collision.d.ts declares and documents. */
import { pairId, pairOf } from '../bridge/pairs.js';
import { ofType } from './internal/check.js';
import { ofKind } from './internal/common-check.js';
import { withSolverInsides } from './internal/solver-insides.js';

const INSIDES = /** @type {const} */ (['update']);
const ADVICE = 'use Engine.update, or Collision.collides for two bodies';

/** @type {typeof import('clatter').Pair} */
export const Pair = /* @__PURE__ */ withSolverInsides('Pair', INSIDES, ADVICE, {
  create(collision, timestamp = 0) {
    ofType('Pair.create', 'collision.bodyA', collision?.bodyA, 'body');
    return pairOf(collision, timestamp);
  },

  setActive(pair, isActive, timestamp) {
    ofKind('Pair.setActive', 'pair', pair, 'object');
    pair.isActive = Boolean(isActive);
    if (isActive) pair.timeUpdated = timestamp ?? pair.timeUpdated;
    else pair.contactCount = 0;
  },

  id(bodyA, bodyB) {
    ofType('Pair.id', 'bodyA', bodyA, 'body');
    ofType('Pair.id', 'bodyB', bodyB, 'body');
    return pairId(bodyA, bodyB);
  },
});
