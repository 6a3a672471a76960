// No cliffs: a small change in a scene, or in what it happens to touch, makes a small change in what it does.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import Clatter from '../../dist/clatter.mjs';

const { Bodies, Body, Composite, Constraint, Engine } = Clatter;
const box = (x, y, options) => Bodies.rectangle(x, y, 40, 40, options);

/** Each stands at x = 0 on a floor at y = 0, and ends with the body whose sag is measured. */
const LOADS = {
  'a box under 50 times its mass'() {
    const [light, heavy] = [box(0, -20), box(0, -60)];
    Body.setMass(heavy, 50 * light.mass);
    return [light, heavy];
  },
  'a column of 20': () => Array.from({ length: 20 }, (_, i) => box(0, -20 - 40 * i)),
  'a weight on a light chain'() {
    const links = Array.from({ length: 9 }, (_, i) => Bodies.circle(0, -300 + 30 * i, 5));
    const chain = [...links, box(0, -30, { density: 0.003 })];
    const top = Constraint.create({ pointA: { x: 0, y: -330 }, bodyB: links[0] });
    return [top, ...links.map((bodyA, i) => Constraint.create({ bodyA, bodyB: chain[i + 1] })), ...chain];
  },
};

function sagBeside(load, length, rows) {
  const engine = Engine.create();
  const things = load();
  const top = things.at(-1);
  const { y } = top.position;
  const wall = Array.from({ length: length * rows }, (_, i) =>
    box(40 + 40 * (i % length), -20 - 40 * Math.floor(i / length)),
  );
  Composite.add(engine.world, [Bodies.rectangle(0, 50, 1e5, 100, { isStatic: true }), ...things, ...wall]);
  const sags = Array.from({ length: 200 }, () => (Engine.update(engine), top.position.y - y));
  return Math.max(...sags.slice(-40));
}

for (const [name, load] of Object.entries(LOADS)) {
  test(`${name} sags as little when it touches a row of any length`, () => {
    const alone = sagBeside(load, 0, 0);
    assert.ok(alone < 0.2, `alone it sags ${alone} px`);
    // The longer rows pass the counts at which the solver looks at loads less often.
    for (const [length, rows] of [
      [10, 1],
      [100, 1],
      [500, 1],
      [520, 1],
      [1100, 1],
      [100, 2],
      [300, 2],
    ]) {
      const sag = sagBeside(load, length, rows);
      assert.ok(Math.abs(sag - alone) < 0.1, `${sag} px beside ${rows} by ${length}, and ${alone} alone`);
    }
  });
}

function sagOfChain(stiffness, options) {
  const engine = Engine.create(options);
  const links = Array.from({ length: 15 }, (_, i) => Bodies.circle(0, 30 + 30 * i, 5, { frictionAir: 0.1 }));
  const ends = [{ pointA: { x: 0, y: 0 } }, ...links.map((bodyA) => ({ bodyA }))];
  Composite.add(
    engine.world,
    links.flatMap((bodyB, i) => [bodyB, Constraint.create({ ...ends[i], bodyB, stiffness: i ? stiffness : 1 })]),
  );
  for (let i = 0; i < 300; i++) Engine.update(engine);
  return links[14].position.y - 450;
}

test('a chain sags alike on both sides of each stiffness at which the method changes', () => {
  for (const stretchyRods of [false, true]) {
    for (const stiffness of [0.1, 0.45, 0.5]) {
      const [below, above] = [0.999, 1.001].map((factor) => sagOfChain(factor * stiffness, { stretchyRods }));
      assert.ok(Math.abs(below - above) < 1 + 0.15 * below, `${below} px and ${above} px at ${stiffness}`);
    }
  }
});

test('a box lies still however far its mass outdoes its inertia', () => {
  for (const inverseMass of [1e-2, 1e-3, 1e-4, 1e-6, 0]) {
    const engine = Engine.create();
    const crate = Object.assign(Bodies.rectangle(0, -100, 60, 30, { angle: 0.3 }), { inverseMass });
    Composite.add(engine.world, [Bodies.rectangle(0, 50, 1e3, 100, { isStatic: true }), crate]);
    for (let i = 0; i < 200; i++) Engine.update(engine);
    const { position, speed, angle } = crate;
    assert.ok(Math.hypot(position.x, position.y + 15) < 2 && speed + Math.abs(angle) < 0.01, `at ${inverseMass}`);
  }
});
