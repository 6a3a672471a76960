// A world with one of everything that a file can hold. fixtures/world-v1.json was written from it.
export function everything({ Bodies, Body, Composite, Constraint, Engine, Joint, Sleeping, Vertices }) {
  const engine = Engine.create({
    gravity: { x: -0, y: 0.8 },
    timing: { timeScale: 0.9 },
    enableSleeping: true,
    level: 3,
  });
  const named = (label, more) => ({ label, ...more });
  const ball = Bodies.circle(
    0,
    400,
    10,
    named('ball', { restitution: 0.6, isBullet: true, maxSpeed: 30, gravityScale: 0.5 }),
  );
  const crate = Bodies.rectangle(
    100,
    470,
    40,
    40,
    named('crate', { inertia: Infinity, render: { sprite: { texture: 'crate.png' } } }),
  );
  const toy = Bodies.polygon(200, 450, 6, 30, named('toy', { angle: 0.3, collisionFilter: { group: -7, mask: 5 } }));
  const hammer = Body.create(
    named('hammer', { parts: [Bodies.rectangle(300, 400, 60, 10), Bodies.circle(330, 400, 9, { isSensor: true })] }),
  );
  const cup = Bodies.fromVertices(420, 450, [Vertices.fromPath('0 0 20 30 40 0 40 50 0 50')], named('cup'), true);
  const pill = Bodies.capsule(520, 450, 60, 6, named('pill'));
  const sleeper = Bodies.rectangle(600, 100, 20, 20, named('sleeper'));
  const held = Bodies.rectangle(700, 100, 20, 20, named('held', { friction: 0.4, density: 0.003 }));
  const hook = Bodies.rectangle(0, 200, 10, 10, named('hook', { isStatic: true }));
  const links = [0, 1, 2, 3, 4].map((i) => Bodies.rectangle(900 + 50 * i, 300, 30, 10, named(`link ${i}`)));
  Body.setCentre(toy, { x: 8, y: 5 }, true);
  Body.setStatic(held, true);
  Sleeping.set(sleeper, true);
  Object.assign(crate, {
    hp: 3,
    plugin: { target: ball, $price: 'a "tag"\n', far: [-Infinity, -0, null], note: 'ünï 日本' },
  });
  const joints = [
    Joint.hinge({
      bodyB: links[0],
      point: { x: 885, y: 300 },
      limits: { min: -1, max: 1 },
      motor: { speed: 0.01, maxTorque: 5 },
    }),
    Joint.slider({
      bodyA: links[0],
      bodyB: links[1],
      axis: { x: 3, y: 1 },
      limits: { min: -5, max: 5 },
      motor: { speed: 0.1 },
    }),
    Joint.wheel({ bodyA: links[1], bodyB: links[2], hertz: 3, dampingRatio: 0.5 }),
    Joint.weld({ bodyA: links[2], bodyB: links[3], collideConnected: true }),
    Joint.rope({ bodyA: links[3], pointA: { x: 15, y: 0 }, bodyB: links[4], length: 60, breakForce: 2 }),
  ];
  const inner = Composite.add(Composite.create(named('inner', { plugin: { kind: 'machine' } })), [links, joints]);
  Composite.add(engine.world, [
    Bodies.rectangle(400, 520, 2000, 40, named('floor', { isStatic: true })),
    Bodies.chain(
      [
        { x: -400, y: 300 },
        { x: -300, y: 350 },
        { x: -200, y: 340 },
      ],
      named('terrain'),
    ),
    Bodies.rectangle(-100, 100, 80, 10, named('belt', { isStatic: true, surfaceSpeed: 2, oneWay: { x: 0, y: -1 } })),
    Bodies.rectangle(-100, 0, 80, 10, named('lift', { isKinematic: true })),
    [ball, crate, toy, sleeper, held],
    Constraint.create(
      named('spring', { bodyA: hook, bodyB: ball, pointB: { x: 3, y: 0 }, stiffness: 0.01, damping: 0.02 }),
    ),
    Constraint.create(named('leash', { pointA: crate.position, bodyB: toy, stiffness: 0.001 })),
    Composite.add(Composite.create(named('outer')), [hammer, cup, pill, inner]),
  ]);
  Body.setVelocity(ball, { x: 3, y: -1 });
  Body.setAngularVelocity(hammer, 0.05);
  return engine;
}

// Objects that are shared in every way that a file can hold. fixtures/world-v2.json was written from it.
export function sharing({ Bodies, Composite, Constraint, Engine, Joint }) {
  const engine = Engine.create();
  const [left, right, ghost] = ['left', 'right', 'ghost'].map((label, i) =>
    Bodies.circle(100 * i, 0, 10, { label, id: Engine.nextId(engine) }),
  );
  const team = { score: 2, $flag: null, captain: left, waypoints: [1, -0, Infinity] };
  team.players = [{ team }, { team }];
  left.plugin.team = right.plugin.team = team;
  engine.plugin.route = ghost.route = team.waypoints;
  right.render = left.render;
  right.collisionFilter = left.collisionFilter;
  ghost.plugin = engine.world.plugin;
  const hook = { x: 50, y: -80 };
  const ropes = [left, right].map((bodyB) => Constraint.create({ pointA: hook, bodyB }));
  const axles = [left, right].map((bodyA) => Joint.hinge({ bodyA, bodyB: ghost, motor: { speed: 0 } }));
  axles[1].motor = ghost.throttle = axles[0].motor;
  ghost.type = 'enemy';
  Composite.add(engine.world, [left, right, ropes, axles]).bodies.push(ghost);
  return engine;
}
