import { Bodies, Body, Composite, Engine, Events, Query, Render, Runner, Vector } from 'clatter';
import { onPointer } from '../kit/input.js';
import { bright, coral, cream, filled, mint, steel } from '../kit/palette.js';
import { disc, line, points, text } from '../kit/pen.js';

const ui = document.forms[0];
const engine = Engine.create();
const render = Render.create({
  element: document.querySelector('main') ?? document.body,
  engine,
  options: { wireframes: false, background: 'transparent', pixelRatio: 'auto' },
});

const obstacles = points(370, 120, 620, 170, 430, 330, 680, 440, 330, 510).map(({ x, y }, index) =>
  Bodies.polygon(x, y, [3, 6, 4, 24, 5][index], 58, { isStatic: true, angle: index, render: filled(bright(index)) }),
);
const probe = Bodies.capsule(110, 300, 100, 22, { isStatic: true, render: filled(cream) });
Composite.add(engine.world, [...obstacles, probe]);

// Queries work on any body, whether or not it is in a world.
const ghost = Bodies.capsule(0, 0, 100, 22);
let target = { x: 720, y: 330 };

onPointer(render.canvas, 800, { down: (point) => (target = point), move: (point) => (target = point) });

const { context } = render;
Events.on(render, 'afterRender', () => {
  for (const body of [probe, ghost]) Body.setAngle(body, (ui.tilt.valueAsNumber * Math.PI) / 180);
  const offset = Vector.sub(target, probe.position);
  const hit = Query.sweep(obstacles, probe, offset);
  ui.sweep.value = hit ? `hits after ${Math.round(hit.distance)} px` : 'clear';
  Body.setPosition(
    ghost,
    hit ? Vector.add(probe.position, Vector.mult(Vector.normalise(offset), hit.distance)) : target,
  );

  for (const obstacle of obstacles) {
    const { distance, pointA, pointB } = Query.distance(ghost, obstacle);
    if (distance < 1) continue;
    line(context, [pointA, pointB], `${steel}70`, 1.5);
    text(context, Math.round(distance), (pointA.x + pointB.x) / 2, (pointA.y + pointB.y) / 2 - 12, steel, 16);
  }
  line(context, [...ghost.vertices, ghost.vertices[0]], hit ? coral : mint, 3);
  if (hit) disc(context, hit.point.x, hit.point.y, 6, cream);
  context.setLineDash([2, 9]);
  line(context, [probe.position, target], cream, 3);
  context.setLineDash([]);
});

Render.run(render);
Runner.run(Runner.create(), engine);
