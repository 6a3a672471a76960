import { Bodies, Body, Composite, Events, Joint, Render, Vector } from 'clatter';
import { amber, bright, coral, cream, filled, ink, mint, sky, slate, steel } from '../kit/palette.js';
import { disc, line, onBody, points, polygon, text } from '../kit/pen.js';
import { wall } from '../kit/walls.js';

const LENGTH = 20000;
const STRIDE = 25; // px between points of the ground
const METRE = 40; // px

/** @param {number} x Hills that grow with the distance. */
const groundAt = (x) =>
  450 + Math.min(Math.max(x - 400, 0) / 1200, 1 + x / 20000) * (60 * Math.sin(x / 260) + 11 * Math.sin(x / 97));

/** @param {import('../shell/stage.js').Stage} stage */
export default function car(stage) {
  const ground = Array.from({ length: LENGTH / STRIDE }, (_, index) => ({
    x: index * STRIDE - 600,
    y: groundAt(index * STRIDE - 600),
  }));
  const terrain = Bodies.chain(ground, { render: { strokeStyle: mint, lineWidth: 2 } });
  const ends = [-200, LENGTH - 1200].map((x) => wall(x, 0, 30, 1200));

  const collisionFilter = { group: Body.nextGroup(true) };
  const paint = { fillStyle: coral };
  const chassis = Bodies.rectangle(200, 385, 150, 30, { density: 0.002, chamfer: { radius: 12 }, render: paint });
  // A light cabin keeps the centre of mass low.
  const cabin = Bodies.trapezoid(193, 357, 94, 32, 0.42, { density: 0.00001, render: paint });
  const hull = Body.create({ label: 'car', parts: [chassis, cabin], frictionAir: 0.003, collisionFilter });
  Body.setInertia(hull, 200000);
  const wheels = [148, 252].map((x) =>
    Bodies.circle(x, 418, 25, {
      density: 0.002,
      friction: 1,
      frictionAir: 0.003,
      collisionFilter,
      render: filled(slate),
    }),
  );
  // A wheel joint is a spring along its axis, and a motor about the hub.
  const axles = wheels.map((wheel) =>
    Joint.wheel({
      bodyA: hull,
      bodyB: wheel,
      axis: { x: 0, y: 1 },
      hertz: 3.5,
      dampingRatio: 0.6,
      render: { visible: false },
    }),
  );
  const crates = Array.from({ length: 24 }, (_, index) => {
    const x = 700 + Math.floor(index / 3) * 1500;
    return Bodies.rectangle(x, groundAt(x) - 20 - (index % 3) * 31, 30, 30, {
      density: 0.0003,
      render: filled(bright(index + 1)),
    });
  });
  Composite.add(stage.world, [terrain, ...ends, ...crates, hull, ...wheels, ...axles]);

  const [back, forward] = [stage.hold('Reverse', 'ArrowLeft'), stage.hold('Drive', 'ArrowRight')];
  let touch = 0;
  stage.onPointer({ down: ({ x }) => (touch = Math.sign(x - stage.width / 2)), up: () => (touch = 0) });
  Events.on(stage.engine, 'beforeUpdate', () => {
    const throttle = touch || Number(forward.down) - Number(back.down);
    for (const axle of axles) axle.motor = { speed: throttle * 0.45, maxTorque: throttle ? 0.24 : 0.03 };
    hull.torque -= 40 * hull.angularVelocity; // Calms the tumbling after a jump.
  });

  function rightCar() {
    const parts = Composite.create({ bodies: [hull, ...wheels] });
    Composite.rotate(parts, -hull.angle, { ...hull.position });
    Composite.translate(parts, { x: 0, y: groundAt(hull.position.x) - 110 - hull.position.y });
  }
  stage.button('Back on its wheels', rightCar, 'ArrowUp');

  stage.hud('Distance', () => `${Math.round((hull.position.x - 200) / METRE)} m`);
  stage.onFrame(() => {
    const middle = { x: hull.position.x + 130, y: hull.position.y / 2 + 130 };
    Render.lookAt(stage.render, [Vector.sub(middle, { x: 400, y: 300 }), Vector.add(middle, { x: 400, y: 300 })]);
  });
  stage.draw((context) => {
    const visible = ground.filter(({ x }) => Math.abs(x - hull.position.x) < 620);
    polygon(context, [...visible, ...points(hull.position.x + 620, 2000, hull.position.x - 620, 2000)], '#1f4a48');
    line(context, visible, mint, 5);
    for (const { x, y } of visible)
      if (x % (10 * METRE) === 200) text(context, `${(x - 200) / METRE} m`, x, y + 45, mint);
    onBody(context, hull, () => {
      polygon(context, points(-43, -16, -30, -38, 16, -38, 29, -16), sky);
      line(context, points(-7, -40, -7, -14), coral, 5);
      disc(context, 67, -3, 6, amber);
    });
    for (const wheel of wheels) {
      onBody(context, wheel, () => {
        disc(context, 0, 0, 15, cream);
        line(context, points(-12, 0, 12, 0, 0, 0, 0, 12, 0, -12), steel, 4);
        disc(context, 0, 0, 4, ink);
      });
    }
  });
}
