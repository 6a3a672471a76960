import { Bodies, Body, Composite, Constraint, Engine, Render, Runner } from 'clatter';
import { addDragging } from '../kit/input.js';
import { amber, bright, filled, steel } from '../kit/palette.js';
import { room } from '../kit/walls.js';

const ui = document.forms[0];
const engine = Engine.create();
const render = Render.create({
  element: document.querySelector('main') ?? document.body,
  engine,
  options: { wireframes: false, background: 'transparent', pixelRatio: 'auto' },
});
addDragging(render);

// The runner draws each body between its last two poses. That is what keeps 60 steps a second smooth at 144 Hz.
const runner = Runner.create();
function readInputs() {
  runner.interpolate = ui.smooth.checked;
  runner.delta = 1000 / ui.rate.valueAsNumber;
}
ui.oninput = readInputs;
readInputs();

const lively = { restitution: 1, friction: 0, frictionAir: 0 };
const balls = [0, 1, 2, 3].map((index) =>
  Bodies.circle(90 + index * 80, 120 + index * 70, 28, { ...lively, render: filled(bright(index + 2)) }),
);
const vane = Bodies.rectangle(600, 300, 280, 26, { ...lively, chamfer: { radius: 12 }, render: filled(amber) });
const pin = Constraint.create({ pointA: { x: 600, y: 300 }, bodyB: vane, length: 0, render: { strokeStyle: steel } });
Body.setAngularVelocity(vane, 0.04);
Composite.add(engine.world, [...room(800, 600), ...balls, vane, pin]);

Render.run(render);
Runner.run(runner, engine);
