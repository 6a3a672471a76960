import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Picture, groupIn, newSketch, overhear, spriteIn, xy } from './sprites/host.js';

const sides = ({ touching }) =>
  Object.keys(touching)
    .filter((side) => touching[side])
    .join();
const near = (actual, expected) => assert.ok(Math.abs(actual - expected) < 1e-9, `${actual} is not ${expected}`);

/** Runs one call with B at the origin. */
function meet(method, at, first = {}, second = {}) {
  const p = newSketch();
  const [a, b] = [spriteIn(p, ...at, first), spriteIn(p, 0, 0, second)];
  return { hit: a[method](b), a, b };
}

test('boxes that share an edge overlap but do not collide; circles must be closer', () => {
  assert.equal(meet('overlap', [10, 0]).hit, true);
  assert.equal(meet('collide', [10, 0]).hit, false);
  assert.equal(meet('overlap', [6, 8], { r: 5 }, { r: 5 }).hit, false);
  assert.equal(meet('overlap', [8, 9], { r: 5 }).hit, false);
  assert.equal(meet('overlap', [8, 8.9], { r: 5 }).hit, true);
});

test('the push takes the shortest way, and flags follow it', () => {
  for (const [at, first, second, to, flags] of [
    [[0, 0], {}, {}, [-10, 0], 'right'],
    [[3, 3], {}, {}, [10, 3], 'left'],
    [[0, 0], { w: 50, h: 10 }, {}, [0, 10], 'top'],
    [[1, -8], {}, {}, [1, -10], 'bottom'],
    [[0, 0], { r: 5 }, { r: 3 }, [-8, 0], 'right'],
    [[3, 4], { r: 5 }, { r: 5 }, [6, 8], 'left,top'],
    [[8, 9], { r: 10 }, {}, [11, 13], 'left,top'],
    [[1, -4], { r: 2 }, {}, [1, -7], 'bottom'],
    [[4, 0], {}, { r: 2 }, [7, 0], 'left'],
    [[3, 0], { immovable: true }, {}, [3, 0], 'left'],
  ]) {
    const { a, b } = meet('collide', at, first, second);
    assert.deepEqual([xy(a.position), sides(a), xy(b.position), sides(b)], [to, flags, [0, 0], '']);
  }
});

test('displace moves the target; every call clears the flags; pushes set previousPosition', () => {
  const { a, b } = meet('displace', [-7, 0], { v: [1, 0] });
  assert.deepEqual([a.x, a.velocityX, b.x, sides(a)], [-7, 1, 3, 'right']);
  assert.deepEqual([a.overlap(b), sides(a)], [true, '']);
  assert.equal(meet('displace', [-7, 0], {}, { immovable: true }).b.x, 0);
  b.update();
  assert.deepEqual([b.previousPosition.x, b.deltaX], [0, 3]);
  const pushed = meet('collide', [-7, 0]).a;
  pushed.update();
  assert.deepEqual([pushed.previousPosition.x, pushed.deltaX], [-10, 0]);
});

test('bounce follows the formulas for circles and for boxes', () => {
  for (const [first, second, velocities] of [
    [{ r: 5, mass: 3 }, { r: 5, restitution: 0.5 }, [2, 3]],
    [{ r: 5, restitution: 0.5 }, { r: 5, immovable: true }, [0, 0]],
    [{ r: 5, restitution: 0 }, { r: 5, immovable: true }, [4, 0]],
    [{ r: 5, immovable: true }, { r: 5 }, [4, 8]],
    [{ r: 5, immovable: true }, { r: 5, immovable: true }, [4, 0]],
    [{ mass: 3, restitution: 0.5 }, {}, [1, 6]],
    [{ restitution: 0.5 }, { immovable: true, v: [-2, 0] }, [-3, -2]],
    [{ immovable: true, v: [0, 0] }, { v: [-3, 0] }, [0, 3]],
    [{ mass: 0 }, { mass: 0 }, [0, 4]],
    [{ v: [-4, 0] }, {}, [-4, 0]],
    [{ r: 5 }, { r: 5, v: [9, 0] }, [4, 9]],
  ]) {
    const { a, b } = meet('bounce', [-8, 0], { v: [4, 0], ...first }, second);
    assert.deepEqual([a.velocityX, b.velocityX, a.x, b.x], [...velocities, a.immovable ? -8 : -10, 0]);
  }
  assert.deepEqual(xy(meet('bounce', [-7, -7], { r: 5, v: [1, 1] }).a.velocity), [1, 1]);
});

test('B7: a group that bounces on itself resolves each hit once', () => {
  for (let angle = 0; angle < 360; angle++) {
    const p = newSketch();
    const a = spriteIn(p, 0.1, 0.7, { r: 5 });
    a.setSpeed(3, angle);
    const b = spriteIn(p, 0.1 + 3 * a.velocityX, 0.7 + 3 * a.velocityY, { r: 5 });
    let hits = 0;
    p.allSprites.bounce(p.allSprites, () => hits++);
    assert.equal(hits, 1);
    near(b.getSpeed(), 3);
  }
});

test('B5: a circle offset counts against boxes, points and in the bounce', () => {
  const p = newSketch();
  const ball = spriteIn(p, 0, 0, { v: [2, 0] });
  ball.setCollider('circle', 0, 50, 5);
  assert.deepEqual([ball.overlapPoint(0, 50), ball.overlapPoint(0, 0), ball.overlapPoint(0, 55)], [true, false, false]);
  assert.equal(ball.overlap(spriteIn(p, 0, 0)), false);
  ball.bounce(spriteIn(p, 8, 50, { r: 5, immovable: true }));
  assert.deepEqual(xy(ball.velocity), [-2, 0]);
});

test('B10: removal skips nobody, and a removed sprite hits nothing', () => {
  const p = newSketch();
  const coins = groupIn(
    p,
    [0, 1, 2].map((x) => spriteIn(p, x, 0)),
  );
  const [first] = coins;
  const player = spriteIn(p, 0, 0);
  player.overlap(coins, (_, coin) => coin.remove());
  assert.deepEqual([coins.length, player.overlap(first), first.overlap(player)], [0, false, false]);
});

test('colliders take scale and rotation at the next update, and never move their offset', () => {
  const p = newSketch();
  const sprite = spriteIn(p, 100, 100, { w: 40, h: 11 });
  assert.equal(sprite.collider, undefined);
  sprite.setCollider('circle');
  assert.ok(sprite.collider instanceof p.CircleCollider);
  assert.deepEqual([sprite.collider.radius, ...xy(sprite.collider.size())], [20, 40, 40]);
  sprite.setCollider('rectangle', 5, 0, 20, 10);
  Object.assign(sprite, { scale: -2, rotation: 90, position: p.createVector(0, 0) });
  const box = sprite.collider;
  assert.ok(box instanceof p.AABB && box.center === sprite.position);
  assert.deepEqual(xy(box.extents), [20, 10]);
  sprite.update();
  assert.deepEqual([box.left(), box.right(), box.top(), box.bottom(), ...xy(box.size())], [-5, 15, -20, 20, 40, 80]);
  assert.deepEqual([sprite.width, ...xy(sprite.getBoundingBox().extents)], [40, 80, 22]);
});

test('colliders answer overlap and collide by themselves', () => {
  const p = newSketch();
  const circle = new p.CircleCollider(p.createVector(0, 0), 2);
  const box = new p.AABB(p.createVector(0, 6), p.createVector(10, 10));
  assert.deepEqual(xy(circle.collide(new p.CircleCollider(p.createVector(0, 0), 3))), [5, 0]);
  assert.deepEqual([circle.overlap(box), xy(circle.collide(box)), xy(box.collide(circle))], [true, [0, -1], [0, 1]]);
  box.center.y = 50;
  assert.deepEqual([circle.overlap(box), xy(circle.collide(box))], [false, [0, 0]]);
});

test('B8: size and collider follow the picture, once it has loaded', () => {
  const p = newSketch();
  const [sprite, other] = [spriteIn(p, 0, 0), spriteIn(p, 0, 0)];
  sprite.addImage(p.loadImage('a.png'));
  assert.deepEqual([sprite.width, other.overlap(sprite), sprite.collider], [1, false, undefined]);
  p.finishLoading(20, 10);
  assert.deepEqual([other.overlap(sprite), sprite.width], [true, 20]);
  sprite.addImage('large', new Picture(60, 60));
  sprite.scale = 2;
  sprite.update();
  assert.deepEqual([sprite.width, sprite.originalWidth, ...xy(sprite.collider.extents)], [40, 10, 40, 20]);
  const replacement = sprite.addImage(new Picture(30, 30));
  assert.deepEqual([sprite.animation === replacement, sprite.collider.extents.x], [true, 60]);
  sprite.setCollider('circle');
  sprite.update();
  assert.equal(sprite.collider.radius, 30);
  sprite.changeImage('large');
  sprite.update();
  assert.deepEqual([sprite.width, sprite.collider.radius], [120, 30]);
});

test('wrong targets and collider arguments say what to do', (t) => {
  const warnings = overhear(t, 'warn');
  const p = newSketch();
  const sprite = spriteIn(p, 0, 0);
  assert.throws(() => sprite.bounce(undefined), /bounce: the target must be a sprite or a group, not undefined. Check/);
  assert.throws(() => p.allSprites.overlap([sprite]), /not an array of 1. Make one with new Group/);
  for (const args of [[], ['Circle'], ['circle', 0, 0], ['rectangle', 0, 0, 5]]) {
    assert.throws(() => sprite.setCollider(...args), TypeError);
  }
  sprite.setCollider('circle', 0, 0, '7', 7);
  assert.deepEqual([sprite.collider.radius, warnings.length], [7, 1]);
});

test('a NaN is reported once, and every sprite goes on', (t) => {
  const warnings = overhear(t, 'warn');
  const p = newSketch();
  const [bad, good] = [spriteIn(p, 0, 0, { v: [1, 0] }), spriteIn(p, 14, 0)];
  p.draw = () => {
    Object.assign(bad, { y: NaN, mass: undefined, friction: '0' });
    good.addSpeed(NaN, 0);
    p.allSprites.bounce(p.allSprites);
  };
  for (let frame = 0; frame < 10; frame++) p.redraw();
  assert.deepEqual([...xy(bad.position), ...xy(good.position), bad.friction], [4, 0, 19, 0, 0]);
  assert.equal(warnings.length, 3);
  assert.match(warnings[1], /The sprite at \(1, 0\), depth 1, had its position.y set to NaN, and keeps 0/);
});

test('a wrong target in draw() is reported once, and the sketch goes on', (t) => {
  const errors = overhear(t, 'error');
  const p = newSketch();
  const sprite = spriteIn(p, 0, 0, { v: [1, 0] });
  p.draw = () => sprite.collide('wall');
  for (let frame = 0; frame < 3; frame++) p.redraw();
  assert.deepEqual([sprite.x, errors.length, p.camera.active], [3, 1, false]);
  p.draw = () => sprite.missing();
  assert.throws(() => p.redraw(), TypeError);
});
