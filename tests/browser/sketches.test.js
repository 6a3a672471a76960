// The kinds of small program that people write first, played with the real mouse on the script-tag build.
/* global Bodies, Body, Composite, Composites, Constraint, Events, engine, drag, add, advance, kept */
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { startBrowser } from './harness.js';

const session = await startBrowser();
after(() => session.close());
const page = await session.open();

/** Loads a fresh page whose frames pass only when asked, and runs `build` in it. */
async function sketch(build) {
  await page.reload();
  await page.addScriptTag({ url: '/dist/clatter.min.js' });
  await page.evaluate(() => {
    const waiting = [];
    let time = 0;
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    window.advance = (frames) => {
      for (let i = 0; i < frames; i++) {
        time += 1000 / 60;
        for (const callback of waiting.splice(0)) callback(time);
      }
    };
    const { Engine, Mouse, MouseConstraint, Render, Runner, World } = Matter;
    for (const name of ['Bodies', 'Body', 'Composite', 'Composites', 'Constraint', 'Events'])
      window[name] = Matter[name];
    window.engine = Engine.create();
    window.add = (...things) => (World.add(engine.world, things), things[0]);
    const element = document.body.appendChild(document.createElement('div'));
    const render = Render.create({ element, engine });
    window.drag = add(MouseConstraint.create(engine, { mouse: Mouse.create(element), constraint: { stiffness: 0.2 } }));
    Render.run(render);
    Runner.run(engine);
  });
  await page.evaluate(`window.kept = (${build})(); advance(1)`);
}

const run = (frames) => page.evaluate((count) => advance(count), frames);
const where = (name) => page.evaluate((key) => ({ ...kept[key].position }), name);
const between = (value, low, high) => assert.ok(value >= low && value <= high, `${value} is not in ${low}..${high}`);

async function pull(name, x, y) {
  const from = await where(name);
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await run(1);
  for (let i = 1; i <= 4; i++) {
    await page.mouse.move(from.x + ((x - from.x) * i) / 4, from.y + ((y - from.y) * i) / 4);
    await run(5);
  }
  await run(40);
}

test('a slippery crate and a ball leave a ramp that holds a rough crate, and no ball balances on a corner', async () => {
  await sketch(() => {
    const angle = 0.5;
    add(Bodies.rectangle(300, 300, 500, 20, { isStatic: true, angle }));
    add(Bodies.rectangle(700, 100, 100, 20, { isStatic: true }));
    const on = (along) => [300 + along * Math.cos(angle) + 12, 300 + along * Math.sin(angle) - 22];
    return {
      rough: add(Bodies.rectangle(...on(-200), 50, 30, { angle })),
      slippery: add(Bodies.rectangle(...on(-100), 50, 30, { angle, friction: 0.0005 })),
      ball: add(Bodies.circle(...on(0), 15, { friction: 0.02 })),
      perched: add(Bodies.circle(750, 60, 20)),
    };
  });
  const start = await where('rough');
  await run(300);
  between((await where('rough')).x - start.x, -1, 3);
  for (const name of ['slippery', 'ball', 'perched']) assert.ok((await where(name)).y > 600, name);
});

test('a rod keeps its length, a pin its place, and a spring returns, when pulled by the mouse', async () => {
  await sketch(() => {
    const hang = (x, options) => {
      const body = add(Bodies.polygon(x, 250, 5, 25, { frictionAir: 0.05 }));
      add(Constraint.create({ pointA: { x, y: options.length === 0 ? 250 : 100 }, bodyB: body, ...options }));
      return body;
    };
    return { rod: hang(150, {}), pin: hang(400, { length: 0 }), spring: hang(650, { stiffness: 0.05 }) };
  });
  await pull('rod', 350, 100);
  const swung = await where('rod');
  between(Math.hypot(swung.x - 150, swung.y - 100), 149, 153);
  between(swung.y, 95, 110);
  await page.mouse.up();
  await run(1);
  await pull('pin', 400, 350);
  between((await where('pin')).y, 249, 253);
  await page.mouse.up();
  await run(1);
  await pull('spring', 650, 450);
  between((await where('spring')).y, 400, 430);
  await page.mouse.up();
  await run(200);
  between((await where('spring')).y, 249, 252);
});

test('a compound tray on two rods swings level when pushed, and keeps its ball', async () => {
  await sketch(() => {
    const rim = (x) => Bodies.rectangle(x, 370, 12, 70);
    const parts = [Bodies.rectangle(400, 400, 160, 12), rim(326), rim(474)];
    const tray = add(Body.create({ parts, inertia: Infinity }));
    for (const x of [-70, 70])
      add(Constraint.create({ pointA: { x: 400 + x, y: 150 }, bodyB: tray, pointB: { x, y: 0 } }));
    return { tray, ball: add(Bodies.circle(400, 370, 14)) };
  });
  await run(30);
  await page.evaluate(() => Body.applyForce(kept.tray, { x: 0, y: 0 }, { x: 0.08, y: 0 }));
  await run(40);
  between((await where('tray')).x, 450, 560);
  await run(200);
  const [tray, ball] = [await where('tray'), await where('ball')];
  between(Math.hypot(ball.x - tray.x, ball.y - tray.y), 0, 60);
  assert.equal(await page.evaluate(() => kept.tray.angle), 0);
});

test('clicks make balls, a far drain removes them, and a written filter opens the shelf', async () => {
  await sketch(() => {
    const balls = add(Composite.create());
    const shelf = add(Bodies.rectangle(400, 300, 300, 20, { isStatic: true }));
    const drain = add(Bodies.rectangle(400, 800, 40000, 20, { isStatic: true }));
    const log = [];
    Events.on(drag, 'mousedown', ({ mouse: { position } }) => {
      if (!drag.body) Composite.add(balls, Bodies.circle(position.x, position.y, 15, { collisionFilter: { mask: 1 } }));
    });
    Events.on(engine, 'collisionStart', ({ pairs }) => {
      for (const { bodyA, bodyB } of pairs) if (bodyA === drain) Composite.remove(balls, bodyB);
    });
    Events.on(balls, 'afterAdd afterRemove', ({ source }) => log.push(source.bodies.length));
    return { shelf, log };
  });
  for (const x of [400, 100]) {
    await page.mouse.click(x, 200);
    await run(100);
  }
  assert.deepEqual(await page.evaluate(() => kept.log), [1, 2, 1]);
  await page.evaluate(() => (kept.shelf.collisionFilter.category = 2));
  await run(100);
  assert.deepEqual(await page.evaluate(() => kept.log), [1, 2, 1, 0]);
});

test('a ball that rolls off a ledge starts, continues and ends one collision', async () => {
  await sketch(() => {
    add(Bodies.rectangle(400, 300, 100, 20, { isStatic: true, angle: 0.3 }));
    add(Bodies.circle(400, 265, 20));
    const log = [];
    Events.on(
      engine,
      'collisionStart collisionActive collisionEnd',
      ({ name }) => log.at(-1) === name || log.push(name),
    );
    return log;
  });
  await run(200);
  assert.deepEqual(await page.evaluate(() => kept), ['collisionStart', 'collisionActive', 'collisionEnd']);
});

test('wind turns a chain either way, and a net hangs from its top row', async () => {
  await sketch(() => {
    const link = (x, y) => Bodies.rectangle(x, y, 40, 10, { isSensor: true, frictionAir: 0.05 });
    const flag = add(Composites.chain(Composites.stack(200, 95, 4, 1, 0, 0, link), 0.5, 0, -0.5, 0, { length: 0 }));
    add(Constraint.create({ pointA: { x: 200, y: 100 }, bodyB: flag.bodies[0], pointB: { x: -20, y: 0 } }));
    const knot = (x, y, _column, row) => Bodies.circle(x, y, 5, { isStatic: row === 0 });
    const net = add(Composites.mesh(Composites.stack(500, 95, 6, 6, 20, 20, knot), 6, 6, false, { stiffness: 0.8 }));
    const state = { tip: flag.bodies[3], corner: net.bodies[35], wind: 1 };
    Events.on(engine, 'beforeUpdate', () => {
      for (const body of flag.bodies)
        Body.applyForce(body, body.position, { x: (state.wind * body.mass) / 1000, y: 0 });
    });
    return state;
  });
  // A wind as strong as gravity holds the chain at 45°, with the last link's centre 140 px along it.
  await run(400);
  between((await where('tip')).x, 296, 302);
  await page.evaluate(() => (kept.wind = -1));
  await run(400);
  between((await where('tip')).x, 98, 104);
  between((await where('corner')).y, 249, 253);
});

test('a slingshot drawn with the mouse fires its stone into a tower', async () => {
  await sketch(() => {
    add(Bodies.rectangle(400, 590, 800, 20, { isStatic: true }));
    const tower = add(Composites.stack(480, 280, 2, 10, 0, 0, (x, y) => Bodies.rectangle(x, y, 30, 30)));
    const stone = add(Bodies.circle(220, 420, 14, { mass: 8 }));
    const band = add(Constraint.create({ pointA: { x: 220, y: 420 }, bodyB: stone, length: 0.01, stiffness: 0.1 }));
    Events.on(engine, 'afterUpdate', () => {
      if (drag.mouse.button === -1 && stone.position.x > 230) Composite.remove(engine.world, band);
    });
    return { stone, top: tower.bodies[0] };
  });
  await pull('stone', 80, 460);
  between((await where('stone')).x, 115, 140);
  await page.mouse.up();
  await run(200);
  assert.ok((await where('top')).y > 350);
  assert.deepEqual(page.errors, []);
});
