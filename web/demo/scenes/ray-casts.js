import { Bodies, Body, Composite, Engine, Events, Query, Render, Runner, Vector } from 'clatter';
import { onPointer } from '../kit/input.js';
import { amber, bright, coral, cream, filled } from '../kit/palette.js';
import { disc, line, points, polygon } from '../kit/pen.js';
import { room } from '../kit/walls.js';

const RAYS = 360;
const REACH = 1000;

const ui = document.forms[0];
const engine = Engine.create();
const render = Render.create({
  element: document.querySelector('main') ?? document.body,
  engine,
  options: { wireframes: false, background: 'transparent', pixelRatio: 'auto' },
});

engine.gravity.y = 0;

const shapes = points(130, 120, 340, 100, 610, 130, 700, 320, 600, 480, 360, 480, 140, 450, 220, 290, 530, 290).map(
  ({ x, y }, index) => {
    const options = { frictionAir: 0, friction: 0, restitution: 1, render: filled(bright(index)) };
    const shape = index % 3 ? Bodies.polygon(x, y, 3 + (index % 4), 44, options) : Bodies.circle(x, y, 34, options);
    Body.setVelocity(shape, Vector.rotate({ x: 0.3, y: 0 }, index * 2));
    Body.setAngularVelocity(shape, 0.006);
    return shape;
  },
);
Composite.add(engine.world, [...room(800, 600), ...shapes]);

let lamp = { x: 390, y: 290 };

onPointer(render.canvas, 800, { down: (point) => (lamp = point), move: (point) => (lamp = point) });

/** @param {number} angle */
const farEnd = (angle) => Vector.add(lamp, Vector.rotate({ x: REACH, y: 0 }, angle));

const { context } = render;
Events.on(render, 'afterRender', () => {
  // Given an engine, a query uses its broad phase. An array of bodies works too.
  const lit = Array.from({ length: RAYS }, (_, ray) => {
    const end = farEnd((ray / RAYS) * 2 * Math.PI);
    return Query.raycast(engine, lamp, end)?.point ?? end;
  });
  const glow = context.createRadialGradient(lamp.x, lamp.y, 0, lamp.x, lamp.y, 560);
  glow.addColorStop(0, `${amber}c0`);
  glow.addColorStop(1, `${amber}10`);
  polygon(context, lit, glow);

  const end = farEnd(engine.timing.timestamp / 3000);
  const hits = ui.showBeam.checked ? Query.raycastAll(shapes, lamp, end) : [];
  ui.pierced.value = hits.length;
  if (ui.showBeam.checked) line(context, [lamp, end], coral);
  for (const { point, normal } of hits) {
    line(context, [point, Vector.add(point, Vector.mult(normal, 26))], cream, 3);
    disc(context, point.x, point.y, 5, cream);
  }
  disc(context, lamp.x, lamp.y, 10, cream);
});

Render.run(render);
Runner.run(Runner.create(), engine);
