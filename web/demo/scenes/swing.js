import { Bodies, Body, Composite, Constraint } from 'clatter';
import { amber, coral, cream, filled } from '../kit/palette.js';
import { room, wall } from '../kit/walls.js';

/** @param {import('../shell/stage.js').Stage} stage */
export default function swing(stage) {
  const render = { fillStyle: coral };
  const basket = Body.create({
    label: 'basket',
    frictionAir: 0.003,
    parts: [
      Bodies.rectangle(400, 450, 150, 18, { chamfer: { radius: 6 }, render }),
      Bodies.rectangle(319, 416, 18, 86, { angle: -0.3, chamfer: { radius: 6 }, render }),
      Bodies.rectangle(481, 416, 18, 86, { angle: 0.3, chamfer: { radius: 6 }, render }),
    ],
  });
  const ropes = [-1, 1].map((side) =>
    Constraint.create({
      pointA: { x: 400 + side * 91, y: 110 },
      bodyB: basket,
      pointB: { x: side * 91, y: 384 - basket.position.y },
      render: { strokeStyle: cream },
    }),
  );
  const ball = Bodies.circle(415, 230, 30, { label: 'ball', restitution: 0.5, render: filled(amber) });
  Composite.add(stage.world, [
    ...room(stage),
    wall(400, 100, 260, 20, { chamfer: { radius: 8 } }),
    basket,
    ball,
    ...ropes,
  ]);

  // A force lasts for one step, so a push is a large one.
  const push = (/** @type {number} */ side) =>
    Body.applyForce(basket, basket.position, { x: side * 0.015 * basket.mass, y: 0 });
  stage.button('Push left', () => push(-1), 'ArrowLeft');
  stage.button('Push right', () => push(1), 'ArrowRight');
}
