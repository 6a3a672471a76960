/** Implements `Matter.Detector`, which web/types/collision.d.ts declares and documents. */
import { ofType, show } from './internal/check.js';
import { overlapOf, solidBox, solidParts } from './collision.js';
import { array, optional } from './internal/vector-check.js';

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
 * @param {readonly BodyType[]} bodies
 */
export function checkBodies(caller, name, bodies) {
  array(caller, name, bodies, 'bodies');
  const bad = bodies.findIndex((body) => body?.type !== 'body');
  if (bad >= 0) ofType(caller, `${name}[${bad}]`, bodies[bad], 'body');
  return bodies;
}

/** @type {typeof import('clatter').Detector} */
export const Detector = {
  create(options) {
    /** @type {import('clatter').Options<import('clatter').Detector>} */
    const { bodies, collisions, pairs, ...rest } = optional('Detector.create', 'options', options);
    checkBodies('Detector.create', 'options.bodies', bodies ?? []);
    return { bodies: bodies ?? [], collisions: collisions ?? [], pairs: pairs ?? null, ...rest };
  },

  setBodies(detector, bodies) {
    required('Detector.setBodies', 'detector', detector).bodies = [
      ...checkBodies('Detector.setBodies', 'bodies', bodies),
    ];
  },

  clear(detector) {
    required('Detector.clear', 'detector', detector).bodies = [];
    detector.collisions = [];
  },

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

  canCollide(filterA, filterB) {
    const a = /** @type {Filter} */ (required('Detector.canCollide', 'filterA', filterA));
    const b = /** @type {Filter} */ (required('Detector.canCollide', 'filterB', filterB));
    if (a.group === b.group && a.group !== 0) return a.group > 0;
    return (a.mask & b.category) !== 0 && (b.mask & a.category) !== 0;
  },
};
