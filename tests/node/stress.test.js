// Faults found under load, each stated as the right outcome. Box2D is v3 with 4 substeps and Matter.js's masses.
import { ELASTIC, block, expect, floor, run, scene, seeded, show } from './support/fault-helpers.js';
import { testCases } from './support/libraries.js';

const times = (n, make) => Array.from({ length: n }, (_, i) => make(i));
const fastest = (bodies) => Math.max(...bodies.map((body) => body.speed));

function dominoes(Matter, width, height, gap) {
  const row = times(8, (i) => Matter.Bodies.rectangle(i * gap, 600 - height / 2, width, height));
  const engine = scene(Matter, [floor(Matter), ...row]);
  Matter.Body.setAngularVelocity(row[0], 0.06);
  Matter.Body.setVelocity(row[0], { x: 0.03 * height, y: 0 });
  run(Matter, engine, 1200);
  const fallen = row.filter((domino) => domino.angle > 0.5).length;
  return expect(fallen === 8, `${fallen} of 8 fell`, '8');
}

function tangle(Matter, partsAt) {
  const random = seeded(9);
  const bodies = times(20, () => Matter.Body.create({ parts: partsAt(400 + random() * 30, 500 + random() * 30) }));
  const engine = scene(Matter, [floor(Matter), ...bodies], { enableSleeping: true });
  let top = 0;
  run(Matter, engine, 900, () => {
    top = Math.max(top, fastest(bodies));
  });
  const awake = bodies.filter((body) => !body.isSleeping).length;
  return expect(
    top < 15 && awake === 0,
    `top speed ${show(top)}; after 15 s ${awake} awake, at up to ${show(fastest(bodies))}`,
    'under 15, all asleep',
  );
}

function press(Matter, make, options, advance) {
  const row = times(4, (i) => make(400 + i * 25, 590));
  const ram = Matter.Bodies.rectangle(300, 499, 100, 200, options);
  const engine = scene(Matter, [floor(Matter), block(Matter, 502, 500, 4, 400), ram, ...row]);
  run(Matter, engine, 400, () => advance(ram, ram.position.x < 444 ? 1 : 0));
  const through = row.filter((body) => body.position.x > 504).length;
  return expect(through === 0, `${through} of 4 went through the static wall`, '0');
}

function swallowed(Matter, size, ratio) {
  const drops = times(10, (i) => 50 + 50 * i).filter((drop) => {
    const light = Matter.Bodies.rectangle(400, 600 - size / 2, size, size);
    const heavy = Matter.Bodies.rectangle(403, 560 - size - drop, 80, 80);
    Matter.Body.setMass(heavy, light.mass * ratio);
    run(Matter, scene(Matter, [floor(Matter), light, heavy]), 300);
    return heavy.position.y > 563 - size && Math.abs(light.position.x - heavy.position.x) < 38;
  });
  return expect(drops.length === 0, `still over 3 px inside the heavy box after drops of [${drops}] px`, 'none');
}

function elasticRoom(Matter, gravity, make) {
  const random = seeded(3);
  const bodies = times(36, (i) => make((i % 6) * 60 - 150, Math.floor(i / 6) * 60 - 150, i));
  for (const body of bodies) Matter.Body.setVelocity(body, { x: random() * 10 - 5, y: random() * 10 - 5 });
  const walls = [-210, 210].flatMap((at) => [block(Matter, 0, at, 440, 20), block(Matter, at, 0, 20, 440)]);
  const energy = () =>
    bodies.reduce(
      (sum, { mass, inertia, velocity: v, angularVelocity: w, position }) =>
        sum + (mass * (v.x ** 2 + v.y ** 2) + inertia * w * w) / 2 + mass * gravity * 0.2778 * (200 - position.y),
      0,
    );
  const before = energy();
  run(Matter, scene(Matter, [...walls, ...bodies], { gravity: { x: 0, y: gravity } }), 1200);
  const kept = energy() / before;
  return expect(Math.abs(kept - 1) < 0.25, `${show(100 * kept)}% of the energy after 20 s`, '75 to 125');
}

testCases({
  // Box2D: top speeds 9.7 and 7.2, all asleep by steps 402 and 248. Matter.js: 5.5 and 5.4, all asleep.
  'crosses spawned on each other come to rest': (Matter) =>
    tangle(Matter, (x, y) => [Matter.Bodies.rectangle(x, y, 60, 12), Matter.Bodies.rectangle(x, y, 12, 60)]),

  // Box2D and Matter.js: all fall.
  'dominoes three quarters of their height apart all fall': (Matter) => dominoes(Matter, 10, 60, 45),

  // Box2D: none goes through.
  'a kinematic ram does not press boxes through a thin wall': (Matter) =>
    press(
      Matter,
      (x, y) => Matter.Bodies.rectangle(x, y, 20, 20),
      { isKinematic: true, frictionAir: 0 },
      (ram, x) => Matter.Body.setVelocity(ram, { x, y: 0 }),
    ),

  'grains of 1 px radius stay in a box with thick walls': (Matter) => {
    const random = seeded(5);
    const grains = times(400, (i) =>
      Matter.Bodies.circle(400 + ((i % 20) - 9.5) * 2.4 + random() * 0.2, 500 - Math.floor(i / 20) * 2.4, 1),
    );
    run(
      Matter,
      scene(Matter, [floor(Matter), block(Matter, 365, 400, 20, 400), block(Matter, 435, 400, 20, 400), ...grains]),
      300,
    );
    const out = grains.filter(({ position: { x, y } }) => y > 600 || Math.abs(x - 400) > 25);
    return expect(
      out.length === 0,
      `outside: [${out.map(({ position: { x, y } }) => `${show(x)} ${show(y)}`)}]`,
      'none',
    );
  },

  // Matter.js: none in either. Box2D: one drop of ten in the first, none in the second.
  'a crate dropped on a pebble a twentieth of its mass does not swallow it': (Matter) => swallowed(Matter, 10, 20),

  // The promise is migrating.md's "Restitution 1". Box2D does not keep energy here either.
  'a gas of heavy and light elastic balls keeps its energy': (Matter) =>
    elasticRoom(Matter, 0, (x, y, i) =>
      Matter.Bodies.circle(x, y, 12, { ...ELASTIC, density: i % 2 ? 0.23 : 0.00023 }),
    ),

  // Box2D and Matter.js: it never sleeps.
  'a long pendulum does not fall asleep at the end of its swing': (Matter) => {
    const bob = Matter.Bodies.circle(30, 999.55, 10, { frictionAir: 0 });
    const rod = Matter.Constraint.create({ pointA: { x: 0, y: 0 }, bodyB: bob });
    run(Matter, scene(Matter, [bob, rod], { enableSleeping: true }), 900);
    return expect(
      !bob.isSleeping || Math.abs(bob.position.x) < 5,
      `asleep ${show(bob.position.x)} px from the bottom`,
      'awake, or within 5',
    );
  },

  // Box2D: 6,580 px.
  'a heavy truck on light wheels gets a grip': (Matter) => {
    const truck = Matter.Bodies.rectangle(0, 550, 120, 20, { density: 0.2 });
    const wheels = [-45, 45].map((x) => Matter.Bodies.circle(x, 580, 20, { friction: 0.9 }));
    const axles = wheels.map((bodyB) =>
      Matter.Joint.wheel({
        bodyA: truck,
        bodyB,
        limits: { min: -10, max: 10 },
        motor: { speed: 0.8, maxTorque: 4.05 },
      }),
    );
    run(Matter, scene(Matter, [block(Matter, 0, 650, 1e5, 100), truck, ...wheels, ...axles]), 600);
    return expect(
      truck.position.x > 4000,
      `${show(truck.position.x)} px in 10 s, wheels at ${show(wheels[0].angularVelocity)}`,
      'over 4000',
    );
  },

  'a compound of 10,001 parts is refused': (Matter) => {
    const parts = times(10001, (i) => Matter.Bodies.rectangle(i, 0, 1, 1));
    let body;
    try {
      body = Matter.Body.create({ parts });
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
    }
    return expect(!body, `accepted, with parts.length ${body?.parts.length}`, 'a RangeError');
  },

  'a round 24 px icon stays round at the default sample length': (Matter) => {
    const { area } = Matter.Bodies.fromVertices(
      0,
      0,
      Matter.Svg.pathToVertices('M12 2a10 10 0 100 20 10 10 0 000-20z'),
    );
    return expect(area > 0.9 * 314, `area ${show(area)}`, '314 within 10%');
  },
});
