/** Asks an engine's world in wasm. */
import { currentSearch } from '../../bridge/search.js';
import { StandIn } from '../../bridge/stand-ins.js';
import { checked } from '../../wasm/world.js';
import { admits } from './query-filter.js';

/** @typedef {import('clatter').Body} BodyType */
/** @typedef {import('clatter').Engine} EngineType */
/** @typedef {import('clatter').Hit} HitType */
/** @typedef {import('clatter').Vector} VectorType */
/** @typedef {import('./query-filter.js').Rule} Rule */

/** px. Every body is within this of the origin. */
const EVERYWHERE = 4e9;

/** @type {(a: HitType, b: HitType) => number} */
export const byDistance = (a, b) => a.distance - b.distance || a.body.id - b.body.id || a.part.id - b.part.id;

/**
 * At least the bodies that a box meets on its way, in the order of their ids.
 * @param {EngineType} engine
 * @param {number[]} way x0, y0, x1, y1, and the box's half width and height.
 */
export function bodiesAlong(engine, [x0, y0, x1, y1, halfWidth, halfHeight]) {
  for (;;) {
    const search = currentSearch(engine);
    const { call, address } = search.world;
    checked(call.clt_world_survey(address, x0, y0, x1, y1, halfWidth, halfHeight));
    if (!search.wasOutdated()) return [...search.seen().keys()].sort((a, b) => a.id - b.id);
  }
}

/**
 * At least the bodies that meet a box.
 * @param {EngineType} engine
 * @param {number[]} box Min x, min y, max x and max y.
 * @param {boolean} byBounds Also the compounds whose bounds do.
 */
export function bodiesInBox(engine, box, byBounds) {
  const [minX, minY, maxX, maxY] = box.map((value) => Math.min(Math.max(value, -EVERYWHERE), EVERYWHERE));
  const [x, y] = [(minX + maxX) / 2, (minY + maxY) / 2];
  const search = byBounds ? currentSearch(engine) : null;
  const margin = 2 * (search?.compoundReach ?? 0);
  const near = bodiesAlong(engine, [x, y, x, y, Math.abs(maxX - x) + margin, Math.abs(maxY - y) + margin]);
  if (!search?.wideCompounds.size) return near;
  return [...new Set([...near, ...[...search.wideCompounds].map(({ body }) => body)])].sort((a, b) => a.id - b.id);
}

/**
 * Each body's first hit, nearest first.
 * @param {EngineType} engine
 * @param {VectorType} start
 * @param {VectorType} end
 * @param {Rule | null} rule Its test is not asked.
 */
export function allHits(engine, start, end, rule) {
  for (;;) {
    const search = currentSearch(engine);
    const { world } = search;
    const options = world.options(rule);
    const count = checked(world.call.clt_world_raycast_all(world.address, start.x, start.y, end.x, end.y, options));
    if (search.wasOutdated()) continue;
    const hits = Array.from({ length: count }, (_, i) => world.hit(i, search)).sort(byDistance);
    const bodies = new Set();
    return hits.filter(({ body }) => !bodies.has(body) && bodies.add(body));
  }
}

/**
 * @param {EngineType} engine
 * @param {VectorType} start
 * @param {VectorType} end
 * @param {Rule | null} rule Its test is not asked.
 * @returns {HitType | null}
 */
export function firstHit(engine, start, end, rule) {
  for (;;) {
    const search = currentSearch(engine);
    const { world } = search;
    const options = world.options(rule);
    const count = checked(world.call.clt_world_raycast(world.address, start.x, start.y, end.x, end.y, options));
    if (search.wasOutdated()) continue;
    let first = count > 0 ? world.hit(0, search) : null;
    for (let i = 1; first && i < count; i++) {
      const hit = world.hit(i, search);
      if (byDistance(hit, first) < 0) first = hit;
    }
    return first;
  }
}

/**
 * Sweeps again for as long as it has looked at a body that the rule's test then refuses.
 * @param {EngineType} engine
 * @param {BodyType} mover
 * @param {VectorType} offset
 * @param {Rule | null} rule
 * @returns {HitType | null}
 */
export function sweepWorld(engine, mover, offset, rule) {
  const passed = new Set([mover.parent]);
  const asked = new Set([mover]);
  for (;;) {
    const search = currentSearch(engine);
    const { world } = search;
    const own = search.nameOf(mover);
    const guest = own ? null : new StandIn(search.hide(undefined)).follow(mover._clatter);
    const name = guest ? -guest.handle : own;
    for (const body of passed) world.call.clt_body_skip(world.address, search.nameOf(body));
    const count = world.call.clt_body_sweep(world.address, name, offset.x, offset.y, world.options(rule));
    guest?.remove();
    checked(count);
    if (search.wasOutdated()) continue;
    const hit = count > 0 ? world.hit(0, search) : null;
    const { size } = passed;
    for (const body of rule?.test ? search.seen().keys() : []) {
      if (!asked.has(body) && asked.add(body) && admits(rule, body) && !rule?.test?.(body)) passed.add(body);
    }
    if (passed.size === size) return hit;
  }
}
