// The whole of Matter.js's API is here. The lists come from the matter-js package itself.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import * as named from '../../dist/clatter.mjs';
import { fakeElement } from './support/idiom-helpers.js';
import { Clatter, Reference, assertAgrees, warningsOf } from './support/libraries.js';

const modules = Object.keys(Reference).filter((name) => /^[A-Z]/.test(name));
const functions = modules.flatMap((module) =>
  Object.keys(Reference[module])
    .filter((name) => typeof Reference[module][name] === 'function' && !name.startsWith('_'))
    .map((name) => [module, name]),
);

const SOLVER_INSIDES = {
  Resolver: ['preSolvePosition', 'solvePosition', 'postSolvePosition', 'preSolveVelocity', 'solveVelocity'],
  Constraint: ['preSolveAll', 'solveAll', 'solve', 'postSolveAll'],
  Sleeping: ['update', 'afterCollisions'],
  Pairs: ['update'],
};

test('all 237 public functions exist, as enumerable properties', () => {
  assert.equal(functions.length, 237);
  const missing = functions.filter(([module, name]) => typeof { ...Clatter[module] }[name] !== 'function');
  assert.deepEqual(missing, []);
});

test('every constant of the simulation exists, with the same value', () => {
  const state = /^_(next|seed|nowStartTime)/;
  const simulation = modules.filter((module) => module !== 'Render' && module !== 'Runner');
  const differing = simulation.flatMap((module) =>
    Object.entries(Reference[module])
      .filter(([name, value]) => /number|boolean/.test(typeof value) && !state.test(name))
      .filter(([name, value]) => Clatter[module][name] !== value)
      .map(([name]) => `${module}.${name}`),
  );
  assert.deepEqual(differing, []);
});

test('each member of the namespace is also exported by name', () => {
  for (const name of [...Object.keys(Reference), 'Joint', 'clatterVersion']) {
    assert.notEqual(Clatter[name], undefined, name);
    assert.equal(named[name], Clatter[name], name);
  }
});

test('the namespace answers as Matter.js, and gives its own version apart', () => {
  const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
  assert.deepEqual(
    [Clatter.name, Clatter.version, Clatter.clatterVersion],
    [Reference.name, Reference.version, version],
  );
});

for (const [module, names] of Object.entries(SOLVER_INSIDES)) {
  for (const name of names) {
    test(`${module}.${name} says what to use when called, and warns once when replaced`, () => {
      const original = Clatter[module][name];
      assert.throws(() => original([], 1), new RegExp(`${module}\\.${name}.*\\w+\\.\\w+`));
      const warnings = warningsOf(() => {
        Clatter[module][name] = () => {};
        Clatter[module][name] = () => {};
        const engine = Clatter.Engine.create();
        Clatter.Engine.update(engine);
        Clatter.Engine.update(engine);
        Clatter[module][name] = original;
      });
      assert.equal(warnings.length, 1);
      assert.match(warnings[0], /no effect/);
    });
  }
}

function restingPair({ Bodies, Composite, Engine }) {
  const engine = Engine.create();
  Composite.add(engine.world, [Bodies.rectangle(0, 0, 40, 40), Bodies.rectangle(0, 39.9, 400, 40, { isStatic: true })]);
  for (let i = 0; i < 3; i++) Engine.update(engine);
  return engine.pairs.list[0];
}

// [make, whether the values must agree as well as the kinds]
const OBJECTS = {
  body: [(M) => M.Body.create(), true],
  circle: [(M) => M.Bodies.circle(3, 4, 20), true],
  'static body': [(M) => M.Bodies.rectangle(3, 4, 20, 10, { isStatic: true }), true],
  composite: [(M) => M.Composite.create(), true],
  constraint: [(M) => M.Constraint.create({ pointA: { x: 0, y: 9 }, bodyB: M.Body.create() }), true],
  engine: [(M) => M.Engine.create(), true],
  runner: [(M) => M.Runner.create(), true],
  detector: [(M) => M.Detector.create(), true],
  grid: [(M) => M.Grid.create(), true],
  pairs: [(M) => M.Pairs.create(), true],
  mouse: [(M) => M.Mouse.create(fakeElement()), true],
  'mouse constraint': [
    (M) => M.MouseConstraint.create(M.Engine.create(), { mouse: M.Mouse.create(fakeElement()) }),
    true,
  ],
  collision: [(M) => M.Collision.create(M.Body.create(), M.Body.create()), true],
  contact: [(M) => M.Contact.create({ x: 1, y: 2 }), true],
  pair: [restingPair, false],
};

// Colours are picked at random, and ids depend on what was made before. A body created static keeps its
// `_original` on purpose, so that it can be released.
const VARYING = /\.(id|fillStyle|strokeStyle|_original)$/;

function assertCovers(ours, theirs, path, withValues, seen) {
  if (typeof theirs !== 'object' || theirs === null) {
    if (withValues && typeof theirs !== 'function' && !VARYING.test(path))
      assertAgrees(ours, theirs, { abs: 1e-9, rel: 1e-9 }, path);
    else if (theirs !== null) assert.equal(typeof ours, typeof theirs, path);
    return;
  }
  if (seen.has(theirs) || path.endsWith('.cache')) return;
  seen.add(theirs);
  assert.ok(typeof ours === 'object' && ours !== null, `${path} is ${ours}`);
  for (const key of Object.keys(theirs)) {
    assert.ok(key in ours, `${path}.${key} is missing`);
    assertCovers(ours[key], theirs[key], `${path}.${key}`, withValues, seen);
  }
}

for (const [name, [make, withValues]] of Object.entries(OBJECTS)) {
  test(`a new ${name} has every field that it has in Matter.js`, () => {
    assertCovers(make(Clatter), make(Reference), name, withValues, new Set());
  });
}

test('the first miss of SAT.collides warns, with a line that gives old programs their misses back', (t) => {
  const { Bodies, SAT } = Clatter;
  const [ball, near, far] = [0, 1, 100].map((x) => Bodies.circle(x, 0, 5));
  const warnings = warningsOf(() => [1, 2].forEach(() => assert.equal(SAT.collides(ball, far), null)));
  assert.equal(warnings.length, 1);
  const { collides } = SAT;
  t.after(() => (SAT.collides = collides));
  new Function('Matter', warnings[0].split('first: ')[1])(Clatter);
  assert.deepEqual([SAT.collides(ball, near).collided, SAT.collides(ball, far).collided], [true, false]);
});

test('Detector.collisions takes a list of pairs, as it used to', () => {
  const { Bodies, Detector, Engine } = Clatter;
  const [ball, near, far] = [0, 1, 100].map((x) => Bodies.circle(x, 0, 5));
  const ghost = Bodies.circle(0, 0, 5, { collisionFilter: { mask: 0 } });
  const pairs = [far, near, ghost].map((other) => [ball, other]);
  const found = Detector.collisions(pairs, Engine.create());
  assert.deepEqual(
    found.map(({ collided, bodyB }) => [collided, bodyB.id]),
    [[true, near.id]],
  );
});

test("an engine that is made on another's world leaves that one's gravity alone", () => {
  const first = Clatter.Engine.create({ gravity: { y: 5 } });
  const second = Clatter.Engine.create({ world: first.world, gravity: { y: 0 } });
  assert.deepEqual([first.gravity.y, second.gravity.y, second.world.gravity.y], [5, 0, 0]);
});

test("a new object in world.gravity is the engine's gravity, as it used to be, and anything else is ignored", () => {
  const { Bodies, Composite, Engine } = Clatter;
  const [engine, ball, gravity] = [Engine.create(), Bodies.circle(0, 0, 5), { x: 0, y: 0 }];
  Composite.add(engine.world, ball);
  engine.world.gravity = gravity;
  engine.world.gravity = 5;
  Engine.update(engine);
  assert.equal(ball.speed, 0);
  gravity.x = 1;
  Engine.update(engine);
  assert.ok(ball.velocity.x > 0.27 && ball.velocity.y === 0);
});

test('the old names give no warnings', () => {
  const { Bodies, Composites, Engine, Grid, SAT, World } = Clatter;
  const warnings = warningsOf(() => {
    const engine = Engine.create();
    engine.world.gravity.y = 0.5;
    World.add(engine.world, [
      Composites.car(0, 0, 150, 30, 25),
      Composites.newtonsCradle(400, 0, 3, 10, 100),
      Composites.softBody(800, 0, 3, 3, 0, 0, true, 8),
    ]);
    SAT.collides(Bodies.circle(0, 0, 5), Bodies.circle(1, 0, 5));
    Grid.clear(Grid.create());
    Engine.update(engine, 1000 / 60, 1);
  });
  assert.deepEqual(warnings, []);
});
