// Any library with the Matter.js API. Only documented calls and properties are used.
import { STEP_MS } from '../scenes.js';

export async function importLibrary({ module }) {
  const exported = await import(module);
  // A script build exports nothing, and defines a global.
  return exported.default ?? (exported.Engine ? exported : globalThis.Matter);
}

export async function load(options) {
  const { Bodies, Body, Composite, Constraint, Engine } = await importLibrary(options);

  return function createWorld({ gravity, material }) {
    const engine = Engine.create({ enableSleeping: false });
    engine.gravity.y = gravity / 1000;
    const bodies = [];

    function create(data) {
      const { x, y } = data;
      const options = {
        angle: data.angle,
        isStatic: data.fixed,
        friction: material.friction,
        frictionAir: material.drag,
        restitution: material.restitution,
      };
      if (data.ghost) options.collisionFilter = { group: -1 };
      let body;
      if (data.shape === 'box') body = Bodies.rectangle(x, y, data.width, data.height, options);
      else if (data.shape === 'circle') body = Bodies.circle(x, y, data.radius, options);
      else body = Bodies.polygon(x, y, data.sides, data.radius, options);
      if (data.vx || data.vy) Body.setVelocity(body, { x: data.vx, y: data.vy });
      Composite.add(engine.world, body);
      return body;
    }

    return {
      engine,
      bodies,
      addWall: create,
      add(slot, data) {
        bodies[slot] = create(data);
      },
      remove(slot) {
        Composite.remove(engine.world, bodies[slot]);
      },
      link({ a, b, length }) {
        const options = { bodyA: bodies[a], bodyB: bodies[b], length, stiffness: 1 };
        Composite.add(engine.world, Constraint.create(options));
      },
      step() {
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
  };
}
