import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Picture, newSketch, overhear, spriteIn } from './sprites/host.js';

const threeFrames = (p, fields) => Object.assign(p.loadAnimation('a1.png', 'a3.png'), { frameDelay: 1 }, fields);
const framesOver = (animation, length) =>
  Array.from({ length }, () => animation.update() ?? animation.getFrame()).join('');

test('B1: two paths load a numbered range', (t) => {
  const printed = overhear(t, 'log');
  const p = newSketch();
  const paths = (...args) => new p.Animation(...args).images.map((image) => image.path).join(' ');
  assert.equal(paths('v2/a08.png', 'v2/a10.png'), 'v2/a08.png v2/a09.png v2/a10.png');
  assert.equal(paths('a10.png', 'a8.png'), 'a8.png a9.png a10.png');
  assert.equal(paths('a1.png', 'b3.png'), 'a1.png b3.png');
  assert.equal(paths('a1.gif', 'a3.gif', 'a9.gif'), 'a1.gif a3.gif a9.gif');
  assert.deepEqual([paths('a1.jpg', 'a3.jpg'), paths(), printed.length], ['', '', 1]);
  assert.equal(paths('a1.png', 'a99999999.png'), 'a1.png a99999999.png');
});

test('ticks step every frameDelay, and wrap or hold', () => {
  const p = newSketch();
  assert.equal(framesOver(p.loadAnimation('a1.png', 'a3.png'), 12), '000111122220');
  const once = threeFrames(p, { looping: false });
  assert.deepEqual([framesOver(once, 4), once.playing, once.frameChanged], ['1222', true, false]);
  const still = p.loadAnimation('a.png');
  still.update();
  assert.equal(still.playing, false);
});

test('B12: onComplete fires once on each arrival', () => {
  for (const [looping, expected] of [
    [true, 3],
    [false, 1],
  ]) {
    let calls = 0;
    framesOver(threeFrames(newSketch(), { looping, frameDelay: 2, onComplete: () => calls++ }), 18);
    assert.equal(calls, expected);
  }
});

test('targets and manual steps', () => {
  const animation = threeFrames(newSketch());
  animation.changeFrame(9);
  animation.stop();
  animation.goToFrame(3);
  assert.equal(animation.playing, false);
  animation.goToFrame(0);
  assert.deepEqual([framesOver(animation, 3), animation.playing], ['100', false]);
  animation.play();
  assert.equal(framesOver(animation, 2), '12');
  const after = (method) => animation[method]() ?? animation.getFrame();
  assert.deepEqual([after('nextFrame'), after('previousFrame'), animation.playing], [0, 2, false]);
  animation.looping = false;
  assert.deepEqual([after('nextFrame'), after('rewind'), after('previousFrame')], [2, 0, 0]);
});

test("a free animation ticks when drawn; a sprite's clone ticks in its update, while current", (t) => {
  const printed = overhear(t, 'log');
  const p = newSketch();
  const free = threeFrames(p, { offX: 4 });
  p.animation(free, 0, 0);
  const sprite = spriteIn(p, 0, 0);
  assert.equal(sprite.getAnimationLabel(), '');
  const [walk, run] = [sprite.addAnimation('walk', free), sprite.addAnimation('run', free)];
  p.draw = () => p.drawSprites();
  p.redraw();
  p.redraw();
  assert.deepEqual([free.getFrame(), walk.getFrame(), run.getFrame(), walk.offX], [1, 2, 0, 4]);
  for (const label of ['run', 'walk', 'fly']) sprite.changeAnimation(label);
  assert.deepEqual([sprite.getAnimationLabel(), sprite.animation.getFrame()], ['walk', 2]);
  assert.deepEqual([sprite.addAnimation(free), sprite.addAnimation('idle'), printed.length], [-1, -1, 3]);
  assert.throws(() => sprite.addImage('ship.png'), /addImage: the image must come from loadImage\(\), not "ship.png"/);
});

test('a sheet is cut once it has loaded, for its animations and their clones too', () => {
  const p = newSketch();
  const sheet = p.loadSpriteSheet('sheet.png', 10, 20, 5);
  const sprite = spriteIn(p, 0, 0, { w: 99 });
  sprite.addAnimation('spin', p.loadAnimation(sheet));
  const early = [sheet.clone(), p.loadSpriteSheet(sheet.image, 10, 20, 5)];
  assert.deepEqual([sheet.frames.length, sprite.width], [0, 1]);
  p.finishLoading(20, 40);
  sprite.update();
  const cells = sheet.frames.map(({ name, frame }) => `${name}:${frame.x},${frame.y}`);
  assert.deepEqual(cells, ['0:0,0', '1:10,0', '2:0,20', '3:10,20', '4:0,0']);
  assert.deepEqual([sprite.width, sprite.height, sprite.animation.getLastFrame()], [10, 20, 4]);
  for (const other of early) assert.deepEqual(other.frames, sheet.frames);
});

test('a sheet of records draws by index or by name', () => {
  const p = newSketch();
  const image = new Picture(50, 50);
  const sheet = new p.SpriteSheet(image, [{ name: 'door', frame: { x: 1, y: 2, width: 3, height: 4 } }]);
  assert.deepEqual([sheet.num_frames, sheet.frame_width, new p.SpriteSheet().frames], [1, 0, []]);
  p.recording = true;
  sheet.drawFrame('door', 7, 8);
  sheet.clone().drawFrame(0, 7, 8, 30, 40);
  assert.deepEqual(p.painted, [
    ['image', image, 7, 8, 3, 4, 1, 2, 3, 4],
    ['image', image, 7, 8, 30, 40, 1, 2, 3, 4],
  ]);
});
