// Chromium allows only about 125 live wasm instances, and runs no finalizer inside a synchronous loop.
/* global dropBalls */
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { startBrowser } from './harness.js';

const session = await startBrowser();
after(() => session.close());

async function openPage() {
  const page = await session.open();
  await page.addScriptTag({ url: '/dist/clatter.min.js' });
  await page.evaluate(() => {
    window.dropBalls = (count, gravity) => {
      const { Bodies, Composite, Engine } = Matter;
      const engine = Engine.create({ gravity: { y: gravity } });
      const balls = Array.from({ length: count }, (_, i) => Bodies.circle(19.9 * i, 0, 10, { frictionAir: 0 }));
      Composite.add(engine.world, balls);
      Engine.update(engine);
      return engine;
    };
  });
  return page;
}

test('10,000 engines of 50 bodies are stepped and dropped in one loop', async () => {
  const page = await openPage();
  const fallen = await page.evaluate(() => {
    let count = 0;
    for (let i = 0; i < 10000; i++) if (dropBalls(50, 1).world.bodies[49].position.y > 0.1) count++;
    return count;
  });
  assert.equal(fallen, 10000);
  assert.deepEqual(page.errors, []);
  await page.close();
});

test('1,000 engines are alive at once, each with a world of its own', async () => {
  const page = await openPage();
  const speeds = await page.evaluate(() => {
    const engines = Array.from({ length: 1000 }, (_, i) => dropBalls(50, i / 1000));
    for (let step = 1; step < 4; step++) for (const engine of engines) Matter.Engine.update(engine);
    return engines.map((engine) => engine.world.bodies[0].velocity.y);
  });
  speeds.forEach((speed, i) => assert.ok(Math.abs(speed - (4 * i) / 3600) < 1e-4, `engine ${i}: ${speed}`));
  assert.deepEqual(page.errors, []);
  await page.close();
});
