/** What the site's tests share. They use it as a visitor does, and read the engine as `inspected` in the example's frame. */
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { openedWorld, scenes } from '../../web/demo/catalog.js';
import { projectRoot, startBrowser } from './harness.js';

// Small screens keep software rendering quick.
const DESKTOP = { viewport: { width: 1100, height: 640 } };
export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };

/** Serves dist/, so that the site is in a sub-folder. */
export const startSite = () => startBrowser({ root: join(projectRoot, 'dist') });

export const near = (actual, expected, within) =>
  assert.ok(Math.abs(actual - expected) <= within, `${actual} is not ${expected}`);

/**
 * Opens a scene for one test, before its first step, so that no result hangs on how fast the page loaded. So do
 * later scenes, unless `isRunning`. The page is closed when the test ends, and must have logged no error.
 */
export async function openScene(t, site, name, { isRunning = false, ...options } = {}) {
  const page = await site.open(`/site/index.html${isRunning ? '' : '?paused'}#${name}`, { ...DESKTOP, ...options });
  page.setDefaultTimeout(90000);
  t.after(async () => {
    await page.close();
    assert.deepEqual(page.errors, []);
  });
  await started(page, name);
  return page;
}

export const started = (page, name) =>
  page.waitForFunction((name) => document.querySelector('#frame').dataset.scene === name, name);

export async function goTo(page, name) {
  await page.evaluate((name) => (location.hash = name), name);
  await started(page, name);
}

/** The frame in which the example runs. */
export const example = (page) => page.mainFrame().childFrames().at(-1);

/** Does something that loads the example again, and waits for the new one. */
export async function reloading(page, action) {
  const old = await page.$('iframe');
  await action();
  await page.waitForFunction((old) => !old.isConnected && document.querySelector('#frame').dataset.scene, old);
}

/** Waits until the example has done what it was told, and has drawn. */
export const settle = (page) =>
  page.evaluate(async () => {
    const frame = document.querySelector('iframe').contentWindow;
    await new Promise((resolve) => {
      frame.addEventListener('message', ({ data }) => data.type === 'last' && resolve());
      frame.postMessage({ type: 'last' }, '*');
    });
    for (let count = 0; count < 2; count++) await new Promise(requestAnimationFrame);
  });

/** Pauses, and presses the single step button so many times: quicker than waiting, and the same on any machine. */
export async function step(page, count) {
  await page.evaluate((count) => {
    for (let done = 0; done < count; done++) document.querySelector('#step').click();
  }, count);
  await settle(page);
}

/** Pauses, and drags the rewind slider to a time in ms. */
export async function rewind(page, time) {
  await page.getByLabel('Rewind').fill(`${time}`);
  await settle(page);
}

export const clock = (page) => example(page).evaluate(() => window.inspected.timing.timestamp);

export const bodies = (page, label) =>
  example(page).evaluate(
    (label) =>
      window.Clatter.Composite.allBodies(window.inspected.world)
        .filter((body) => body.label === label)
        .map(({ position, angle }) => ({ ...position, angle })),
    label,
  );

/** One of the example's inputs, buttons or outputs. */
export const field = (page, name) => example(page).locator(`[name="${name}"]`);

export const readout = (page, name) => field(page, name).textContent();

export const figure = async (page, name) => parseFloat((await readout(page, name)).replaceAll(',', ''));

export const choose = (page, label) =>
  example(page)
    .locator('label', { hasText: new RegExp(`^${label}$`) })
    .click();

/** What the card that ends a game says, or null while there is none. */
export const outcome = async (page) => ((await field(page, 'card').isVisible()) ? readout(page, 'verdict') : null);

/** Where a point of the scene is on the screen. */
export async function onScreen(page, { x, y }) {
  const name = await page.getAttribute('#frame', 'data-scene');
  const { size } = [...scenes, openedWorld].find((scene) => scene.name === name);
  const box = await example(page).locator('main').boundingBox();
  return [box.x + (x * box.width) / size[0], box.y + (y * box.height) / size[1]];
}

/** Presses the real mouse at one point of the scene, and lets go at another. */
export async function drag(page, from, to, beforeRelease = () => {}, afterPress = () => {}) {
  await page.mouse.move(...(await onScreen(page, from)));
  await page.mouse.down();
  await afterPress();
  await page.mouse.move(...(await onScreen(page, to)), { steps: 3 });
  await beforeRelease();
  await page.mouse.up();
}

/** The same with a finger. `whileDown` is called after the touch, and again after the move. */
export async function swipe(page, from, to, whileDown = () => {}) {
  const session = await page.context().newCDPSession(page);
  for (const [type, point] of [
    ['touchStart', from],
    ['touchMove', to],
  ]) {
    const [x, y] = await onScreen(page, point);
    await session.send('Input.dispatchTouchEvent', { type, touchPoints: [{ x, y }] });
    await settle(page);
    await whileDown();
  }
  await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}

/** Runs in an example: the share of the view that its canvases have painted, and a checksum of the picture. */
export async function measurePicture() {
  const context = new OffscreenCanvas(240, 180).getContext('2d');
  // Straight after the example's own frame, while WebGL still holds its pixels.
  if (window.PIXI) await new Promise(requestAnimationFrame);
  for (const canvas of document.querySelectorAll('main canvas')) context.drawImage(canvas, 0, 0, 240, 180);
  const pixels = new Uint32Array(context.getImageData(0, 0, 240, 180).data.buffer);
  return {
    painted: pixels.filter(Boolean).length / pixels.length,
    colours: new Set(pixels).size,
    checksum: pixels.reduce((sum, pixel) => (sum * 31 + pixel) % 1000000007, 0),
  };
}

export const picture = (page) => settle(page).then(() => example(page).evaluate(measurePicture));
