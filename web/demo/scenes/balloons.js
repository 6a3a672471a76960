import { Bodies, Body, Common, Composite, Events, Joint } from 'clatter';
import { bright, cream, filled, steel } from '../kit/palette.js';
import { disc } from '../kit/pen.js';
import { room } from '../kit/walls.js';

/** @param {import('../shell/stage.js').Stage} stage */
export default function balloons(stage) {
  const lift = stage.slider('Balloons’ gravityScale', { min: -2, max: 0.5, step: 0.05, value: -0.55 });
  const fall = stage.slider('Confetti’s maxSpeed', { min: 0.5, max: 10, step: 0.5, value: 1.5 });

  const parcel = Bodies.rectangle(400, 540, 76, 64, {
    label: 'parcel',
    frictionAir: 0.05,
    chamfer: { radius: 6 },
    render: filled(cream),
  });
  const bunch = Array.from({ length: 7 }, (_, index) =>
    Bodies.circle(190 + index * 70, 400, 33, {
      density: 0.0004,
      frictionAir: 0.05,
      restitution: 0.5,
      render: filled(bright(index)),
    }),
  );
  const strings = Composite.create({
    constraints: bunch.map((balloon, index) =>
      Joint.rope({
        bodyA: parcel,
        pointA: { x: 0, y: -32 },
        bodyB: balloon,
        pointB: { x: 0, y: 33 },
        length: 225 - (index % 2) * 70,
        render: { strokeStyle: steel, lineWidth: 1.5, anchors: false },
      }),
    ),
  });
  const confetti = Array.from({ length: 50 }, (_, index) =>
    Bodies.rectangle(Common.random(0, 800), Common.random(0, 600), 12, 5, {
      frictionAir: 0,
      collisionFilter: { mask: 0 },
      render: { fillStyle: bright(index) },
    }),
  );
  for (const scrap of confetti) Body.setAngularVelocity(scrap, Common.random(-0.1, 0.1));
  Composite.add(stage.world, [...confetti, ...room(stage), parcel, ...bunch, strings]);

  Events.on(stage.engine, 'beforeUpdate', () => {
    for (const balloon of bunch) balloon.gravityScale = lift.value;
    for (const scrap of confetti) {
      scrap.maxSpeed = fall.value;
      if (Math.abs(scrap.position.y - 300) > 310)
        Body.setPosition(scrap, { x: scrap.position.x, y: scrap.position.y > 0 ? -5 : 605 });
    }
  });

  stage.button('Cut a string', () => Composite.remove(strings, strings.constraints.slice(-1)), ' ');
  stage.draw((context) => {
    for (const { position } of bunch) disc(context, position.x - 12, position.y - 13, 6, '#ffffff70', 9);
  });
}
