import { Bodies, Body, Composite, Constraint, Engine, Events, Render, Runner, Vector } from 'clatter';
import { createChart } from '../kit/chart.js';
import { addDragging } from '../kit/input.js';
import { bright, coral, filled, ink, sky, steel, violet } from '../kit/palette.js';
import { wall } from '../kit/walls.js';

const RADIUS = 34;
const TOP = 120;
const LENGTH = 300;

const ui = document.forms[0];
const engine = Engine.create();
const render = Render.create({
  element: document.querySelector('main') ?? document.body,
  engine,
  options: { wireframes: false, background: 'transparent', pixelRatio: 'auto' },
});
addDragging(render);

const perfect = { mass: 1, inertia: Infinity, restitution: 1, friction: 0, frictionAir: 0 };
const hooks = [-2, -1, 0, 1, 2].map((place) => ({ x: 400 + place * 2 * RADIUS, y: TOP }));
const balls = hooks.map((pointA, index) => {
  const ball = Bodies.circle(pointA.x, TOP + LENGTH, RADIUS, { ...perfect, render: filled(bright(index)) });
  Composite.add(engine.world, [ball, Constraint.create({ pointA, bodyB: ball, render: { strokeStyle: steel } })]);
  return ball;
});
Composite.add(engine.world, wall(400, TOP - 10, 380, 20, { chamfer: { radius: 8 } }));

function lift() {
  balls.forEach((ball, index) => {
    const angle = index < Number(ui.lifted.value) ? 0.75 : 0;
    Body.setPosition(ball, Vector.add(hooks[index], Vector.rotate({ x: 0, y: LENGTH }, angle)));
    Body.setVelocity(ball, { x: 0, y: 0 });
  });
}
lift();
ui.onchange = lift;

const momentum = createChart('momentum', { total: violet });
const energy = createChart('energy', { kinetic: coral, height: sky, total: ink });
const seconds = () => engine.timing.timestamp / 1000;
/** @param {(ball: import('clatter').Body) => number} measure */
const total = (measure) => balls.reduce((sum, ball) => sum + measure(ball), 0);

Events.on(engine, 'afterUpdate', () => {
  // Speeds are in px a step, so gravity is needed in px a step per step.
  const gravity = engine.gravity.y * engine.gravity.scale * (1000 / 60) ** 2;
  const kinetic = total(({ speed }) => speed ** 2 / 2);
  // The velocity is that of the last step, so it goes with the position half a step ago.
  const height = total(({ position, velocity }) => gravity * (TOP + LENGTH - position.y + velocity.y / 2));
  momentum.add(seconds(), [total(({ velocity }) => velocity.x)]);
  energy.add(seconds(), [kinetic, height, kinetic + height]);
});
Events.on(render, 'beforeRender', () => {
  momentum.show(seconds());
  energy.show(seconds());
});

Render.run(render);
Runner.run(Runner.create(), engine);
