/** Geometry on lists of convex parts that are in no world. */
import { succeeded } from './geometry.js';
import { toolHeap } from './heap.js';
import { PART_HEADER, QUERY_RESULT, SLICE_VERTEX } from './layouts.js';

/**
 * Appends a part in the format of `clt_body_set_parts`.
 * @param {number[]} list
 * @param {import('./query.js').Solid} solid
 */
export function appendSolid(list, { points, count, radius }) {
  const at = list.length;
  list[at + PART_HEADER.count] = count;
  list[at + PART_HEADER.radius] = radius;
  list[at + PART_HEADER.isSensor] = 0;
  for (let i = 0; i < 2 * count; i++) list.push(points[i]);
  return list;
}

/**
 * @param {number[]} a
 * @param {number[]} b
 */
export function distanceOfParts(a, b) {
  const heap = toolHeap();
  const out = heap.scratch(QUERY_RESULT.LENGTH + a.length + b.length);
  const at = out + QUERY_RESULT.LENGTH;
  heap.f64.set(a, at);
  heap.f64.set(b, at + a.length);
  succeeded(heap.call.clt_parts_distance(8 * at, a.length, 8 * (at + a.length), b.length, 8 * out));
  const { f64 } = heap;
  return {
    distance: f64[out + QUERY_RESULT.distance],
    pointA: { x: f64[out + QUERY_RESULT.ax], y: f64[out + QUERY_RESULT.ay] },
    pointB: { x: f64[out + QUERY_RESULT.bx], y: f64[out + QUERY_RESULT.by] },
  };
}

/** @typedef {{ part: number, isWhole: boolean, vertices: import('clatter').Vector[] }} Fragment */

/**
 * The convex fragments of each piece that a cut leaves; none if it misses.
 * @param {number[]} parts
 * @param {import('clatter').Vector} start
 * @param {import('clatter').Vector} end
 * @returns {Fragment[][]}
 */
export function sliceParts(parts, start, end) {
  const heap = toolHeap();
  // A cut adds at most four vertices to a part, which takes more numbers than its vertices and four.
  const capacity = parts.length;
  const at = heap.scratch(parts.length + SLICE_VERTEX.LENGTH * capacity);
  const out = at + parts.length;
  heap.f64.set(parts, at);
  const { clt_parts_slice: slice } = heap.call;
  const count = succeeded(slice(8 * at, parts.length, start.x, start.y, end.x, end.y, 8 * out, capacity));
  const { f64 } = heap;
  /** @type {Fragment[][]} */
  const pieces = [];
  /** @type {Fragment[]} */
  const fragments = [];
  for (let i = 0, from = out; i < Math.min(count, capacity); i++, from += SLICE_VERTEX.LENGTH) {
    const index = f64[from + SLICE_VERTEX.fragment];
    if (index === fragments.length) {
      fragments.push({
        part: f64[from + SLICE_VERTEX.part],
        isWhole: f64[from + SLICE_VERTEX.isWhole] > 0,
        vertices: [],
      });
      (pieces[f64[from + SLICE_VERTEX.piece]] ??= []).push(fragments[index]);
    }
    fragments[index].vertices.push({ x: f64[from + SLICE_VERTEX.x], y: f64[from + SLICE_VERTEX.y] });
  }
  return pieces.filter(Boolean);
}
