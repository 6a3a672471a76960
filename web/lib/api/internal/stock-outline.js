/** The outlines of rectangles, circles, capsules and regular polygons, made with no vertex objects on the way. */
import { regularOutline } from '../../bridge/regular-outline.js';
import { Shape } from '../../bridge/shape.js';
import { capsuleOutline } from './bodies-outlines.js';
import { centreOutline } from './body-shape.js';

/** In place of a number of sides. */
export const BOX = 0;
export const CAPSULE = 1;
const BOX_POINTS = [0.5, 0, 0, 0, 0, 0, 0, 0].fill(0);

/**
 * x0, y0, x1, y1...
 * @param {number} sides
 * @param {number} width Or the radius.
 * @param {number} height
 */
export function stockPoints(sides, width, height) {
  if (sides === CAPSULE) return capsuleOutline(width, height / 2);
  if (sides !== BOX) return regularOutline(sides, width);
  const points = BOX_POINTS.slice();
  points[2] = points[4] = width;
  points[5] = points[7] = height;
  return points;
}

/** Games make many bodies alike in a row, and those share a shape. */
const last = {
  sides: NaN,
  width: NaN,
  height: NaN,
  circleRadius: NaN,
  capsuleRadius: NaN,
  area: NaN,
  inertiaPerMass: NaN,
  shape: new Shape([0.5, 0.5], null, {}),
};

/**
 * The result is reused.
 * @param {number} sides
 * @param {number} width Or the radius.
 * @param {number} height
 * @param {number} circleRadius 0 unless it is a circle.
 * @param {boolean} isStatic
 */
export function stockOutline(sides, width, height, circleRadius, isStatic) {
  const isAsLast = sides === last.sides && width === last.width && height === last.height;
  if (isAsLast && circleRadius === last.circleRadius && last.area > 1) return last;
  const { points, area, inertiaPerMass } = centreOutline('Body.create', stockPoints(sides, width, height), isStatic);
  if (last.circleRadius && last.shape.radius && last.area > 1) last.shape.forgetCircle(last.sides);
  last.sides = sides;
  last.width = width;
  last.height = height;
  last.circleRadius = circleRadius;
  last.capsuleRadius = sides === CAPSULE ? height / 2 : 0;
  last.area = area;
  last.inertiaPerMass = inertiaPerMass;
  last.shape = new Shape(points, null, last);
  return last;
}
