import { Bodies, Body, Composite, Events } from 'clatter';
import { chart } from '../kit/chart.js';
import { amber, coral, cream, filled, ink, sky, slate, violet } from '../kit/palette.js';
import { line, points, text } from '../kit/pen.js';
import { wall } from '../kit/walls.js';

const REST_X = 430;
const STEP = 1000 / 60; // ms

/** @param {import('../shell/stage.js').Stage} stage */
export default function spring(stage) {
  const stiffness = stage.slider('Spring constant k', { min: 0.005, max: 0.05, step: 0.005, value: 0.015 });
  const drag = stage.slider('Air friction', { min: 0, max: 0.03, step: 0.002, value: 0 });

  const block = Bodies.rectangle(REST_X + 200, 330, 100, 100, {
    label: 'mass',
    mass: 4,
    inertia: Infinity,
    friction: 0,
    render: filled(amber),
  });
  Composite.add(stage.world, [wall(400, 395, 800, 30), wall(20, 290, 40, 180), wall(810, 290, 20, 180), block]);

  // Hooke's law, F = -k x, with time in steps. A force in Matter's units counts time in ms.
  const stretch = () => block.position.x - REST_X;
  Events.on(stage.engine, 'beforeUpdate', () => {
    block.frictionAir = drag.value;
    Body.applyForce(block, block.position, { x: (-stiffness.value * stretch()) / STEP ** 2, y: 0 });
  });

  // The velocity is that of the last step, so it goes with the position half a step ago.
  const stored = () =>
    (stiffness.value * (stretch() - (block.velocity.x * stage.engine.timing.timeScale) / 2) ** 2) / 2;
  const kinetic = () => (block.mass * block.velocity.x ** 2) / 2;
  stage.readout(
    'Period, 2π √(m / k)',
    () => `${((2 * Math.PI * Math.sqrt(block.mass / stiffness.value)) / 60).toFixed(2)} s`,
  );
  chart(stage, 'Momentum', [{ label: 'mass', color: violet, read: () => block.mass * block.velocity.x }]);
  chart(stage, 'Energy', [
    { label: 'kinetic', color: coral, read: kinetic },
    { label: 'spring', color: sky, read: stored },
    { label: 'total', color: ink, read: () => kinetic() + stored() },
  ]);

  stage.backdrop((context) => {
    line(context, points(REST_X, 220, REST_X, 440), slate);
    text(context, 'at rest', REST_X, 460);
  });
  stage.draw((context) => {
    const coil = Array.from({ length: 161 }, (_, at) => ({
      x: 40 + (at / 160) * (block.position.x - 90),
      y: 330 + (at / 160) * (block.position.y - 330) + 24 * Math.sin((at / 160) * 20 * Math.PI),
    }));
    line(context, coil, cream, 4);
    text(context, `m = ${block.mass}`, block.position.x, block.position.y, ink);
  });
}
