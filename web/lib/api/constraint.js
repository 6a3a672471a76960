/** Rods, springs and pins between two bodies, or between a body and a point. */
import { anchorPoint } from '../bridge/values.js';
import { ofType, vector, within } from './internal/check.js';
import { Common } from './common.js';
import { withSolverInsides } from './internal/solver-insides.js';
import { optional } from './internal/vector-check.js';

/** @typedef {import('./body.js').BodyType} BodyType */
/** @typedef {import('./vector.js').VectorType} VectorType */

/**
 * @typedef {object} ConstraintType
 * @property {number} id Unique among bodies, constraints and composites.
 * @property {'constraint'} type Always `'constraint'`.
 * @property {string} label A name for the program's own use.
 * @property {BodyType | null} [bodyA] The first body, if that end is on one.
 * @property {BodyType | null} [bodyB] The second.
 * @property {VectorType | null} pointA An offset from `bodyA` in world axes, which turns with it; or a world point.
 * @property {VectorType | null} pointB The same for `bodyB`.
 * @property {number} [angleA] The angle of `bodyA` for which `pointA` holds.
 * @property {number} [angleB] The same for `bodyB`.
 * @property {number} length The distance that it keeps, px.
 * @property {number} stiffness From 0 to 1; 0.5 and above is rigid.
 * @property {number} damping From 0 to 1.
 * @property {number} angularStiffness From 0 to 1: how little it turns its bodies.
 * @property {number} [breakForce] Under a greater load it leaves the world, and the engine fires `jointBreak`.
 * @property {Record<string, unknown>} plugin Room for plugins' data.
 * @property {{ visible: boolean, lineWidth: number, strokeStyle: string, type: string, anchors: boolean }} render How Render draws it.
 * @property {boolean} [isMouse] It acts after the other springs, as a `MouseConstraint`'s does.
 * @property {import('../bridge/joint-twins.js').JointTwin} [_clatter]
 */

/** @typedef {Partial<Omit<ConstraintType, 'render'>> & { render?: Partial<ConstraintType['render']> }} ConstraintOptions */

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

/**
 * Checks a constraint's or a joint's bodies, anchors and break force, and gives a body with no anchor its centre.
 * @param {string} caller
 * @param {ConstraintOptions} ends
 */
export function checkEnds(caller, ends) {
  for (const [body, point] of /** @type {const} */ ([
    ['bodyA', 'pointA'],
    ['bodyB', 'pointB'],
  ])) {
    if (ends[body]) ofType(caller, body, ends[body], 'body');
    else if (ends[body] !== undefined) ends[body] = null;
    if (ends[point]) ends[point] = vector(caller, point, ends[point]);
    else if (ends[body]) ends[point] = anchorPoint(0, 0);
  }
  if (ends.breakForce !== undefined && ends.breakForce !== null)
    ends.breakForce = within(caller, 'breakForce', ends.breakForce, 0, Infinity);
}

export const Constraint = {
  _warming: 0.4,
  _torqueDampen: 1,
  _minLength: 0.000001,

  /**
   * Makes a constraint out of its options object. Its length is by default the present distance.
   * @param {ConstraintOptions} options
   * @returns {ConstraintType}
   */
  create(options) {
    const caller = 'Constraint.create';
    const given = optional(caller, 'options', options);
    const constraint = /** @type {ConstraintType} */ (options && Object.isExtensible(given) ? given : { ...given });
    checkEnds(caller, constraint);
    const length = (constraint.length = within(caller, 'length', constraint.length ?? spanOf(constraint), 0, 4e9));
    const share = (/** @type {'stiffness' | 'damping' | 'angularStiffness'} */ name) =>
      within(caller, name, constraint[name] ?? 0, 0, Infinity);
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
      id: constraint.id || Common.nextId(),
      label: constraint.label || 'Constraint',
      type: 'constraint',
      stiffness,
      damping: share('damping'),
      angularStiffness: share('angularStiffness'),
      angleA: constraint.bodyA ? constraint.bodyA.angle : constraint.angleA,
      angleB: constraint.bodyB ? constraint.bodyB.angle : constraint.angleB,
      plugin: constraint.plugin ?? {},
      render: Common.extend(render, constraint.render),
    });
  },

  /**
   * Gives the first end's place in the world.
   * @param {ConstraintType} constraint
   * @returns {VectorType}
   */
  pointAWorld(constraint) {
    ofType('Constraint.pointAWorld', 'constraint', constraint, 'constraint');
    return worldPoint(constraint.bodyA, constraint.pointA);
  },

  /**
   * Gives the second end's place in the world.
   * @param {ConstraintType} constraint
   * @returns {VectorType}
   */
  pointBWorld(constraint) {
    ofType('Constraint.pointBWorld', 'constraint', constraint, 'constraint');
    return worldPoint(constraint.bodyB, constraint.pointB);
  },

  /**
   * Gives the distance between the two ends.
   * @param {ConstraintType} constraint
   * @returns {number}
   */
  currentLength(constraint) {
    ofType('Constraint.currentLength', 'constraint', constraint, 'constraint');
    return spanOf(constraint);
  },
};

withSolverInsides(
  'Constraint',
  Constraint,
  ['preSolveAll', 'solveAll', 'solve', 'postSolveAll'],
  'add the constraint to a world and use Engine.update',
);
