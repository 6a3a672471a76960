/** Work on lists of points that other modules share with `Vertices`, so that a bundle can leave that and its SVG out. */
import { MAX_VERTICES, chamferOutline } from '../../wasm/geometry.js';
import { atan2, cos, sin } from '../../wasm/trig.js';
import { MAX_COORDINATE, finite, vector as finiteVector, within } from './check.js';
import { flatten, pointList, tooManyVertices } from './vector-check.js';

/** @typedef {import('clatter').Vector} VectorType */
/** @typedef {import('clatter').IChamfer} ChamferType */

/**
 * Turns points in place.
 * @param {string} caller
 * @param {string} name
 * @param {VectorType[]} points
 * @param {number} angle
 * @param {VectorType} about
 */
export function turnPoints(caller, name, points, angle, about) {
  const given = pointList(caller, name, points);
  if (finite(caller, 'angle', angle) === 0) return;
  const { x: pivotX, y: pivotY } = finiteVector(caller, 'point', about);
  const cosine = cos(angle);
  const sine = sin(angle);
  for (let i = 0; i < given.length; i++) {
    const x = given[i].x - pivotX;
    const y = given[i].y - pivotY;
    points[i].x = pivotX + (x * cosine - y * sine);
    points[i].y = pivotY + (x * sine + y * cosine);
  }
}

/**
 * Checks chamfer settings and applies them.
 * @param {string} caller
 * @param {string} prefix Goes before the name of a setting in a message.
 * @param {readonly VectorType[]} vertices
 * @param {ChamferType} settings
 * @returns {VectorType[]}
 */
export function roundCorners(caller, prefix, vertices, { radius, quality, qualityMin, qualityMax }) {
  const points = flatten(caller, 'vertices', vertices);
  const radii = [radius ?? 8].flat().map((each) => within(caller, `${prefix}radius`, each, 0, MAX_COORDINATE));
  if (points.length === 0) return [];
  const rounded = chamferOutline(
    points,
    radii.length ? radii : [0],
    finite(caller, `${prefix}quality`, quality ?? -1),
    within(caller, `${prefix}qualityMin`, qualityMin || 2, 1, MAX_VERTICES),
    Math.min(within(caller, `${prefix}qualityMax`, qualityMax || 14, 1, Infinity), MAX_VERTICES),
  );
  if (rounded) return rounded;
  throw tooManyVertices(caller, `${prefix}quality gives`);
}

/** @param {number[]} flat x0, y0, x1, y1... */
export function meanOf(flat) {
  const sums = [0, 0];
  flat.forEach((value, at) => (sums[at % 2] += value));
  return { x: sums[0] / (flat.length / 2), y: sums[1] / (flat.length / 2) };
}

/** @param {VectorType[]} vertices */
export function sortClockwise(vertices) {
  const points = flatten('Vertices.clockwiseSort', 'vertices', vertices);
  if (points.length === 0) return vertices;
  const { x, y } = meanOf(points);
  vertices
    .map((vertex, i) => ({ vertex, angle: atan2(points[2 * i + 1] - y, points[2 * i] - x) }))
    .sort((a, b) => a.angle - b.angle)
    .forEach(({ vertex }, i) => (vertices[i] = vertex));
  return vertices;
}

/**
 * Null if no corner turns at all.
 * @param {readonly VectorType[]} vertices
 */
export function isConvex(vertices) {
  const points = pointList('Vertices.isConvex', 'vertices', vertices).filter((point, i, all) => {
    const next = all[(i + 1) % all.length];
    return point.x !== next.x || point.y !== next.y;
  });
  let clockwise = false;
  let anticlockwise = false;
  points.forEach((a, i) => {
    const b = points[(i + 1) % points.length];
    const c = points[(i + 2) % points.length];
    const turn = (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
    clockwise ||= turn > 0;
    anticlockwise ||= turn < 0;
  });
  return clockwise || anticlockwise ? clockwise !== anticlockwise : null;
}
