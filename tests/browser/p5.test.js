/** The add-on on real p5, in each version and mode. A sketch is written once, against `p`, which may be the window. */
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { startBrowser } from './harness.js';

const svg = (width, color) => ({
  headers: { 'content-type': 'image/svg+xml' },
  body: `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="20">
    <rect width="20" height="20" fill="${color}"/><rect x="20" width="20" height="10" fill="#00f"/></svg>`,
});
const json = (value) => ({ headers: { 'content-type': 'application/json' }, body: JSON.stringify(value) });

const pages = {
  '/walk1.png': svg(20, '#f00'),
  '/walk2.png': svg(20, '#0f0'),
  '/walk3.png': svg(20, '#00f'),
  '/sheet.png': svg(40, '#f00'),
  '/tiles.json': json([{ name: 'sky', frame: { x: 20, y: 0, width: 20, height: 10 } }]),
  '/scores.csv': 'a,1\nb,2',
  '/level.json': json({ lives: 3 }),
};

let session;
before(async () => (session = await startBrowser({ pages })));
after(() => session?.close());

/** Opens a page that has p5, the add-on and this script, runs `check` once setup() is over, and closes it. */
async function withScript(library, script, check, ahead = '') {
  const path = `/sketch${Object.keys(pages).length}.html`;
  pages[path] = `<!doctype html><link rel="icon" href="data:,"><body style="margin:0">${ahead}
    <script src="/node_modules/${library}"></script><script src="/dist/clatter-p5.min.js"></script>
    <script>${script}</script>`;
  const page = await session.open();
  // p5 looks for translations of its messages, here and on the web.
  await page.route(
    (url) => url.origin !== session.url || /^\/en\b.*json$/.test(url.pathname),
    (route) => route.fulfill({ body: '{}', headers: { 'access-control-allow-origin': '*' } }),
  );
  const said = [];
  page.on('console', (message) => message.text().startsWith('Canvas2D') || said.push(message.text()));
  try {
    await page.goto(session.url + path);
    await page.waitForFunction('window.p?.frameCount > 0', null, { polling: 20, timeout: 15000 });
    await check(page, said);
    assert.deepEqual(page.errors, []);
  } catch (error) {
    throw page.errors.length > 0 ? new Error(page.errors.join('\n'), { cause: error }) : error;
  } finally {
    await page.close();
  }
}

const HELPERS = `
  async function step(count = 1) { while (count--) await p.redraw(); }
  const pixel = (x, y) => p.get(x, y).slice(0, 3).join();`;
const MODES = {
  global: (sketch) => `${HELPERS} window.p = window; (${sketch})(window);`,
  instance: (sketch) => `${HELPERS} window.p = new p5(${sketch});`,
};

for (const version of ['p5', 'p5v2']) {
  for (const [mode, wrap] of Object.entries(MODES)) {
    describe(`${version} in ${mode} mode`, () => {
      const run = (sketch, check, file = 'p5.min.js') => withScript(`${version}/lib/${file}`, wrap(sketch), check);

      it('preloads, animates and paints, with nothing on the console', () => {
        const sketch = (p) => {
          let walk, sheet, tiles, level, lines, table;
          p.preload = () => {
            walk = p.loadAnimation('walk1.png', 'walk3.png');
            sheet = p.loadSpriteSheet(p.loadImage('sheet.png'), 20, 20, 2);
            level = p.loadJSON('level.json');
            lines = p.loadStrings('scores.csv');
            table = p.loadTable('scores.csv');
            p.loadJSON('tiles.json', (records) => (tiles = p.loadSpriteSheet('sheet.png', records)));
          };
          p.setup = () => {
            p.createCanvas(200, 100);
            p.noLoop();
            p.angleMode(p.DEGREES);
            p.fill(255, 255, 0);
            p.walker = p.createSprite(20, 20);
            p.walker.addAnimation('walk', walk);
            p.turned = Object.assign(p.createSprite(70, 20), { rotation: 90, scale: 2 });
            p.turned.addAnimation('cells', sheet).nextFrame();
            p.createSprite(120, 20, 20, 20).shapeColor = 'magenta';
            p.createSprite(160, 20).draw = () => p.ellipse(0, 0, 20);
            p.late = p.createSprite(20, 70);
            p.late.addImage(p.loadImage('walk2.png'));
            p.inSetup = [p.walker.width, tiles.image.width, level.lives, p.late.width, lines[1], table.getString(1, 1)];
          };
          p.draw = () => {
            p.background(0);
            p.drawSprites();
            tiles.drawFrame('sky', 100, 60);
          };
        };
        const check = async (page, said) => {
          assert.deepEqual(await page.evaluate('p.inSetup'), [20, 40, 3, 1, 'b,2', '2']);
          const painted = '[[20, 20], [80, 20], [60, 20], [120, 20], [160, 20], [110, 65]].map((at) => pixel(...at))';
          const colors = ['255,0,0', '0,0,255', '0,0,0', '255,0,255', '255,255,0', '0,0,255'];
          assert.deepEqual(await page.evaluate(painted), colors);
          await page.waitForFunction('p.late.animation.getWidth() > 1');
          await page.evaluate('step(3)');
          assert.deepEqual(await page.evaluate('[pixel(20, 20), pixel(20, 70)]'), ['0,255,0', '0,255,0']);
          assert.deepEqual(await page.evaluate('[80, 60].map((x) => p.turned.overlapPixel(x, 20))'), [true, false]);
          assert.deepEqual(said, []);
        };
        return run(sketch, check, 'p5.js');
      });

      it('follows real keys and a real mouse through a zoomed camera', () => {
        const sketch = (p) => {
          p.seen = [];
          p.setup = () => {
            p.createCanvas(200, 100);
            p.noLoop();
            const sprite = p.createSprite(1010, 1000, 10, 10);
            sprite.shapeColor = p.color(255, 0, 0);
            sprite.onMousePressed = () => p.seen.push('pressed');
            p.camera.position.set(1000, 1000);
            p.camera.zoom = 4;
          };
          p.keyPressed = () => void (p.keyCode === p.LEFT_ARROW && p.keyIsDown(37) && p.seen.push('arrow'));
          p.draw = () => {
            p.background(0);
            p.drawSprites();
            p.camera.off();
            p.rect(0, 0, 10, 10);
            for (const ask of ['keyWentDown', 'keyDown', 'keyWentUp']) if (p[ask](p.LEFT_ARROW)) p.seen.push(ask);
            for (const ask of ['mouseWentDown', 'mouseDown', 'mouseWentUp']) if (p[ask](p.LEFT)) p.seen.push(ask);
            if (p.keyWentDown('a')) p.seen.push('tap');
          };
        };
        return run(sketch, async (page) => {
          const drawn = await page.evaluate('[pixel(155, 65), pixel(115, 50), pixel(5, 5)]');
          assert.deepEqual(drawn, ['255,0,0', '0,0,0', '255,255,255']);
          await page.mouse.move(152, 50);
          for (const act of [
            () => page.keyboard.down('ArrowLeft'),
            () => page.keyboard.up('ArrowLeft'),
            () => page.keyboard.press('a'),
            () => page.mouse.down(),
            () => page.mouse.up(),
          ]) {
            await act();
            await page.evaluate('step(2)');
          }
          const seen = 'arrow keyWentDown keyDown keyWentUp tap pressed mouseWentDown mouseDown mouseWentUp';
          assert.deepEqual(await page.evaluate('[p.seen.join(" "), p.camera.mouseX]'), [seen, 1013]);
        });
      });

      it('keeps fast balls in, follows vector methods in callbacks, and outlives mistakes', () => {
        const sketch = (p) => {
          p.setup = () => {
            p.createCanvas(400, 300);
            p.noLoop();
            p.walls = p.Group();
            for (const box of [
              [200, 1, 400, 2],
              [200, 299, 400, 2],
              [1, 150, 2, 300],
              [399, 150, 2, 300],
            ]) {
              p.walls.add(Object.assign(p.createSprite(...box), { immovable: true }));
            }
            p.balls = new p.Group();
            for (let index = 0; index < 30; index++) {
              p.balls.add(p.createSprite(20 + 12 * index, 150, 8, 8));
              p.balls[index].setCollider('circle');
            }
            const kept = p.balls[29].position;
            p.balls[1].position.sub(10, 0);
            p.hits = 0;
            p.balls[2].velocity = p.createVector();
            p.balls.overlap(p.balls, () => p.hits++ || kept.sub(12, 0));
            p.balls.forEach((ball, index) => ball.setSpeed(1000, 37 * index));
          };
          p.draw = () => {
            p.balls.bounce(p.walls);
            p.balls.bounce(p.balls);
            if (p.frameCount === 50) p.balls[0].position.x = NaN;
            if (p.frameCount > 90) p.balls.bounce(p.wals);
          };
        };
        return run(sketch, async (page, said) => {
          await page.evaluate('step(99)');
          const inside = 'p.balls.filter(({ x, y }) => x > 1 && x < 399 && y > 1 && y < 299).length';
          assert.deepEqual(await page.evaluate(`[p.hits, ${inside}, p.frameCount]`), [4, 30, 100]);
          assert.match(said.join(), /had its position.x set to NaN/);
          assert.match(page.errors.pop(), /bounce: the target must be a sprite or a group, not undefined/);
        });
      });
    });
  }

  describe(version, () => {
    const library = `${version}/lib/p5.min.js`;

    it("runs beside Matter, leaves a sketch's own names alone, and tidies up", () => {
      const script = `
        var World = Matter.World, box, edges, p = window;
        const early = new Group();
        class Ship extends Sprite {}
        function mouseUp() { return 'mine'; }
        function setup() {
          box = createSprite(1, 2);
          early.add(new Ship(3, 4));
          edges = createEdgeSprites();
          window.engine = Matter.Engine.create();
          World.add(engine.world, Matter.Bodies.circle(0, 0, 5));
        }
        function draw() { Matter.Engine.update(engine); }`;
      const check = async (page) => {
        const facts = '[box.y, early[0].y, edges[0] === leftEdge, mouseUp(), engine.world.bodies[0].position.y > 0]';
        assert.deepEqual(await page.evaluate(facts), [2, 4, true, 'mine', true]);
        await page.evaluate('remove()');
        assert.deepEqual(await page.evaluate('[typeof createSprite, "play" in new Animation(), typeof camera]'), [
          'undefined',
          true,
          'undefined',
        ]);
      };
      return withScript(library, script, check, '<script src="/dist/clatter.min.js"></script>');
    });

    it('collides straight after new p5, with separate state for each sketch', () => {
      const script = `
        window.p = new p5((p) => (p.draw = () => {}));
        const other = new p5(() => {});
        const [a, b] = [p.createSprite(0, 0, 10, 10), p.createSprite(8, 0, 10, 10)];
        const facts = [a.collide(b), a.position.x, a.position instanceof p5.Vector, other.allSprites.length];`;
      return withScript(library, script, async (page) =>
        assert.deepEqual(await page.evaluate('facts'), [true, -2, true, 0]),
      );
    });
  });
}

it('leaves a sketch written for p5 2.x its promises and key names', () => {
  const script = `
    var p = window, facts;
    async function setup() {
      const [image, level] = await Promise.all([loadImage('sheet.png'), loadJSON('level.json')]);
      facts = [image.width, level.lives, LEFT_ARROW, await loadImage('level.json').catch(() => 'refused')];
    }
    function draw() {}`;
  const check = async (page) => assert.deepEqual(await page.evaluate('facts'), [40, 3, 'ArrowLeft', 'refused']);
  return withScript('p5v2/lib/p5.min.js', script, check);
});

/** Notes what the add-on could disturb, in a sketch with no sprites. */
function plainSketch(p) {
  const facts = (window.facts = []);
  const note = () => facts.push(p.LEFT_ARROW, p.key === p.LEFT_ARROW, p.keyIsDown(37), String(p.mouseButton));
  p.keyPressed = () => void note();
  p.setup = () => {
    p.createCanvas(40, 40);
    facts.push(p.loadImage('sheet.png') instanceof Promise, String(p.createVector()));
    p.noLoop();
  };
  window.play = async () => {
    p.draw = () => p.fill('#f00');
    await p.redraw();
    p.resizeCanvas(80, 80, true);
    p.draw = () => p.rect(0, 0, 10, 10);
    await p.redraw();
    p.draw = () => p.fill('#0f0');
    await p.redraw();
    p.rect(20, 0, 10, 10);
    facts.push(p.get(5, 5), p.get(25, 5));
    p.createCanvas(20, 20, p.WEBGL);
    p.camera(0, 0, 100);
    return facts;
  };
  p.draw = () => {};
}

const PLAIN_MODES = {
  global: `window.p = window; (${plainSketch})(p);`,
  instance: `window.p = new p5(${plainSketch});`,
};

for (const [mode, script] of Object.entries(PLAIN_MODES)) {
  it(`leaves a p5 2.x sketch with no sprites as it was, in ${mode} mode`, async () => {
    const seen = [];
    const check = async (page) => {
      await page.keyboard.press('ArrowLeft');
      seen.push(await page.evaluate('play()'));
    };
    await withScript('p5v2/lib/p5.min.js', script, check);
    pages['/dist/clatter-p5.min.js'] = '';
    await withScript('p5v2/lib/p5.min.js', script, check).finally(() => delete pages['/dist/clatter-p5.min.js']);
    assert.deepEqual(seen[0], seen[1]);
    assert.deepEqual(seen[0].slice(2, 4), ['ArrowLeft', true]);
  });
}

it('gives a p5 2.x sketch its key codes with its first sprite, however late', () => {
  const script = 'var p = window; function setup() {} function draw() {}';
  const check = async (page) =>
    assert.deepEqual(await page.evaluate('[LEFT_ARROW, createSprite(1, 2).x, LEFT_ARROW]'), ['ArrowLeft', 1, 37]);
  return withScript('p5v2/lib/p5.min.js', script, check);
});
