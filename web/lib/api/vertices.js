/** Implements `Matter.Vertices`, which web/types/geometry.d.ts declares and documents. */
import { hullOf, measureOutline } from '../wasm/geometry.js';
import { isConvex, meanOf, roundCorners, sortClockwise, turnPoints } from './internal/outlines.js';
import { readPath } from './internal/svg-path.js';
import { typedAsPresent } from './internal/loose-types.js';
import { isInRange, listOf, operands, pointList, put } from './internal/operands.js';
import { MAX_COORDINATE, asNumber, warnOnce } from '../bridge/values.js';

/** @typedef {import('clatter').Vector} VectorType */
/** @typedef {import('clatter').Body} BodyType */

const UNMEASURED = { area: NaN, centreX: NaN, centreY: NaN, inertia: NaN };

/** @param {readonly VectorType[]} points */
const flat = (points) => points.flatMap(({ x, y }) => [x, y]);

/**
 * @param {string} caller
 * @param {readonly VectorType[]} vertices
 */
function measure(caller, vertices) {
  const points = pointList(caller, 'vertices', vertices);
  if (points.length === 0) return { ...UNMEASURED, area: 0 };
  return points.every(isInRange) ? measureOutline(flat(points)) : UNMEASURED;
}

/**
 * The points of SVG path data. Of any other text Matter.js takes the numbers, two by two, and passes over the rest.
 * @param {string} path
 */
function pointsIn(path) {
  try {
    return readPath('Vertices.fromPath', path, 15);
  } catch (error) {
    if (typeof path !== 'string' || !(error instanceof TypeError)) throw error;
    warnOnce(Vertices, 'fromPath', `${error.message}; its numbers are taken in pairs`);
    const numbers = (path.match(/-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?/gi) ?? []).map(Number);
    return numbers.flatMap((x, i) => (i % 2 ? [] : { x, y: numbers[i + 1] ?? NaN }));
  }
}

/** @type {typeof import('clatter').Vertices} */
export const Vertices = {
  create: function (points, body) {
    return pointList('Vertices.create', 'points', points).map(({ x, y }, index) => ({
      x,
      y,
      index,
      body: /** @type {BodyType} */ (body),
      isInternal: false,
    }));
  },

  fromPath: function (path, body) {
    return Vertices.create(pointsIn(path), body);
  },

  centre(vertices) {
    const { centreX, centreY } = measure('Vertices.centre', vertices);
    return { x: centreX, y: centreY };
  },

  mean: (vertices) => meanOf(pointList('Vertices.mean', 'vertices', vertices)),

  area(vertices, signed) {
    const { area } = measure('Vertices.area', vertices);
    return signed ? area : Math.abs(area);
  },

  inertia(vertices, mass) {
    const { centreX, centreY, inertia } = measure('Vertices.inertia', vertices);
    return asNumber(mass) * (inertia + centreX * centreX + centreY * centreY);
  },

  translate(vertices, vector, scalar = 1) {
    const given = pointList('Vertices.translate', 'vertices', vertices);
    const { x, y } = operands('Vertices.translate', 'vector', vector);
    const factor = asNumber(scalar);
    for (let i = 0; i < given.length; i++) put(vertices[i], given[i].x + x * factor, given[i].y + y * factor);
    return vertices;
  },

  rotate(vertices, angle, point) {
    turnPoints('Vertices.rotate', 'vertices', vertices, angle, point);
    return vertices;
  },

  contains(vertices, point) {
    const points = pointList('Vertices.contains', 'vertices', vertices);
    const { x, y } = operands('Vertices.contains', 'point', point);
    let winding = 0;
    let isDecided = points.length > 0;
    let isBeyondAnEdge = false;
    let from = points[points.length - 1];
    for (const to of points) {
      const side = (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
      if (side === 0 && (from.x - x) * (to.x - x) + (from.y - y) * (to.y - y) <= 0) return true;
      if (from.y <= y && y < to.y && side > 0) winding++;
      if (to.y <= y && y < from.y && side < 0) winding--;
      isDecided &&= Number.isFinite(side);
      isBeyondAnEdge ||= side < 0;
      from = to;
    }
    // With no numbers to go by, Matter.js counts as inside whatever no edge rules out.
    return isDecided ? winding !== 0 : !isBeyondAnEdge;
  },

  scale(vertices, scaleX, scaleY, point) {
    const [across, down] = [asNumber(scaleX), asNumber(scaleY)];
    if (across === 1 && down === 1) return vertices;
    const points = pointList('Vertices.scale', 'vertices', vertices);
    const { x, y } = operands('Vertices.scale', 'point', point || Vertices.centre(vertices));
    points.forEach((each, i) => put(vertices[i], x + (each.x - x) * across, y + (each.y - y) * down));
    return vertices;
  },

  chamfer(vertices, radius, quality, qualityMin, qualityMax) {
    const points = [...pointList('Vertices.chamfer', 'vertices', vertices)];
    const radii = [radius ?? 0].flat().map(asNumber);
    if (points.every(isInRange) && radii.every((each) => each >= 0 && each <= MAX_COORDINATE))
      return roundCorners('Vertices.chamfer', '', points, { radius, quality, qualityMin, qualityMax });
    // There is no such rounding.
    return points.map(({ x, y }) => ({ x, y }));
  },

  clockwiseSort: (vertices) => sortClockwise(vertices),

  isConvex: (vertices) => typedAsPresent(isConvex(vertices)),

  hull(vertices) {
    const list = listOf('Vertices.hull', 'vertices', vertices);
    const all = pointList('Vertices.hull', 'vertices', list);
    const usable = list.filter((_, i) => isInRange(all[i]));
    const points = flat(all.filter(isInRange));
    const hull = hullOf(points);
    let first = 0;
    hull.forEach((index, i) => {
      const best = hull[first];
      if ((points[2 * index] - points[2 * best] || points[2 * index + 1] - points[2 * best + 1]) > 0) first = i;
    });
    return hull.map((_, i) => usable[hull[(first + i) % hull.length]]);
  },
};
