/** Implements `Matter.Resolver`, which web/types/collision.d.ts declares and documents. */
import { withSolverInsides } from './internal/solver-insides.js';

/**
 * @typedef {'_restingThresh' | '_restingThreshTangent' | '_positionDampen' | '_positionWarming'
 *   | '_frictionNormalMultiplier' | '_frictionMaxStatic'} Constant
 */

const INSIDES = /** @type {const} */ ([
  'preSolvePosition',
  'solvePosition',
  'postSolvePosition',
  'preSolveVelocity',
  'solveVelocity',
]);
const ADVICE = 'use Engine.update, and edit pairs in a collisionStart listener';

/** @type {typeof import('clatter').Resolver & Record<Constant, number>} */
export const Resolver = withSolverInsides('Resolver', INSIDES, ADVICE, {
  /** In px a step. Faster impacts always bounce; slower ones do unless gravity would soon undo it. */
  _restingThresh: 2,
  _restingThreshTangent: Math.sqrt(6),
  _positionDampen: 0.9,
  _positionWarming: 0.8,
  _frictionNormalMultiplier: 5,
  _frictionMaxStatic: Number.MAX_VALUE,
});
