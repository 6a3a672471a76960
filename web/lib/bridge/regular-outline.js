/** The outline of a regular polygon, which also stands in for a circle's. */
import { cos, sin } from '../wasm/trig.js';

/** Polygons with up to this many sides keep their directions for the next one. */
const MOST_KEPT_SIDES = 64;
/** @type {number[][]} */
const directionsBySides = Array(MOST_KEPT_SIDES + 1);

/**
 * Rounds as `toFixed(3)` does, which is slow, and needed only near a tie.
 * @param {number} value
 */
function toThousandths(value) {
  const scaled = value * 1000;
  const whole = Math.round(scaled);
  return Math.abs(scaled - whole) < 0.499 ? whole / 1000 : +value.toFixed(3);
}

/** @param {number} sides */
function directionsOf(sides) {
  const step = (2 * Math.PI) / sides;
  const directions = [];
  for (let i = 0; i < sides; i++) directions.push(cos(step / 2 + i * step), sin(step / 2 + i * step));
  if (sides <= MOST_KEPT_SIDES && Number.isInteger(sides)) directionsBySides[sides] = directions;
  return directions;
}

/**
 * x0, y0, x1, y1... about the origin, with an upright side on the right, to three decimals as in Matter.js.
 * @param {number} sides
 * @param {number} radius
 */
export function regularOutline(sides, radius) {
  const points = (directionsBySides[sides] ?? directionsOf(sides)).slice();
  for (let i = 0; i < points.length; i++) points[i] = toThousandths(points[i] * radius);
  return points;
}
