import assert from 'node:assert/strict';
import { test } from 'node:test';
import Matter from '../../dist/clatter.mjs';
import { readPins } from '../determinism/pins.js';
import { hashScenes } from '../determinism/scenes.js';

const { Bodies, Composite, Engine } = Matter;

test('the scenes give their pinned hashes (to change them, see tests/determinism/repin.js)', () => {
  const hashes = hashScenes(Matter);
  assert.deepEqual(hashes, readPins());
  assert.equal(new Set(Object.values(hashes)).size, Object.keys(hashes).length);
});

test('other engines, made and stepped in between, change nothing', () => {
  let [other, calls] = [null, 0];
  const meanwhile = () => {
    if (calls++ % 10 === 0) other = Engine.create();
    Composite.add(other.world, Bodies.polygon(calls % 30, 0, 5, 20));
    Engine.update(other);
  };
  assert.deepEqual(hashScenes(Matter, meanwhile), hashScenes(Matter));
});

test("no result depends on the host's inexact Math functions", (t) => {
  const expected = hashScenes(Matter);
  for (const name of 'sin cos tan asin acos atan atan2 pow exp log hypot cbrt'.split(' ')) {
    const exact = Math[name];
    t.mock.method(Math, name, (...args) => exact(...args) * (1 + 1e-6));
  }
  assert.deepEqual(hashScenes(Matter), expected);
});
