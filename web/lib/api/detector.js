import { ofType, show } from './internal/check.js';
import { overlapOf, solidBox, solidParts } from './collision.js';
import { array, optional } from './internal/vector-check.js';

/** @typedef {import('./body.js').BodyType} BodyType */
/** @typedef {import('./collision.js').CollisionType} CollisionType */
/** @typedef {{ category: number, mask: number, group: number }} FilterType */

/**
 * @typedef {object} DetectorType
 * @property {BodyType[]} bodies The bodies to look among.
 * @property {CollisionType[]} collisions What the last search found.
 * @property {object | null} pairs Kept for programs that set it.
 */

/**
 * @template T
 * @param {string} caller
 * @param {string} name
 * @param {T} value
 */
export function required(caller, name, value) {
  if (typeof value === 'object' && value) return value;
  throw new TypeError(`${caller}: ${name} must be an object, not ${show(value)}`);
}

/**
 * @param {string} caller
 * @param {string} name
 * @param {BodyType[]} bodies
 */
export function checkBodies(caller, name, bodies) {
  array(caller, name, bodies, 'bodies');
  const bad = bodies.findIndex((body) => body?.type !== 'body');
  if (bad >= 0) ofType(caller, `${name}[${bad}]`, bodies[bad], 'body');
  return bodies;
}

/** Finds every collision among some bodies, with no engine. */
export const Detector = {
  /**
   * Makes a detector.
   * @param {Partial<DetectorType>} [options]
   * @returns {DetectorType}
   */
  create(options) {
    const { bodies, collisions, pairs, ...rest } = optional('Detector.create', 'options', options);
    checkBodies('Detector.create', 'options.bodies', bodies ?? []);
    return { bodies: bodies ?? [], collisions: collisions ?? [], pairs: pairs ?? null, ...rest };
  },

  /**
   * Gives the detector a copy of a list of bodies.
   * @param {DetectorType} detector
   * @param {BodyType[]} bodies
   */
  setBodies(detector, bodies) {
    required('Detector.setBodies', 'detector', detector).bodies = [
      ...checkBodies('Detector.setBodies', 'bodies', bodies),
    ];
  },

  /**
   * Forgets the bodies and collisions.
   * @param {DetectorType} detector
   */
  clear(detector) {
    required('Detector.clear', 'detector', detector).bodies = [];
    detector.collisions = [];
  },

  /**
   * The collisions between the parts of the detector's bodies, from left to right. Filters count, and bodies that are
   * static or asleep do not collide with each other. The array is reused by the next call.
   * @param {DetectorType} detector
   * @returns {CollisionType[]}
   */
  collisions(detector) {
    const caller = 'Detector.collisions';
    const boxes = checkBodies(caller, 'detector.bodies', required(caller, 'detector', detector).bodies)
      .map((body) => {
        const { minX, minY, maxX, maxY } = solidBox(body);
        return { body, minX, minY, maxX, maxY, isStill: body.isStatic || body.isSleeping };
      })
      .sort((a, b) => a.minX - b.minX);
    const collisions = (detector.collisions ??= []);
    collisions.length = 0;
    boxes.forEach((a, i) => {
      for (let j = i + 1; j < boxes.length && boxes[j].minX <= a.maxX; j++) {
        const b = boxes[j];
        if (b.minY > a.maxY || a.minY > b.maxY || (a.isStill && b.isStill)) continue;
        if (!Detector.canCollide(a.body.collisionFilter, b.body.collisionFilter)) continue;
        const others = solidParts(b.body);
        for (const part of solidParts(a.body)) {
          for (const other of others) {
            const collision = overlapOf(part, other);
            if (collision) collisions.push(collision);
          }
        }
      }
    });
    return collisions;
  },

  /**
   * Whether two collision filters let their bodies collide. A shared group decides: yes if positive, no if negative.
   * Otherwise each one's mask must include the other's category.
   * @param {FilterType} filterA
   * @param {FilterType} filterB
   */
  canCollide(filterA, filterB) {
    const a = required('Detector.canCollide', 'filterA', filterA);
    const b = required('Detector.canCollide', 'filterB', filterB);
    if (a.group === b.group && a.group !== 0) return a.group > 0;
    return (a.mask & b.category) !== 0 && (b.mask & a.category) !== 0;
  },
};
