/** Keeps each constraint's and joint's twin in wasm in step with its plain fields. */
import { cos, sin } from '../wasm/trig.js';
import { CLT, JOINT_OPTIONS, JOINT_RANGES } from '../wasm/layouts.js';
import { checked, defaultOptions } from '../wasm/world.js';
import { stateOf } from './fields.js';
import { SIDES, noteAnchor, turned } from './joint-anchors.js';
import {
  GROUND_FIELDS,
  GROUND_NAMES,
  KIND_FIELDS,
  KIND_FIELD_NAMES,
  KIND_NUMBERS,
  hasField,
  mapKindFields,
} from './joint-fields.js';
import { LastSeenJoints } from './last-seen-joints.js';
import {
  FORCE_SCALE,
  Hidden,
  hide,
  isBody,
  isSame,
  show,
  vetted,
  vettedPoint,
  warnOfField,
  warnOnce,
} from './values.js';
import { addKnot, dropLooseKnots, isKnot } from './knots.js';

/** @typedef {import('clatter').Body} BodyType */
/** @typedef {import('clatter').Joint} JointType */
/** @typedef {import('./world-twin.js').WorldTwin} WorldTwin */
/** @typedef {import('clatter').Constraint & Partial<import('clatter').Joint>} AnyConstraint */

/** The numeric fields, with their ranges. */
const RANGES = /** @type {const} */ ({
  length: [JOINT_RANGES.length.least, JOINT_RANGES.length.greatest],
  stiffness: [0, Infinity],
  damping: [-Infinity, Infinity],
  angularStiffness: [-Infinity, Infinity],
  breakForce: [0, Infinity],
  referenceAngle: [-1e15, 1e15],
});

const NAMES = Object.keys(RANGES);
const KIND_DEFAULTS = { ...mapKindFields(({ usual }) => usual), breakTorque: Infinity };

/** One end as last seen. `x`, `y` is the anchor in world axes at `angle`, and `localX`, `localY` at angle 0. */
const newEnd = () => ({
  body: /** @type {BodyType | null | undefined} */ (undefined),
  x: NaN,
  y: NaN,
  angle: NaN,
  localX: 0,
  localY: 0,
  /** The anchor turns with the body, and must be written back after each step. */
  turns: false,
});

/** What one wasm world has been told of a constraint. */
export class JointTwin extends Hidden {
  /**
   * @param {AnyConstraint} constraint
   * @param {WorldTwin} worldTwin
   */
  constructor(constraint, worldTwin) {
    super();
    this.constraint = constraint;
    this.a = newEnd();
    this.b = newEnd();
    /** Comparing the few fields of a plain constraint is not enough. */
    this.needsFullSync = true;
    /** An anchor or the axis must be written back after each step. */
    this.turns = false;
    /** The last good values. */
    this.lastGood = {
      length: 0,
      stiffness: 1,
      damping: 0,
      angularStiffness: 0,
      breakForce: Infinity,
      referenceAngle: 0,
      ...KIND_DEFAULTS,
    };

    this.axis = { x: NaN, y: NaN, localX: 1, localY: 0 };
    /** The `clt_joint_options` last sent. Replaced, never changed. */
    this.def = /** @type {number[]} */ ([]);
    /** 0 while it holds nothing. */
    this.handle = 0;
    this.worldTwin = worldTwin;
  }

  /** The load in the last step, in Matter's units. */
  force() {
    const { call, address } = this.worldTwin.world;
    return Math.max(0, call.clt_joint_force(address, this.handle)) / FORCE_SCALE;
  }

  torque() {
    return this.worldTwin.world.jointTorque(this.handle) / FORCE_SCALE;
  }
}

/**
 * @param {WorldTwin} worldTwin
 * @param {JointTwin} twin
 */
function release({ world }, twin) {
  if (twin.handle) world.call.clt_joint_remove(world.address, twin.handle);
  twin.handle = 0;
}

/**
 * @param {WorldTwin} worldTwin
 * @param {WorldTwin['constraints']} constraints
 */
function pushMembership(worldTwin, constraints) {
  const leaving = new Map(worldTwin.joints.map((twin) => [twin.constraint, twin]));
  const joints = [];
  for (const constraint of /** @type {Set<AnyConstraint>} */ (new Set(constraints))) {
    if (constraint?.type === 'constraint')
      joints.push(leaving.get(constraint) ?? hide(constraint, new JointTwin(constraint, worldTwin)));
    else
      warnOnce(
        worldTwin,
        'constraints',
        `Engine.update: ${show(constraint)} in a composite's constraints is not a constraint, and is skipped`,
      );
    leaving.delete(constraint);
  }
  for (const twin of leaving.values()) release(worldTwin, twin);
  worldTwin.joints = joints;
  worldTwin.lastSeenJoints = null;
  worldTwin.constraints = constraints;
}

const DEFAULTS = defaultOptions(JOINT_RANGES);
const def = DEFAULTS.slice();
const CENTRE = { x: 0, y: 0 };

/**
 * Writes one end into `def`. False if the end is missing, or on a moving body that has left the world.
 * @param {WorldTwin} worldTwin
 * @param {JointTwin} twin
 * @param {0 | 1} side
 * @param {boolean} isPaused
 */
function describeEnd(worldTwin, twin, side, isPaused) {
  const { constraint } = twin;
  const keys = SIDES[side];
  const end = side ? twin.b : twin.a;
  if (constraint[keys.body] && !isBody(constraint[keys.body])) {
    warnOfField(constraint, keys.body, constraint[keys.body]);
    if (!Reflect.set(constraint, keys.body, end.body ?? null)) return false;
  }
  const body = constraint[keys.body] || null;
  if (!body && !constraint[keys.point]) return false;
  const { x, y } = constraint[keys.point]
    ? vettedPoint(constraint, keys.point, end.x || 0, end.y || 0)
    : { x: 0, y: 0 };
  const state = body && stateOf(body);
  const root = state?.parent ?? state;
  let bodyTwin = root && worldTwin.twinOf.get(root);
  if (root && !bodyTwin && !isPaused && isKnot(root)) bodyTwin = addKnot(worldTwin, root);
  const handle = bodyTwin?.handle || 0;
  // As in Matter.js, a constraint's anchor keeps its direction on a static body, and when it cannot be written to.
  const isFixed =
    root?.props.isStatic || ((x || y) && (Object.isFrozen(constraint[keys.point]) || Object.isFrozen(constraint)));
  const turns = Boolean(root && root === state && (constraint.kind || !isFixed));
  // An anchor at the centre is not written back, so its angle is out of date.
  const isUnturned = end.body === constraint[keys.body] && !end.turns && constraint[keys.angle] === end.angle;
  const angle = vetted(
    constraint,
    keys.angle,
    isUnturned || !turns ? (root?.angle ?? 0) : (constraint[keys.angle] ?? root?.angle),
    -1e15,
    1e15,
    0,
  );
  const isNew =
    end.body !== constraint[keys.body] || x !== end.x || y !== end.y || constraint[keys.angle] !== end.angle;
  if (root && state && (isNew || (!turns && root === state))) {
    const [c, s] = [cos(angle), sin(angle)];
    end.localX = x * c + y * s;
    end.localY = y * c - x * s;
  }
  if (constraint.kind && end.body !== constraint[keys.body]) noteAnchor(/** @type {JointType} */ (constraint), body);
  const placement = root !== state && root?.layout?.find(({ part }) => part === state);
  const part = root && placement ? turned(placement, root.twist) : CENTRE;
  Object.assign(end, {
    body: constraint[keys.body],
    x,
    y,
    angle: constraint[keys.angle],
    turns: turns && Boolean(x || y || constraint.kind),
  });
  twin.needsFullSync ||= Boolean(body && (!handle || (!turns && (x || y))));
  def[side ? JOINT_OPTIONS.bodyB : JOINT_OPTIONS.bodyA] = handle;
  def[side ? JOINT_OPTIONS.anchorBx : JOINT_OPTIONS.anchorAx] = handle ? end.localX + part.x : x + (state?.x ?? 0);
  def[side ? JOINT_OPTIONS.anchorBy : JOINT_OPTIONS.anchorAy] = handle ? end.localY + part.y : y + (state?.y ?? 0);
  return Boolean(handle || !root || root.props.isStatic);
}

/**
 * A written `point` moves both anchors there.
 * @param {AnyConstraint} constraint
 */
function takePoint(constraint) {
  const { _point: known } = constraint;
  if (!known || (constraint.point?.x === known.x && constraint.point?.y === known.y)) return;
  const { x, y } = vettedPoint(/** @type {{ point: typeof known }} */ (constraint), 'point', known.x, known.y);
  if (x === known.x && y === known.y) return;
  constraint._point = { x, y };
  for (const keys of SIDES) {
    const body = constraint[keys.body];
    constraint[keys.point] = { x: x - (body?.position.x ?? 0), y: y - (body?.position.y ?? 0) };
    constraint[keys.angle] = body?.angle ?? 0;
  }
}

/**
 * Writes what only joints have into `def`.
 * @param {JointTwin} twin
 */
function describeJoint({ constraint, axis, lastGood, def: old }) {
  if (constraint.axis && (constraint.axis.x !== axis.x || constraint.axis.y !== axis.y)) {
    const given = vettedPoint(
      /** @type {{ axis: typeof constraint.axis }} */ (constraint),
      'axis',
      axis.x || 0,
      axis.y || 0,
    );
    if (Math.abs(given.x) + Math.abs(given.y) < 1e-6) {
      warnOfField(constraint, 'axis', 0);
      Object.assign(given, { x: axis.x || Number(!axis.y), y: axis.y || 0 });
    }
    const angle = constraint.bodyA ? (constraint.angleA ?? 0) : 0;
    const [{ x, y }, c, s] = [given, cos(angle), sin(angle)];
    Object.assign(axis, { x, y, localX: x * c + y * s, localY: y * c - x * s });
  }
  const { limits, motor } = constraint;
  const strength = constraint.kind === 'slider' ? 'maxForce' : 'maxTorque';
  def[JOINT_OPTIONS.axisX] = axis.localX;
  def[JOINT_OPTIONS.axisY] = axis.localY;
  def[JOINT_OPTIONS.referenceAngle] = lastGood.referenceAngle;
  def[JOINT_OPTIONS.lower] = vetted(
    constraint,
    'limits.min',
    limits?.min ?? -Infinity,
    -Infinity,
    1e9,
    old[JOINT_OPTIONS.lower] ?? -Infinity,
  );
  def[JOINT_OPTIONS.upper] = vetted(
    constraint,
    'limits.max',
    limits?.max ?? Infinity,
    Math.max(def[JOINT_OPTIONS.lower], -1e9),
    Infinity,
    Math.max(def[JOINT_OPTIONS.lower], old[JOINT_OPTIONS.upper] ?? Infinity),
  );
  def[JOINT_OPTIONS.motorSpeed] = vetted(
    constraint,
    'motor.speed',
    motor?.speed ?? 0,
    -1e6,
    1e6,
    old[JOINT_OPTIONS.motorSpeed] ?? 0,
  );
  def[JOINT_OPTIONS.motorStrength] = motor
    ? vetted(
        constraint,
        `motor.${strength}`,
        motor[strength] ?? Infinity,
        0,
        Infinity,
        (old[JOINT_OPTIONS.motorStrength] ?? 0) / FORCE_SCALE,
      ) * FORCE_SCALE
    : 0;
}

/**
 * Writes what only some kinds of joint have into `def`.
 * @param {JointTwin} twin
 */
function describeKind({ constraint, lastGood, def: old }) {
  const joint = /** @type {Required<JointType>} */ (constraint);
  for (const name of KIND_FIELD_NAMES) {
    if (!hasField(joint.kind, name)) continue;
    const { at, least, greatest, leastFor } = KIND_FIELDS[name];
    const value = name === 'breakTorque' ? (joint[name] ?? Infinity) : joint[name];
    if (value !== lastGood[name] && value !== undefined) {
      lastGood[name] = vetted(joint, name, value, leastFor[joint.kind] ?? least, greatest, lastGood[name]);
      if (value !== lastGood[name]) Reflect.set(joint, name, lastGood[name]);
    }
    def[at] = name === 'breakTorque' ? Math.max(1e-30, lastGood[name] * FORCE_SCALE) : lastGood[name];
  }
  for (const name of GROUND_NAMES) {
    const at = GROUND_FIELDS[name];
    if (hasField(joint.kind, name))
      ({ x: def[at], y: def[at + 1] } = vettedPoint(joint, name, old[at] ?? 0, old[at + 1] ?? 0));
  }
}

/**
 * Reads all of a constraint, and sends it if anything differs.
 * @param {WorldTwin} worldTwin
 * @param {JointTwin} twin
 * @param {boolean} isPaused
 */
function send(worldTwin, twin, isPaused) {
  const { constraint, lastGood } = twin;
  const kind = KIND_NUMBERS.get(constraint.kind ?? '') ?? (constraint.isMouse ? CLT.DRAG : CLT.CONSTRAINT);
  const isJoint = kind !== CLT.CONSTRAINT && kind !== CLT.DRAG;
  for (const name of /** @type {(keyof RANGES)[]} */ (NAMES)) {
    const value = constraint[name];
    if (name === 'breakForce' && (value === undefined || value === null)) lastGood[name] = Infinity;
    else if (value !== lastGood[name] && value !== undefined) {
      lastGood[name] = vetted(constraint, name, value, RANGES[name][0], RANGES[name][1], lastGood[name]);
      if (value !== lastGood[name]) Reflect.set(constraint, name, lastGood[name]);
    }
  }

  twin.needsFullSync = kind !== CLT.CONSTRAINT;
  for (let i = 0; i < JOINT_OPTIONS.LENGTH; i++) def[i] = DEFAULTS[i];
  takePoint(constraint);
  const holdsA = describeEnd(worldTwin, twin, 0, isPaused);
  const holdsB = describeEnd(worldTwin, twin, 1, isPaused);
  twin.turns = twin.a.turns || twin.b.turns;
  if (!holdsA || !holdsB || def[JOINT_OPTIONS.bodyA] === def[JOINT_OPTIONS.bodyB]) {
    twin.needsFullSync = true;
    return release(worldTwin, twin);
  }
  def[JOINT_OPTIONS.kind] = kind;
  def[JOINT_OPTIONS.length] = lastGood.length;
  def[JOINT_OPTIONS.stiffness] = Math.min(1, lastGood.stiffness);
  def[JOINT_OPTIONS.damping] = Math.min(1, Math.max(0, lastGood.damping));
  def[JOINT_OPTIONS.angularStiffness] = Math.min(1, Math.max(0, lastGood.angularStiffness));
  def[JOINT_OPTIONS.breakForce] = Math.max(1e-30, lastGood.breakForce * FORCE_SCALE);
  def[JOINT_OPTIONS.collide] = Number(!isJoint || Boolean(constraint.collideConnected));
  if (isJoint) describeJoint(twin);
  if (isJoint) describeKind(twin);
  if (twin.handle && isSame(def, twin.def)) return;
  const { world } = worldTwin;
  const record = world.record(def);
  const result = twin.handle
    ? world.call.clt_joint_configure_with(world.address, twin.handle, record)
    : world.call.clt_joint_create_with(world.address, record);
  if (result === CLT.OUT_OF_RANGE) warnOfField(constraint, 'pointA or pointB', 'so far away');
  else if (!twin.handle) twin.handle = checked(result);
  twin.def = def.slice();
}

/**
 * Sends the constraints and joints that are new or changed.
 * @param {WorldTwin} worldTwin
 * @param {WorldTwin['constraints']} constraints
 * @param {boolean} isPaused
 */
export function pushJoints(worldTwin, constraints, isPaused) {
  const hasOthers = constraints !== worldTwin.constraints;
  if (hasOthers) pushMembership(worldTwin, constraints);
  const hasNewEnds = sendChanged(worldTwin, isPaused);
  if (worldTwin.knots.length && (hasOthers || hasNewEnds)) dropLooseKnots(worldTwin, isPaused);
}

/**
 * @param {WorldTwin} worldTwin
 * @param {boolean} isPaused
 * @returns {boolean} Whether an end went to another body.
 */
function sendChanged(worldTwin, isPaused) {
  const { joints, bodiesChanged } = worldTwin;
  worldTwin.bodiesChanged = false;
  if (joints.length === 0) return false;
  let hasChanged = false;
  const lastSeen = (worldTwin.lastSeenJoints ??= new LastSeenJoints(joints));
  const bySlot = worldTwin.bodyTable.twins;
  for (let i = 0; bodiesChanged && i < joints.length; i++) {
    const { def: sent, a, b } = joints[i];
    if (!isAttached(bySlot, sent[JOINT_OPTIONS.bodyA], a) || !isAttached(bySlot, sent[JOINT_OPTIONS.bodyB], b))
      lastSeen.invalidate(i);
  }
  for (let i = lastSeen.nextChange(joints, 0); i < joints.length; i = lastSeen.nextChange(joints, i + 1)) {
    const twin = joints[i];
    const didTurn = twin.turns;
    const bodyA = twin.a.body;
    const bodyB = twin.b.body;
    send(worldTwin, twin, isPaused);
    hasChanged ||= twin.a.body !== bodyA || twin.b.body !== bodyB;
    lastSeen.record(i, twin);
    if (twin.turns !== didTurn) lastSeen.turning = null;
  }
  return hasChanged;
}

/**
 * Whether an end's body is still in the world, and still of a kind on which the anchor turns.
 * @param {WorldTwin['bodyTable']['twins']} bySlot
 * @param {number} handle
 * @param {ReturnType<typeof newEnd>} end
 */
function isAttached(bySlot, handle, end) {
  const twin = bySlot[handle & CLT.SLOT_MASK];
  return !handle || (twin?.handle === handle && !(twin.isStatic && end.turns));
}

/**
 * Turns an end's anchor, and for A the axis too, to its body's new angle.
 * @param {JointTwin} twin
 * @param {ReturnType<typeof newEnd>} end
 * @param {import('./values.js').Point | null} anchor
 */
function turnEnd({ constraint, axis, a }, end, anchor) {
  const angle = (end.angle = /** @type {BodyType} */ (end.body)._clatter.angle);
  const c = cos(angle);
  const s = sin(angle);
  if (anchor) {
    anchor.x = end.x = end.localX * c - end.localY * s;
    anchor.y = end.y = end.localX * s + end.localY * c;
  }
  if (end === a && constraint.axis) {
    constraint.axis.x = axis.x = axis.localX * c - axis.localY * s;
    constraint.axis.y = axis.y = axis.localX * s + axis.localY * c;
  }
  return angle;
}

/** @param {JointTwin} twin */
function turnAnchors(twin) {
  const { constraint, a, b } = twin;
  if (a.turns && a.body?.angle !== a.angle) constraint.angleA = turnEnd(twin, a, constraint.pointA);
  if (b.turns && b.body?.angle !== b.angle) constraint.angleB = turnEnd(twin, b, constraint.pointB);
  if (!constraint.point || !constraint._point || !b.body) return;
  constraint.point.x = constraint._point.x = b.body.position.x + b.x;
  constraint.point.y = constraint._point.y = b.body.position.y + b.y;
}

/**
 * For when the program has frozen something that `turnAnchors` writes. A joint gets copies, since its anchors must
 * turn; a constraint's frozen anchor stops turning at its next sync.
 * @param {JointTwin} twin
 */
function thawJoint(twin) {
  const { constraint, a, b } = twin;
  twin.needsFullSync = true;
  a.angle = b.angle = NaN;
  if (!constraint.kind || Object.isFrozen(constraint)) return;
  for (const name of /** @type {const} */ (['pointA', 'pointB', 'axis', 'point', '_point'])) {
    const given = constraint[name];
    if (given && Object.isFrozen(given)) constraint[name] = { ...given };
  }
  turnAnchors(twin);
}

/**
 * Turns the anchors with their bodies, and returns the joints that broke.
 * @param {WorldTwin} worldTwin
 */
export function pullJoints(worldTwin) {
  const { joints, world, lastSeenJoints: lastSeen } = worldTwin;
  if (!lastSeen || joints.length === 0) return null;
  const turning = (lastSeen.turning ??= joints.filter((twin) => twin.turns));
  for (let i = 0; i < turning.length; i++) {
    try {
      turnAnchors(turning[i]);
    } catch {
      thawJoint(turning[i]);
      worldTwin.lastSeenJoints = null;
    }
  }
  const broken = world.integers(CLT.BROKEN);
  return broken && forgetBroken(worldTwin, new Set(broken));
}

/**
 * @param {WorldTwin} worldTwin
 * @param {Set<number>} handles
 */
function forgetBroken(worldTwin, handles) {
  worldTwin.lastSeenJoints = null;
  // Should the program put one back at once, it is sent afresh.
  return worldTwin.joints
    .filter((twin) => handles.has(twin.handle))
    .map((twin) => Object.assign(twin, { def: [], needsFullSync: true }).constraint);
}
