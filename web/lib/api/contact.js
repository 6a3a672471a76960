/** Implements `Matter.Contact`, which web/types/collision.d.ts declares and documents. */

/** @type {typeof import('clatter').Contact} */
export const Contact = {
  create: (vertex) => ({ vertex: vertex ?? null, normalImpulse: 0, tangentImpulse: 0 }),
};
