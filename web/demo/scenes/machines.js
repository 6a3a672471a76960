import { Bodies, Body, Composite, Events, Joint } from 'clatter';
import { amber, bright, coral, filled, mint, sky, steel, violet } from '../kit/palette.js';
import { text } from '../kit/pen.js';
import { room, wall } from '../kit/walls.js';

/** @param {import('../shell/stage.js').Stage} stage */
export default function machines(stage) {
  const speed = stage.slider('Motor speed', { min: -0.12, max: 0.12, step: 0.01, value: 0.04 });
  const collisionFilter = { group: Body.nextGroup(true) };

  // Three hinges and a slider turn the motor's circle into the ram's straight stroke.
  const crank = Bodies.circle(110, 440, 66, { collisionFilter, render: filled(sky) });
  const ram = Bodies.rectangle(345, 446, 110, 38, { label: 'ram', collisionFilter, render: filled(coral) });
  const rod = Bodies.capsule(235, 440, 170, 9, { collisionFilter, render: filled(steel) });
  const motor = Joint.hinge({ bodyB: crank, point: { x: 110, y: 440 } });
  const linkage = [
    motor,
    Joint.hinge({ bodyA: crank, bodyB: rod, point: { x: 160, y: 440 } }),
    Joint.hinge({ bodyA: rod, bodyB: ram, point: { x: 310, y: 440 } }),
    Joint.slider({ bodyB: ram, point: { x: 345, y: 446 }, axis: { x: 1, y: 0 } }),
  ];

  // A slider with a motor and limits is a lift.
  const lift = Bodies.rectangle(700, 560, 130, 18, { render: filled(mint) });
  const rail = Joint.slider({
    bodyB: lift,
    point: { x: 700, y: 560 },
    axis: { x: 0, y: -1 },
    limits: { min: 0, max: 300 },
  });
  const cargo = Bodies.rectangle(700, 526, 50, 50, { render: filled(amber) });

  // A rope is slack until it is taut; a weld holds fast until its breakForce.
  const weight = Bodies.polygon(560, 70, 6, 32, { density: 0.003, render: filled(violet) });
  const rope = Joint.rope({ pointA: { x: 500, y: 60 }, bodyB: weight, length: 170 });
  const post = wall(40, 150, 24, 150);
  const sign = Bodies.rectangle(122, 130, 140, 50, { chamfer: { radius: 8 }, render: filled(amber) });
  const weld = Joint.weld({ bodyA: post, bodyB: sign, breakForce: 1.5 });

  const boxes = [0, 1, 2, 3, 4, 5].map((index) =>
    Bodies.rectangle(345, 390 - index * 46, 44, 44, { friction: 0.002, render: filled(bright(index)) }),
  );
  const guides = [wall(340, 476, 200, 18), wall(314, 290, 12, 240), wall(376, 290, 12, 240)];
  Composite.add(stage.world, [...room(stage), ...guides, crank, ram, rod, lift, cargo, weight, post, sign, ...boxes]);
  Composite.add(stage.world, [...linkage, rail, rope, weld]);

  Events.on(stage.engine, 'beforeUpdate', () => {
    motor.motor = { speed: speed.value, maxTorque: 10 };
    rail.motor = { speed: stage.engine.timing.timestamp % 7000 < 3500 ? 2 : -2, maxForce: 0.1 };

    // A box that has come to rest on the floor goes back in the chute.
    const spent = boxes.find((box) => box.position.y > 540 && box.speed < 0.1);
    if (!spent || stage.mouseConstraint.body) return;
    Body.setAngle(spent, 0);
    Body.setPosition(spent, { x: 345, y: Math.min(...boxes.map((box) => box.position.y), 240) - 50 });
  });
  stage.backdrop((context) => {
    text(context, 'weld', 125, 80);
    text(context, 'rope', 500, 30);
    text(context, 'hinge with a motor', 110, 535);
    text(context, 'slider', 340, 510);
    text(context, 'slider with limits', 700, 165);
  });
}
