// Crowds and sleeping contacts are searched in ways of their own, which must find what the general way does.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Bodies, Body, Composite, Engine, Events, Vector } from 'clatter';

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const FREE = { frictionAir: 0, friction: 0, restitution: 1 };

function worldOf(bodies, options = { gravity: { x: 0, y: 0 } }) {
  const engine = Engine.create(options);
  Composite.add(engine.world, bodies);
  const run = (steps) => times(steps, () => Engine.update(engine));
  return { engine, run };
}

function flock(count, velocity) {
  const birds = times(count, (i) => Bodies.circle(14 * (i % 40), 14 * Math.floor(i / 40), 5, FREE));
  for (const bird of birds) Body.setVelocity(bird, velocity);
  return birds;
}

test('bodies that fly together meet each other as they would at rest', () => {
  const [still, flying] = [0, 700].map((speed) => {
    const birds = flock(1600, { x: speed, y: speed / 2 });
    for (const i of [3, 820, 1590]) Body.setVelocity(birds[i], { x: speed + 3, y: speed / 2 });
    const { engine, run } = worldOf(birds);
    const met = [];
    Events.on(engine, 'collisionStart', ({ pairs }) => met.push(...pairs.map(({ bodyA }) => birds.indexOf(bodyA))));
    run(2);
    return met.sort();
  });
  assert.deepEqual(still, [1590, 3, 820]);
  assert.deepEqual(flying, still);
});

test('a flock hits a wall, and a body that stands in its way', () => {
  const birds = flock(800, { x: 700, y: 0 });
  const target = Bodies.circle(1000, 140, 5, FREE);
  const { run } = worldOf([target, ...birds, Bodies.rectangle(2500, 0, 10, 1e5, { isStatic: true })]);
  run(1);
  assert.ok(target.speed > 100, `the target has speed ${target.speed}`);
  run(6);
  assert.equal(birds.filter(({ position }) => position.x > 2500).length, 0);
});

test('every ball of a heap on one point leaves it, and none is flung', () => {
  const balls = times(600, () => Bodies.circle(0, 0, 5));
  worldOf(balls).run(20);
  assert.equal(balls.filter(({ position }) => Vector.magnitude(position) < 1e-3).length, 0);
  assert.ok(Math.max(...balls.map(({ speed }) => speed)) < 5);
});

function sleepingStacks() {
  const floors = times(3, (i) => Bodies.rectangle(200 * i, 20, 100, 40, { isStatic: true }));
  const stacks = floors.map(({ position }) => times(3, (i) => Bodies.rectangle(position.x, -10 - 20 * i, 20, 20)));
  const faller = Bodies.circle(-500, 0, 5);
  const world = worldOf([...floors, ...stacks.flat(), faller], { enableSleeping: true });
  world.run(150);
  assert.ok(stacks.flat().every((box) => box.isSleeping));
  return { ...world, floors, stacks };
}

for (const [what, disturb] of Object.entries({
  'its floor is removed': ({ engine, floors }) => Composite.remove(engine.world, floors[1]),
  'its floor is moved': ({ floors }) => Body.translate(floors[1], { x: 0, y: 500 }),
  'its floor stops colliding': ({ floors }) => (floors[1].collisionFilter.mask = 0),
  'its lowest box is removed': ({ engine, stacks }) => Composite.remove(engine.world, stacks[1][0]),
})) {
  test(`a stack that slept beside a moving body falls when ${what}, and no other wakes`, () => {
    const world = sleepingStacks();
    disturb(world);
    world.run(20);
    const [left, middle, right] = world.stacks;
    assert.ok(middle[2].position.y > -35, `its top is at ${middle[2].position.y}`);
    assert.ok([...left, ...right].every((box) => box.isSleeping));
  });
}

test('a stack that is woken stands on the contacts that it had', () => {
  const { engine, run, stacks } = sleepingStacks();
  const events = [];
  Events.on(engine, 'collisionStart collisionEnd', ({ name }) => events.push(name));
  const { y } = stacks[0][2].position;
  Body.setVelocity(stacks[0][2], { x: 0.01, y: 0 });
  run(10);
  assert.equal(stacks[0][0].isSleeping, false);
  assert.ok(Math.abs(stacks[0][2].position.y - y) < 0.02);
  assert.deepEqual(events, []);
});
