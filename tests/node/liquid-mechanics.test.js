// Liquids against mechanics. Each law is tried in two or more unlike scenes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Clatter } from './support/libraries.js';
import { GRAVITY, Pool, Tank, mean, particlesOf, rectangle } from './support/tanks.js';

const { Bodies, Body, Constraint, Joint, Liquid, Sleeping, Vector, Vertices } = Clatter;

const between = (value, low, high, what = 'it') =>
  assert.ok(value >= low && value <= high, `${what} is ${value}, and should be from ${low} to ${high}`);

for (const [spacing, gravity, delta] of [
  [5, 1, undefined],
  [3.75, 1, undefined],
  [9, 2.5, 1000 / 144],
]) {
  test(`water 50 particles deep keeps its volume, at spacing ${spacing} and gravity ${gravity}`, () => {
    const depth = 50 * spacing;
    const tank = new Tank(20 * spacing, depth + 50, { spacing }, { gravity: { y: gravity } }).fill(depth);
    const centres = [];
    tank.run(240, undefined, delta).run(90, () => centres.push(tank.centre()), delta);
    between((2 * mean(centres)) / depth, 0.95, 1);
  });
}

for (const [rows, updatesAStep] of [
  [160, 1],
  [100, 3],
]) {
  test(`water ${rows} particles deep does not boil, at ${60 * updatesAStep} Hz`, () => {
    const spacing = 3.75;
    const tank = new Tank(40 * spacing, 3000, { spacing }).fill(rows * spacing);
    tank.run(60 * updatesAStep, undefined, 1000 / 60 / updatesAStep);
    // It still bounces on its own compression, but only up and down.
    between(Math.sqrt(mean(particlesOf(tank.liquid).map(({ vx }) => vx ** 2))), 0, 0.5, 'its speed sideways');
  });
}

for (const [width, spacing, damWidth] of [
  [300, 5, 70],
  [500, 9, 200],
]) {
  test(`a dam break in a tank ${width} px wide comes level and calm`, () => {
    const tank = new Tank(width, 400, { spacing }).fill(35 * spacing, damWidth);
    tank.run(30);
    between(tank.rmsSpeed(), 2, Math.sqrt(2 * GRAVITY * 35 * spacing), 'its speed at first');
    tank.run(720);
    const depth = (Liquid.particles(tank.liquid).count * spacing ** 2) / width;
    for (const top of tank.surface()) between(400 - top, depth - spacing, depth + spacing, 'a depth');
    between(tank.rmsSpeed(), 0, 0.15, 'its speed');
    assert.equal(tank.escaped(), 0);
  });
}

test('a wave rocks with the period that its depth gives it', () => {
  for (const [width, depth] of [
    [200, 60],
    [400, 50],
  ]) {
    const tank = new Tank(width, 200, { damping: 0 });
    Liquid.fill(tank.liquid, Vertices.fromPath(`0 ${188 - depth} ${width} ${212 - depth} ${width} 200 0 200`));
    const crossings = [];
    let last = -1;
    tank.run(330, (step) => {
      const side = Math.sign(mean(particlesOf(tank.liquid).map(({ x }) => x)) - width / 2);
      if (side !== last) crossings.push(step);
      last = side;
    });
    const k = Math.PI / width;
    between((crossings[2] - crossings[0]) / ((2 * Math.PI) / Math.sqrt(GRAVITY * k * Math.tanh(k * depth))), 0.9, 1.1);
  }
});

for (const [width, height, options] of [
  [60, 40, {}],
  [90, 50, { spacing: 8, density: 0.004 }],
]) {
  test(`a box of ${width} by ${height} floats as deep as its density says`, () => {
    for (const share of [0.25, 0.5, 0.75]) {
      const tank = new Tank(2.5 * width, 200, options).fill(80);
      const density = share * tank.liquid.density;
      const box = tank.add(Bodies.rectangle(tank.width / 2, 115 - height / 2, width, height, { density }));
      Body.setInertia(box, Infinity);
      const shares = [];
      tank.run(300).run(60, () => {
        const level = mean(tank.surface((x) => Math.abs(x - box.position.x) > width / 2 + 10));
        shares.push((box.position.y + height / 2 - level) / height);
      });
      between(mean(shares), share - 0.05, share + 0.05);
    }
  });
}

for (const [name, make] of Object.entries({
  box: (x, y, options) => Bodies.rectangle(x, y, 40, 40, options),
  ball: (x, y, options) => Bodies.circle(x, y, 20, options),
})) {
  test(`a ${name} of 1.1 times the density sinks to the bottom, and one of 0.9 rises to the top`, () => {
    const tank = new Tank(200, 200);
    const [heavy, light] = tank.add([make(50, 60, { density: 0.0011 }), make(150, 150, { density: 0.0009 })]);
    tank.fill(120).run(600);
    between(heavy.position.y, 165, 181, 'the heavy one');
    between(light.position.y - mean(tank.surface()), 0, 20, 'the light one, below the surface,');
  });
}

test('a cork leaves the bottom when it is flooded, from a slab or from tiles', () => {
  for (const tiles of [1, 12]) {
    const tank = new Tank(180, 220);
    const size = 180 / tiles;
    for (let i = 0; i < tiles; i++) tank.add(Bodies.rectangle((i + 0.5) * size, 210, size, 20, { isStatic: true }));
    const cork = tank.add(Bodies.rectangle(90, 182, 40, 36, { density: 0.0004 }));
    tank.run(5).fill(120).run(200);
    between(cork.position.y, 80, 115);
  }
});

for (const [width, height, share] of [
  [140, 10, 0.5],
  [40, 40, 0.9],
]) {
  test(`a ${width} by ${height} body of ${share} times the density does not stick to the floor`, () => {
    const tank = new Tank(200, 200);
    const body = tank.add(Bodies.rectangle(100, 200 - height / 2, width, height, { density: share * 0.001 }));
    tank.run(5).fill(150).run(300);
    between(200 - height / 2 - body.position.y, 30, 150, 'its rise');
  });
}

test('a box of 1.1 times the density goes on to within a particle of the floor, under deep water', () => {
  const tank = new Tank(120, 300);
  const box = tank.add(Bodies.rectangle(60, 250, 60, 40, { density: 0.0011 }));
  tank.fill(250).run(450);
  between(280 - box.position.y, -0.1, 7.5, 'its gap');
});

test('a sunken crate stays on a gentle slope, unless it has no friction', () => {
  const [rough, smooth] = [0.1, 0].map((friction) => {
    const tank = new Tank(200, 200);
    tank.add(Bodies.rectangle(100, 180, 300, 4, { isStatic: true, angle: 0.15 }));
    const crate = tank.add(Bodies.rectangle(50, 135, 50, 30, { density: 0.003, friction }));
    Liquid.fill(tank.liquid, Vertices.fromPath('0 90 200 90 200 193 0 163'));
    tank.run(60);
    const { x } = crate.position;
    tank.run(200);
    return crate.position.x - x;
  });
  between(rough, -1, 1, 'the slide with friction');
  between(smooth, 30, 150, 'the slide without');
});

test('scenery that collides with nothing is no floor to a sinking stone', () => {
  const [plain, decorated] = [[], [100, 120, 140]].map((shelves) => {
    const tank = new Tank(120, 200);
    const stone = tank.add(Bodies.rectangle(60, 70, 50, 20, { density: 0.002 }));
    for (const y of shelves)
      tank.add(Bodies.rectangle(60, y, 120, 4, { isStatic: true, collisionFilter: { mask: 0 } }));
    tank.fill(170).run(70);
    return stone.position.y;
  });
  between(decorated - plain, -1, 1, 'the difference');
});

test('a lid that is dry underneath gets no lift from the water on it', () => {
  const tank = new Tank(60, 200);
  const lid = tank.add(Bodies.rectangle(30, 180, 59.6, 10, { density: 0.0002, friction: 0 }));
  Liquid.fill(tank.liquid, rectangle(0, 75, 60, 100));
  tank.run(20);
  between(lid.position.y, 194, 195.5);
});

test('water 600 particles deep does not collapse', () => {
  const tank = new Tank(20, 3100).fill(3000).run(250);
  between(tank.centre() / 1500, 0.65, 0.9);
});

test('water that hits the floor at 50 px a step gets its volume back', () => {
  const tank = new Tank(50, 600);
  for (let i = 0; i < 500; i++)
    Liquid.emit(tank.liquid, { x: 2.5 + 5 * (i % 10), y: 200 + 5 * Math.floor(i / 10) }, { x: 0, y: 50 });
  between(tank.run(400).centre() / 125, 0.93, 1);
});

test('a raft of crates comes to rest', () => {
  const tank = new Tank(200, 300);
  for (let i = 0; i < 20; i++)
    tank.add(Bodies.rectangle(40 + 24 * (i % 5), 180 - 24 * Math.floor(i / 5), 24, 24, { density: 0.0005 }));
  const speeds = [];
  tank.fill(100).run(350);
  tank.run(100, () => speeds.push(tank.rmsSpeed()));
  between(mean(speeds), 0, 0.25);
});

test('a beach ball of a hundredth of the density rests on the surface', () => {
  const tank = new Tank(150, 200).fill(60);
  const ball = tank.add(Bodies.circle(75, 80, 25, { density: 1e-5 }));
  tank.run(400);
  between(ball.position.y + 25 - mean(tank.surface()), -3, 6);
  between(ball.speed, 0, 0.2);
});

const HULLS = {
  'a boat of 2 px planks': () =>
    Body.create({
      parts: [Bodies.rectangle(130, 139, 120, 2), ...[71, 189].map((x) => Bodies.rectangle(x, 120, 2, 40))],
    }),
  'a boat from one concave outline': () =>
    Bodies.fromVertices(130, 124, [Vertices.fromPath('0 0 5 0 18 35 112 35 125 0 130 0 116 40 14 40')]),
};
for (const [name, make] of Object.entries(HULLS)) {
  test(`${name} carries cargo until it is swamped`, () => {
    const tank = new Tank(260, 260, { spacing: 6 });
    const boat = tank.add(make());
    Body.setDensity(boat, 0.0012);
    tank.fill(114).run(60);
    const cargo = tank.add(Bodies.rectangle(boat.position.x, boat.position.y - 10, 70, 16, { density: 0.001 }));
    const shipped = () =>
      tank.count(
        (at) => Math.abs(at.x - boat.position.x) < 45 && at.y < boat.bounds.max.y - 5 && at.y > boat.bounds.min.y,
      );
    const draught = () => boat.bounds.max.y - mean(tank.surface((x) => Math.abs(x - boat.position.x) > 75));
    for (const mass of [1.1, 2.2]) {
      Body.setMass(cargo, mass);
      const draughts = [];
      tank.run(100).run(100, () => draughts.push(draught()));
      assert.equal(shipped(), 0);
      between(mean(draughts) / ((boat.mass + mass) / 0.001 / 115), 0.85, 1.15, 'its draught over the ideal');
    }
    Body.setMass(cargo, 6);
    tank.run(300);
    assert.ok(shipped() > 10 && draught() > 80, `it has ${shipped()} particles aboard, at ${draught()} px`);
  });
}

for (const [side, hinged] of [
  [1, (bodyB) => Joint.hinge({ bodyB, point: { x: 0, y: 0 } })],
  [-1, (bodyB) => Constraint.create({ bodyB, pointA: { x: 0, y: 0 }, length: 0 })],
]) {
  test(`a stream on the ${side > 0 ? 'right' : 'left'} turns a hinged wheel that way`, () => {
    const pool = new Pool();
    const blades = [0, 1, 2, 3].map((i) => Bodies.rectangle(0, 0, 140, side > 0 ? 8 : 2, { angle: (i * Math.PI) / 4 }));
    const wheel = pool.add(Body.create({ parts: blades }));
    pool.add(hinged(wheel));
    pool.run(300, () => {
      for (const x of [45, 50, 55]) Liquid.emit(pool.liquid, { x: side * x, y: -110 }, { x: 0, y: 5 });
      Liquid.drain(pool.liquid, { min: { x: -Infinity, y: 120 }, max: { x: Infinity, y: Infinity } });
    });
    // No faster than the water that drives it.
    between(side * wheel.angularVelocity * 50, 1.5, Math.sqrt(25 + 2 * GRAVITY * 180));
    between(Vector.magnitude(wheel.position), 0, 0.5, 'its centre');
  });
}

const PISTONS = {
  static: [{ isStatic: true }, (wall, x) => Body.translate(wall, { x, y: 0 })],
  'gliding static': [{ isStatic: true }, (wall, x) => Body.translate(wall, { x, y: 0 }, true)],
  kinematic: [{ isKinematic: true }, (wall, x) => Body.setVelocity(wall, { x, y: 0 })],
  'light dynamic': [{ friction: 0, inertia: Infinity }, (wall, x) => Body.setVelocity(wall, { x, y: 0 })],
  'heavy dynamic': [{ friction: 0, inertia: Infinity, density: 1 }, (wall, x) => Body.setVelocity(wall, { x, y: 0 })],
};
for (const [name, [options, move]] of Object.entries(PISTONS)) {
  test(`nothing passes a ${name} wall of 2 px at 10 px a step, as a piston or as a cup`, () => {
    const tank = new Tank(400, 300).fill(60, 200);
    const wall = tank.add(Bodies.rectangle(202, 150.25, 2, 299.5, options));
    tank.run(1).run(100, (step) => {
      assert.equal(tank.count(({ x }) => x > wall.position.x) + tank.escaped(), 0, `in step ${step}`);
      move(wall, (step + 5) % 20 < 10 ? -10 : 10);
    });

    const pool = new Pool({ spacing: 3 }, { gravity: { x: 0.3, y: 0 } });
    const sides = [0, 1, 2, 3, 4].map((i) => {
      const { x, y } = Vector.rotate({ x: 40, y: 0 }, (i * 2 * Math.PI) / 5);
      return Bodies.rectangle(x, y, 2, 60, { angle: (i * 2 * Math.PI) / 5 });
    });
    const cup = pool.add(Body.create({ parts: sides, ...options }));
    const count = Liquid.fill(pool.liquid, rectangle(-25, -20, 50, 40));
    pool.run(1).run(80, (step) => move(cup, step % 16 < 8 ? 10 : -10));
    assert.equal(
      pool.count((at) => Vector.magnitude(Vector.sub(at, cup.position)) < 49),
      count,
    );
  });
}

test('a light gate on pins holds water still', () => {
  const tank = new Tank(200, 200).fill(150, 100);
  const gate = tank.add(Bodies.rectangle(101, 110, 2, 179));
  for (const y of [-80, 80])
    tank.add(Constraint.create({ bodyB: gate, pointB: { x: 0, y }, pointA: { x: 101, y: 110 + y }, length: 0 }));
  tank.run(360);
  between(tank.rmsSpeed(), 0, 0.15);
  assert.equal(
    tank.count(({ x }) => x > 101),
    0,
  );
});

test('tiles and chains hold liquid, and it slides along them as along a slab', () => {
  const FLOORS = {
    slab: () => Bodies.rectangle(300, 108, 1200, 16, { isStatic: true }),
    tiles: () => Array.from({ length: 75 }, (_, i) => Bodies.rectangle(16 * i - 292, 108, 16, 16, { isStatic: true })),
    strips: () => Array.from({ length: 150 }, (_, i) => Bodies.rectangle(8 * i - 296, 101, 8, 2, { isStatic: true })),
    chain: () => Bodies.chain(Array.from({ length: 61 }, (_, i) => ({ x: 20 * i - 300, y: 100 }))),
  };
  const travels = Object.entries(FLOORS).map(([name, make]) => {
    const pool = new Pool({}, { gravity: { x: 0.4, y: 1 } });
    pool.add(make());
    Liquid.fill(pool.liquid, rectangle(0, 0, 60, 100));
    assert.equal(
      pool.run(70).count(({ y }) => y > 100),
      0,
      name,
    );
    return mean(particlesOf(pool.liquid).map(({ x }) => x));
  });
  between(travels[0], 200, 30 + 0.5 * 0.4 * GRAVITY * 70 ** 2);
  for (const travel of travels) between(travel / travels[0], 0.97, 1.03);
});

test('a jet at top speed stays in a sharp wedge', () => {
  const pool = new Pool();
  pool.add([-1, 1].map((side) => Bodies.rectangle(side * 25, 0, 2, 260, { isStatic: true, angle: side * 0.2 })));
  pool.add(Bodies.rectangle(0, -120, 110, 2, { isStatic: true }));
  pool.run(100, (step) => step < 60 && Liquid.emit(pool.liquid, { x: (step % 5) - 2, y: -100 }, { x: 0, y: 60 }));
  assert.equal(
    pool.count(({ x, y }) => y > -100 && Math.abs(x) > 25 - y * Math.tan(0.2)),
    0,
  );
});

test('the more viscous a liquid, the slower it slumps and the slower a stone sinks in it', () => {
  const [fronts, falls] = [[], []];
  for (const viscosity of [0, 0.1, 0.4, 1]) {
    const heap = new Tank(600, 100, { viscosity }).fill(60, 60).run(100);
    fronts.push(Math.max(...particlesOf(heap.liquid).map(({ x }) => x)));
    const jar = new Tank(100, 200, { viscosity, spacing: 6 });
    const stone = jar.add(Bodies.circle(50, 70, 15, { density: 0.003 }));
    jar.fill(150).run(45);
    falls.push(stone.position.y - 70);
  }
  for (const values of [fronts, falls]) {
    for (let i = 1; i < 4; i++) assert.ok(values[i] < 0.92 * values[i - 1], String(values));
    assert.ok(values[3] < values[0] / 3, String(values));
  }
});

for (const oilOptions of [{ density: 0.0008 }, { density: 0.0005, spacing: 7, viscosity: 0.05 }]) {
  test(`oil of density ${oilOptions.density} comes up through water`, () => {
    const tank = new Tank(105, 200);
    const oil = tank.add(Liquid.create(oilOptions));
    Liquid.fill(oil, Vertices.fromPath('0 130 105 160 105 200 0 200'));
    tank.fill(110).run(500);
    assert.ok(tank.centre(oil) > tank.centre() + 40, `oil at ${tank.centre(oil)}, water at ${tank.centre()}`);
    between(tank.rmsSpeed(), 0, 0.3);
  });
}

test('sleeping bodies wake when liquid reaches them, and no sooner', () => {
  const tank = new Tank(600, 200, {}, { enableSleeping: true });
  const pile = tank.add([190, 170].map((y) => Bodies.rectangle(300, y, 20, 20, { density: 0.0003 })));
  const held = tank.add(Bodies.circle(500, 190, 10));
  Sleeping.set(held, true);
  tank.run(100).fill(100, 80).run(10);
  assert.ok([...pile, held].every(({ isSleeping }) => isSleeping));
  tank.run(120);
  assert.ok([...pile, held].every(({ isSleeping }) => !isSleeping));
  assert.ok(pile[0].position.x > 320);
});

test('a blob gives a body the momentum that it loses', () => {
  for (const body of [Bodies.rectangle(100, 25, 30, 90), Bodies.circle(100, 35, 30)]) {
    const pool = new Pool({}, { gravity: { y: 0 } });
    pool.add(Object.assign(body, { frictionAir: 0 }));
    for (let i = 0; i < 100; i++)
      Liquid.emit(pool.liquid, { x: 5 * (i % 10), y: 5 * Math.floor(i / 10) }, { x: 4, y: 0 });
    pool.run(40);
    const flowing = 100 * 0.025 * mean(particlesOf(pool.liquid).map(({ vx }) => vx));
    assert.ok(body.velocity.x > 0.8);
    between((flowing + body.mass * body.velocity.x) / 10, 0.95, 1.05);
  }
});
