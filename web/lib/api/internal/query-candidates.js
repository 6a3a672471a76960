/** Narrows down where a query looks, cheaply, before any exact geometry. */
import { show } from './check.js';
import { Composite } from '../composite.js';
import { circlesAround } from './query-circles.js';
import { bodiesAlong, bodiesInBox } from './query-world.js';
import { listOf } from './operands.js';

/** @typedef {import('clatter').Body} BodyType */
/** @typedef {import('clatter').Engine} EngineType */
/** @typedef {import('clatter').Searchable} Where */

/**
 * @param {Where} where
 * @returns {where is EngineType}
 */
export const isEngine = (where) => /** @type {EngineType} */ (where)?.world?.type === 'composite';

/**
 * @param {string} caller
 * @param {Where} where
 * @returns {BodyType[]}
 */
export function bodiesOf(caller, where) {
  if (Array.isArray(where)) return /** @type {BodyType[]} */ (where);
  const composite = isEngine(where) ? where.world : /** @type {import('clatter').Composite} */ (where);
  if (composite?.type === 'composite') return Composite.allBodies(composite);
  throw new TypeError(`${caller}: bodies must be an array of bodies or an engine, not ${show(where)}`);
}

/**
 * For Matter.js's own queries, which find nothing in what is not a list.
 * @param {string} caller
 * @param {Where} where
 * @returns {Where}
 */
export function searchable(caller, where) {
  const isWorld = isEngine(where) || /** @type {import('clatter').Composite} */ (where)?.type === 'composite';
  return isWorld ? where : listOf(caller, 'bodies', /** @type {BodyType[]} */ (where));
}

/**
 * The bodies that might reach into a box.
 * @param {string} caller
 * @param {Where} where
 * @param {number} minX
 * @param {number} minY
 * @param {number} maxX
 * @param {number} maxY
 * @param {boolean} [byBounds] Also the compounds whose bounds might.
 * @returns {BodyType[]}
 */
export function nearBox(caller, where, minX, minY, maxX, maxY, byBounds = false) {
  const bodies = isEngine(where) ? bodiesInBox(where, [minX, minY, maxX, maxY], byBounds) : bodiesOf(caller, where);
  const circles = circlesAround(caller, bodies);
  const near = [];
  for (let i = 0; i < bodies.length; i++) {
    const x = circles[3 * i];
    const y = circles[3 * i + 1];
    const reach = circles[3 * i + 2];
    if (x + reach >= minX && x - reach <= maxX && y + reach >= minY && y - reach <= maxY) near.push(bodies[i]);
  }
  return near;
}

/**
 * The bodies that might come within `radius` of the line from (x, y) to (x + dx, y + dy).
 * @param {string} caller
 * @param {Where} where
 * @param {{ x: number, y: number, dx: number, dy: number, radius: number }} line
 * @returns {BodyType[]}
 */
export function nearLine(caller, where, { x, y, dx, dy, radius }) {
  const bodies = isEngine(where) ? bodiesAlong(where, [x, y, x + dx, y + dy, radius, radius]) : bodiesOf(caller, where);
  const length = Math.sqrt(dx * dx + dy * dy);
  const headingX = length ? dx / length : 1;
  const headingY = length ? dy / length : 0;
  const circles = circlesAround(caller, bodies);
  const near = [];
  for (let i = 0; i < bodies.length; i++) {
    const toX = circles[3 * i] - x;
    const toY = circles[3 * i + 1] - y;
    const margin = circles[3 * i + 2] + radius;
    if (Math.abs(toX * headingY - toY * headingX) > margin) continue;
    const along = toX * headingX + toY * headingY;
    if (along >= -margin && along <= length + margin) near.push(bodies[i]);
  }
  return near;
}
