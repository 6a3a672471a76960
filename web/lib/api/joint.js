/** Implements `Matter.Joint`, which web/types/constraint.d.ts declares and documents. */
import { withAccessors } from '../bridge/joint-accessors.js';
import { SIDES, noteAnchor, turnSince, turned } from '../bridge/joint-anchors.js';
import { AXES, GROUND_NAMES, JOINT_KINDS, KIND_FIELDS, KIND_FIELD_NAMES } from '../bridge/joint-fields.js';
import { warnOnce } from '../bridge/values.js';
import { finite, ofType, show, vector, within } from './internal/check.js';
import { Common } from './internal/common-core.js';
import { placeOf, ropeInUse } from './internal/composite-joints.js';
import { checkEnds } from './constraint.js';
import { optional } from './internal/vector-check.js';

/** @typedef {import('clatter').Vector} VectorType */
/** @typedef {import('clatter').Joint} JointType */
/** @typedef {JointType['kind']} JointKind */
/** @typedef {import('clatter').Options<JointType>} JointOptions */

/**
 * @param {string} caller
 * @param {JointOptions} options
 */
function limitsOf(caller, { limits }) {
  if (!limits) return null;
  const given = optional(caller, 'limits', limits);
  const min = within(caller, 'limits.min', given.min ?? -Infinity, -Infinity, 1e9);
  return { min, max: within(caller, 'limits.max', given.max ?? Infinity, Math.max(min, -1e9), Infinity) };
}

/**
 * @param {string} caller
 * @param {JointKind} kind
 * @param {JointOptions} options
 */
function motorOf(caller, kind, { motor }) {
  if (!motor) return null;
  const given = optional(caller, 'motor', motor);
  const [strength, other] =
    kind === 'slider'
      ? /** @type {const} */ (['maxForce', 'maxTorque'])
      : /** @type {const} */ (['maxTorque', 'maxForce']);
  if (given[other] !== undefined)
    throw new TypeError(`${caller}: the motor of a ${kind} takes ${strength}, not ${other}`);
  return {
    speed: within(caller, 'motor.speed', given.speed ?? 0, -1e6, 1e6),
    [strength]: within(caller, `motor.${strength}`, given[strength] ?? Infinity, 0, Infinity),
  };
}

/**
 * @param {string} caller
 * @param {VectorType} axis
 */
function unit(caller, axis) {
  const { x, y } = vector(caller, 'axis', axis);
  const length = Math.sqrt(x * x + y * y);
  if (length < 1e-9) throw new RangeError(`${caller}: axis must have a direction, and is ${x}, ${y}`);
  // One that is already a unit keeps its bits, so that a saved joint loads as it was.
  return Math.abs(length - 1) < 1e-12 ? { x, y } : { x: x / length, y: y / length };
}

/** @type {(body: import('clatter').Body | null) => number} A part turns with its parent, whatever its own `angle` says. */
const angleOf = (body) => (body?.parent ?? body)?.angle ?? 0;

/**
 * Checks the bodies, and fills in the anchors.
 * @param {string} caller
 * @param {JointKind} kind
 * @param {JointOptions} options
 */
function takeEnds(caller, kind, options) {
  const { bodyA, bodyB } = options;
  const isRope = kind === 'rope' || kind === 'pulley';
  if (!isRope || !bodyA) ofType(caller, 'bodyB', bodyB, 'body');
  if (bodyA || kind === 'gear') ofType(caller, 'bodyA', bodyA, 'body');
  if (bodyA === bodyB) throw new RangeError(`${caller}: bodyA and bodyB must be different bodies`);
  if (isRope || kind === 'gear' || !bodyB) {
    checkEnds(caller, options);
    vector(caller, 'pointA', options.pointA);
    vector(caller, 'pointB', options.pointB);
    return;
  }
  if (!options.pointA || !options.pointB) {
    const { x, y } = vector(caller, 'point', options.point ?? bodyB.position);
    options.pointA ??= { x: x - (bodyA?.position.x ?? 0), y: y - (bodyA?.position.y ?? 0) };
    options.pointB ??= { x: x - bodyB.position.x, y: y - bodyB.position.y };
  }
  checkEnds(caller, options);
  options.point = { x: bodyB.position.x + options.pointB.x, y: bodyB.position.y + options.pointB.y };
  options._point = { x: options.point.x, y: options.point.y };
}

/**
 * Checks the fields that only some kinds have, and fills in their defaults.
 * @param {string} caller
 * @param {JointKind} kind
 * @param {JointOptions} options
 */
function takeKindFields(caller, kind, options) {
  const axis = AXES[kind];
  if (axis) options.axis = unit(caller, options.axis ?? axis);
  for (const name of KIND_FIELD_NAMES) {
    const { defaults, least, greatest, leastFor } = KIND_FIELDS[name];
    if (kind in defaults)
      options[name] = within(caller, name, options[name] ?? defaults[kind], leastFor[kind] ?? least, greatest);
  }
  if (kind === 'pulley') for (const name of GROUND_NAMES) options[name] = { ...vector(caller, name, options[name]) };
  if (kind in KIND_FIELDS.hertz.defaults) return;
  for (const name of /** @type {const} */ (['hertz', 'limits', 'motor'])) {
    if (options[name])
      warnOnce(Joint, `${kind} ${name}`, `${caller}: a ${kind} ignores ${name}; hinges, sliders and wheels take it`);
  }
}

/**
 * A copy with room for the fields that every joint has. Adding fields to a bare spread costs V8 a hidden class each.
 * @param {JointOptions} given
 * @returns {JointOptions}
 */
function blankCopy(given) {
  const _ = undefined;
  // prettier-ignore
  return { id: _, type: _, kind: _, label: _, bodyA: _, bodyB: _, pointA: _, pointB: _, point: _, _point: _, angleA: _,
    angleB: _, referenceAngle: _, length: _, stiffness: _, damping: _, angularStiffness: _, limits: _, motor: _,
    collideConnected: _, breakForce: _, plugin: _, render: _, ...given };
}

/**
 * @param {string} caller
 * @param {JointKind} kind
 * @param {JointOptions} given
 * @returns {JointType}
 */
function create(caller, kind, given) {
  const options = blankCopy(optional(caller, 'options', given));
  const [bodyA, bodyB] = [(options.bodyA ||= null), (options.bodyB ||= null)];
  const { length } = options;
  const showsAnchors = Boolean(options.pointA || options.pointB);
  takeEnds(caller, kind, options);
  takeKindFields(caller, kind, options);
  const angleA = finite(caller, 'angleA', options.angleA ?? angleOf(bodyA));
  const angleB = finite(caller, 'angleB', options.angleB ?? angleOf(bodyB));
  const render = {
    visible: true,
    lineWidth: 2,
    strokeStyle: '#ffffff',
    type: kind === 'rope' || kind === 'pulley' ? 'line' : 'pin',
    anchors: true,
  };
  const values = /** @type {JointType} */ (options);
  Object.assign(values, {
    id: options.id ?? Common.nextId(),
    type: 'constraint',
    kind,
    label: options.label ?? `${kind[0].toUpperCase()}${kind.slice(1)} Joint`,
    bodyA,
    bodyB,
    angleA,
    angleB,
    referenceAngle: finite(caller, 'referenceAngle', options.referenceAngle ?? angleB - angleA),
    length: 0,
    stiffness: 1,
    damping: 0,
    angularStiffness: 0,
    limits: limitsOf(caller, options),
    motor: motorOf(caller, kind, options),
    collideConnected: Boolean(options.collideConnected ?? kind === 'pulley'),
    breakForce: options.breakForce ?? Infinity,
    plugin: options.plugin ?? {},
    render: Common.extend(render, options.render),
  });
  if (kind === 'rope' || kind === 'pulley')
    values.length = within(caller, 'length', length ?? ropeInUse(values), 0, 4e9);
  const joint = withAccessors(values, showsAnchors);
  noteAnchor(joint, bodyA);
  noteAnchor(joint, bodyB);
  return joint;
}

/**
 * Adds `Joint.hinge` and its like, one for each kind.
 * @param {Omit<typeof import('clatter').Joint, JointKind>} module
 */
function withMakers(module) {
  /** @type {(kind: JointKind) => [JointKind, (options: JointOptions) => JointType]} */
  const entryOf = (kind) => [kind, create.bind(null, `Joint.${kind}`, kind)];
  const makers = /** @type {Pick<typeof import('clatter').Joint, JointKind>} */ (
    /** @type {unknown} */ (Object.fromEntries(JOINT_KINDS.map(entryOf)))
  );
  return { ...module, ...makers };
}

/** @type {typeof import('clatter').Joint} */
export const Joint = /* @__PURE__ */ withMakers({
  create(options) {
    if (JOINT_KINDS.includes(options?.kind)) return create('Joint.create', options.kind, options);
    throw new RangeError(`Joint.create: kind must be one of ${JOINT_KINDS.join(', ')}, not ${show(options?.kind)}`);
  },

  getForce(joint) {
    ofType('Joint.getForce', 'joint', joint, 'constraint');
    return joint._clatter?.force() ?? 0;
  },

  getTorque(joint) {
    ofType('Joint.getTorque', 'joint', joint, 'constraint');
    return joint._clatter?.torque() ?? 0;
  },

  getAngle(joint) {
    ofType('Joint.getAngle', 'joint', joint, 'constraint');
    return angleOf(joint.bodyB) - angleOf(joint.bodyA) - (joint.referenceAngle ?? 0);
  },

  getTravel(joint) {
    ofType('Joint.getTravel', 'joint', joint, 'constraint');
    if (!joint.axis) return ropeInUse(joint);
    const [a, b] = SIDES.map((keys) => placeOf(joint, keys));
    const { x, y } = turned(unit('Joint.getTravel', joint.axis), turnSince(joint, SIDES[0]));
    return (b.x - a.x) * x + (b.y - a.y) * y;
  },
});
