/** Exact queries between two convex shapes, A and B. One B is set, and then any number of As are tried against it. */
import { succeeded } from './geometry.js';
import { toolHeap } from './heap.js';
import { CLT, QUERY_CORNER, QUERY_RESULT } from './layouts.js';

/** @typedef {{ points: ArrayLike<number>, count: number, radius: number }} Solid A convex core grown by a radius. */

export const HIT = CLT.QUERY_HIT;
export const INSIDE = CLT.QUERY_INSIDE;

/**
 * The last result: a distance in px, the unit normal from A towards B, a point of A and, after `measureGap`, of B.
 */
export const found = { distance: 0.5, normalX: 0.5, normalY: 0.5, x: 0.5, y: 0.5, otherX: 0.5, otherY: 0.5 };

/** Shape B. It is a copy, since callers pass objects that they reuse. */
const probe = { points: [0.5], count: 0, radius: 0.5 };

/** Where the last call's arguments are, as indices into the heap's `f64`. Its results come before them. */
let resultAt = 0;
let probeAt = 0;
let solidAt = 0;

/** @param {Solid} solid */
export function setProbe({ points, count, radius }) {
  for (let i = 0; i < 2 * count; i++) probe.points[i] = points[i];
  probe.count = count;
  probe.radius = radius;
}

/** @param {Solid} solid */
function stage({ points, count }) {
  const heap = toolHeap();
  resultAt = heap.scratch(QUERY_RESULT.LENGTH + 2 * (probe.count + count));
  probeAt = resultAt + QUERY_RESULT.LENGTH;
  solidAt = probeAt + 2 * probe.count;
  const { f64 } = heap;
  for (let i = 0; i < 2 * probe.count; i++) f64[probeAt + i] = probe.points[i];
  for (let i = 0; i < 2 * count; i++) f64[solidAt + i] = points[i];
  return heap.call;
}

/** @param {number} status */
function fetchResult(status) {
  const { f64 } = toolHeap();
  found.distance = f64[resultAt + QUERY_RESULT.distance];
  found.normalX = f64[resultAt + QUERY_RESULT.normalX];
  found.normalY = f64[resultAt + QUERY_RESULT.normalY];
  found.x = f64[resultAt + QUERY_RESULT.ax];
  found.y = f64[resultAt + QUERY_RESULT.ay];
  found.otherX = f64[resultAt + QUERY_RESULT.bx];
  found.otherY = f64[resultAt + QUERY_RESULT.by];
  return succeeded(status);
}

/**
 * The distance between the surfaces of a solid and the probe, negative in overlap. Fills `found`.
 * @param {Solid} solid
 */
export function measureGap(solid) {
  const { clt_query_distance: measure } = stage(solid);
  fetchResult(measure(8 * solidAt, solid.count, solid.radius, 8 * probeAt, probe.count, probe.radius, 8 * resultAt));
  return found.distance;
}

/**
 * Moves the probe by (dx, dy) until it meets a solid. Fills `found`.
 * @param {Solid} solid
 * @param {number} dx
 * @param {number} dy
 * @returns {number} HIT, INSIDE if they overlap from the start, or 0.
 */
export function sweepProbe(solid, dx, dy) {
  const { clt_query_sweep: sweep } = stage(solid);
  const { count, radius } = solid;
  return fetchResult(sweep(8 * solidAt, count, radius, 8 * probeAt, probe.count, probe.radius, dx, dy, 8 * resultAt));
}

/**
 * Straight after `measureGap` has found an overlap: up to two corners of either shape that are inside the other.
 * @param {Solid} solid
 */
export function sunkenCorners(solid) {
  const { call, f64 } = toolHeap();
  const { normalX, normalY } = found;
  const count = call.clt_query_corners(
    8 * solidAt,
    solid.count,
    8 * probeAt,
    probe.count,
    normalX,
    normalY,
    8 * resultAt,
  );
  const corners = [];
  for (let at = resultAt; at < resultAt + QUERY_CORNER.LENGTH * count; at += QUERY_CORNER.LENGTH) {
    const index = f64[at + QUERY_CORNER.index];
    corners.push({
      x: f64[at + QUERY_CORNER.x],
      y: f64[at + QUERY_CORNER.y],
      index: index < 0 ? -1 - index : index,
      isOfProbe: index >= 0,
    });
  }
  return corners;
}
