/** Keeps each constraint's and joint's twin in wasm in step with its plain fields. */
import { cos, sin } from '../wasm/trig.js';
import { LIST, SLOT_MASK, checked } from '../wasm/world.js';
import { stateOf } from './fields.js';
import { JointSheet } from './joint-sheet.js';
import { isSame } from './link.js';
import { FORCE_SCALE, Hidden, hide, isBody, show, vetted, vettedPoint, warnOfField, warnOnce } from './values.js';

/** @typedef {import('../api/body.js').BodyType} BodyType */
/** @typedef {import('./link.js').Mirror} Mirror */
/** @typedef {import('../api/constraint.js').ConstraintType & Partial<import('../api/joint.js').JointFields>} Tie */

/** By `clt_joint_kind`, from 2. */
export const JOINT_KINDS = ['hinge', 'slider', 'wheel', 'weld', 'rope'];
const DEF_SIZE = 22;
const SIDES = /** @type {const} */ ([
  { body: 'bodyA', point: 'pointA', angle: 'angleA' },
  { body: 'bodyB', point: 'pointB', angle: 'angleB' },
]);

/** The numeric fields, with their ranges. */
const RANGES = /** @type {const} */ ({
  length: [0, 4e9],
  stiffness: [0, Infinity],
  damping: [0, Infinity],
  angularStiffness: [-Infinity, Infinity],
  breakForce: [0, Infinity],
  referenceAngle: [-1e15, 1e15],
  hertz: [0, 1e6],
  dampingRatio: [0, 1e6],
});

const NAMES = Object.keys(RANGES);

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
   * @param {Tie} tie
   * @param {Mirror} mirror
   */
  constructor(tie, mirror) {
    super();
    this.tie = tie;
    this.a = newEnd();
    this.b = newEnd();
    /** Comparing the few fields of a plain constraint is not enough. */
    this.needsFullLook = true;
    /** An anchor or the axis must be written back after each step. */
    this.turns = false;
    /** The last good values. */
    this.good = {
      length: 0,
      stiffness: 1,
      damping: 0,
      angularStiffness: 0,
      breakForce: Infinity,
      referenceAngle: 0,
      hertz: 0,
      dampingRatio: 0,
    };

    this.axis = { x: NaN, y: NaN, localX: 1, localY: 0 };
    /** The `clt_joint_def` last sent. Replaced, never changed. */
    this.def = /** @type {number[]} */ ([]);
    /** 0 while it holds nothing. */
    this.handle = 0;
    this.mirror = mirror;
  }

  /** The load in the last step, in Matter's units. */
  force() {
    const { call, address } = this.mirror.world;
    return Math.max(0, call.clt_joint_force(address, this.handle)) / FORCE_SCALE;
  }
}

/**
 * @param {Mirror} mirror
 * @param {JointTwin} twin
 */
function release({ world }, twin) {
  if (twin.handle) world.call.clt_joint_remove(world.address, twin.handle);
  twin.handle = 0;
}

/**
 * @param {Mirror} mirror
 * @param {Mirror['constraints']} constraints
 */
function pushMembership(mirror, constraints) {
  const leaving = new Map(mirror.joints.map((twin) => [twin.tie, twin]));
  const joints = [];
  for (const tie of /** @type {Set<Tie>} */ (new Set(constraints))) {
    if (tie?.type === 'constraint') joints.push(leaving.get(tie) ?? hide(tie, new JointTwin(tie, mirror)));
    else
      warnOnce(
        mirror,
        'constraints',
        `Engine.update: ${show(tie)} in a composite's constraints is not a constraint, and is skipped`,
      );
    leaving.delete(tie);
  }
  for (const twin of leaving.values()) release(mirror, twin);
  mirror.joints = joints;
  mirror.jointSheet = null;
  mirror.constraints = constraints;
}

const def = Array.from({ length: DEF_SIZE }, () => 0.5);

/**
 * Writes one end into `def`. False if the end is missing, or on a moving body that is not in the world.
 * @param {Mirror} mirror
 * @param {JointTwin} twin
 * @param {0 | 1} side
 */
function describeEnd(mirror, twin, side) {
  const { tie } = twin;
  const keys = SIDES[side];
  const end = side ? twin.b : twin.a;
  if (tie[keys.body] && !isBody(tie[keys.body])) {
    warnOfField(tie, keys.body, tie[keys.body]);
    tie[keys.body] = end.body ?? null;
  }
  const body = tie[keys.body];
  if (!body && !tie[keys.point]) return false;
  const { x, y } = tie[keys.point] ? vettedPoint(tie, keys.point, end.x || 0, end.y || 0) : { x: 0, y: 0 };
  const state = body && stateOf(body);
  const root = state?.parent ?? state;
  const handle = (root && mirror.twinOf.get(root)?.handle) || 0;
  // As in Matter.js, a constraint's anchor on a static body keeps its direction.
  const turns = Boolean(root && root === state && (tie.kind || !root.props.isStatic));
  // An anchor at the centre is not written back, so its angle is out of date.
  const isUnturned = end.body === body && !end.turns && tie[keys.angle] === end.angle;
  const angle = vetted(
    tie,
    keys.angle,
    isUnturned || !turns ? (root?.angle ?? 0) : (tie[keys.angle] ?? root?.angle),
    -1e15,
    1e15,
    0,
  );
  const isNew = end.body !== body || x !== end.x || y !== end.y || tie[keys.angle] !== end.angle;
  if (root && state && (isNew || (!turns && root === state))) {
    const [dx, dy, c, s] = [x + (state.x - root.x), y + (state.y - root.y), cos(angle), sin(angle)];
    end.localX = dx * c + dy * s;
    end.localY = dy * c - dx * s;
  }
  Object.assign(end, { body, x, y, angle: tie[keys.angle], turns: turns && Boolean(x || y || tie.kind) });
  twin.needsFullLook ||= Boolean(body && (!handle || (!turns && (x || y))));
  def[1 + side] = handle;
  def[3 + 2 * side] = handle ? end.localX : x + (state?.x ?? 0);
  def[4 + 2 * side] = handle ? end.localY : y + (state?.y ?? 0);
  return Boolean(handle || !root || root.props.isStatic);
}

/**
 * A written `point` moves both anchors there.
 * @param {Tie} tie
 */
function takePoint(tie) {
  const { _point: known } = tie;
  if (!known || (tie.point?.x === known.x && tie.point.y === known.y)) return;
  const { x, y } = vettedPoint(/** @type {{ point: typeof known }} */ (tie), 'point', known.x, known.y);
  if (x === known.x && y === known.y) return;
  tie._point = { x, y };
  for (const keys of SIDES) {
    const body = tie[keys.body];
    tie[keys.point] = { x: x - (body?.position.x ?? 0), y: y - (body?.position.y ?? 0) };
    tie[keys.angle] = body?.angle ?? 0;
  }
}

/**
 * Writes what only joints have into `def`.
 * @param {JointTwin} twin
 */
function describeJoint({ tie, axis, good, def: old }) {
  if (tie.axis && (tie.axis.x !== axis.x || tie.axis.y !== axis.y)) {
    const given = vettedPoint(/** @type {{ axis: typeof tie.axis }} */ (tie), 'axis', axis.x || 0, axis.y || 0);
    if (Math.abs(given.x) + Math.abs(given.y) < 1e-6) {
      warnOfField(tie, 'axis', 0);
      Object.assign(given, { x: axis.x || Number(!axis.y), y: axis.y || 0 });
    }
    const angle = tie.bodyA ? (tie.angleA ?? 0) : 0;
    const [{ x, y }, c, s] = [given, cos(angle), sin(angle)];
    Object.assign(axis, { x, y, localX: x * c + y * s, localY: y * c - x * s });
  }
  const { limits, motor } = tie;
  const strength = tie.kind === 'slider' ? 'maxForce' : 'maxTorque';
  def[13] = axis.localX;
  def[14] = axis.localY;
  def[15] = good.referenceAngle;
  def[16] = vetted(tie, 'limits.min', limits?.min ?? -Infinity, -Infinity, 1e9, old[16] ?? -Infinity);
  def[17] = vetted(
    tie,
    'limits.max',
    limits?.max ?? Infinity,
    Math.max(def[16], -1e9),
    Infinity,
    Math.max(def[16], old[17] ?? Infinity),
  );
  def[18] = vetted(tie, 'motor.speed', motor?.speed ?? 0, -1e6, 1e6, old[18] ?? 0);
  def[19] = motor
    ? vetted(tie, `motor.${strength}`, motor[strength] ?? Infinity, 0, Infinity, (old[19] ?? 0) / FORCE_SCALE) *
      FORCE_SCALE
    : 0;
  def[20] = good.hertz;
  def[21] = good.dampingRatio;
}

/**
 * Reads all of a constraint, and sends it if anything differs.
 * @param {Mirror} mirror
 * @param {JointTwin} twin
 */
function send(mirror, twin) {
  const { tie, good } = twin;
  const kind = JOINT_KINDS.indexOf(tie.kind ?? '') + 2;
  for (const name of /** @type {(keyof RANGES)[]} */ (NAMES)) {
    const value = tie[name];
    if (name === 'breakForce' && (value === undefined || value === null)) good[name] = Infinity;
    else if (value !== good[name] && value !== undefined)
      tie[name] = good[name] = vetted(tie, name, value, RANGES[name][0], RANGES[name][1], good[name]);
  }

  twin.needsFullLook = kind > 1 || Boolean(tie.isMouse);
  def.fill(0);
  takePoint(tie);
  const holdsA = describeEnd(mirror, twin, 0);
  const holdsB = describeEnd(mirror, twin, 1);
  twin.turns = twin.a.turns || twin.b.turns;
  if (!holdsA || !holdsB || def[1] === def[2]) {
    twin.needsFullLook = true;
    return release(mirror, twin);
  }
  def[0] = kind > 1 ? kind : Number(Boolean(tie.isMouse));
  def[7] = good.length;
  def[8] = Math.min(1, good.stiffness);
  def[9] = Math.min(1, good.damping);
  def[10] = Math.min(1, Math.max(0, good.angularStiffness));
  def[11] = Math.max(1e-30, good.breakForce * FORCE_SCALE);
  def[12] = Number(kind < 2 || Boolean(tie.collideConnected));
  if (kind > 1) describeJoint(twin);
  if (twin.handle && isSame(def, twin.def)) return;
  const { world } = mirror;
  const record = world.record(def);
  const result = twin.handle
    ? world.call.clt_joint_configure(world.address, twin.handle, record)
    : world.call.clt_joint_create(world.address, record);
  if (result === -3) warnOfField(tie, 'pointA or pointB', 'so far away');
  else if (!twin.handle) twin.handle = checked(result);
  twin.def = def.slice();
}

/**
 * Sends the constraints and joints that are new or changed.
 * @param {Mirror} mirror
 * @param {Mirror['constraints']} constraints
 */
export function pushJoints(mirror, constraints) {
  if (constraints !== mirror.constraints) pushMembership(mirror, constraints);
  const { joints, bodiesChanged } = mirror;
  mirror.bodiesChanged = false;
  if (joints.length === 0) return;
  const sheet = (mirror.jointSheet ??= new JointSheet(joints));
  const bySlot = mirror.ledger.twins;
  for (let i = 0; bodiesChanged && i < joints.length; i++) {
    const { def: sent, a, b } = joints[i];
    if (!isAttached(bySlot, sent[1], a) || !isAttached(bySlot, sent[2], b)) sheet.doubt(i);
  }
  for (let i = sheet.nextChange(joints, 0); i < joints.length; i = sheet.nextChange(joints, i + 1)) {
    const twin = joints[i];
    const turned = twin.turns;
    send(mirror, twin);
    sheet.note(i, twin);
    if (twin.turns !== turned) sheet.turning = null;
  }
}

/**
 * Whether an end's body is still in the world, and still of a kind on which the anchor turns.
 * @param {Mirror['ledger']['twins']} bySlot
 * @param {number} handle
 * @param {ReturnType<typeof newEnd>} end
 */
function isAttached(bySlot, handle, end) {
  const twin = bySlot[handle & SLOT_MASK];
  return !handle || (twin?.handle === handle && !(twin.isStatic && end.turns));
}

/**
 * Turns an end's anchor, and for A the axis too, to its body's new angle.
 * @param {JointTwin} twin
 * @param {ReturnType<typeof newEnd>} end
 * @param {import('./values.js').Point | null} anchor
 */
function turnEnd({ tie, axis, a }, end, anchor) {
  const angle = (end.angle = /** @type {BodyType} */ (end.body)._clatter.angle);
  const c = cos(angle);
  const s = sin(angle);
  if (anchor) {
    anchor.x = end.x = end.localX * c - end.localY * s;
    anchor.y = end.y = end.localX * s + end.localY * c;
  }
  if (end === a && tie.axis) {
    tie.axis.x = axis.x = axis.localX * c - axis.localY * s;
    tie.axis.y = axis.y = axis.localX * s + axis.localY * c;
  }
  return angle;
}

/**
 * Turns the anchors with their bodies, and returns the joints that broke.
 * @param {Mirror} mirror
 */
export function pullJoints(mirror) {
  const { joints, world, jointSheet: sheet } = mirror;
  if (!sheet || joints.length === 0) return null;
  const turning = (sheet.turning ??= joints.filter((twin) => twin.turns));
  for (let i = 0; i < turning.length; i++) {
    const twin = turning[i];
    const { tie, a, b } = twin;
    if (a.turns && a.body?.angle !== a.angle) tie.angleA = turnEnd(twin, a, tie.pointA);
    if (b.turns && b.body?.angle !== b.angle) tie.angleB = turnEnd(twin, b, tie.pointB);
    if (!tie.point || !tie._point || !b.body) continue;
    tie.point.x = tie._point.x = b.body.position.x + b.x;
    tie.point.y = tie._point.y = b.body.position.y + b.y;
  }
  const broken = world.integers(LIST.broken);
  return broken && forgetBroken(mirror, new Set(broken));
}

/**
 * @param {Mirror} mirror
 * @param {Set<number>} handles
 */
function forgetBroken(mirror, handles) {
  mirror.jointSheet = null;
  // Should the program put one back at once, it is sent afresh.
  return mirror.joints
    .filter((twin) => handles.has(twin.handle))
    .map((twin) => Object.assign(twin, { def: [], needsFullLook: true }).tie);
}
