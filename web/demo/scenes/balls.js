import { Bodies, Composite, Engine, Render, Runner } from 'clatter';
import { addDragging } from '../kit/input.js';
import { bright, cream, filled } from '../kit/palette.js';
import { room } from '../kit/walls.js';

const COUNT = 5000; // With the big one.
const COLUMNS = 100;

const engine = Engine.create();
const render = Render.create({
  element: document.querySelector('main') ?? document.body,
  engine,
  options: { width: 1200, height: 900, wireframes: false, background: 'transparent', pixelRatio: 'auto' },
});
addDragging(render);

const pit = Array.from({ length: COUNT - 1 }, (_, index) => {
  const row = Math.floor(index / COLUMNS);
  const x = 12 + (index % COLUMNS) * 11.8 + (row % 2) * 5;
  const radius = 4.6 + ((index * 7) % 11) / 10;
  return Bodies.circle(x, 860 - row * 12, radius, { friction: 0.001, render: { fillStyle: bright(row / 10) } });
});
const bigBall = Bodies.circle(600, 90, 75, { label: 'big ball', density: 0.002, render: filled(cream) });
Composite.add(engine.world, [...room(1200, 900), ...pit, bigBall]);

Render.run(render);
Runner.run(Runner.create(), engine);
