import { Bodies, Body, Composite, Constraint } from 'clatter';
import { amber, bright, filled, steel } from '../kit/palette.js';
import { room } from '../kit/walls.js';

/** @param {import('../shell/stage.js').Stage} stage */
export default function interpolation(stage) {
  const smooth = stage.checkbox('Interpolate', true);
  const rate = stage.slider('Steps a second', { min: 5, max: 60, step: 5, value: 10 });

  // The runner draws each body between its last two poses. That is what keeps 60 steps a second smooth at 144 Hz.
  stage.onFrame(() => {
    stage.runner.interpolate = smooth.checked;
    stage.runner.delta = 1000 / rate.value;
  });

  const lively = { restitution: 1, friction: 0, frictionAir: 0 };
  const balls = [0, 1, 2, 3].map((index) =>
    Bodies.circle(90 + index * 80, 120 + index * 70, 28, { ...lively, render: filled(bright(index + 2)) }),
  );
  const vane = Bodies.rectangle(600, 300, 280, 26, { ...lively, chamfer: { radius: 12 }, render: filled(amber) });
  const pin = Constraint.create({ pointA: { x: 600, y: 300 }, bodyB: vane, length: 0, render: { strokeStyle: steel } });
  Body.setAngularVelocity(vane, 0.04);
  Composite.add(stage.world, [...room(stage), ...balls, vane, pin]);
}
