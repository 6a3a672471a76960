// Programs as small and as careless as real ones, in the form of games.js.
import { createRandom, STEP_MS } from './scenes.js';

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const FIXED = { isStatic: true };

// Nothing is warmed up, and it is drawn from its vertices.
function sketch({ Matter }) {
  const { Bodies, Body, Composite, Constraint, Engine, Events } = Matter;
  const engine = Engine.create();
  const walls = [
    Bodies.rectangle(400, 610, 800, 60, FIXED),
    ...[0, 800].map((x) => Bodies.rectangle(x, 300, 60, 600, FIXED)),
  ];
  const bodies = times(10, (i) =>
    i % 2
      ? Bodies.circle(300 + 22 * i, 50 * i, 20, { restitution: 0.6 })
      : Bodies.rectangle(300 + 22 * i, 50 * i, 40, 40),
  );
  const swing = Constraint.create({ pointA: { x: 450, y: 0 }, bodyB: bodies[0], stiffness: 0.05 });
  Composite.add(engine.world, [...walls, ...bodies, swing]);
  let [frame, hits] = [0, 0];
  Events.on(engine, 'collisionStart', ({ pairs }) => (hits += pairs.length));
  function read() {
    if (++frame % 30 === 0) Body.setVelocity(bodies[(frame / 30) % 10], { x: (frame % 7) - 3, y: -10 });
    let sum = hits;
    for (const body of bodies) for (const { x, y } of body.vertices) sum += x + y;
    return sum;
  }
  return { update: () => Engine.update(engine, STEP_MS), read, steps: 500 };
}

// A frame is a trial: a walker is built, works its muscles for five seconds, and is dropped with its engine.
function trainer({ Matter, size }) {
  const { Bodies, Body, Composite, Constraint, Engine } = Matter;
  const random = createRandom(1234567);
  let distance = 0;
  function trial() {
    const engine = Engine.create();
    const limb = { collisionFilter: { group: Body.nextGroup(true) }, friction: 0.9 };
    const trunk = Bodies.rectangle(0, 400, 120, 20, limb);
    const muscles = [];
    for (const x of [-50, -40, 40, 50]) {
      const [thigh, shin] = [425, 475].map((y) => Bodies.rectangle(x, y, 10, 50, limb));
      const pin = (bodyA, pointA, bodyB) =>
        Constraint.create({ bodyA, pointA, bodyB, pointB: { x: 0, y: -25 }, length: 0, stiffness: 1 });
      const muscle = Constraint.create({ bodyA: trunk, bodyB: shin, stiffness: 0.05 });
      muscles.push({ muscle, rest: muscle.length, phase: random(0, 7) });
      Composite.add(engine.world, [
        thigh,
        shin,
        pin(trunk, { x, y: 0 }, thigh),
        pin(thigh, { x: 0, y: 25 }, shin),
        muscle,
      ]);
    }
    Composite.add(engine.world, [trunk, Bodies.rectangle(0, 530, 4000, 60, FIXED)]);
    for (let step = 0; step < 300; step++) {
      for (const { muscle, rest, phase } of muscles) muscle.length = rest * (0.9 + 0.1 * Math.sin(phase + step / 8));
      Engine.update(engine, STEP_MS);
    }
    distance += trunk.position.x;
  }
  return { update: trial, read: () => distance, steps: Math.ceil(100 * size) };
}

// It applies its own gravity, steers by forces, switches filters, culls by bounds and draws from vertices.
function shooter({ Matter, size }) {
  const { Bodies, Body, Composite, Engine, Events } = Matter;
  const random = createRandom(2345678);
  const engine = Engine.create({ gravity: { x: 0, y: 0 } });
  const count = (full) => Math.ceil(full * Math.max(size, 0.2));
  const ledges = times(count(60), (i) => Bodies.rectangle(400 * (i % 10), 250 * Math.floor(i / 10), 330, 40, FIXED));
  const map = [...ledges, Bodies.rectangle(1800, 1600, 6000, 200, FIXED)];
  const place = () => [random(0, 3600), random(-100, 250 * Math.ceil(ledges.length / 10))];
  const blocks = times(count(60), () => Bodies.rectangle(...place(), random(25, 60), random(25, 60)));
  const mobs = times(count(40), (i) => Bodies.polygon(...place(), 3 + (i % 6), random(20, 35), { frictionAir: 0.03 }));
  const bullets = [];
  Composite.add(engine.world, [...map, ...blocks, ...mobs]);
  let [frame, sum] = [0, 0];
  for (const name of ['collisionStart', 'collisionActive'])
    Events.on(engine, name, ({ pairs }) =>
      pairs.forEach(({ bodyA, bodyB }) => (sum += bodyA === mobs[0] || bodyB === mobs[0])),
    );

  function shoot() {
    const { x, y } = mobs[frame % mobs.length].position;
    const bullet = Bodies.rectangle(x + 50, y, 16, 4, { collisionFilter: { category: 2, mask: 1, group: 0 } });
    Body.setVelocity(bullet, { x: 25, y: random(-5, 5) });
    Composite.add(engine.world, bullet);
    if (bullets.push(bullet) > 30) Composite.remove(engine.world, bullets.shift());
  }

  function read() {
    if (++frame % 4 === 0) shoot();
    for (const body of [...blocks, ...bullets]) body.force.y += 0.0024 * body.mass;
    mobs.forEach((mob, i) => {
      const angle = i + frame / 50;
      mob.force.x += 0.0005 * mob.mass * Math.cos(angle);
      mob.force.y += 0.0005 * mob.mass * Math.sin(angle);
      mob.collisionFilter.mask = (frame + 7 * i) % 200 < 20 ? 1 : 3;
    });
    for (const { bounds, vertices } of [...map, ...blocks, ...mobs, ...bullets])
      if (bounds.max.x > 0 && bounds.min.x < 3600) for (const { x, y } of vertices) sum += x + y;
    return sum;
  }
  return { update: () => Engine.update(engine, STEP_MS), read, steps: Math.ceil(1500 * Math.max(size, 0.1)) };
}

// Every body is turned, pushed and given a drag of its own in every frame, as a shoal that follows the pointer is.
function shoal({ Matter, size }) {
  const { Bodies, Body, Composite, Engine } = Matter;
  const random = createRandom(3456789);
  const engine = Engine.create({ gravity: { x: 0, y: 0 } });
  const fish = times(100, () => Bodies.rectangle(random(0, 1200), random(0, 800), 24, 10));
  Composite.add(engine.world, fish);
  let frame = 0;
  function update() {
    const lure = { x: 600 + 500 * Math.cos(++frame / 40), y: 400 + 300 * Math.sin(frame / 27) };
    fish.forEach((body, i) => {
      const [dx, dy] = [lure.x + 40 * (i % 10) - body.position.x, lure.y + 40 * Math.floor(i / 10) - body.position.y];
      Body.setAngle(body, Math.atan2(dy, dx));
      Body.rotate(body, 0.1 * Math.sin(i + frame / 5));
      Body.applyForce(body, body.position, { x: 2e-7 * dx, y: 2e-7 * dy });
      body.frictionAir = 0.02 + 1 / (10 + Math.hypot(dx, dy));
    });
    Engine.update(engine, STEP_MS);
  }
  return { update, read: () => fish[0].position.x, steps: Math.ceil(3000 * Math.max(size, 0.1)) };
}

export const smallPrograms = {
  sketch: { create: sketch, isCold: true, about: 'updates 101 to 500 of a sketch of 10 bodies, from a cold start' },
  trainer: { create: trainer, about: 'building a jointed walker of 9 bodies, 300 updates, and dropping it' },
  shoal: { create: shoal, about: '100 bodies, each turned, pushed and given a new drag in every frame' },
  shooter: { create: shooter, about: '190 bodies, with vertices and bounds read and forces and filters written' },
};
