import { worldBox, worldSolid } from '../bridge/outline.js';
import { measureGap, setProbe } from '../wasm/query.js';
import { bouncesOf, involves } from './internal/bounces.js';
import { coordinate, ofType, vector, within } from './internal/check.js';
import { ROUNDING, collideWithProbe, overlapOf, solidBox, solidParts } from './collision.js';
import { bodiesOf, nearBox, nearLine } from './internal/query-candidates.js';
import { castRay, distanceBetween, sweepBody } from './internal/query-casts.js';
import { box, isNowhere } from './internal/vector-check.js';

/** @typedef {import('./body.js').BodyType} BodyType */
/** @typedef {import('./collision.js').CollisionType} CollisionType */
/** @typedef {import('./detector.js').FilterType} FilterType */
/** @typedef {import('./internal/query-candidates.js').Where} Where */
/** @typedef {import('./vector.js').VectorType} VectorType */

/**
 * @typedef {object} HitType
 * @property {BodyType} body The body that was hit.
 * @property {BodyType} part Its part that was hit; the body itself unless it is a compound.
 * @property {VectorType} point Where, on its surface.
 * @property {VectorType} normal Of length 1, out of that surface.
 * @property {number} distance How far the ray or the moving body went, in px.
 */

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

/**
 * Questions about where bodies are. Each looks among an array of bodies, in a world or not, or in a composite, or in
 * an engine, whose broad phase it then uses.
 */
export const Query = {
  /**
   * The collisions of a body with others, one for each that it overlaps or bounced off in the last update. A compound
   * `body` counts as its convex hull.
   * @param {BodyType} body
   * @param {Where} bodies
   * @returns {CollisionType[]}
   */
  collides(body, bodies) {
    ofType('Query.collides', 'body', body, 'body');
    const { minX, minY, maxX, maxY } = solidBox(body);
    /** @param {Where} where */
    const narrow = (where) => nearBox('Query.collides', where, minX, minY, maxX, maxY);
    const collisions = firstCollisions(narrow(bodies), narrow, (part) => overlapOf(part, body));
    for (const bounce of bouncesOf(body)) {
      const other = bounce.parentA === body.parent ? bounce.parentB : bounce.parentA;
      const isKnown = collisions.some((each) => involves(each, other));
      if (!isKnown && bodiesOf('Query.collides', bodies).includes(other)) collisions.push(bounce);
    }
    return collisions;
  },

  /**
   * A collision for each body that a line passes through, with the part that it met as `body`. For the place and order
   * of the hits, use `Query.raycast`.
   * @param {Where} bodies
   * @param {VectorType} startPoint
   * @param {VectorType} endPoint
   * @param {number} [rayWidth] In px.
   * @returns {(CollisionType & { body: BodyType })[]}
   */
  ray(bodies, startPoint, endPoint, rayWidth) {
    const caller = 'Query.ray';
    const { x, y } = vector(caller, 'startPoint', startPoint);
    const { x: endX, y: endY } = vector(caller, 'endPoint', endPoint);
    const radius = Math.abs(coordinate(caller, 'rayWidth', rayWidth || 0)) / 2;
    const line = { x, y, dx: endX - x, dy: endY - y, radius };
    /** @param {Where} where */
    const narrow = (where) => nearLine(caller, where, line);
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

  /**
   * The bodies whose bounds overlap a box.
   * @param {Where} bodies
   * @param {import('./bounds.js').BoundsType} bounds
   * @param {boolean} [outside] Gives all the others instead.
   * @returns {BodyType[]}
   */
  region(bodies, bounds, outside) {
    const caller = 'Query.region';
    const { min, max } = box(caller, 'bounds', bounds);
    const [x0, y0, x1, y1] = [min.x, min.y, max.x, max.y].map((edge, i) =>
      within(caller, ['bounds.min.x', 'bounds.min.y', 'bounds.max.x', 'bounds.max.y'][i], edge, -Infinity, Infinity),
    );
    const inside = nearBox(caller, bodies, x0, y0, x1, y1).filter((body) => {
      const { minX, minY, maxX, maxY } = worldBox(body);
      return minX <= x1 && x0 <= maxX && minY <= y1 && y0 <= maxY;
    });
    if (!outside) return inside;
    const ids = new Set(inside.map(({ id }) => id));
    return bodiesOf(caller, bodies).filter(({ id }) => !ids.has(id));
  },

  /**
   * The bodies that contain a point, or have it on their edge.
   * @param {Where} bodies
   * @param {VectorType} point
   * @returns {BodyType[]}
   */
  point(bodies, point) {
    if (isNowhere(point)) return [];
    const { x, y } = vector('Query.point', 'point', point);
    /** @param {Where} where */
    const narrow = (where) => nearBox('Query.point', where, x - ROUNDING, y - ROUNDING, x + ROUNDING, y + ROUNDING);
    const near = narrow(bodies);
    setProbe({ points: [x, y], count: 1, radius: 0 });
    return near.filter((body) => narrow(solidParts(body)).some((part) => measureGap(worldSolid(part)) <= ROUNDING));
  },

  /**
   * The first surface that a ray meets, or null. A body that the ray starts inside is passed over.
   * @param {Where} where
   * @param {VectorType} start
   * @param {VectorType} end
   * @param {Partial<FilterType>} [filter] Only bodies that would collide with this filter count.
   * @returns {HitType | null}
   */
  raycast(where, start, end, filter) {
    return castRay('Query.raycast', where, start, end, filter, true)[0] ?? null;
  },

  /**
   * Where a ray first enters each body on its way, nearest first.
   * @param {Where} where
   * @param {VectorType} start
   * @param {VectorType} end
   * @param {Partial<FilterType>} [filter] Only bodies that would collide with this filter count.
   * @returns {HitType[]}
   */
  raycastAll(where, start, end, filter) {
    return castRay('Query.raycastAll', where, start, end, filter, false);
  },

  /**
   * The first thing that a body would meet if it moved without turning, or null. What it already overlaps is hit at
   * distance 0 if the move leads further in, and is passed over otherwise. The body stays where it is.
   * @param {Where} where
   * @param {BodyType} body
   * @param {VectorType} offset The move, in px.
   * @param {Partial<FilterType>} [filter] Only bodies that would collide with this filter count.
   * @returns {HitType | null}
   */
  sweep(where, body, offset, filter) {
    return sweepBody(where, body, offset, filter);
  },

  /**
   * The distance between the surfaces of two bodies in px, and the nearest point of each. In overlap it is minus the
   * depth, and the points are the deepest.
   * @param {BodyType} bodyA
   * @param {BodyType} bodyB
   * @returns {{ distance: number, pointA: VectorType, pointB: VectorType }}
   */
  distance(bodyA, bodyB) {
    ofType('Query.distance', 'bodyA', bodyA, 'body');
    ofType('Query.distance', 'bodyB', bodyB, 'body');
    return distanceBetween(bodyA, bodyB);
  },
};
