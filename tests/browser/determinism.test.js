import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { readPins } from '../determinism/pins.js';
import { startBrowser } from './harness.js';

const session = await startBrowser();
after(() => session.close());

test('the scenes give their pinned hashes in Chromium, from the minified build', async () => {
  const page = await session.open();
  await page.addScriptTag({ url: '/dist/clatter.min.js' });
  const hashes = await page.evaluate(async () => (await import('/tests/determinism/scenes.js')).hashScenes(Matter));
  assert.deepEqual(hashes, readPins());
});
