import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { readPins } from '../determinism/pins.js';
import { busyWorld } from '../node/support/busy-world.js';
import { Clatter } from '../node/support/libraries.js';
import { startBrowser } from './harness.js';

const session = await startBrowser();
after(() => session.close());

test('the scenes give their pinned hashes in Chromium, from the minified build', async () => {
  const page = await session.open();
  await page.addScriptTag({ url: '/dist/clatter.min.js' });
  const hashes = await page.evaluate(async () => (await import('/tests/determinism/scenes.js')).hashScenes(Matter));
  assert.deepEqual(hashes, readPins());
});

test('a running game goes from Node to Chromium as bytes, continues there bit for bit, and comes back', async () => {
  const { Engine } = Clatter;
  const { engine, future } = busyWorld();
  future(45);
  const page = await session.open();
  await page.addScriptTag({ url: '/dist/clatter.min.js' });
  const { hashes, returned } = await page.evaluate(
    (numbers) => {
      const joined = Matter.Engine.fromBytes(new Uint8Array(numbers));
      const frames = Array.from({ length: 300 }, () => Matter.Engine.hash(Matter.Engine.update(joined)));
      return { hashes: frames, returned: [...Matter.Engine.toBytes(joined)] };
    },
    [...Engine.toBytes(engine)],
  );
  const play = (each) => hashes.map(() => Engine.hash(Engine.update(each)));
  assert.deepEqual(hashes, play(engine));
  assert.deepEqual(play(Engine.fromBytes(new Uint8Array(returned))), play(engine));
});
