import assert from 'node:assert/strict';
import { test } from 'node:test';
import { run } from './support/feel-scenes.js';
import { scene } from './support/idiom-helpers.js';
import { Clatter } from './support/libraries.js';
import { everything } from './support/saved-world.js';
import { stateOf } from './support/states.js';

const { Bodies, Body, Composite, Composites, Engine, Events, Joint, Sleeping, Vertices } = Clatter;

// A world of every kind of thing, with a heap that falls asleep and a weld that breaks. It logs its events.
function busyWorld() {
  const engine = everything(Clatter);
  const heap = Composites.stack(-580, 300, 5, 4, 1, 3, (x, y, column) => Bodies.polygon(x, y, 3 + column, 14));
  const shelf = Bodies.rectangle(1300, 400, 80, 10);
  Composite.add(engine.world, [
    heap,
    shelf,
    Joint.weld({ bodyB: shelf, breakForce: 0.01 }),
    Bodies.circle(1300, -200, 20),
  ]);
  const log = [];
  Events.on(engine, 'collisionStart collisionActive collisionEnd', ({ name, pairs, timestamp }) => {
    log.push(
      [
        name,
        timestamp,
        ...pairs.map(({ id, collision, timeCreated }) => `${id} ${collision.depth} ${timeCreated}`),
      ].join(),
    );
  });
  Events.on(engine, 'jointBreak', ({ joint }) => log.push(`jointBreak ${joint.id}`));
  for (const body of Composite.allBodies(engine.world))
    Events.on(body, 'sleepStart sleepEnd', ({ name }) => log.push(`${name} ${body.id}`));
  const future = (steps) => {
    log.length = 0;
    run(Clatter, engine, steps);
    return { events: [...log], saved: Engine.serialize(engine) };
  };
  return { engine, future, heap };
}

for (const start of [0, 1, 45, 250]) {
  test(`a snapshot after ${start} updates replays bit for bit, events too, any number of times`, () => {
    const { engine, future } = busyWorld();
    future(start);
    const [snapshot, then] = [Engine.snapshot(engine), Engine.serialize(engine)];
    const first = future(200);
    for (const name of start < 50 ? ['collisionEnd', 'sleepStart', 'jointBreak'] : []) {
      assert.ok(
        first.events.some((event) => event.startsWith(name)),
        `no ${name}`,
      );
    }
    for (let i = 0; i < 3; i++) {
      Engine.restore(engine, snapshot);
      assert.equal(Engine.serialize(engine), then);
      assert.deepEqual(future(200), first);
      future(7 * i);
    }
  });
}

test('taking and restoring snapshots in any order changes nothing', () => {
  const [{ engine }, control] = [busyWorld(), busyWorld()];
  const snapshots = [];
  const hashes = Array.from({ length: 120 }, () => {
    snapshots.push(Engine.snapshot(engine));
    for (const each of [engine, control.engine]) Engine.update(each);
    assert.equal(Engine.hash(engine), Engine.hash(control.engine));
    return Engine.hash(engine);
  });
  assert.equal(new Set(hashes).size, 120);
  for (const frame of [80, 3, 119, 40, 41, 0, 100]) {
    Engine.restore(engine, snapshots[frame]);
    Engine.update(engine);
    assert.equal(Engine.hash(engine), hashes[frame], `frame ${frame}`);
  }
});

const each = (edit) => (engine, heap) => heap.bodies.forEach(edit);

const DETOURS = {
  'bodies are removed': (engine, heap) => Composite.remove(heap, heap.bodies.slice(3)),
  'bodies are added': (engine) =>
    Composite.add(
      engine.world,
      Composites.stack(0, 0, 30, 5, 0, 0, (x, y) => Bodies.circle(x, y, 9)),
    ),
  'the world is cleared': (engine) => Composite.clear(engine.world, false, true),
  'the engine is cleared': (engine) => Engine.clear(engine),
  'the world is replaced': (engine) => (engine.world = Composite.create()),
  'bodies move to another composite': (engine, heap) => Composite.move(heap, heap.bodies, engine.world),
  'bodies run in another engine': (engine, heap) =>
    Engine.update(Engine.create({ world: Composite.create({ bodies: [...heap.bodies] }) })),
  'bodies are scaled': each((body) => Body.scale(body, 1.2, 0.8)),
  'bodies get new outlines': each((body) => Body.setVertices(body, Vertices.fromPath('0 0 20 0 0 20'))),
  'bodies get parts': each((body) =>
    Body.setParts(
      body,
      [0, 5].map((dx) => Bodies.circle(body.position.x + dx, body.position.y, 4)),
    ),
  ),
  'bodies become parts': (engine, heap) => Composite.add(heap, Body.create({ parts: heap.bodies.splice(0, 3) })),
  'bodies become static': each((body) => Body.setStatic(body, true)),
  'bodies are put to sleep': each((body) => Sleeping.set(body, true)),
  'fields are written': each((body) =>
    Object.assign(body, { friction: 0, mass: 9, isSensor: true, collisionFilter: { mask: 0 } }),
  ),
  'settings are written': (engine) =>
    Object.assign(engine, { gravity: { x: 1, y: 0 }, enableSleeping: false, velocityIterations: 9 }),
  'constraints are written': (engine) =>
    Composite.allConstraints(engine.world).forEach((link) =>
      Object.assign(link, { length: 5, bodyA: null, motor: null }),
    ),
  'fields that were absent are written': (engine) => {
    for (const link of Composite.allConstraints(engine.world)) {
      link.breakForce = 1e-6;
      if (link.motor) link.motor.speed = 1;
    }
  },
};

for (const [name, detour] of Object.entries(DETOURS)) {
  test(`a restore undoes a run in which ${name}`, () => {
    const { engine, future, heap } = busyWorld();
    future(50);
    const bodies = Composite.allBodies(engine.world);
    const states = bodies.map(stateOf);
    const snapshot = Engine.snapshot(engine);
    const first = future(40);
    Engine.restore(engine, snapshot);
    detour(engine, heap);
    future(10);
    Engine.restore(engine, snapshot);
    const restored = Composite.allBodies(engine.world);
    assert.ok(
      restored.length === bodies.length && restored.every((body, i) => body === bodies[i] && body.parent === body),
    );
    assert.deepEqual(restored.map(stateOf), states);
    assert.deepEqual(future(40), first);
  });
}

test('a snapshot keeps what was written since the last update', () => {
  const { engine, future, heap } = busyWorld();
  future(30);
  heap.bodies[0].force.x = 0.05;
  heap.bodies[1].position.x += 1;
  heap.bodies[2].collisionFilter.mask = 0;
  Body.setVelocity(heap.bodies[3], { x: 0, y: -9 });
  Composite.remove(heap, heap.bodies[4]);
  Composite.add(heap, Bodies.circle(-550, 250, 10));
  const snapshot = Engine.snapshot(engine);
  const first = future(40);
  Engine.restore(engine, snapshot);
  assert.deepEqual(future(40), first);
});

test('kept positions, vertices and pairs show the restored state at once', () => {
  const s = scene(Clatter);
  s.floor();
  const box = s.box(0, 480);
  const { position, vertices } = box;
  s.step(10);
  const read = () => [
    position.y,
    vertices[0].y,
    s.engine.pairs.list.map((pair) => [pair.id, pair.isActive, pair.contactCount]),
  ];
  const [then, snapshot] = [read(), Engine.snapshot(s.engine)];
  Body.setVelocity(box, { x: 0, y: -10 });
  s.step(10);
  Engine.restore(s.engine, snapshot);
  assert.deepEqual(read(), then);
});

test('afterUpdate may take and restore snapshots; the middle of an update and another engine may not', () => {
  const s = scene(Clatter);
  const box = s.box(0, 0);
  let snapshot;
  const rewind = s.on('afterUpdate', () => Engine.restore(s.engine, (snapshot ??= Engine.snapshot(s.engine))));
  s.step(10);
  assert.ok(box.position.y > 0 && box.position.y < 0.3);
  Events.off(s.engine, rewind);
  assert.throws(() => Engine.restore(Engine.create(), snapshot), /another engine/);
  s.on('beforeSolve', () => Engine.snapshot(s.engine));
  assert.throws(() => s.step(), /Engine\.snapshot .* afterUpdate/);
});

test('polling for collisions gives the same after a restore as it did then', () => {
  const engine = Clatter.Engine.create({ gravity: { y: 0 } });
  const shot = Clatter.Bodies.circle(0, 0, 10, { restitution: 1 });
  const wall = Clatter.Bodies.rectangle(60, 0, 20, 100, { isStatic: true });
  Clatter.Composite.add(engine.world, [shot, wall]);
  Clatter.Body.setVelocity(shot, { x: 15, y: 0 });
  const poll = () => Clatter.Query.collides(shot, [wall]).length;
  const frames = Array.from({ length: 5 }, () => [Clatter.Engine.snapshot(Clatter.Engine.update(engine)), poll()]);
  assert.deepEqual(
    frames.map(([, hits]) => hits),
    [0, 0, 1, 0, 0],
  );
  for (const [snapshot, hits] of frames) {
    Clatter.Engine.restore(engine, snapshot);
    assert.equal(poll(), hits);
  }
});

test('a ring of snapshots that reuse memory replays, and a spent one is refused', () => {
  const engine = Engine.create();
  Composite.add(engine.world, Bodies.rectangle(0, 100, 900, 20, { isStatic: true }));
  const [ring, hashes] = [[], []];
  for (let i = 0; i < 60; i++) {
    Composite.add(engine.world, Bodies.circle(7 * i - 200, 60, 9));
    Engine.update(engine);
    ring[i % 4] = Engine.snapshot(engine, ring[i % 4]);
    hashes[i % 4] = Engine.hash(engine);
  }
  const futures = () =>
    ring.map((snapshot, i) => {
      Engine.restore(engine, snapshot);
      assert.equal(Engine.hash(engine), hashes[i]);
      for (let step = 0; step < 9; step++) Engine.update(engine);
      return Engine.hash(engine);
    });
  assert.deepEqual(futures(), futures());
  Engine.snapshot(engine, ring[0]);
  assert.throws(() => Engine.restore(engine, ring[0]), /given its memory/);
  assert.throws(() => Engine.snapshot(engine, ring[0]), /given its memory/);
  assert.throws(() => Engine.snapshot(engine, {}), /spent must come from Engine.snapshot/);
});
