/** Narrows down where a query looks, cheaply, before any exact geometry. */
import { bodiesAlong, bodiesInBox } from '../bridge/lookup.js';
import { reachOf } from '../bridge/outline.js';
import { finite, ofType, show } from './check.js';
import { Composite } from './composite.js';
import { optional } from './vector-check.js';

/** @typedef {import('./body.js').BodyType} BodyType */
/** @typedef {import('./engine.js').EngineType} EngineType */
/** @typedef {import('./composite.js').CompositeType} CompositeType */
/** @typedef {import('./detector.js').FilterType} FilterType */
/** @typedef {BodyType[] | EngineType | CompositeType} Where */

/**
 * @param {Where} where
 * @returns {where is EngineType}
 */
const isEngine = (where) => /** @type {EngineType} */ (where)?.world?.type === 'composite';

/**
 * @param {string} caller
 * @param {Where} where
 * @returns {BodyType[]}
 */
export function bodiesOf(caller, where) {
  if (Array.isArray(where)) return where;
  const composite = isEngine(where) ? where.world : where;
  if (composite?.type === 'composite') return Composite.allBodies(composite);
  throw new TypeError(`${caller}: bodies must be an array of bodies or an engine, not ${show(where)}`);
}

/**
 * The bodies that might reach into a box.
 * @param {string} caller
 * @param {Where} where
 * @param {number} minX
 * @param {number} minY
 * @param {number} maxX
 * @param {number} maxY
 * @returns {BodyType[]}
 */
export function nearBox(caller, where, minX, minY, maxX, maxY) {
  const bodies = isEngine(where) ? bodiesInBox(where, minX, minY, maxX, maxY) : bodiesOf(caller, where);
  const near = [];
  for (let i = 0; i < bodies.length; i++) {
    const body = bodies[i];
    if (body?.type !== 'body') ofType(caller, `bodies[${i}]`, body, 'body');
    const { x, y } = body.position;
    const reach = reachOf(body);
    if (x + reach >= minX && x - reach <= maxX && y + reach >= minY && y - reach <= maxY) near.push(body);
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
  const bodies = isEngine(where) ? bodiesAlong(where, x, y, x + dx, y + dy, radius) : bodiesOf(caller, where);
  const length = Math.sqrt(dx * dx + dy * dy);
  const headingX = length ? dx / length : 1;
  const headingY = length ? dy / length : 0;
  const near = [];
  for (let i = 0; i < bodies.length; i++) {
    const body = bodies[i];
    if (body?.type !== 'body') ofType(caller, `bodies[${i}]`, body, 'body');
    const { position } = body;
    const reach = reachOf(body) + radius + 1e-6;
    if (Math.abs((position.x - x) * headingY - (position.y - y) * headingX) > reach) continue;
    const along = (position.x - x) * headingX + (position.y - y) * headingY;
    if (along >= -reach && along <= length + reach) near.push(body);
  }
  return near;
}

/**
 * A whole collision filter from one that may lack fields, or null for none.
 * @param {string} caller
 * @param {Partial<FilterType> | undefined} filter
 * @returns {FilterType | null}
 */
export function filterOf(caller, filter) {
  if (filter == null) return null;
  const { category, mask, group } = optional(caller, 'filter', filter);
  return {
    category: finite(caller, 'filter.category', category ?? -1),
    mask: finite(caller, 'filter.mask', mask ?? -1),
    group: finite(caller, 'filter.group', group ?? 0),
  };
}
