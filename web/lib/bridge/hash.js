/** A digest of bodies' and liquids' states. It reads the bodies, not their twins, so that asking for it changes nothing. */
import { liquidsIn } from './members.js';
import { settled } from './fields.js';

const numbers = new Float64Array(7);
const words = new Int32Array(numbers.buffer);

/**
 * @param {number} hash
 * @param {ArrayLike<number>} more Integers.
 */
export function mixed(hash, more) {
  for (let i = 0; i < more.length; i++) {
    hash = Math.imul(hash + more[i] + 1, 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash;
}

/**
 * @param {import('clatter').Body[]} bodies
 * @param {import('clatter').Composite[]} composites For their liquids.
 */
export function hashOf(bodies, composites) {
  let hash = bodies.length;
  for (const body of bodies) {
    const { x, y, angle, vx, vy, spin, props } = settled(body);
    // Adding 0 turns -0 into 0. A static body's sleep is only for show.
    numbers.set([x + 0, y + 0, angle + 0, vx + 0, vy + 0, spin + 0, Number(props.isSleeping && !props.isStatic)]);
    hash = mixed(hash, words);
  }
  for (const liquid of composites.flatMap(liquidsIn)) hash = liquid?._clatter?.addTo(hash) ?? hash;
  return (hash >>> 0).toString(16).padStart(8, '0');
}
