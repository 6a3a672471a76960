// What Matter.js's constructors make of odd arguments, and games go on with.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { scene } from './support/idiom-helpers.js';
import { Clatter, Reference, assertWarnsOnce, testAgainstMatter, warningsOf } from './support/libraries.js';
import { outline } from './support/outlines.js';

const PLACEHOLDERS = {
  'no height': ({ Bodies }) => Bodies.rectangle(0, 400, 60, 0),
  'no width given': ({ Bodies }) => Bodies.rectangle(0, 400, undefined, 60, { isStatic: true }),
  'no radius': ({ Bodies }) => Bodies.circle(0, 400, 0),
  'NaN for x': ({ Bodies }) => Bodies.polygon(NaN, 400, 5, 60, { isStatic: true }),
  'NaN for a slope': ({ Bodies }) => Bodies.trapezoid(0, 400, 60, 60, NaN, { isStatic: true }),
  'corners on a line': ({ Body }) => Body.create({ position: { x: 0, y: 400 }, vertices: outline(0, 0, 9, 0, 20, 0) }),
};

for (const [name, make] of Object.entries(PLACEHOLDERS)) {
  test(`a body with ${name} gets one warning, and is in nobody's way`, () => {
    const course = (Matter) => {
      const s = scene(Matter);
      s.floor();
      const box = s.box(0, 300);
      for (let i = 0; i < 2; i++) s.add(make(Matter));
      s.step(120);
      return [box.position.x, box.position.y].map((value) => Math.round(value) + 0);
    };
    assertWarnsOnce(() => assert.deepEqual(course(Clatter), course(Reference)), /will touch nothing/);
  });
}

test('a placeholder can be saved, and is a body like any other once it has an outline', () => {
  const { Bodies, Body, Engine } = Clatter;
  const s = scene(Clatter);
  s.floor();
  let spare;
  warningsOf(() => (spare = s.add(Bodies.rectangle(0, 400, 0, 0, { collisionFilter: { group: 'spare' } }))));
  s.step(5);
  const copy = Engine.deserialize(Engine.serialize(s.engine));
  Engine.update(copy);
  const { position, collisionFilter } = copy.world.bodies[1];
  assert.deepEqual([position.y, collisionFilter.group], [400, 'spare']);
  Body.setVertices(spare, outline(0, 0, 40, 0, 40, 40, 0, 40));
  s.step(120);
  assert.equal(Math.round(spare.position.y), 480);
});

const FILTERS = [
  ...['beam', '3', '0', '', 0.5, -0.5, 2 ** 32, NaN, undefined, null, true, false].map((group) => ({ group })),
  ...['all', '1', NaN, undefined, Infinity, 1.5].flatMap((bits) => [{ mask: bits }, { category: bits }]),
  ...[{ group: '3', mask: 0 }, 1, 'solid', false, []],
];

for (const way of ['an option', 'a write to its fields', 'a write']) {
  testAgainstMatter(`an odd filter, as ${way}, lets the same bodies meet`, (Matter) =>
    FILTERS.map((filter) => {
      const s = scene(Matter);
      s.floor();
      const boxes = [475, 425].map((y) => s.box(0, y, way === 'an option' ? { collisionFilter: filter } : {}));
      s.step();
      for (const box of boxes) {
        if (way === 'a write') box.collisionFilter = filter;
        else if (way !== 'an option' && typeof filter === 'object') Object.assign(box.collisionFilter, filter);
      }
      s.step(60);
      return boxes.map(({ position }) => Math.min(Math.round(position.y / 40), 14));
    }),
  );
}

testAgainstMatter('static parts weigh 1 each in a moving body, which cannot turn', ({ Bodies, Body }) =>
  [true, false].map((isStatic) => {
    const parts = [Bodies.rectangle(0, 0, 20, 20, { isStatic: true }), Bodies.rectangle(50, 0, 90, 40, { isStatic })];
    const { mass, inertia, density, position } = Body.create({ parts: [...parts] });
    return [mass, inertia, density, position.x, parts.map((part) => [part.mass, part.isStatic])];
  }),
);

testAgainstMatter('factories may be called with new', (Matter) => {
  const { Bodies, Body, Common, Composite, Composites, Constraint, Engine, Runner, Vector, World } = Matter;
  const ball = (x, y) => new Bodies.circle(x, y, 5);
  return [
    new Vector.add(new Vector.create(1, 2), { x: 1, y: 1 }),
    new Bodies.rectangle(0, 0, 10, 10).area,
    new Body.create({}).type,
    new World.add(new Composite.create(), ball(0, 0)).bodies.length,
    new Composites.stack(0, 0, 2, 1, 0, 0, ball).bodies.length,
    new Constraint.create({ pointA: { x: 0, y: 0 }, bodyB: ball(0, 9) }).length,
    new Engine.create().world.type,
    new Runner.create().enabled,
    new (Common.chain(Body.create, () => {}))().type,
  ];
});

testAgainstMatter("a static anchor of no size is in nobody's way", (Matter) => {
  const { Bodies } = Matter;
  const s = scene(Matter);
  s.floor();
  const box = s.box(0, 300);
  s.add(Bodies.circle(0, 400, 0, { isStatic: true }));
  s.add(Bodies.rectangle(0, 450, 0, 0, { isStatic: true }));
  s.step(120);
  return Math.round(box.position.y);
});
