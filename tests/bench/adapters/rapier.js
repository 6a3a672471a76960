// Rapier. Its JavaScript API has no rigid distance joint, so links are ropes: they
// resist stretching but not compression.
import { PX_PER_METRE, STEP_SECONDS, corners, damping, metres, metresPerSecond } from './units.js';

// A member of group 2 that collides only with group 1.
const GHOST_GROUPS = 0x00020001;
const CENTRE = { x: 0, y: 0 };

export async function load({ module }) {
  const { default: rapier } = await import(module);
  await rapier.init();
  const { ColliderDesc, JointData, RigidBodyDesc, World } = rapier;

  function collider(data) {
    if (data.shape === 'box') return ColliderDesc.cuboid(metres(data.width / 2), metres(data.height / 2));
    if (data.shape === 'circle') return ColliderDesc.ball(metres(data.radius));
    return ColliderDesc.convexPolyline(new Float32Array(corners(data).flatMap(({ x, y }) => [x, y])));
  }

  return function createWorld({ gravity, material }) {
    const world = new World({ x: 0, y: metres(gravity) });
    world.timestep = STEP_SECONDS;
    const bodies = [];
    const target = { x: 0, y: 0 };

    function create(data) {
      const body = world.createRigidBody(
        (data.fixed ? RigidBodyDesc.fixed() : RigidBodyDesc.dynamic())
          .setTranslation(metres(data.x), metres(data.y))
          .setRotation(data.angle)
          .setLinvel(metresPerSecond(data.vx), metresPerSecond(data.vy))
          .setLinearDamping(damping(material.drag))
          .setAngularDamping(damping(material.drag))
          .setCanSleep(false),
      );
      const shape = collider(data).setFriction(material.coulomb).setRestitution(material.restitution);
      if (data.ghost) shape.setCollisionGroups(GHOST_GROUPS);
      world.createCollider(shape, body);
      return body;
    }

    return {
      addWall: create,
      add(slot, data) {
        bodies[slot] = create(data);
      },
      remove(slot) {
        world.removeRigidBody(bodies[slot]);
      },
      link({ a, b, length }) {
        world.createImpulseJoint(JointData.rope(metres(length), CENTRE, CENTRE), bodies[a], bodies[b], true);
      },
      step() {
        world.step();
      },
      read(poses) {
        for (let i = 0; i < bodies.length; i++) {
          // Newer versions fill `target` instead of allocating; older ones ignore it.
          const { x, y } = bodies[i].translation(target);
          poses[3 * i] = x * PX_PER_METRE;
          poses[3 * i + 1] = y * PX_PER_METRE;
          poses[3 * i + 2] = bodies[i].rotation();
        }
      },
    };
  };
}
