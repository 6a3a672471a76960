// What bodies and engines offer beyond Matter.js, against mechanics.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { STEP, WEIGHTLESS, distance, near, scene } from './support/idiom-helpers.js';
import { Clatter } from './support/libraries.js';

const { Bodies, Body, Engine } = Clatter;
const G = 0.001 * STEP * STEP;
const FREE = { frictionAir: 0 };

test('gravityScale multiplies gravity, and may be written', () => {
  const s = scene(Clatter);
  const scales = [0, 0.5, 2, -1];
  const boxes = scales.map((gravityScale, i) => s.box(100 * i, 0, { ...FREE, gravityScale }));
  s.step(20);
  boxes.forEach((box, i) => near(box.velocity.y, 20 * G * scales[i], 1e-3, `speed at scale ${scales[i]}`));
  boxes[0].gravityScale = 1;
  s.step(10);
  near(boxes[0].velocity.y, 10 * G, 1e-3, 'speed after the write');
});

test('maxSpeed caps a fall, a throw and a blow, and keeps the direction', () => {
  const s = scene(Clatter);
  const [falling, thrown, struck] = [1, 0, 0].map((gravityScale, i) =>
    s.ball(1000 * i, 0, { ...FREE, gravityScale, maxSpeed: 5 }),
  );
  Body.setVelocity(thrown, { x: 30, y: 40 });
  Body.setVelocity(s.ball(1900, 0, { ...FREE, gravityScale: 0, restitution: 1 }), { x: 30, y: 0 });
  for (let i = 0; i < 60; i++) {
    s.step();
    for (const body of [falling, thrown, struck]) assert.ok(body.speed <= 5.001, `speed ${body.speed}`);
  }
  near(falling.velocity.y, 5, 1e-3, 'terminal speed');
  near(distance(thrown.position, { x: 1180, y: 240 }), 0, 0.1, 'distance');
});

test('a kinematic body keeps its velocity through gravity, drag, forces and walls, and pushes what it meets', () => {
  const s = scene(Clatter);
  s.floor();
  s.box(60, 470, { isStatic: true });
  const [pusher, crate] = [s.box(0, 478, { isKinematic: true }), s.box(150, 480, { density: 0.1 })];
  Body.setVelocity(pusher, { x: 2, y: 0 });
  s.step(150, () => (pusher.force.x = -1));
  near(distance(pusher.position, { x: 300, y: 478 }), 0, 0.01, 'distance');
  near(crate.position.x, 340, 1.5, 'x of the crate');
  Object.assign(pusher, { isKinematic: false });
  s.step(60);
  near(pusher.position.y, 480, 0.5, 'y once it is dynamic');
});

test('a kinematic lift carries its load', () => {
  const s = scene(Clatter);
  const lift = s.add(Bodies.rectangle(0, 510, 200, 20, { isKinematic: true }));
  const box = s.box(0, 480);
  Body.setVelocity(lift, { x: 1, y: -1 });
  s.step(150);
  near(distance(box.position, { x: 150, y: 330 }), 0, 4, 'distance');
});

test('a bullet hits a thin moving body at any speed', () => {
  for (const speed of [37, 130, 555, 1000]) {
    const s = scene(Clatter, WEIGHTLESS);
    const plate = s.add(Bodies.rectangle(1500, 0, 2, 200, { ...FREE, density: 1 }));
    const bullet = s.add(Bodies.circle(0, 0, 2, { ...FREE, isBullet: true }));
    Body.setVelocity(bullet, { x: speed, y: 0 });
    s.step(60);
    assert.ok(bullet.position.x < plate.position.x, `it passed at ${speed} px a step`);
    near((plate.velocity.x * (plate.mass + bullet.mass)) / (speed * bullet.mass), 1, 0.02, 'momentum');
  }
});

test('surfaceSpeed conveys at its speed, in either direction, and wakes what sleeps on it', () => {
  const s = scene(Clatter, { enableSleeping: true });
  const [belt, box] = [s.floor({ surfaceSpeed: 2 }), s.box(0, 480)];
  for (const speed of [2, 0, -3]) {
    belt.surfaceSpeed = speed;
    s.step(150);
    near(box.velocity.x, speed, 0.05, 'speed');
    assert.equal(box.isSleeping, speed === 0);
  }
  assert.equal(belt.position.x, 400);
});

test('a oneWay platform lets a body up through it, bears it, and drops it when turned over', () => {
  for (const speed of [13, 25]) {
    const s = scene(Clatter);
    const platform = s.add(Bodies.rectangle(0, 300, 300, 20, { isStatic: true, oneWay: { x: 0, y: -1 } }));
    const [player, control] = [s.box(0, 400), s.box(500, 400)];
    for (const body of [player, control]) Body.setVelocity(body, { x: 0, y: -speed });
    s.step(25);
    near(player.position.y, control.position.y, 0.01, 'y on the way up');
    s.step(250);
    near(player.position.y, 270, 0.5, 'y at rest');
    platform.oneWay.y = 1;
    s.step(60);
    assert.ok(player.position.y > 500);
  }
});

test('a body that gets only halfway through a oneWay platform falls back, and one from the side passes', () => {
  const s = scene(Clatter);
  s.add(Bodies.rectangle(0, 300, 300, 20, { isStatic: true, oneWay: { x: 0, y: -1 } }));
  const [jumper, flier] = [
    s.box(0, 400, FREE),
    s.ball(-200, 305, { ...FREE, gravityScale: 0, collisionFilter: { group: -1 } }),
  ];
  jumper.collisionFilter.group = -1;
  Body.setVelocity(jumper, { x: 0, y: -8 });
  Body.setVelocity(flier, { x: 5, y: 0 });
  s.step(90);
  assert.ok(jumper.position.y > 600);
  near(distance(flier.position, { x: 250, y: 305 }), 0, 0.01, 'distance');
});

test('a capsule lies down at its radius, and a box slides along a chain without catching', () => {
  const s = scene(Clatter);
  s.add(Bodies.chain(Array.from({ length: 60 }, (_, i) => ({ x: 25 * i - 300, y: 500 }))));
  const capsule = s.add(Bodies.capsule(-200, 440, 80, 10, { angle: 0.6 }));
  const box = s.box(0, 480, { ...FREE, friction: 0 });
  Body.setVelocity(box, { x: 3, y: 0 });
  s.step(300);
  near(capsule.position.y, 490, 0.5, 'y of the capsule');
  near(distance(box.position, { x: 900, y: 480 }), 0, 1, 'distance');
});

function onSlope(angle, options) {
  const s = scene(Clatter, { frictionModel: 'coulomb' });
  const ramp = s.add(
    Bodies.rectangle(-50 * Math.sin(angle), 50 * Math.cos(angle), 8000, 100, { isStatic: true, angle }),
  );
  Object.assign(ramp, options);
  const box = s.add(
    Bodies.rectangle(10 * Math.sin(angle), -10 * Math.cos(angle), 80, 20, { ...FREE, angle, ...options }),
  );
  return { s, box };
}

test('with Coulomb friction a box slips at atan of frictionStatic, then speeds up as friction allows', () => {
  for (const [friction, frictionStatic] of [
    [0.2, 0.2],
    [0.3, 0.5],
    [0.7, 0.9],
  ]) {
    const held = onSlope(Math.atan(frictionStatic) - 0.02, { friction, frictionStatic });
    held.s.step(200);
    near(held.box.speed, 0, 0.001, `speed below the angle for ${frictionStatic}`);
    const angle = Math.atan(frictionStatic) + 0.02;
    const { s, box } = onSlope(angle, { friction, frictionStatic });
    s.step(60);
    const { speed } = box;
    s.step(60);
    near((box.speed - speed) / (60 * G * (Math.sin(angle) - friction * Math.cos(angle))), 1, 0.02, 'acceleration');
  }
});

test('with Coulomb friction a shoved box stops after v squared over 2 mu g, whatever its mass', () => {
  for (const density of [0.001, 0.5]) {
    const { s, box } = onSlope(0, { friction: 0.25, frictionStatic: 0.25 });
    Body.setDensity(box, density);
    s.step(10);
    Body.setVelocity(box, { x: 8, y: 0 });
    s.step(200);
    near(box.position.x / (64 / (2 * 0.25 * G)), 1, 0.02, 'distance');
  }
});

test('Engine.poses lists every body with its pose, in an array that is reused', () => {
  const s = scene(Clatter);
  const bodies = [s.floor(), s.box(1, 2, { angle: 0.3 }), Bodies.circle(90, 0, 5)];
  s.add(Clatter.Composite.create({ bodies: bodies.slice(2) }));
  const { data } = Engine.poses(s.engine);
  s.step(5);
  const poses = Engine.poses(s.engine);
  assert.ok(poses.data === data && data instanceof Float64Array && poses.bodies.every((body, i) => body === bodies[i]));
  assert.deepEqual(
    [...data],
    bodies.flatMap(({ position, angle }) => [position.x, position.y, angle]),
  );
});
