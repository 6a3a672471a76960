/** The pair objects in a snapshot. Programs steer by their normals and depths, so those go back too. */

/** @typedef {import('./pairs.js').Tracked} Tracked */
/** @typedef {import('./values.js').Point} Point */

const SIZE = 16;

/** @param {Map<number, Tracked>} pairs */
export function savePairs(pairs) {
  const numbers = new Float64Array(SIZE * pairs.size);
  let at = 0;
  for (const { pair, isSensor } of pairs.values()) {
    const { normal, depth } = pair.collision;
    numbers[at++] = Number(isSensor);
    numbers[at++] = pair.isSensor ? 1 : 0;
    numbers[at++] = pair.isActive ? 1 : 0;
    numbers[at++] = pair.contactCount;
    numbers[at++] = pair.timeUpdated;
    numbers[at++] = depth;
    numbers[at++] = normal.x;
    numbers[at++] = normal.y;
    for (let i = 0; i < 2; i++) {
      const { normalImpulse, tangentImpulse } = pair.contacts[i];
      const vertex = /** @type {Point} */ (pair.collision.supports[i]);
      numbers[at++] = vertex.x;
      numbers[at++] = vertex.y;
      numbers[at++] = normalImpulse;
      numbers[at++] = tangentImpulse;
    }
  }
  return { pairs: new Map(pairs), numbers };
}

/** @param {ReturnType<typeof savePairs>} saved */
export function restorePairs({ pairs, numbers }) {
  let at = 0;
  for (const tracked of pairs.values()) {
    const { pair } = tracked;
    const { collision, contacts, activeContacts } = pair;
    const { normal, tangent, penetration } = collision;
    tracked.isSensor = numbers[at++] === 1;
    pair.isSensor = numbers[at++] === 1;
    pair.isActive = numbers[at++] === 1;
    const count = (collision.supportCount = pair.contactCount = numbers[at++] | 0);
    pair.timeUpdated = numbers[at++];
    const depth = (collision.depth = pair.separation = numbers[at++]);
    tangent.y = normal.x = numbers[at++];
    normal.y = numbers[at++];
    tangent.x = -normal.y;
    penetration.x = normal.x * depth;
    penetration.y = normal.y * depth;
    for (let i = 0; i < 2; i++) {
      const contact = contacts[i];
      const vertex = /** @type {Point} */ (collision.supports[i]);
      vertex.x = numbers[at++];
      vertex.y = numbers[at++];
      contact.normalImpulse = numbers[at++];
      contact.tangentImpulse = numbers[at++];
    }
    if (activeContacts.length !== count) activeContacts.splice(0, 2, ...contacts.slice(0, count));
  }
  return new Map(pairs);
}
