/** What was last seen of each constraint, laid out so that looking for changes touches little but the constraints. */

/** @typedef {import('./joint-twins.js').JointTwin} JointTwin */
/** @typedef {import('./joint-twins.js').AnyConstraint} AnyConstraint */

/** A constraint's numbers. Neighbours that are alike, as in a chain or a cloth, share a record. */
class Numbers {
  /** @param {JointTwin} twin */
  constructor({ a, b, lastGood, turns }) {
    this.turns = turns;
    this.ax = a.x;
    this.ay = a.y;
    this.bx = b.x;
    this.by = b.y;
    this.length = lastGood.length;
    this.stiffness = lastGood.stiffness;
    this.damping = lastGood.damping;
    this.angularStiffness = lastGood.angularStiffness;
    this.breakForce = lastGood.breakForce;
  }
}

/**
 * @param {AnyConstraint} constraint
 * @param {Numbers} seen
 * @param {JointTwin[]} twins
 * @param {number} i
 */
function hasNumbers(constraint, seen, twins, i) {
  const { pointA, pointB } = constraint;
  const isSame =
    constraint.length === seen.length &&
    constraint.stiffness === seen.stiffness &&
    constraint.damping === seen.damping &&
    constraint.angularStiffness === seen.angularStiffness &&
    (constraint.breakForce ?? Infinity) === seen.breakForce;
  if (!isSame || pointA === null || pointA === undefined || pointB === null || pointB === undefined) return false;
  if (!seen.turns) return pointA.x === seen.ax && pointA.y === seen.ay && pointB.x === seen.bx && pointB.y === seen.by;
  const { a, b } = twins[i];
  const anglesAreSame = constraint.angleA === a.angle && constraint.angleB === b.angle;
  return anglesAreSame && pointA.x === a.x && pointA.y === a.y && pointB.x === b.x && pointB.y === b.y;
}

export class LastSeenJoints {
  /** @param {JointTwin[]} twins */
  constructor(twins) {
    /** @type {unknown[]} For each: the constraint, its two bodies, and its numbers or null if it needs a full sync. */
    this.refs = [];
    /** @type {JointTwin[] | null} Those with anchors to write back; null when that must be found afresh. */
    this.turning = null;
    for (let i = 0; i < twins.length; i++) this.record(i, twins[i]);
  }

  /**
   * @param {number} i
   * @param {JointTwin} twin Just sent.
   */
  record(i, twin) {
    const { refs } = this;
    const { constraint } = twin;
    const before = /** @type {Numbers | null} */ (i > 0 ? refs[4 * i - 1] : null);
    refs[4 * i] = constraint;
    refs[4 * i + 1] = twin.a.body;
    refs[4 * i + 2] = twin.b.body;
    const numbers = twin.needsFullSync ? null : new Numbers(twin);
    refs[4 * i + 3] = numbers && before && areAlike(numbers, before) ? before : numbers;
  }

  /** @param {number} i */
  invalidate(i) {
    this.refs[4 * i + 3] = null;
  }

  /**
   * The index of the first from `i` on that may have changed, or the number of them.
   * @param {JointTwin[]} twins
   * @param {number} i
   */
  nextChange(twins, i) {
    const { refs } = this;
    for (; 4 * i < refs.length; i++) {
      const seen = /** @type {Numbers | null} */ (refs[4 * i + 3]);
      const constraint = /** @type {AnyConstraint} */ (refs[4 * i]);
      if (seen === null || constraint.bodyA !== refs[4 * i + 1] || constraint.bodyB !== refs[4 * i + 2]) break;
      if (!hasNumbers(constraint, seen, twins, i)) break;
    }
    return i;
  }
}

/**
 * @param {Numbers} a
 * @param {Numbers} b
 */
function areAlike(a, b) {
  for (const key in a) if (Reflect.get(a, key) !== Reflect.get(b, key)) return false;
  return true;
}
