/** Implements `Matter.Constraint`, which web/types/constraint.d.ts declares and documents. */
import { anchorPoint, vetted, vettedPoint } from '../bridge/values.js';
import { ofType, vector, within } from './internal/check.js';
import { Common } from './internal/common-core.js';
import { withSolverInsides } from './internal/solver-insides.js';
import { coercedPoint, optionsOf } from './internal/lenient.js';
import { present } from './internal/operands.js';

/** @typedef {import('clatter').Body} BodyType */
/** @typedef {import('clatter').Vector} VectorType */
/** @typedef {import('clatter').Constraint} ConstraintType */
/** @typedef {import('clatter').IConstraintDefinition} ConstraintOptions */

const ENDS = /** @type {const} */ ([
  ['bodyA', 'pointA'],
  ['bodyB', 'pointB'],
]);

/**
 * @param {BodyType | null | undefined} body
 * @param {VectorType | null | undefined} point
 */
const worldPoint = (body, point) => ({
  x: (body?.position.x ?? 0) + (point?.x ?? 0),
  y: (body?.position.y ?? 0) + (point?.y ?? 0),
});

/** @param {ConstraintOptions} ends */
export function spanOf({ bodyA, pointA, bodyB, pointB }) {
  const [a, b] = [worldPoint(bodyA, pointA), worldPoint(bodyB, pointB)];
  return Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

/** @type {(caller: string, ends: ConstraintOptions, name: 'bodyA' | 'bodyB') => void} */
function checkBody(caller, ends, name) {
  if (ends[name]) ofType(caller, name, ends[name], 'body');
  else if (ends[name] !== undefined) ends[name] = null;
}

/** @type {(caller: string, ends: ConstraintOptions) => void} */
function checkBreakForce(caller, ends) {
  if (ends.breakForce !== undefined && ends.breakForce !== null)
    ends.breakForce = within(caller, 'breakForce', ends.breakForce, 0, Infinity);
}

/**
 * Checks a joint's bodies, anchors and break force, and gives a body with no anchor its centre.
 * @param {string} caller
 * @param {ConstraintOptions} ends
 */
export function checkEnds(caller, ends) {
  for (const [body, point] of ENDS) {
    checkBody(caller, ends, body);
    if (ends[point]) ends[point] = vector(caller, point, coercedPoint(ends[point]));
    else if (ends[body]) ends[point] = anchorPoint(0, 0);
  }
  checkBreakForce(caller, ends);
}

/**
 * The same for a constraint, which takes whatever Matter.js does, and mends a bad anchor.
 * @param {ConstraintType} constraint
 */
function checkLeniently(constraint) {
  for (const [body, point] of ENDS) {
    // An engine warns of an end that only looks like a body.
    if (!constraint[body]?.position) checkBody('Constraint.create', constraint, body);
    if (constraint[point]) vettedPoint(constraint, point, 0, 0);
    else if (constraint[body]) constraint[point] = anchorPoint(0, 0);
  }
  checkBreakForce('Constraint.create', constraint);
}

const INSIDES = /** @type {const} */ (['preSolveAll', 'solveAll', 'solve', 'postSolveAll']);
const ADVICE = 'add the constraint to a world and use Engine.update';

/** @type {typeof import('clatter').Constraint & Record<'_warming' | '_torqueDampen' | '_minLength', number>} */
export const Constraint = withSolverInsides('Constraint', INSIDES, ADVICE, {
  _warming: 0.4,
  _torqueDampen: 1,
  _minLength: 0.000001,

  create: function (options) {
    const given = optionsOf(options);
    const constraint = /** @type {ConstraintType} */ (Object.isExtensible(given) ? given : { ...given });
    Object.assign(constraint, {
      id: constraint.id || Common.nextId(),
      label: constraint.label || 'Constraint',
      type: 'constraint',
    });
    checkLeniently(constraint);
    const span = spanOf(constraint) || 0;
    const length =
      constraint.length === undefined ? span : vetted(constraint, 'length', constraint.length, -4e9, 4e9, span);
    constraint.length = length;
    /** @param {'stiffness' | 'damping' | 'angularStiffness'} name */
    const share = (name) =>
      vetted(constraint, name, constraint[name] || 0, name === 'stiffness' ? 0 : -Infinity, Infinity, 0);
    const stiffness = share('stiffness') || (length > 0 ? 1 : 0.7);
    const isPin = length === 0 && stiffness > 0.1;
    const render = {
      visible: true,
      lineWidth: 2,
      strokeStyle: '#ffffff',
      type: isPin ? 'pin' : stiffness < 0.9 ? 'spring' : 'line',
      anchors: !isPin,
    };
    return Object.assign(constraint, {
      stiffness,
      damping: share('damping'),
      angularStiffness: share('angularStiffness'),
      angleA: constraint.bodyA ? constraint.bodyA.angle : constraint.angleA,
      angleB: constraint.bodyB ? constraint.bodyB.angle : constraint.angleB,
      plugin: constraint.plugin ?? {},
      render: Common.extend(render, constraint.render),
    });
  },

  pointAWorld(constraint) {
    present('Constraint.pointAWorld', 'constraint', constraint, 'a constraint');
    return worldPoint(constraint.bodyA, constraint.pointA);
  },

  pointBWorld(constraint) {
    present('Constraint.pointBWorld', 'constraint', constraint, 'a constraint');
    return worldPoint(constraint.bodyB, constraint.pointB);
  },

  currentLength(constraint) {
    present('Constraint.currentLength', 'constraint', constraint, 'a constraint');
    return spanOf(constraint);
  },
});
