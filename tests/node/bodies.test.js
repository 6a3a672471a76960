import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import decomp from 'poly-decomp';
import { restoring } from './support/idiom-helpers.js';
import { Clatter, assertAgrees, assertWarnsOnce, testAgainstMatter } from './support/libraries.js';
import { outline, partsOf, plain } from './support/outlines.js';

const { Bodies, Body, Bounds, Composite, Engine, Query, Vector, Vertices } = Clatter;
const CUP = outline(0, 0, 20, 0, 20, 100, 120, 100, 120, 0, 140, 0, 140, 120, 0, 120);

const describe = ({ label, position, angle, area, mass, inertia, circleRadius, vertices }) => ({
  ...{ label, position: { ...position }, angle, area, mass, inertia, circleRadius: circleRadius || 0 },
  vertices: plain(vertices),
});

function settle(bodies, steps) {
  const engine = Engine.create();
  Composite.add(engine.world, bodies);
  for (let i = 0; i < steps; i++) Engine.update(engine, 1000 / 60);
}

testAgainstMatter('the standard shapes', ({ Bodies }) =>
  [
    Bodies.rectangle(5, 6, 80, 30),
    Bodies.rectangle(5, 6, 80, 30, { angle: 1, label: 'plank', chamfer: { radius: [10, 0, 4] } }),
    Bodies.rectangle(5, 6, 80, 30, { chamfer: {} }),
    ...[0, 0.4, -0.5, 1, 1.5].map((slope) => Bodies.trapezoid(5, 6, 80, 30, slope)),
    ...[0.5, 9, 12.345, 13, 20, 300].map((radius) => Bodies.circle(5, 6, radius)),
    Bodies.circle(5, 6, 70, {}, 41),
    ...[1, 3, 4.5, 6, 7, 100].map((sides) => Bodies.polygon(5, 6, sides, 33.333)),
    Bodies.polygon(5, 6, 5, 50, { chamfer: { radius: 10 } }),
    Bodies.fromVertices(5, 6, outline(0, 0, 0, 40, 30, 50, 45, 10)),
  ].map(describe),
);

test('options can be used again, since they are left as they were', () => {
  const options = Object.freeze({ chamfer: Object.freeze({ radius: 5 }), label: undefined });
  const [first, second] = [0, 1].map(() => Bodies.rectangle(0, 0, 40, 40, options));
  assert.deepEqual([first.vertices.length, second.vertices.length, second.label], [12, 12, 'Rectangle Body']);
  assert.equal(Bodies.circle(0, 0, 5, Object.freeze({})).circleRadius, 5);
});

test('negative sizes and numbers as text work as meant', () => {
  assert.deepEqual(describe(Bodies.rectangle('1', '2', -40, '-30')), describe(Bodies.rectangle(1, 2, 40, 30)));
  assert.deepEqual(describe(Bodies.circle(0, 0, '-12')), describe(Bodies.circle(0, 0, 12)));
  const { vertices } = Bodies.trapezoid(0, 0, 60, -30, 1);
  assert.deepEqual(Bounds.create(vertices), { min: { x: -30, y: -10 }, max: { x: 30, y: 20 } });
});

test('a static rectangle of no height is a line that holds a box', () => {
  const box = Bodies.rectangle(0, 0, 20, 20);
  settle([box, Bodies.rectangle(0, 100, 200, 0, { isStatic: true })], 90);
  assertAgrees(box.position.y, 90, { abs: 0.2 });
});

test('a capsule has round ends and lies on its side', () => {
  const capsule = Bodies.capsule(0, 0, 100, 10);
  assertAgrees(Query.raycast([capsule], { x: 100, y: 6 }, { x: 0, y: 6 }).point, { x: 48, y: 6 }, { abs: 1e-6 });
  assertAgrees(capsule.area, 1600 + 100 * Math.PI, { rel: 0.02 });
  Body.setAngle(capsule, 0.4);
  settle([capsule, Bodies.rectangle(0, 110, 900, 20, { isStatic: true })], 240);
  assertAgrees(capsule.position.y, 90, { abs: 0.2 });
  assert.equal(Bodies.capsule(0, 0, 20, 10).circleRadius, 10);
  assert.equal(Bodies.capsule(0, 0, 100, 10, { capsuleRadius: 0 }).capsuleRadius, 10);
});

test('a chain stays where its points are, and a ball comes to rest in it', () => {
  const points = outline(100, 100, 300, 300, 300, 300, 500, 100);
  const [valley, loop] = [false, true].map((isLoop) => Bodies.chain(points, { loop: isLoop }));
  assert.deepEqual([partsOf(valley).length, partsOf(loop).length, valley.isStatic], [2, 3, true]);
  const ball = Bodies.circle(250, 150, 20);
  settle([valley, ball], 500);
  assertAgrees({ ...ball.position }, { x: 300, y: 300 - 20 * Math.SQRT2 }, { abs: 0.3 });
  assertAgrees(Query.raycast([loop], { x: 200, y: 0 }, { x: 200, y: 500 }).distance, 100, { abs: 1e-9 });
  const line = Bodies.chain(outline(0, 50, 100, 50));
  assertAgrees(Query.raycast([line], { x: 90, y: 0 }, { x: 90, y: 500 }).distance, 50, { abs: 1e-9 });
});

test('a concave body has its centre of area at its position, moving or not, and turns as a whole', () => {
  const centre = Vertices.centre(CUP);
  for (const options of [{}, { isStatic: true }, { angle: 1 }, { isStatic: true, angle: 1 }]) {
    const cup = Bodies.fromVertices(400, 300, CUP, options);
    assert.equal(partsOf(cup).length, 3);
    assertAgrees({ ...cup.position }, { x: 400, y: 300 }, { abs: 1e-9 });
    const corners = partsOf(cup).flatMap((part) => part.vertices);
    for (const point of CUP) {
      const expected = Vector.add(Vector.rotate(Vector.sub(point, centre), cup.angle), cup.position);
      assert.ok(corners.some((corner) => Vector.magnitude(Vector.sub(corner, expected)) < 1e-9));
    }
  }
});

test('several outlines keep their places, and parts share the options', () => {
  const squares = [0, 100].map((x) => outline(x, 0, x + 20, 0, x + 20, 20, x, 20));
  const body = Bodies.fromVertices(0, 0, squares, { label: 'pair', density: 0.01, render: { fillStyle: 'red' } });
  const parts = partsOf(body).map((part) => [part.position.x, part.label, part.render.fillStyle]);
  assertAgrees([body.mass, ...parts], [8, [-50, 'pair', 'red'], [50, 'pair', 'red']], { abs: 1e-9 });
});

test('flagInternal marks the cuts, and minimumArea and removeCollinear apply when given', () => {
  const cuts = (body) => partsOf(body).flatMap((part) => part.vertices.filter((vertex) => vertex.isInternal)).length;
  assert.deepEqual([cuts(Bodies.fromVertices(0, 0, CUP)), cuts(Bodies.fromVertices(0, 0, CUP, {}, true))], [0, 4]);
  const tiles = [0, 20].map((x) => outline(x, 0, x + 20, 0, x + 20, 20, x, 20));
  assert.equal(cuts(Bodies.fromVertices(0, 0, tiles, {}, true)), 2);
  assert.equal(Bodies.fromVertices(0, 0, [CUP, outline(200, 0, 202, 0, 202, 2)], {}, false, 0.01, 10).area, 6800);
  const dented = outline(0, 0, 50, 0.1, 100, 0, 100, 50, 0, 50);
  const counts = [false, 0.01].map((least) => partsOf(Bodies.fromVertices(0, 0, dented, {}, false, least)).length);
  assert.deepEqual(counts, [2, 1]);
});

test('decomposition keeps the area and gives few, convex parts', () => {
  const radii = fc.array(fc.integer({ min: 5, max: 200 }), { minLength: 3, maxLength: 60, size: 'max' });
  const property = fc.property(radii, fc.boolean(), fc.boolean(), (lengths, isReversed, isUntidy) => {
    const star = lengths.map((x, i) => Vector.rotate({ x, y: 0 }, (2 * Math.PI * i) / lengths.length));
    const reflex = star.filter((b, i) => Vector.cross3(star.at(i - 1), b, star[(i + 1) % star.length]) < 0).length;
    const untidy = star.flatMap((b, i) => [Vector.div(Vector.add(star.at(i - 1), b), 2), b, b]);
    const points = isUntidy ? [...untidy, untidy[0]] : star;
    const parts = partsOf(Bodies.fromVertices(0, 0, isReversed ? points.reverse() : points));
    const area = parts.reduce((sum, part) => sum + Vertices.area(part.vertices, true), 0);
    assertAgrees(area, Vertices.area(star), { rel: 1e-7 });
    assertAgrees(
      parts.map((part) => Vertices.area(Vertices.hull(part.vertices))),
      parts.map((part) => part.area),
      { abs: 1e-6 },
    );
    assert.ok(parts.length <= 2 * reflex + 1);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('an outline that crosses itself gives what it winds around, and the body settles', () => {
  const point = fc.record({ x: fc.integer({ min: 0, max: 8 }), y: fc.integer({ min: 0, max: 8 }) });
  const property = fc.property(fc.array(point, { maxLength: 14 }), (extra) => {
    const points = [...outline(-1, -1, -2, -1, -1, -2, -1, -1), ...extra].map((each) => Vector.mult(each, 20));
    const body = Bodies.fromVertices(0, 0, points);
    const shift = { x: body.bounds.min.x + 40, y: body.bounds.min.y + 40 };
    for (let i = 1; i < 40; i++) {
      const at = { x: (i * 61.8034) % 160, y: (i * 41.4213) % 160 };
      assert.equal(Query.point([body], Vector.add(at, shift)).length === 1, Vertices.contains(points, at));
    }
    settle([body, Bodies.rectangle(0, 300, 4000, 20, { isStatic: true })], 60);
    assert.ok(body.position.y > 0 && body.position.y < 300);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test('terrain of 10,000 points is made in moments and carries a ball', () => {
  const ridge = Array.from({ length: 9998 }, (_, i) => ({ x: 5 * i, y: 40 * Math.sin(i / 20) }));
  const started = process.cpuUsage();
  const ground = Bodies.fromVertices(0, 0, [...ridge, ...outline(49985, 300, 0, 300)], { isStatic: true });
  assert.ok(process.cpuUsage(started).user < 3e6);
  const ball = Bodies.circle(0, -300, 20);
  settle([ground, ball], 120);
  assert.ok(Math.abs(Query.distance(ball, ground).distance) < 1);
});

test('mistakes are named', () => {
  const many = Array.from({ length: 10001 }, (_, x) => ({ x, y: x % 2 }));
  const scribble = many.slice(1).map(({ x }) => ({ x: (x * x * 37) % 1009, y: (x * x * x) % 997 }));
  const survivable = [
    [() => Bodies.rectangle(0, 0, 0, 10), /Bodies.rectangle: width must not be 0/],
    [() => Bodies.rectangle(0, 0, 10), /Bodies.rectangle: height .* undefined/],
    [() => Bodies.rectangle(0, 0, 9, 9, { chamfer: { radius: -1 } }), /Bodies.rectangle: chamfer.radius .* -1/],
    [() => Bodies.trapezoid(0, 0, 9, 9), /Bodies.trapezoid: slope/],
    [() => Bodies.fromVertices(0, 0, []), /no area/],
    [() => Bodies.fromVertices(0, 0, [CUP, [{ x: 1 }]]), /vertexSets\[1\]\[0\].y .* undefined/],
  ];
  for (const [mistake, message] of survivable) assertWarnsOnce(mistake, message);
  const mistakes = [
    [() => Bodies.polygon(0, 0, 1e9, 5), /Bodies.polygon: sides/],
    [() => Bodies.capsule(0, 0, 10, 20), /Bodies.capsule: length/],
    [() => Bodies.chain(outline(1, 1, 1, 1)), /Bodies.chain: points/],
    [() => Bodies.fromVertices(0, 0, many), /10001.* 10000 vertices/],
    [() => Bodies.fromVertices(0, 0, scribble), /too intricate/],
  ];
  for (const [mistake, message] of mistakes) assert.throws(mistake, message);
});

testAgainstMatter(
  'with poly-decomp loaded, a static concave body lies where it does in Matter.js',
  ({ Bodies, Common }) =>
    restoring([Common], () => {
      Common.setDecomp(decomp);
      const hills = Array.from({ length: 41 }, (_, i) => ({ x: 20 * i, y: 80 * Math.sin(i / 3.5) }));
      const shelf = outline(0, 0, 400, 0, 400, 20, 20, 20, 20, 60, 0, 60);
      return [CUP, shelf, [...hills, ...outline(800, 200, 0, 200)]].map((points) => {
        const { position, bounds } = Bodies.fromVertices(400, 300, structuredClone(points), { isStatic: true });
        return { position: { ...position }, min: { ...bounds.min }, max: { ...bounds.max } };
      });
    }),
  { abs: 1e-6 },
);

test('without poly-decomp, a static concave body lies where a moving one does', () => {
  const [fixed, moving] = [true, false].map((isStatic) => Bodies.fromVertices(400, 300, CUP, { isStatic }));
  assertAgrees(plain(fixed.vertices), plain(moving.vertices), { abs: 1e-9 });
});
