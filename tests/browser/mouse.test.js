/* global pixelAt, render, drag, ball, step */
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { startBrowser } from './harness.js';
import { openView } from './view-helpers.js';

const session = await startBrowser();
after(() => session.close());

const [RED, GREEN] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
];

/** A red ball to drag from (100, 80) onto a green mark at (300, 200). Both are small, so a miss shows. */
async function openTable({ css = '', context, options, onParent, zoomed, laterRatio } = {}) {
  const html = `<style>${css}</style><main><div id="host"></div></main>`;
  const page = await openView(session, { viewport: { width: 900, height: 700 }, ...context }, html);
  await page.evaluate(
    (setup) => {
      const { Bodies, Composite, Engine, Mouse, MouseConstraint, Render } = Matter;
      const engine = Engine.create({ gravity: { x: 0, y: 0 } });
      const element = document.querySelector('#host');
      const size = { width: 400, height: 300 };
      window.render = Render.create({ engine, element, options: { ...size, wireframes: false, ...setup.options } });
      window.ball = Bodies.circle(100, 80, 7, { frictionAir: 0.2, render: { fillStyle: '#f00' } });
      const never = { isStatic: true, collisionFilter: { mask: 0 }, render: { fillStyle: '#0f0', lineWidth: 0 } };
      render.mouse = Mouse.create(setup.onParent ? element : render.canvas);
      const constraint = { render: { visible: false } };
      window.drag = MouseConstraint.create(engine, { mouse: render.mouse, constraint });
      Composite.add(engine.world, [Bodies.circle(300, 200, 7, never), ball, drag]);
      if (setup.laterRatio) Render.setPixelRatio(render, setup.laterRatio);
      if (setup.zoomed) Render.lookAt(render, { min: { x: 60, y: 40 }, max: { x: 340, y: 240 } });
      window.step = (count) => {
        for (let i = 0; i < count; i++) Engine.update(engine);
        Render.world(render);
      };
      step(1);
      document.querySelector('main').scrollTop = 1000;
      window.scrollTo(1000, 1000);
    },
    { options, onParent, zoomed, laterRatio },
  );
  return page;
}

/** Where each colour is on the screen, read from a screenshot so that no geometry of ours is trusted. */
async function findOnScreen(page, colours) {
  const shot = await page.screenshot({ scale: 'css' });
  return page.evaluate(
    async ([encoded, wanted]) => {
      const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${encoded}`)).blob());
      const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, 0, image.width, image.height);
      return wanted.map((colour) => {
        let [x, y, count] = [0, 0, 0];
        for (let i = 0; i < data.length / 4; i++) {
          if (Math.abs(data[4 * i] - colour[0]) + Math.abs(data[4 * i + 1] - colour[1]) + data[4 * i + 2] > 90)
            continue;
          x += (i % image.width) + 0.5;
          y += Math.floor(i / image.width) + 0.5;
          count++;
        }
        return count ? { x: Math.round(x / count), y: Math.round(y / count) } : null;
      });
    },
    [shot.toString('base64'), colours],
  );
}

const devices = {
  mouse: (page) => ({
    down: ({ x, y }) => page.mouse.move(x, y).then(() => page.mouse.down()),
    move: ({ x, y }) => page.mouse.move(x, y, { steps: 2 }),
    up: () => page.mouse.up(),
  }),
  async touch(page) {
    const client = await page.context().newCDPSession(page);
    const send = async (type, ...touchPoints) => {
      await client.send('Input.dispatchTouchEvent', { type, touchPoints });
      await page.evaluate(() => new Promise(requestAnimationFrame));
    };
    return {
      down: (point) => send('touchStart', point),
      move: (point) => send('touchMove', point),
      up: () => send('touchEnd'),
      cancel: () => send('touchCancel'),
    };
  },
  async pen(page) {
    const client = await page.context().newCDPSession(page);
    const send = (type, point, buttons) =>
      client.send('Input.dispatchMouseEvent', { type, ...point, buttons, button: 'left', pointerType: 'pen' });
    return {
      down: (point) => send('mousePressed', point, 1),
      move: (point) => send('mouseMoved', point, 1),
      up: (point) => send('mouseReleased', point, 0),
    };
  },
};

const holding = (page) => page.evaluate(() => (step(1), drag.body === ball));
const SCROLLED = `html { width: 1000px; height: 900px } main { margin: 250px 200px 0; width: 500px; height: 330px; overflow: auto }
  #host { padding-top: 150px }`;
const DENSE = { deviceScaleFactor: 2 };

const layouts = {
  plain: {},
  'stretched by CSS': { css: 'canvas { width: 800px; height: 350px }' },
  'letterboxed by object-fit': { css: 'canvas { width: 800px; height: 350px; object-fit: contain }' },
  'bordered and padded': { css: 'canvas { border: 25px solid #00f; padding: 10px 30px 50px 70px; width: 500px }' },
  'rotated inside a scaled parent': {
    css: 'main { transform: scale(1.3, 0.9); transform-origin: 0 0 } canvas { margin: 120px; rotate: 130deg }',
  },
  'mirrored and zoomed': { css: 'main { zoom: 1.5 } canvas { scale: -1 1; border: 9px solid #00f }' },
  'scrolled twice': { css: SCROLLED },
  'centred in the element that the mouse listens on': {
    css: '#host { text-align: center; padding: 40px } canvas { width: 600px }',
    onParent: true,
  },
  'on a dense screen': { context: DENSE, css: 'canvas { width: 70% }' },
  'with a pixel ratio and a view': {
    context: { deviceScaleFactor: 1.5 },
    options: { pixelRatio: 'auto' },
    zoomed: true,
  },
  'given a pixel ratio after the mouse was made': { context: DENSE, laterRatio: 2, onParent: true },
  'scrolled, by touch': { css: SCROLLED, context: { ...DENSE, hasTouch: true }, device: 'touch' },
  'stretched, by pen': { css: 'canvas { width: 700px }', device: 'pen' },
};

for (const [name, layout] of Object.entries(layouts)) {
  test(`a body is dragged on a canvas that is ${name}`, async () => {
    const page = await openTable(layout);
    const device = await devices[layout.device ?? 'mouse'](page);
    const [from, to] = await findOnScreen(page, [RED, GREEN]);
    await device.down(from);
    assert.ok(await holding(page));
    const pressed = await page.evaluate(() => drag.mouse.position);
    assert.ok(Math.hypot(pressed.x - 100, pressed.y - 80) < 1.5, JSON.stringify(pressed));
    await device.move(to);
    await page.evaluate(() => step(60));
    await device.up(to);
    assert.ok(!(await holding(page)));

    const { x, y } = await page.evaluate(() => ball.position);
    assert.ok(Math.hypot(x - 300, y - 200) < 2, `at ${x}, ${y}`);
    const [shown] = await findOnScreen(page, [RED]);
    assert.ok(Math.hypot(shown.x - to.x, shown.y - to.y) < 3);
    assert.deepEqual(page.errors, []);
    await page.close();
  });
}

test('a drag goes on outside the canvas, and letting go there ends it', async () => {
  const page = await openTable();
  const mouse = devices.mouse(page);
  await mouse.down({ x: 100, y: 80 });
  assert.ok(await holding(page));
  await mouse.move({ x: 600, y: 500 });
  assert.deepEqual(await page.evaluate(() => (step(60), pixelAt(render, 100, 80))), [0, 0, 0, 0]);
  assert.ok(Math.abs((await page.evaluate(() => ball.position.x)) - 600) < 1);
  await mouse.up();
  assert.ok(!(await holding(page)));
  await mouse.move({ x: 700, y: 600 });
  assert.equal(await page.evaluate(() => Math.round(drag.mouse.position.x)), 600);
  await page.close();
});

test('a cancelled touch, or the window losing focus, ends the drag', async () => {
  const page = await openTable({ context: { hasTouch: true } });
  const touch = await devices.touch(page);
  await touch.down({ x: 100, y: 80 });
  assert.ok(await holding(page));
  await touch.cancel();
  assert.ok(!(await holding(page)));
  await devices.mouse(page).down({ x: 100, y: 80 });
  assert.ok(await holding(page));
  await page.evaluate(() => window.dispatchEvent(new Event('blur')));
  assert.ok(!(await holding(page)));
  await page.close();
});

for (const names of [['wheel'], ['mousewheel', 'DOMMouseScroll']])
  test(`the page scrolls over the canvas once the listener is removed from ${names}`, async () => {
    const page = await openTable({ css: 'body { height: 3000px }' });
    await page.evaluate(() => window.scrollTo(0, 0));
    await page.mouse.move(200, 200);
    await page.mouse.wheel(0, 50);
    await page.waitForFunction(() => drag.mouse.wheelDelta === -1);
    assert.equal(await page.evaluate(() => window.scrollY), 0);
    await page.evaluate(
      (types) => types.forEach((type) => drag.mouse.element.removeEventListener(type, drag.mouse.mousewheel)),
      names,
    );
    await page.mouse.wheel(0, 50);
    await page.waitForFunction(() => window.scrollY > 0);
    await page.close();
  });

test("removing one of the page's own mousewheel listeners leaves the mouse's", async () => {
  const page = await openTable();
  await page.evaluate(() => {
    const own = () => (window.wasHeard = true);
    drag.mouse.element.addEventListener('mousewheel', own);
    drag.mouse.element.removeEventListener('mousewheel', own);
    drag.mouse.element.dispatchEvent(new Event('mousewheel'));
  });
  await page.mouse.move(200, 200);
  await page.mouse.wheel(0, 50);
  await page.waitForFunction(() => drag.mouse.wheelDelta === -1);
  assert.equal(await page.evaluate(() => window.wasHeard), undefined);
  await page.close();
});

test('a finger scrolls the page over the canvas once the touch listeners are removed', async () => {
  const page = await openTable({ css: 'body { height: 3000px }', context: { hasTouch: true } });
  await page.evaluate(() => window.scrollTo(0, 0));
  const touch = await devices.touch(page);
  async function swipe() {
    await touch.down({ x: 200, y: 280 });
    for (let y = 250; y > 100; y -= 30) await touch.move({ x: 200, y });
    await touch.up();
  }
  await swipe();
  assert.equal(await page.evaluate(() => window.scrollY), 0);
  await page.evaluate(() => {
    const { element, mousedown, mousemove, mouseup } = drag.mouse;
    element.removeEventListener('touchstart', mousedown);
    element.removeEventListener('touchmove', mousemove);
    element.removeEventListener('touchend', mouseup);
  });
  await swipe();
  await page.waitForFunction(() => window.scrollY > 0);
  await page.close();
});
