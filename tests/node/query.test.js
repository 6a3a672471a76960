import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { Clatter, assertAgrees, testAgainstMatter } from './support/libraries.js';
import { outline, partsOf, plain } from './support/outlines.js';

const { Bodies, Body, Collision, Composite, Engine, Events, Query, Vector, Vertices } = Clatter;
const CUP = outline(0, 0, 20, 0, 20, 100, 120, 100, 120, 0, 140, 0, 140, 120, 0, 120);
const ORIGIN = { x: 0, y: 0 };
const CLOSE = { abs: 1e-6 };

// Overlapping polygons and compounds, labelled by their place in the list.
function clutter({ Bodies, Body }) {
  return Array.from({ length: 60 }, (_, i) => {
    const [x, y] = [(i * 61.803) % 300, (i * 41.421) % 200];
    const options = { label: `${i}`, isStatic: i % 7 === 0, collisionFilter: { group: i % 5 ? 0 : -1 } };
    if (i % 6 < 5) return Bodies.polygon(x, y, 3 + (i % 6), 12 + (i % 17), { ...options, angle: i });
    const parts = [0, 25].map((dx) => Bodies.rectangle(x + dx, y + dx, 30, 14, { label: `${i}+${dx}` }));
    return Body.create({ ...options, parts });
  });
}
const labels = (bodies) => bodies.map((body) => body.label);
const spots = Array.from({ length: 80 }, (_, i) => ({ x: (i * 75.488) % 300, y: (i * 56.984) % 200 }));

testAgainstMatter('Query.point, region, ray and collides', (Matter) => {
  const { Query } = Matter;
  const bodies = clutter(Matter);
  return spots.map((spot, i) => {
    const bounds = { min: spot, max: { x: spot.x + 30, y: spot.y + 20 } };
    return [
      labels(Query.point(bodies, spot)),
      labels(Query.region(bodies, bounds, i % 2 === 0)),
      Query.ray(bodies, spot, spots.at(i - 1), i % 3 ? undefined : 12).map((hit) => [
        hit.body.label,
        hit.parentA.label,
      ]),
      Query.collides(bodies[i % 60], bodies).map((hit) => [hit.bodyA.label, hit.bodyB.label]),
    ];
  });
});

testAgainstMatter(
  'collision records of shallow overlaps',
  ({ Bodies, Collision, SAT }) => {
    const floor = Bodies.rectangle(0, 50, 200, 20);
    const others = [
      Bodies.rectangle(10, 21, 40, 40),
      Bodies.rectangle(110, 21, 40, 40),
      Bodies.rectangle(-20, 85, 40, 40, { angle: 0.6 }),
      Bodies.polygon(-108, 50, 3, 20),
    ];
    return others.map((other) => {
      const { bodyA, bodyB, parentA, parentB, supports, ...rest } = Collision.collides(other, floor);
      const used = plain(supports.slice(0, rest.supportCount)).sort((a, b) => a.x - b.x || a.y - b.y);
      const roles = [bodyA === floor, bodyB === other, parentA === floor, parentB === other];
      return [rest, used, roles, SAT.collides(floor, other).depth];
    });
  },
  CLOSE,
);

testAgainstMatter('Detector and Grid', (Matter) => {
  const { Detector, Engine, Grid } = Matter;
  const bodies = clutter(Matter);
  const detector = Detector.create();
  Detector.setBodies(detector, bodies);
  const collisions = Detector.collisions(detector).map(({ bodyA, bodyB }) => `${bodyA.label} ${bodyB.label}`);
  const grid = Grid.create();
  Grid.update(grid, bodies, Engine.create(), true);
  const neighbours = grid.pairsList.map(([a, b, shared]) => `${a.label} ${b.label} ${shared}`);
  Detector.clear(detector);
  return [collisions, detector, neighbours.sort(), Object.keys(grid.buckets).sort(), bodies[3].region];
});

test('bodies that only touch do not collide, but those in a collisionStart do', () => {
  assert.equal(Collision.collides(Bodies.rectangle(0, 0, 40, 40), Bodies.rectangle(40, 0, 40, 40)), null);
  const engine = Engine.create();
  const falling = [Bodies.circle(0, 0, 20), Bodies.polygon(100, 0, 5, 20), Bodies.capsule(200, 0, 60, 9, { angle: 1 })];
  Composite.add(engine.world, [...falling, Bodies.rectangle(0, 300, 2000, 20, { isStatic: true })]);
  const agreed = [];
  Events.on(engine, 'collisionStart', ({ pairs }) => {
    for (const { bodyA, bodyB } of pairs) agreed.push(Collision.collides(bodyA, bodyB)?.collided);
  });
  for (let i = 0; i < 60; i++) Engine.update(engine, 1000 / 60);
  assert.ok(agreed.length >= 3 && agreed.every(Boolean), `${agreed}`);
});

test('a ray gives the surface of a true circle, the part of a compound, and hits in order', () => {
  const ball = Bodies.circle(100, 3, 5);
  const cup = Bodies.fromVertices(300, 0, CUP);
  const end = { x: 1000, y: 0 };
  const { body, part, ...place } = Query.raycast([cup, ball], ORIGIN, end);
  assert.ok(body === ball && part === ball);
  assertAgrees(place, { point: { x: 96, y: 0 }, normal: { x: -0.8, y: -0.6 }, distance: 96 }, CLOSE);
  const hits = Query.raycastAll([cup, ball], ORIGIN, end);
  assert.ok(hits.length === 2 && hits[1].body === cup && partsOf(cup).includes(hits[1].part));
  assertAgrees(hits[1].distance, 230, CLOSE);
  assertAgrees(Query.raycast([cup], cup.position, end).distance, 50, CLOSE);
  assert.equal(Query.raycast([ball], ball.position, end), null);
  assert.equal(Query.raycast([ball], ORIGIN, ORIGIN), null);
});

test('a filter chooses what can be hit', () => {
  const bodies = [1, 2, 4].map((category) =>
    Bodies.circle(100 * category, 0, 9, { label: `${category}`, collisionFilter: { category, group: -category } }),
  );
  const hit = (filter) => labels(Query.raycastAll(bodies, ORIGIN, { x: 900, y: 0 }, filter).map(({ body }) => body));
  assert.deepEqual([hit(), hit({ mask: 6 }), hit({ group: -2 })].map(String), ['1,2,4', '2,4', '1,4']);
  assert.equal(Query.sweep(bodies, Bodies.circle(0, 0, 5), { x: 900, y: 0 }, { mask: 4 }).body, bodies[2]);
});

test('a resting box can be swept along its floor or off it, but not into it', () => {
  const box = Bodies.rectangle(0, -19.95, 40, 40);
  const bodies = [box, Bodies.rectangle(0, 10, 900, 20), Bodies.rectangle(210, -50, 20, 100)];
  assertAgrees(Query.sweep(bodies, box, { x: 400, y: 0 }).distance, 180, CLOSE);
  assert.equal(Query.sweep(bodies, box, { x: 0, y: -50 }), null);
  assert.equal(Query.sweep(bodies, box, { x: 0, y: 5 }).distance, 0);
});

test('the distance between circles is negative in overlap', () => {
  const gap = (x) => Query.distance(Bodies.circle(0, 0, 30), Bodies.circle(x, 0, 20));
  assertAgrees(gap(80), { distance: 30, pointA: { x: 30, y: 0 }, pointB: { x: 60, y: 0 } }, CLOSE);
  assertAgrees(gap(40), { distance: -10, pointA: { x: 30, y: 0 }, pointB: { x: 20, y: 0 } }, CLOSE);
});

const coordinate = fc.integer({ min: -20000, max: 20000 }).map((n) => n / 100 + 0.00123);
const anyPoint = fc.record({ x: coordinate, y: coordinate }).map((point) => ({ ...point }));
const anyBody = fc.tuple(anyPoint, fc.nat(5), fc.integer({ min: 3, max: 60 }), fc.nat(628));

function make([{ x, y }, kind, size, turn]) {
  const options = { angle: turn / 100 + 0.001 };
  if (kind === 0) return Bodies.circle(x, y, size);
  if (kind === 1) return Bodies.capsule(x, y, 3 * size, size / 2, options);
  if (kind === 2) return Bodies.fromVertices(x, y, CUP, options);
  if (kind === 3) return Bodies.chain(outline(x, y, x + size, y + 9, x + 7, y + 2 * size));
  return Bodies.polygon(x, y, 3 + (turn % 6), size, { ...options, isStatic: kind === 4 });
}

// The distance from a point to a body, worked out from its vertices alone; negative inside.
function gapTo(body, point) {
  const toSegment = (a, b) => {
    const span = Vector.sub(b, a);
    const along = Math.min(1, Math.max(0, Vector.dot(Vector.sub(point, a), span) / Vector.dot(span, span) || 0));
    return Vector.magnitude(Vector.sub(point, Vector.add(a, Vector.mult(span, along))));
  };
  if (body.circleRadius) return toSegment(body.position, body.position) - body.circleRadius;
  if (body.label === 'Capsule Body') {
    const { vertices } = body;
    const half = vertices.length / 2;
    const [a, b] = [0, half].map((i) => Vertices.mean([vertices[i], vertices[i + half - 1]]));
    return toSegment(a, b) - Vector.magnitude(Vector.sub(vertices[0], a));
  }
  const gaps = partsOf(body).map(({ vertices }) => {
    const gap = Math.min(...vertices.map((vertex, i) => toSegment(vertices.at(i - 1), vertex)));
    return Vertices.contains(vertices, point) ? -gap : gap;
  });
  return Math.min(...gaps);
}

test('points and rays agree with brute force', () => {
  const property = fc.property(anyBody, anyPoint, anyPoint, (recipe, start, end) => {
    const body = make(recipe);
    const startGap = gapTo(body, start);
    fc.pre(Math.abs(startGap) > 1e-4);
    assert.equal(Query.point([body], start).length === 1, startGap < 0);
    const hit = Query.raycast([body], start, end);
    if (startGap < 0) return assert.equal(hit, null);
    const heading = Vector.normalise(Vector.sub(end, start));
    const at = (distance) => Vector.add(start, Vector.mult(heading, distance));
    const clear = hit?.distance ?? Vector.magnitude(Vector.sub(end, start));
    // Each step is as long as the gap, so nothing can be stepped over.
    for (let gone = 0, steps = 0; gone < clear - 1e-3; gone += gapTo(body, at(gone))) {
      assert.ok(gapTo(body, at(gone)) > 1e-7);
      if (++steps > 300) break;
    }
    if (!hit) return;
    assertAgrees([hit.point, gapTo(body, hit.point)], [at(hit.distance), 0], CLOSE);
    assert.ok(Vector.dot(hit.normal, heading) <= 0);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('distances lie between the surfaces, and a sweep stops at first touch', () => {
  const property = fc.property(anyBody, anyBody, (first, second) => {
    const [a, b] = [make(first), make(second)];
    const { distance, pointA, pointB } = Query.distance(a, b);
    assertAgrees(Vector.magnitude(Vector.sub(pointA, pointB)), Math.abs(distance), CLOSE);
    if (distance < 1e-3) return;
    assertAgrees([gapTo(a, pointA), gapTo(b, pointB), gapTo(a, pointB)], [0, 0, distance], CLOSE);

    const offset = Vector.mult(Vector.sub(a.position, b.position), 2);
    const hit = Query.sweep([a, b], b, offset);
    const travel = hit ? Vector.mult(Vector.normalise(offset), hit.distance) : offset;
    for (let step = 0; step < 10; step++) {
      assert.ok(Query.distance(a, b).distance > -1e-6);
      Body.translate(b, Vector.div(travel, 10));
    }
    if (hit) assertAgrees([gapTo(a, hit.point), gapTo(b, hit.point)], [0, 0], CLOSE);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

/** Equal, but for rounding in the numbers. */
function assertSame(actual, expected) {
  if (typeof expected === 'number') assert.ok(Math.abs(actual - expected) < 1e-9, `${actual} is not ${expected}`);
  else if (!Array.isArray(expected)) assert.equal(actual, expected);
  else {
    assert.equal(actual.length, expected.length);
    expected.forEach((item, i) => assertSame(actual[i], item));
  }
}

test('an engine gives the same answers as its list of bodies, also between updates', () => {
  const scene = fc.array(anyBody, { minLength: 3, maxLength: 30, size: 'max' });
  const property = fc.property(scene, anyPoint, anyPoint, fc.nat(3), (recipes, start, end, steps) => {
    const engine = Engine.create();
    const made = recipes.map(make);
    Composite.add(engine.world, made.slice(1));
    for (let i = 0; i < steps; i++) Engine.update(engine, 1000 / 60);
    const ids = (bodies) => bodies.map(({ id }) => id).sort();
    const answers = (where) => [
      Query.raycastAll(where, start, end).map((hit) => [hit.part.id, hit.distance]),
      Query.raycast(where, start, end)?.distance,
      Query.sweep(where, made[0], end)?.distance,
      ids(Query.point(where, start)),
      ids(Query.region(where, { min: start, max: { x: Infinity, y: start.y + 50 } })),
      ids(Query.ray(where, start, end, 9).map(({ body }) => body)),
    ];
    assertSame(answers(engine), answers(Composite.allBodies(engine.world)));
    Composite.add(engine.world, made[0]);
    Composite.remove(engine.world, made[1]);
    Body.setPosition(made[2], end);
    assertSame(answers(engine), answers(Composite.allBodies(engine.world)));
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

test('a long list is looked at afresh after a move, a step, a restore or a change of members', () => {
  const bodies = Array.from({ length: 100 }, (_, i) => Bodies.circle(100 * i, 0, 10));
  const engine = Engine.create();
  Composite.add(engine.world, bodies);
  const snapshot = Engine.snapshot(engine);
  const changes = [
    () => {},
    () => Body.translate(bodies[7], { x: 0, y: 500 }),
    () => Array.from({ length: 40 }, () => Engine.update(engine, 1000 / 60)),
    () => Engine.restore(engine, snapshot),
    () => bodies.splice(3, 1),
    () => (bodies[7] = Bodies.circle(-900, 0, 10)),
  ];
  for (const change of changes) {
    change();
    assert.ok(Query.point(bodies, bodies[7].position)[0] === bodies[7]);
  }
});

test('a compound that stands on a round part collides with its floor', () => {
  const player = Body.create({ parts: [Bodies.rectangle(0, -40, 20, 40), Bodies.circle(0, -11.99, 12)] });
  const floor = Bodies.rectangle(0, 20, 400, 40);
  assertAgrees(Query.collides(player, [floor])[0].depth, 0.01, CLOSE);
  assertAgrees(Collision.collides(floor, player).depth, 0.01, CLOSE);
});

test('mistakes are named', () => {
  const ball = Bodies.circle(0, 0, 5);
  assert.throws(() => Query.point([ball, null], ORIGIN), /Query.point: bodies\[1\] must be a body, not null/);
  assert.throws(() => Query.ray(null, ORIGIN, ORIGIN), /Query.ray: bodies must be an array/);
  assert.throws(() => Query.raycast([ball], ORIGIN, { x: NaN, y: 0 }), /Query.raycast: end.x .* NaN/);
  assert.throws(() => Query.raycast([ball], ORIGIN, ORIGIN, { mask: 'all' }), /filter.mask .* "all"/);
  assert.throws(() => Query.region([ball], { min: ORIGIN, max: null }), /Query.region: bounds.max .* null/);
});

testAgainstMatter('a figure that walks into a wall collides with it, as does a sensor flush with its side', (Matter) =>
  [0.5, 1, 2, 4].map((speed) => {
    const figure = Matter.Bodies.rectangle(-7.3, 0, 50, 50, { inertia: Infinity });
    const feeler = Matter.Bodies.rectangle(12.7, 0, 10, 10, { isSensor: true, inertia: Infinity });
    const wall = Matter.Bodies.rectangle(75, 0, 100, 300, { isStatic: true });
    const flush = Matter.Bodies.rectangle(75, 175, 100, 50, { isStatic: true });
    const pin = Matter.Constraint.create({ bodyA: figure, bodyB: feeler, pointA: { x: 20, y: 0 }, stiffness: 1 });
    const engine = Matter.Engine.create({ gravity: { y: 0 } });
    Matter.Composite.add(engine.world, [figure, feeler, wall, flush, pin]);
    for (let i = 0; i < 30; i++) {
      Matter.Body.setVelocity(figure, { x: speed, y: 0 });
      Matter.Engine.update(engine, 1000 / 60);
    }
    const seen = [figure, feeler, flush].map((body) => Boolean(Matter.Collision.collides(body, wall)));
    return [...seen, Matter.Query.collides(figure, [wall, flush]).length];
  }),
);
