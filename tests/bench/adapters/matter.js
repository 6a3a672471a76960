// Any library with the Matter.js API. Only documented calls and properties are used.
//
// A library with `Joint` is taken to have all of Clatter's additions. Matter.js itself keeps its own friction, and gets
// chamfered boxes for capsules, constraints of no length for hinges, and moved static bodies for kinematic ones.
import { FEATURES } from '../catalogue.js';
import { DENSITY, massOf } from '../geometry.js';
import { SLEEP } from '../kit.js';
import { STEP_MS } from '../scenes.js';

const BEYOND_MATTER = ['rays', 'chains', 'welds', 'sliders', 'wheels', 'limits', 'motors'];

export async function importLibrary({ module }) {
  const exported = await import(module);
  // A script build exports nothing, and defines a global.
  return exported.default ?? (exported.Engine ? exported : globalThis.Matter);
}

export async function load(source) {
  const library = await importLibrary(source);
  const { Bodies, Body, Composite, Constraint, Engine, Events, Joint, Query } = library;

  function shape(data, options) {
    const { x, y, radius } = data;
    if (data.shape === 'box') return Bodies.rectangle(x, y, data.width, data.height, options);
    if (data.shape === 'circle') return Bodies.circle(x, y, radius, options);
    if (data.shape === 'polygon') return Bodies.polygon(x, y, data.sides, radius, options);
    if (data.shape === 'chain') return Bodies.chain(data.points, { ...options, loop: data.loop });
    if (data.shape === 'compound') return compound(data, options);
    if (Joint) return Bodies.capsule(x, y, data.length, radius, options);
    return Bodies.rectangle(x, y, data.length, 2 * radius, { ...options, chamfer: { radius: 0.99 * radius } });
  }

  function compound(data, { angle, mass, inertia, ...options }) {
    const parts = data.parts.map((part) => shape(part, { angle: part.angle, ...massOf(part, data.density) }));
    const body = Body.create({ ...options, parts });
    Body.setPosition(body, data);
    Body.setAngle(body, angle);
    if (mass) Body.setInertia(body, inertia);
    return body;
  }

  // The options of a body in a `textbook` scene, beyond those of every body.
  function furtherOptions(data, material) {
    const { fixed, kinematic, sensor, category = 1, mask = 0xffff, team, ghost } = data;
    const options = { sleepThreshold: SLEEP.steps };
    if (Joint) options.friction = options.frictionStatic = material.coulomb;
    if (!fixed && !kinematic) Object.assign(options, { density: DENSITY * (data.density ?? 1) }, massOf(data));
    if (data.upright) options.inertia = Infinity;
    if (kinematic) Object.assign(options, Joint ? { isKinematic: true } : { isStatic: true }, { frictionAir: 0 });
    if (sensor) options.isSensor = true;
    if (team || data.category) options.collisionFilter = { category, mask, group: ghost ? -1 : -(team ?? 0) };
    return options;
  }

  function createJoint({ kind, frame, limits, motor, hertz, dampingRatio }, bodyA, bodyB) {
    if (!Joint) {
      const arm = (body) => ({ x: frame.x - (body?.position.x ?? 0), y: frame.y - (body?.position.y ?? 0) });
      return Constraint.create({ bodyA, bodyB, pointA: arm(bodyA), pointB: arm(bodyB), length: 0, stiffness: 1 });
    }
    const options = { bodyA, bodyB, point: { x: frame.x, y: frame.y } };
    if (kind === 'slider' || kind === 'wheel') options.axis = { x: Math.cos(frame.angle), y: Math.sin(frame.angle) };
    if (kind === 'wheel') Object.assign(options, { hertz, dampingRatio });
    if (limits) options.limits = limits;
    if (motor) options.motor = { speed: motor.speed, [kind === 'slider' ? 'maxForce' : 'maxTorque']: motor.strength };
    return Joint[kind](options);
  }

  function createWorld({ gravity, material, sleeping = false, walls }) {
    const friction = material.textbook && Joint ? { frictionModel: 'coulomb' } : {};
    const engine = Engine.create({ enableSleeping: sleeping, ...friction });
    engine.gravity.y = gravity / 1000;
    const bodies = [];
    const joints = new Map();
    const jointsOfSlot = [];
    const movedByHand = new Map();
    const sensed = { entered: 0, left: 0 };
    const [from, to, filter] = [{ x: 0, y: 0 }, { x: 0, y: 0 }, { mask: 0 }];

    if (walls.some(({ sensor }) => sensor)) {
      const count = (key) => (event) => {
        for (const pair of event.pairs) if (pair.isSensor) sensed[key]++;
      };
      Events.on(engine, 'collisionStart', count('entered'));
      Events.on(engine, 'collisionEnd', count('left'));
    }

    function create(data) {
      const options = {
        angle: data.angle,
        isStatic: data.fixed,
        friction: material.friction,
        frictionAir: material.drag,
        restitution: material.restitution,
      };
      if (data.ghost) options.collisionFilter = { group: -1 };
      if (material.textbook) Object.assign(options, furtherOptions(data, material));
      const body = shape(data, options);
      if (data.vx || data.vy) Body.setVelocity(body, { x: data.vx, y: data.vy });
      if (data.spin) Body.setAngularVelocity(body, data.spin);
      if (data.kinematic && !Joint) movedByHand.set(body, { x: data.vx, y: data.vy, spin: data.spin ?? 0 });
      Composite.add(engine.world, body);
      return body;
    }

    function moveByHand(velocity, body) {
      Body.translate(body, velocity, true);
      Body.rotate(body, velocity.spin, null, true);
    }

    return {
      engine,
      bodies,
      addWall: create,
      add(slot, data) {
        bodies[slot] = create(data);
      },
      remove(slot) {
        for (const data of jointsOfSlot[slot]?.splice(0) ?? []) {
          if (joints.has(data)) Composite.remove(engine.world, joints.get(data));
          joints.delete(data);
        }
        Composite.remove(engine.world, bodies[slot]);
      },
      link({ a, b, length, offset, stiffness }) {
        const options = { bodyA: bodies[a], bodyB: bodies[b], length, stiffness };
        if (offset) Object.assign(options, { pointA: { x: offset, y: 0 }, pointB: { x: offset, y: 0 } });
        Composite.add(engine.world, Constraint.create(options));
      },
      join(data) {
        joints.set(data, createJoint(data, bodies[data.a], bodies[data.b]));
        for (const slot of [data.a, data.b]) if (slot !== null) (jointsOfSlot[slot] ??= []).push(data);
        Composite.add(engine.world, joints.get(data));
      },
      drive(data, speed) {
        joints.get(data).motor.speed = speed;
      },
      push(slot, x, y) {
        Body.applyForce(bodies[slot], bodies[slot].position, { x, y });
      },
      launch(slot, x, y) {
        if (movedByHand.has(bodies[slot])) Object.assign(movedByHand.get(bodies[slot]), { x, y });
        else Body.setVelocity(bodies[slot], { x, y });
      },
      cast(x, y, dx, dy, mask) {
        from.x = x;
        from.y = y;
        to.x = x + dx;
        to.y = y + dy;
        filter.mask = mask;
        return Query.raycast(engine, from, to, filter)?.distance ?? Infinity;
      },
      sensed,
      step() {
        movedByHand.forEach(moveByHand);
        Engine.update(engine, STEP_MS);
      },
      read(poses) {
        for (let i = 0; i < bodies.length; i++) {
          const { position, angle } = bodies[i];
          poses[3 * i] = position.x;
          poses[3 * i + 1] = position.y;
          poses[3 * i + 2] = angle;
        }
      },
    };
  }

  return Object.assign(createWorld, { features: FEATURES.filter((name) => Joint || !BEYOND_MATTER.includes(name)) });
}
