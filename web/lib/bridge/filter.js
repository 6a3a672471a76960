/** Turns whatever a program keeps in a collision filter into the integers that wasm compares. */
import { asNumber } from './values.js';

/** @type {Map<unknown, number>} */
const namedGroups = new Map();
/** @type {Set<number>} */
const taken = new Set();

/**
 * Matter.js asks only whether two groups are the same value, and then whether that is above 0. So a word is a group,
 * and so is `undefined`. Each such value gets a number from the far end of the range. It follows from the value's
 * text, so that a world that is sent to another process keeps its groups.
 * @param {unknown} group
 */
export function groupNumber(group) {
  if (typeof group === 'number' && (group === (group | 0) || Number.isNaN(group))) return group | 0;
  if (!namedGroups.has(group)) {
    // An object has no text of its own.
    let hash = Object(group) === group ? taken.size : 0;
    for (const character of typeof group + (Object(group) === group ? '' : String(group)))
      hash = Math.imul(hash ^ character.charCodeAt(0), 0x01000193);
    let number = 2 ** 31 - 1 - (hash >>> 3);
    while (taken.has(number)) number--;
    taken.add(number);
    namedGroups.set(group, asNumber(group) > 0 ? number : -number);
  }
  return namedGroups.get(group) ?? 0;
}

/**
 * A category or a mask, as the bitwise operators read it.
 * @param {unknown} bits
 */
export const bitsOf = (bits) => asNumber(bits) | 0;
