import { Bodies, Body, Composite, Engine, Events, Render, Runner } from 'clatter';
import { createChart } from '../kit/chart.js';
import { addDragging } from '../kit/input.js';
import { coral, filled, ink, sky, slate } from '../kit/palette.js';
import { line, points, text } from '../kit/pen.js';

const ui = document.forms[0];
const engine = Engine.create();
const render = Render.create({
  element: document.querySelector('main') ?? document.body,
  engine,
  options: { wireframes: false, background: 'transparent', pixelRatio: 'auto' },
});
addDragging(render);
engine.gravity.y = 0;

const COLORS = [coral, sky];
const balls = () => engine.world.bodies;

function launch() {
  const starts = [
    { x: 110, speed: 3, mass: ui.mass.valueAsNumber },
    { x: 560, speed: -1, mass: 2 },
  ];
  Composite.remove(engine.world, [...balls()]);
  starts.forEach(({ x, speed, mass }, index) => {
    const options = { mass, restitution: ui.restitution.valueAsNumber, friction: 0, frictionAir: 0 };
    const ball = Bodies.circle(x, 300, 32 * Math.cbrt(mass), { ...options, render: filled(COLORS[index]) });
    Body.setVelocity(ball, { x: speed, y: 0 });
    Composite.add(engine.world, ball);
  });
}
launch();
ui.oninput = launch;

const momentum = createChart('momentum', { red: coral, blue: sky, total: ink });
const energy = createChart('energy', { red: coral, blue: sky, total: ink });
const seconds = () => engine.timing.timestamp / 1000;
/** @param {number[]} values */
const withTotal = ([red, blue]) => [red, blue, red + blue];

Events.on(engine, 'afterUpdate', () => {
  if (balls().some(({ position: { x, y } }) => Math.abs(x - 400) > 480 || Math.abs(y - 300) > 380)) launch();
  momentum.add(seconds(), withTotal(balls().map(({ mass, velocity }) => mass * velocity.x)));
  energy.add(seconds(), withTotal(balls().map(({ mass, speed }) => (mass * speed ** 2) / 2)));
});

const { context } = render;
Events.on(render, 'afterRender', () => {
  line(context, points(0, 400, 800, 400), slate, 3);
  for (let x = 0; x <= 800; x += 50) line(context, points(x, 400, x, x % 100 ? 410 : 420), slate, 3);
  balls().forEach(({ position: { x, y }, velocity, mass }, index) => {
    const [tip, back] = [x + velocity.x * 30, Math.sign(velocity.x) * 10];
    const top = y - 100 - index * 60;
    line(context, points(x, top, tip, top, tip - back, top - 8, tip, top, tip - back, top + 8), COLORS[index], 4);
    text(context, `v = ${velocity.x.toFixed(2)}`, x, top - 24, COLORS[index]);
    text(context, `m = ${mass}`, x, y, ink);
  });
  momentum.show(seconds());
  energy.show(seconds());
});

Render.run(render);
Runner.run(Runner.create(), engine);
