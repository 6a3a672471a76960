/**
 * Finds the constraints that a program has written to, and the joints whose objects it has. What was last seen is laid
 * out so that looking touches little but the constraints.
 */
import { JOINT_OPTIONS } from '../wasm/layouts.js';
import { GROUND_FIELDS } from './joint-fields.js';
import { sendNumbers } from './joint-records.js';
import { ANGLE, BODY_ANGLE, END_B, X, Y, turnAnchor } from './joint-twins.js';
import { FORCE_SCALE } from './values.js';

/** @typedef {import('clatter').Body} BodyType */
/** @typedef {import('./joint-twins.js').JointTwin} JointTwin */
/** @typedef {import('./joint-twins.js').AnyConstraint} AnyConstraint */

// A constraint's place in `refs`.
const CONSTRAINT = 0;
const BODY_A = 1;
const BODY_B = 2;
const NUMBERS = 3;
const ANCHORS = 4;
const STRIDE = 5;

/** A constraint's numbers. Neighbours that are alike, as in a chain or a cloth, share a record. */
class Numbers {
  /** @param {JointTwin} twin */
  constructor({ a, b, lastGood }) {
    this.turnsA = a.turns;
    this.turnsB = b.turns;
    this.isCentred = isCentred(a, b);
    this.length = lastGood.length;
    this.stiffness = lastGood.stiffness;
    this.damping = lastGood.damping;
    this.angularStiffness = lastGood.angularStiffness;
    this.breakForce = lastGood.breakForce;
  }

  /** @param {JointTwin} twin */
  suit({ a, b, lastGood }) {
    const hasSameEnds = this.turnsA === a.turns && this.turnsB === b.turns && this.isCentred === isCentred(a, b);
    return hasSameEnds && this.match(lastGood);
  }

  /** @param {Pick<AnyConstraint, 'length' | 'stiffness' | 'damping' | 'angularStiffness' | 'breakForce'>} fields */
  match(fields) {
    return (
      fields.length === this.length &&
      fields.stiffness === this.stiffness &&
      fields.damping === this.damping &&
      fields.angularStiffness === this.angularStiffness &&
      (fields.breakForce ?? Infinity) === this.breakForce
    );
  }
}

/** @type {(a: JointTwin['a'], b: JointTwin['b']) => boolean} */
const isCentred = (a, b) => a.x === 0 && a.y === 0 && b.x === 0 && b.y === 0;

/**
 * @param {unknown[]} refs
 * @param {number} at
 */
function hasSameEnds(refs, at) {
  const constraint = /** @type {AnyConstraint} */ (refs[at + CONSTRAINT]);
  const seen = /** @type {Numbers} */ (refs[at + NUMBERS]);
  const { bodyA, bodyB, pointA, pointB } = constraint;
  if (bodyA !== refs[at + BODY_A] || bodyB !== refs[at + BODY_B]) return false;
  if (pointA === null || pointA === undefined || pointB === null || pointB === undefined) return false;
  if (seen.isCentred) return pointA.x === 0 && pointA.y === 0 && pointB.x === 0 && pointB.y === 0;
  const anchors = /** @type {number[]} */ (refs[at + ANCHORS]);
  return (
    pointA.x === anchors[X] &&
    pointA.y === anchors[Y] &&
    pointB.x === anchors[END_B + X] &&
    pointB.y === anchors[END_B + Y] &&
    (seen.turnsA ? constraint.angleA === anchors[ANGLE] : keepsDirection(bodyA, anchors[BODY_ANGLE])) &&
    (seen.turnsB ? constraint.angleB === anchors[END_B + ANGLE] : keepsDirection(bodyB, anchors[END_B + BODY_ANGLE]))
  );
}

/** @type {(body: BodyType | null | undefined, sentAngle: number) => boolean} */
const keepsDirection = (body, sentAngle) => Number.isNaN(sentAngle) || body?._clatter.angle === sentAngle;

/**
 * @param {unknown[]} refs
 * @param {number} at
 */
function turnConstraint(refs, at) {
  const constraint = /** @type {AnyConstraint} */ (refs[at + CONSTRAINT]);
  const seen = /** @type {Numbers} */ (refs[at + NUMBERS]);
  const anchors = /** @type {number[]} */ (refs[at + ANCHORS]);
  const a = seen.turnsA && /** @type {BodyType} */ (refs[at + BODY_A])._clatter;
  const b = seen.turnsB && /** @type {BodyType} */ (refs[at + BODY_B])._clatter;
  if (a !== false && a.angle !== anchors[ANGLE]) {
    turnAnchor(anchors, 0, a, constraint.pointA);
    constraint.angleA = anchors[ANGLE];
  }
  if (b !== false && b.angle !== anchors[END_B + ANGLE]) {
    turnAnchor(anchors, END_B, b, constraint.pointB);
    constraint.angleB = anchors[END_B + ANGLE];
  }
}

/**
 * Whether the objects behind a joint's accessors are as they were sent.
 * @param {JointTwin} twin
 */
function hasSameObjects(twin) {
  const { def, fields } = twin;
  const { limits, motor, kind } = fields;
  if (
    limits &&
    ((limits.min ?? -Infinity) !== def[JOINT_OPTIONS.lower] || (limits.max ?? Infinity) !== def[JOINT_OPTIONS.upper])
  )
    return false;
  if (motor) {
    const strength = (kind === 'slider' ? motor.maxForce : motor.maxTorque) ?? Infinity;
    if (motor.speed !== def[JOINT_OPTIONS.motorSpeed] || strength * FORCE_SCALE !== def[JOINT_OPTIONS.motorStrength])
      return false;
  }
  if (
    kind === 'pulley' &&
    !(isSent(fields.groundA, def, GROUND_FIELDS.groundA) && isSent(fields.groundB, def, GROUND_FIELDS.groundB))
  )
    return false;
  return !twin.constraint._fields?.showsAnchors || twin.hasSameAnchors();
}

/** @type {(point: import('./values.js').Point | undefined, def: number[], at: number) => boolean} */
const isSent = (point, def, at) => point?.x === def[at] && point.y === def[at + 1];

export class LastSeenJoints {
  /** @param {JointTwin[]} twins */
  constructor(twins) {
    /** @type {JointTwin[]} Those that need a full sync. */
    this.marked = [];
    /** @type {JointTwin[]} The plain constraints. */
    this.compared = [];
    /** @type {unknown[]} For each of those: itself, its two bodies, its numbers and its anchors. */
    this.refs = [];
    /** How many of them have an anchor that turns. */
    this.turningCount = 0;
    /** @type {Set<JointTwin>} The joints of which the program may hold an object, and those of which it may hold an anchor. */
    this.shown = new Set();
    /** @type {Set<JointTwin>} */
    this.turning = new Set();
    twins.forEach((twin, index) => this.add(Object.assign(twin, { index })));
  }

  /** @param {JointTwin} twin */
  add(twin) {
    twin.comparedAt = -1;
    if (!twin.def.length) twin.chooseFields();
    if (twin.needsFullSync) this.marked.push(twin);
    if (twin.isMarkedByWrites) {
      this.noteShown(twin);
    } else if (twin.constraint.kind) {
      this.turning.add(twin);
    } else {
      twin.comparedAt = STRIDE * (this.compared.push(twin) - 1);
      this.record(twin);
    }
  }

  /** @param {JointTwin} twin One of its own, whose accessors may have handed out an object. */
  noteShown(twin) {
    const behind = twin.isMarkedByWrites && /** @type {AnyConstraint['_fields']} */ (twin.fields);
    if (behind && behind.showsObjects) this.shown.add(twin);
    if (behind && behind.showsAnchors) this.turning.add(twin);
  }

  /** @param {JointTwin} twin The caller takes it out of `marked`. */
  remove(twin) {
    const { refs, compared } = this;
    const at = twin.comparedAt;
    this.shown.delete(twin);
    this.turning.delete(twin);
    if (at < 0) return;
    const seen = /** @type {Numbers} */ (refs[at + NUMBERS]);
    this.turningCount -= Number(seen.turnsA || seen.turnsB);
    const last = (compared[at / STRIDE] = compared[compared.length - 1]);
    last.comparedAt = at;
    twin.comparedAt = -1;
    refs.copyWithin(at, -STRIDE);
    refs.length = STRIDE * --compared.length;
  }

  /** @param {JointTwin} twin Just sent. */
  record(twin) {
    const { refs } = this;
    const at = twin.comparedAt;
    if (at < 0) return;
    const old = /** @type {Numbers | undefined} */ (at < refs.length ? refs[at + NUMBERS] : undefined);
    this.turningCount += Number(twin.turns) - Number(old !== undefined && (old.turnsA || old.turnsB));
    const before = /** @type {Numbers | undefined} */ (at > 0 ? refs[at - STRIDE + NUMBERS] : undefined);
    refs[at + CONSTRAINT] = twin.constraint;
    refs[at + BODY_A] = twin.a.body;
    refs[at + BODY_B] = twin.b.body;
    refs[at + NUMBERS] = before?.suit(twin) ? before : old?.suit(twin) ? old : new Numbers(twin);
    refs[at + ANCHORS] = twin.anchors;
  }

  /** @param {JointTwin} twin */
  renumber(twin) {
    if (twin.needsFullSync) return;
    sendNumbers(twin);
    this.record(twin);
  }

  /**
   * Marks those that have changed, or sends the change at once if it is only of a number.
   * @param {boolean} [maySend] False for a snapshot or a restore, which must leave wasm alone.
   */
  markChanges(maySend = true) {
    const { refs, compared, shown } = this;
    for (let at = 0; at < refs.length; at += STRIDE) {
      const seen = /** @type {Numbers} */ (refs[at + NUMBERS]);
      if (!hasSameEnds(refs, at)) compared[at / STRIDE].mark();
      else if (seen.match(/** @type {AnyConstraint} */ (refs[at + CONSTRAINT]))) continue;
      else if (maySend) this.renumber(compared[at / STRIDE]);
      else compared[at / STRIDE].mark();
    }
    if (shown.size > 0) for (const twin of shown) if (!hasSameObjects(twin)) twin.mark();
  }

  /** Turns the anchors that the program may hold. */
  turnAnchors() {
    const { refs, compared, turning } = this;
    for (let at = 0; this.turningCount > 0 && at < refs.length; at += STRIDE) {
      try {
        turnConstraint(refs, at);
      } catch {
        compared[at / STRIDE].thaw();
      }
    }
    // One that holds nothing stays as it is, as it would if the program had never read it.
    if (turning.size > 0) for (const twin of turning) if (twin.turns && twin.handle) twin.turnAnchors();
  }
}
