/** Joints follow a composite that is moved, turned or scaled. */
import { SIDES, changeAnchor, jointsOn, turnSince, turned } from '../../bridge/joint-anchors.js';
import { GROUND_NAMES, hasField } from '../../bridge/joint-fields.js';

/** @typedef {import('clatter').Body} BodyType */
/** @typedef {import('clatter').Joint} JointType */
/** @typedef {import('clatter').Vector} Point */

/** @type {(a: Point, b: Point) => number} */
const between = (a, b) => Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));

/** @type {(joint: JointType, keys: (typeof SIDES)[number]) => Point} Where an end is in the world. */
export function placeOf(joint, keys) {
  const { x, y } = turned(joint[keys.point] ?? { x: 0, y: 0 }, turnSince(joint, keys));
  const { position } = joint[keys.body] ?? {};
  return { x: x + (position?.x ?? 0), y: y + (position?.y ?? 0) };
}

/**
 * The rope that a joint's ends take up as they stand.
 * @param {JointType} joint
 */
export function ropeInUse(joint) {
  const [a, b] = SIDES.map((keys) => placeOf(joint, keys));
  const { kind, groundA, groundB, ratio = 1 } = joint;
  return kind === 'pulley' && groundA && groundB ? between(a, groundA) + ratio * between(b, groundB) : between(a, b);
}

/** @param {readonly import('clatter').Composite[]} composites */
const jointsIn = (composites) =>
  new Set(/** @type {JointType[]} */ (composites.flatMap(({ constraints }) => constraints)).filter((it) => it?.kind));

/**
 * Moves what holds the composites' joints to the world.
 * @param {readonly import('clatter').Composite[]} composites
 * @param {(point: Point) => Point} move
 * @param {number} [angle] By which that turns things.
 */
export function moveWorldEnds(composites, move, angle = 0) {
  for (const joint of jointsIn(composites)) {
    const names = [
      ...SIDES.flatMap((keys) => (joint[keys.body] ? [] : keys.point)),
      ...GROUND_NAMES.filter((name) => hasField(joint.kind, name)),
      ...(joint._point ? /** @type {const} */ (['point', '_point']) : []),
    ];
    for (const name of names) if (joint[name]) Reflect.set(joint, name, move(joint[name]));
    if (!angle || joint.bodyA) continue;
    Reflect.set(joint, 'referenceAngle', joint.referenceAngle + angle);
    if (joint.axis) Reflect.set(joint, 'axis', turned(joint.axis, angle));
  }
}

/**
 * Stretches the travel of a slider or a wheel.
 * @param {JointType} joint
 * @param {(offset: Point) => Point} stretch
 */
function stretchAxis(joint, stretch) {
  const { axis, limits, target } = joint;
  if (!axis) return;
  const turn = turnSince(joint, SIDES[0]);
  const { x, y } = turned(stretch(turned(axis, turn)), -turn);
  const length = between({ x, y }, { x: 0, y: 0 });
  const factor = length / between(axis, { x: 0, y: 0 });
  if (!(factor > 0)) return;
  Reflect.set(joint, 'axis', { x: x / length, y: y / length });
  if (target) Reflect.set(joint, 'target', target * factor);
  if (!limits) return;
  Reflect.set(joint, 'limits', { min: (limits.min ?? -Infinity) * factor, max: (limits.max ?? Infinity) * factor });
}

/**
 * Scales the joints of composites, and those that are anchored on their bodies.
 * @param {readonly import('clatter').Composite[]} composites
 * @param {Point} factors
 * @param {Point} about
 * @param {() => void} scaleBodies
 */
export function scaleJoints(composites, factors, about, scaleBodies) {
  /** @type {(offset: Point) => Point} */
  const stretch = ({ x, y }) => ({ x: x * factors.x, y: y * factors.y });
  const bodies = composites.flatMap((each) => each.bodies).flatMap((body) => body?.parts ?? []);
  const states = new Set(bodies.map((body) => body._clatter));
  const own = jointsIn(composites);
  const joints = [...new Set([...own, ...bodies.flatMap((body) => [...jointsOn(body)])])];
  const ropes = joints.map(ropeInUse);
  scaleBodies();
  moveWorldEnds(composites, ({ x, y }) => ({
    x: about.x + (x - about.x) * factors.x,
    y: about.y + (y - about.y) * factors.y,
  }));
  joints.forEach((joint, i) => {
    const scaled = SIDES.filter((keys) => {
      const body = joint[keys.body];
      return body ? states.has(body._clatter) : own.has(joint);
    });
    for (const keys of scaled) if (joint[keys.body]) changeAnchor(joint, keys, stretch);
    if (scaled.length < SIDES.length) return;
    stretchAxis(joint, stretch);
    const growth = ropes[i] > 0 ? ropeInUse(joint) / ropes[i] : Math.sqrt(Math.abs(factors.x * factors.y));
    if (joint.length) Reflect.set(joint, 'length', joint.length * growth);
  });
}
