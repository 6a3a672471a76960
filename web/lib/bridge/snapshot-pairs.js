/** The pair objects in a snapshot. Programs steer by their normals and depths, so those go back too. */

/** @typedef {import('./tracked-pair.js').TrackedPair} Tracked */
/** @typedef {import('./values.js').Point} Point */

const SIZE = 17;

/** @param {Map<number, Tracked>} pairs */
export function savePairs(pairs) {
  const numbers = new Float64Array(SIZE * pairs.size);
  let at = 0;
  for (const { pair, live, isSensor, step } of pairs.values()) {
    const { normal, depth } = live.collision;
    numbers[at++] = step;
    numbers[at++] = Number(isSensor);
    numbers[at++] = pair.isSensor ? 1 : 0;
    numbers[at++] = live.isActive ? 1 : 0;
    numbers[at++] = live.contactCount;
    numbers[at++] = live.timeUpdated;
    numbers[at++] = depth;
    numbers[at++] = normal.x;
    numbers[at++] = normal.y;
    for (let i = 0; i < 2; i++) {
      const { normalImpulse, tangentImpulse } = live.contacts[i];
      const vertex = /** @type {Point} */ (live.collision.supports[i]);
      numbers[at++] = vertex.x;
      numbers[at++] = vertex.y;
      numbers[at++] = normalImpulse;
      numbers[at++] = tangentImpulse;
    }
  }
  return { pairs: new Map(pairs), numbers };
}

/**
 * @param {import('./world-twin.js').WorldTwin} worldTwin
 * @param {ReturnType<typeof savePairs>} saved
 */
export function restorePairs(worldTwin, { pairs, numbers }) {
  let at = 0;
  for (const tracked of pairs.values()) {
    const { pair, live } = tracked;
    const { collision, contacts, activeContacts } = live;
    const { normal, tangent, penetration } = collision;
    tracked.worldTwin = worldTwin;
    tracked.step = numbers[at++];
    tracked.isSensor = numbers[at++] === 1;
    pair.isSensor = numbers[at++] === 1;
    live.isActive = numbers[at++] === 1;
    const count = (collision.supportCount = live.contactCount = numbers[at++] | 0);
    live.timeUpdated = numbers[at++];
    const depth = (collision.depth = live.separation = numbers[at++]);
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
