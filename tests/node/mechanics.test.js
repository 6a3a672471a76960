// Answers from textbook mechanics. Time is in steps, and G is default gravity in px a step squared.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ELASTIC, seeded } from './support/fault-helpers.js';
import { STEP, floor, peaks, pluck, run, trace, world } from './support/feel-scenes.js';
import { distance, near } from './support/idiom-helpers.js';
import { Clatter } from './support/libraries.js';

const { Bodies, Body, Constraint, Vector } = Clatter;
const G = 0.001 * STEP * STEP;

function launched(body, x, y, spin = 0) {
  Body.setVelocity(body, { x, y });
  Body.setAngularVelocity(body, spin);
  return body;
}

function totals(bodies) {
  const sum = (share) => bodies.reduce((total, body) => total + share(body), 0);
  return {
    x: sum((b) => b.mass * b.velocity.x),
    y: sum((b) => b.mass * b.velocity.y),
    angular: sum((b) => b.mass * Vector.cross(b.position, b.velocity) + b.inertia * b.angularVelocity),
    energy: sum((b) => (b.mass * b.speed ** 2 + b.inertia * b.angularVelocity ** 2) / 2),
  };
}

function period(engine, steps, read) {
  const tops = peaks(trace(Clatter, engine, steps, read));
  return (tops.at(-1).step - tops[0].step) / (tops.length - 1);
}

test('a projectile reaches the height and range of its parabola', () => {
  for (const degrees of [30, 45, 70]) {
    const [vx, vy] = [Math.cos, Math.sin].map((part) => 20 * part((degrees * Math.PI) / 180));
    const ball = launched(Bodies.circle(0, 0, 5, { frictionAir: 0 }), vx, -vy);
    const engine = world(Clatter, [ball]);
    let height = 0;
    while (ball.position.y <= 0) {
      run(Clatter, engine, 1, STEP / 10);
      height = Math.max(height, -ball.position.y);
    }
    near(height / (vy ** 2 / (2 * G)), 1, 0.005, 'height');
    near(ball.position.x / ((2 * vx * vy) / G), 1, 0.005, 'range');
  }
});

test('a head-on collision gives the speeds that its restitution and masses predict', () => {
  for (const restitution of [0, 0.4, 1]) {
    for (const [massA, massB, speed] of [
      [1, 1, 6],
      [1, 5, 0.4],
      [20, 1, 40],
      [2, 3, 3],
    ]) {
      const ball = (x, mass) => Bodies.circle(x, 0, 20, { ...ELASTIC, restitution, mass });
      const [a, b] = [launched(ball(-40 - 2.5 * speed, massA), speed, 0), ball(0, massB)];
      run(Clatter, world(Clatter, [a, b], { gravity: 0 }), 12);
      const shared = (massA * speed) / (massA + massB);
      const what = `${massA} on ${massB} at ${speed}, restitution ${restitution}`;
      near(b.velocity.x, shared * (1 + restitution), 0.01 * speed, what);
      near(a.velocity.x, shared * (1 - (restitution * massB) / massA), 0.01 * speed, what);
    }
  }
});

test('equal elastic balls part at a right angle after a glancing blow', () => {
  const [a, b] = [launched(Bodies.circle(-100, 17, 15, ELASTIC), 7, 0), Bodies.circle(0, 0, 15, ELASTIC)];
  run(Clatter, world(Clatter, [a, b], { gravity: 0 }), 30);
  near(Vector.dot(a.velocity, b.velocity) / (a.speed * b.speed), 0, 0.01, 'cosine');
  near(b.velocity.y / b.speed, -17 / 30, 0.02, 'direction of the struck ball');
});

test('tumbling shapes keep their momentum in any collision, and their energy in an elastic one', () => {
  const random = seeded(5);
  for (let trial = 0; trial < 20; trial++) {
    const options = trial % 2 ? ELASTIC : { frictionAir: 0, friction: 0.3, restitution: 0.3 };
    const a = launched(
      Bodies.polygon(-90, 30 * random(), 3 + (trial % 5), 30, options),
      3 + 5 * random(),
      0,
      0.05 * random(),
    );
    const b = launched(Bodies.rectangle(0, 0, 30, 90, { ...options, angle: random() }), -random(), 0);
    const before = totals([a, b]);
    run(Clatter, world(Clatter, [a, b], { gravity: 0 }), 50);
    const after = totals([a, b]);
    assert.ok(b.velocity.x > 0, `trial ${trial}: they met`);
    for (const axis of ['x', 'y']) near(after[axis], before[axis], 1e-3, `trial ${trial}: momentum ${axis}`);
    near(after.angular, before.angular, 2 * Math.abs(before.x) + 5, `trial ${trial}: angular momentum`);
    if (trial % 2) near(after.energy / before.energy, 1, 0.03, `trial ${trial}: energy`);
    else assert.ok(after.energy < before.energy, `trial ${trial}: energy was lost`);
  }
});

test('a gas of elastic balls keeps its energy for ten seconds', () => {
  const random = seeded(9);
  const walls = [-220, 220].flatMap((at) => [
    Bodies.rectangle(at, 0, 40, 480, { isStatic: true }),
    Bodies.rectangle(0, at, 480, 40, { isStatic: true }),
  ]);
  const balls = Array.from({ length: 64 }, (_, i) =>
    launched(Bodies.circle(45 * (i % 8) - 160, 45 * (i >> 3) - 160, 8, ELASTIC), 8 * random() - 4, 8 * random() - 4),
  );
  const { energy } = totals(balls);
  run(Clatter, world(Clatter, [...walls, ...balls], { gravity: 0 }), 600);
  near(totals(balls).energy / energy, 1, 0.05, 'share of energy');
});

test('a pendulum has the period of its length, whatever its mass', () => {
  for (const [length, mass] of [
    [60, 1],
    [200, 1],
    [200, 80],
    [500, 3],
  ]) {
    const bob = Bodies.circle(length * Math.sin(0.1), length * Math.cos(0.1), 5, { frictionAir: 0, mass });
    const engine = world(Clatter, [bob, Constraint.create({ pointA: { x: 0, y: 0 }, bodyB: bob })]);
    near(
      period(engine, 900, () => bob.position.x) / (2 * Math.PI * Math.sqrt(length / G)),
      1,
      0.005,
      `length ${length}`,
    );
  }
});

test('a bar pinned at one end has the period of a physical pendulum', () => {
  const bar = Bodies.rectangle(0, 100, 10, 200, { frictionAir: 0 });
  const pin = Constraint.create({ pointA: { x: 0, y: 0 }, bodyB: bar, pointB: { x: 0, y: -100 } });
  Body.rotate(bar, 0.1, { x: 0, y: 0 });
  const expected = 2 * Math.PI * Math.sqrt((bar.inertia / bar.mass + 100 ** 2) / (G * 100));
  near(period(world(Clatter, [bar, pin]), 900, () => bar.angle) / expected, 1, 0.01, 'period');
});

test("a force of Hooke's law gives the period of its rate and mass", () => {
  for (const [rate, mass] of [
    [1e-5, 1],
    [1e-5, 4],
    [2e-4, 4],
  ]) {
    const ball = Bodies.circle(50, 0, 10, { frictionAir: 0, mass });
    const engine = world(Clatter, [ball], { gravity: 0 });
    Clatter.Events.on(engine, 'beforeUpdate', () => (ball.force.x -= rate * ball.position.x));
    near(
      (period(engine, 900, () => ball.position.x) * STEP) / (2 * Math.PI * Math.sqrt(mass / rate)),
      1,
      0.003,
      'period',
    );
  }
});

test("a spring's period goes as one over the root of its stiffness", () => {
  for (const stiffness of [0.0005, 0.002, 0.008]) {
    const expected = 2 * Math.PI * Math.sqrt((3 * (1 - stiffness)) / (20 * stiffness));
    near(pluck(Clatter, { spring: { stiffness }, mass: 2 }).period / expected, 1, 0.02, `stiffness ${stiffness}`);
  }
});

test('a spinning dumbbell keeps its length, its centre and its angular momentum', () => {
  const [a, b] = [
    [-60, 1, 3],
    [20, 3, -1],
  ].map(([x, mass, vy]) => launched(Bodies.circle(x, 0, 5, { frictionAir: 0, mass }), 0, vy));
  const before = totals([a, b]);
  run(Clatter, world(Clatter, [a, b, Constraint.create({ bodyA: a, bodyB: b })], { gravity: 0 }), 300);
  near(distance(a.position, b.position), 80, 0.2, 'length');
  near(distance(a.position, Vector.mult(b.position, -3)), 0, 0.1, 'centre');
  near(totals([a, b]).angular / before.angular, 1, 0.05, 'angular momentum');
});

const box = (x, y, width = 40) => Bodies.rectangle(x, y, width, 40);
const STACKS = {
  'a column of twenty boxes': () => Array.from({ length: 20 }, (_, i) => box(0, -20 - 40 * i)),
  'a pyramid': () =>
    Array.from({ length: 10 }, (_, row) =>
      Array.from({ length: 10 - row }, (_, i) => box(42 * i + 21 * row, -20 - 40 * row)),
    ).flat(),
  'a brick wall': () =>
    Array.from({ length: 60 }, (_, i) =>
      box(80 * (i % 6) + 20 * (Math.floor(i / 6) % 2), -20 - 40 * Math.floor(i / 6), 80),
    ),
};

for (const [name, build] of Object.entries(STACKS)) {
  test(`${name} comes to rest where it was built and stays there`, () => {
    const bodies = build();
    const built = bodies.map(({ position }) => ({ ...position }));
    const engine = world(Clatter, [floor(Clatter), ...bodies]);
    run(Clatter, engine, 300);
    const settled = bodies.map(({ position }) => ({ ...position }));
    run(Clatter, engine, 900);
    bodies.forEach((body, i) => {
      near(distance(body.position, built[i]), 0, 8, `shift of box ${i}`);
      near(distance(body.position, settled[i]), 0, 0.2, `creep of box ${i}`);
      near(body.speed, 0, 0.01, `speed of box ${i}`);
    });
  });
}
