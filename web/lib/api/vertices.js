/** Implements `Matter.Vertices`, which web/types/geometry.d.ts declares and documents. */
import { MAX_VERTICES, chamferOutline, hullOf, measureOutline } from '../wasm/geometry.js';
import { atan2, cos, sin } from '../wasm/trig.js';
import { MAX_COORDINATE, finite, vector as finiteVector, within } from './internal/check.js';
import { readPath } from './internal/svg-path.js';
import { flatten, isNowhere, operand, operands, pointList, tooManyVertices } from './internal/vector-check.js';
import { typedAsPresent } from './internal/loose-types.js';

/** @typedef {import('clatter').Vector} VectorType */
/** @typedef {import('clatter').Body} BodyType */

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

/**
 * @param {string} caller
 * @param {readonly VectorType[]} vertices
 */
function someOf(caller, vertices) {
  const points = flatten(caller, 'vertices', vertices);
  if (points.length) return points;
  throw new RangeError(`${caller}: vertices must not be empty`);
}

/** @type {typeof import('clatter').Vertices} */
export const Vertices = {
  create(points, body) {
    return pointList('Vertices.create', 'points', points).map(({ x, y }, index) => ({
      x,
      y,
      index,
      body: /** @type {BodyType} */ (body),
      isInternal: false,
    }));
  },

  fromPath(path, body) {
    return Vertices.create(readPath('Vertices.fromPath', path, 15), body);
  },

  centre(vertices) {
    const { centreX, centreY } = measureOutline(someOf('Vertices.centre', vertices));
    return { x: centreX, y: centreY };
  },

  mean(vertices) {
    const sums = [0, 0];
    someOf('Vertices.mean', vertices).forEach((value, at) => (sums[at % 2] += value));
    return { x: sums[0] / vertices.length, y: sums[1] / vertices.length };
  },

  area(vertices, signed) {
    const area = measureOutline(flatten('Vertices.area', 'vertices', vertices)).area || 0;
    return signed ? area : Math.abs(area);
  },

  inertia(vertices, mass) {
    const { centreX, centreY, inertia } = measureOutline(someOf('Vertices.inertia', vertices));
    return operand('Vertices.inertia', 'mass', mass) * (inertia + centreX * centreX + centreY * centreY);
  },

  translate(vertices, vector, scalar = 1) {
    const caller = 'Vertices.translate';
    const given = pointList(caller, 'vertices', vertices);
    const { x, y } = finiteVector(caller, 'vector', vector);
    const factor = finite(caller, 'scalar', scalar);
    for (let i = 0; i < given.length; i++) {
      vertices[i].x = given[i].x + x * factor;
      vertices[i].y = given[i].y + y * factor;
    }
    return vertices;
  },

  rotate(vertices, angle, point) {
    turnPoints('Vertices.rotate', 'vertices', vertices, angle, point);
    return vertices;
  },

  contains(vertices, point) {
    const points = pointList('Vertices.contains', 'vertices', vertices);
    if (isNowhere(point)) return false;
    const { x, y } = operands('Vertices.contains', 'point', point);
    let winding = 0;
    let from = points[points.length - 1];
    for (const to of points) {
      const side = (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
      if (side === 0 && (from.x - x) * (to.x - x) + (from.y - y) * (to.y - y) <= 0) return true;
      if (from.y <= y && y < to.y && side > 0) winding++;
      if (to.y <= y && y < from.y && side < 0) winding--;
      from = to;
    }
    return winding !== 0;
  },

  scale(vertices, scaleX, scaleY, point) {
    const caller = 'Vertices.scale';
    const points = flatten(caller, 'vertices', vertices);
    const across = finite(caller, 'scaleX', scaleX);
    const down = finite(caller, 'scaleY', scaleY);
    if (points.length === 0 || (across === 1 && down === 1)) return vertices;
    const { x, y } = finiteVector(caller, 'point', point || Vertices.centre(vertices));
    vertices.forEach((vertex, i) => {
      vertex.x = x + (points[2 * i] - x) * across;
      vertex.y = y + (points[2 * i + 1] - y) * down;
    });
    return vertices;
  },

  chamfer(vertices, radius, quality, qualityMin, qualityMax) {
    return roundCorners('Vertices.chamfer', '', vertices, { radius, quality, qualityMin, qualityMax });
  },

  clockwiseSort(vertices) {
    const points = flatten('Vertices.clockwiseSort', 'vertices', vertices);
    if (points.length === 0) return vertices;
    const { x, y } = Vertices.mean(vertices);
    vertices
      .map((vertex, i) => ({ vertex, angle: atan2(points[2 * i + 1] - y, points[2 * i] - x) }))
      .sort((a, b) => a.angle - b.angle)
      .forEach(({ vertex }, i) => (vertices[i] = vertex));
    return vertices;
  },

  isConvex(vertices) {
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
    return typedAsPresent(clockwise || anticlockwise ? clockwise !== anticlockwise : null);
  },

  hull(vertices) {
    const points = flatten('Vertices.hull', 'vertices', vertices);
    const hull = hullOf(points);
    let first = 0;
    hull.forEach((index, i) => {
      const best = hull[first];
      if ((points[2 * index] - points[2 * best] || points[2 * index + 1] - points[2 * best + 1]) > 0) first = i;
    });
    return hull.map((_, i) => vertices[hull[(first + i) % hull.length]]);
  },
};
