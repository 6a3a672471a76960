// Bodies.slice, against the laws of mechanics and of area.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { near, range } from './support/characters.js';
import { Clatter } from './support/libraries.js';

const { Bodies, Body, Composite, Engine, Query, Vector, Vertices } = Clatter;

const at = (x, y) => ({ x, y });
const sum = (bodies, measure) => bodies.reduce((total, body) => total + measure(body), 0);
const areas = (pieces) => pieces.map(({ area }) => Math.round(area)).sort((a, b) => a - b);

/** A body that lies where its outline is drawn. */
function drawn(vertices, options) {
  const { x, y } = Vertices.centre(vertices);
  return Bodies.fromVertices(x, y, vertices, options, false, 0, 0, 0);
}
const cup = (options) => drawn(Vertices.fromPath('0 0 20 0 20 80 80 80 80 0 100 0 100 100 0 100'), options);

/** Matter.js's inertia is 4 times the true one. */
const angularMomentum = (body, about) =>
  (body.inertia / 4) * body.angularVelocity + body.mass * Vector.cross(Vector.sub(body.position, about), body.velocity);

test('a box falls into two boxes, and is itself left as it was, in its world', () => {
  const engine = Engine.create();
  const box = Bodies.rectangle(50, 20, 100, 40);
  Composite.add(engine.world, box);
  const pieces = Bodies.slice(box, at(30, -10), at(30, 90)).sort((a, b) => a.area - b.area);
  assert.deepEqual(areas(pieces), [1200, 2800]);
  near(pieces[0].position.x, 15, 1e-9);
  near(pieces[1].bounds.min.x, 30, 1e-9);
  assert.deepEqual([engine.world.bodies.length, box.area, box.vertices.length], [1, 4000, 4]);
});

test('a cut that misses, grazes or stops short gives nothing', () => {
  const box = Bodies.rectangle(50, 20, 100, 40);
  const cuts = [
    [0, -5, 100, -6],
    [-10, 0, 110, 0],
    [-10, 10, 10, -10],
    [30, -50, 30, -1],
    [30, 9, 30, 9],
  ];
  for (const [x0, y0, x1, y1] of cuts) assert.deepEqual(Bodies.slice(box, at(x0, y0), at(x1, y1)), []);
  assert.deepEqual(Bodies.slice(cup(), at(50, -10), at(50, 70)), []);
});

test('a concave body gives each connected piece, and only the arms that the cut reaches', () => {
  assert.deepEqual(areas(Bodies.slice(cup(), at(-10, 40), at(110, 40))), [800, 800, 3600]);
  assert.deepEqual(areas(Bodies.slice(cup(), at(-10, 40), at(50, 40))), [800, 4400]);
  assert.deepEqual(areas(Bodies.slice(cup(), at(-10, 80), at(110, 80))), [1600, 1600, 2000]);
  assert.deepEqual(areas(Bodies.slice(cup(), at(50, -10), at(50, 110))), [2600, 2600]);
});

test('pieces keep the material, the filter and the colour, and share no object', () => {
  const options = {
    friction: 0.7,
    frictionAir: 0.2,
    frictionStatic: 3,
    restitution: 0.4,
    label: 'melon',
    density: 0.02,
  };
  const body = cup({ ...options, collisionFilter: { category: 4 }, render: { fillStyle: 'red' } });
  for (const piece of Bodies.slice(body, at(-10, 40), at(110, 40))) {
    for (const [name, value] of Object.entries(options)) {
      if (name === 'density') near(piece.density, value, 1e-12);
      else assert.equal(piece[name], value, name);
    }
    assert.deepEqual([piece.collisionFilter.category, piece.parts.at(-1).render.fillStyle], [4, 'red']);
    assert.ok(piece.collisionFilter !== body.collisionFilter && piece.render !== body.render && piece.id !== body.id);
  }
});

test('the pieces of a static body are static, and have its mass once they are let go', () => {
  const wall = Bodies.rectangle(0, 0, 100, 40, { density: 0.01, friction: 0.3 });
  Body.setStatic(wall, true);
  const pieces = Bodies.slice(wall, at(10, -50), at(10, 50));
  assert.ok(pieces.every(({ isStatic }) => isStatic));
  for (const piece of pieces) Body.setStatic(piece, false);
  near(
    sum(pieces, ({ mass }) => mass),
    40,
    1e-9,
  );
  assert.equal(pieces[0].friction, 0.3);
});

test('a round body is cut as its outline, and a round part that is not cut stays round', () => {
  const ball = Bodies.circle(0, 0, 30);
  const halves = Bodies.slice(ball, at(-50, 0), at(50, 0));
  assert.deepEqual(
    halves.map(({ circleRadius }) => Boolean(circleRadius)),
    [false, false],
  );
  near(
    sum(halves, ({ mass }) => mass),
    ball.mass,
    1e-9,
  );
  const dumbbell = Body.create({
    parts: [Bodies.circle(-50, 0, 20), Bodies.rectangle(0, 0, 70, 6), Bodies.circle(50, 0, 20)],
  });
  const ends = Bodies.slice(dumbbell, at(0, -50), at(0, 50));
  assert.deepEqual(
    ends.map(({ parts }) => parts.filter(({ circleRadius }) => circleRadius === 20).length),
    [1, 1],
  );
});

test('a chain falls into chains', () => {
  const chain = Bodies.chain(range(6, (i) => at(20 * i, 5 * (i % 2))));
  const pieces = Bodies.slice(chain, at(50, -20), at(50, 20));
  assert.deepEqual(
    pieces.map(({ bounds, isStatic }) => [Math.round(bounds.min.x) + 0, Math.round(bounds.max.x), isStatic]),
    [
      [0, 50, true],
      [50, 100, true],
    ],
  );
});

test('pieces have the mass, the momentum and the angular momentum of the whole, and fill just its place', () => {
  const number = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((value) => value / 100);
  const star = fc.array(number(15, 100), { minLength: 3, maxLength: 14 });
  const point = fc.record({ x: number(-60, 60), y: number(-60, 60) });
  let cuts = 0;
  const property = fc.property(
    star,
    point,
    number(0, 7),
    number(0, 7),
    fc.array(point, { minLength: 8 }),
    (radii, through, heading, angle, probes) => {
      const body = drawn(radii.map((radius, i) => Vector.rotate(at(radius, 0), (2 * Math.PI * i) / radii.length)));
      Body.setAngle(body, angle);
      Body.setMass(body, 7);
      Body.setVelocity(body, at(3, -2));
      Body.setAngularVelocity(body, 0.1);
      const half = Vector.rotate(at(400, 0), heading);
      const pieces = Bodies.slice(body, Vector.sub(through, half), Vector.add(through, half));
      const sides = body.vertices.map((vertex) => Vector.cross(half, Vector.sub(vertex, through)) / 400);
      if (Math.min(...sides) < -0.1 && Math.max(...sides) > 0.1) assert.ok(pieces.length > 1);
      if (pieces.length === 0) return;
      cuts++;
      near(
        sum(pieces, ({ mass }) => mass),
        7,
        1e-6,
      );
      near(
        sum(pieces, ({ mass, velocity }) => mass * velocity.x),
        21,
        1e-6,
      );
      near(
        sum(pieces, ({ mass, velocity }) => mass * velocity.y),
        -14,
        1e-6,
      );
      near(
        sum(pieces, (piece) => angularMomentum(piece, body.position)) / angularMomentum(body, body.position),
        1,
        1e-6,
      );
      for (const probe of probes)
        assert.equal(Query.point(pieces, probe).length > 0, Query.point([body], probe).length > 0);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 200 });
  assert.ok(cuts > 80);
});

test('a cut that just misses a corner between two parts still goes through', () => {
  const star = [15, 15, 15, 18.94, 15, 72.11].map((radius, i) => Vector.rotate(at(radius, 0), (Math.PI * i) / 3));
  const [body, through, half] = [drawn(star), at(38.92, -12.92), Vector.rotate(at(400, 0), 6.7)];
  Body.setAngle(body, 1.83);
  assert.equal(Bodies.slice(body, Vector.sub(through, half), Vector.add(through, half)).length, 2);
});

test('pieces start without overlap, and may be cut again and again', () => {
  let pieces = [cup()];
  for (let i = 0; i < 12; i++) {
    const half = Vector.rotate(at(200, 0), i);
    const through = at(20 + 5 * i, 90 - 6 * i);
    pieces = pieces.flatMap((piece) => {
      const cut = Bodies.slice(piece, Vector.sub(through, half), Vector.add(through, half));
      return cut.length ? cut : piece;
    });
  }
  assert.ok(pieces.length > 25);
  near(
    sum(pieces, ({ area }) => area),
    5200,
    1e-6,
  );
  const engine = Engine.create({ gravity: { y: 0 } });
  Composite.add(engine.world, pieces);
  const places = pieces.map(({ position }) => ({ ...position }));
  for (let i = 0; i < 20; i++) Engine.update(engine);
  pieces.forEach(({ position }, i) => near(Vector.magnitude(Vector.sub(position, places[i])), 0, 0.05));
});

test('mistakes are named', () => {
  assert.throws(() => Bodies.slice(null, at(0, 0), at(1, 1)), /Bodies.slice: body/);
  assert.throws(() => Bodies.slice(cup(), at(0, NaN), at(1, 1)), /Bodies.slice: start/);
  assert.throws(() => Bodies.slice(cup(), at(0, 0)), /Bodies.slice: end/);
});
