// Queries on an engine: they see every edit at once, agree with a list, and never alter a step.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SHAPES, UP, block, near, randomOf, range } from './support/characters.js';
import { Clatter } from './support/libraries.js';

const { Bodies, Body, Composite, Engine, Events, Query } = Clatter;

const at = (x, y) => ({ x, y });

function engineOf(bodies) {
  const engine = Engine.create();
  Composite.add(engine.world, bodies);
  return engine;
}

/** Runs a check on the list, on a new engine, and on one that has had an update. */
function everywhere(bodies, check) {
  check(bodies);
  const engine = engineOf(bodies);
  check(engine);
  Engine.update(engine, 0);
  check(engine);
}

function anyBody(random) {
  const [x, y, size] = [random(0, 600), random(0, 600), random(5, 30)];
  const options = { isStatic: random(0, 1) < 0.5, isSensor: random(0, 1) < 0.1, angle: random(0, 3) };
  const makers = [
    () => Bodies.circle(x, y, size, options),
    () => Bodies.rectangle(x, y, size * random(1, 12), size, options),
    () => Bodies.capsule(x, y, 3 * size, size / 2, options),
    () => Body.create({ ...options, parts: [Bodies.circle(x, y, size), Bodies.polygon(x + 40, y, 5, size)] }),
  ];
  return makers[Math.floor(random(0, 4))]();
}

/** Plays a seeded story of edits, updates and rollbacks, with `ask` after each and in listeners. Gives its hashes. */
function story(seed, ask) {
  const random = randomOf(seed);
  const inner = Composite.create();
  const engine = engineOf([...range(50, () => anyBody(random)), inner]);
  engine.enableSleeping = seed % 2 === 0;
  engine.gravity.y = seed % 3 === 0 ? 0 : 1;
  const { world } = engine;
  const pick = () => Composite.allBodies(world).at(Math.floor(random(0, Composite.allBodies(world).length)));
  const spot = () => at(random(0, 600), random(0, 600));
  const filters = range(5, () => pick().collisionFilter);
  const removed = [];
  let snapshot = Engine.snapshot(engine);
  const edits = [
    () => Composite.add(random(0, 1) < 0.5 ? world : inner, anyBody(random)),
    () => Composite.remove(world, (removed[0] = pick()), true),
    () => Composite.add(world, removed.splice(0)),
    () => world.bodies.push(anyBody(random)),
    () => world.bodies.splice(3, 1),
    () => Body.setPosition(pick(), spot(), random(0, 1) < 0.3),
    () => Body.rotate(pick(), 1),
    () => Body.scale(pick(), 1.3, 1.3),
    () => Body.setVelocity(pick(), at(random(-40, 40), random(-40, 40))),
    () => Body.setStatic(pick(), random(0, 1) < 0.5),
    () => (pick().isSensor = random(0, 1) < 0.5),
    () => (filters[Math.floor(random(0, 5))].category ^= 3),
    () => (pick().collisionFilter.category ^= 3),
  ];
  const edit = () => edits[Math.floor(random(0, edits.length))]();
  Events.on(engine, 'collisionStart', () => {
    if (random(0, 1) < 0.3) edit();
    ask(engine);
  });
  return range(120, () => {
    const luck = random(0, 1);
    if (luck < 0.3) range(luck < 0.02 ? 70 : 1, () => Engine.update(engine));
    else if (luck < 0.34) snapshot = Engine.snapshot(engine);
    else if (luck < 0.38) Engine.restore(engine, snapshot);
    else edit();
    ask(engine);
    return luck < 0.3 ? Engine.hash(engine) : 0;
  });
}

test('through any edits and rollbacks, an engine answers as its list does, and steps as if never asked', () => {
  let hits = 0;
  for (let seed = 1; seed <= Number(process.env.SEEDS ?? 8); seed++) {
    const random = randomOf(1e4 + seed);
    const ask = (engine) => {
      const [start, end] = range(2, () => at(random(-50, 650), random(-50, 650)));
      const filter = [undefined, { mask: 1 }, { sensors: false }][Math.floor(random(0, 3))];
      const probe = Bodies.circle(start.x, start.y, 9);
      const ids = (bodies) => bodies.map(({ id }) => id).sort();
      const brief = (hit) => hit && [hit.body.id, hit.part.id, Math.round(1e4 * hit.distance)];
      const answers = (where) => [
        Query.raycastAll(where, start, end, filter).map(brief),
        brief(Query.raycast(where, start, end, filter)),
        brief(Query.sweep(where, probe, at(end.x - start.x, end.y - start.y), filter)),
        ids(Query.point(where, end)),
        ids(Query.region(where, { min: start, max: at(start.x + 150, start.y + 150) })),
      ];
      const found = answers(engine);
      assert.deepEqual(found, answers([...new Set(Composite.allBodies(engine.world))]), `seed ${seed}`);
      hits += found[0].length;
    };
    assert.deepEqual(
      story(seed, ask),
      story(seed, () => {}),
      `seed ${seed}`,
    );
  }
  assert.ok(hits > 1000);
});

test('an engine sees a body that another engine moves', () => {
  for (const isStepped of [false, true]) {
    const ball = Bodies.circle(0, 0, 10);
    const [watcher, mover] = [engineOf([ball]), engineOf([ball])];
    if (isStepped) Engine.update(watcher);
    for (let i = 0; i < 5; i++) {
      near(Query.raycast(watcher, at(-50, ball.position.y), at(50, ball.position.y)).distance, 40, 1e-9);
      range(20, () => Engine.update(mover));
    }
  }
});

test('a filter leaves out sensors, and the bodies that its test refuses', () => {
  const parts = [block(40, -10, 50, 10, { isSensor: true }), block(60, -10, 70, 10)];
  const bodies = [
    block(20, -10, 30, 10, { isSensor: true, label: 'mist' }),
    Body.create({ isStatic: true, parts, label: 'guard' }),
    block(80, -10, 90, 10, { label: 'wall' }),
  ];
  const probe = Bodies.circle(0, 0, 5);
  const isWall = (body) => assert.ok(bodies.includes(body)) ?? body.label === 'wall';
  const cases = [
    [{}, 20, 3],
    [{ sensors: false }, 60, 2],
    [{ test: isWall }, 80, 1],
    [{ test: () => false }, NaN, 0],
  ];
  everywhere(bodies, (where) => {
    for (const [filter, distance, count] of cases) {
      assert.equal(Query.raycast(where, at(0, 0), at(200, 0), filter)?.distance ?? NaN, distance);
      assert.equal(Query.sweep(where, probe, at(200, 0), filter)?.distance ?? NaN, distance - 5);
      assert.equal(Query.raycastAll(where, at(0, 0), at(200, 0), filter).length, count);
    }
  });
});

test('a test may itself make queries', () => {
  const bodies = range(5, (i) => block(20 + 20 * i, -10, 30 + 20 * i, 10));
  everywhere([...bodies, block(82, -40, 88, -30)], (where) => {
    const filter = { test: ({ position }) => Query.raycast(where, position, at(position.x, -99)) };
    assert.ok(Query.raycast(where, at(0, 0), at(200, 0), filter).body === bodies[3]);
    assert.ok(Query.sweep(where, Bodies.circle(0, 0, 5), at(200, 0), filter).body === bodies[3]);
  });
});

test('a body that rests on tiles is swept over their seams, as far as a kerb', () => {
  for (const make of Object.values(SHAPES)) {
    for (const depth of [0, 0.02, 0.5]) {
      const kerb = block(400, -15, 420, 0);
      everywhere([...range(20, (i) => block(31.7 * i, 0, 31.7 * (i + 1), 32)), kerb], (where) => {
        const hit = Query.sweep(where, make(30, depth), at(500, 0));
        assert.ok(hit.body === kerb);
        near(hit.distance, 358, 0.01);
        assert.deepEqual(Query.sweep(where, make(31.7 * 3, depth), at(3, 4)).normal, UP);
      });
    }
  }
});

test('a sweep stops on a one-way platform where a moving body does', () => {
  const compound = (x, y) => Body.create({ parts: [Bodies.rectangle(x, y - 10, 20, 20), Bodies.circle(x, y - 40, 8)] });
  const shelves = [
    () => [block(-100, 0, 100, 10, { oneWay: UP })],
    () => range(10, (i) => block(20 * i - 100, 0, 20 * i - 80, 10, { oneWay: UP })),
  ];
  // Where its feet start, and its move.
  const trips = [
    [3, -30, 0, 90],
    [3, -30, 40, 90],
    [3, 90, 0, -150],
    [3, 6, 0, 90],
    [3, 25, 0, 90],
    [3, 0.3, 0, 90],
    [-150, 8, 300, 0],
    [-50, 6, 100, 50],
    [-150, -10, 90, 50],
  ];
  for (const [kind, make] of Object.entries({ ...SHAPES, compound })) {
    for (const shelf of shelves) {
      for (const [x, y, dx, dy] of trips) {
        const body = make(x, y, { isKinematic: false });
        const engine = engineOf([...shelf(), body]);
        const hit = Query.sweep(engine, body, at(dx, dy));
        engine.gravity.y = body.frictionAir = 0;
        Body.setVelocity(body, at(dx / 30, dy / 30));
        range(30, () => Engine.update(engine));
        const wasStopped = Math.hypot(body.velocity.x - dx / 30, body.velocity.y - dy / 30) > 0.01;
        assert.equal(hit !== null, wasStopped, `a ${kind} from ${x}, ${y} by ${dx}, ${dy}`);
      }
    }
  }
});

test('the distance between compounds is the least between their parts', () => {
  const random = randomOf(99991);
  for (let i = 0; i < 20; i++) {
    const make = (left) =>
      range(12, () => Bodies.polygon(left + random(0, 200), random(0, 200), 3 + (i % 4), random(3, 15)));
    const [a, b] = [make(0), make(10 * i)];
    const least = Math.min(...a.flatMap((one) => b.map((other) => Query.distance(one, other).distance)));
    near(Query.distance(Body.create({ parts: a }), Body.create({ parts: b })).distance, least, 1e-9);
  }
});
