/** A digest of bodies' states. It reads the bodies, not their twins, so that asking for it changes nothing. */
import { settled } from './fields.js';

const numbers = new Float64Array(7);
const words = new Int32Array(numbers.buffer);

/** @param {import('clatter').Body[]} bodies */
export function hashOf(bodies) {
  let hash = bodies.length;
  for (const body of bodies) {
    const { x, y, angle, vx, vy, spin, props } = settled(body);
    // Adding 0 turns -0 into 0. A static body's sleep is only for show.
    numbers.set([x + 0, y + 0, angle + 0, vx + 0, vy + 0, spin + 0, Number(props.isSleeping && !props.isStatic)]);
    for (const word of words) {
      hash = Math.imul(hash + word + 1, 0x9e3779b1);
      hash ^= hash >>> 15;
    }
  }
  return (hash >>> 0).toString(16).padStart(8, '0');
}
