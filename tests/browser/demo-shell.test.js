import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { scenes } from '../../web/demo/catalog.js';
import {
  bodies,
  clock,
  example,
  figure,
  goTo,
  near,
  openScene,
  PHONE,
  picture,
  readout,
  reloading,
  rewind,
  settle,
  started,
  startSite,
  step,
  swipe,
} from './demo-page.js';
import { projectRoot } from './harness.js';

const site = await startSite();
after(() => site.close());

const STEP = 1000 / 60;
const runsPast = (page, time) =>
  example(page).waitForFunction((time) => window.inspected.timing.timestamp > time, time, { polling: 20 });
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
  const page = await openScene(t, site, 'dragging', { isRunning: true });
  await runsPast(page, 200);
  await page.getByRole('button', { name: 'Pause' }).click();
  await settle(page);
  const pausedAt = await clock(page);
  await settle(page);
  assert.equal(await clock(page), pausedAt);
  await page.getByRole('button', { name: 'Single step' }).click();
  await settle(page);
  near(await clock(page), pausedAt + STEP, 1e-6);
  await page.getByRole('button', { name: 'Slow motion' }).click();
  await page.keyboard.press('.');
  await settle(page);
  near(await clock(page), pausedAt + 2 * STEP, 1e-6);
  // Slow motion takes the same steps, less often.
  const began = performance.now();
  await page.keyboard.press('p');
  await runsPast(page, pausedAt + 200);
  assert.ok(performance.now() - began > 450);
  await page.keyboard.press('s');

  await page.getByLabel('Gravity').fill('-1');
  await step(page, 300);
  assert.ok((await bodies(page, 'ball'))[0].y < 100);
  assert.equal(await page.textContent('#body-count'), '4');
  assert.ok(Number(await page.textContent('#step-time')) >= 0);

  await reloading(page, () => page.getByRole('button', { name: 'Restart' }).click());
  await runsPast(page, 50);
  await page.getByText('1.00 g').waitFor();
});

test('?paused holds every scene before its first step, until Play', async (t) => {
  const page = await openScene(t, site, 'dragging');
  await goTo(page, 'swing');
  assert.ok((await picture(page)).painted > 0.01);
  assert.equal(await clock(page), 0);
  await page.getByRole('button', { name: 'Play' }).click();
  await runsPast(page, 50);
});

test('rewind brings back the world and the scene’s own state, and play goes on from there', async (t) => {
  const page = await openScene(t, site, 'spawner');
  await step(page, 400);
  assert.ok((await figure(page, 'downThePit')) > 0);
  await rewind(page, 0);
  assert.deepEqual([await clock(page), await figure(page, 'downThePit'), await figure(page, 'inPlay')], [0, 0, 12]);
  await rewind(page, 3000);
  const rewoundTo = await clock(page);
  near(rewoundTo, 3000, 50);
  await step(page, 4);
  near(await clock(page), rewoundTo + 4 * STEP, 1e-6);
  await page.waitForFunction(() => document.querySelector('#rewind').max < 3200);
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

test('the editor runs changed code in a sandbox, shows errors with their line, and copies the page', async (t) => {
  const page = await openScene(t, site, 'your-page', {
    isRunning: true,
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  const original = readFileSync(join(projectRoot, 'dist/site/examples/your-page.html'), 'utf8');
  const copied = () => page.click('#copy').then(() => page.evaluate(() => navigator.clipboard.readText()));
  const lastLine = original.split('\n').findIndex((line) => line.startsWith('Runner.run')) + 1;
  async function runWith(code) {
    await page.click('.cm-content');
    await page.keyboard.press('Control+a');
    await page.evaluate(
      (text) => navigator.clipboard.writeText(text),
      original.replace('Runner.run', `${code}; Runner.run`),
    );
    await page.keyboard.press('Control+v');
    await reloading(page, () => page.click('#run'));
  }
  await page.getByRole('button', { name: 'Edit code' }).click();
  await page.waitForSelector('.cm-content');
  assert.equal(await copied(), original);

  await runWith('Composite.add(engine.world, Bodies.circle(99, 99, 9))');
  await page.waitForFunction(() => document.querySelector('#body-count').textContent === '3');
  assert.equal(await page.getAttribute('iframe', 'sandbox'), 'allow-scripts');
  assert.match(await copied(), /circle\(99, 99, 9\)/);

  for (const [code, words] of [
    ['const = 1', 'SyntaxError'],
    ['throw new Error("<b>mine</b>")', 'Error: <b>mine</b>'],
    ['Clatter.Joint.hinge({})', 'Joint.hinge'],

    ['while (true) {}', 'without a break'],
  ]) {
    await runWith(code);
    const problem = await page.textContent('#problems .error');
    assert.ok(problem.startsWith(`Line ${lastLine}: `) && problem.includes(words), problem);
  }
  await runWith("import { Query } from 'clatter'");
  assert.match(await page.textContent('#problems .error'), /= Clatter/);
  await runWith('console.log("at", { x: 1 }, ball)');
  assert.equal(await page.textContent('#problems button'), `Line ${lastLine}: at {"x":1} Circle Body`);
  await runWith('parent.document.title = "changed"');
  assert.match(await page.textContent('#problems .error'), /SecurityError/);
  assert.equal(await page.title(), 'A first page · Clatter');
  page.errors.length = 0;

  await reloading(page, () => page.click('#reset'));
  await runsPast(page, 50);
  assert.deepEqual([await page.textContent('#problems'), await copied()], ['', original]);
});

test('the docs have every page, links that lead somewhere, a search and the install line', async (t) => {
  const folder = join(projectRoot, 'dist/site/docs');
  const names = readdirSync(join(projectRoot, 'docs')).flatMap((name) =>
    name.endsWith('.md') ? name.replace(/md$/, 'html') : [],
  );
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  const links = ['index.html', ...names].flatMap((name) =>
    [...read(name).matchAll(/(?:href|src)="([^":]+)"/g)].map(([, href]) => (href.startsWith('#') ? name + href : href)),
  );
  const broken = [...new Set([...links, ...scenes.map(({ docs }) => docs)])].filter((link) => {
    const [file, id] = link.split('#');
    if (file === '../index.html' && id) return !scenes.some(({ name }) => name === id);
    return !existsSync(join(folder, file)) || (id && !read(file).includes(`id="${id}"`));
  });
  assert.deepEqual(broken, []);

  const page = await openScene(t, site, 'swing');
  assert.ok((await page.getByText(/^npm install clatter/).boundingBox()).y < 300);
  await page.getByRole('link', { name: 'Docs', exact: true }).click();
  assert.equal(await page.locator('#list > ul > li').count(), names.length + 1);
  await page.getByLabel('Search the docs').fill('textbook frict');
  await page.locator('#results a').first().click();
  await page.waitForURL(/#textbook-friction$/);
});

test('a saved world opens again, and a bad file leaves the scene running', async (t) => {
  const page = await openScene(t, site, 'wind', { ...PHONE, isRunning: true });
  const save = async () => (await Promise.all([page.waitForEvent('download'), page.click('#save')]))[0];
  await save();
  assert.match(await page.textContent('#notice'), /will not look the same/);

  await goTo(page, 'filters');
  await step(page, 400);
  const [shape] = await bodies(page, 'Polygon Body');
  const download = await save();
  const text = readFileSync(await download.path(), 'utf8');
  assert.ok(await page.isHidden('#notice'));

  await goTo(page, 'swing');
  for (const [name, bad] of [
    ['cut.json', text.slice(0, 200)],
    ['<b>empty.json', ''],
    ['other.json', '{"a":1}'],
  ]) {
    await upload(page, name, bad);
    await page.getByText(`“${name}” could not be opened.`).waitFor();
    const { y, height } = await page.locator('#notice').boundingBox();
    assert.ok(y >= 0 && y + height < PHONE.viewport.height);
    assert.match(await page.textContent('#notice-cause'), /^It is damaged/);
  }
  await runsPast(page, await clock(page));
  assert.equal((await bodies(page, 'basket')).length, 1);

  await upload(page, download.suggestedFilename(), text);
  await started(page, 'opened-world');
  assert.equal(await page.textContent('h1'), 'filters.json');
  assert.ok(await page.isHidden('#notice'));
  await reloading(page, () => page.click('#restart'));
  await example(page).waitForSelector('canvas');
  near((await bodies(page, 'Polygon Body'))[0].x, shape.x, 1);
  assert.equal(
    await example(page).evaluate(() => window.inspected.world.constraints.length),
    1,
    'only this page’s mouse',
  );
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
  assert.equal(await readout(page, 'holding'), 'ball');
  await press('ArrowUp', 10);
  await step(page, 60);
  assert.ok((await bodies(page, 'ball'))[0].y < 420);
  await press('Enter', 1);
  await step(page, 2);
  assert.equal(await readout(page, 'holding'), 'nothing');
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

test('changing scenes leaks nothing', async (t) => {
  const page = await openScene(t, site, 'swing', { isRunning: true });
  const devtools = await page.context().newCDPSession(page);
  const names = ['slingshot', 'spring', 'thin-walls', 'swing'];
  async function tour(rounds) {
    await page.evaluate(async (names) => {
      for (const name of names) {
        location.hash = name;
        do await new Promise(requestAnimationFrame);
        while (document.querySelector('#frame').dataset.scene !== name);
      }
    }, Array(rounds).fill(names).flat());
    await settle(page);
    for (let pass = 0; pass < 3; pass++) await devtools.send('HeapProfiler.collectGarbage');
    return { ...(await devtools.send('Memory.getDOMCounters')), ...(await devtools.send('Runtime.getHeapUsage')) };
  }
  const before = await tour(1);
  const later = await tour(2);
  // Keeping the frame of each of 8 visits would break these bounds.
  assert.ok(later.documents <= before.documents + 2, `${before.documents} documents became ${later.documents}`);
  assert.ok(later.nodes < before.nodes + 100, `${before.nodes} nodes became ${later.nodes}`);
  assert.ok(
    later.jsEventListeners < before.jsEventListeners + 20,
    `${before.jsEventListeners} listeners became ${later.jsEventListeners}`,
  );
  assert.ok(later.usedSize < before.usedSize + 3e6, `${before.usedSize} bytes became ${later.usedSize}`);
});
