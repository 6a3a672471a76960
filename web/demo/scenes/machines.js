import { Bodies, Body, Composite, Engine, Events, Joint, Render, Runner, Vector } from 'clatter';
import { addDragging } from '../kit/input.js';
import { amber, bright, coral, cream, filled, ink, mint, sky, steel, violet } from '../kit/palette.js';
import { points, text } from '../kit/pen.js';
import { room, wall } from '../kit/walls.js';

const TOOTH = 5; // px of radius for each tooth
const CRATE = 40;

const ui = document.forms[0];
const engine = Engine.create();
const render = Render.create({
  element: document.querySelector('main') ?? document.body,
  engine,
  options: { wireframes: false, background: 'transparent', pixelRatio: 'auto' },
});
const drag = addDragging(render);
const { world } = engine;
Composite.add(world, room(800, 600));

// The teeth are only for show: parts of the machine share a negative group, so they do not collide.
const collisionFilter = { group: Body.nextGroup(true) };

/** @type {(teeth: number, point: import('clatter').Vector, angle: number, fillStyle: string) => { body: import('clatter').Body, teeth: number, axle: import('clatter').Joint }} */
function addGear(teeth, point, angle, fillStyle) {
  const rim = Array.from({ length: teeth }, (_, index) => {
    const turn = (index / teeth) * 2 * Math.PI;
    const { x, y } = Vector.add(point, Vector.rotate({ x: teeth * TOOTH - 1, y: 0 }, turn));
    return Bodies.trapezoid(x, y, 18, 16, 0.55, { angle: turn + Math.PI / 2, render: { fillStyle } });
  });
  const hub = Bodies.circle(point.x, point.y, teeth * TOOTH - 7, { render: { fillStyle } });
  const body = Body.create({ label: 'gear', parts: [hub, ...rim], collisionFilter });
  Body.setAngle(body, angle);
  const axle = Joint.hinge({ bodyB: body, point, render: { strokeStyle: ink } });
  Composite.add(world, [body, axle]);
  return { body, teeth, axle };
}

/**
 * Adds a gear that meshes with `driver`. A gear joint makes one body turn `ratio` times as far as another.
 * @type {(driver: ReturnType<typeof addGear>, teeth: number, direction: number, color: string) => ReturnType<typeof addGear>}
 */
function mesh(driver, teeth, direction, color) {
  const ratio = -driver.teeth / teeth;
  const point = Vector.add(driver.body.position, Vector.rotate({ x: (driver.teeth + teeth) * TOOTH, y: 0 }, direction));
  const gear = addGear(
    teeth,
    point,
    direction + Math.PI + Math.PI / teeth + ratio * (driver.body.angle - direction),
    color,
  );
  Composite.add(world, Joint.gear({ bodyA: driver.body, bodyB: gear.body, ratio, render: { visible: false } }));
  return gear;
}

const crank = addGear(14, { x: 110, y: 440 }, 0, sky);
const large = mesh(crank, 18, -1.45, violet);
const small = mesh(large, 8, -2, amber);

// Two hinges and a slider turn the crank's circle into the ram's straight stroke.
const ram = Bodies.rectangle(345, 446, 110, 38, { label: 'ram', collisionFilter, render: filled(coral) });
const rod = Bodies.capsule(235, 440, 170, 9, { collisionFilter, render: filled(steel) });
const boxes = [0, 1, 2, 3, 4].map((index) =>
  Bodies.rectangle(345, 390 - index * 46, 44, 44, { friction: 0.002, render: filled(bright(index)) }),
);
Composite.add(world, [
  wall(340, 476, 200, 18),
  wall(314, 290, 12, 240),
  wall(376, 290, 12, 240),
  ram,
  rod,
  ...boxes,
  Joint.hinge({ bodyA: crank.body, bodyB: rod, point: { x: 160, y: 440 } }),
  Joint.hinge({ bodyA: rod, bodyB: ram, point: { x: 310, y: 440 } }),
  Joint.slider({ bodyB: ram, axis: { x: 1, y: 0 }, render: { visible: false } }),
]);

/** A pan that runs up and down on a rail. @type {(x: number, y: number, mass: number) => import('clatter').Body} */
function addPan(x, y, mass) {
  const pan = Bodies.rectangle(x, y, 104, 12, {
    label: 'pan',
    mass,
    frictionAir: 0.1,
    friction: 1,
    render: filled(mint),
  });
  const limits = { min: 170 - y, max: 480 - y };
  Composite.add(world, [pan, Joint.slider({ bodyB: pan, axis: { x: 0, y: 1 }, limits, render: { visible: false } })]);
  return pan;
}

// A pulley's rope runs from one body over two points of the world to another: here from a pin on a gear to a hoist.
const rope = { strokeStyle: cream, lineWidth: 2 };
const hoist = addPan(455, 320, 2);
Composite.add(
  world,
  Joint.pulley({
    bodyA: large.body,
    pointA: { x: 17, y: -62 },
    groundA: { x: 195, y: 40 },
    bodyB: hoist,
    groundB: { x: 455, y: 40 },
    render: rope,
  }),
);

// With a ratio of 2, B hangs from two lengths of the rope: it moves half as far as A, and balances twice the weight.
const pans = [addPan(590, 330, 2), addPan(725, 330, 4)];
Composite.add(
  world,
  Joint.pulley({
    bodyA: pans[0],
    groundA: { x: 590, y: 40 },
    bodyB: pans[1],
    groundB: { x: 725, y: 40 },
    ratio: 2,
    render: rope,
  }),
);
const crates = points(478, 294, 567, 304, 702, 304, 748, 304, 640, 560, 700, 560, 760, 560).map(({ x, y }) =>
  Bodies.rectangle(x, y, CRATE, CRATE, { label: 'crate', friction: 1, chamfer: { radius: 4 }, render: filled(amber) }),
);
Composite.add(world, crates);

Events.on(engine, 'beforeUpdate', () => {
  small.axle.motor = { speed: ui.speed.valueAsNumber, maxTorque: 10 };

  // A box that has come to rest on the floor goes back in the chute.
  const spent = boxes.find((box) => box.position.y > 500 && box.speed < 0.1);
  if (!spent || drag.body) return;
  Body.setAngle(spent, 0);
  Body.setPosition(spent, { x: 345, y: Math.min(...boxes.map((box) => box.position.y), 240) - 50 });
});

/** @param {import('clatter').Body} pan */
const loadOf = ({ position }) =>
  crates.filter(
    (crate) => Math.abs(crate.position.x - position.x) < 60 && crate.position.y < position.y && crate !== drag.body,
  ).length;
/** @param {ReturnType<typeof addGear>} gear */
const turnsOf = ({ axle }) => (Joint.getAngle(axle) / (2 * Math.PI)).toFixed(2);

const { context } = render;
Events.on(render, 'afterRender', () => {
  for (const {
    body: { position },
    teeth,
  } of [small, large, crank])
    text(context, teeth, position.x, position.y + 20, ink, 17);
  text(context, 'motor', 75, 95);
  text(context, 'pulley', 325, 62);
  text(context, 'ratio 2', 657, 62);
  ui.small.value = turnsOf(small);
  ui.large.value = turnsOf(large);
  ui.load.value = pans.map(loadOf).join(' and ');
});

Render.run(render);
Runner.run(Runner.create(), engine);
