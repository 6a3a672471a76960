// What games are tuned on beyond the laws of single bodies: characters, hand-made drags, and scenes as they start.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { floor, run, trace, world } from './support/feel-scenes.js';
import { Clatter, testAgainstMatter } from './support/libraries.js';

const { Bodies, Composites, Constraint } = Clatter;

function character(Matter, friction) {
  const body = Matter.Bodies.rectangle(0, -22, 30, 44, { inertia: Infinity, friction });
  const engine = world(Matter, [floor(Matter), body]);
  run(Matter, engine, 10);
  function drive(steps, action) {
    for (let i = 0; i < steps; i++) {
      action(body);
      run(Matter, engine, 1);
    }
    return body.position.x;
  }
  return drive;
}

testAgainstMatter(
  'a character that is pushed by a force in every step walks as far',
  (Matter) =>
    [
      [0.1, 0.001],
      [0.1, 0.005],
      [0.1, 0.01],
      [0.05, 0.002],
      [1, 0.01],
    ].map(([friction, x]) => character(Matter, friction)(90, (body) => (body.force.x += x))),
  { rel: 0.08 },
);

testAgainstMatter(
  'a character that is given a velocity in every step covers that ground, and then stops as soon',
  (Matter) =>
    [0.1, 0.5, 1].flatMap((friction) =>
      [0.5, 3, 10].flatMap((x) => {
        const drive = character(Matter, friction);
        return [drive(30, (body) => Matter.Body.setVelocity(body, { x, y: body.velocity.y })), drive(60, () => {})];
      }),
    ),
  { rel: 0.03, abs: 2 },
);

test('a character that is told to stand does not creep down a slope', () => {
  const hero = Bodies.rectangle(0, -40, 30, 44, { inertia: Infinity });
  const engine = world(Clatter, [Bodies.rectangle(0, 0, 800, 20, { isStatic: true, angle: 0.3 }), hero]);
  const xs = trace(Clatter, engine, 200, () => {
    Clatter.Body.setVelocity(hero, { x: 0, y: hero.velocity.y });
    return hero.position.x;
  });
  assert.ok(Math.abs(xs[199] - xs[60]) < 0.1, `${xs[60]} to ${xs[199]}`);
});

testAgainstMatter(
  'a body on a rigid constraint takes the speed at which its point is moved or its length is changed',
  (Matter) =>
    [
      [0, (link) => (link.pointA.x += 10)],
      [80, (link) => (link.pointA.y -= 6)],
      [200, (link) => (link.length -= 4)],
    ].map(([length, move]) => {
      const body = Matter.Bodies.circle(0, length, 10);
      const link = Matter.Constraint.create({ pointA: { x: 0, y: 0 }, bodyB: body, length, stiffness: 1 });
      const engine = world(Matter, [body, link]);
      trace(Matter, engine, 20, () => move(link));
      return [body.velocity.x, body.velocity.y, body.position.x, body.position.y];
    }),
  { abs: 0.3 },
);

test('a chain whose links start apart closes without being flung', () => {
  const link = (x, y) => Bodies.rectangle(x, y, 50, 20, { collisionFilter: { group: -1 } });
  const chain = Composites.chain(Composites.stack(0, 0, 12, 1, 10, 0, link), 0.3, 0, -0.3, 0, { length: 0 });
  const engine = world(Clatter, [chain], { gravity: 0 });
  const speeds = trace(Clatter, engine, 60, () => Math.max(...chain.bodies.map(({ speed }) => speed)));
  assert.ok(Math.max(...speeds) < 12, `${Math.max(...speeds)} px a step`);
  assert.ok(chain.constraints.every((each) => Constraint.currentLength(each) < 0.5));
});

for (const [name, drop, gap, create] of [
  ['boxes', 0, 0, (x, y) => Bodies.rectangle(x, y, 25, 25)],
  ['boxes that is dropped', 30, 0, (x, y) => Bodies.rectangle(x, y, 25, 25)],
  ["circles that Matter.js's would stack", 0, 2, (x, y) => Bodies.circle(x, y, 12)],
]) {
  test(`a block of 25 by 18 ${name} stands`, () => {
    const block = Composites.stack(0, -450 - drop, 25, 18, gap, 0, create);
    const xs = block.bodies.map(({ position }) => position.x);
    run(Clatter, world(Clatter, [floor(Clatter), block]), 600);
    assert.ok(block.bodies.every(({ position }, i) => Math.abs(position.x - xs[i]) < 6));
  });
}

test('a square that lands flat stays in line and comes to a speed of exactly 0', () => {
  const box = Bodies.rectangle(0, -100, 40, 40);
  run(Clatter, world(Clatter, [floor(Clatter), box]), 120);
  assert.ok(Math.abs(box.position.x) < 1e-3, `x is ${box.position.x}`);
  assert.deepEqual([box.velocity.x, box.velocity.y, box.angularVelocity], [0, 0, 0]);
});

test('a square that lands on its corner falls over', () => {
  const box = Bodies.rectangle(0, -200, 50, 50, { angle: -Math.PI / 4, restitution: 0.6 });
  run(Clatter, world(Clatter, [floor(Clatter), box]), 600);
  assert.ok(Math.abs(box.position.y + 25) < 0.1, `y is ${box.position.y}`);
});

testAgainstMatter(
  'a box that is steered by placing it pushes other boxes, and stops at walls',
  (Matter) =>
    [2, 4, 5, 6, 9].flatMap((x) =>
      [0, 1].map((gravity) => {
        const [steered, pushed] = [0, 100].map((at) => Matter.Bodies.rectangle(at, -20, 40, 40));
        const wall = Matter.Bodies.rectangle(400, -100, 20, 400, { isStatic: true });
        const engine = world(Matter, [floor(Matter), wall, steered, pushed], { gravity });
        const xs = trace(Matter, engine, 400, () => {
          const seen = [steered.position.x, pushed.position.x];
          Matter.Body.translate(steered, { x, y: 0 });
          return seen;
        });
        return [xs[60], xs[399]];
      }),
    ),
  { abs: 7 }, // Matter.js leaves part of a move as overlap.
);

test('a change to a rope or rod gives no speed if it is on its own, or leaves nothing to correct', () => {
  const changes = {
    'rope shortened once': (link) => (link.length -= 40),
    'point moved once': (link) => (link.pointA.x += 100),
    'aimed elsewhere': (link) => Object.assign(link, { pointA: { x: 300, y: -100 }, length: Math.hypot(300, 300) }),
    'carried along': (link, body) =>
      trace(Clatter, link.plugin.engine, 5, () => {
        link.pointA.x += 50;
        Clatter.Body.translate(body, { x: 50, y: 0 });
      }),
  };
  for (const make of [Constraint.create, Clatter.Joint.rope]) {
    for (const [name, change] of Object.entries(changes)) {
      const body = Bodies.circle(0, 200, 10);
      const link = make({ pointA: { x: 0, y: 0 }, bodyB: body });
      const engine = (link.plugin.engine = world(Clatter, [body, link]));
      run(Clatter, engine, 10);
      change(link, body);
      const fastest = Math.max(...trace(Clatter, engine, 8, () => body.speed));
      assert.ok(fastest < 3, `${name}: ${fastest} px a step`);
    }
  }
});

test('a chain that is thrown while its links close keeps its momentum', () => {
  const link = (x, y) => Bodies.rectangle(x, y, 50, 20, { frictionAir: 0, collisionFilter: { group: -1 } });
  const chain = Composites.chain(Composites.stack(0, 0, 8, 1, 10, 0, link), 0.5, 0, -0.5, 0, { length: 2 });
  for (const body of chain.bodies) Clatter.Body.setVelocity(body, { x: 10, y: 0 });
  run(Clatter, world(Clatter, [chain], { gravity: 0 }), 30);
  assert.ok(Math.abs(chain.bodies.reduce((sum, { velocity }) => sum + velocity.x, 0) - 80) < 0.01);
});

test('a character that is placed into a wall of tiles slides along it, and stops at a step', () => {
  for (const create of [() => Bodies.rectangle(0, 0, 32, 32), () => Bodies.circle(0, 0, 16)]) {
    for (const pace of [2, 4, 6]) {
      const hero = create();
      const tiles = Array.from({ length: 20 }, (_, i) => Bodies.rectangle(32 * i, 32, 32, 32, { isStatic: true }));
      const step = Bodies.rectangle(500, 0, 40, 60, { isStatic: true });
      Clatter.Body.setInertia(hero, Infinity);
      const engine = world(Clatter, [...tiles, step, hero], { gravity: 0 });
      const xs = trace(Clatter, engine, 300, () => {
        const { x } = hero.position;
        Clatter.Body.translate(hero, { x: pace, y: pace });
        return x;
      });
      assert.ok(xs[60] > 58 * pace && Math.abs(xs[299] - 464) < 1, `at ${pace} px: ${xs[60]}, ${xs[299]}`);
    }
  }
});

test('a character that is made heavier by a force does not creep down a slope', () => {
  const hero = Bodies.rectangle(0, -40, 30, 44, { inertia: Infinity });
  const engine = world(Clatter, [Bodies.rectangle(0, 0, 800, 20, { isStatic: true, angle: 0.3 }), hero]);
  const xs = trace(Clatter, engine, 200, () => {
    hero.force.y += 0.001 * hero.mass;
    return hero.position.x;
  });
  assert.ok(Math.abs(xs[199] - xs[60]) < 0.1, `${xs[60]} to ${xs[199]}`);
});

test('a limit that is written behind a braked hinge wins', () => {
  const arm = Bodies.rectangle(0, 0, 100, 10);
  const hinge = Clatter.Joint.hinge({ bodyB: arm, motor: { speed: 0.05 } });
  const engine = world(Clatter, [arm, hinge]);
  run(Clatter, engine, 60);
  Object.assign(hinge, { motor: { speed: 0 }, limits: { max: 1 } });
  run(Clatter, engine, 60);
  assert.ok(Math.abs(arm.angle - 1) < 0.02, `at ${arm.angle}`);
});

test('a rigid constraint that pulls a crate into the floor slides it along, and it stays put when let go', () => {
  for (const depth of [3, 10, 50, 200]) {
    for (const length of [0, 80]) {
      const [crate, rider] = [Bodies.rectangle(0, -20, 40, 40), Bodies.rectangle(0, -50, 20, 20)];
      const link = Constraint.create({ pointA: { x: 0, y: length - 20 }, bodyB: crate, stiffness: 1 });
      const engine = world(Clatter, [floor(Clatter), crate, rider, link]);
      trace(Clatter, engine, 10, () => (link.pointA.y += depth / 10));
      const speeds = trace(Clatter, engine, 60, () => {
        link.pointA.x += 0.5;
        return crate.speed;
      });
      assert.ok(length > 0 || Math.abs(crate.position.x - 30) < 3, `at ${crate.position.x}`);
      Clatter.Composite.remove(engine.world, link);
      speeds.push(...trace(Clatter, engine, 30, () => crate.speed));
      assert.ok(Math.max(...speeds) < 3, `${depth} px deep, length ${length}: ${Math.max(...speeds)} px a step`);
      assert.ok(Math.abs(rider.position.y + 50) < 1, `the rider is at ${rider.position.y}`);
    }
  }
});
