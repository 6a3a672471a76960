// Rapier. Its JavaScript API has no rigid distance joint, so links are ropes: they
// resist stretching but not compression.
//
// Nor has it a wheel joint, so a wheel gets a light hub on a slider; or a greatest strength for a motor, so a motor is
// viscous, and has that strength when it is stalled. Teams share 14 filter bits, so they exclude categories.
import { FEATURES } from '../catalogue.js';
import { massOf } from '../geometry.js';
import { PX_PER_METRE, STEP_SECONDS, corners, damping, jointUnits, kilograms, metres } from './units.js';
import { metresPerSecond, newtons, perSecond } from './units.js';

// A member of group 2 that collides only with group 1.
const GHOST_GROUPS = 0x00020001;
const CENTRE = { x: 0, y: 0 };
const HUB_SHARE = 0.2;

const inMetres = ({ x, y }) => ({ x: metres(x), y: metres(y) });
const groups = (category, mask) => ((category << 16) | mask) >>> 0;
const teamBit = (team) => 2 << (team % 14);

export async function load({ module }) {
  const { default: rapier } = await import(module);
  await rapier.init();
  const { ActiveEvents, ColliderDesc, EventQueue, JointData, MotorModel, Ray, RigidBodyDesc, World } = rapier;

  function collider(data) {
    if (data.shape === 'box') return ColliderDesc.cuboid(metres(data.width / 2), metres(data.height / 2));
    if (data.shape === 'circle') return ColliderDesc.ball(metres(data.radius));
    if (data.shape === 'capsule') {
      return ColliderDesc.capsule(metres(data.length / 2 - data.radius), metres(data.radius)).setRotation(Math.PI / 2);
    }
    if (data.shape === 'chain') {
      const points = data.loop ? [...data.points, data.points[0]] : data.points;
      return ColliderDesc.polyline(new Float32Array(points.flatMap(({ x, y }) => [metres(x), metres(y)])));
    }
    return ColliderDesc.convexPolyline(new Float32Array(corners(data).flatMap(({ x, y }) => [x, y])));
  }

  function collidersOf(data) {
    const placed = (part, shape) =>
      shape.setTranslation(metres(part.x), metres(part.y)).setRotation(shape.rotation + part.angle);
    return data.parts?.map((part) => placed(part, collider(part))) ?? [collider(data)];
  }

  function description({ fixed, kinematic }) {
    if (kinematic) return RigidBodyDesc.kinematicVelocityBased();
    return fixed ? RigidBodyDesc.fixed() : RigidBodyDesc.dynamic();
  }

  function setMotor(joint, data, speed) {
    const { strength, speedOf } = jointUnits(data);
    joint.configureMotorModel(MotorModel.ForceBased);
    joint.configureMotorVelocity(speedOf(speed), strength / Math.max(1, Math.abs(speedOf(speed))));
  }

  function createWorld({ gravity, material, sleeping = false, walls, bodies: plans }) {
    const world = new World({ x: 0, y: metres(gravity) });
    world.timestep = STEP_SECONDS;
    const bodies = [];
    const target = { x: 0, y: 0 };
    const joints = new WeakMap();
    const events = walls.some(({ sensor }) => sensor) ? new EventQueue(true) : undefined;
    const sensed = { entered: 0, left: 0 };
    const ray = new Ray({ x: 0, y: 0 }, { x: 0, y: 0 });
    let ground;

    function create(data) {
      const body = world.createRigidBody(
        description(data)
          .setTranslation(metres(data.x), metres(data.y))
          .setRotation(data.angle)
          .setLinvel(metresPerSecond(data.vx), metresPerSecond(data.vy))
          .setAngvel(perSecond(data.spin ?? 0))
          .setLinearDamping(data.kinematic ? 0 : damping(material.drag))
          .setAngularDamping(data.kinematic ? 0 : damping(material.drag))
          .setCanSleep(sleeping),
      );
      if (data.upright) body.lockRotations(true, false);
      for (const shape of collidersOf(data)) {
        shape
          .setFriction(material.coulomb)
          .setRestitution(material.restitution)
          .setDensity(data.density ?? 1);
        if (data.ghost) shape.setCollisionGroups(GHOST_GROUPS);
        if (data.team) shape.setCollisionGroups(groups(teamBit(data.team), 0xffff ^ teamBit(data.team)));
        if (data.category) shape.setCollisionGroups(groups(data.category, data.mask ?? 0xffff));
        if (data.sensor) shape.setSensor(true).setActiveEvents(ActiveEvents.COLLISION_EVENTS);
        world.createCollider(shape, body);
      }
      return body;
    }

    function connect(jointData, bodyA, bodyB) {
      const joint = world.createImpulseJoint(jointData, bodyA, bodyB, true);
      joint.setContactsEnabled(false);
      return joint;
    }

    // A slider's bodies must start at the same angle.
    function slide({ frameA }, bodyA, bodyB, anchorB) {
      const axis = { x: Math.cos(frameA.angle), y: Math.sin(frameA.angle) };
      return connect(JointData.prismatic(inMetres(frameA), anchorB, axis), bodyA, bodyB);
    }

    function suspend(data, chassis, wheel) {
      const { mass, inertia } = massOf(plans[data.b]);
      const hub = world.createRigidBody(
        RigidBodyDesc.dynamic()
          .setTranslation(metres(data.frame.x), metres(data.frame.y))
          .setAdditionalMassProperties(HUB_SHARE * kilograms(mass), CENTRE, metres(metres(kilograms(inertia))))
          .setCanSleep(sleeping),
      );
      const spring = slide(data, chassis, hub, CENTRE);
      const { min, max } = jointUnits(data);
      const rate = 2 * Math.PI * data.hertz;
      if (data.limits) spring.setLimits(min, max);
      spring.configureMotorModel(MotorModel.ForceBased);
      const sprung = kilograms(1 / (1 / mass + 1 / massOf(plans[data.a]).mass));
      spring.configureMotorPosition(0, sprung * rate ** 2, 2 * sprung * data.dampingRatio * rate);
      connect(JointData.rope(1e3, CENTRE, CENTRE), chassis, wheel);
      return connect(JointData.revolute(CENTRE, inMetres(data.frameB)), hub, wheel);
    }

    function createJoint(data) {
      const { kind, frameA, frameB } = data;
      const bodyA = data.a === null ? (ground ??= world.createRigidBody(RigidBodyDesc.fixed())) : bodies[data.a];
      const [anchorA, anchorB, bodyB] = [inMetres(frameA), inMetres(frameB), bodies[data.b]];
      if (kind === 'wheel') return suspend(data, bodyA, bodyB);
      if (kind === 'weld') return connect(JointData.fixed(anchorA, frameA.angle, anchorB, frameB.angle), bodyA, bodyB);
      const isHinge = kind === 'hinge';
      const joint = isHinge
        ? connect(JointData.revolute(anchorA, anchorB), bodyA, bodyB)
        : slide(data, bodyA, bodyB, anchorB);
      const { min, max } = jointUnits(data);
      const zero = isHinge ? frameA.angle - frameB.angle : 0;
      if (data.limits) joint.setLimits(zero + min, zero + max);
      return joint;
    }

    function readBody(poses, slot) {
      // Newer versions fill `target` instead of allocating; older ones ignore it.
      const { x, y } = bodies[slot].translation(target);
      poses[3 * slot] = x * PX_PER_METRE;
      poses[3 * slot + 1] = y * PX_PER_METRE;
      poses[3 * slot + 2] = bodies[slot].rotation();
    }

    return {
      addWall: create,
      add(slot, data) {
        bodies[slot] = create(data);
        bodies[slot].userData = slot;
      },
      remove(slot) {
        world.removeRigidBody(bodies[slot]);
      },
      link({ a, b, length, offset }) {
        const anchor = { x: metres(offset), y: 0 };
        world.createImpulseJoint(JointData.rope(metres(length), anchor, anchor), bodies[a], bodies[b], true);
      },
      join(data) {
        joints.set(data, createJoint(data));
        if (data.motor) setMotor(joints.get(data), data, data.motor.speed);
      },
      drive(data, speed) {
        setMotor(joints.get(data), data, speed);
        bodies[data.b].wakeUp();
      },
      // Rapier's forces last until they are reset, so an impulse takes one call less.
      push(slot, x, y) {
        bodies[slot].applyImpulse({ x: newtons(x) * STEP_SECONDS, y: newtons(y) * STEP_SECONDS }, true);
      },
      launch(slot, x, y) {
        bodies[slot].setLinvel({ x: metresPerSecond(x), y: metresPerSecond(y) }, true);
      },
      cast(x, y, dx, dy, mask) {
        ray.origin.x = metres(x);
        ray.origin.y = metres(y);
        ray.dir.x = metres(dx);
        ray.dir.y = metres(dy);
        const hit = world.castRayAndGetNormal(ray, 1, true, undefined, groups(0xffff, mask));
        return hit ? hit.timeOfImpact * Math.sqrt(dx * dx + dy * dy) : Infinity;
      },
      sensed,
      step() {
        world.step(events);
        events?.drainCollisionEvents((a, b, started) => sensed[started ? 'entered' : 'left']++);
      },
      read(poses) {
        if (sleeping) world.forEachActiveRigidBody(({ userData }) => userData >= 0 && readBody(poses, userData));
        else for (let i = 0; i < bodies.length; i++) readBody(poses, i);
      },
    };
  }

  return Object.assign(createWorld, { features: FEATURES });
}
