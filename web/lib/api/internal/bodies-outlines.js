/** The outlines of the round shapes. */
import { cos, sin } from '../../wasm/trig.js';

/**
 * How many sides stand in for a circle: one for each px of radius, at least 10, and even.
 * @param {number} radius
 * @param {number} [maxSides]
 */
export function sidesOfCircle(radius, maxSides = 25) {
  return 2 * Math.ceil(Math.max(10, Math.min(radius, maxSides)) / 2);
}

/**
 * Two half circles, the right one first, each with both its ends: x0, y0, x1, y1...
 * @param {number} length From end to end.
 * @param {number} radius
 */
export function capsuleOutline(length, radius) {
  const steps = sidesOfCircle(radius) / 2;
  const right = [];
  for (let i = 0; i <= steps; i++) {
    const angle = (Math.PI * i) / steps;
    right.push(length / 2 - radius + radius * sin(angle), -radius * cos(angle));
  }
  return right.concat(right.map((value) => -value));
}
