// Updates do not visit static and sleeping bodies, and writes to them still count, however large the world.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { Bodies, Body, Composite, Engine, Sleeping, Vertices } from 'clatter';

const TILES = 3000;

/** A box that rests on a floor in the middle of the list, among tiles that are far away. */
function level({ asleep = false, prepare = () => {} } = {}) {
  const engine = Engine.create({ enableSleeping: asleep });
  const tiles = Array.from({ length: TILES }, (_, i) => Bodies.rectangle(20 * i, -5000, 20, 20, { isStatic: true }));
  const floor = Bodies.rectangle(0, 30, 400, 20, { isStatic: true });
  const box = Bodies.rectangle(0, 0, 40, 40);
  Composite.add(engine.world, [...tiles.slice(0, TILES / 2), floor, box, ...tiles.slice(TILES / 2)]);
  const run = (steps) => Array.from({ length: steps }, () => Engine.update(engine));
  const kept = prepare({ floor, box, engine });
  run(asleep ? 120 : 5);
  assert.equal(box.isSleeping, asleep);
  return { engine, tiles, floor, box, run, kept };
}

describe('a write to a static body counts in the next update', () => {
  const OPENINGS = {
    'its filter': { write: ({ floor }) => (floor.collisionFilter.mask = 0) },
    'a filter that was kept': { prepare: ({ floor }) => floor.collisionFilter, write: ({ kept }) => (kept.mask = 0) },
    'a filter of the program': {
      prepare: ({ floor }) => (floor.collisionFilter = { category: 1, mask: 1, group: 0 }),
      write: ({ kept }) => (kept.category = 0),
    },
    'a filter that another body shares': {
      prepare: ({ floor, engine }) => (floor.collisionFilter = engine.world.bodies[0].collisionFilter),
      write: ({ tiles }) => (tiles[0].collisionFilter.mask = 0),
    },
    'vertices that were kept': {
      prepare: ({ floor }) => floor.vertices,
      write: ({ kept }) => Vertices.translate(kept, { x: 0, y: 50 }),
    },
    'a list that was kept': {
      prepare: ({ engine }) => engine.world.bodies,
      write: ({ kept, floor }) => kept.splice(kept.indexOf(floor), 1),
    },
    'a list that keeps its length': {
      write: ({ engine: { world }, floor }) => {
        world.bodies.splice(world.bodies.indexOf(floor), 1);
        world.bodies.push(Bodies.circle(900, 0, 5));
      },
    },
  };
  for (const [name, { prepare, write }] of Object.entries(OPENINGS)) {
    it(name, () => {
      const scene = level({ prepare });
      write(scene);
      scene.run(1);
      assert.ok(scene.box.velocity.y > 0.2, `${scene.box.velocity.y}`);
    });
  }
});

describe('a sleeper wakes in the next update', () => {
  const PUSHES = {
    'for a force': { write: ({ box }) => (box.force.x = 0.1) },
    'for a force that was kept': { prepare: ({ box }) => box.force, write: ({ kept }) => (kept.x = 0.1) },
    'for a torque': { write: ({ box }) => (box.torque = 1) },
    'for isSleeping': { write: ({ box }) => (box.isSleeping = false) },
  };
  for (const [name, { prepare, write }] of Object.entries(PUSHES)) {
    it(name, () => {
      const scene = level({ asleep: true, prepare });
      write(scene);
      scene.run(1);
      assert.deepEqual([scene.box.isSleeping, scene.box.torque, scene.box.force.x], [false, 0, 0]);
    });
  }
});

it('finds a body that is put in the place of another within a few updates', () => {
  const { engine, floor, box, run } = level();
  engine.world.bodies[engine.world.bodies.indexOf(floor)] = Bodies.circle(900, 0, 5);
  run(4);
  assert.ok(box.velocity.y > 0.2);
});

it('keeps a position that was written during sleep, with the shape left behind, when something wakes the body', () => {
  const { engine, box, run } = level({ asleep: true });
  box.position.x += 5;
  const ball = Bodies.circle(0, -29, 10);
  Body.setVelocity(ball, { x: 0, y: 3 });
  Composite.add(engine.world, ball);
  run(3);
  assert.equal(box.isSleeping, false);
  assert.ok(Math.abs(box.position.x - 5) < 0.1, `${box.position.x}`);
  assert.ok(Math.abs(box.vertices[0].x + 20) < 0.1, `${box.vertices[0].x}`);
});

it('reads nothing of most resting bodies in an update', () => {
  const { tiles, run, box } = level();
  Sleeping.set(box, true);
  let reads = 0;
  for (const tile of tiles) {
    const { position } = tile;
    Object.defineProperty(tile, 'position', { get: () => (reads++, position) });
  }
  run(10);
  assert.ok(reads < TILES / 5, `${reads} reads`);
});
