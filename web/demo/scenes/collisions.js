import { Bodies, Body, Composite, Events } from 'clatter';
import { chart } from '../kit/chart.js';
import { coral, filled, ink, sky, slate } from '../kit/palette.js';
import { line, points, text } from '../kit/pen.js';

/** @param {import('../shell/stage.js').Stage} stage */
export default function collisions(stage) {
  const restitution = stage.slider('Restitution', { min: 0, max: 1, step: 0.1, value: 1, restarts: true }).value;
  const redMass = stage.slider('Red mass', { min: 1, max: 8, value: 4, restarts: true }).value;
  stage.engine.gravity.y = 0;

  const starts = [
    { x: 110, speed: 3, mass: redMass, color: coral },
    { x: 560, speed: -1, mass: 2, color: sky },
  ];
  const balls = starts.map(({ x, mass, color }) =>
    Bodies.circle(x, 300, 32 * Math.cbrt(mass), {
      mass,
      restitution,
      friction: 0,
      frictionAir: 0,
      render: filled(color),
    }),
  );
  const launch = () =>
    balls.forEach((ball, index) => {
      Body.setPosition(ball, { x: starts[index].x, y: 300 });
      Body.setVelocity(ball, { x: starts[index].speed, y: 0 });
    });
  launch();
  Composite.add(stage.world, balls);
  Events.on(
    stage.engine,
    'beforeUpdate',
    () => balls.some(({ position }) => Math.abs(position.x - 400) > 480) && launch(),
  );

  /** @type {(title: string, measure: (ball: import('clatter').Body) => number) => void} */
  const plot = (title, measure) =>
    chart(stage, title, [
      { label: 'red', color: coral, read: () => measure(balls[0]) },
      { label: 'blue', color: sky, read: () => measure(balls[1]) },
      { label: 'total', color: ink, read: () => measure(balls[0]) + measure(balls[1]) },
    ]);
  plot('Momentum, m v', (ball) => ball.mass * ball.velocity.x);
  plot('Kinetic energy, ½ m v²', (ball) => (ball.mass * ball.speed ** 2) / 2);

  stage.backdrop((context) => {
    line(context, points(0, 400, 800, 400), slate, 3);
    for (let x = 0; x <= 800; x += 50) line(context, points(x, 400, x, x % 100 ? 410 : 420), slate, 3);
  });
  stage.draw((context) => {
    balls.forEach(({ position: { x, y }, velocity, mass }, index) => {
      const [tip, back] = [x + velocity.x * 30, Math.sign(velocity.x) * 10];
      const height = y - 100 - index * 60;
      line(
        context,
        points(x, height, tip, height, tip - back, height - 8, tip, height, tip - back, height + 8),
        starts[index].color,
        4,
      );
      text(context, `v = ${velocity.x.toFixed(2)}`, x, height - 24, starts[index].color);
      text(context, `m = ${mass}`, x, y, ink);
    });
  });
}
