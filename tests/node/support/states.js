// Plain readings of bodies, for comparison between libraries.
export const xy = ({ x, y }) => ({ x, y });

export const pick = (object, fields) => Object.fromEntries(fields.map((field) => [field, object[field]]));

// Angles are scaled to the distance moved by a point 20 px from the centre, so one tolerance serves all.
export const course = (body) => ({
  position: xy(body.position),
  velocity: xy(body.velocity),
  turn: 20 * body.angle,
  spin: 20 * body.angularVelocity,
});

const SCALARS =
  `angle anglePrev angularVelocity angularSpeed speed torque area density mass inverseMass inertia inverseInertia
  friction frictionAir frictionStatic restitution slop timeScale isStatic isSensor isSleeping label`.split(/\s+/);

// Everything that describes a body, except its bounds, which Matter.js stretches by the velocity at some calls only.
export function stateOf(body) {
  return {
    ...pick(body, SCALARS),
    circleRadius: body.circleRadius || 0,
    position: xy(body.position),
    positionPrev: xy(body.positionPrev),
    velocity: xy(body.velocity),
    force: xy(body.force),
    collisionFilter: { ...body.collisionFilter },
    vertices: body.vertices.map(xy),
    parts: body.parts.slice(1).map((part) => [xy(part.position), part.angle, part.area, part.vertices.map(xy)]),
  };
}
