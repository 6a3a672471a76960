import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DETOURS, busyWorld } from './support/busy-world.js';
import { scene } from './support/idiom-helpers.js';
import { Clatter } from './support/libraries.js';
import { stateOf } from './support/states.js';

const { Bodies, Body, Composite, Engine, Events } = Clatter;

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
