/* global Reference, compare, pixelAt, pixelsOf, stage */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { startBrowser } from './harness.js';
import { openView } from './view-helpers.js';

const pages = {
  '/red.svg': {
    body: '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"><path d="M0 0h20v20H0z" fill="red"/></svg>',
    headers: { 'content-type': 'image/svg+xml' },
  },
  '/broken.png': 'not a picture',
  '/worker.js': `import Matter from '/dist/clatter.mjs';
    const { Bodies, Composite, Engine, Events, Render, Runner } = Matter;
    const engine = Engine.create();
    const ball = Bodies.circle(50, 0, 10, { render: { fillStyle: 'red' } });
    Composite.add(engine.world, [ball, Bodies.rectangle(50, 40, 100, 20, { isStatic: true })]);
    const render = Render.create({ engine, canvas: new OffscreenCanvas(1, 1), options: { wireframes: false } });
    Events.on(render, 'afterRender', () => {
      if (ball.position.y > 19) postMessage([...render.context.getImageData(50, 25, 1, 1).data]);
    });
    Render.run(render);
    Runner.run(engine);`,
};
const session = await startBrowser({ pages });
after(() => session.close());

const RED = [255, 0, 0, 255];
const CLEAR = [0, 0, 0, 0];

async function openStage(options) {
  const page = await openView(session, options);
  await page.evaluate(() => {
    window.stage = (things, more, library = Matter) => {
      const engine = library.Engine.create({ gravity: { x: 0, y: 0 } });
      library.Composite.add(engine.world, things);
      const settings = { width: 400, height: 300, wireframes: false, ...more };
      const render = library.Render.create({ element: document.body, engine, options: settings });
      library.Render.world(render);
      return render;
    };
  });
  return page;
}
const page = await openStage();

test('every field and option of a Matter.js renderer is there, with the same default', async () => {
  const [ours, theirs] = await page.evaluate(() =>
    [Matter, Reference].map(({ Render }) => {
      const render = Render.create({});
      return { fields: Object.keys(render), options: render.options, timing: render.timing, bounds: render.bounds };
    }),
  );
  assert.deepEqual(ours.fields.sort(), theirs.fields.sort());
  assert.deepEqual(ours.options, { ...theirs.options, batching: true });
  assert.deepEqual([ours.timing, ours.bounds], [theirs.timing, theirs.bounds]);
});

test('lookAt and setSize give the view that Matter.js gives', async () => {
  const [ours, theirs] = await page.evaluate(() =>
    [Matter, Reference].map((library) => {
      const { Bodies, Mouse, Render } = library;
      const render = stage([], {}, library);
      render.mouse = Mouse.create(render.canvas);
      const tall = { min: { x: 50, y: 0 }, max: { x: 150, y: 700 } };
      return [
        () => Render.lookAt(render, Bodies.rectangle(10, 20, 300, 40, { angle: 0.2 })),
        () => Render.lookAt(render, [{ x: 0, y: 9 }, { position: { x: 90, y: 40 } }, { bounds: tall }], { x: 5, y: 9 }),
        () => Render.lookAt(render, tall, { x: 10, y: 30 }, false),
        () => Render.setSize(render, 640, 200),
      ].map((change) => {
        change();
        const { bounds, mouse, canvas } = render;
        const points = [bounds.min, bounds.max, mouse.scale, mouse.offset, { x: canvas.width, y: canvas.height }];
        return points.map(({ x, y }) => `${x.toFixed(3)} ${y.toFixed(3)}`);
      });
    }),
  );
  assert.deepEqual(ours, theirs);
});

test('run draws on every frame between its events until stop, however often it was started', async () => {
  const [log, pixel] = await page.evaluate(async () => {
    const { Events, Render } = Matter;
    const [render, names] = [stage([]), []];
    Events.on(render, 'beforeRender afterRender', ({ name }) => names.push(name));
    Events.on(render, 'afterRender', () => {
      render.context.fillStyle = 'red';
      render.context.fillRect(0, 0, 9, 9);
    });
    Render.run(render);
    Render.run(render);
    await new Promise(requestAnimationFrame);
    Render.stop(render);
    await new Promise(requestAnimationFrame);
    return [names, pixelAt(render, 4, 4)];
  });
  assert.deepEqual(log, Array(3).fill(['beforeRender', 'afterRender']).flat());
  assert.deepEqual(pixel, RED);
});

test('sprites and backgrounds load by URL, and a broken sprite stops nothing', async () => {
  const [background, ...pixels] = await page.evaluate(async () => {
    const sprite = (x, texture) => Matter.Bodies.circle(x, 50, 3, { render: { sprite: { texture } } });
    const render = stage([sprite(20, '/broken.png'), sprite(60, '/red.svg')], { background: '/red.svg' });
    await Promise.allSettled(Object.values(render.textures).map((image) => image.decode()));
    Matter.Render.world(render);
    return [render.canvas.style.backgroundImage, pixelAt(render, 20, 50), pixelAt(render, 68, 58)];
  });
  assert.equal(background, 'url("/red.svg")');
  assert.deepEqual(pixels, [CLEAR, RED]);
});

test('contacts, separations and the performance panel are drawn', async () => {
  const added = await page.evaluate(() => {
    const { Bodies, Engine, Render } = Matter;
    const sunk = Bodies.rectangle(200, 190, 40, 40, { isSensor: true });
    const render = stage([sunk, Bodies.rectangle(200, 220, 300, 40, { isStatic: true })], { wireframes: true });
    Engine.update(render.engine);
    Render.world(render);
    const plain = pixelsOf(render);
    return ['showCollisions', 'showSeparations', 'showPerformance', 'showDebug'].map((option) => {
      render.options[option] = true;
      Render.run(render);
      Render.stop(render);
      render.options[option] = false;
      return compare(plain, pixelsOf(render), 20).different;
    });
  });
  assert.ok(added[0] > 15 && added[0] < 100 && added[1] >= 10 && added[1] < 40, String(added));
  assert.deepEqual(added.slice(2), [400 * 34, 400 * 34 + 303 * 44]);
});

test('capsules are round, and chains are lines', async () => {
  const alphas = await page.evaluate(() => {
    const { Bodies, Vector } = Matter;
    const ground = Bodies.chain([Vector.create(0, 250.5), Vector.create(200, 250.5), Vector.create(400, 100)]);
    const capsule = Bodies.capsule(200, 100, 200, 50);
    const render = stage([capsule, ground]);
    const { min, max } = capsule.bounds;
    const points = [200, 100, min.x + 2, 100, 200, max.y - 2, min.x + 5, min.y + 5, 100, 250, 200, 235];
    return [0, 2, 4, 6, 8, 10].map((at) => pixelAt(render, points[at], points[at + 1])[3]);
  });
  assert.deepEqual(alphas, [255, 255, 255, 0, 255, 0]);
});

test('each kind of joint has a mark of its own, which render.visible hides', async () => {
  const inks = await page.evaluate(() =>
    ['hinge', 'slider', 'wheel', 'weld', 'rope'].map((kind) => {
      const [bodyA, bodyB] = [100, 200].map((x) => Matter.Bodies.circle(x, 100, 20, { render: { visible: false } }));
      const more = {
        hinge: { point: { x: 150, y: 100 } },
        slider: { point: { x: 150, y: 100 }, axis: { x: 1, y: 0 }, limits: { min: -40, max: 60 } },
        wheel: { axis: { x: 0, y: 1 } },
        rope: { length: 150 },
      };
      const joint = Matter.Joint[kind]({ bodyA, bodyB, ...more[kind] });
      const render = stage([bodyA, bodyB, joint]);
      const shown = pixelsOf(render);
      joint.render.visible = false;
      Matter.Render.world(render);
      return compare(shown, pixelsOf(render)).different;
    }),
  );
  assert.ok(Math.min(...inks) > 40, String(inks));
  assert.equal(new Set(inks).size, 5, String(inks));
});

test('with interpolation, a body is drawn between its last two poses', async () => {
  const [position, blended, drawn] = await page.evaluate(() => {
    const { Bodies, Body, Engine, Render, Runner } = Matter;
    const box = Bodies.rectangle(20, 50, 10, 10, { frictionAir: 0 });
    const render = stage([box]);
    Body.setVelocity(box, { x: 40, y: 0 });
    const runner = Runner.create({ interpolate: true });
    for (let frame = 1; frame <= 4; frame++) Runner.tick(runner, render.engine, (frame * 1000) / 60);
    Render.world(render);
    const left = Array.from({ length: 400 }, (_, x) => pixelAt(render, x, 50)[3]).findIndex((alpha) => alpha > 128);
    return [box.position.x, Engine.poses(render.engine).data[0], left + 5].map(Math.round);
  });
  assert.deepEqual([blended, drawn], [position - 20, position - 20]);
});

test('drawing reads no vertices, axes or bounds, skips what is off screen, and paints a crowd at once', async () => {
  const results = await page.evaluate(() =>
    [true, false].map((wireframes) => {
      const { Bodies, Render } = Matter;
      const bodies = Array.from({ length: 1000 }, (_, i) => Bodies.polygon(i % 400, i / 4, 5, 6));
      const render = stage(bodies, { wireframes, showBounds: false });
      const counts = { reads: 0, paths: 0 };
      for (const body of bodies) {
        for (const name of ['vertices', 'axes', 'bounds']) {
          const { get } = Object.getOwnPropertyDescriptor(body, name);
          Object.defineProperty(body, name, { get: () => (counts.reads++, get.call(body)) });
        }
      }
      render.context.moveTo = () => counts.paths++;
      Render.world(render);
      Object.assign(render.options, { batching: false, showAxes: true, showBounds: true });
      Render.lookAt(render, { min: { x: 1000, y: 0 }, max: { x: 1400, y: 300 } });
      Render.world(render);
      return counts;
    }),
  );
  assert.deepEqual(results, Array(2).fill({ reads: 0, paths: 0 }));
});

test('it runs and draws in a Worker', async () => {
  const pixel = await page.evaluate(async () => {
    const worker = new Worker('/worker.js', { type: 'module' });
    const { data } = await new Promise((resolve, reject) =>
      Object.assign(worker, { onmessage: resolve, onerror: reject }),
    );
    worker.terminate();
    return data;
  });
  assert.deepEqual(pixel, RED);
});

test('bad arguments are named', async () => {
  const fails = (action, pattern) => assert.rejects(page.evaluate(action), pattern);
  const warns = async (action, pattern) => {
    const warned = page.waitForEvent('console', (message) => message.type() === 'warning');
    await page.evaluate(`void (${action})()`);
    assert.match((await warned).text(), pattern);
  };
  await warns(() => stage([], { width: '100%' }), /Render.create: options.width .* "100%"/);
  await fails(() => Matter.Render.create({ canvas: document.body }), /Render.create: canvas must be a canvas/);
  await fails(() => Matter.Render.run(Matter.Render.create()), /Render.run: render.engine must be an engine/);
  await warns(() => Matter.Render.setPixelRatio(stage([]), 0), /Render.setPixelRatio: pixelRatio/);
  await warns(() => Matter.Render.lookAt(stage([]), { x: NaN, y: 0 }), /Render.lookAt: objects.x/);
});

test('the example in docs/rendering.md runs', async () => {
  const [, code] = /```js\n(.*?)```/s.exec(readFileSync(new URL('../../docs/rendering.md', import.meta.url), 'utf8'));
  const example = await openView(session);
  const script = code.replace(/import (.*) from 'clatter'/, 'const $1 = Matter');
  await example.addScriptTag({ content: `${script}; window.shown = render;` });
  await example.waitForFunction(() => pixelAt(window.shown, 400, 540)[3] === 255);
  assert.deepEqual(example.errors, []);
  await example.close();
});

const dense = await openStage({ deviceScaleFactor: 2 });

test("on a dense screen the canvas is plain, and pixelRatio: 'auto' doubles its pixels", async () => {
  const seen = await dense.evaluate(() =>
    [{}, { pixelRatio: 'auto' }].map((options) => {
      const render = stage([Matter.Bodies.rectangle(100, 100, 20, 20, { render: { fillStyle: 'red' } })], options);
      const { canvas, context } = render;
      const { pixelRatio } = render.options;
      const corner = 108 * pixelRatio;
      context.beginPath();
      context.rect(90, 90, 20, 20);
      return {
        widths: [canvas.width, Number(canvas.getAttribute('width')), canvas.clientWidth],
        body: pixelAt(render, corner, corner),
        isInPath: context.isPointInPath(corner, corner),
      };
    }),
  );
  assert.deepEqual(seen, [
    { widths: [400, 400, 400], body: RED, isInPath: true },
    { widths: [800, 800, 400], body: RED, isInPath: true },
  ]);
});

test('an engine made the old way has a renderer that its runner draws, until the program makes another', async () => {
  const page = await openView(session);
  const seen = await page.evaluate(() => {
    const { Bodies, Engine, Events, MouseConstraint, Render, Runner, World } = Matter;
    const options = { width: 200, wireframes: false };
    const engines = [Engine.create(document.body, { render: { options } })];
    engines.push(Engine.create({ render: { element: document.body, options } }));
    return engines.map((engine) => {
      const { render } = engine;
      let frames = 0;
      Events.on(engine, 'afterRender', () => frames++);
      World.add(engine.world, Bodies.circle(50, 50, 20, { render: { fillStyle: 'red' } }));
      Runner.tick(Runner.create(), engine, 0);
      const hasMouse = MouseConstraint.create(engine).mouse.element === render.canvas;
      const drawn = [render.canvas.width, render.canvas.isConnected, hasMouse, pixelAt(render, 50, 50)];
      Render.create({ element: document.body, engine });
      Runner.tick(Runner.create(), engine, 0);
      return [...drawn, frames, render.canvas.isConnected];
    });
  });
  assert.deepEqual(seen, Array(2).fill([200, true, true, RED, 1, false]));
});
