/** Implements `Matter.Detector`, which web/types/collision.d.ts declares and documents. */
import { ofType, show } from './internal/check.js';
import { Collision, solidBox, solidParts } from './collision.js';
import { listOf, present } from './internal/operands.js';
import { optionsOf, passes } from './internal/lenient.js';
import { ofKind } from './internal/common-check.js';

/** @typedef {Record<keyof import('clatter').ICollisionFilter, number>} Filter */
/** @typedef {import('clatter').Body} BodyType */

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
 * @param {readonly BodyType[]} list
 */
export function checkBodies(caller, name, list) {
  const bodies = listOf(caller, name, list);
  const bad = bodies.findIndex((body) => body?.type !== 'body');
  if (bad >= 0) ofType(caller, `${name}[${bad}]`, bodies[bad], 'body');
  return bodies;
}

/** @type {(bodyA: BodyType, bodyB: BodyType, collisions: import('clatter').Collision[]) => void} */
function addCollisions(bodyA, bodyB, collisions) {
  if ((bodyA.isStatic || bodyA.isSleeping) && (bodyB.isStatic || bodyB.isSleeping)) return;
  if (!Detector.canCollide(bodyA.collisionFilter, bodyB.collisionFilter)) return;
  const others = solidParts(bodyB);
  for (const part of solidParts(bodyA)) {
    for (const other of others) {
      const collision = Collision.collides(part, other);
      if (collision) collisions.push(collision);
    }
  }
}

/** @type {typeof import('clatter').Detector} */
export const Detector = {
  create: function (options) {
    /** @type {import('clatter').Options<import('clatter').Detector>} */
    const { bodies, collisions, pairs, ...rest } = optionsOf(options);
    return { bodies: bodies ?? [], collisions: collisions ?? [], pairs: pairs ?? null, ...rest };
  },

  setBodies(detector, bodies) {
    if (!passes(ofKind, 'Detector.setBodies', 'detector', detector, 'object')) return;
    detector.bodies = [...listOf('Detector.setBodies', 'bodies', bodies)];
  },

  clear(detector) {
    if (!passes(ofKind, 'Detector.clear', 'detector', detector, 'object')) return;
    detector.bodies = [];
    detector.collisions = [];
  },

  collisions(detector) {
    const caller = 'Detector.collisions';
    if (Array.isArray(detector)) {
      /** @type {import('clatter').Collision[]} */
      const found = [];
      for (const pair of detector) {
        const [bodyA, bodyB] = checkBodies(caller, 'a pair', [pair?.[0], pair?.[1]]);
        addCollisions(bodyA, bodyB, found);
      }
      return found;
    }
    const boxes = checkBodies(caller, 'detector.bodies', required(caller, 'detector', detector).bodies)
      .map((body) => {
        const { minX, minY, maxX, maxY } = solidBox(body);
        return { body, minX, minY, maxX, maxY };
      })
      .sort((a, b) => a.minX - b.minX);
    const collisions = Array.isArray(detector.collisions) ? detector.collisions : (detector.collisions = []);
    collisions.length = 0;
    // Two that met in the last update count too, and may be this far apart by now.
    const reach = 2 * boxes.reduce((most, { body }) => Math.max(most, body.speed), 0);
    boxes.forEach((a, i) => {
      for (let j = i + 1; j < boxes.length && boxes[j].minX <= a.maxX + reach; j++) {
        const b = boxes[j];
        if (b.minY <= a.maxY + reach && a.minY <= b.maxY + reach) addCollisions(a.body, b.body, collisions);
      }
    });
    return collisions;
  },

  canCollide(filterA, filterB) {
    const a = /** @type {Filter} */ (present('Detector.canCollide', 'filterA', filterA, 'a filter'));
    const b = /** @type {Filter} */ (present('Detector.canCollide', 'filterB', filterB, 'a filter'));
    if (a.group === b.group && a.group !== 0) return a.group > 0;
    return (a.mask & b.category) !== 0 && (b.mask & a.category) !== 0;
  },
};
