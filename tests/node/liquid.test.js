// Liquid's functions, its place in the engine, and bad input.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Clatter, assertWarnsOnce } from './support/libraries.js';
import { GRAVITY, Pool, Tank, mean, particlesOf, rectangle } from './support/tanks.js';

const { Bodies, Body, Composite, Engine, Events, Liquid, Query, Vertices } = Clatter;

const EVERYWHERE = { min: { x: -Infinity, y: -Infinity }, max: { x: Infinity, y: Infinity } };
const countOf = (liquid) => Liquid.particles(liquid).count;
const assertNear = (value, wanted, by) => assert.ok(Math.abs(value - wanted) <= by, `${value} is not ${wanted}`);

test('a fill has a particle for each square of its area, whatever the outline', () => {
  for (const [path, area] of [
    ['0 0 100 0 100 50 0 50', 5000],
    ['0 0 0 200 200 200 200 0 150 0 150 150 50 150 50 0', 25000],
    ['0 0 200 200 200 0 0 200', 20000],
  ]) {
    const liquid = Liquid.create({ spacing: 2.5 });
    const added = Liquid.fill(liquid, Vertices.fromPath(path));
    assertNear(added * 2.5 ** 2, area, 0.02 * area);
    assert.equal(countOf(liquid), added);
  }
});

test('a fill leaves out solids and liquid, but not sensors or what its filter passes', () => {
  const pool = new Pool({ collisionFilter: { mask: 1 } });
  const solids = pool.add([
    Bodies.circle(40, 40, 25),
    Bodies.fromVertices(130, 50, [Vertices.fromPath('0 0 60 0 60 60 40 60 40 20 0 20')], { angle: 0.4 }),
  ]);
  const ghosts = pool.add([
    Bodies.circle(40, 150, 25, { isSensor: true }),
    Bodies.circle(140, 150, 25, { collisionFilter: { category: 2 } }),
  ]);
  const added = Liquid.fill(pool.liquid, rectangle(0, 0, 200, 200));
  assertNear(added, (200 * 200 - solids[0].area - solids[1].area) / 25, 40);
  const countIn = (bodies) => pool.count((at) => Query.point(bodies, at).length > 0);
  assert.equal(countIn(solids), 0);
  assert.ok(countIn(ghosts) > 140);
  assert.equal(Liquid.fill(pool.liquid, rectangle(1, 121, 150, 70)), 0);
  assert.equal(Liquid.fill(pool.add(Liquid.create({ spacing: 4 })), rectangle(1, 121, 150, 70)), 0);
});

test('a body that is added after a fill, and before its first update, is left out too', () => {
  const tank = new Tank(100, 100).fill(100);
  tank.add(Bodies.rectangle(50, 50, 50, 50, { isStatic: true }));
  tank.run(1);
  assert.equal(countOf(tank.liquid), 300);
});

test('emit, drain and particles keep the order, and reuse their arrays', () => {
  const liquid = Liquid.create();
  for (let i = 0; i < 5; i++) Liquid.emit(liquid, { x: 10 * i, y: 1 }, i ? { x: i, y: 2 } : undefined);
  const { positions } = Liquid.particles(liquid);
  positions[0] = NaN;
  assert.equal(Liquid.particles(liquid).positions, positions);
  assert.equal(Liquid.drain(liquid, { min: { x: 5, y: 0 }, max: { x: 20, y: 1 } }), 2);
  const after = Liquid.particles(liquid);
  assert.equal(after.positions.buffer, positions.buffer);
  assert.deepEqual([after.count, ...after.positions, ...after.velocities], [3, 0, 1, 30, 1, 40, 1, 0, 0, 3, 2, 4, 2]);
});

test('a drop falls by the engine’s gravity and time scale', () => {
  for (const [timeScale, x, y] of [
    [1, 0, 1],
    [0.25, -2, 0.5],
    [3, 0, -1],
    [0, 0, 1],
  ]) {
    const pool = new Pool({}, { gravity: { x, y }, timing: { timeScale } });
    Liquid.emit(pool.liquid, { x: 0, y: 0 });
    const [drop] = particlesOf(pool.run(40).liquid);
    const time = 40 * timeScale;
    assertNear(drop.vy, y * GRAVITY * time, 1e-3);
    assertNear(drop.x, 0.5 * x * GRAVITY * time ** 2, 0.5);
  }
});

test('filters, sensors and one-way sides say what a liquid meets', () => {
  const passes = (floorOptions, options, gravity = 1) => {
    const pool = new Pool(options, { gravity: { y: gravity } });
    pool.add(Bodies.rectangle(0, 30 * gravity, 900, 10, { isStatic: true, ...floorOptions }));
    Liquid.fill(pool.liquid, rectangle(0, -10, 20, 20));
    return pool.run(30).count(({ y }) => y * gravity > 30);
  };
  assert.equal(passes({}), 0);
  assert.equal(passes({ isSensor: true }), 16);
  assert.equal(passes({ collisionFilter: { category: 2 } }, { collisionFilter: { mask: 1 } }), 16);
  assert.equal(passes({ collisionFilter: { mask: 1 } }, { collisionFilter: { category: 2 } }), 16);
  assert.equal(passes({ collisionFilter: { group: -1 } }, { collisionFilter: { group: -1 } }), 16);
  assert.equal(passes({ collisionFilter: { group: 1, mask: 0 } }, { collisionFilter: { group: 1 } }), 0);
  assert.equal(passes({ oneWay: { x: 0, y: -1 } }), 0);
  assert.equal(passes({ oneWay: { x: 0, y: -1 } }, {}, -1), 16);

  const tank = new Tank(50, 200, { collisionFilter: { group: -1 } }).fill(50);
  const other = tank.add(Liquid.create({ collisionFilter: { group: -1 } }));
  Liquid.fill(other, rectangle(0, 95, 50, 50));
  assertNear(tank.run(200).centre(other), tank.centre(), 1.5);
});

test('a liquid moves only while it is in a world, at any depth', () => {
  const pool = new Pool();
  const { world } = pool.engine;
  const inner = pool.add(Composite.create());
  Liquid.emit(pool.liquid, { x: 0, y: 0 });
  const speedAfterStep = () => Math.round(particlesOf(pool.run(1).liquid)[0].vy / GRAVITY);
  assert.equal(speedAfterStep(), 1);
  Composite.move(world, pool.liquid, inner);
  assert.deepEqual([speedAfterStep(), world.liquids.length, pool.liquid.parent === inner], [2, 0, true]);
  Composite.remove(world, pool.liquid, true);
  assert.deepEqual([speedAfterStep(), pool.liquid.parent], [2, null]);
  pool.add([pool.liquid, pool.liquid]);
  Engine.clear(pool.engine);
  assert.equal(speedAfterStep(), 3);
  Composite.clear(world, true);
  assert.equal(speedAfterStep(), 3);
});

test('listeners may pour, drain and remove in the middle of an update', () => {
  const tank = new Tank(100, 100).fill(20, 20);
  const ball = tank.add(Bodies.circle(80, 80, 10));
  Events.on(tank.engine, 'collisionStart', () => {
    assert.equal(Liquid.drain(tank.liquid, EVERYWHERE), 16);
    Liquid.emit(tank.liquid, { x: 50, y: 10 });
    Composite.remove(tank.engine.world, ball);
  });
  assert.equal(countOf(tank.run(30).liquid), 1);
});

test('far from the origin a liquid behaves as it does near it', () => {
  const [near, far] = [0, 5e8].map((at) => {
    const pool = new Pool();
    pool.add(Bodies.rectangle(at, at + 60, 2000, 20, { isStatic: true }));
    Liquid.fill(pool.liquid, rectangle(at, at, 50, 50));
    return mean(particlesOf(pool.run(30).liquid).map(({ x, y }) => Math.hypot(x - at - 25, y - at)));
  });
  assertNear(far, near, 0.5);
});

function harbour() {
  const tank = new Tank(120, 150, { label: 'sea', plugin: { tide: 1 }, render: { fillStyle: 'teal' } }).fill(80, 60);
  const honey = Liquid.create({ viscosity: 0.7, density: 0.0014, spacing: 6, collisionFilter: { group: 3 } });
  tank.add(Composite.add(Composite.create(), honey));
  Liquid.fill(honey, rectangle(80, 100, 30, 50));
  tank.add(Bodies.rectangle(40, 50, 30, 14, { density: 0.0005 })).plugin.sea = tank.liquid;
  return tank;
}

function future(engine) {
  return Array.from({ length: 15 }, (_, step) => {
    Liquid.emit(engine.world.liquids[0], { x: 100, y: 20 + step }, { x: -1, y: 0 });
    return Engine.hash(Engine.update(engine));
  });
}

test('the hash notices one particle', () => {
  const { engine, liquid } = harbour();
  const hashes = new Set([Engine.hash(engine)]);
  for (const velocity of [0, 1e-9]) {
    Liquid.emit(liquid, { x: 5, y: 5 }, { x: velocity, y: 0 });
    hashes.add(Engine.hash(engine));
    Liquid.drain(liquid, { min: { x: 5, y: 5 }, max: { x: 5, y: 5 } });
  }
  assert.equal(hashes.size, 3);
  assert.ok(hashes.has(Engine.hash(engine)));
});

for (const steps of [0, 30]) {
  test(`snapshots and bytes continue bit for bit, after ${steps} updates`, () => {
    const { engine, liquid } = harbour().run(steps);
    Liquid.emit(liquid, { x: 5, y: 5 });
    const [snapshot, bytes] = [Engine.snapshot(engine), Engine.toBytes(engine)];
    const wanted = future(engine);
    assert.deepEqual(future(Engine.fromBytes(bytes)), wanted);
    Object.assign(liquid, { viscosity: 1 }).collisionFilter.mask = 0;
    Composite.remove(engine.world, liquid);
    Composite.add(engine.world, Liquid.create());
    Engine.restore(Engine.update(engine), snapshot);
    assert.deepEqual(future(engine), wanted);
    assert.equal(liquid.parent, engine.world);
  });
}

test('a file holds liquids whole', () => {
  const { engine } = harbour().run(30);
  const text = Engine.serialize(engine);
  const loaded = Engine.deserialize(text);
  assert.equal(JSON.parse(text).version, 2);
  assert.equal(Engine.serialize(loaded), text);
  assert.equal(Engine.hash(loaded), Engine.hash(engine));
  const [sea] = loaded.world.liquids;
  assert.deepEqual([sea.label, sea.plugin, sea.render.fillStyle], ['sea', { tide: 1 }, 'teal']);
  assert.equal(loaded.world.bodies.at(-1).plugin.sea, sea);
  assert.equal(loaded.world.composites[0].liquids[0].viscosity, 0.7);
  for (const each of [engine, loaded]) future(each);
  const centreOf = ({ world }) => mean(particlesOf(world.liquids[0]).map(({ x }) => x));
  assertNear(centreOf(loaded), centreOf(engine), 0.2);

  for (const [change, message] of [
    [{ spacing: 0 }, /liquids\[0]\.spacing must be from 0.5 to 200/],
    [{ positions: [1, 2, 3] }, /liquids\[0]\.positions must be pairs/],
    [{ positions: [1, 'x'] }, /liquids\[0]\.positions\[1] must be a number/],
    [{ velocities: [1, 2] }, /liquids\[0]\.velocities must be an array of \d+ numbers/],
    [{ held: 0 }, /liquids\[0]\.held/],
  ]) {
    const file = JSON.parse(text);
    Object.assign(file.liquids[0], change);
    assert.throws(() => Engine.deserialize(JSON.stringify(file)), message);
  }
});

test('bad arguments get an error that names them, and change nothing', () => {
  const { engine, liquid } = harbour();
  const hash = Engine.hash(engine);
  for (const [call, message] of [
    [() => Liquid.create({ spacing: 0 }), /^RangeError: Liquid.create: options.spacing must be from 0.5 to 200, not 0/],
    [() => Liquid.create({ density: NaN }), /^TypeError: Liquid.create: options.density must be a finite number/],
    [() => Liquid.create({ viscosity: 2 }), /options.viscosity must be from 0 to 1/],
    [() => Liquid.create({ collisionFilter: { mask: NaN } }), /options.collisionFilter.mask/],
    [() => Liquid.create(5), /options must be an object/],
    [() => Liquid.emit(liquid, { x: NaN, y: 0 }), /position.x must be a finite number/],
    [() => Liquid.emit(liquid, { x: 0, y: 0 }, { x: 0, y: Infinity }), /velocity.y/],
    [() => Liquid.emit({ ...liquid }, { x: 0, y: 0 }), /must come from Liquid.create/],
    [() => Liquid.fill(liquid, [...rectangle(0, 0, 50, 50), { x: NaN, y: 0 }]), /vertices\[4].x/],
    [() => Liquid.fill(liquid, []), /3 or more points/],
    [() => Liquid.fill(liquid, rectangle(0, 0, 5005, 5000)), /^RangeError: .* at most 1000000 particles/],
    [() => Liquid.fill(liquid, rectangle(0, 0, 1e9, 1e9)), /^RangeError: .* at most 1000000 particles/],
    [() => Liquid.drain(liquid, { min: { x: NaN, y: 0 }, max: EVERYWHERE.max }), /bounds.min.x must be a number/],
    [() => Liquid.particles(Body.create()), /liquid must be a liquid/],
  ])
    assert.throws(call, message);
  assert.equal(Engine.hash(engine), hash);
  liquid.spacing = NaN;
  assertWarnsOnce(() => Engine.update(engine), /spacing cannot be NaN/);
  assert.equal(liquid.spacing, 5);
});

test('a world holds a million particles, among all its liquids', () => {
  const pool = new Pool();
  assert.equal(Liquid.fill(pool.liquid, rectangle(0, 0, 5000, 5000)), 1e6);
  assert.throws(() => Liquid.emit(pool.add(Liquid.create()), { x: 0, y: -50 }), /at most 1000000 particles/);
});

for (const [count, viscosity = 0] of [[2], [40], [300], [1500], [300, 1], [1000, 1]]) {
  test(`${count} particles of viscosity ${viscosity} emitted on one point spread without exploding`, () => {
    const pool = new Pool({ viscosity }, { gravity: { y: 0 } });
    for (let i = 0; i < count; i++) Liquid.emit(pool.liquid, { x: 7, y: 7 });
    pool.run(160, () =>
      assert.equal(
        pool.count(({ speed }) => !(speed < 6)),
        0,
      ),
    );
    const cells = new Set(particlesOf(pool.liquid).map(({ x, y }) => `${Math.round(x / 2)} ${Math.round(y / 2)}`));
    assert.ok(cells.size > 0.9 * count, `${cells.size} places`);
  });
}

test('a tap that puts several particles on one point in each step does not burst', () => {
  for (const rate of [4, 6, 10]) {
    const tank = new Tank(300, 400);
    tank.run(100, (step) => {
      for (let i = 0; step < 60 && i < rate; i++) Liquid.emit(tank.liquid, { x: 200, y: 350 });
      assert.equal(
        tank.count(({ speed }) => !(speed < 14)),
        0,
      );
    });
  }
});

test('a tap over nothing stops growing, and a long fall on to a floor loses nothing', () => {
  const tap = new Pool();
  tap.run(900, () => Liquid.emit(tap.liquid, { x: 0, y: 0 }));
  assert.ok(countOf(tap.liquid) < 250);
  const shaft = new Tank(100, 20000);
  Liquid.fill(shaft.liquid, rectangle(20, 10, 50, 50));
  assert.deepEqual([countOf(shaft.run(500).liquid), shaft.escaped()], [100, 0]);
});
