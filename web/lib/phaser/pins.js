/**
 * Games make a sprite anywhere, often at (0, 0), and let a rigid constraint bring it to its place. In the fork it jumps
 * there. Here it would have to travel, and the first wall would keep it out for good.
 */

/** @typedef {import('./fork.js').Library} Library */

const RIGID_STIFFNESS = 0.5;

/** @param {import('clatter').Body | null} body */
const isFixed = (body) => !body || body.isStatic;

/**
 * Moves each body that has not been stepped yet to where its rigid constraints to fixed points want it.
 * @param {Library} clatter
 * @param {import('clatter').Engine} engine
 */
export function startOnPins({ Body, Composite, Constraint, Vector }, engine) {
  const stepped = engine._clatter?.worldTwin?.twinOf;
  for (const constraint of Composite.allConstraints(engine.world)) {
    const { bodyA, bodyB, stiffness } = constraint;
    if (!(stiffness >= RIGID_STIFFNESS) || 'kind' in constraint || isFixed(bodyA) === isFixed(bodyB)) continue;
    const body = isFixed(bodyA) ? bodyB : bodyA;
    if (!body?._clatter || stepped?.has(body._clatter) || !Composite.allBodies(engine.world).includes(body)) continue;
    if (!constraint.pointA || !constraint.pointB) continue;
    const towardsA = Vector.sub(Constraint.pointAWorld(constraint), Constraint.pointBWorld(constraint));
    const excess = 1 - Math.max(constraint.length, 0) / Vector.magnitude(towardsA);
    if (excess > 0) Body.translate(body, Vector.mult(towardsA, body === bodyB ? excess : -excess));
  }
}
