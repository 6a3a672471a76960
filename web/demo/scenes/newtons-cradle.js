import { Bodies, Body, Composite, Constraint, Vector } from 'clatter';
import { chart } from '../kit/chart.js';
import { bright, coral, filled, ink, sky, steel, violet } from '../kit/palette.js';
import { wall } from '../kit/walls.js';

const RADIUS = 34;
const TOP = 120;
const LENGTH = 300;

/** @param {import('../shell/stage.js').Stage} stage */
export default function newtonsCradle(stage) {
  const lifted = Number(stage.choice('Balls lifted', ['1', '2', '3']));
  const perfect = { mass: 1, inertia: Infinity, restitution: 1, friction: 0, frictionAir: 0 };

  const balls = [0, 1, 2, 3, 4].map((index) => {
    const pointA = { x: 400 + (index - 2) * 2 * RADIUS, y: TOP };
    const ball = Bodies.circle(pointA.x, TOP + LENGTH, RADIUS, { ...perfect, render: filled(bright(index)) });
    Composite.add(stage.world, [ball, Constraint.create({ pointA, bodyB: ball, render: { strokeStyle: steel } })]);
    if (index < lifted) Body.setPosition(ball, Vector.add(pointA, Vector.rotate({ x: 0, y: LENGTH }, 0.75)));
    return ball;
  });
  Composite.add(stage.world, wall(400, TOP - 10, 380, 20, { chamfer: { radius: 8 } }));

  // Speeds are in px a step, so gravity is needed in px a step per step.
  const gravity = () => stage.engine.gravity.y * stage.engine.gravity.scale * (1000 / 60) ** 2;
  const total = (/** @type {(ball: import('clatter').Body) => number} */ measure) =>
    balls.reduce((sum, ball) => sum + measure(ball), 0);
  const kinetic = () => total((ball) => ball.speed ** 2 / 2);
  const potential = () => total((ball) => gravity() * (TOP + LENGTH - ball.position.y));

  chart(stage, 'Momentum', [{ label: 'total', color: violet, read: () => total((ball) => ball.velocity.x) }]);
  chart(stage, 'Energy', [
    { label: 'kinetic', color: coral, read: kinetic },
    { label: 'height', color: sky, read: potential },
    { label: 'total', color: ink, read: () => kinetic() + potential() },
  ]);
}
