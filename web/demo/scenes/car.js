import { Bodies, Body, Composite, Engine, Events, Joint, Render, Runner, Vector } from 'clatter';
import { createCard } from '../kit/card.js';
import { held, onPointer, onPress } from '../kit/input.js';
import { amber, bright, coral, cream, filled, ink, mint, sky, slate, steel } from '../kit/palette.js';
import { disc, line, onBody, points, polygon, text } from '../kit/pen.js';
import { keepOpening } from '../kit/restart.js';
import { wall } from '../kit/walls.js';

const LENGTH = 20000;
const STRIDE = 25; // px between points of the ground
const METRE = 40; // px
const START = 200;
const FINISH = START + 450 * METRE;

/** @param {number} x Hills that grow with the distance. */
const groundAt = (x) =>
  450 + Math.min(Math.max(x - 400, 0) / 1200, 1 + x / 60000) * (60 * Math.sin(x / 260) + 11 * Math.sin(x / 97));

const ui = document.forms[0];
const engine = Engine.create();
const render = Render.create({
  element: document.querySelector('main') ?? document.body,
  engine,
  options: { wireframes: false, background: 'transparent', pixelRatio: 'auto' },
});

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
    label: 'crate',
    density: 0.0003,
    render: filled(bright(index + 1)),
  });
});
Composite.add(engine.world, [terrain, ...ends, ...crates, hull, ...wheels, ...axles]);

const race = { time: 0, finished: false };
engine.plugin.race = race; // The site’s rewind slider restores what is kept here.

const [back, forward] = [held(ui.reverse, 'ArrowLeft'), held(ui.drive, 'ArrowRight')];
let touch = 0;
onPointer(render.canvas, 800, { down: ({ x }) => (touch = Math.sign(x - 400)), up: () => (touch = 0) });
Events.on(engine, 'beforeUpdate', () => {
  race.finished ||= hull.position.x >= FINISH;
  if (!race.finished && (race.time || hull.position.x > START + 10)) race.time += 1 / 60;
  const throttle = race.finished ? 0 : touch || Number(forward.down) - Number(back.down);
  for (const axle of axles) axle.motor = { speed: throttle * 0.45, maxTorque: throttle || race.finished ? 0.3 : 0.03 };
  hull.torque -= 100 * hull.angularVelocity; // Calms the tumbling after a jump.
});

function rightCar() {
  const parts = Composite.create({ bodies: [hull, ...wheels] });
  Composite.rotate(parts, -hull.angle, { ...hull.position });
  Composite.translate(parts, { x: 0, y: groundAt(hull.position.x) - 110 - hull.position.y });
  // A car that is beached on crates would only come down on them again.
  const underneath = crates.filter(({ position }) => Math.abs(position.x - hull.position.x) < 150);
  Composite.remove(engine.world, underneath);
}
onPress(ui.upright, 'ArrowUp', rightCar);

const backToOpening = keepOpening(engine);
const showCard = createCard(() => {
  backToOpening();
  Object.assign(race, { time: 0, finished: false });
});

Events.on(render, 'beforeRender', () => {
  const middle = { x: hull.position.x + 130, y: hull.position.y / 2 + 130 };
  Render.lookAt(render, [Vector.sub(middle, { x: 400, y: 300 }), Vector.add(middle, { x: 400, y: 300 })]);
});

const { context } = render;
Events.on(render, 'afterRender', () => {
  Render.startViewTransform(render);
  const visible = ground.filter(({ x }) => Math.abs(x - hull.position.x) < 620);
  polygon(context, [...visible, ...points(hull.position.x + 620, 2000, hull.position.x - 620, 2000)], '#1f4a48');
  line(context, visible, mint, 5);
  for (const { x, y } of visible)
    if (x % (10 * METRE) === START) text(context, `${(x - START) / METRE} m`, x, y + 45, mint);
  onBody(context, { position: { x: FINISH, y: groundAt(FINISH) } }, () => {
    line(context, points(0, 0, 0, -220), steel, 6);
    for (let square = 0; square < 20; square++) {
      context.fillStyle = square % 2 ? slate : cream;
      context.fillRect(3 + (square % 5) * 18, -220 + Math.floor(square / 5) * 18, 18, 18);
    }
  });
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
  Render.endViewTransform(render);

  ui.distance.value = `${Math.round((Math.min(hull.position.x, FINISH) - START) / METRE)} of 450 m`;
  ui.time.value = `${race.time.toFixed(1)} s`;
  showCard(race.finished ? { verdict: 'Finished', detail: `450 m in ${ui.time.value}`, action: 'Drive again' } : null);
});

Render.run(render);
Runner.run(Runner.create(), engine);
