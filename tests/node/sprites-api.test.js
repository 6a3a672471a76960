import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Picture, groupIn, newSketch, overhear, spriteIn, xy } from './sprites/host.js';

test('createSprite joins allSprites on top, and takes three random numbers', (t) => {
  const p = newSketch();
  t.mock.method(p, 'random');
  const first = p.createSprite();
  assert.deepEqual([...xy(first.position), first.width, first.height, first.depth], [0, 0, 100, 100, 1]);
  assert.deepEqual(
    p.random.mock.calls.map((call) => call.arguments[0]),
    [255, 255, 255],
  );
  assert.deepEqual(first.shapeColor, { css: '#808080' });
  assert.equal(p.createSprite().depth, 2);
  first.depth = 10;
  assert.equal(p.createSprite().depth, 11);
  assert.deepEqual([new p.Sprite(1, 2).depth, p.getSprites('any').length, newSketch().allSprites.length], [0, 3, 0]);
});

test('an update applies friction, the cap, rotation and velocity in order', () => {
  const p = newSketch();
  const sprite = spriteIn(p, 0, 0, { v: [40, 0], friction: 0.5, maxSpeed: 10, rotationSpeed: 90 });
  sprite.rotateToDirection = true;
  sprite.position.x = 5;
  sprite.update();
  assert.deepEqual([sprite.rotation, ...xy(sprite.velocity), sprite.deltaX, sprite.deltaY], [90, 0, 10, 5, 10]);
  sprite.rotation = 180;
  assert.deepEqual([...xy(sprite.velocity), sprite.getDirection()], [-10, 0, 180]);
});

test('speed and direction', () => {
  const sprite = spriteIn(newSketch(), 0, 0, { rotation: 90 });
  assert.equal(sprite.getDirection(), 0);
  for (const [change, velocity] of [
    [() => sprite.setSpeed(2), [0, 2]],
    [() => sprite.setVelocity(3, -4), [3, -4]],
    [() => sprite.setSpeed(10), [6, -8]],
    [() => sprite.limitSpeed(5), [3, -4]],
    [() => sprite.addSpeed(2, 270), [3, -6]],
    [() => sprite.attractionPoint(1, -500, 0), [2, -6]],
    [() => sprite.setSpeed(4, 0), [4, 0]],
  ]) {
    change();
    assert.deepEqual(xy(sprite.velocity), velocity);
  }
});

test('B10: lives end on time, fractional ones too', () => {
  const p = newSketch();
  for (const life of [1, 1, 1.5, 3, -1]) spriteIn(p, 0, 0, { life });
  assert.deepEqual(
    [1, 2, 3, 4].map(() => p.updateSprites() ?? p.allSprites.length),
    [3, 2, 1, 1],
  );
});

test('updateSprites pauses and resumes; useQuadTree only remembers', () => {
  const p = newSketch();
  const sprite = spriteIn(p, 0, 0, { v: [1, 0] });
  p.updateSprites(false);
  p.redraw();
  p.updateSprites();
  assert.deepEqual([sprite.x, p.spriteUpdate], [0, false]);
  p.updateSprites(true);
  p.redraw();
  assert.deepEqual([sprite.x, p.useQuadTree(), p.useQuadTree(false), p.useQuadTree()], [2, true, false, false]);
});

test('a group is an array that keeps its members informed', () => {
  const p = newSketch();
  const group = p.Group();
  const [a, b] = [spriteIn(p, 0, 0, { depth: -3 }), spriteIn(p, 0, 0, { depth: -5 })];
  assert.ok(Array.isArray(group) && group instanceof p.Group && new p.Group() instanceof p.Group);
  assert.deepEqual([group.maxDepth(), group.minDepth(), Object.keys(group)], [0, 99999, []]);
  for (const sprite of [a, b, a]) sprite.addToGroup(group);
  assert.deepEqual([group.size(), group.indexOf(b), group.maxDepth(), group.minDepth()], [2, 1, -3, -5]);
  p.drawSprites(group);
  assert.equal(group.get(0), b);
  group.push(a);
  assert.deepEqual([group.remove(a), group.remove(a), group.contains(a), a.groups.length], [true, false, false, 1]);
  group.clear();
  p.removeSprite(b);
  assert.deepEqual([b.removed, b.groups.length, p.allSprites.length], [true, 0, 1]);
  p.allSprites.removeSprites();
  assert.equal(a.removed, true);
  for (const misuse of [() => group.add({}), () => group.remove(5), () => p.drawSprites(a)]) assert.throws(misuse);
  p.drawSprite(undefined);
});

test('display transforms, then calls draw', () => {
  const p = newSketch();
  const sprite = spriteIn(p, 3, 4, { scale: 2, rotation: 180, shapeColor: 'red' });
  sprite.mirrorX(-1);
  assert.deepEqual([sprite.mirrorX(), sprite.mirrorY(7)], [-1, 1]);
  p.recording = true;
  sprite.display();
  assert.equal(
    p.painted.map((call) => call.join(' ')).join(', '),
    'push, colorMode rgb, noStroke, rectMode center, ellipseMode center, imageMode center, translate 3 4, ' +
      `scale -2 2, rotate ${Math.PI}, noStroke, fill red, rect 0 0 10 10, pop`,
  );
  p.painted.length = 0;
  sprite.visible = false;
  sprite.display();
  assert.deepEqual(p.painted, []);
});

test('B13: Sprite can be subclassed in both styles', () => {
  const p = newSketch();
  class Ship extends p.Sprite {
    update() {
      super.update();
      this.updated = true;
    }
  }
  function Rock(x) {
    p.Sprite.call(this, x, 0, 10, 10);
  }
  Rock.prototype = Object.create(p.Sprite.prototype);
  const [ship, rock] = [new Ship(0, 0, 10, 10), new Rock(8)];
  p.allSprites.add(ship);
  p.redraw();
  assert.deepEqual([ship.updated, rock.collide(ship), rock.x, rock instanceof Rock], [true, true, 10, true]);
});

test('B13: overlapPixel follows scale, rotation and mirroring', () => {
  const sprite = spriteIn(newSketch(), 100, 100);
  sprite.addImage(new Picture(20, 10));
  const probe = () =>
    [
      [95, 100],
      [105, 100],
      [100, 85],
      [100, 115],
    ].map((at) => sprite.overlapPixel(...at));
  assert.deepEqual(probe(), [true, false, false, false]);
  sprite.mirrorX(-1);
  assert.deepEqual(probe(), [false, true, false, false]);
  sprite.mirrorX(1);
  Object.assign(sprite, { scale: 2, rotation: 90 });
  assert.deepEqual(probe().slice(2), [true, false]);
});

test('mouse handlers fire on changes, with the sprite as this and argument', () => {
  const p = newSketch();
  const sprite = spriteIn(p, 50, 50);
  const events = [];
  for (const name of ['Over', 'Out', 'Pressed', 'Released']) {
    sprite[`onMouse${name}`] = function (given) {
      events.push(this === sprite && given === sprite && name);
    };
  }
  p.mouseY = 50;
  for (const [x, pressed] of [
    [45, true],
    [46, true],
    [47, true],
    [47, false],
    [47, true],
    [90, false],
  ]) {
    Object.assign(p, { mouseX: x, mouseIsPressed: pressed });
    p.redraw();
  }
  assert.deepEqual(events, ['Over', 'Pressed', 'Released', 'Pressed', 'Out', 'Released']);
});

test('B11: the camera centres once, and its mouse allows for zoom', () => {
  const p = newSketch();
  const sprite = spriteIn(p, 50, 25, { mouseActive: true });
  assert.deepEqual(xy(p.camera.position), [0, 0]);
  p.draw = () => p.drawSprites();
  p.redraw();
  assert.deepEqual(xy(p.camera.position), [200, 150]);
  Object.assign(p.camera, { x: 0, y: 0, zoom: 2 });
  Object.assign(p, { mouseX: 300, mouseY: 200 });
  p.redraw();
  p.redraw();
  assert.deepEqual([...xy(p.camera.position), p.camera.mouseX, p.camera.mouseY], [0, 0, 50, 25]);
  assert.equal(sprite.mouseIsOver, true);
});

test('B12: keys and buttons pass through each state, even on quick taps', (t) => {
  const warnings = overhear(t, 'warn');
  const p = newSketch();
  const keyState = () => ['keyWentDown', 'keyDown', 'keyWentUp'].filter((ask) => p[ask]('Space')).join() || 'keyUp';
  const buttonState = () => ['mouseWentDown', 'mouseDown', 'mouseWentUp', 'mouseUp'].filter((ask) => p[ask]()).join();
  assert.deepEqual([keyState(), buttonState()], ['keyUp', 'mouseUp']);
  for (const [held, state] of [
    [1, 'WentDown'],
    [0, 'WentUp'],
    [1, 'WentDown'],
    [1, 'Down'],
    [0, 'WentUp'],
    [0, 'Up'],
  ]) {
    p.keys = new Set(held ? [32] : []);
    p.mouseIsPressed = held === 1;
    p.readPresses();
    assert.deepEqual([keyState(), buttonState(), p.mouseUp('right')], [`key${state}`, `mouse${state}`, true]);
  }
  p.keys = new Set([109, 55, 37]);
  assert.deepEqual(
    ['minut', '7', 'left_arrow', 37, 'ArrowLeft', 'nokey'].map((key) => p.keyDown(key)),
    [true, true, true, true, true, false],
  );
  assert.deepEqual([warnings.length, p.KEY.F12, p.KEY['9NUMPAD'], p.KEY[' '], p.KEY.Z], [2, 123, 105, 32, 90]);
});

test('the classroom names stand for classic ones', () => {
  const p = newSketch();
  const edges = p.createEdgeSprites();
  assert.deepEqual(
    [edges[0].collider.right(), edges[1].collider.left(), p.topEdge.collider.bottom(), p.bottomEdge.collider.top()],
    [0, 400, 0, 300],
  );
  const ball = spriteIn(p, 393, 50, { bounciness: 0.5, lifetime: 9 });
  const balls = groupIn(p, [ball]);
  balls.setVelocityXEach(4);
  p.redraw();
  assert.deepEqual(
    [ball.isTouching(edges), ball.bounceOff(edges), ball.x, ball.velocity.x, ball.life],
    [true, true, 395, -2, 8],
  );

  const crate = spriteIn(p, 387, 50);
  ball.bounceOff(crate);
  assert.deepEqual([ball.velocityX, crate.velocityX, crate.immovable], [1, 0, false]);

  balls.setColorEach('red');
  balls.setScaleEach(3);
  balls.setSpeedAndDirectionEach(2, 90);
  balls.setColliderEach('circle', 0, 0, 4);
  assert.deepEqual([ball.shapeColor, ball.scale, ball.velocityY, ball.collider.radius], ['red', 3, 2, 4]);
  Object.assign(p, { mouseX: ball.x, mouseY: ball.y, mouseIsPressed: true });
  assert.deepEqual([p.mousePressedOver(ball), p.mousePressedOver(crate)], [true, false]);
  balls.destroyEach();
  assert.deepEqual([ball.removed, balls.length], [true, 0]);
});
