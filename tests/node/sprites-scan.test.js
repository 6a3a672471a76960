import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { groupIn, newSketch, spriteIn } from './sprites/host.js';
import { newOracle } from './sprites/oracle.js';
import { play, scenes } from './sprites/script.js';

const numRuns = Number(process.env.RUNS ?? 400);
const agrees = (scene) => assert.deepEqual(play(newSketch(), scene), play(newOracle(), scene));
const row = (p, length) =>
  groupIn(
    p,
    Array.from({ length }, (_, index) => spriteIn(p, 100 * index, 0)),
  );

test('every call equals a full scan in group order, to the last bit', () => {
  fc.assert(fc.property(scenes(false), agrees), { seed: 1, numRuns });
});

test('so it does when callbacks move, reshape, add and remove sprites, or collide again', () => {
  fc.assert(fc.property(scenes(true), agrees), { seed: 2, numRuns });
});

test('a callback that throws leaves later calls exact', () => {
  const p = newSketch();
  const group = row(p, 40);
  group[1].position.x = 5;
  assert.throws(() => group.overlap(group, () => assert.fail('from the sketch')), /from the sketch/);
  let hits = 0;
  group.overlap(group, () => hits++ || (group[39].position.x = 3000));
  assert.equal(hits, 4);
});

test('a callback that always adds an overlapping sprite cannot hang the call', () => {
  const p = newSketch();
  const group = row(p, 1);
  spriteIn(p, 0, 0).overlap(group, () => group.add(spriteIn(p, 0, 0)));
  assert.equal(group.length, 103);
});

test('positions that cannot be watched, and sprites listed twice, are still followed', () => {
  for (const spoil of [
    (group) => (group[39].position = Object.seal({ x: 3900, y: 0 })),
    (group) => group.splice(20, 0, group[39]),
  ]) {
    const p = newSketch();
    const group = row(p, 40);
    const last = group[39];
    group[1].position.x = 5;
    spoil(group);
    const met = [];
    group.overlap(group, (a, b) => {
      last.position.x = 3000;
      if (b === last) met.push(a.position.x);
    });
    assert.deepEqual(met, Array(group.length - 39).fill(3000));
  }
});

test('array methods inside a callback count as joining and leaving', () => {
  const p = newSketch();
  const [a, b, c, d] = [0, 1, 2, 3].map((id) => spriteIn(p, id, 0, { id }));
  const group = groupIn(p, [b, c]);
  const met = [];
  a.overlap(group, (_, other) => met.push(other.id) === 1 && group.splice(1, 1, d));
  assert.deepEqual(met, [1, 3]);
});
