// A pair that a program keeps from collisionStart, with no other listener.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Clatter, testAgainstMatter } from './support/libraries.js';
import { floorScene } from './support/replacing.js';

/** A sensor sinks through the floor's top at 1 px a step, and slides along it. */
function sinking(Matter, onStart = () => {}) {
  const s = floorScene(Matter, { gravity: { y: 0 } });
  const box = s.box(0, 277.5, { isSensor: true, frictionAir: 0 });
  Matter.Body.setVelocity(box, { x: 2, y: 1 });
  const listener = ({ pairs }) => onStart((s.pair = pairs[0]), listener);
  Matter.Events.on(s.engine, 'collisionStart', listener);
  return Object.assign(s, { body: box });
}

const stateOf = (pair) => [pair.isActive, pair.timeUpdated, pair.contactCount, pair.collision.normal.y + 0];
const FIELDS = {
  isActive: (pair) => pair.isActive,
  timeUpdated: (pair) => pair.timeUpdated,
  separation: (pair) => pair.separation,
  collision: (pair) => pair.collision.depth,
  contacts: (pair) => (pair.contacts[0].vertex.x + pair.contacts[1].vertex.x) / 2,
};

for (const [name, read] of Object.entries(FIELDS)) {
  testAgainstMatter(
    `${name} stays current when nothing else is read`,
    (Matter) => {
      const s = sinking(Matter);
      return [8, 1, 7].map((updates) => {
        Matter.Body.setVelocity(s.body, { x: 2, y: 1 });
        s.run(updates);
        // A sensor's depth is that at the start of the step, so the last step leaves it the same.
        Matter.Body.setVelocity(s.body, { x: 2, y: 0 });
        s.run(1);
        return read(s.pair);
      });
    },
    { abs: name === 'timeUpdated' ? 1e-9 : 0.01 },
  );
}

testAgainstMatter('it ends, with the time of its last touch, though its listener has removed itself', (Matter) => {
  const s = sinking(Matter, (pair, listener) => Matter.Events.off(s.engine, 'collisionStart', listener));
  s.run(10);
  const touching = stateOf(s.pair);
  s.run(5);
  Matter.Body.setPosition(s.body, { x: 0, y: 0 });
  s.run(5);
  return [touching, stateOf(s.pair)];
});

testAgainstMatter('switched off at its start, it is on again in the next update', (Matter) => {
  const s = sinking(Matter, (pair) => (pair.isActive = false));
  return [3, 1].map((updates) => (s.run(updates), s.pair.isActive));
});

testAgainstMatter('reading it in a later collisionStart keeps the edits to the pair that starts', (Matter) => {
  const s = floorScene(Matter);
  const [, falling] = [s.box(0, 280), s.box(100, 200)];
  let kept;
  const lags = [];
  Matter.Events.on(s.engine, 'collisionStart', ({ pairs: [pair] }) => {
    pair.isSensor = pair.bodyB === falling;
    lags.push((kept ??= pair).timeUpdated - pair.timeUpdated);
  });
  s.run(90);
  return [lags, falling.position.y > 400];
});

test('it goes back with a snapshot, even from its end', () => {
  const s = sinking(Clatter);
  s.run(10);
  const snapshot = Clatter.Engine.snapshot(s.engine);
  const look = () => [...stateOf(s.pair), s.pair.separation];
  const seen = [look(), (s.run(3), look())];
  s.run(100);
  assert.equal(s.pair.isActive, false);
  Clatter.Engine.restore(s.engine, snapshot);
  assert.deepEqual([look(), (s.run(3), look())], seen);
});

test('it can still be read and spread after its engine was cleared', () => {
  const s = sinking(Clatter);
  s.run(10);
  Clatter.Engine.clear(s.engine);
  assert.equal({ ...s.pair }.collision.bodyB, s.body);
});
