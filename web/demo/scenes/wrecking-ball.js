import { Bodies, Composite, Constraint, Engine, Render, Runner } from 'clatter';
import { addDragging } from '../kit/input.js';
import { bright, cream, filled, steel } from '../kit/palette.js';
import { room } from '../kit/walls.js';

const ROWS = 15;
const BOX = 27;

const engine = Engine.create();
const render = Render.create({
  element: document.querySelector('main') ?? document.body,
  engine,
  options: { wireframes: false, background: 'transparent', pixelRatio: 'auto' },
});
addDragging(render);

for (let row = 0; row < ROWS; row++) {
  for (let column = 0; column < ROWS - row; column++) {
    const x = 385 + (column + row / 2) * BOX;
    const y = 580 - (row + 0.5) * BOX;
    Composite.add(engine.world, Bodies.rectangle(x, y, BOX, BOX, { render: filled(bright(row / 3)) }));
  }
}

const ball = Bodies.circle(55, 70, 46, { label: 'ball', density: 0.03, frictionAir: 0.001, render: filled(cream) });
const cable = Constraint.create({
  pointA: { x: 440, y: 60 },
  bodyB: ball,
  render: { strokeStyle: steel, lineWidth: 3 },
});

// The ball swings out through the walls; on its rigid cable it would wedge against them.
const walls = room(800, 600);
for (const body of [ball, ...walls]) body.collisionFilter.group = -1;

Composite.add(engine.world, [...walls, ball, cable]);

Render.run(render);
Runner.run(Runner.create(), engine);
