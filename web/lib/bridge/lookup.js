/**
 * The bodies of an engine that are near a box or a line. A few queries between changes scan the list; more build an
 * index, whose static half outlasts the update.
 */
import { WasmWorld } from '../wasm/world.js';
import { stateOf } from './fields.js';
import { engineStateOf } from './engine-state.js';
import { joinMembers, listComposites } from './members.js';
import { reachOf } from './outline.js';
import { edits } from './state.js';
import { boxAround } from './views.js';

/** @typedef {import('clatter').Engine} EngineType */
/** @typedef {import('clatter').Body} BodyType */
/** @typedef {{ bodies: BodyType[], versions: number[], address: number }} Index */

const SCANS_BEFORE_INDEXING = 3;
const FEW_BODIES = 32;

export class Lookup {
  constructor() {
    /** @type {BodyType[]} */
    this.bodies = [];
    /** @type {BodyType[]} The same, with a body that was added twice listed once. */
    this.distinct = [];
    this.ownCount = 0;
    this.edits = -1;
    this.scans = 0;
    /** @type {WasmWorld | null} Holds the indexes' memory. */
    this.holder = null;
    /** @type {Index[]} Of the static bodies and of the others. */
    this.indexes = [0, 1].map(() => ({ bodies: [], versions: [], address: 0 }));
  }
}

/**
 * @param {WasmWorld} holder
 * @param {Index} index
 * @param {BodyType[]} bodies
 */
function rebuild(holder, index, bodies) {
  const versions = bodies.map((body) => stateOf(body).version);
  // A step moves bodies without changing their versions.
  const holds = index.address && bodies.length === index.bodies.length && bodies[0]?.isStatic !== false;
  if (holds && bodies.every((body, i) => body === index.bodies[i] && versions[i] === index.versions[i])) return;
  const boxes = [];
  for (const body of bodies) {
    const reach = reachOf(body);
    const state = stateOf(body);
    if (state.props.isStatic && !state.layout) {
      const { minX, minY, maxX, maxY } = boxAround(state, state.shape.core, state.shape.radius + 1e-3);
      boxes.push(minX, minY, maxX, maxY);
    } else {
      boxes.push(state.x - reach, state.y - reach, state.x + reach, state.y + reach);
    }
  }
  Object.assign(index, { address: holder.index(boxes, index.address), bodies, versions });
}

/**
 * @param {EngineType} engine
 * @param {number[]} path x0, y0, x1, y1, and the half width and height of a box that travels that way.
 */
function find(engine, path) {
  const { world } = engine;
  const lookup = (engineStateOf(engine).lookup ??= new Lookup());
  // Adding or removing empties the world's cache, so finding this list there shows that nothing came or went.
  if (
    lookup.edits !== edits.count ||
    world.cache?.allBodies !== lookup.bodies ||
    world.bodies.length !== lookup.ownCount
  ) {
    const all = joinMembers(listComposites(world, []), 'bodies', world.cache?.allBodies ?? lookup.bodies);
    if (all !== lookup.bodies) lookup.distinct = [...new Set(all)];
    lookup.bodies = all;
    if (world.cache) world.cache.allBodies = lookup.bodies;
    Object.assign(lookup, { edits: edits.count, ownCount: world.bodies.length, scans: 0 });
  }
  const { distinct: bodies, indexes } = lookup;
  if (bodies.length <= FEW_BODIES || lookup.scans++ < SCANS_BEFORE_INDEXING) return bodies;
  const holder = (lookup.holder ??= new WasmWorld());
  if (lookup.scans === SCANS_BEFORE_INDEXING + 1) {
    indexes.forEach((index, i) =>
      rebuild(
        holder,
        index,
        bodies.filter((body) => body.isStatic === (i === 0)),
      ),
    );
  }
  /** @type {BodyType[]} */
  const found = [];
  for (const index of indexes) holder.findAlong(index.address, index.bodies, path, found);
  return found;
}

/**
 * At least the bodies that meet the box. The caller must not change the result.
 * @param {EngineType} engine
 * @param {number} minX
 * @param {number} minY
 * @param {number} maxX
 * @param {number} maxY
 */
export function bodiesInBox(engine, minX, minY, maxX, maxY) {
  const x = (minX + maxX) / 2;
  const y = (minY + maxY) / 2;
  return find(engine, [x, y, x, y, maxX - x, maxY - y]);
}

/**
 * At least the bodies within `radius` of the segment. The caller must not change the result.
 * @param {EngineType} engine
 * @param {number} x0
 * @param {number} y0
 * @param {number} x1
 * @param {number} y1
 * @param {number} radius
 */
export const bodiesAlong = (engine, x0, y0, x1, y1, radius) => find(engine, [x0, y0, x1, y1, radius, radius]);
