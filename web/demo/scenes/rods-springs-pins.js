import { Bodies, Composite, Constraint, Engine, Events, Render, Runner } from 'clatter';
import { addDragging } from '../kit/input.js';
import { amber, coral, cream, filled, mint, sky, violet } from '../kit/palette.js';
import { text } from '../kit/pen.js';
import { room } from '../kit/walls.js';

const engine = Engine.create();
const render = Render.create({
  element: document.querySelector('main') ?? document.body,
  engine,
  options: { wireframes: false, background: 'transparent', pixelRatio: 'auto' },
});
addDragging(render);

/** @param {import('clatter').IConstraintDefinition} options */
const join = (options) => Constraint.create({ ...options, render: { strokeStyle: cream } });

// A rod keeps its length. With no bodyA, pointA is a point of the world.
const upper = Bodies.circle(250, 110, 22, { frictionAir: 0, render: filled(coral) });
const lower = Bodies.circle(250, 200, 22, { frictionAir: 0, render: filled(amber) });
const rods = [join({ pointA: { x: 170, y: 100 }, bodyB: upper }), join({ bodyA: upper, bodyB: lower })];

// A low stiffness makes a spring. pointB is an offset from the middle of the body.
const tray = Bodies.rectangle(590, 200, 200, 24, { render: filled(mint) });
const load = Bodies.rectangle(610, 60, 50, 50, { render: filled(violet) });
const springs = [-90, 90].map((x) =>
  join({ pointA: { x: 590 + x, y: 90 }, bodyB: tray, pointB: { x, y: 0 }, stiffness: 0.001, damping: 0.005 }),
);

// A length of zero makes a pin, about which the body turns.
const seesaw = Bodies.rectangle(400, 500, 380, 20, { render: filled(sky) });
const pin = join({ pointA: { x: 400, y: 500 }, bodyB: seesaw, length: 0 });
const light = Bodies.circle(250, 470, 18, { render: filled(amber) });
const heavy = Bodies.polygon(540, 330, 6, 36, { density: 0.004, render: filled(coral) });

Composite.add(engine.world, [
  ...room(800, 600),
  upper,
  lower,
  tray,
  load,
  seesaw,
  light,
  heavy,
  ...rods,
  ...springs,
  pin,
]);

Events.on(render, 'afterRender', () => {
  text(render.context, 'rods', 170, 45);
  text(render.context, 'springs', 590, 45);
  text(render.context, 'pin', 400, 550);
});

Render.run(render);
Runner.run(Runner.create(), engine);
