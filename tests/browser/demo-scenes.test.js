/* global stage */
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import {
  bodies,
  figure,
  goTo,
  onScreen,
  openScene,
  PHONE,
  picture,
  readout,
  rebuilding,
  startSite,
  step,
} from './demo-page.js';
import { projectRoot } from './harness.js';

const site = await startSite();
after(() => site.close());

/** Presses every button of the scene's panel, ticks every box, takes every option and moves every slider. */
async function workControls(page) {
  const count = await page.locator('#controls :is(input, button)').count();
  // Last first, because an option near the top may replace the controls below it.
  for (let index = count - 1; index >= 0; index--) {
    await page.evaluate(async (index) => {
      const control = document.querySelectorAll('#controls :is(input, button)')[index];
      if (control.type === 'range') {
        control.value = control.min;
        for (const type of ['input', 'change']) control.dispatchEvent(new Event(type));
      } else control.click();
      do await new Promise(requestAnimationFrame);
      while (!window.stage);
      document.querySelector('#step').click();
    }, index);
  }
}

test('every scene opens on a phone, draws, fits, and survives its controls', async (t) => {
  const page = await openScene(t, site, 'swing', PHONE);
  const names = await page.locator('nav a').evaluateAll((links) => links.map((link) => link.hash.slice(1)));
  const files = readdirSync(join(projectRoot, 'web/demo/scenes')).filter((file) => file.endsWith('.js'));
  assert.deepEqual([...names, 'opened-world'].map((name) => `${name}.js`).sort(), files.sort());
  const warnings = [];
  page.on(
    'console',
    (message) => message.type() === 'warning' && /clatter/i.test(message.text()) && warnings.push(message.text()),
  );

  for (const name of names) {
    await t.test(name, async () => {
      await goTo(page, name);
      await step(page, 5);
      const { painted, colours } = await picture(page);
      assert.ok(painted > 0.01 && colours > 8, `${painted} painted, in ${colours} colours`);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
      assert.ok(await page.evaluate(() => stage.countBodies() > 1));
      await workControls(page);
      assert.equal(await page.textContent('#notice-text'), '');
      assert.deepEqual([...page.errors.splice(0), ...warnings.splice(0)], []);
    });
  }
});

test('a library is fetched only by a scene that needs it, and from the site', async (t) => {
  const page = await openScene(t, site, 'wrecking-ball');
  const fetched = () =>
    page.evaluate(() =>
      performance.getEntriesByType('resource').map(({ name, decodedBodySize }) => ({ name, decodedBodySize })),
    );
  const bytes = async () => (await fetched()).reduce((sum, file) => sum + file.decodedBodySize, 0);
  const atFirst = await bytes();
  assert.ok(atFirst < 450000, `${atFirst} bytes`);
  await goTo(page, 'two-circles');
  assert.ok((await bytes()) > atFirst + 500000);
  for (const { name } of await fetched()) assert.ok(name.startsWith(`${site.url}/site/`), name);
});

test('scenes show what they say they do', async (t) => {
  const page = await openScene(t, site, 'dragging');
  const scene = (name, check) =>
    t.test(name, () =>
      goTo(page, name)
        .then(() => step(page, 1))
        .then(check),
    );
  const press = (name) => page.locator(`#controls button[name="${name}"]`).click();
  const holdFor = async (key, steps) => {
    await page.focus('#frame');
    await page.keyboard.down(key);
    await step(page, steps);
    await page.keyboard.up(key);
  };

  await scene('spawner', async () => {
    await press('Clear');
    await page.mouse.click(...(await onScreen(page, { x: 400, y: 480 })));
    await step(page, 1);
    assert.equal(await figure(page, 'In play'), 1);
    await step(page, 120);
    assert.equal(await figure(page, 'In play'), 0);
  });

  await scene('wrecking-ball', async () => {
    assert.equal(await page.textContent('#body-count'), '125', 'the count is of this scene, not the last');
  });

  await scene('filters', async () => {
    const onFloor = () =>
      page.evaluate(() => stage.world.bodies.filter((body) => !body.isStatic && body.position.y > 480).length);
    await step(page, 150);
    assert.ok((await onFloor()) < 6);
    await page.getByLabel('Shelves collide').uncheck();
    await step(page, 150);
    assert.equal(await onFloor(), 24);
  });

  await scene('collision-events', async () => {
    await step(page, 200);
    const log = await page.textContent('.log');
    for (const event of ['Start', 'Active', 'End']) assert.ok(log.includes(event), log);
  });

  await scene('car', async () => {
    await holdFor('ArrowRight', 240);
    assert.ok((await figure(page, 'Distance')) > 15);
  });

  await scene('bridge', async () => {
    await step(page, 200);
    assert.equal(await figure(page, 'Broken hinges'), 0);
    await press('Drop a boulder');
    await step(page, 200);
    assert.ok((await figure(page, 'Broken hinges')) > 0);
  });

  await scene('bullets', async () => {
    await page.getByLabel('Keep firing').uncheck();
    const fired = await figure(page, 'Fired');
    await page.getByLabel('Speed').fill('1000');
    for (const y of [100, 200, 300, 410]) {
      await page.mouse.click(...(await onScreen(page, { x: 600, y })));
      await step(page, 10);
    }
    assert.deepEqual([await figure(page, 'Fired'), await figure(page, 'Through the paper')], [fired + 4, 0]);
  });

  await scene('platforms', async () => {
    await holdFor('ArrowRight', 25);
    await holdFor('ArrowUp', 10);
    await step(page, 90);
    const [hero] = await bodies(page, 'hero');
    assert.ok(Math.abs(hero.y - 438) < 2, `the hero is at ${hero.y}`);
    assert.equal(await figure(page, 'Coins'), 1);
  });

  await scene('rollback', async () => {
    await step(page, 360);
    for (const button of ['Replay', 'Replay, one ball 0.001 px off']) {
      await press(button);
      await step(page, 360);
    }
    const [nudged, second, first] = (await page.locator('.log li').allTextContents()).map((row) =>
      row.split(' ').pop(),
    );
    assert.equal(first, second);
    assert.notEqual(first, nudged);
  });

  await scene('friction-angle', async () => {
    await step(page, 720);
    for (const [mu, angle] of [
      [0.2, 11.3],
      [0.4, 21.8],
      [0.6, 31],
    ]) {
      const text = await readout(page, `atan ${mu} = ${angle.toFixed(1)}°`);
      assert.ok(Math.abs(parseFloat(text.replace('slipped at', '')) - angle) < 1.5, text);
    }
  });

  await scene('two-circles', async () => {
    for (const [x, gap, touching] of [
      [180, 100, 'no'],
      [300, -20, 'yes'],
    ]) {
      await page.mouse.move(...(await onScreen(page, { x, y: 330 })));
      await step(page, 1);
      assert.ok(Math.abs((await figure(page, 'Between edges')) - gap) < 2);
      assert.equal(await readout(page, 'Touching'), touching);
    }
  });

  await scene('thin-walls', async () => {
    await page.getByLabel('Speed').fill('1000');
    await step(page, 100);
    assert.ok((await figure(page, 'Bounces')) > 50);
    assert.equal(await readout(page, 'The ball is'), 'inside');
  });

  await scene('race', async () => {
    await step(page, 30);
    assert.ok((await figure(page, 'Matter.js')) > 0 && (await figure(page, 'Clatter')) > 0);
    await rebuilding(page, () => page.getByLabel('Thin wall').check());
    await step(page, 90);
    const [theirs, ours] = await page.locator('.log li').allTextContents();
    assert.match(ours, /^Clatter\n0 of \d\d/);
    assert.match(theirs, /^Matter.js\n[1-9]\d* of \d\d/);
  });
});
