/** Outline geometry in wasm. Outlines are flat arrays x0, y0, x1, y1... of finite numbers. */
import { toolHeap } from './heap.js';

const OUT_OF_MEMORY = -6;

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
    result === OUT_OF_MEMORY ? 'Clatter is out of memory' : 'Clatter: a shape has no points, or one that is not finite',
  );
}

const measures = { area: 0.5, centreX: 0.5, centreY: 0.5, inertia: 0.5 };

/**
 * The area (positive when clockwise on screen), the centroid, and the inertia about it per unit mass. Without area,
 * the centre is the mean of the points. Every field is NaN for no points or a bad one. The result is reused.
 * @param {ArrayLike<number>} points
 */
export function measureOutline(points) {
  const at = stage(points, 4);
  const out = at + points.length;
  const { call, f64 } = toolHeap();
  if (call.clt_outline_measure(8 * at, points.length >> 1, 8 * out) < 0) f64.fill(NaN, out, out + 4);
  measures.area = f64[out];
  measures.centreX = f64[out + 1];
  measures.centreY = f64[out + 2];
  measures.inertia = f64[out + 3];
  return measures;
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
