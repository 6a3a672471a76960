/** Turns whatever a program keeps in a collision filter into the integers that wasm compares. */
import { asNumber } from './values.js';

/** @type {Map<unknown, number>} */
const namedGroups = new Map();

/**
 * Matter.js asks only whether two groups are the same value, and then whether that is above 0. So a word is a group,
 * and so is `undefined`. Each such value gets a number from the far end of the range.
 * @param {unknown} group
 */
export function groupNumber(group) {
  if (typeof group === 'number' && (group === (group | 0) || Number.isNaN(group))) return group | 0;
  if (!namedGroups.has(group))
    namedGroups.set(group, (2 ** 31 - 1 - namedGroups.size) * (asNumber(group) > 0 ? 1 : -1));
  return namedGroups.get(group) ?? 0;
}

/**
 * A category or a mask, as the bitwise operators read it.
 * @param {unknown} bits
 */
export const bitsOf = (bits) => asNumber(bits) | 0;
