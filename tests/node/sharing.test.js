// Bodies that are alike share records, and an update skips what runs as it did. None of that may show.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { scene } from './support/idiom-helpers.js';
import { Clatter, testAgainstMatter } from './support/libraries.js';

const { Bodies, Body, Composite, Constraint, Engine } = Clatter;
const corners = (body) => body.vertices.map(({ x, y }) => [x, y]);

test('changing one of two bodies that were made alike leaves the other as it was', () => {
  const make = () => Bodies.circle(0, 0, 10, { friction: 0.3, restitution: 0.5 });
  const [changed, other] = [make(), make()];
  changed.friction = 0.9;
  changed.positionImpulse.x = 1;
  Body.scale(changed, 2, 1);
  Body.setMass(changed, 7);
  Body.setStatic(changed, true);
  const facts = (body) => [body.friction, body.restitution, body.mass, body.isStatic, body.positionImpulse.x];
  assert.deepEqual([facts(other), corners(other)], [facts(make()), corners(make())]);
  assert.deepEqual(facts(other).slice(0, 2), [0.3, 0.5]);
});

test('a new mass reaches the engine when nothing else about the body changes', () => {
  const s = scene(Clatter, { gravity: { y: 0 } });
  const [light, heavy] = [s.ball(0, 0, { frictionAir: 0 }), s.ball(100, 0, { frictionAir: 0 })];
  s.step();
  Body.setMass(heavy, 9 * light.mass);
  Body.setVelocity(light, { x: 5, y: 0 });
  s.step(30);
  assert.ok(Math.abs(heavy.velocity.x - 0.5) < 0.01, `${heavy.velocity.x}`);
});

testAgainstMatter('circles have their vertices, however late they are read', (Matter) =>
  [3, 3, 12.5, 40, 3].map((radius) => Matter.Bodies.circle(5, 7, radius, { angle: 1 })).map(corners),
);

test('a plugin that wraps Body.create sees the vertices of stock shapes, and gets the same bodies', (t) => {
  const make = () => [
    Bodies.rectangle(1, 2, 30, 20),
    Bodies.circle(3, 4, 9),
    Bodies.polygon(5, 6, 5, 12, { angle: 2 }),
  ];
  const facts = (body) => [body.label, body.mass, body.inertia, body.circleRadius, corners(body)];
  const plain = make().map(facts);
  const { mock } = t.mock.method(Body, 'create');
  assert.deepEqual(make().map(facts), plain);
  assert.deepEqual(
    mock.calls.map((call) => call.arguments[0].vertices.length),
    [4, 10, 5],
  );
});

test('exactly the bodies in the list move, however it is reordered or repeats itself', () => {
  const lists = fc.array(fc.array(fc.nat(7), { maxLength: 12 }), { maxLength: 8 });
  const property = fc.property(lists, (frames) => {
    const engine = Engine.create();
    const bodies = Array.from({ length: 8 }, (_, i) => Bodies.circle(50 * i, 0, 5));
    for (const listed of frames) {
      const before = bodies.map((body) => body.position.y);
      engine.world.bodies = listed.map((i) => bodies[i]);
      Engine.update(engine);
      bodies.forEach((body, i) => assert.equal(body.position.y > before[i], listed.includes(i)));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

testAgainstMatter('removing by index keeps the order of the rest', (Matter) =>
  [0, 1, 4, 5, 19, 20, -1, 1.5].map((at) => {
    const bodies = Array.from({ length: 20 }, (_, i) => Matter.Bodies.circle(0, 0, 5, { label: `${i}` }));
    const composite = Matter.Composite.add(Matter.Composite.create(), bodies);
    return Matter.Composite.removeBodyAt(composite, at).bodies.map((body) => body.label);
  }),
);

test('a write to one link of a chain of like links changes only that link', () => {
  const s = scene(Clatter);
  const beads = Array.from({ length: 5 }, (_, i) => s.ball(0, 60 * i, { isStatic: i === 0, frictionAir: 0.1 }));
  const links = beads.slice(1).map((bodyB, i) => Constraint.create({ bodyA: beads[i], bodyB }));
  Composite.add(s.engine.world, links);
  s.step(5);
  links[2].length = 90;
  s.step(120);
  const spans = links.map(({ bodyA, bodyB }) => Math.round(bodyB.position.y - bodyA.position.y));
  assert.deepEqual(spans, [60, 60, 90, 60]);
});
