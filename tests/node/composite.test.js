import assert from 'node:assert/strict';
import { test } from 'node:test';
import { restoring } from './support/idiom-helpers.js';
import { Clatter, assertWarnsOnce, testAgainstMatter, warningsOf } from './support/libraries.js';

const { Bodies, Composite, Composites } = Clatter;
const labels = (list) => list.map((each) => each.label);
const balls = (count) => Array.from({ length: count }, (_, i) => Bodies.rectangle(i * 20, 0, 10, 10, { label: i }));

// root > (left > leaf, right), each with two bodies and a constraint.
function tree({ Bodies, Composite, Constraint }) {
  const [root, left, right, leaf] = ['root', 'left', 'right', 'leaf'].map((label, i) => {
    const bodyA = Bodies.rectangle(i * 100, 10, 30, 20, { label: `${label} box`, isStatic: i % 2 === 0 });
    const bodyB = Bodies.polygon(i * 100, 90, 5, 15, { label: `${label} pentagon` });
    return Composite.add(Composite.create({ label }), [bodyA, bodyB, Constraint.create({ bodyA, bodyB, label })]);
  });
  Composite.add(root, [Composite.add(left, leaf), right]);
  return { root, left, right, leaf };
}

const contents = ({ Composite }, composite) =>
  [Composite.allBodies, Composite.allConstraints, Composite.allComposites].map((all) => labels(all(composite)));

const EDITS = {
  'nothing is changed': () => {},
  'a nested body is removed without deep': (C, { root, leaf }) => C.remove(root, leaf.bodies[0]),
  'nested members are removed with deep': (C, { root, leaf, right }) =>
    C.remove(root, [right.bodies[0], right.constraints[0], leaf], true),
  "a composite's own list is removed": (C, { root }) => C.remove(root, root.bodies),
  'members are removed by position': (C, { root }) =>
    C.removeCompositeAt(C.removeConstraintAt(C.removeBodyAt(root, 1), 0), 0),
  'members are moved': (C, { left, right, leaf }) => C.move(left, [left.bodies[1], leaf], right),
  'a child is cleared': (C, { left }) => C.clear(left),
  'all but static bodies are cleared': (C, { root }) => C.clear(root, true),
  'all is cleared deeply': (C, { root }) => C.clear(root, true, true),
};

for (const [name, edit] of Object.entries(EDITS)) {
  testAgainstMatter(`the lists and flags agree after ${name}`, (Matter) => {
    const parts = tree(Matter);
    contents(Matter, parts.root);
    Matter.Composite.setModified(parts.root, false, false, true);
    edit(Matter.Composite, parts);
    return Object.values(parts).map((each) => [contents(Matter, each), each.isModified]);
  });
}

testAgainstMatter('add and remove fire their events with what was passed', (Matter) => {
  const { root, left } = tree(Matter);
  const log = [];
  const body = Matter.Bodies.circle(0, 0, 5, { label: 'new' });
  Matter.Events.on(root, 'beforeAdd afterAdd beforeRemove afterRemove', ({ name, object, source }) => {
    log.push([name, Array.isArray(object) ? labels(object) : object.label, source.bodies.length]);
  });
  Matter.Composite.add(root, [body]);
  Matter.Composite.add(left, body);
  Matter.World.remove(root, body);
  Matter.Composite.addBody(root, body);
  return log;
});

testAgainstMatter('get finds members by id, and rebase renumbers them in order', (Matter) => {
  const { root, leaf } = tree(Matter);
  const queries = [
    [leaf.bodies[1].id, 'body'],
    [`${leaf.constraints[0].id}`, 'constraint'],
    [root.id, 'composite'],
    [leaf.id, 'body'],
    [leaf.id, 'other'],
  ];
  const found = queries.map(([id, type]) => Matter.Composite.get(root, id, type)?.label);
  const base = Matter.Common.nextId();
  Matter.Composite.rebase(root);
  return [found, [leaf, ...leaf.bodies, ...leaf.constraints].map(({ id }) => id - base)];
});

testAgainstMatter('translate, rotate, scale and bounds agree, recursive or not', (Matter) =>
  [undefined, false, true].map((recursive) => {
    const { root } = tree(Matter);
    Matter.Composite.translate(root, { x: 13, y: -7 }, recursive);
    Matter.Composite.rotate(root, 0.7, { x: 40, y: 5 }, recursive);
    Matter.Composite.scale(root, 1.5, 0.8, { x: -20, y: 30 }, recursive);
    const bodies = Matter.Composite.allBodies(root);
    return [bodies.map((body) => [body.position, body.angle, body.area, body.velocity]), Matter.Composite.bounds(root)];
  }),
);

function layout(composite) {
  const { label, bodies, constraints } = composite;
  return [
    label,
    bodies.map((b) => [
      b.id - composite.id,
      b.position,
      b.area,
      b.mass,
      b.inertia,
      b.friction,
      b.frictionAir,
      b.restitution,
    ]),
    constraints.map((c) => [
      bodies.indexOf(c.bodyA),
      bodies.indexOf(c.bodyB),
      c.pointA,
      c.pointB,
      c.length,
      c.stiffness,
      c.render,
    ]),
  ];
}

for (const factory of ['stack', 'pyramid']) {
  testAgainstMatter(`Composites.${factory} calls back and places bodies alike`, ({ Bodies, Composites }) =>
    [
      [5, 5],
      [6, 2],
      [4, 9],
      [15, 8],
      [1, 1],
      [0, 3],
      [2.5, 2.5],
    ].map(([columns, rows]) => {
      const calls = [];
      const made = Composites[factory](100, 200, columns, rows, 5, 7, (x, y, column, row, last, index) => {
        calls.push([x, y, column, row, last?.area, index]);
        if (column === 1 && row === 1) return undefined;
        return column % 3 ? Bodies.rectangle(x, y, 10 + 2 * column, 20 + row) : Bodies.circle(x, y, 12);
      });
      return [calls, layout(made)];
    }),
  );
}

testAgainstMatter('chain, mesh, newtonsCradle, car and softBody build the same things', ({ Bodies, Composites }) => {
  const grid = () => Composites.stack(0, 0, 4, 3, 2, 3, (x, y, column) => Bodies.rectangle(x, y, 10 + column, 20));
  return [
    Composites.chain(grid(), 0.5, 0.1, -0.5, 0.2, { stiffness: 0.8, length: 2, render: { type: 'line' } }),
    Composites.mesh(grid(), 4, 3, true),
    Composites.mesh(grid(), 3, 3, false, { stiffness: 0.3 }),
    Composites.newtonsCradle(100, 50, 4, 10, 200),
    Composites.car(100, 50, 150, 30, 25),
    Composites.softBody(0, 0, 3, 2, 1, 2, true, 8, { friction: 0.05 }, { stiffness: 0.1 }),
  ].map(layout);
});

test('the lists follow direct edits, and a list handed out never changes', () => {
  const { root, leaf } = tree(Clatter);
  const first = Composite.allBodies(root);
  assert.equal(Composite.allBodies(root), first);
  [leaf.bodies[0]] = balls(1);
  root.bodies = [];
  assert.deepEqual(labels(Composite.allBodies(root)).slice(0, 3), ['left box', 'left pentagon', 0]);
  assert.equal(first.length, 8);
});

for (const count of [3, 60]) {
  test(`removing ${count} bodies sees through proxies, spares the originals of copies and takes duplicates`, () => {
    const bodies = balls(count + 1);
    const leaving = bodies.slice(1);
    const world = Composite.add(Composite.create(), [bodies, leaving]);
    Composite.remove(
      world,
      leaving.map((body) => ({ ...body })),
    );
    assert.equal(world.bodies.length, 2 * count + 1);
    Composite.remove(
      world,
      leaving.map((body) => new Proxy(body, {})),
    );
    assert.deepEqual(labels(world.bodies), [0]);
    assert.deepEqual(
      leaving.map(({ id }) => id - bodies[0].id),
      labels(leaving),
    );
  });
}

test('a hook on removeBody sees every body of a long list', () => {
  restoring([Composite], () => {
    let calls = 0;
    Clatter.before('Composite.removeBody', () => void calls++);
    const world = Composite.add(Composite.create(), balls(50));
    Composite.remove(world, world.bodies);
    assert.deepEqual([calls, world.bodies.length], [50, 0]);
  });
});

test('removing a long list reads each member a few times, whatever the size of the world', () => {
  const bodies = balls(4000);
  let reads = 0;
  const counted = new Proxy([...bodies], { get: (list, key) => (reads++, list[key]) });
  const world = Composite.create({ bodies: counted });
  Composite.remove(
    world,
    bodies.filter((_, i) => i % 2),
  );
  assert.ok(reads < 5 * bodies.length, `${reads} reads`);
  assert.deepEqual(labels(world.bodies), labels(bodies.filter((_, i) => i % 2 === 0)));
});

test('a cycle is refused before anything changes, but parent and child may swap places', () => {
  const { root, left, leaf } = tree(Clatter);
  const before = contents(Clatter, root);
  assert.throws(() => Composite.add(root, root), /^RangeError: Composite\.add: .*cycle/);
  assert.throws(() => Composite.add(leaf, [...balls(1), root]), /cycle/);
  assert.throws(() => Composite.move(root, left, leaf), /cycle/);
  assert.deepEqual(contents(Clatter, root), before);
  Composite.remove(root, left);
  Composite.add(leaf, root);
  assert.equal(Composite.allBodies(left).length, 8);
});

test('nesting stops at 100, whether built from the top or from the bottom', () => {
  let [top, bottom] = [Composite.create(), Composite.create()];
  for (let depth = 0; depth < 100; depth++) {
    top = Composite.add(Composite.create(), top);
    [bottom] = Composite.add(bottom, Composite.create()).composites;
  }
  assert.equal(Composite.allComposites(top).length, 100);
  assert.throws(() => Composite.add(Composite.create(), top), /^RangeError: Composite\.add: .*100/);
  assert.throws(() => Composite.add(bottom, Composite.create()), /^RangeError: Composite\.add: .*100/);
});

test('a missing item is an error, and a foreign object or a part is skipped with a warning', () => {
  const world = Composite.create();
  assert.throws(
    () => Composite.add(world, [...balls(1), undefined]),
    /^TypeError: Composite\.add: object\[1] .* undefined/,
  );
  assert.throws(() => Composite.add(Clatter.Engine.create(), balls(1)), /^TypeError: Composite\.add: composite/);
  const parts = balls(2);
  Clatter.Body.create({ parts: [...parts] });
  assert.match(warningsOf(() => Composite.add(world, parts[0])).join(), /part/);
  assert.equal(warningsOf(() => Composite.add(world, [{}, 5, ...balls(1)])).length, 1);
  assert.equal(world.bodies.length, 1);
});

test('a grid takes numeric strings, and an absurd one is refused at once', () => {
  const box = (x, y) => Bodies.rectangle(x, y, 10, 10);
  assert.deepEqual({ ...Composites.stack('10', '20', '2', '2', '1', '1', box).bodies[3].position }, { x: 26, y: 36 });
  assert.throws(() => Composites.stack(0, 0, 1e5, 1e5, 0, 0, box), /^RangeError: Composites\.stack: columns/);
  assertWarnsOnce(() => Composites.pyramid(0, NaN, 3, 3, 0, 0, box), /y must be .* NaN/);
  assert.throws(() => Composites.mesh(Composite.create(), 2, 2), /^RangeError: Composites\.mesh/);
});
