/* global pixelAt, drawn */
// Liquids as Render draws them.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { startBrowser } from './harness.js';
import { openView } from './view-helpers.js';

const session = await startBrowser();
after(() => session.close());
const page = await openView(session);

await page.evaluate(() => {
  // A pool from 50, 100 to 250, 200 with a bubble at 200, 150, and a lone drop.
  window.drawn = (options, style) => {
    const { Bodies, Composite, Engine, Liquid, Render, Vertices } = window.Clatter;
    const engine = Engine.create();
    const water = Liquid.create({ render: { fillStyle: '#00f', strokeStyle: '#f00', lineWidth: 2, ...style } });
    Composite.add(engine.world, [water, Bodies.circle(200, 150, 20, { render: { visible: false } })]);
    Liquid.fill(water, Vertices.fromPath('50 100 250 100 250 200 50 200'));
    Liquid.emit(water, { x: 100, y: 50 });
    const render = Render.create({ engine, options: { width: 300, height: 250, ...options } });
    Render.world(render);
    return render;
  };
});

const row = (options, y, from, to) =>
  page.evaluate(
    (given) => {
      const render = drawn(given.options);
      return Array.from({ length: given.to - given.from }, (_, i) => pixelAt(render, given.from + i, given.y).join());
    },
    { options, y, from, to },
  );

test('a liquid is one smooth body with a surface, holes and drops', async () => {
  const filled = { wireframes: false };
  assert.deepEqual(new Set(await row(filled, 131, 55, 170)), new Set(['0,0,255,255']));
  assert.deepEqual(new Set(await row(filled, 92, 40, 260)), new Set(['0,0,0,0']));
  assert.deepEqual(new Set(await row(filled, 150, 190, 210)), new Set(['0,0,0,0']));
  for (const colour of await row(filled, 98, 60, 240)) assert.ok(Number(colour.split(',')[0]) > 200, colour);
  assert.deepEqual(await row(filled, 50, 100, 101), ['0,0,255,255']);
});

test('in wireframe mode it is a dot for each particle', async () => {
  const inked = (await row({ wireframes: true }, 132, 50, 150)).map((colour) => !colour.endsWith(',0'));
  assert.equal(inked.filter((isInked, i) => isInked && !inked[i - 1]).length, 20);
});

test('it follows the view, its opacity and its visibility', async () => {
  const [zoomed, faint, hidden] = await page.evaluate(() => {
    const render = drawn({ wireframes: false });
    window.Clatter.Render.lookAt(render, { min: { x: 60, y: 120 }, max: { x: 90, y: 145 } });
    window.Clatter.Render.world(render);
    const others = [{ opacity: 0.5 }, { visible: false }].map((style) => drawn({ wireframes: false }, style));
    return [pixelAt(render, 0, 0), ...others.map((each) => pixelAt(each, 100, 150))];
  });
  assert.deepEqual([zoomed, Math.round(faint[3] / 25.5), hidden[3]], [[0, 0, 255, 255], 5, 0]);
});
