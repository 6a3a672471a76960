/** What the demo's tests share. They use the page as a visitor does, and read the world through `window.stage`. */
/* global stage */
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { projectRoot, startBrowser } from './harness.js';

// Small screens keep software rendering quick.
export const DESKTOP = { viewport: { width: 1100, height: 640 } };
export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };

/** Serves dist/, so that the site is in a sub-folder. */
export const startSite = () => startBrowser({ root: join(projectRoot, 'dist') });

/** Opens a scene for one test. The page is closed when the test ends, and must have logged no error. */
export async function openScene(t, site, name, options = DESKTOP) {
  const page = await site.open(`/site/index.html#${name}`, options);
  page.setDefaultTimeout(90000);
  t.after(async () => {
    await page.close();
    assert.deepEqual(page.errors, []);
  });
  await started(page, name);
  return page;
}

export const started = (page, name) =>
  page.waitForFunction((name) => window.stage && document.querySelector('#frame').dataset.scene === name, name);

export async function goTo(page, name) {
  await page.evaluate((name) => (location.hash = name), name);
  await started(page, name);
}

/** Does something that builds the scene again, and waits for the new one. */
export async function rebuilding(page, action) {
  await page.evaluate(() => (stage.stale = true));
  await action();
  await page.waitForFunction(() => window.stage && !stage.stale);
}

export const nextFrame = (page) =>
  page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));

/** Pauses, and presses the single step button so many times: quicker than waiting, and the same on any machine. */
export async function step(page, count) {
  await page.evaluate((count) => {
    for (let done = 0; done < count; done++) document.querySelector('#step').click();
  }, count);
  await nextFrame(page);
}

export const clock = (page) => page.evaluate(() => stage.engine.timing.timestamp);

export const bodies = (page, label) =>
  page.evaluate(
    (label) =>
      stage.world.bodies.filter((body) => body.label === label).map(({ position, angle }) => ({ ...position, angle })),
    label,
  );

export const readout = (page, label) => page.locator(`.readout[data-label="${label}"] .value`).textContent();

export const figure = async (page, label) => parseFloat((await readout(page, label)).replaceAll(',', ''));

/** Where a point of the scene is on the screen. */
export function onScreen(page, { x, y }) {
  return page.evaluate(
    ([x, y]) => {
      const box = document.querySelector('#frame').getBoundingClientRect();
      return [box.left + (x * box.width) / stage.width, box.top + (y * box.height) / stage.height];
    },
    [x, y],
  );
}

/** Presses the real mouse at one point of the scene, and lets go at another. */
export async function drag(page, from, to, beforeRelease = () => {}) {
  await page.mouse.move(...(await onScreen(page, from)));
  await page.mouse.down();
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
    await nextFrame(page);
    await whileDown();
  }
  await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}

/** The share of the scene that its canvases have painted, and a checksum of the picture. */
export function picture(page) {
  return page.evaluate(async () => {
    // Straight after the page's own frame, while WebGL still holds its pixels.
    await new Promise(requestAnimationFrame);
    const context = new OffscreenCanvas(240, 180).getContext('2d');
    for (const canvas of document.querySelectorAll('#frame canvas')) context.drawImage(canvas, 0, 0, 240, 180);
    const pixels = new Uint32Array(context.getImageData(0, 0, 240, 180).data.buffer);
    return {
      painted: pixels.filter(Boolean).length / pixels.length,
      colours: new Set(pixels).size,
      checksum: pixels.reduce((sum, pixel) => (sum * 31 + pixel) % 1000000007, 0),
    };
  });
}
