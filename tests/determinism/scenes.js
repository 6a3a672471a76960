/** Scenes whose hashes are pinned. They use only arithmetic and the library, so that every host builds the same. */

const STEPS = 240;

function pit({ Bodies }) {
  const wall = (x, y, width, height, angle) => Bodies.rectangle(x, y, width, height, { isStatic: true, angle });
  return [wall(400, 620, 900, 40, 0), wall(0, 300, 40, 700, -0.1), wall(800, 300, 40, 700, 0.1)];
}

/** Each gives the things to add, and may listen to the engine. */
const scenes = {
  shapes(Matter) {
    const { Bodies } = Matter;
    const makers = [
      (x, y, options) => Bodies.circle(x, y, 17, options),
      (x, y, options) => Bodies.rectangle(x, y, 40, 22, options),
      (x, y, options) => Bodies.polygon(x, y, 7, 19, options),
      (x, y, options) => Bodies.trapezoid(x, y, 38, 26, 0.4, { ...options, chamfer: { radius: 5 } }),
      (x, y, options) => Bodies.capsule(x, y, 40, 9, options),
    ];
    const shapes = Array.from({ length: 90 }, (_, i) => {
      const options = { angle: 0.7 * i, restitution: (i % 4) / 5, friction: (i % 3) / 20 };
      return makers[i % 5](100 + (i % 11) * 57, 520 - 6 * i, options);
    });
    return [...pit(Matter), ...shapes];
  },

  compounds(Matter, engine) {
    const { Bodies, Body, Events, Vertices } = Matter;
    const hook = Vertices.fromPath('0 0 60 0 60 45 45 45 45 15 15 15 15 30 0 30');
    const bodies = Array.from({ length: 16 }, (_, i) => {
      const [x, y] = [120 + (i % 6) * 105, 300 - 18 * i];
      if (i % 2) return Bodies.fromVertices(x, y, [hook]);
      return Body.create({ parts: [Bodies.rectangle(x, y, 60, 10), Bodies.circle(x + 30, y, 14)] });
    });
    const paddle = Bodies.rectangle(400, 450, 220, 14, { isStatic: true });
    Events.on(engine, 'beforeUpdate', () => Body.rotate(paddle, 0.03, undefined, true));
    const hills = Array.from({ length: 11 }, (_, i) => ({ x: 80 * i, y: 560 + ((i * i) % 5) * 8 }));
    return [...pit(Matter), Bodies.chain(hills), paddle, ...bodies];
  },

  joints(Matter) {
    const { Bodies, Composites, Constraint, Joint } = Matter;
    const links = Composites.stack(100, 60, 8, 1, 6, 0, (x, y) => Bodies.rectangle(x, y, 30, 10));
    Composites.chain(links, 0.5, 0, -0.5, 0);
    const [arm, lift, cart, load, bob] = [200, 320, 440, 490, 650].map((x) => Bodies.rectangle(x, 480, 50, 24));
    const wheel = Bodies.circle(440, 520, 18, { friction: 0.8 });
    return [
      ...pit(Matter),
      ...[links, arm, lift, cart, load, bob, wheel],
      Constraint.create({ pointA: { x: 90, y: 60 }, bodyB: links.bodies[0] }),
      Constraint.create({ pointA: { x: 420, y: 40 }, bodyB: links.bodies[7], stiffness: 0.01, damping: 0.02 }),
      Joint.hinge({ bodyB: arm, point: { x: 180, y: 480 }, limits: { min: -0.4, max: 0.9 } }),
      Joint.slider({ bodyB: lift, point: { x: 320, y: 480 }, axis: { x: 0.3, y: -1 }, motor: { speed: 0.5 } }),
      Joint.wheel({ bodyA: cart, bodyB: wheel, axis: { x: 0, y: 1 }, hertz: 4, motor: { speed: 0.1 } }),
      Joint.weld({ bodyA: cart, bodyB: load }),
      Joint.rope({ pointA: { x: 580, y: 400 }, bodyB: bob, length: 140 }),
    ];
  },

  sleeping(Matter, engine) {
    const { Bodies, Body, Composite, Composites, Events } = Matter;
    engine.enableSleeping = true;
    const pile = (x) => Composites.pyramid(x, 450, 9, 5, 0, 0, (left, top) => Bodies.rectangle(left, top, 30, 30));
    let step = 0;
    Events.on(engine, 'beforeUpdate', () => {
      if (++step !== 150) return;
      const shot = Bodies.circle(400, 540, 10, { density: 0.01, isBullet: true });
      Body.setVelocity(shot, { x: 90, y: 1 });
      Composite.add(engine.world, shot);
    });
    return [...pit(Matter), pile(70), pile(460)];
  },

  character(Matter, engine) {
    const { Bodies, Body, Character, Events } = Matter;
    const hero = Bodies.capsule(200, 450, 40, 12, { isKinematic: true, angle: Math.PI / 2 });
    const seesaw = Bodies.rectangle(200, 520, 200, 10, { isKinematic: true, oneWay: { x: 0, y: -1 } });
    Body.setAngularVelocity(seesaw, 0.004);
    let step = 0;
    Events.on(engine, 'beforeUpdate', () => {
      const offset = { x: 2, y: ++step % 60 < 5 ? -5 : 3 };
      Character.move(engine, hero, offset, { stepHeight: 8, snap: 4, pushMass: 5 });
    });
    return [...pit(Matter), hero, seesaw, Bodies.polygon(420, 500, 5, 25), Bodies.circle(500, 500, 20)];
  },

  liquids(Matter, engine) {
    const { Bodies, Events, Joint, Liquid, Vertices } = Matter;
    const [water, honey] = [
      Liquid.create({ spacing: 12 }),
      Liquid.create({ spacing: 9, density: 0.0014, viscosity: 0.6 }),
    ];
    Liquid.fill(water, Vertices.fromPath('50 470 230 470 230 600 50 600'));
    let step = 0;
    Events.on(engine, 'beforeUpdate', () => {
      if (++step > 120 && step % 2) Liquid.emit(honey, { x: 200, y: 500 }, { x: 1, y: 3 });
    });
    const paddle = Bodies.rectangle(280, 560, 4, 70);
    const floats = [Bodies.rectangle(120, 585, 40, 30, { density: 0.0004 }), Bodies.circle(170, 400, 18)];
    return [...pit(Matter), water, honey, paddle, Joint.hinge({ bodyB: paddle, point: { x: 280, y: 540 } }), ...floats];
  },

  handlers(Matter, engine) {
    const { Bodies, Body, Composite, Events } = Matter;
    const drain = Bodies.rectangle(400, 590, 200, 20, { isStatic: true, isSensor: true });
    let step = 0;
    Events.on(engine, 'beforeUpdate', () => {
      if (step++ % 4) return;
      const ball = Bodies.circle(100 + ((step * 37) % 600), 300, 8 + (step % 9), { restitution: 0.7 });
      Body.applyForce(ball, { x: ball.position.x, y: 295 }, { x: ((step % 7) - 3) / 300, y: 0 });
      Composite.add(engine.world, ball);
    });
    Events.on(engine, 'collisionStart', ({ pairs }) => {
      for (const { bodyA, bodyB } of pairs) if (bodyA === drain) Composite.remove(engine.world, bodyB);
    });
    return [...pit(Matter), drain];
  },
};

/**
 * Runs every scene and gives its `Engine.hash` by name.
 * `meanwhile` is called after each update, to show that other work changes nothing.
 */
export function hashScenes(Matter, meanwhile = () => {}) {
  const { Composite, Engine } = Matter;
  const hashes = Object.entries(scenes).map(([name, build]) => {
    const engine = Engine.create();
    Composite.add(engine.world, build(Matter, engine));
    for (let step = 0; step < STEPS; step++) {
      Engine.update(engine);
      meanwhile();
    }
    return [name, Engine.hash(engine)];
  });
  return Object.fromEntries(hashes);
}
