/** A point at which a pair touches. */

/**
 * @typedef {object} ContactType
 * @property {import('./vector.js').VectorType | null} vertex Where, in the world.
 * @property {number} normalImpulse The push between the bodies in a step, negative as in Matter.js.
 * @property {number} tangentImpulse The friction in a step.
 */

export const Contact = {
  /**
   * Makes a contact record.
   * @param {import('./vector.js').VectorType} [vertex]
   * @returns {ContactType}
   */
  create: (vertex) => ({ vertex: vertex ?? null, normalImpulse: 0, tangentImpulse: 0 }),
};
