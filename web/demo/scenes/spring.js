import { Bodies, Body, Composite, Engine, Events, Render, Runner } from 'clatter';
import { createChart } from '../kit/chart.js';
import { addDragging } from '../kit/input.js';
import { amber, coral, cream, filled, ink, sky, slate, violet } from '../kit/palette.js';
import { line, points, text } from '../kit/pen.js';
import { wall } from '../kit/walls.js';

const REST_X = 430;
const STEP = 1000 / 60; // ms

const ui = document.forms[0];
const engine = Engine.create();
const render = Render.create({
  element: document.querySelector('main') ?? document.body,
  engine,
  options: { wireframes: false, background: 'transparent', pixelRatio: 'auto' },
});
addDragging(render);

const block = Bodies.rectangle(REST_X + 200, 330, 100, 100, {
  label: 'mass',
  mass: 4,
  inertia: Infinity,
  friction: 0,
  render: filled(amber),
});
Composite.add(engine.world, [wall(400, 395, 800, 30), wall(20, 290, 40, 180), wall(810, 290, 20, 180), block]);

// Hooke's law, F = -k x, with time in steps. A force in Matter's units counts time in ms.
const stretch = () => block.position.x - REST_X;
Events.on(engine, 'beforeUpdate', () => {
  block.frictionAir = ui.drag.valueAsNumber;
  Body.applyForce(block, block.position, { x: (-ui.stiffness.valueAsNumber * stretch()) / STEP ** 2, y: 0 });
});

const momentum = createChart('momentum', { mass: violet });
const energy = createChart('energy', { kinetic: coral, spring: sky, total: ink });
const seconds = () => engine.timing.timestamp / 1000;

Events.on(engine, 'afterUpdate', () => {
  // The velocity is that of the last step, so it goes with the position half a step ago.
  const stored = (ui.stiffness.valueAsNumber * (stretch() - block.velocity.x / 2) ** 2) / 2;
  const kinetic = (block.mass * block.velocity.x ** 2) / 2;
  momentum.add(seconds(), [block.mass * block.velocity.x]);
  energy.add(seconds(), [kinetic, stored, kinetic + stored]);
});

const { context } = render;
Events.on(render, 'afterRender', () => {
  line(context, points(REST_X, 410, REST_X, 440), slate);
  text(context, 'at rest', REST_X, 460);
  const coil = Array.from({ length: 161 }, (_, at) => ({
    x: 40 + (at / 160) * (block.position.x - 90),
    y: 330 + (at / 160) * (block.position.y - 330) + 24 * Math.sin((at / 160) * 20 * Math.PI),
  }));
  line(context, coil, cream, 4);
  text(context, `m = ${block.mass}`, block.position.x, block.position.y, ink);

  const steps = 2 * Math.PI * Math.sqrt(block.mass / ui.stiffness.valueAsNumber);
  ui.period.value = `${(steps / 60).toFixed(2)} s`;
  momentum.show(seconds());
  energy.show(seconds());
});

Render.run(render);
Runner.run(Runner.create(), engine);
