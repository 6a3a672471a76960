/** Outline geometry in wasm. Outlines are flat arrays x0, y0, x1, y1... of finite numbers. */
import { toolHeap } from './heap.js';
import { CLT, MARKED_VERTEX, MASS_DATA, OUTLINE_MEASURES } from './layouts.js';

/** In one outline. */
export const MAX_VERTICES = CLT.MAX_OUTLINE_POINTS;

/**
 * Copies numbers to the start of the scratch space.
 * @param {ArrayLike<number>} numbers
 * @param {number} spare Doubles to leave after them, for results.
 * @returns {number} Their index in the heap's `f64`.
 */
function stage(numbers, spare) {
  const heap = toolHeap();
  const at = heap.scratch(numbers.length + spare);
  const { f64 } = heap;
  for (let i = 0; i < numbers.length; i++) f64[at + i] = numbers[i];
  return at;
}

/**
 * Passes on a count, and throws for a status that no check in the shim could have foreseen.
 * @param {number} result
 */
export function succeeded(result) {
  if (result >= 0) return result;
  throw new RangeError(
    result === CLT.OUT_OF_MEMORY
      ? 'Clatter is out of memory'
      : 'Clatter: a shape has no points, or one that is not finite',
  );
}

const measures = { area: 0.5, centreX: 0.5, centreY: 0.5, inertia: 0.5 };

/**
 * The area (positive when clockwise on screen), the centroid, and the inertia about it per unit mass. Without area,
 * the centre is the mean of the points. Every field is NaN for no points or a bad one. The result is reused.
 * @param {ArrayLike<number>} points
 */
export function measureOutline(points) {
  const at = stage(points, OUTLINE_MEASURES.LENGTH);
  const out = at + points.length;
  const { call, f64 } = toolHeap();
  if (call.clt_outline_measure(8 * at, points.length >> 1, 8 * out) < 0)
    f64.fill(NaN, out, out + OUTLINE_MEASURES.LENGTH);
  measures.area = f64[out + OUTLINE_MEASURES.area];
  measures.centreX = f64[out + OUTLINE_MEASURES.centreX];
  measures.centreY = f64[out + OUTLINE_MEASURES.centreY];
  measures.inertia = f64[out + OUTLINE_MEASURES.inertia];
  return measures;
}

/** @typedef {Record<'x' | 'y' | 'area' | 'mass' | 'inertia', number>} MassData */

const MASS_FIELDS = /** @type {const} */ ([
  ['x', MASS_DATA.x],
  ['y', MASS_DATA.y],
  ['area', MASS_DATA.area],
  ['mass', MASS_DATA.mass],
  ['inertia', MASS_DATA.inertia],
]);

/**
 * The centre of mass of one or more parts, their area and mass, and their inertia about a point.
 * @param {MassData[]} parts
 * @param {{ x: number, y: number }} about
 * @param {number} inertiaScale How many times a part's distance counts.
 */
export function measureCompound(parts, about, inertiaScale) {
  const heap = toolHeap();
  const out = heap.scratch(MASS_DATA.LENGTH * (1 + parts.length));
  const first = out + MASS_DATA.LENGTH;
  const { call, f64 } = heap;
  parts.forEach((part, i) => {
    for (const [name, at] of MASS_FIELDS) f64[first + MASS_DATA.LENGTH * i + at] = part[name];
  });
  succeeded(call.clt_compound_measure(8 * first, parts.length, about.x, about.y, inertiaScale, 8 * out));
  return /** @type {MassData} */ (Object.fromEntries(MASS_FIELDS.map(([name, at]) => [name, f64[out + at]])));
}

/**
 * The indices of the strictly convex hull, clockwise on screen from the lowest index.
 * @param {ArrayLike<number>} points
 * @returns {number[]} Fewer than three when the points span no area.
 */
export function hullOf(points) {
  const count = points.length >> 1;
  if (count === 0) return [];
  const at = stage(points, count);
  const out = at + points.length;
  const heap = toolHeap();
  const size = succeeded(heap.call.clt_outline_hull(8 * at, count, 8 * out));
  const indices = [];
  for (let i = 0; i < size; i++) indices.push(heap.i32[2 * out + i]);
  return indices;
}

/**
 * Calls a C function that writes as many items as fit and returns how many there are, again if they did not all fit.
 * @param {ArrayLike<number>} input
 * @param {number} width Doubles in an item.
 * @param {number} limit More items than this are not worth fetching.
 * @param {(input: number, out: number, capacity: number) => number} run Takes byte addresses.
 * @returns {Float64Array | null} Valid until the next call into wasm; null when over a limit.
 */
function itemsFrom(input, width, limit, run) {
  for (let capacity = 3 * input.length + 64; ;) {
    const at = stage(input, width * capacity);
    const out = at + input.length;
    const items = run(8 * at, 8 * out, capacity);
    if (items === CLT.OVER_LIMIT || items > limit) return null;
    if (succeeded(items) <= capacity) return toolHeap().f64.subarray(out, out + width * items);
    capacity = items;
  }
}

/**
 * An outline with rounded corners, or null if it would have more than `MAX_VERTICES`.
 * @param {number[]} points
 * @param {number[]} radii
 * @param {number} quality
 * @param {number} fewest
 * @param {number} most
 */
export function chamferOutline(points, radii, quality, fewest, most) {
  const { clt_outline_chamfer: chamfer } = toolHeap().call;
  const items = itemsFrom(points.concat(radii), 2, MAX_VERTICES, (xy, out, capacity) =>
    chamfer(xy, points.length / 2, xy + 8 * points.length, radii.length, quality, fewest, most, out, capacity),
  );
  if (!items) return null;
  const vertices = [];
  for (let at = 0; at < items.length; at += 2) vertices.push({ x: items[at], y: items[at + 1] });
  return vertices;
}

/**
 * The convex parts of what an outline encloses, or null if it crosses itself too often.
 * @param {number[]} points
 * @param {number} minGap In px: points closer than this to the one before are dropped.
 * @param {number} minTurn In radians: corners that turn less are dropped.
 */
export function decomposeOutline(points, minGap, minTurn) {
  const items = itemsFrom(points, MARKED_VERTEX.LENGTH, Infinity, (xy, out, capacity) =>
    toolHeap().call.clt_outline_decompose(xy, points.length / 2, minGap, minTurn, out, capacity),
  );
  if (!items) return null;
  const parts = [];
  let part = [];
  for (let at = 0; at < items.length; at += MARKED_VERTEX.LENGTH) {
    const marks = items[at + MARKED_VERTEX.marks];
    const isInternal = (marks & CLT.EDGE_IS_INTERNAL) !== 0;
    part.push({ x: items[at + MARKED_VERTEX.x], y: items[at + MARKED_VERTEX.y], isInternal });
    if (marks & CLT.ENDS_PART) {
      parts.push(part);
      part = [];
    }
  }
  return parts;
}
