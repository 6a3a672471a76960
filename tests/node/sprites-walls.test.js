import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { groupIn, newSketch, spriteIn, xy } from './sprites/host.js';

const numRuns = Number(process.env.RUNS ?? 300);
const between = (min, max) => fc.integer({ min: 1000 * min, max: 1000 * max }).map((n) => n / 1000);

/** 2 px walls just inside a 400 x 300 canvas, or just outside it. */
function room(p, { order, outside }, openCorners = false) {
  const inset = outside ? -1 : 1;
  const reach = outside && !openCorners ? 4 : 0;
  const walls = [
    [200, inset, 400 + reach, 2],
    [200, 300 - inset, 400 + reach, 2],
    [inset, 150, 2, 300 + reach],
    [400 - inset, 150, 2, 300 + reach],
  ].map(([x, y, w, h]) => spriteIn(p, x, y, { w, h, immovable: true }));
  return groupIn(
    p,
    order.map((index) => walls[index]),
  );
}

const rooms = fc.record({ order: fc.shuffledSubarray([0, 1, 2, 3], { minLength: 4 }), outside: fc.boolean() });
const balls = fc.record({
  x: between(30, 370),
  y: between(30, 270),
  size: fc.oneof(between(1, 40), fc.constantFrom(1, 20)),
  round: fc.boolean(),
  speed: fc.oneof(between(0, 12), between(0, 1000), fc.constant(1000)),
  angle: fc.oneof(between(0, 360), fc.constantFrom(0, 45, 90, 135, 180, 225, 270, 315)),
  restitution: fc.constantFrom(1, 1.1, 0.5, 0),
});

function launch(p, { x, y, size, round, speed, angle, restitution }) {
  const ball = spriteIn(p, x, y, { w: size, r: round ? size / 2 : undefined, restitution, maxSpeed: 1000 });
  ball.setSpeed(speed, angle);
  return ball;
}

const WAYS = {
  'bounce on each wall': (movers, walls) => walls.forEach((wall) => movers.bounce(wall)),
  'bounce on the group': (movers, walls) => movers.bounce(walls),
  bounceOff: (movers, walls) => movers.bounceOff(walls),
  collide: (movers, walls) => movers.collide(walls),
  'the walls displacing': (movers, walls) => walls.displace(movers),
  'the walls bouncing': (movers, walls) => walls.forEach((wall) => wall.bounce(movers)),
};

function staysInside(p, movers, frames) {
  for (let frame = 1; frame <= frames; frame++) {
    p.redraw();
    for (const { x, y } of movers) assert.ok(x > -1 && x < 401 && y > -1 && y < 301, `at ${x}, ${y} on frame ${frame}`);
  }
}

for (const [name, meetWalls] of Object.entries(WAYS)) {
  test(`no sprite leaves a room of 2 px walls, with ${name}`, () => {
    const property = fc.property(rooms, balls, (layout, ball) => {
      const p = newSketch();
      // A wall's own bounce leaves its target sunk into it, and so able to slip through a gap in a corner.
      const walls = room(p, layout, name !== 'the walls bouncing');
      const movers = groupIn(p, [launch(p, ball)]);
      p.draw = () => meetWalls(movers, walls);
      staysInside(p, movers, 100);
    });
    fc.assert(property, { seed: 3, numRuns });
  });
}

test('no crowd pushes one of its own through a wall, whichever call comes first', () => {
  const crowds = fc.array(balls, { minLength: 2, maxLength: 30, size: 'max' });
  const ways = fc.constantFrom(...Object.keys(WAYS));
  const among = fc.constantFrom('bounce', 'collide', 'displace');
  const property = fc.property(rooms, crowds, ways, among, fc.boolean(), (layout, crowd, way, method, wallsFirst) => {
    const p = newSketch();
    const walls = room(p, layout);
    const movers = groupIn(
      p,
      crowd.map((ball) => launch(p, ball)),
    );
    p.draw = () => {
      if (wallsFirst) WAYS[way](movers, walls);
      movers[method](movers);
      if (!wallsFirst) WAYS[way](movers, walls);
    };
    staysInside(p, movers, 40);
  });
  fc.assert(property, { seed: 4, numRuns: numRuns / 2 });
});

test('a fast sprite stops 1 px clear, and keeps its motion along the wall', () => {
  const p = newSketch();
  const wall = spriteIn(p, 100, 0, { w: 2, h: 1000 });
  const sprite = spriteIn(p, 0, 0, { v: [1000, 300] });
  p.updateSprites();
  assert.equal(sprite.overlap(wall), false);
  assert.equal(sprite.collide(wall), true);
  assert.deepEqual(xy(sprite.position), [93, 300]);
  assert.equal(sprite.touching.right, true);
});

test('a walker on a thin floor keeps its pace while gravity builds up', () => {
  const p = newSketch();
  const floor = spriteIn(p, 0, 100, { w: 5000, h: 2 });
  const walker = spriteIn(p, 0, 94, { v: [3, 0] });
  p.draw = () => {
    walker.velocity.y += 2;
    walker.collide(floor);
  };
  for (let frame = 0; frame < 500; frame++) p.redraw();
  assert.deepEqual([...xy(walker.position), walker.touching.bottom], [1500, 93, true]);
});

test('B2: only a real entry counts', () => {
  const p = newSketch();
  const block = spriteIn(p, 100, 0);
  const passing = spriteIn(p, 0, 0, { v: [200, 200] });
  const leaving = spriteIn(p, 92, 0, { v: [-50, 0] });
  const placed = spriteIn(p, 0, 0, { v: [50, 0] });
  p.updateSprites();
  placed.position.x = 300;
  assert.equal(groupIn(p, [passing, leaving, placed]).collide(block), false);
});

test('B3: a quick target, a changed velocity and a small nudge all still hit', () => {
  const p = newSketch();
  const resting = spriteIn(p, 0, 0);
  const quick = spriteIn(p, 58, 0, { v: [-50, 0] });
  const wall = spriteIn(p, 100, 500, { w: 2, h: 100 });
  const steered = spriteIn(p, 0, 500, { v: [200, 0] });
  p.updateSprites();
  steered.velocity.x += 30;
  steered.position.x += 4;
  assert.deepEqual([resting.collide(quick), resting.x], [true, -2]);
  assert.deepEqual([steered.collide(wall), steered.x], [true, 93]);
});

test('a moving wall sweeps a resting sprite ahead of it', () => {
  const p = newSketch();
  const paddle = spriteIn(p, 0, 0, { w: 2, h: 100, v: [300, 0] });
  const ball = spriteIn(p, 100, 0, { r: 5 });
  p.updateSprites();
  paddle.displace(ball);
  assert.equal(ball.x, 307);
});

/** The frame, position and velocity after each hit. */
function hitsOf(p, sprite, axis, frames, collide) {
  const hits = [];
  for (let frame = 1; frame <= frames; frame++) {
    p.updateSprites();
    if (collide()) hits.push([frame, sprite.position[axis], Number(sprite.velocity[axis].toFixed(3))]);
  }
  return hits;
}

test('a lively ball between thin walls gains speed up to its cap', () => {
  const p = newSketch();
  const walls = room(p, { order: [0, 1, 2, 3] });
  const ball = spriteIn(p, 200, 150, { r: 10, v: [5, 0], restitution: 1.1, maxSpeed: 10 });
  const hits = hitsOf(p, ball, 'x', 600, () => ball.bounce(walls));
  assert.deepEqual(hits.slice(0, 3).flat(), [38, 387, -5.5, 107, 13, 6.05, 169, 387, -6.655]);
  assert.deepEqual([hits.at(-2)[2], hits.at(-1)[2]], [11, -11]);
});

test('a faller rebounds from a thick floor with no gap', () => {
  const p = newSketch();
  const floor = spriteIn(p, 0, 450, { immovable: true });
  floor.setCollider('rectangle', 0, 20, 150, 40);
  const faller = spriteIn(p, 0, 80, { w: 100, restitution: 0.7 });
  const hits = hitsOf(p, faller, 'y', 120, () => {
    faller.addSpeed(1, 90);
    return faller.bounce(floor);
  });
  assert.deepEqual(hits.flat(), [26, 400, -18.2, 64, 400, -13.86, 93, 400, -10.598, 116, 400, -8.681]);
});

test('a heavy ball hands speed to a light pin', () => {
  const p = newSketch();
  const pin = spriteIn(p, 200, 150, { r: 10, restitution: 0.9 });
  const ball = spriteIn(p, 200, 250, { r: 15, mass: 3, friction: 0.01, v: [0, -10] });
  const [[frame, , velocity]] = hitsOf(p, ball, 'y', 8, () => ball.bounce(pin));
  assert.deepEqual([frame, velocity, pin.velocityY.toFixed(3)], [8, -4.614, '-12.457']);
});
