/** The outlines of the round shapes. */
import { cos, sin } from '../wasm/trig.js';

/** @typedef {import('./vector.js').VectorType} VectorType */

/** Polygons with up to this many sides keep their directions for the next one. */
const MOST_KEPT_SIDES = 64;
/** @type {VectorType[][]} */
const directionsBySides = [];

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
  const directions = Array.from({ length: Math.ceil(sides) }, (_, i) => {
    const angle = step / 2 + i * step;
    return { x: cos(angle), y: sin(angle) };
  });
  if (sides <= MOST_KEPT_SIDES && Number.isInteger(sides)) directionsBySides[sides] = directions;
  return directions;
}

/**
 * A regular polygon about the origin with an upright side on its right, to three decimals as in Matter.js.
 * @param {number} sides
 * @param {number} radius
 */
export function regularOutline(sides, radius) {
  const directions = directionsBySides[sides] ?? directionsOf(sides);
  return directions.map(({ x, y }) => ({ x: toThousandths(x * radius), y: toThousandths(y * radius) }));
}

/**
 * How many sides stand in for a circle: one for each px of radius, at least 10, and even.
 * @param {number} radius
 * @param {number} [maxSides]
 */
export function sidesOfCircle(radius, maxSides = 25) {
  return 2 * Math.ceil(Math.max(10, Math.min(radius, maxSides)) / 2);
}

/**
 * Two half circles, the right one first, each with both its ends.
 * @param {number} length From end to end.
 * @param {number} radius
 */
export function capsuleOutline(length, radius) {
  const steps = sidesOfCircle(radius) / 2;
  const right = Array.from({ length: steps + 1 }, (_, i) => {
    const angle = (Math.PI * i) / steps;
    return { x: length / 2 - radius + radius * sin(angle), y: -radius * cos(angle) };
  });
  return right.concat(right.map(({ x, y }) => ({ x: -x, y: -y })));
}
