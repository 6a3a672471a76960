/* global stage */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import {
  bodies,
  clock,
  DESKTOP,
  figure,
  goTo,
  nextFrame,
  openScene,
  PHONE,
  picture,
  readout,
  rebuilding,
  started,
  startSite,
  step,
  swipe,
} from './demo-page.js';
import { projectRoot } from './harness.js';

const site = await startSite();
after(() => site.close());

const STEP = 1000 / 60;
const near = (actual, expected, within) =>
  assert.ok(Math.abs(actual - expected) <= within, `${actual} is not ${expected}`);
const upload = (page, name, text) =>
  page.setInputFiles('#file', { name, mimeType: 'application/json', buffer: Buffer.from(text) });

test('links name scenes, and an unknown name is shown as text', async (t) => {
  const page = await openScene(t, site, 'slopes');
  await page.getByRole('link', { name: 'Swing', exact: true }).click();
  await started(page, 'swing');
  assert.match(page.url(), /#swing$/);
  assert.equal(await page.textContent('nav [aria-current]'), 'Swing');
  await page.goBack();
  await started(page, 'slopes');

  for (const name of ['<img src=x onerror=alert(1)>', '%E0%A4%A', 'constructor']) {
    await page.evaluate((name) => (location.hash = name), name);
    await page.getByText(`There is no scene called “${name}”`).waitFor();
  }
  assert.equal(await page.locator('#notice img').count(), 0);
  await page.reload();
  await started(page, 'wrecking-ball');
  assert.ok(await page.isVisible('#notice'));
  await page.click('#dismiss');
  assert.ok(await page.isHidden('#notice'));
});

test('pause, step, slow motion, gravity and restart', async (t) => {
  const page = await openScene(t, site, 'dragging');
  await page.waitForFunction(() => stage.engine.timing.timestamp > 200);
  await page.getByRole('button', { name: 'Pause' }).click();
  const pausedAt = await clock(page);
  await nextFrame(page);
  assert.equal(await clock(page), pausedAt);
  await page.getByRole('button', { name: 'Single step' }).click();
  near(await clock(page), pausedAt + STEP, 1e-6);
  await page.getByRole('button', { name: 'Slow motion' }).click();
  await page.keyboard.press('.');
  near(await clock(page), pausedAt + 1.25 * STEP, 1e-6);
  await page.keyboard.press('s');

  await page.getByLabel('Gravity').fill('-1');
  await step(page, 300);
  assert.ok((await bodies(page, 'ball'))[0].y < 100);
  assert.equal(await page.textContent('#body-count'), '10');
  assert.ok(Number(await page.textContent('#step-time')) >= 0);

  await rebuilding(page, () => page.getByRole('button', { name: 'Restart' }).click());
  await page.waitForFunction(() => stage.engine.timing.timestamp > 50);
  assert.equal(await page.getByLabel('Gravity').inputValue(), '1');
});

test('rewind brings back the world and the scene’s own state, and play goes on from there', async (t) => {
  const page = await openScene(t, site, 'spawner');
  await step(page, 400);
  assert.ok((await figure(page, 'Down the pit')) > 0);
  await page.getByLabel('Rewind').fill('0');
  await nextFrame(page);
  assert.deepEqual([await clock(page), await figure(page, 'Down the pit'), await figure(page, 'In play')], [0, 0, 12]);
  await page.getByLabel('Rewind').fill('30');
  const rewoundTo = await clock(page);
  assert.ok(rewoundTo > 0);
  await step(page, 4);
  near(await clock(page), rewoundTo + 4 * STEP, 1e-6);
  assert.ok(Number(await page.getAttribute('#rewind', 'max')) < 35);
});

test('each debug view draws something', async (t) => {
  const page = await openScene(t, site, 'dragging');
  for (const [view, steps] of [
    ['Velocities', 15],
    ['Bounds', 1],
    ['Contacts', 400],
    ['Sleep', 300],
  ]) {
    await page.getByLabel(view).check();
    await step(page, steps);
    const shown = await picture(page);
    await page.getByLabel(view).uncheck();
    assert.notEqual((await picture(page)).checksum, shown.checksum, view);
  }
});

test('Show code gives the scene’s real source, and copies it', async (t) => {
  const page = await openScene(t, site, 'swing', { ...DESKTOP, permissions: ['clipboard-read', 'clipboard-write'] });
  const source = (path) => readFileSync(join(projectRoot, 'web/demo', path), 'utf8');
  await page.getByRole('button', { name: 'Show code' }).click();
  await page.getByRole('button', { name: 'swing.js' }).waitFor();
  assert.equal(await page.textContent('#source'), source('scenes/swing.js'));
  await page.getByRole('button', { name: 'walls.js' }).click();
  await page.getByRole('button', { name: 'Copy' }).click();
  await page.getByText('Copied').waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), source('kit/walls.js'));

  await goTo(page, 'slopes');
  await page.getByRole('button', { name: 'slopes.js' }).waitFor();
  assert.equal(await page.textContent('#source'), source('scenes/slopes.js'));
});

test('the code offered for a page of one’s own runs', async (t) => {
  const page = await site.open('/blank.html');
  t.after(() => page.close());
  await page.addScriptTag({ type: 'importmap', content: '{ "imports": { "clatter": "/clatter.mjs" } }' });
  await page.addScriptTag({ type: 'module', url: '/site/source/your-page.js' });
  await page.waitForFunction(
    () => document.querySelector('canvas')?.getContext('2d').getImageData(400, 550, 1, 1).data[3],
  );
  assert.deepEqual(page.errors, []);
});

test('a saved world opens again, and a bad file leaves the scene running', async (t) => {
  const page = await openScene(t, site, 'dragging');
  await step(page, 400);
  const [ball] = await bodies(page, 'hexagon');
  const [download] = await Promise.all([page.waitForEvent('download'), page.click('#save')]);
  const text = readFileSync(await download.path(), 'utf8');

  await goTo(page, 'swing');
  for (const [name, bad] of [
    ['cut.json', text.slice(0, 200)],
    ['<b>empty.json', ''],
    ['other.json', '{"a":1}'],
  ]) {
    await upload(page, name, bad);
    await page.getByText(`“${name}” could not be opened. Engine.deserialize`).waitFor();
  }
  await page.waitForFunction((time) => stage.engine.timing.timestamp > time, await clock(page));
  assert.equal((await bodies(page, 'basket')).length, 1);

  await upload(page, download.suggestedFilename(), text);
  await started(page, 'opened-world');
  assert.equal(await page.textContent('h1'), 'dragging.json');
  assert.ok(await page.isHidden('#notice'));
  await rebuilding(page, () => page.click('#restart'));
  near((await bodies(page, 'hexagon'))[0].x, ball.x, 1);
  assert.equal(await page.evaluate(() => stage.world.constraints.length), 1, 'only this page’s mouse');
  assert.ok((await picture(page)).painted > 0.05);
});

test('the keyboard alone changes scene and drags a body', async (t) => {
  const page = await openScene(t, site, 'slopes');
  await page.keyboard.press(']');
  await started(page, 'dragging');
  await step(page, 500);
  await page.focus('#skip');
  await page.keyboard.press('Enter');
  const press = async (key, times) => {
    for (let count = 0; count < times; count++) await page.keyboard.press(key);
  };
  await press('ArrowDown', 17);
  await press('Enter', 1);
  await step(page, 2);
  assert.equal(await readout(page, 'Holding'), 'ball');
  await press('ArrowUp', 10);
  await step(page, 60);
  assert.ok((await bodies(page, 'ball'))[0].y < 420);
  await press('Enter', 1);
  await step(page, 2);
  assert.equal(await readout(page, 'Holding'), 'nothing');
});

test('on a phone the list is a menu, and a finger drags', async (t) => {
  const page = await openScene(t, site, 'slopes', PHONE);
  assert.ok(await page.isHidden('nav'));
  await page.tap('#menu');
  await page.getByRole('link', { name: 'Dragging' }).tap();
  await started(page, 'dragging');
  assert.ok(await page.isHidden('nav'));
  await step(page, 200);
  await swipe(page, (await bodies(page, 'box'))[0], { x: 380, y: 120 }, () => step(page, 60));
  const [box] = await bodies(page, 'box');
  near(box.x, 380, 15);
  near(box.y, 120, 15);
});

test('200 scene changes leak nothing', async (t) => {
  const page = await openScene(t, site, 'swing');
  const devtools = await page.context().newCDPSession(page);
  const names = [
    'slingshot',
    'spring',
    'thin-walls',
    'pinball',
    'ragdolls',
    'two-circles',
    'car',
    'cut-the-rope',
    'spawner',
    'swing',
  ];
  async function tour(rounds) {
    await page.evaluate(async (names) => {
      window.engines ??= [];
      for (const name of names) {
        location.hash = name;
        do await new Promise(requestAnimationFrame);
        while (document.querySelector('#frame').dataset.scene !== name);
        document.querySelector('#step').click();
        window.engines.push(new WeakRef(stage.engine));
      }
    }, Array(rounds).fill(names).flat());
    await nextFrame(page);
    for (let pass = 0; pass < 3; pass++) await devtools.send('HeapProfiler.collectGarbage');
    return { ...(await devtools.send('Memory.getDOMCounters')), ...(await devtools.send('Runtime.getHeapUsage')) };
  }
  const before = await tour(2);
  const later = await tour(20);
  const alive = await page.evaluate(() => window.engines.filter((engine) => engine.deref()).length);
  assert.ok(alive <= 4, `${alive} engines are alive`);
  // A library may keep its last chart or sketch. Keeping one from each of 20 visits would break these bounds.
  assert.ok(later.nodes < before.nodes + 100, `${before.nodes} nodes became ${later.nodes}`);
  assert.ok(
    later.jsEventListeners < before.jsEventListeners + 20,
    `${before.jsEventListeners} listeners became ${later.jsEventListeners}`,
  );
  assert.ok(later.usedSize < before.usedSize + 3e6, `${before.usedSize} bytes became ${later.usedSize}`);
});
