/** `Engine.explode`. It does what `clt_world_explode` does, to bodies that wasm may not have been told of yet. */
import { reachOf, worldSolid } from '../../bridge/outline.js';
import { found, measureGap, setProbe } from '../../wasm/query.js';
import { Body } from '../body.js';
import { solidParts } from '../collision.js';
import { Composite } from '../composite.js';
import { MAX_COORDINATE, coordinate, show, vector, within } from './check.js';
import { admits, ruleOf } from './query-filter.js';

/** @typedef {import('clatter').Body} BodyType */
/** @typedef {import('clatter').Vector} VectorType */

const CALLER = 'Engine.explode';

/**
 * How far a body is from a point, and the unit direction in which a blast there pushes it.
 * @param {BodyType} body
 * @param {VectorType} point
 */
function exposureOf(body, { x, y }) {
  const parts = solidParts(body);
  const solid = parts.filter((part) => !part.isSensor);
  let nearest = { distance: Infinity, x: 0, y: 0 };
  setProbe({ points: [x, y], count: 1, radius: 0 });
  for (const part of solid.length ? solid : parts) {
    if (measureGap(worldSolid(part)) < nearest.distance)
      nearest = { distance: found.distance, x: -found.normalX, y: -found.normalY };
  }
  if (nearest.distance > 0) return nearest;
  // From inside, it pushes the centre away.
  const [dx, dy] = [body.position.x - x, body.position.y - y];
  const length = Math.sqrt(dx * dx + dy * dy) || 1;
  return { distance: 0, x: dx / length, y: dy / length };
}

/** @type {typeof import('clatter').Engine.explode} */
export function explode(engine, options) {
  if (typeof options !== 'object' || options === null)
    throw new TypeError(`${CALLER}: options must be { position, radius, impulse }, not ${show(options)}`);
  const { x, y } = vector(CALLER, 'position', options.position);
  const radius = within(CALLER, 'radius', options.radius, 0, MAX_COORDINATE);
  const impulse = coordinate(CALLER, 'impulse', options.impulse);
  const rule = ruleOf(CALLER, options.filter);
  const struck = [];
  for (const body of new Set(Composite.allBodies(engine.world))) {
    if (!body?._clatter || body.isStatic || body.isKinematic) continue;
    if (Math.max(Math.abs(body.position.x - x), Math.abs(body.position.y - y)) > radius + reachOf(body)) continue;
    if (!admits(rule, body)) continue;
    const way = exposureOf(body, { x, y });
    if (way.distance >= radius || (rule?.test && !rule.test(body))) continue;
    const size = impulse * (1 - way.distance / radius);
    // The blow's line runs through the blast, so that serves as its point.
    Body.applyImpulse(body, { x, y }, { x: way.x * size, y: way.y * size });
    struck.push(body);
  }
  return struck;
}
