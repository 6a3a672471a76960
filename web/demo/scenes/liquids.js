import { Bodies, Body, Composite, Engine, Events, Joint, Liquid, Render, Runner, Vector, Vertices } from 'clatter';
import { onPointer } from '../kit/input.js';
import { amber, coral, cream, filled, mint, steel, violet } from '../kit/palette.js';
import { room, wall } from '../kit/walls.js';

const SPACING = 6;
const MOST_PARTICLES = 6000;
const MOST_CRATES = 30;
const SPOON_SPEED = 8;
const PUT_AWAY = { x: -500, y: -500 };

const ui = document.forms[0];
const engine = Engine.create();
const render = Render.create({
  element: document.querySelector('main') ?? document.body,
  engine,
  options: { wireframes: false, background: 'transparent', pixelRatio: 'auto' },
});

/** @type {Record<string, Liquid>} */
const liquids = {
  water: Liquid.create({ spacing: SPACING }),
  oil: Liquid.create({
    spacing: SPACING,
    density: 0.0007,
    viscosity: 0.05,
    render: { fillStyle: '#d9e36b', strokeStyle: cream },
  }),
  honey: Liquid.create({
    spacing: SPACING,
    density: 0.0014,
    viscosity: 1,
    render: { fillStyle: '#d98a1f', strokeStyle: amber },
  }),
};

const blades = [0, 1, 2, 3].map((i) =>
  Bodies.rectangle(130, 270, 150, 8, { angle: (i * Math.PI) / 4, render: { fillStyle: steel } }),
);
const wheel = Body.create({ parts: blades, frictionAir: 0.04 });

// The boat is denser than water, and floats by its shape.
const hull = Vertices.fromPath('0 0 8 0 28 44 152 44 172 0 180 0 158 52 22 52');
const boat = Bodies.fromVertices(520, 420, [hull], { density: 0.0012, render: { fillStyle: coral } });
const ball = Bodies.circle(710, 400, 28, { density: 0.0002, render: filled(mint) });
const spoon = Bodies.circle(PUT_AWAY.x, PUT_AWAY.y, 26, { isKinematic: true, render: filled(cream) });
const crates = Composite.create();

Composite.add(engine.world, [...room(800, 600), wall(180, 60, 44, 120), wheel, boat, ball, spoon, crates]);
Composite.add(engine.world, [Joint.hinge({ bodyB: wheel, point: wheel.position }), ...Object.values(liquids)]);

/** @param {Vector} at @param {number} density */
function addCrate({ x, y }, density) {
  if (crates.bodies.length >= MOST_CRATES) Composite.remove(crates, crates.bodies[0]);
  const render = filled(density > liquids.water.density ? violet : amber);
  Composite.add(crates, Bodies.rectangle(x, y, 36, 30, { density, render }));
}
addCrate({ x: 520, y: 400 }, 0.0015);
addCrate({ x: 330, y: 400 }, 0.0005);
Liquid.fill(liquids.water, Vertices.fromPath('0 440 800 440 800 580 0 580'));

/** @type {Vector | null} */
let pointer = null;
onPointer(render.canvas, 800, {
  down(point) {
    pointer = point;
    if (ui.tool.value === 'stir') Body.setPosition(spoon, point);
    if (ui.tool.value === 'crate') addCrate(point, crates.bodies.length % 3 === 2 ? 0.002 : 0.0005);
  },
  move: (point) => (pointer &&= point),
  up() {
    pointer = null;
    Body.setPosition(spoon, PUT_AWAY);
  },
});

/**
 * A row of particles that moves one spacing a step makes an unbroken stream.
 * @param {Liquid} liquid @param {Vector} at
 */
function pour(liquid, { x, y }) {
  for (const across of [-1, 0, 1]) Liquid.emit(liquid, { x: x + across * SPACING, y }, { x: 0, y: SPACING });
}

Events.on(engine, 'beforeUpdate', () => {
  const count = Object.values(liquids).reduce((sum, liquid) => sum + Liquid.particles(liquid).count, 0);
  ui.count.value = count;
  const isInside = pointer && Math.abs(pointer.x - 400) < 390 && pointer.y > 0 && pointer.y < 570;
  if (pointer && isInside && ui.tool.value in liquids && count < MOST_PARTICLES) pour(liquids[ui.tool.value], pointer);

  // The tap is fed from the bottom of the tank, so it never overflows.
  const drain = { min: { x: 0, y: 574 }, max: { x: 60, y: 600 } };
  const isLow = Liquid.particles(liquids.water).count < 3100;
  // Oil or honey would block a drain that took only water.
  if (ui.tap.checked && !isLow) for (const liquid of Object.values(liquids)) Liquid.drain(liquid, drain);
  if (ui.tap.checked && count < MOST_PARTICLES) pour(liquids.water, { x: 180, y: 124 });

  const way = pointer && ui.tool.value === 'stir' ? Vector.sub(pointer, spoon.position) : Vector.create();
  Body.setVelocity(spoon, Vector.mult(way, Math.min(0.5, SPOON_SPEED / Vector.magnitude(way))));
});

Render.run(render);
Runner.run(Runner.create(), engine);
