// Vector, Bounds, Axes and Vertices.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { Clatter, testAgainstMatter } from './support/libraries.js';
import { outline, plain } from './support/outlines.js';

const { Bounds, Vector, Vertices } = Clatter;
const pentagon = () => outline(10, 5, 60, -8, 90, 30, 55, 70, 3, 48);

testAgainstMatter('every Vector function', ({ Vector }) => {
  const [a, b, c] = outline(3, -4, 7.5, 2, -1, 9);
  const output = { x: 0, y: 0 };
  const aliased = { ...a };
  return [
    [Vector.create(), Vector.create(1, 2), Vector.clone(a), Vector.magnitude(a), Vector.magnitudeSquared(a)],
    [Vector.rotate(a, 2.5), Vector.rotateAbout(a, -40, b), Vector.rotate(aliased, 1, aliased), aliased],
    [Vector.normalise(a), Vector.normalise(output), Vector.dot(a, b), Vector.cross(a, b), Vector.cross3(a, b, c)],
    [Vector.add(a, b), Vector.sub(a, b, { ...c }), Vector.mult(a, 3), Vector.div(a, 0), Vector.neg(a)],
    [Vector.perp(a), Vector.perp(a, true), Vector.angle(a, c), Vector.add(a, b, output) === output],
  ];
});

testAgainstMatter('every Bounds function', ({ Bounds }) => {
  const bounds = Bounds.create(pentagon());
  const stages = [Bounds.create(), structuredClone(bounds)];
  Bounds.update(bounds, pentagon(), { x: 4, y: -6 });
  stages.push(structuredClone(bounds));
  Bounds.translate(bounds, { x: 5, y: 7 });
  stages.push(structuredClone(bounds));
  Bounds.shift(bounds, { x: 0, y: 0 });
  const points = outline(0, 0, -1, 0, 91, 84, 91, 85);
  const overlaps = points.map((min) => Bounds.overlaps(bounds, { min, max: { x: 200, y: 200 } }));
  return [stages, bounds, points.map((point) => Bounds.contains(bounds, point)), overlaps];
});

testAgainstMatter('Axes', ({ Axes }) =>
  [pentagon(), outline(0, 0, 9, 0, 9, 4, 0, 4), outline(0, 0, 10, 5, 0, 10, -10, 5)].map((points) => {
    const axes = Axes.fromVertices(points);
    Axes.rotate(axes, 0.7);
    return axes;
  }),
);

testAgainstMatter('measuring and moving vertices', ({ Vertices }) => {
  const points = pentagon();
  const centred = Vertices.translate(pentagon(), Vertices.centre(points), -1);
  return [
    [Vertices.create(points), Vertices.centre(points), Vertices.mean(points), Vertices.inertia(centred, 3)],
    [Vertices.area(points), Vertices.area(pentagon().reverse(), true), Vertices.rotate(pentagon(), 2, points[1])],
    [Vertices.scale(pentagon(), 2, 0.5), Vertices.scale(pentagon(), -1, 3, points[2])],
    outline(40, 30, 10, 5, 0, 0, 91, 30).map((point) => Vertices.contains(points, point)),
    [points, outline(0, 0, 9, 0, 5, 2, 5, 9), outline(0, 0, 1, 1, 2, 2)].map((each) => Vertices.isConvex(each)),
    Vertices.clockwiseSort([3, 0, 4, 1, 2].map((i) => points[i])),
    Vertices.hull([...points, ...outline(40, 30, 90, 30, 35, -1.5)]),
  ];
});

testAgainstMatter('chamfer', ({ Vertices }) =>
  [[], [3], [[12, 0, 5]], [30, 5], [20, -1, 8, 9], [6, 40, 1, 20], [4, 2.5]].map((settings) =>
    plain(Vertices.chamfer(pentagon(), ...settings)),
  ),
);

test('either winding and concave corners chamfer and contain alike', () => {
  const corner = outline(0, 0, 100, 0, 100, 40, 40, 40, 40, 100, 0, 100);
  for (const points of [corner, [...corner].reverse(), [...corner, corner[0]]]) {
    const rounded = Vertices.chamfer(points, 10, 14);
    // Five corners lose r² (1 - π/4) each, and the concave one gains as much.
    assert.ok(Math.abs(Vertices.area(rounded) - (6400 - 400 * (1 - Math.PI / 4))) < 15);
    const inside = outline(90, 20, 20, 90, 41, 41, 1, 1, 70, 70).map((point) => Vertices.contains(rounded, point));
    assert.deepEqual(inside, [true, true, true, false, false]);
  }
});

test('a hull is strictly convex and holds every point', () => {
  const point = fc.record({ x: fc.integer({ min: -9, max: 9 }), y: fc.integer({ min: -9, max: 9 }) });
  const property = fc.property(fc.array(point, { minLength: 1, maxLength: 40 }), (points) => {
    const hull = Vertices.hull(points);
    const turnsRight = (a, i) => Vector.cross3(a, hull[(i + 1) % hull.length], hull[(i + 2) % hull.length]) > 0;
    assert.ok(hull.every((vertex) => points.includes(vertex)) && (hull.length < 3 || hull.every(turnsRight)));
    assert.ok(points.every((each) => Vertices.contains(hull, each)));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('numbers given as text work as numbers', () => {
  assert.deepEqual(Vector.add({ x: '1', y: '2' }, { x: 3, y: '4' }), { x: 4, y: 6 });
  assert.deepEqual(Vertices.translate([{ x: '1', y: '2' }], { x: '1', y: 1 }), [{ x: 2, y: 3 }]);
  assert.deepEqual(Bounds.create(outline('9', '9', '10', '10')), { min: { x: 9, y: 9 }, max: { x: 10, y: 10 } });
});

test('every function names itself when its arguments are missing, or wrong beyond what Matter.js takes', () => {
  const strict =
    /^Bodies\.(polygon|capsule|chain)|^Svg\.|^Query\.(collides|raycast|sweep|distance)|^Collision\.collides|^Grid\.update/;
  for (const module of 'Vector Vertices Bounds Axes Bodies Svg Query Collision Detector Grid'.split(' ')) {
    for (const [name, action] of Object.entries(Clatter[module])) {
      if (typeof action !== 'function') continue;
      const named = (error) =>
        /^(Type|Range)Error$/.test(error.name) && error.message.startsWith(`${module}.${name}: `);
      if (strict.test(`${module}.${name}`))
        assert.throws(() => action(...Array(8).fill('wrong')), named, `${module}.${name}`);
      if (name !== 'create' && (module !== 'Bodies' || strict.test(`Bodies.${name}`)))
        assert.throws(() => action(), named, `${module}.${name}`);
    }
  }
  assert.throws(() => Vertices.hull([{ x: 0, y: 0 }, null]), /Vertices.hull: vertices\[1\] .* null/);
});
