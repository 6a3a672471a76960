/** Implements `Matter.Vertices`, which web/types/geometry.d.ts declares and documents. */
import { hullOf, measureOutline } from '../wasm/geometry.js';
import { finite, vector as finiteVector } from './internal/check.js';
import { isConvex, meanOf, roundCorners, sortClockwise, turnPoints } from './internal/outlines.js';
import { readPath } from './internal/svg-path.js';
import { flatten, isNowhere, operand, operands, pointList } from './internal/vector-check.js';
import { typedAsPresent } from './internal/loose-types.js';

/** @typedef {import('clatter').Vector} VectorType */
/** @typedef {import('clatter').Body} BodyType */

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

  mean: (vertices) => meanOf(someOf('Vertices.mean', vertices)),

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

  clockwiseSort: (vertices) => sortClockwise(vertices),

  isConvex: (vertices) => typedAsPresent(isConvex(vertices)),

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
