/** Implements `Matter.Query`, which web/types/collision.d.ts declares and documents. */
import { worldBox, worldSolid } from '../bridge/outline.js';
import { measureGap, setProbe } from '../wasm/query.js';
import { bouncesOf, involves } from './internal/bounces.js';
import { ofType } from './internal/check.js';
import { SLOP, ROUNDING, collideWithProbe, overlapOf, solidBox, solidParts } from './collision.js';
import { bodiesOf, nearBox, nearLine, searchable } from './internal/query-candidates.js';
import { castRay, castRayThrough, distanceBetween, sweepBody } from './internal/query-casts.js';
import { box, isInRange, operands } from './internal/operands.js';
import { MAX_COORDINATE, asNumber } from '../bridge/values.js';

/** @typedef {import('clatter').Body} BodyType */
/** @typedef {import('clatter').Collision} CollisionType */
/** @typedef {import('clatter').Searchable} Where */

/**
 * For each body, the first collision that one of its parts has.
 * @param {BodyType[]} bodies
 * @param {(parts: BodyType[]) => BodyType[]} narrow
 * @param {(part: BodyType) => CollisionType | null} collide
 */
function firstCollisions(bodies, narrow, collide) {
  const collisions = [];
  for (const body of bodies) {
    for (const part of body.parts.length > 1 ? narrow(solidParts(body)) : [body]) {
      const collision = collide(part);
      if (!collision) continue;
      collisions.push(collision);
      break;
    }
  }
  return collisions;
}

/** @type {typeof import('clatter').Query} */
export const Query = {
  collides(body, where) {
    const bodies = searchable('Query.collides', where);
    ofType('Query.collides', 'body', body, 'body');
    const { minX, minY, maxX, maxY } = solidBox(body);
    /** @param {Where} among */
    const narrow = (among) => nearBox('Query.collides', among, minX - SLOP, minY - SLOP, maxX + SLOP, maxY + SLOP);
    const collisions = firstCollisions(narrow(bodies), narrow, (part) => overlapOf(part, body));
    for (const bounce of bouncesOf(body)) {
      const other = bounce.parentA === body.parent ? bounce.parentB : bounce.parentA;
      const isKnown = collisions.some((each) => involves(each, other));
      if (!isKnown && bodiesOf('Query.collides', bodies).includes(other)) collisions.push(bounce);
    }
    return collisions;
  },

  ray(where, startPoint, endPoint, rayWidth) {
    const bodies = searchable('Query.ray', where);
    const caller = 'Query.ray';
    const [start, end] = [operands(caller, 'startPoint', startPoint), operands(caller, 'endPoint', endPoint)];
    const [{ x, y }, { x: endX, y: endY }] = [start, end];
    const radius = Math.abs(asNumber(rayWidth || 0)) / 2;
    if (!isInRange(start) || !isInRange(end) || !(radius <= MAX_COORDINATE)) return [];
    const line = { x, y, dx: endX - x, dy: endY - y, radius };
    /** @param {Where} among */
    const narrow = (among) => nearLine(caller, among, line);
    const near = narrow(bodies);
    const length = Math.sqrt(line.dx * line.dx + line.dy * line.dy);
    if (length === 0) return [];

    const outX = (radius * line.dy) / length;
    const outY = (-radius * line.dx) / length;
    const points =
      radius > 1e-6
        ? [x + outX, y + outY, endX + outX, endY + outY, endX - outX, endY - outY, x - outX, y - outY]
        : [x, y, endX, endY];
    setProbe({ points, count: points.length / 2, radius: 0 });
    const collisions = firstCollisions(near, narrow, (part) => collideWithProbe(part, part));
    return collisions.map((collision) => Object.assign(collision, { body: collision.bodyA }));
  },

  region(where, bounds, outside) {
    const bodies = searchable('Query.region', where);
    const caller = 'Query.region';
    const { min, max } = box(caller, 'bounds', bounds);
    const [x0, y0, x1, y1] = [min.x, min.y, max.x, max.y];
    const isBox = ![x0, y0, x1, y1].some(Number.isNaN);
    const inside = (isBox ? nearBox(caller, bodies, x0, y0, x1, y1, true) : []).filter((body) => {
      const { minX, minY, maxX, maxY } = worldBox(body);
      return minX <= x1 && x0 <= maxX && minY <= y1 && y0 <= maxY;
    });
    if (!outside) return inside;
    const ids = new Set(inside.map(({ id }) => id));
    return bodiesOf(caller, bodies).filter(({ id }) => !ids.has(id));
  },

  point(where, point) {
    const bodies = searchable('Query.point', where);
    const { x, y } = operands('Query.point', 'point', point);
    if (!isInRange({ x, y })) return [];
    /** @param {Where} among */
    const narrow = (among) => nearBox('Query.point', among, x - ROUNDING, y - ROUNDING, x + ROUNDING, y + ROUNDING);
    const near = narrow(bodies);
    setProbe({ points: [x, y], count: 1, radius: 0 });
    return near.filter((body) => narrow(solidParts(body)).some((part) => measureGap(worldSolid(part)) <= ROUNDING));
  },

  raycast(where, start, end, filter) {
    return castRay(where, start, end, filter);
  },

  raycastAll(where, start, end, filter) {
    return castRayThrough(where, start, end, filter);
  },

  sweep(where, body, offset, filter) {
    return sweepBody(where, body, offset, filter);
  },

  distance(bodyA, bodyB) {
    ofType('Query.distance', 'bodyA', bodyA, 'body');
    ofType('Query.distance', 'bodyB', bodyB, 'body');
    return distanceBetween(bodyA, bodyB);
  },
};
