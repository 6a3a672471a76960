/** Work on lists of points that other modules share with `Vertices`, so that a bundle can leave that and its SVG out. */
import { MAX_VERTICES, chamferOutline } from '../../wasm/geometry.js';
import { atan2, cos, sin } from '../../wasm/trig.js';
import { MAX_COORDINATE, within } from './check.js';
import { flatten, tooManyVertices } from './vector-check.js';
import { operands, pointList, put } from './operands.js';
import { asNumber, coerced } from '../../bridge/values.js';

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
  const turn = asNumber(angle);
  if (angle === 0) return;
  const given = pointList(caller, name, points);
  const { x: pivotX, y: pivotY } = operands(caller, 'point', about);
  const cosine = cos(turn);
  const sine = sin(turn);
  for (let i = 0; i < given.length; i++) {
    const x = given[i].x - pivotX;
    const y = given[i].y - pivotY;
    put(points[i], pivotX + (x * cosine - y * sine), pivotY + (x * sine + y * cosine));
  }
}

/**
 * A number of points to a corner.
 * @param {unknown} value
 * @param {number} usual For what is 0, or no number.
 */
const count = (value, usual) => Math.min(Math.max(asNumber(value) || usual, 1), MAX_VERTICES);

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
  const given = typeof radius === 'number' ? [radius] : [radius || 8].flat();
  const radii = given.map((each) => within(caller, `${prefix}radius`, coerced(each), 0, MAX_COORDINATE));
  if (points.length === 0) return [];
  const rounded = chamferOutline(
    points,
    radii.length ? radii : [0],
    quality === undefined || asNumber(quality) === -1 ? -1 : count(quality, 1),
    count(qualityMin, 2),
    count(qualityMax, 14),
  );
  if (rounded) return rounded;
  throw tooManyVertices(caller, `${prefix}quality gives`);
}

/** @param {readonly VectorType[]} points */
export function meanOf(points) {
  let [x, y] = [0, 0];
  for (const point of points) [x, y] = [x + point.x, y + point.y];
  return { x: x / points.length, y: y / points.length };
}

/** @param {VectorType[]} vertices */
export function sortClockwise(vertices) {
  const points = pointList('Vertices.clockwiseSort', 'vertices', vertices);
  const { x, y } = meanOf(points);
  points
    .map((point, i) => ({ vertex: vertices[i], angle: atan2(point.y - y, point.x - x) }))
    .sort((a, b) => a.angle - b.angle)
    .forEach(({ vertex }, i) => Reflect.set(Object(vertices), i, vertex));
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
