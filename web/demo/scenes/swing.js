import { Bodies, Body, Composite, Constraint, Engine, Render, Runner } from 'clatter';
import { addDragging, onPress } from '../kit/input.js';
import { amber, coral, cream, filled } from '../kit/palette.js';
import { room, wall } from '../kit/walls.js';

const ui = document.forms[0];
const engine = Engine.create();
const render = Render.create({
  element: document.querySelector('main') ?? document.body,
  engine,
  options: { wireframes: false, background: 'transparent', pixelRatio: 'auto' },
});
addDragging(render);

const side = { chamfer: { radius: 6 }, render: { fillStyle: coral } };
const basket = Body.create({
  label: 'basket',
  frictionAir: 0.003,
  parts: [
    Bodies.rectangle(400, 450, 150, 18, side),
    Bodies.rectangle(315, 442, 18, 46, { ...side, angle: -0.9 }),
    Bodies.rectangle(485, 442, 18, 46, { ...side, angle: 0.9 }),
  ],
});
const ropes = [-97, 97].map((x) =>
  Constraint.create({
    pointA: { x: 400 + x, y: 150 },
    bodyB: basket,
    pointB: { x, y: 433 - basket.position.y },
    render: { strokeStyle: cream },
  }),
);
const ball = Bodies.circle(415, 380, 26, { label: 'ball', restitution: 0.5, render: filled(amber) });
Composite.add(engine.world, [
  ...room(800, 600),
  wall(400, 140, 260, 20, { chamfer: { radius: 8 } }),
  basket,
  ball,
  ...ropes,
]);

// A force lasts for one step, so a push is a large one.
const push = (/** @type {number} */ direction) =>
  Body.applyForce(basket, basket.position, { x: direction * 0.027 * basket.mass, y: 0 });
onPress(ui.pushLeft, 'ArrowLeft', () => push(-1));
onPress(ui.pushRight, 'ArrowRight', () => push(1));

Render.run(render);
Runner.run(Runner.create(), engine);
