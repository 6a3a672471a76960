/** Implements `Matter.Liquid`, which web/types/liquid.d.ts declares and documents. */
import { LIQUID_NUMBERS, LiquidState, liquidsOf } from '../bridge/liquid-state.js';
import { MAX_NESTING } from '../bridge/members.js';
import { reachOf, worldSolid } from '../bridge/outline.js';
import { hide, isBody } from '../bridge/values.js';
import { MAX_VERTICES } from '../wasm/geometry.js';
import { CLT, LIQUID_RANGES } from '../wasm/layouts.js';
import { countInside, pointsInside } from '../wasm/liquid.js';
import { Detector } from './detector.js';
import { MAX_COORDINATE, ofType, show, toNumber, vector, within } from './internal/check.js';
import { Common } from './internal/common-core.js';
import { subtree } from './internal/composite-tree.js';
import { codecs } from './internal/save/format.js';
import { LiquidCodec } from './internal/save/liquids.js';

/** @typedef {import('clatter').Liquid} LiquidType */
/** @typedef {import('clatter').Composite} CompositeType */

/** How near a fill comes to a body, in spacings, and to another particle, in the mean of theirs. */
const BODY_CLEARANCE = 0.25;
const PARTICLE_CLEARANCE = 0.8;

const AT_REST = { x: 0, y: 0 };

/**
 * @param {string} caller
 * @param {LiquidType} liquid
 */
function stateOf(caller, liquid) {
  ofType(caller, 'liquid', liquid, 'liquid');
  if (liquid._clatter instanceof LiquidState) return liquid._clatter;
  throw new TypeError(`${caller}: liquid must come from Liquid.create; a copy of one has no particles`);
}

/**
 * Every composite of the world that a liquid is in.
 * @param {string} caller
 * @param {LiquidType} liquid
 */
function worldOf(caller, { parent }) {
  for (let depth = 0; parent?.parent && depth < MAX_NESTING; depth++) parent = parent.parent;
  return parent ? [...subtree(caller, parent)] : [];
}

/**
 * @param {string} caller
 * @param {LiquidType} liquid
 * @param {number} more
 */
function checkRoom(caller, liquid, more) {
  let total = more + liquid._clatter.particles.count;
  for (const { _clatter } of liquidsOf(worldOf(caller, liquid)))
    if (_clatter !== liquid._clatter) total += _clatter.particles.count;
  if (total > CLT.MAX_PARTICLES)
    throw new RangeError(`${caller}: a world holds at most ${CLT.MAX_PARTICLES} particles, and this would need more`);
}

/**
 * @param {unknown} vertices
 * @returns {number[]} x0, y0, x1, y1...
 */
function outlineOf(vertices) {
  if (!Array.isArray(vertices) || vertices.length < 3)
    throw new TypeError(`Liquid.fill: vertices must be an array of 3 or more points, not ${show(vertices)}`);
  if (vertices.length > MAX_VERTICES)
    throw new RangeError(`Liquid.fill: vertices must be at most ${MAX_VERTICES} points, not ${vertices.length}`);
  return Array.from(vertices, (vertex, i) => vector('Liquid.fill', `vertices[${i}]`, vertex)).flatMap(({ x, y }) => [
    x,
    y,
  ]);
}

/**
 * The solid parts and the particles that a fill must leave out, each as its count, radius and sensor flag, and then
 * its points.
 * @param {LiquidType} liquid
 * @param {number[]} outline
 */
function obstaclesTo(liquid, outline) {
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const values = outline.filter((_, i) => i % 2 === axis);
    return [Math.min(...values), Math.max(...values)];
  });
  /** @type {(x: number, y: number, reach: number) => boolean} */
  const isNear = (x, y, reach) => x + reach > left && x - reach < right && y + reach > top && y - reach < bottom;
  /** @param {import('clatter').Body | LiquidType} other */
  const meets = (other) => Detector.canCollide(liquid.collisionFilter, other.collisionFilter);
  const composites = worldOf('Liquid.fill', liquid);
  /** @type {number[]} */
  const obstacles = [];
  for (const body of composites.flatMap(({ bodies }) => bodies).filter(isBody)) {
    const { position, parts } = body;
    if (body.isSensor || !isNear(position.x, position.y, reachOf(body) + liquid.spacing) || !meets(body)) continue;
    for (const part of parts.length > 1 ? parts.slice(1) : [body]) {
      const { points, count, radius } = worldSolid(part);
      obstacles.push(count, radius + BODY_CLEARANCE * liquid.spacing, Number(Boolean(part.isSensor)));
      for (let i = 0; i < 2 * count; i++) obstacles.push(points[i]);
    }
  }
  for (const other of new Set([liquid, ...liquidsOf(composites).filter(meets)])) {
    const { particles } = other._clatter.settle(other);
    const positions = particles.read('positions', new Float64Array(2 * particles.count));
    const radius = (PARTICLE_CLEARANCE * (liquid.spacing + other.spacing)) / 2;
    for (let i = 0; i < positions.length; i += 2)
      if (isNear(positions[i], positions[i + 1], radius)) obstacles.push(1, radius, 0, positions[i], positions[i + 1]);
  }
  return obstacles.map((value) => Math.max(-MAX_COORDINATE, Math.min(value, MAX_COORDINATE)));
}

/**
 * A corner of some bounds, which may be infinitely far.
 * @param {import('clatter').Bounds} bounds
 * @param {'min' | 'max'} corner
 */
function cornerOf(bounds, corner) {
  return /** @type {const} */ (['x', 'y']).map((axis) => {
    const value = bounds?.[corner]?.[axis];
    if (!Number.isNaN(toNumber(value))) return toNumber(value);
    throw new TypeError(`Liquid.drain: bounds.${corner}.${axis} must be a number, not ${show(value)}`);
  });
}

/**
 * @param {string} name
 * @param {unknown} value
 */
function checkObject(name, value) {
  if (value !== undefined && (typeof value !== 'object' || Array.isArray(value)))
    throw new TypeError(`Liquid.create: ${name} must be an object, not ${show(value)}`);
}

/**
 * Lets engines save and load liquids. A bundler drops the call with the module.
 * @param {typeof import('clatter').Liquid} module
 */
function offeredToFiles(module) {
  codecs.liquids = new LiquidCodec(() => module.create());
  return module;
}

/** @type {typeof import('clatter').Liquid} */
export const Liquid = /* @__PURE__ */ offeredToFiles({
  create: function (options) {
    checkObject('options', options);
    const { collisionFilter, render, ...given } = options ?? {};
    checkObject('options.collisionFilter', collisionFilter);
    checkObject('options.render', render);
    const numbers = LIQUID_NUMBERS.map((name) => {
      const { least, greatest, usual } = LIQUID_RANGES[name];
      return [name, within('Liquid.create', `options.${name}`, given[name] ?? usual, least, greatest)];
    });
    const filter = { category: 1, mask: 0xffffffff, group: 0, ...definedIn(collisionFilter) };
    for (const [name, value] of Object.entries(filter))
      if (Number.isNaN(value)) within('Liquid.create', `options.collisionFilter.${name}`, value, 0, 0);
    const liquid = /** @type {LiquidType} */ ({
      id: Common.nextId(),
      label: 'Liquid',
      plugin: {},
      ...definedIn(given),
      ...Object.fromEntries(numbers),
      type: 'liquid',
      parent: null,
      collisionFilter: filter,
      render: {
        visible: true,
        opacity: 1,
        fillStyle: '#2f8fe0',
        strokeStyle: '#b5e2ff',
        lineWidth: 1.5,
        ...definedIn(render),
      },
    });
    hide(liquid, new LiquidState()).settle(liquid);
    return liquid;
  },

  fill(liquid, vertices) {
    const { particles } = stateOf('Liquid.fill', liquid).settle(liquid);
    const outline = outlineOf(vertices);
    const count = countInside(outline, liquid.spacing);
    if (count === Infinity) checkRoom('Liquid.fill', liquid, count);
    const points = pointsInside(outline, liquid.spacing, count, obstaclesTo(liquid, outline));
    checkRoom('Liquid.fill', liquid, points.length / 2);
    particles.append(points, 0, 0, CLT.JUST_FILLED);
    return points.length / 2;
  },

  emit(liquid, position, velocity) {
    const { particles } = stateOf('Liquid.emit', liquid);
    const { x, y } = vector('Liquid.emit', 'position', position);
    const motion = vector('Liquid.emit', 'velocity', velocity ?? AT_REST);
    checkRoom('Liquid.emit', liquid, 1);
    particles.append([x, y], motion.x, motion.y, 0);
  },

  drain(liquid, bounds) {
    const { particles } = stateOf('Liquid.drain', liquid);
    const [left, top] = cornerOf(bounds, 'min');
    const [right, bottom] = cornerOf(bounds, 'max');
    const before = particles.count;
    particles.removeWhere((x, y) => x >= left && x <= right && y >= top && y <= bottom);
    return before - particles.count;
  },

  particles(liquid) {
    const state = stateOf('Liquid.particles', liquid);
    const { count } = state.particles;
    const shown = (state.shown ??= { count, positions: new Float64Array(0), velocities: new Float64Array(0) });
    shown.count = count;
    for (const field of /** @type {const} */ (['positions', 'velocities'])) {
      let array = shown[field];
      if (array.length !== 2 * count) {
        const bytes = 2 * count * Float64Array.BYTES_PER_ELEMENT;
        const room = array.buffer.byteLength;
        array = new Float64Array(
          bytes > room ? new ArrayBuffer(bytes + (room && bytes / 2)) : array.buffer,
          0,
          2 * count,
        );
      }
      shown[field] = state.particles.read(field, array);
    }
    return shown;
  },
});

/**
 * @template {object} T
 * @param {T | undefined} object
 * @returns {Partial<T>} Its fields that are not undefined.
 */
function definedIn(object) {
  return /** @type {Partial<T>} */ (
    Object.fromEntries(Object.entries(object ?? {}).filter(([, value]) => value !== undefined))
  );
}
