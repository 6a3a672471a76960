/** Ray casts, sweeps and distances between whole bodies, from the same between their convex parts. */
import { reachOf, worldSolid } from '../../bridge/outline.js';
import { HIT, INSIDE, found, measureGap, setProbe, sweepProbe } from '../../wasm/query.js';
import { ofType, vector } from './check.js';
import { solidParts } from '../collision.js';
import { Detector } from '../detector.js';
import { filterOf, nearLine } from './query-candidates.js';

/** @typedef {import('clatter').Body} BodyType */
/** @typedef {import('clatter').Vector} VectorType */
/** @typedef {import('clatter').Hit} HitType */
/** @typedef {import('clatter').Searchable} Where */
/** @typedef {import('clatter').ICollisionFilter} FilterType */

/** A body that starts in contact is stopped only if it heads in more steeply than this, in radians. */
const GRAZING = 0.002;

/**
 * @param {BodyType} body
 * @param {BodyType} part
 * @returns {HitType}
 */
const hitOn = (body, part) => ({
  body,
  part,
  point: { x: found.x, y: found.y },
  normal: { x: found.normalX, y: found.normalY },
  distance: Math.max(0, found.distance),
});

/**
 * Each body's first hit, in no order.
 * @param {string} caller
 * @param {Where} where
 * @param {VectorType} start
 * @param {VectorType} end
 * @param {Partial<FilterType> | undefined} filter
 * @param {boolean} isNearestEnough Lets it pass over bodies that are beyond a hit.
 */
export function castRay(caller, where, start, end, filter, isNearestEnough) {
  const { x, y } = vector(caller, 'start', start);
  const tip = vector(caller, 'end', end);
  const line = { x, y, dx: tip.x - x, dy: tip.y - y, radius: 0 };
  const rule = filterOf(caller, filter);
  const bodies = nearLine(caller, where, line);
  setProbe({ points: [x, y], count: 1, radius: 0 });
  const hits = [];
  let limit = Infinity;
  for (const body of bodies) {
    const apart = Math.max(Math.abs(body.position.x - x), Math.abs(body.position.y - y));
    if (apart > limit && body.parts.length === 1 && apart - reachOf(body) > limit) continue;
    if (rule && !Detector.canCollide(rule, body.collisionFilter)) continue;
    /** @type {HitType | null} */
    let first = null;
    for (const part of nearLine(caller, solidParts(body), line)) {
      const outcome = sweepProbe(worldSolid(part), line.dx, line.dy);
      if (outcome === HIT && (!first || found.distance < first.distance)) first = hitOn(body, part);
      if (outcome !== INSIDE) continue;
      first = null;
      break;
    }
    if (!first) continue;
    hits.push(first);
    if (isNearestEnough) limit = Math.min(limit, first.distance);
  }
  return hits.sort((a, b) => a.distance - b.distance || a.body.id - b.body.id);
}

/**
 * @param {Where} where
 * @param {BodyType} mover
 * @param {VectorType} offset
 * @param {Partial<FilterType> | undefined} filter
 */
export function sweepBody(where, mover, offset, filter) {
  const caller = 'Query.sweep';
  ofType(caller, 'body', mover, 'body');
  const { x: dx, y: dy } = vector(caller, 'offset', offset);
  const rule = filterOf(caller, filter);
  const steepest = -GRAZING * Math.sqrt(dx * dx + dy * dy);
  /** @param {BodyType} body */
  const lineOf = (body) => ({ x: body.position.x, y: body.position.y, dx, dy, radius: reachOf(body) });
  // A Vue proxy of the mover is another object with the same id.
  const bodies = nearLine(caller, where, lineOf(mover))
    .filter((body) => body.id !== mover.parent.id && (!rule || Detector.canCollide(rule, body.collisionFilter)))
    .sort((a, b) => a.id - b.id);

  /** @type {HitType | null} */
  let first = null;
  for (const moving of solidParts(mover)) {
    const line = lineOf(moving);
    setProbe(worldSolid(moving));
    for (const body of bodies) {
      for (const part of nearLine(caller, solidParts(body), line)) {
        const outcome = sweepProbe(worldSolid(part), dx, dy);
        const isHit = outcome === INSIDE ? dx * found.normalX + dy * found.normalY < steepest : outcome === HIT;
        if (isHit && (!first || Math.max(0, found.distance) < first.distance)) first = hitOn(body, part);
      }
    }
  }
  return first;
}

/**
 * @param {BodyType} bodyA
 * @param {BodyType} bodyB
 */
export function distanceBetween(bodyA, bodyB) {
  const others = solidParts(bodyA);
  let nearest = { distance: Infinity, pointA: bodyA.position, pointB: bodyB.position };
  for (const part of solidParts(bodyB)) {
    const { x, y } = part.position;
    const reach = reachOf(part);
    setProbe(worldSolid(part));
    for (const other of others) {
      const apart = Math.max(Math.abs(other.position.x - x), Math.abs(other.position.y - y));
      if (apart - reach - reachOf(other) > nearest.distance) continue;
      if (measureGap(worldSolid(other)) >= nearest.distance) continue;
      const pointB = { x: found.otherX, y: found.otherY };
      nearest = { distance: found.distance, pointA: { x: found.x, y: found.y }, pointB };
    }
  }
  return nearest;
}
