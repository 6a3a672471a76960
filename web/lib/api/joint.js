/** Implements `Matter.Joint`, which web/types/constraint.d.ts declares and documents. */
import { AXES, JOINT_KINDS, KIND_FIELDS, KIND_FIELD_NAMES } from '../bridge/joint-fields.js';
import { finite, ofType, show, vector, within } from './internal/check.js';
import { Common } from './internal/common-core.js';
import { checkEnds, spanOf } from './constraint.js';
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

/**
 * @param {string} caller
 * @param {JointKind} kind
 * @param {JointOptions} given
 * @returns {JointType}
 */
function create(caller, kind, given) {
  const options = { ...optional(caller, 'options', given) };
  const [bodyA, bodyB] = [options.bodyA || null, options.bodyB || null];
  if (kind !== 'rope' || !bodyA) ofType(caller, 'bodyB', bodyB, 'body');
  if (bodyA) ofType(caller, 'bodyA', bodyA, 'body');
  if (bodyA === bodyB) throw new RangeError(`${caller}: bodyA and bodyB must be different bodies`);
  if (kind !== 'rope' && bodyB) {
    if (!options.pointA || !options.pointB) {
      const { x, y } = vector(caller, 'point', options.point ?? bodyB.position);
      options.pointA ??= { x: x - (bodyA?.position.x ?? 0), y: y - (bodyA?.position.y ?? 0) };
      options.pointB ??= { x: x - bodyB.position.x, y: y - bodyB.position.y };
    }
    checkEnds(caller, options);
    options.point = { x: bodyB.position.x + options.pointB.x, y: bodyB.position.y + options.pointB.y };
    options._point = { ...options.point };
  } else {
    checkEnds(caller, options);
    vector(caller, 'pointA', options.pointA);
    vector(caller, 'pointB', options.pointB);
  }
  const axis = AXES[kind];
  if (axis) options.axis = unit(caller, options.axis ?? axis);
  for (const name of KIND_FIELD_NAMES) {
    const { defaults, least, greatest } = KIND_FIELDS[name];
    if (kind in defaults) options[name] = within(caller, name, options[name] ?? defaults[kind], least, greatest);
  }
  const angleA = finite(caller, 'angleA', options.angleA ?? bodyA?.angle ?? 0);
  const angleB = finite(caller, 'angleB', options.angleB ?? bodyB?.angle ?? 0);
  const render = {
    visible: true,
    lineWidth: 2,
    strokeStyle: '#ffffff',
    type: kind === 'rope' ? 'line' : 'pin',
    anchors: true,
  };
  return /** @type {JointType} */ ({
    ...options,
    id: options.id ?? Common.nextId(),
    type: 'constraint',
    kind,
    label: options.label ?? `${kind[0].toUpperCase()}${kind.slice(1)} Joint`,
    bodyA,
    bodyB,
    angleA,
    angleB,
    referenceAngle: finite(caller, 'referenceAngle', options.referenceAngle ?? angleB - angleA),
    length: kind === 'rope' ? within(caller, 'length', options.length ?? spanOf(options), 0, 4e9) : 0,
    stiffness: 1,
    damping: 0,
    angularStiffness: 0,
    limits: limitsOf(caller, options),
    motor: motorOf(caller, kind, options),
    collideConnected: Boolean(options.collideConnected),
    breakForce: options.breakForce ?? Infinity,
    plugin: options.plugin ?? {},
    render: Common.extend(render, options.render),
  });
}

/**
 * Adds `Joint.hinge` and its like, one for each kind.
 * @param {Omit<typeof import('clatter').Joint, JointKind>} module
 */
function withMakers(module) {
  /** @type {(kind: JointKind) => [JointKind, (options: JointOptions) => JointType]} */
  const entryOf = (kind) => [kind, (options) => create(`Joint.${kind}`, kind, options)];
  const makers = /** @type {Record<JointKind, ReturnType<typeof entryOf>[1]>} */ (
    Object.fromEntries(JOINT_KINDS.map(entryOf))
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
});
