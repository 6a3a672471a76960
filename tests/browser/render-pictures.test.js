/* global Reference, compare, pixelsOf, paint */
// The same worlds drawn by Clatter and by Matter.js, compared pixel by pixel.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { startBrowser } from './harness.js';
import { openView } from './view-helpers.js';

const session = await startBrowser();
after(() => session.close());
const page = await openView(session);

await page.evaluate(() => {
  const texture = Object.assign(document.createElement('canvas'), { width: 40, height: 20 });
  const brush = texture.getContext('2d');
  brush.fillStyle = 'teal';
  brush.fillRect(0, 0, 40, 20);
  brush.fillStyle = 'gold';
  brush.fillRect(0, 0, 15, 10);

  function sampler({ Bodies, Body, Constraint, Sleeping, Vertices }, options) {
    const style = (fillStyle, more) => ({ render: { fillStyle, ...more } });
    const halves = [Bodies.rectangle(280, 60, 40, 40, style('red')), Bodies.rectangle(320, 70, 40, 20, style('blue'))];
    const seamed = Vertices.fromPath('0 0 50 0 50 30 0 30').map(({ x, y }) => ({ x, y }));
    const sprite = { texture: 'flag', xScale: 2, yScale: 1.5, xOffset: 0.2 };
    const bodies = [
      Bodies.rectangle(60, 60, 60, 30, { angle: 0.4, ...style('tomato') }),
      Bodies.circle(150, 60, 28, style('gold', { lineWidth: 6, strokeStyle: 'white' })),
      Bodies.polygon(175, 85, 5, 30, style('skyblue', { opacity: 0.5 })),
      Body.create({ parts: halves }),
      Bodies.rectangle(200, 280, 500, 30, { isStatic: true }),
      Bodies.trapezoid(60, 150, 60, 40, 0.4, { chamfer: { radius: 6 }, ...style('plum') }),
      Bodies.rectangle(150, 170, 30, 30, { angle: -0.5, ...style('red', { sprite }) }),
      Bodies.rectangle(-25, 220, 10, 10, style('red', { sprite })),
      Body.create({ position: { x: 330, y: 220 }, vertices: seamed, ...style('lime') }),
    ];
    bodies.at(-1).vertices[1].isInternal = true;
    // Matter.js numbers the vertices of hidden bodies too.
    if (!options?.showVertexNumbers) bodies.push(Bodies.circle(250, 150, 20, style('red', { visible: false })));
    bodies.flatMap(({ parts }) => parts).forEach((part, index) => (part.id = 1000 + index));
    if (options?.showVelocity) Body.setVelocity(bodies[0], { x: 12, y: 16 });
    Sleeping.set(bodies[5], true);
    const constraints = [
      Constraint.create({ bodyA: bodies[0], pointA: { x: 10, y: 5 }, bodyB: bodies[1] }),
      Constraint.create({ pointA: { x: 380, y: 150 }, bodyB: bodies[2], stiffness: 0.1 }),
      Constraint.create({ pointA: { x: 60, y: 150 }, bodyB: bodies[5], length: 0 }),
      Constraint.create({ pointA: { x: 30, y: 250 }, pointB: { x: 200, y: 230 }, render: { strokeStyle: 'cyan' } }),
    ];
    return [...bodies, ...constraints];
  }

  /** Small shapes that overlap each other and the canvas's edges, with a large one halfway up the pile. */
  function crowd({ Bodies }) {
    const colours = ['#f19648', 'rebeccapurple', 'rgba(0, 200, 80, 0.6)', 'hsl(200 80% 60%)', '#ececd1'];
    return Array.from({ length: 1600 }, (_, i) => {
      const [x, y] = [((i * 0.7548777) % 1) * 440 - 20, ((i * 0.5698403) % 1) * 340 - 20];
      const options = { angle: i, render: { fillStyle: colours[i % 5], opacity: i % 7 ? 1 : 0.5 } };
      if (i === 800) return Bodies.rectangle(200, 150, 200, 40, options);
      return i % 2 ? Bodies.circle(x, y, 2 + (i % 6), options) : Bodies.polygon(x, y, 3 + (i % 5), 7, options);
    });
  }

  window.paint = (library, { scene = 'sampler', options, view, sleeping, moved }) => {
    const { Composite, Engine, Mouse, Render } = library;
    const engine = Engine.create();
    engine.enableSleeping = Boolean(sleeping);
    Composite.add(engine.world, { sampler, crowd }[scene](library, options));
    const render = Render.create({ options: { width: 400, height: 300, ...options } });
    Object.assign(render, { engine, mouse: Mouse.create(render.canvas), textures: { flag: texture } });
    Mouse.setOffset(render.mouse, { x: 240, y: 200 });
    if (view) Render.lookAt(render, view, { x: 10, y: 20 });
    if (moved) render.context.setTransform(...moved);
    Render.run(render);
    Render.stop(render);
    if (moved) {
      render.context.setTransform(...moved);
      Render.world(render);
    }
    return pixelsOf(render);
  };
});

const FILLED = { wireframes: false };
const VIEW = { min: { x: 20, y: 10 }, max: { x: 230, y: 190 } };
const pictures = {
  wireframes: {},
  'filled shapes and sprites': { options: FILLED },
  // Matter.js draws a stray chord here across a body that has a hidden edge.
  'sleeping wireframes': { sleeping: true, options: { showInternalEdges: true } },
  'sleepers not dimmed': { options: { ...FILLED, showSleeping: false } },
  'another wireframe colour': { options: { wireframeStrokeStyle: 'red' } },
  'a pixel ratio': { options: { ...FILLED, pixelRatio: 2 } },
  'a context that the program turned': { options: FILLED, moved: [0.6, 0.5, -0.5, 0.6, 150, -40] },
  'a filled crowd': { scene: 'crowd', options: FILLED, allowed: 0.005 },
  'a filled crowd, closer': { scene: 'crowd', options: FILLED, moved: [1.1, 0, 0, 1.1, -20.3, -10], allowed: 0.005 },
  'a filled crowd at a pixel ratio': { scene: 'crowd', options: { ...FILLED, pixelRatio: 2 }, allowed: 0.005 },
  'a wireframe crowd': { scene: 'crowd', allowed: 0.02 },
  'a wireframe crowd from afar': { scene: 'crowd', moved: [0.5, 0, 0, 0.5, 90, 70], allowed: 0.02 },
  'a wireframe crowd at a pixel ratio': { scene: 'crowd', options: { pixelRatio: 2 }, allowed: 0.04 },
  'a crowd with batching off': { scene: 'crowd', options: { ...FILLED, batching: false } },
  // Matter.js leaves out a constraint that crosses the view with both ends outside it.
  'a view': { options: FILLED, view: VIEW, allowed: 0.01 },
};

for (const [name, { allowed = 0.002, ...setup }] of Object.entries(pictures)) {
  test(`the picture is that of Matter.js: ${name}`, async () => {
    const { inked, different } = await page.evaluate(
      (each) => compare(paint(Matter, each), paint(Reference, each)),
      setup,
    );
    assert.ok(inked > 2000);
    assert.ok(different <= allowed * inked, `${different} of ${inked} pixels differ`);
  });
}

const overlays = `showBounds showVelocity showAxes showPositions showAngleIndicator showIds showVertexNumbers
  showConvexHulls showInternalEdges showMousePosition showStats`.split(/\s+/);

for (const option of overlays) {
  test(`${option} adds what it adds in Matter.js`, async () => {
    for (const wireframes of /Hulls|Internal/.test(option) ? [true] : [true, false]) {
      const [added, wrong] = await page.evaluate(
        ([plain, shown]) => {
          const ours = paint(Matter, shown);
          const already = compare(paint(Matter, plain), paint(Reference, plain), 12).different;
          const now = compare(ours, paint(Reference, shown), 12).different;
          return [compare(ours, paint(Matter, plain), 12).different, now - already];
        },
        [{ options: { wireframes } }, { options: { wireframes, [option]: true } }],
      );
      assert.ok(added > 20 && wrong <= 0.1 * added, `wireframes ${wireframes}: ${added} added, ${wrong} wrong`);
    }
  });
}
