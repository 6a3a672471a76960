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

test('reading positionPrev changes nothing, though the step changed its length while the body slept', () => {
  const [plain, read] = [false, true].map((reads) => {
    const engine = Engine.create({ enableSleeping: true, gravity: { y: 0 } });
    const [sleeper, ball] = [Bodies.circle(100, 0, 10, { sleepThreshold: 1 }), Bodies.circle(0, 0, 10)];
    Composite.add(engine.world, [sleeper, ball]);
    Matter.Body.setVelocity(ball, { x: 6, y: 0 });
    Matter.Events.on(engine, 'beforeSolve', () => {});
    for (let i = 0; i < 60; i++) {
      if (reads) assert.ok(sleeper.positionPrev.x > 0);
      if (i === 8) assert.ok(sleeper.isSleeping);
      if (i === 50) sleeper.gravityScale = 2;
      Engine.update(engine, i < 10 ? 1000 / 60 : 1000 / 120);
    }
    assert.ok(sleeper.position.x > 110);
    return [Engine.hash(engine), sleeper.deltaTime];
  });
  assert.deepEqual(read, plain);
  assert.equal(plain[1], 1000 / 120);
});
