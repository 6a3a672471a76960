import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import {
  bodies,
  choose,
  drag,
  example,
  field,
  figure,
  goTo,
  near,
  onScreen,
  openScene,
  PHONE,
  picture,
  readout,
  rewind,
  settle,
  startSite,
  step,
} from './demo-page.js';
import { projectRoot } from './harness.js';

const site = await startSite();
after(() => site.close());

/** Presses every button of the example, ticks every box, takes every option and moves every slider. */
const workControls = (page) =>
  page.evaluate(async () => {
    const inside = document.querySelector('iframe').contentDocument;
    for (const control of inside.querySelectorAll('aside :is(input, button)')) {
      if (control.type === 'range') {
        control.value = control.min;
        for (const type of ['input', 'change']) control.dispatchEvent(new Event(type, { bubbles: true }));
      } else control.click();
      document.querySelector('#step').click();
      await new Promise(requestAnimationFrame);
    }
  });

test('every scene opens on a phone, fits, and survives its controls', async (t) => {
  const page = await openScene(t, site, 'swing', { ...PHONE, isRunning: true });
  const names = await page.locator('#scenes a').evaluateAll((links) => links.map((link) => link.hash.slice(1)));
  const files = readdirSync(join(projectRoot, 'web/demo/scenes')).filter((file) => file.endsWith('.js'));
  assert.deepEqual([...names, 'opened-world'].map((name) => `${name}.js`).sort(), files.sort());
  page.on(
    'console',
    (message) => message.type() === 'warning' && /^clatter/i.test(message.text()) && page.errors.push(message.text()),
  );

  for (const name of names) {
    await t.test(name, async () => {
      await goTo(page, name);
      await example(page).waitForSelector('main canvas');
      await page.evaluate(() => document.querySelector('#step').click());
      await workControls(page);
      await settle(page);
      const seen = await page.evaluate(() => {
        const frame = document.querySelector('iframe');
        const pictures = [...frame.contentDocument.querySelectorAll('main, figure')];
        const bottoms = pictures.map((each) => frame.getBoundingClientRect().top + each.getBoundingClientRect().bottom);
        return {
          overflows: [document, frame.contentDocument].some(
            ({ documentElement: root }) => root.scrollWidth > root.clientWidth,
          ),
          isCutOff: bottoms.some((bottom) => bottom > innerHeight),
          notice: document.querySelector('#notice-cause').textContent,
        };
      });
      assert.deepEqual(
        { ...seen, errors: page.errors.splice(0) },
        { overflows: false, isCutOff: false, notice: '', errors: [] },
      );
    });
  }
});

test('a library is fetched only by a scene that needs it, and from the site', async (t) => {
  const page = await openScene(t, site, 'wrecking-ball');
  const entries = () =>
    performance.getEntriesByType('resource').map(({ name, decodedBodySize }) => ({ name, decodedBodySize }));
  const fetched = async () => [...(await page.evaluate(entries)), ...(await example(page).evaluate(entries))];
  const besides = (await fetched()).filter(({ name }) => !/(clatter\.min\.js|woff2)$/.test(name));
  const bytes = besides.reduce((sum, file) => sum + file.decodedBodySize, 0);
  assert.ok(bytes < 100000, `${bytes} bytes besides the engine and the font`);
  await goTo(page, 'two-circles');
  assert.ok((await fetched()).some(({ name }) => name.endsWith('/p5.min.js')));
  for (const { name } of await fetched()) assert.ok(name.startsWith(`${site.url}/site/`), name);
});

test('scenes show what they say they do', async (t) => {
  const page = await openScene(t, site, 'dragging');
  const scene = (name, check) =>
    t.test(name, async () => {
      await goTo(page, name);
      await settle(page);
      await check();
    });
  const press = (name) => field(page, name).click();
  const holdFor = async (key, steps) => {
    await page.focus('iframe');
    await page.keyboard.down(key);
    await step(page, steps);
    await page.keyboard.up(key);
  };
  /** Draws frames of a p5.js sketch at once, where its own loop would wait for the display. */
  async function drawFrames(count) {
    await example(page).evaluate(() => {
      if (window.sketch) return;
      const { redraw } = window.p5.prototype;
      window.p5.prototype.redraw = function () {
        window.p5.prototype.redraw = redraw;
        window.sketch = this;
      };
    });
    while (!(await example(page).evaluate(() => Boolean(window.sketch)))) await step(page, 1);
    await example(page).evaluate((count) => window.sketch.redraw(count), count);
  }

  await scene('spawner', async () => {
    await press('clear');
    await page.mouse.click(...(await onScreen(page, { x: 400, y: 480 })));
    await step(page, 1);
    assert.equal(await figure(page, 'inPlay'), 1);
    await step(page, 120);
    assert.equal(await figure(page, 'inPlay'), 0);
  });

  await scene('wrecking-ball', async () => {
    const pyramid = await bodies(page, 'Rectangle Body');
    await step(page, 800);
    await page.getByText('13.3 s').waitFor();
    assert.equal(await page.textContent('#body-count'), '121', 'walls are not counted');
    await rewind(page, 0);
    assert.deepEqual(await bodies(page, 'Rectangle Body'), pyramid);
  });

  await scene('filters', async () => {
    const onFloor = async () => (await bodies(page, 'Polygon Body')).filter(({ y }) => y > 480).length;
    await step(page, 150);
    assert.ok((await onFloor()) < 6);
    await field(page, 'solidShelves').uncheck();
    await step(page, 150);
    assert.equal(await onFloor(), 24);
  });

  await scene('collision-events', async () => {
    await step(page, 500);
    assert.match(await readout(page, 'log'), /Start[^]*End/);
    near(Number(/box, floor ×(\d+)/.exec(await readout(page, 'active'))[1]), 449, 3);
  });

  await scene('slopes', async () => {
    await page.getByLabel('Gravity').fill('0.9');
    let last = Infinity;
    for (const friction of ['0.012', '0.024', '0.036', '0.048', '0.06']) {
      await field(page, 'friction').fill(friction);
      await step(page, 330);
      const { x } = (await bodies(page, 'crate'))[2];
      assert.ok(x < last - 15, `${x} after ${last}`);
      last = x;
    }
    assert.equal(await example(page).evaluate(() => window.inspected.gravity.y), 0.9);
  });

  await scene('swing', async () => {
    await step(page, 60);
    for (let push = 0; push < 6; push++) {
      await press(push % 2 ? 'pushLeft' : 'pushRight');
      await step(page, 100);
    }
    assert.ok((await bodies(page, 'ball'))[0].y > 470, 'the ball has flown out');
  });

  await scene('ragdolls', async () => {
    await step(page, 100);
    await field(page, 'another').dblclick();
    const heads = await bodies(page, 'head');
    assert.equal(heads.length, 6);
    assert.ok(heads[5].x - heads[4].x > 60);
  });

  await scene('machines', async () => {
    await step(page, 400);
    near((await figure(page, 'large')) / (await figure(page, 'small')), -8 / 18, 0.005);
    const [, left, right] = await bodies(page, 'pan');
    near(left.y, 330, 10);
    await drag(
      page,
      { x: 567, y: 304 },
      { x: 520, y: 230 },
      () => step(page, 90),
      () => step(page, 2),
    );
    await step(page, 200);
    const [, raised, lowered] = await bodies(page, 'pan');
    assert.ok(raised.y < left.y - 50, 'the pan that lost its crate has risen');
    near(lowered.y - right.y, (left.y - raised.y) / 2, 2);
  });

  await scene('bridge', async () => {
    await step(page, 200);
    assert.equal(await figure(page, 'brokenHinges'), 0);
    await press('boulder');
    await step(page, 200);
    assert.ok((await figure(page, 'brokenHinges')) > 0);
  });

  await scene('bullets', async () => {
    await field(page, 'automatic').uncheck();
    await field(page, 'speed').fill('1000');
    for (const y of [100, 200, 300, 410]) {
      await page.mouse.click(...(await onScreen(page, { x: 600, y })));
      await step(page, 10);
    }
    assert.deepEqual([await figure(page, 'fired'), await figure(page, 'throughThePaper')], [4, 0]);
  });

  await scene('slicing', async () => {
    await drag(page, { x: 20, y: 520 }, { x: 480, y: 500 });
    await step(page, 30);
    assert.equal(await figure(page, 'pieces'), 8, 'the arch is in three, and the pillar in two');
    const fastest = () =>
      example(page).evaluate(() => Math.max(...window.inspected.world.composites[0].bodies.map(({ speed }) => speed)));
    await page.mouse.click(...(await onScreen(page, { x: 530, y: 570 })));
    await step(page, 1);
    assert.ok((await fastest()) > 8);
  });

  await scene('peers', async () => {
    await field(page, 'lag').fill('300');
    await holdFor('ArrowRight', 40);
    await press('join');
    await field(page, 'lag').fill('100');
    await holdFor('ArrowUp', 40);
    await holdFor('ArrowLeft', 60);
    assert.match(await readout(page, 'compared'), /^\d{3}, on 3 peers$/);
    assert.equal(await figure(page, 'splits'), 0);
  });

  await scene('platforms', async () => {
    await holdFor('ArrowRight', 25);
    await holdFor('ArrowUp', 10);
    await step(page, 90);
    near((await bodies(page, 'hero'))[0].y, 438, 2);
    assert.equal(await figure(page, 'coins'), 1);
  });

  await scene('rollback', async () => {
    await step(page, 360);
    await page.click('#slow');
    await press('replay');
    await step(page, 360);
    await page.click('#slow');
    await press('nudge');
    await step(page, 360);
    assert.match(await readout(page, 'hashes'), /^Run 1 +(\w+) *\nRun 2 +\1 +as run 1\nRun 3 +\w+ +differs$/);
  });

  await scene('friction-angle', async () => {
    for (const [gravity, steps] of [
      ['1', 720],
      ['0.2', 1600],
    ]) {
      await page.getByLabel('Gravity').fill(gravity);
      await press('again');
      await step(page, steps);
      for (const [index, mu] of [0.2, 0.4, 0.6].entries()) {
        const angle = parseFloat((await readout(page, `slip${index}`)).replace('slipped at', ''));
        near(angle, (Math.atan(mu) * 180) / Math.PI, 0.25);
      }
    }
  });

  await scene('spring', async () => {
    const chart = () => example(page).evaluate(() => document.querySelector('#energy canvas').toDataURL());
    await step(page, 60);
    const atOneSecond = await chart();
    await step(page, 60);
    assert.notEqual(await chart(), atOneSecond);
    await page.getByText('2.0 s').waitFor();
    await rewind(page, 1000);
    assert.equal(await chart(), atOneSecond, 'the chart rewinds');
  });

  await scene('two-circles', async () => {
    for (const [x, gap, touching] of [
      [180, 100, 'no'],
      [300, -20, 'yes'],
    ]) {
      const before = await picture(page);
      await page.mouse.move(...(await onScreen(page, { x, y: 330 })));
      assert.notEqual((await picture(page)).checksum, before.checksum, 'the picture follows while paused');
      near(await figure(page, 'edges'), gap, 2);
      assert.equal(await readout(page, 'touching'), touching);
    }
  });

  await scene('thin-walls', async () => {
    await field(page, 'speed').fill('1000');
    await drawFrames(100);
    assert.ok((await figure(page, 'bounces')) > 50);
    assert.equal(await readout(page, 'place'), 'inside');
    await page.getByText('A p5.js sketch has no Engine, so rewind').waitFor();
  });

  await scene('trampoline', async () => {
    await press('drop');
    await drawFrames(340);
    assert.deepEqual(
      [await figure(page, 'bounce'), await figure(page, 'reached'), await figure(page, 'expected')],
      [5, 127, 127],
    );
    await field(page, 'restitution').fill('0.2');
    await drawFrames(150);
    assert.equal(await readout(page, 'speed'), '0.0 px a frame');
    const atRest = await picture(page);
    await press('drop');
    assert.notEqual((await picture(page)).checksum, atRest.checksum);
    assert.equal(await figure(page, 'reached'), 364);
  });

  await scene('race', async () => {
    await page.click('#pause');
    await example(page)
      .getByText(/^[\d.]+× faster$/)
      .waitFor();
    assert.equal(page.workers().length, 2);
    await choose(page, 'Thin wall');
    await example(page)
      .getByText(/Clatter: 0 of [1-9]\d went/)
      .waitFor({ state: 'attached' });
    assert.match(await readout(page, 'summary'), /Matter.js: [1-9]\d* of \d+ went/);
  });
});

test('the race restarts quietly while its workers are still loading', async (t) => {
  const page = await openScene(t, site, 'race', { isRunning: true });
  await example(page).evaluate(async () => {
    for (let wait = 0; wait < 40; wait++) {
      document.forms[0].dispatchEvent(new Event('change'));
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  });
  await settle(page);
  assert.equal(await page.locator('#notice-cause').textContent(), '');
});
