/** Ray casts, sweeps and distances. An engine's world answers for itself; a list is first narrowed to what is near. */
import { settled } from '../../bridge/fields.js';
import { reachOf, worldSolid } from '../../bridge/outline.js';
import { StandIn } from '../../bridge/stand-ins.js';
import { appendSolid, distanceOfParts } from '../../wasm/parts.js';
import { HIT, INSIDE, found, measureGap, setProbe, sweepProbe } from '../../wasm/query.js';
import { scratchWorld } from '../../wasm/search.js';
import { checked } from '../../wasm/world.js';
import { solidParts } from '../collision.js';
import { ofType, vector } from './check.js';
import { isEngine, nearLine } from './query-candidates.js';
import { admits, ruleOf } from './query-filter.js';
import { allHits, byDistance, firstHit, sweepWorld } from './query-world.js';

/** @typedef {import('clatter').Body} BodyType */
/** @typedef {import('clatter').Vector} VectorType */
/** @typedef {import('clatter').Hit} HitType */
/** @typedef {import('clatter').Searchable} Where */
/** @typedef {import('clatter').QueryFilter} FilterType */
/** @typedef {import('./query-filter.js').Rule} Rule */

/** px. A sweep also needs the surfaces that it slides on, which it may not quite touch. */
const SWEEP_MARGIN = 1;

/**
 * Each body's first hit, nearest first.
 * @param {string} caller
 * @param {Where} where
 * @param {VectorType} start
 * @param {VectorType} end
 * @param {Rule | null} rule Its test is not asked.
 * @param {boolean} isNearestEnough Lets it pass over bodies that are beyond a hit.
 */
function hitsInList(caller, where, { x, y }, end, rule, isNearestEnough) {
  const line = { x, y, dx: end.x - x, dy: end.y - y, radius: 0 };
  const bodies = nearLine(caller, where, line);
  setProbe({ points: [x, y], count: 1, radius: 0 });
  const hits = [];
  let limit = Infinity;
  for (const body of bodies) {
    const apart = Math.max(Math.abs(body.position.x - x), Math.abs(body.position.y - y));
    if ((apart > limit && body.parts.length === 1 && apart - reachOf(body) > limit) || !admits(rule, body)) continue;
    /** @type {HitType | null} */
    let first = null;
    for (const part of nearLine(caller, solidParts(body), line)) {
      if (part.isSensor && rule?.sensors === false) continue;
      const outcome = sweepProbe(worldSolid(part), line.dx, line.dy);
      const { distance, normalX, normalY } = found;
      if (outcome === HIT && (!first || distance < first.distance))
        first = { body, part, point: { x: found.x, y: found.y }, normal: { x: normalX, y: normalY }, distance };
      if (outcome !== INSIDE) continue;
      first = null;
      break;
    }
    if (!first) continue;
    hits.push(first);
    if (isNearestEnough) limit = Math.min(limit, first.distance);
  }
  return hits.sort(byDistance);
}

/**
 * @param {Where} where
 * @param {VectorType} from
 * @param {VectorType} to
 * @param {FilterType | undefined} filter
 */
export function castRay(where, from, to, filter) {
  const caller = 'Query.raycast';
  const start = vector(caller, 'start', from);
  const end = vector(caller, 'end', to);
  const rule = ruleOf(caller, filter);
  const test = rule?.test;
  if (!isEngine(where))
    return hitsInList(caller, where, start, end, rule, !test).find(({ body }) => !test || test(body)) ?? null;
  const first = firstHit(where, start, end, rule);
  if (!first || !test || test(first.body)) return first;
  return allHits(where, start, end, rule).find(({ body }) => body !== first.body && test(body)) ?? null;
}

/**
 * @param {Where} where
 * @param {VectorType} from
 * @param {VectorType} to
 * @param {FilterType | undefined} filter
 */
export function castRayThrough(where, from, to, filter) {
  const caller = 'Query.raycastAll';
  const start = vector(caller, 'start', from);
  const end = vector(caller, 'end', to);
  const rule = ruleOf(caller, filter);
  const hits = isEngine(where) ? allHits(where, start, end, rule) : hitsInList(caller, where, start, end, rule, false);
  const test = rule?.test;
  return test ? hits.filter(({ body }) => test(body)) : hits;
}

/**
 * @param {Where} where
 * @param {BodyType} mover
 * @param {VectorType} offset
 * @param {Rule | null} rule
 * @returns {HitType | null}
 */
function sweepList(where, mover, offset, rule) {
  const caller = 'Query.sweep';
  const { x, y } = mover.position;
  const line = { x, y, dx: offset.x, dy: offset.y, radius: reachOf(mover) + SWEEP_MARGIN };
  // A Vue proxy of the mover is another object with the same id.
  const near = nearLine(caller, where, line)
    .filter((body) => body.id !== mover.parent.id && admits(rule, body) && (!rule?.test || rule.test(body)))
    .map((body) => {
      const state = settled(body);
      const parts = state.layout ? nearLine(caller, solidParts(body), line) : [body];
      const states = new Set(parts.map((part) => part._clatter));
      return { body, state, parts, layout: state.layout?.filter(({ part }) => states.has(part)) };
    });
  const world = scratchWorld();
  try {
    const draft = world.draft();
    const named = new Map(near.map((each) => [-new StandIn(draft).follow(each.state, each.layout).handle, each]));
    const name = -new StandIn(draft).follow(mover._clatter).handle;
    const options = world.options(rule && { ...rule, hasBits: false });
    if (!checked(world.call.clt_body_sweep(world.address, name, offset.x, offset.y, options))) return null;
    const holderOf = (/** @type {number} */ key) => /** @type {(typeof near)[number]} */ (named.get(key));
    return world.hit(0, { bodyNamed: (key) => holderOf(key).body, partOf: (key, _, i) => holderOf(key).parts[i] });
  } finally {
    world.call.clt_world_drop_draft(world.address);
  }
}

/**
 * @param {Where} where
 * @param {BodyType} mover
 * @param {VectorType} offset
 * @param {FilterType | undefined} filter
 */
export function sweepBody(where, mover, offset, filter) {
  const caller = 'Query.sweep';
  ofType(caller, 'body', mover, 'body');
  const by = vector(caller, 'offset', offset);
  const rule = ruleOf(caller, filter);
  settled(mover);
  return isEngine(where) ? sweepWorld(where, mover, by, rule) : sweepList(where, mover, by, rule);
}

/** @param {BodyType} body */
const partListOf = (body) =>
  solidParts(body).reduce((list, part) => appendSolid(list, worldSolid(part)), /** @type {number[]} */ ([]));

/**
 * @param {BodyType} bodyA
 * @param {BodyType} bodyB
 */
export function distanceBetween(bodyA, bodyB) {
  if (bodyA.parts.length > 1 || bodyB.parts.length > 1) return distanceOfParts(partListOf(bodyA), partListOf(bodyB));
  setProbe(worldSolid(bodyB));
  const distance = measureGap(worldSolid(bodyA));
  return { distance, pointA: { x: found.x, y: found.y }, pointB: { x: found.otherX, y: found.otherY } };
}
