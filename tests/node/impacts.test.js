// Impulses and explosions against the conservation of momentum. G is default gravity in px a step squared.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { seeded } from './support/fault-helpers.js';
import { STEP, WEIGHTLESS, near, scene } from './support/idiom-helpers.js';
import { Clatter } from './support/libraries.js';

const { Bodies, Body, Engine, Sleeping } = Clatter;
const G = 0.001 * STEP * STEP;
const ORIGIN = Object.freeze({ x: 0, y: 0 });
const FREE = { frictionAir: 0, friction: 0 };
const summed = (pair) => -pair.activeContacts.reduce((sum, contact) => sum + contact.normalImpulse, 0);

function drop(kind, height, speed, options) {
  const s = scene(Clatter);
  s.floor();
  const body = s[kind](0, 480 - height, { ...FREE, ...options });
  Body.setVelocity(body, { x: 0, y: speed });
  return { s, body };
}

test('collisionImpact reports the whole blow, wherever in the update it falls', () => {
  const random = seeded(1);
  for (let i = 0; i < 300; i++) {
    const { s, body } = drop(i % 2 ? 'box' : 'ball', 1 + 30 * random(), 20 * random() ** 3, {
      restitution: (i % 3) / 2,
    });
    let before;
    let pair;
    s.on('beforeUpdate', () => (before = body.velocity.y + G));
    s.on('collisionImpact', ({ pairs }) => ([pair] = pairs));
    s.until(() => pair);
    near(pair.approachSpeed, before, 1e-4, `approach ${i}`);
    near(pair.impulse, body.mass * (before - body.velocity.y), 0.01 * pair.impulse, `impulse ${i}`);
    near(summed(pair), pair.impulse, 1e-9);
    assert.ok(pair.impulse > 0.85 * body.mass * before, `drop ${i} was announced before it was stopped`);
  }
});

test('the blow is the same for a kept pair, a watched list and a first look', () => {
  const readers = [
    (s, seen) => s.on('collisionStart', ({ pairs }) => seen.push(...pairs)) && (() => seen[0]),
    (s) => s.engine.pairs.list && (() => s.engine.pairs.list[0]),
    (s) => () => s.engine.pairs.list[0],
  ];
  for (const reader of readers) {
    for (const [kind, restitution] of [
      ['ball', 0],
      ['ball', 0.5],
      ['box', 0],
      ['box', 0.5],
    ]) {
      const { s, body } = drop(kind, 5, 20, { restitution });
      const read = reader(s, []);
      s.step();
      near(read().impulse, body.mass * (20 + G - body.velocity.y), 0.05);
      near(read().approachSpeed, 20 + G, 1e-4);
    }
  }
});

test('events come in order, and a pair has no impulse before the blow, as a sensor, when cancelled or once ended', () => {
  for (const [change, expected] of [
    [{}, true],
    [{ isSensor: true }, false],
    [{ isActive: false }, false],
  ]) {
    const { s } = drop('ball', 2, 5, { restitution: 1 });
    const log = [];
    s.on('collisionStart', ({ pairs }) => Object.assign(pairs[0], change));
    s.on('collisionStart collisionImpact collisionEnd', ({ name, pairs }) => log.push([name, pairs[0].impulse > 0]));
    s.step(expected ? 3 : 1);
    const wanted = [
      ['collisionStart', false],
      ['collisionImpact', expected],
      ['collisionEnd', false],
    ];
    assert.deepEqual(log, wanted.slice(0, expected ? 3 : 2));
  }
});

test('each pair of a resting column carries the weight above it, for the length of the update', () => {
  for (const delta of [STEP, STEP / 2]) {
    const s = scene(Clatter);
    s.floor();
    const boxes = Array.from({ length: 12 }, (_, i) => s.box(0, 480 - 40 * i));
    s.on('collisionActive', () => {});
    for (let i = 0; i < 200; i++) Engine.update(s.engine, delta);
    const loads = s.engine.pairs.list.map((pair) => pair.impulse / (boxes[0].mass * G * (delta / STEP)));
    loads.sort((a, b) => a - b).forEach((load, i) => near(load, i + 1, 0.05));
    assert.equal(loads.length, 12);
  }
});

test("in a heap without friction, each body's momentum changes by the impulses of its pairs", () => {
  const random = seeded(4);
  const s = scene(Clatter);
  s.floor();
  for (const x of [-150, 150]) s.add(Bodies.rectangle(x, 300, 100, 600, { isStatic: true }));
  const bodies = Array.from({ length: 12 }, (_, i) =>
    s[i % 2 ? 'box' : 'ball'](120 * random() - 60, 400 - 60 * i, { ...FREE, restitution: (i % 3) / 4 }),
  );
  let [given, unexplained] = [0, 0];
  const { list } = s.engine.pairs;
  for (let i = 0; i < 200; i++) {
    const sums = new Map(bodies.map((body) => [body, body.mass * (body.velocity.y + G)]));
    s.step();
    for (const { bodyA, bodyB, impulse, collision } of list) {
      sums.set(bodyA, sums.get(bodyA) + impulse * collision.normal.y);
      sums.set(bodyB, sums.get(bodyB) - impulse * collision.normal.y);
      given += impulse;
    }
    for (const body of bodies) unexplained += Math.abs(sums.get(body) - body.mass * body.velocity.y);
  }
  assert.ok(given > 1000 && unexplained < 0.001 * given, `${unexplained} of ${given}`);
});

test('the approach is along the normal, and counts spin and the speed of both bodies', () => {
  const s = scene(Clatter, WEIGHTLESS);
  const bat = s.add(Bodies.rectangle(0, 0, 200, 10, { isKinematic: true }));
  const ball = s.ball(80, 25.5, FREE);
  Body.setAngularVelocity(bat, 0.02);
  Body.setVelocity(ball, { x: 1, y: -3 });
  s.step();
  near(s.engine.pairs.list[0].approachSpeed, 80 * 0.02 + 3, 0.02);
});

test('impulses roll back, and reading them changes nothing', () => {
  const [watched, unwatched] = [0, 1].map(() => drop('box', 30, 9, { restitution: 0.5, angle: 0.3 }).s);
  let pair;
  watched.on('collisionImpact', ({ pairs }) => ([pair] = pairs));
  watched.until(() => pair);
  const first = pair;
  const { impulse, approachSpeed } = first;
  const snapshot = Engine.snapshot(watched.engine);
  watched.step(40);
  Engine.restore(watched.engine, snapshot);
  assert.deepEqual([first.impulse, first.approachSpeed], [impulse, approachSpeed]);
  watched.step(40);
  unwatched.until(() => unwatched.engine.timing.timestamp === watched.engine.timing.timestamp);
  assert.equal(Engine.hash(watched.engine), Engine.hash(unwatched.engine));
});

test('a blow at the centre of percussion leaves the pivot still', () => {
  const bat = Bodies.rectangle(0, 0, 200, 10);
  const sweetSpot = { x: bat.inertia / (bat.mass * 100), y: 0 };
  Body.applyImpulse(bat, sweetSpot, { x: 0, y: 6 });
  near(bat.velocity.y, 6 / bat.mass, 1e-12);
  near(Body.getVelocityAt(bat, { x: -100, y: 0 }).y, 0, 1e-12);
  near(Body.getVelocityAt(bat, { x: 0, y: 10 }).x, -10 * bat.angularVelocity, 1e-12);
});

test('a blow to a part moves the whole and wakes it, and walls ignore one', () => {
  const s = scene(Clatter, { ...WEIGHTLESS, enableSleeping: true });
  const whole = s.add(Body.create({ parts: [-20, 20].map((x) => Bodies.circle(x, 0, 10)), ...FREE }));
  s.until(() => whole.isSleeping);
  Body.applyImpulse(whole.parts[1], ORIGIN, { x: 2 * whole.mass, y: 0 });
  s.step(10);
  near(whole.position.x, 20, 1e-9);
  near(Body.getVelocityAt(whole.parts[2], ORIGIN).x, 2, 1e-9);
  for (const options of [{ isStatic: true }, { isKinematic: true }]) {
    const wall = Bodies.circle(0, 0, 10, options);
    Body.applyImpulse(wall, { x: 5, y: 5 }, { x: 1, y: 0 });
    assert.deepEqual([wall.speed, wall.angularSpeed], [0, 0]);
  }
});

test('an explosion fades evenly to nothing, strikes the nearest point, and wakes sleepers', () => {
  const s = scene(Clatter, WEIGHTLESS);
  const balls = [20, 70, 119, 121].map((far, i) => s.ball(far * Math.cos(i), far * Math.sin(i), { mass: i + 1 }));
  const plank = s.add(Bodies.rectangle(-140, -55, 300, 10));
  const wall = s.box(-60, 0, { isStatic: true });
  Sleeping.set(balls[1], true);
  const struck = Engine.explode(s.engine, { position: ORIGIN, radius: 100, impulse: 8 });
  assert.deepEqual(
    struck.map(({ id }) => id),
    [...balls.slice(0, 3), plank].map(({ id }) => id),
  );
  [8, 4, 0.08, 0].forEach((impulse, i) => {
    near(balls[i].velocity.x * balls[i].mass, impulse * Math.cos(i), 1e-6);
    near(balls[i].velocity.y * balls[i].mass, impulse * Math.sin(i), 1e-6);
  });
  near(plank.angularVelocity * plank.inertia, -4 * 140, 1e-6);
  assert.deepEqual([wall.speed, balls[1].isSleeping], [0, false]);
});

test('an explosion obeys its filter, spares the body at its very centre, and works inside a listener', () => {
  const s = scene(Clatter, WEIGHTLESS);
  const bomb = s.ball(0, 0, { isSensor: true });
  const [friend, foe] = [-30, 30].map((x, i) => s.ball(x, 0, { ...FREE, collisionFilter: { category: 1 + i } }));
  s.on('collisionStart', () =>
    Engine.explode(s.engine, { position: ORIGIN, radius: 20, impulse: 2 * foe.mass, filter: { mask: 2 } }),
  );
  s.step(3);
  near(foe.velocity.x, 1, 1e-6);
  Engine.explode(s.engine, { position: ORIGIN, radius: 5, impulse: 9 });
  assert.deepEqual([friend.speed, bomb.speed], [0, 0]);
  const filter = { sensors: false, test: (body) => body !== foe };
  assert.deepEqual(Engine.explode(s.engine, { position: ORIGIN, radius: 99, impulse: 1, filter }), [friend]);
});

test('bad arguments are refused by name', () => {
  const s = scene(Clatter);
  const ball = s.ball(0, 0);
  const blast = { position: ORIGIN, radius: 10, impulse: 1 };
  for (const [call, message] of [
    [() => Body.applyImpulse(ball, { x: 1, y: 0 }), /Body.applyImpulse: impulse must be a vector/],
    [() => Body.applyImpulse(ball, ORIGIN, { x: NaN, y: 0 }), /impulse.x must be a finite number/],
    [() => Body.getVelocityAt({}, ORIGIN), /Body.getVelocityAt: body must be a body/],
    [() => Engine.explode(s.engine), /Engine.explode: options must be/],
    [() => Engine.explode(s.engine, { ...blast, radius: -1 }), /radius must be from 0/],
    [() => Engine.explode(s.engine, { ...blast, impulse: undefined }), /impulse must be a finite number/],
    [() => Engine.explode(s.world, blast), /engine must be an engine/],
  ])
    assert.throws(call, message);
  assert.equal(ball.speed, 0);
});

test('the bare engine deals the same blows', () => {
  const module = new WebAssembly.Module(readFileSync(new URL('../../dist/clatter.wasm', import.meta.url)));
  const clt = new WebAssembly.Instance(module, { env: { emscripten_notify_memory_growth() {} } }).exports;
  const scratch = clt.clt_alloc(8 * 32);
  const record = (numbers) => (new Float64Array(clt.memory.buffer, scratch, 32).set(numbers), scratch);
  const world = clt.clt_world_create();
  const s = scene(Clatter);
  const random = seeded(2);
  const boxes = Array.from({ length: 40 }, () =>
    s.box(200 * random() - 100, 200 * random() - 100, { angle: 6 * random() }),
  );
  const handles = boxes.map(({ position: { x, y }, angle, mass, inertia }) => {
    const handle = clt.clt_body_create_with(world, record([32, 0, 1 / mass, 1 / inertia]), x, y, angle);
    clt.clt_body_set_parts(world, handle, record([4, 0, 0, -20, -20, 20, -20, 20, 20, -20, 20]), 11);
    return handle;
  });
  const struck = Engine.explode(s.engine, { position: { x: 5, y: 9 }, radius: 70, impulse: 30 });
  assert.equal(clt.clt_world_explode(world, 5, 9, 70, 30, -1), struck.length);
  assert.ok(struck.length > 10 && struck.length < 40);
  boxes.forEach((box, i) => {
    Body.applyImpulse(box, { x: 1, y: 2 }, { x: 3, y: 4 });
    clt.clt_body_apply_impulse(world, handles[i], 1, 2, 3, 4);
    clt.clt_body_velocity_at(world, handles[i], 7, 8, scratch);
    const [x, y] = new Float64Array(clt.memory.buffer, scratch, 2);
    const wanted = Body.getVelocityAt(box, { x: 7, y: 8 });
    near(Math.hypot(x - wanted.x, y - wanted.y), 0, 1e-3);
  });
  assert.ok(clt.clt_world_explode(world, NaN, 0, 1, 1, -1) < 0 && clt.clt_world_measure_forces(world) < 0);
});

test('an engine made from bytes reports the same blow', () => {
  const { s } = drop('box', 5, 20, { restitution: 0.5, angle: 0.2 });
  s.on('collisionImpact', () => {});
  s.step();
  const [ours, theirs] = [s.engine, Engine.fromBytes(Engine.toBytes(s.engine))].map(({ pairs }) => pairs.list[0]);
  assert.ok(ours.impulse > 20);
  assert.deepEqual([theirs.impulse, theirs.approachSpeed], [ours.impulse, ours.approachSpeed]);
});
