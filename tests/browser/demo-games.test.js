import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import {
  bodies,
  choose,
  drag,
  example,
  figure,
  goTo,
  onScreen,
  openScene,
  outcome,
  PHONE,
  picture,
  readout,
  reloading,
  rewind,
  startSite,
  step,
  swipe,
} from './demo-page.js';

const site = await startSite();
after(() => site.close());

const SLING = { x: 170, y: 425 };

/** The low, full-strength pull whose parabola passes nearest to a target, as a player would find with the trail. */
function pullTowards(target) {
  const [reach, power, gravity] = [95, 0.19, 0.2778];
  const pulls = Array.from({ length: 80 }, (_, at) => ({
    x: -reach * Math.cos(at / 100),
    y: reach * Math.sin(at / 100),
  }));
  const miss = ({ x, y }) => {
    const steps = (target.x - SLING.x - x) / (-x * power);
    return Math.abs(SLING.y + y - y * power * steps + (gravity * steps ** 2) / 2 - target.y);
  };
  const best = pulls.sort((a, b) => miss(a) - miss(b))[0];
  return { x: SLING.x + best.x, y: SLING.y + best.y };
}

test('the first slingshot level is won with the mouse', async (t) => {
  const page = await openScene(t, site, 'slingshot');
  await step(page, 120);
  assert.deepEqual([await figure(page, 'grumps'), await figure(page, 'score')], [2, 0], 'the tower stands by itself');

  // Each shot is aimed at where a grump is now, so the win does not hang on how the tower falls.
  while ((await figure(page, 'grumps')) && (await figure(page, 'shots'))) {
    const idle = await picture(page);
    await drag(page, SLING, pullTowards((await bodies(page, 'grump'))[0]), async () => {
      assert.notEqual((await picture(page)).checksum, idle.checksum, 'aiming shows');
    });
    await step(page, 300);
  }
  assert.equal(await outcome(page), 'Level cleared');
  assert.ok((await figure(page, 'score')) >= 2000);
  assert.equal(await readout(page, 'detail'), `${await readout(page, 'score')} points`);

  await example(page).getByRole('button', { name: 'Next level' }).click();
  await step(page, 300);
  assert.deepEqual([await figure(page, 'grumps'), await figure(page, 'score')], [3, 0]);
  await choose(page, '3');
  await step(page, 300);
  assert.deepEqual([await figure(page, 'grumps'), await figure(page, 'score')], [4, 0]);
});

test('wasted shots lose the slingshot game, and a rewind gives one back', async (t) => {
  const page = await openScene(t, site, 'slingshot', PHONE);
  for (let shot = 0; shot < 5; shot++) {
    await swipe(page, SLING, { x: SLING.x + 90, y: SLING.y });
    await step(page, 80);
  }
  await step(page, 260);
  assert.equal(await outcome(page), 'Out of hedgehogs');
  await rewind(page, 0);
  assert.equal(await outcome(page), null);
  assert.ok((await figure(page, 'shots')) > 0);
});

test('pinball: the flippers flip, the ball scores, and three lost balls end the game', async (t) => {
  const page = await openScene(t, site, 'pinball');

  await page.keyboard.down('ArrowLeft');
  await step(page, 10);
  await page.keyboard.up('ArrowLeft');
  assert.deepEqual(
    (await bodies(page, 'flipper')).map(({ angle }) => angle.toFixed(1)),
    ['-0.5', '-0.5'],
  );

  for (let turn = 0; turn < 60 && (await figure(page, 'balls')); turn++) {
    await page.keyboard.down(' ');
    await step(page, 10 + (turn % 4) * 10);
    await page.keyboard.up(' ');
    await step(page, 500);
  }
  assert.ok((await figure(page, 'score')) > 0);
  assert.match(await outcome(page), /Game over|Table beaten/);
  await page.keyboard.press(' ');
  await step(page, 1);
  assert.deepEqual([await figure(page, 'balls'), await figure(page, 'score')], [3, 0]);

  await goTo(page, 'skittles');
  await drag(page, { x: 240, y: 600 }, { x: 245, y: 745 });
  await step(page, 300);
  assert.equal(await figure(page, 'shots'), 6);
  assert.ok((await figure(page, 'score')) >= 100);
});

test('the car is freed from crates, reaches the finish, and Space starts again', async (t) => {
  const page = await openScene(t, site, 'car');
  await step(page, 1);
  await example(page).evaluate(() => {
    const { Body } = window.Clatter;
    const { bodies } = window.inspected.world;
    const crates = bodies.filter(({ label }) => label === 'crate');
    for (let at = 0; at < 4; at++) Body.setPosition(crates[at], { x: 185 + (at % 2) * 30, y: at < 2 ? 435 : 405 });
    for (const part of bodies.slice(-3)) Body.setPosition(part, { x: part.position.x, y: part.position.y - 60 });
  });
  await step(page, 60);
  await page.keyboard.down('ArrowRight');
  await step(page, 120);
  assert.ok((await figure(page, 'distance')) < 2, 'its wheels spin in the air');
  await page.keyboard.press('ArrowUp');
  await step(page, 120);
  assert.ok((await figure(page, 'distance')) > 8);

  for (let turn = 0, last = 0; turn < 30 && !(await outcome(page)); turn++) {
    await step(page, 300);
    const distance = await figure(page, 'distance');
    if (distance < last + 5) await page.keyboard.press('ArrowUp');
    last = distance;
  }
  assert.equal(await outcome(page), 'Finished');
  await page.keyboard.up('ArrowRight');
  await page.keyboard.press(' ');
  await step(page, 1);
  assert.deepEqual([await outcome(page), await figure(page, 'distance')], [null, 0]);
  assert.equal((await bodies(page, 'crate')).length, 24);
});

/** Runs in the example: plays the level with the arrow keys, and says where it got stuck, if it did. */
function playPlatformer() {
  const { Engine } = window.Clatter;
  const { world } = window.inspected;
  const [hero, ferry, lift, crate] = ['hero', 'ferry', 'lift', 'crate'].map(
    (label) => world.bodies.find((body) => body.label === label).position,
  );
  const send = (type, keys) => keys.forEach((key) => dispatchEvent(new KeyboardEvent(type, { key: `Arrow${key}` })));
  function hold(keys, isDone) {
    send('keydown', keys);
    for (let steps = 0; !isDone(steps); steps++) {
      if (steps > 600) throw new Error(`Stuck at ${hero.x}, ${hero.y}, waiting for ${isDone}`);
      Engine.update(window.inspected);
    }
    send('keyup', keys);
  }
  const wait = (count) => hold([], (steps) => steps === count);
  const runTo = (x) => (hero.x < x ? hold(['Right'], () => hero.x > x - 8) : hold(['Left'], () => hero.x < x + 8));
  function jumpTo(x) {
    send('keydown', ['Up']);
    runTo(x);
    wait(45);
    send('keyup', ['Up']);
  }

  runTo(900);
  for (const x of [900, 900]) jumpTo(x);
  hold(['Down'], () => hero.y > 430);
  runTo(1320);
  hold([], () => ferry.x < 1419);
  runTo(1420);
  hold([], () => ferry.x > 1681);
  hold(['Right'], () => crate.x > 2270);
  runTo(2190);
  jumpTo(2270);
  jumpTo(2360);
  runTo(2570);
  hold([], () => lift.y > 318);
  runTo(2670);
  hold([], () => lift.y < 70);
  runTo(3050);
  wait(60);
  runTo(3060);
  jumpTo(3130);
  jumpTo(3290);
  runTo(3400);
  wait(40);
  for (const x of [3400, 3290, 3420]) jumpTo(x);
  runTo(3480);
  jumpTo(3570);
  runTo(3760);
  wait(10);
}

test('the platformer is finished over its slopes, ledges, stairs, lifts and crates', async (t) => {
  const page = await openScene(t, site, 'platformer');
  await step(page, 1);
  await example(page).evaluate(playPlatformer);
  await step(page, 1);
  assert.equal(await outcome(page), 'You made it');
  assert.ok((await figure(page, 'coins')) >= 13, await readout(page, 'coins'));
  await page.keyboard.press(' ');
  await step(page, 1);
  assert.deepEqual([await outcome(page), await figure(page, 'coins')], [null, 0]);
});

test('the Phaser tower is built with the mouse, and lost in the sea', async (t) => {
  const page = await openScene(t, site, 'tower');
  // Phaser takes some frames to boot.
  const height = example(page).getByText('0 of 350 px');
  for (let tries = 0; tries < 200 && !(await height.isVisible()); tries++) await step(page, 1);
  assert.ok(await height.isVisible());
  // The game is played from its own clock, by which the hook passes the middle every 113 frames.
  await example(page).evaluate(() => {
    const { step } = window.Phaser.Scenes.Systems.prototype;
    window.Phaser.Scenes.Systems.prototype.step = function (...args) {
      if (this.scene.hook) window.tower = this.scene;
      step.apply(this, args);
    };
    window.Phaser.Scenes.Systems.prototype.render = () => {};
  });
  await step(page, 1);
  async function dropAt(phase) {
    const time = await example(page).evaluate(() => window.tower.state.clock);
    const turn = 600 * Math.PI;
    await step(page, Math.round(((Math.ceil((time + 800) / turn) + phase) * turn - time) * 0.06));
    await page.mouse.click(...(await onScreen(page, { x: 270, y: 400 })));
  }
  for (let crate = 0; crate < 6; crate++) await dropAt(0);
  await step(page, 150);
  assert.equal(await outcome(page), 'It stands');
  assert.ok(
    await example(page).evaluate(() => window.Clatter.Engine.hash(window.tower.matter.world.engine)),
    'it runs on Clatter',
  );

  await page.keyboard.press(' ');
  await step(page, 3);
  for (let crate = 0; crate < 3; crate++) await dropAt(0.5);
  await step(page, 120);
  assert.equal(await outcome(page), 'All at sea');
});

test('cut the rope is won with two swipes of a finger, and lost with one', async (t) => {
  const page = await openScene(t, site, 'cut-the-rope', PHONE);
  await step(page, 1);
  await swipe(page, { x: 100, y: 220 }, { x: 200, y: 120 });
  await step(page, 1500);
  await swipe(page, { x: 260, y: 160 }, { x: 420, y: 160 });
  await step(page, 150);
  assert.equal(await outcome(page), 'Delicious');
  assert.equal(await readout(page, 'taken'), '3 of 3');

  await reloading(page, () => page.tap('#restart'));
  await step(page, 1);
  await swipe(page, { x: 60, y: 160 }, { x: 420, y: 160 });
  await step(page, 150);
  assert.equal(await outcome(page), 'Missed');
});
