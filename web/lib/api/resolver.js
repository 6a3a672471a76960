/** Matter.js's contact solver. Only its resting threshold still has a meaning. */
import { withSolverInsides } from './internal/solver-insides.js';

export const Resolver = withSolverInsides(
  'Resolver',
  {
    /** In px a step. Faster impacts always bounce; slower ones do unless gravity would soon undo it. */
    _restingThresh: 2,
    _restingThreshTangent: Math.sqrt(6),
    _positionDampen: 0.9,
    _positionWarming: 0.8,
    _frictionNormalMultiplier: 5,
    _frictionMaxStatic: Number.MAX_VALUE,
  },
  ['preSolvePosition', 'solvePosition', 'postSolvePosition', 'preSolveVelocity', 'solveVelocity'],
  'use Engine.update, and edit pairs in a collisionStart listener',
);
