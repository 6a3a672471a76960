import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Clatter, assertAgrees, assertWarnsOnce, testAgainstMatter } from './support/libraries.js';
import { outline, plain } from './support/outlines.js';

const { Bodies, Query, Svg, Vector, Vertices } = Clatter;
const areaOf = (path) => Vertices.area(Svg.pathToVertices(path, 0.5), true);

testAgainstMatter('coordinate lists', ({ Vertices }) =>
  ['0 0 40 0 40 20', 'L 1.5 -2 L 3e1 4 L 5 6 L 5 6', '1,2, 3,4, 5,6'].map((path) => Vertices.fromPath(path)),
);

test('one outline reads the same however it is spelled', () => {
  const spellings = [
    'M10 10 L110 10 L110 60.5 L10 60.5 Z',
    'M10,10H110V60.5H10z',
    'm10 10 100 0 0 50.5-100 0z',
    'm1e1+1E+1h.1e3v505e-1H10.',
    '\uFEFFM 10\t10\r\n  L 110 10\r  110 60.5\n  10 60.5\r\nZ\r\n',
    '10,10 110,10 110,60.5 10,60.5',
    '(10, 10); (110, 10); (110, 60.5); (10, 60.5)',
  ];
  const expected = outline(10, 10, 110, 10, 110, 60.5, 10, 60.5);
  for (const path of spellings) {
    assert.deepEqual(Svg.pathToVertices(path), expected, path);
    assert.deepEqual(plain(Vertices.fromPath(path)), expected, path);
  }
  assert.deepEqual(Svg.pathToVertices('M.5.5l-.5.25'), outline(0.5, 0.5, 0, 0.75));
  assert.deepEqual(Svg.pathToVertices({ getAttribute: (name) => (name === 'd' ? spellings[0] : null) }), expected);
  assert.deepEqual(Svg.pathToVertices(' '), []);
});

test('arcs and curves enclose the areas that calculus gives', () => {
  const areas = {
    'M0 0a50 50 0 11100 0z': (Math.PI * 2500) / 2,
    'M0 0A1 1 0 0 0 100 0z': (-Math.PI * 2500) / 2,
    'M50 0A50 50 0 1 0 0 50L0 0z': (-Math.PI * 2500 * 3) / 4,
    'M50 0A50 50 0 0 1 0 50L0 0z': (Math.PI * 2500) / 4,
    'M0 0A50 20 53.130102 0 1 60 80A50 20 53.130102 0 1 0 0': Math.PI * 1000,
    'M0 0A0 5 0 0 1 100 0V10z': 500,
    'M0 0Q50-100 100 0z': 10000 / 3,
    'M0 0C0-100 100-100 100 0z': 6000,
  };
  for (const [path, area] of Object.entries(areas)) assertAgrees(areaOf(path), area, { rel: 1e-4 }, path);
});

test('smooth curves mirror the control point before them, if it is of their kind', () => {
  const pairs = [
    ['M0 0c0-50 50-50 50 0s50 50 50 0', 'M0 0C0-50 50-50 50 0C50 50 100 50 100 0'],
    ['M0 0q25-50 50 0t50 0 50 0', 'M0 0Q25-50 50 0Q75 50 100 0Q125-50 150 0'],
    ['M0 0Q25-50 50 0S100 50 100 0', 'M0 0Q25-50 50 0C50 0 100 50 100 0'],
  ];
  for (const [short, long] of pairs) assert.deepEqual(Svg.pathToVertices(short), Svg.pathToVertices(long));
});

test('curves are sampled at even steps along the whole path', () => {
  const points = Svg.pathToVertices('M-4 100H0A100 100 0 0 0 100 0', 10);
  assert.equal(points.length, 19);
  const angles = points.slice(2, -1).map((point) => Math.PI / 2 - Vector.angle({ x: 0, y: 0 }, point));
  angles.forEach((angle, i) => assertAgrees(100 * angle, 6 + 10 * i, { abs: 0.01 }));
});

test('subpaths give holes and islands, with nothing between them', () => {
  const points = Svg.pathToVertices('M0 0h100v100H0z m20 20v60h60V20z M200 0h20v20h-20z M0 200h20v20H0z');
  const body = Bodies.fromVertices(0, 0, points);
  assertAgrees(body.area, 6400 + 800, { rel: 1e-9 });
  const { min } = body.bounds;
  const hits = outline(10, 50, 50, 50, 210, 10, 150, 10).map((at) => Query.point([body], Vector.add(min, at)).length);
  assert.deepEqual(hits, [1, 0, 1, 0]);
});

test('a path element gives the points that Matter.js gives', () => {
  // From Matter.js 0.20 in Chromium, since it needs a DOM.
  // prettier-ignore
  const recorded = {
    'M0 0V300H400V0z M300 50v200H50V50z': [0, 0, 0, 300, 400, 300, 400, 0, 300, 50, 300, 250, 50, 250, 50, 50],
    'M0 0h90a10 10 0 0 1 10 10v50a40 40 0 0 1-40 40H0L0 0z':
      [0, 0, 90, 0, 90, 0, 90, 60, 92.85, 82.82, 68.49, 99.1, 68.49, 99.1, 0, 99.1],
    'M0 0q25-50 50 0t50 0c0 40-60 70-100 0z': [0, 0, 18.33, -23.22, 43, -12.05, 50, 0, 58.23, 13.76, 83.47, 22.13,
      100, 0, 99.94, 2.1, 88, 28.92, 61.54, 41.75, 32.74, 35.29, 10.42, 15.53],
    'M5 5H50V50zh-20v-20z l0 0 L9 9 9 9': [5, 5, 50, 5, 50, 50, -15, 50, -15, -15, 9, 9, 9, 9],
  };
  for (const [path, numbers] of Object.entries(recorded))
    assertAgrees(Svg.pathToVertices({ getAttribute: () => path }, 30), outline(...numbers), { abs: 0.02 }, path);
});

test('a malformed path is refused with its place', () => {
  const refusals = {
    'M0 0 L10': /a number at position 8 \(line 1, column 9\), not the end/,
    'M0 0\r\nL10 x5': /a number at position 10 \(line 2, column 5\), not "x5"/,
    'M0 0 A5 5 0 2 0 9 9': /a flag.* position 12/,
    'M0 0 H5 Z 4 4': /a command at position 10/,
    '0;0\n1,5;2,5': /a number at position 1/,
    '0 0 1e999 4': /a number within .* position 4/,
    'M0 0 Q1e9 1e9 5 0': /more than 10000 vertices/,
  };
  for (const [path, message] of Object.entries(refusals)) assert.throws(() => Svg.pathToVertices(path), message);
  assert.throws(() => Vertices.fromPath('M0 0 Q1e9 1e9 5 0'), /more than 10000 vertices/);
  assertWarnsOnce(() => Vertices.fromPath('M0 0 L10'), refusals['M0 0 L10']);
  assert.throws(() => Svg.pathToVertices('M0 0', -1), /sampleLength/);
});
