/** Draws liquids: as the contour of their particles' smoothed density, or as dots. */
import { liquidsOf } from '../bridge/liquid-state.js';
import { listComposites } from '../bridge/members.js';
import { STEP } from '../bridge/values.js';
import { circle, fill, stroke, viewOf } from './scene.js';

/** @typedef {import('./scene.js').Box} Box */
/** @typedef {{ left: number, top: number, cell: number, width: number, height: number }} Grid */

/** In spacings: how far a particle is smeared, the grid's cells, and a dot's radius. */
const SMEAR = 1.75;
const CELL = 0.7;
const DOT = 0.22;
/** The contour's level. A particle adds 1 where it is, and the inside of a liquid is at 2.4. */
const LEVEL = 0.6;
/** The least cell, in real pixels, and the most cells along a side. */
const LEAST_CELL = 2;
const MOST_CELLS = 2048;

let positions = /* @__PURE__ */ new Float64Array(0);
let velocities = /* @__PURE__ */ new Float64Array(0);
let density = /* @__PURE__ */ new Float32Array(0);
let isTraced = /* @__PURE__ */ new Uint8Array(0);

/**
 * Lists in `positions` where the particles within a box are drawn.
 * @param {import('clatter').Liquid} liquid
 * @param {number} ticksAgo
 * @param {Box} view
 * @param {number} margin
 * @returns {Box & { count: number }} Their bounds, and how many they are.
 */
function gather({ _clatter: { particles } }, ticksAgo, view, margin) {
  const length = 2 * particles.count;
  if (positions.length < length) positions = new Float64Array(length + (length >> 1));
  particles.read('positions', positions);
  if (ticksAgo > 0) {
    if (velocities.length < length) velocities = new Float64Array(positions.length);
    particles.read('velocities', velocities);
    for (let i = 0; i < length; i++) positions[i] -= velocities[i] * ticksAgo;
  }
  const found = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity, count: 0 };
  for (let i = 0; i < length; i += 2) {
    const x = positions[i];
    const y = positions[i + 1];
    if (!(x > view.minX - margin && x < view.maxX + margin && y > view.minY - margin && y < view.maxY + margin))
      continue;
    if (x < found.minX) found.minX = x;
    if (x > found.maxX) found.maxX = x;
    if (y < found.minY) found.minY = y;
    if (y > found.maxY) found.maxY = y;
    positions[2 * found.count] = x;
    positions[2 * found.count++ + 1] = y;
  }
  return found;
}

/**
 * Adds up the particles on a grid whose border stays empty. It keeps still in the world, or the surface would shimmer.
 * @param {Box & { count: number }} bounds
 * @param {number} leastCell
 * @returns {Grid}
 */
function smear({ minX, minY, maxX, maxY, count }, leastCell) {
  const cell = Math.max(leastCell, (maxX - minX) / MOST_CELLS, (maxY - minY) / MOST_CELLS);
  const reach = SMEAR / CELL;
  const border = Math.ceil(reach) + 1;
  const left = (Math.floor(minX / cell) - border) * cell;
  const top = (Math.floor(minY / cell) - border) * cell;
  const width = Math.ceil((maxX - left) / cell) + border + 1;
  const height = Math.ceil((maxY - top) / cell) + border + 1;
  if (density.length < width * height) {
    density = new Float32Array(Math.ceil(1.5 * width * height));
    isTraced = new Uint8Array(density.length);
  }
  const sums = density.fill(0, 0, width * height);
  isTraced.fill(0, 0, width * height);
  for (let i = 0; i < 2 * count; i += 2) {
    const x = (positions[i] - left) / cell;
    const y = (positions[i + 1] - top) / cell;
    const first = (x - reach + 1) | 0;
    for (let row = (y - reach + 1) | 0; row < y + reach; row++) {
      const rest = 1 - ((row - y) * (row - y)) / (reach * reach);
      for (let column = first, at = row * width + first; column < x + reach; column++, at++) {
        const nearness = rest - (column - x) * (column - x) * (1 / (reach * reach));
        // Twice the nearness, or 0, with no branch to guess.
        const twice = nearness + Math.abs(nearness);
        sums[at] += 0.125 * twice * twice * twice;
      }
    }
  }
  return { left, top, cell, width, height };
}

/**
 * Follows one contour round, between a node inside it and one outside, and adds it to the path as a smooth curve.
 * @param {CanvasRenderingContext2D} context
 * @param {Grid} grid
 * @param {number} start A node that is inside, and whose left neighbour is not.
 */
function traceContour(context, { left, top, cell, width }, start) {
  /** @type {number[]} */
  const points = [];
  let [inside, dx, dy] = [start, -1, 0];
  do {
    const outside = inside + dx + dy * width;
    if (dx === -1) isTraced[inside] = 1;
    const share = (density[inside] - LEVEL) / (density[inside] - density[outside]);
    points.push(left + ((inside % width) + dx * share) * cell, top + (Math.floor(inside / width) + dy * share) * cell);
    const ahead = dx * width - dy;
    if (density[inside + ahead] <= LEVEL) [dx, dy] = [-dy, dx];
    else if (density[outside + ahead] > LEVEL) [inside, dx, dy] = [outside + ahead, dy, -dx];
    else inside += ahead;
  } while (inside !== start || dx !== -1);
  const last = points.length - 2;
  context.moveTo((points[last] + points[0]) / 2, (points[last + 1] + points[1]) / 2);
  for (let i = 0; i <= last; i += 2) {
    const next = i < last ? i + 2 : 0;
    const [x, y] = [points[i], points[i + 1]];
    context.quadraticCurveTo(x, y, (x + points[next]) / 2, (y + points[next + 1]) / 2);
  }
  context.closePath();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Grid} grid
 */
function traceContours(context, grid) {
  const sums = density;
  for (let at = 1, end = grid.width * grid.height; at < end; at++)
    if (sums[at] > LEVEL && sums[at - 1] <= LEVEL && !isTraced[at]) traceContour(context, grid, at);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} count
 * @param {number} radius
 * @param {number} pixel A real pixel's size in the world.
 * @param {string | undefined} colour
 */
function drawDots(context, count, radius, pixel, colour) {
  const size = Math.max(2 * radius, pixel);
  context.fillStyle = /** @type {string} */ (colour);
  for (let i = 0; i < 2 * count; i += 2) {
    // A small square looks round enough, and is several times quicker.
    if (size < 5 * pixel) context.fillRect(positions[i] - size / 2, positions[i + 1] - size / 2, size, size);
    else circle(context, { x: positions[i], y: positions[i + 1] }, radius);
  }
  context.fill();
}

/** @param {import('clatter').Render} render */
export function drawLiquids({ engine, context, options }) {
  const liquids = liquidsOf(listComposites(engine.world, [])).filter((liquid) => liquid.render?.visible);
  if (liquids.length === 0) return;
  const view = viewOf(context);
  const { a = 1, b = 0 } = context.getTransform?.() ?? {};
  const pixel = 1 / (Math.hypot(a, b) || 1);
  const ticksAgo = ((1 - (engine._clatter?.blend?.alpha ?? 1)) * engine.timing.lastDelta) / STEP;
  for (const liquid of liquids) {
    liquid._clatter.settle(liquid);
    const { opacity, fillStyle, strokeStyle, lineWidth } = liquid.render;
    const cell = Math.max(CELL * liquid.spacing, LEAST_CELL * pixel);
    const seen = gather(liquid, ticksAgo, view, (2 * cell * SMEAR) / CELL + (lineWidth || 0));
    if (seen.count === 0) continue;
    context.beginPath();
    if (options.wireframes) {
      drawDots(context, seen.count, DOT * liquid.spacing, pixel, options.wireframeStrokeStyle);
      continue;
    }
    traceContours(context, smear(seen, cell));
    context.globalAlpha = opacity;
    fill(context, fillStyle);
    if (lineWidth) stroke(context, strokeStyle, lineWidth);
    context.globalAlpha = 1;
  }
}
