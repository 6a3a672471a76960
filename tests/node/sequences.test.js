// Seeded random sequences of API calls, made between updates and from handlers, keep every invariant.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { scene } from './support/idiom-helpers.js';
import { Clatter, warningsOf } from './support/libraries.js';

const { Bodies, Body, Composite, Constraint, Engine, Events, Joint, Query, Sleeping, Vector, Vertices } = Clatter;

const RUNS = {
  seed: Number(process.env.SEED ?? 1),
  numRuns: Number(process.env.RUNS ?? 60),
  interruptAfterTimeLimit: 20000,
};

const SHAPES = [
  (x, y, size) => Bodies.circle(x, y, size),
  (x, y, size) => Bodies.rectangle(x, y, 3 * size, size),
  (x, y, size) => Bodies.polygon(x, y, 3, size, { restitution: 0.8 }),
  (x, y, size) => Bodies.capsule(x, y, 4 * size, size),
  (x, y, size) => Body.create({ parts: [Bodies.rectangle(x, y, size, size), Bodies.circle(x + size, y, size)] }),
  (x, y) => Bodies.fromVertices(x, y, [Vertices.fromPath('0 0 60 0 60 50 30 15 0 50')]),
];

// Each gets the stage, two bodies that may or may not be in the world, a point, and a number from 0 to 1.
const ACTIONS = {
  create: (s, a, b, at, u) => s.bodies.push(s.add(SHAPES[Math.round(u * 100) % SHAPES.length](at.x, at.y, 4 + 30 * u))),
  add: (s, a) => s.add(a),
  nest: (s, a) => s.add(Composite.create({ bodies: [a] })),
  remove: (s, a) => Composite.remove(s.world, a, true),
  splice: (s, a, b, at, u) => s.world.bodies.splice(Math.floor(u * s.world.bodies.length), 1),
  reverse: (s) => s.world.bodies.reverse(),
  clearEngine: (s) => Engine.clear(s.engine),
  setPosition: (s, a, b, at) => Body.setPosition(a, at),
  overlap: (s, a, b) => Body.setPosition(a, b.position),
  push: (s, a, b, at, u) => Body.translate(a, { x: 10 * u, y: -3 }, true),
  setAngle: (s, a, b, at, u) => Body.setAngle(a, 7 * u),
  setVelocity: (s, a, b, at, u) => Body.setVelocity(a, Vector.mult(Vector.sub(at, { x: 200, y: 350 }), u * u)),
  spin: (s, a, b, at, u) => Body.setAngularVelocity(a, u - 0.5),
  force: (s, a, b, at, u) => Body.applyForce(a, Vector.add(a.position, { x: 3, y: 0 }), { x: 0, y: -0.002 * u }),
  setStatic: (s, a) => Body.setStatic(a, !a.isStatic),
  setMass: (s, a, b, at, u) => a.isStatic || Body.setMass(a, 0.1 + 50 * u),
  fixRotation: (s, a) => Body.setInertia(a, Infinity),
  scale: (s, a, b, at, u) => Body.scale(a, 0.7 + 0.6 * u, 1.1),
  setVertices: (s, a) => a.parts.length === 1 && Body.setVertices(a, Vertices.fromPath('0 0 40 0 30 30 5 25')),
  setCentre: (s, a, b, at, u) => Body.setCentre(a, { x: 5 * u, y: 0 }, true),
  sleep: (s, a) => Sleeping.set(a, !a.isSleeping),
  sensor: (s, a) => (a.isSensor = !a.isSensor),
  kinematic: (s, a) => (a.isKinematic = !a.isKinematic),
  bullet: (s, a) => (a.isBullet = !a.isBullet),
  filter: (s, a, b, at, u) => (a.collisionFilter.group = Math.round(2 * u - 1)),
  material: (s, a, b, at, u) => Object.assign(a, { friction: u, restitution: 1 - u }),
  timeScale: (s, a, b, at, u) => (a.timeScale = Math.round(2 * u) / 2),
  watch: (s, a) => s.watched.add(a),
  spring: (s, a, b, at, u) => a !== b && s.add(Constraint.create({ bodyA: a, bodyB: b, stiffness: 0.001 + u })),
  pin: (s, a, b, at) => s.add(Constraint.create({ pointA: at, bodyB: a, pointB: { x: 4, y: 0 } })),
  hinge: (s, a, b) => a !== b && s.add(Joint.hinge({ bodyA: a, bodyB: b, point: { ...b.position }, breakForce: 0.5 })),
  unlink: (s) => s.world.constraints.shift(),
  gravity: (s, a, b, at, u) => (s.engine.gravity.y = 2 * u - 0.5),
  enableSleeping: (s) => (s.engine.enableSleeping = !s.engine.enableSleeping),
  editPairs: (s, a, b, at, u) =>
    s.engine.pairs.list.forEach((pair) => (u < 0.5 ? (pair.restitution = u) : (pair.isSensor = true))),
  query: (s, a, b, at) => Query.raycast(s.engine, at, a.position),
  stepAnother: (s) => s.neighbour.step(),
};

const MOMENTS = [
  'between',
  'beforeUpdate',
  'beforeSolve',
  'collisionStart',
  'collisionActive',
  'collisionEnd',
  'afterUpdate',
];

const command = fc.record({
  action: fc.constantFrom(...Object.keys(ACTIONS)),
  moment: fc.oneof(fc.constant('between'), fc.constantFrom(...MOMENTS)),
  a: fc.nat(20),
  b: fc.nat(20),
  x: fc.nat(400),
  y: fc.integer({ min: 200, max: 500 }),
  percent: fc.nat(100),
  steps: fc.nat(4),
});
const commands = fc.array(command, { maxLength: 60, size: 'max' });

function stage() {
  const s = { ...scene(Clatter), neighbour: scene(Clatter), watched: new Set(), waiting: [] };
  s.neighbour.floor();
  s.neighbour.box(0, 480);
  s.floor();
  s.bodies = SHAPES.map((make, i) => s.add(make(50 * i, 470 - 10 * i, 20)));
  s.on(MOMENTS.slice(1).join(' '), ({ name }) => {
    const due = s.waiting.filter(({ moment }) => moment === name);
    s.waiting = s.waiting.filter(({ moment }) => moment !== name);
    for (const each of due) perform(s, each);
  });
  return s;
}

function perform(s, { action, a, b, x, y, percent }) {
  const [first, second] = [a, b].map((index) => s.bodies[index % s.bodies.length]);
  ACTIONS[action](s, first, second, { x, y }, percent / 100);
}

function play(s, list, afterStep) {
  for (const each of list) {
    if (each.moment === 'between') perform(s, each);
    else s.waiting.push(each);
    for (let i = 0; i < each.steps; i++) {
      s.step();
      afterStep?.();
    }
  }
}

const numbersOf = ({ position, velocity, angle, angularVelocity }) => [
  position.x,
  position.y,
  angle,
  velocity.x,
  velocity.y,
  angularVelocity,
];

function assertSound(s) {
  for (const body of s.bodies)
    assert.ok(numbersOf(body).every(Number.isFinite) && body.speed < 1e4, `${body.label}: ${numbersOf(body)}`);
  for (const { vertices, bounds } of s.watched) {
    const isInside = ({ x, y }) =>
      Math.min(x - bounds.min.x, bounds.max.x - x, y - bounds.min.y, bounds.max.y - y) > -1e-6;
    assert.ok(vertices.every(isInside), 'the bounds hold the vertices');
  }
  const { list, table } = s.engine.pairs;
  assert.equal(new Set(list.map(({ id }) => id)).size, list.length, 'no pair is listed twice');
  for (const pair of list)
    assert.ok(table[pair.id] === pair && pair.bodyA.parent !== pair.bodyB.parent, 'a pair is sound');
}

test('bodies stay finite, pairs stay sound and nothing is warned of', () => {
  const property = fc.property(commands, (list) => {
    const s = stage();
    assert.deepEqual(
      warningsOf(() => play(s, list, () => assertSound(s))),
      [],
    );
  });
  fc.assert(property, RUNS);
});

test('each contact starts once, is active only between its start and its end, and ends when its bodies leave', () => {
  const property = fc.property(commands, (list) => {
    const s = stage();
    const open = new Set();
    s.on('collisionStart collisionActive collisionEnd', ({ name, pairs }) => {
      for (const { id } of pairs) {
        assert.equal(open.has(id), name !== 'collisionStart', `${name} of ${id}`);
        open[name === 'collisionEnd' ? 'delete' : 'add'](id);
      }
    });
    play(
      s,
      list.filter(({ action }) => action !== 'clearEngine'),
    );
    s.waiting = [];
    Composite.clear(s.world);
    s.step(2);
    assert.deepEqual([...open, ...s.engine.pairs.list], []);
  });
  fc.assert(property, RUNS);
});

test('the same calls give the same bits, whether or not anyone looks at vertices and pairs', () => {
  const property = fc.property(commands, (list) => {
    const [quiet, observed] = [stage(), stage()];
    play(quiet, list);
    play(observed, list, () => [
      observed.engine.pairs.list,
      observed.bodies.map((body) => [body.vertices, body.bounds, body.axes]),
    ]);
    assert.deepEqual(observed.bodies.map(numbersOf), quiet.bodies.map(numbersOf));
  });
  fc.assert(property, RUNS);
});

test('a ray cast through the engine agrees with one through every body', () => {
  const property = fc.property(commands, (list) => {
    const s = stage();
    for (const each of list) {
      play(s, [each]);
      const ray = [
        { x: each.x, y: each.y - 300 },
        { x: 400 - each.x, y: 520 },
      ];
      const [quick, thorough] = [s.engine, [...new Set(Composite.allBodies(s.world))]].map((where) =>
        Query.raycastAll(where, ...ray)
          .map(({ body }) => body.id)
          .sort(),
      );
      assert.deepEqual(quick, thorough);
    }
  });
  fc.assert(property, RUNS);
});

test('a snapshot taken after any sequence replays bit for bit', () => {
  const property = fc.property(commands, commands, (before, between) => {
    const s = stage();
    play(s, before);
    s.waiting = [];
    const snapshot = Engine.snapshot(s.engine);
    const future = () => {
      s.step(15);
      return Composite.allBodies(s.world).map(numbersOf);
    };
    const first = future();
    play(
      s,
      between.filter(({ action }) =>
        /^(create|remove|setPosition|setVelocity|force|spring|unlink|sleep)$/.test(action),
      ),
    );
    s.waiting = [];
    Engine.restore(s.engine, snapshot);
    assert.deepEqual(future(), first);
  });
  fc.assert(property, RUNS);
});

test('a world saved after any sequence loads to the same text, and two loads run alike', () => {
  const property = fc.property(commands, (list) => {
    const s = stage();
    play(s, list);
    Events.off(s.engine);
    const text = Engine.serialize(s.engine);
    const loaded = [Engine.deserialize(text), Engine.deserialize(text)];
    assert.deepEqual(JSON.parse(Engine.serialize(loaded[0])), JSON.parse(text));
    for (let i = 0; i < 10; i++) for (const engine of loaded) Engine.update(engine);
    assert.equal(Engine.hash(loaded[0]), Engine.hash(loaded[1]));
  });
  fc.assert(property, RUNS);
});
