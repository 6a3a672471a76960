import { Bodies, Body, Composite, Composites, Constraint, Engine, Events, Render, Runner } from 'clatter';
import { addDragging } from '../kit/input.js';
import { bright, coral, cream, filled, slate, steel } from '../kit/palette.js';
import { disc, line, points } from '../kit/pen.js';
import { room } from '../kit/walls.js';

const MAST_TOP = { x: 400, y: 170 };

const ui = document.forms[0];
const engine = Engine.create();
const render = Render.create({
  element: document.querySelector('main') ?? document.body,
  engine,
  options: { wireframes: false, background: 'transparent', pixelRatio: 'auto' },
});
addDragging(render);

const air = { travelled: 0 };
engine.plugin.air = air; // The site’s rewind slider restores what is kept here.

const beadOptions = { collisionFilter: { group: Body.nextGroup(true) }, density: 0.0002, frictionAir: 0.06 };
const streamer = Composites.stack(
  MAST_TOP.x,
  MAST_TOP.y - 8,
  18,
  1,
  0,
  0,
  (/** @type {number} */ x, /** @type {number} */ y) => Bodies.circle(x, y, 8, beadOptions),
);
Composites.chain(streamer, 0, 0, 0, 0, { render: { visible: false } });
Composite.add(streamer, Constraint.create({ pointA: MAST_TOP, bodyB: streamer.bodies[0] }));
for (const bead of streamer.bodies) bead.render.visible = false;

const balls = [0, 1, 2, 3, 4].map((index) =>
  Bodies.circle(80 + index * 70, 420, 16 + index * 5, {
    density: 0.0003,
    restitution: 0.7,
    render: filled(bright(index)),
  }),
);
Composite.add(engine.world, [...room(800, 600), streamer, ...balls]);

// The push grows with a body's width, not its mass, so the light ones fly first. Eddies make the streamer flap.
Events.on(engine, 'beforeUpdate', () => {
  air.travelled += ui.strength.valueAsNumber;
  for (const body of [...streamer.bodies, ...balls]) {
    const push = ui.strength.valueAsNumber * (body.circleRadius ?? 0) * 3e-6;
    const eddy = Math.sin((body.position.x - air.travelled * 2) / 35);
    Body.applyForce(body, body.position, { x: push, y: push * eddy * 0.9 });
  }
});

const { context } = render;
Events.on(render, 'afterRender', () => {
  line(context, [MAST_TOP, { x: MAST_TOP.x, y: 580 }], slate, 10);
  const path = [MAST_TOP, ...streamer.bodies.map((bead) => bead.position)];
  for (let at = path.length - 1; at > 0; at--)
    line(context, path.slice(at - 1, at + 1), at % 4 < 2 ? coral : cream, 30 - at * 1.3);
  disc(context, MAST_TOP.x, MAST_TOP.y, 9, steel);
  for (let streak = 0; streak < 24; streak++) {
    const drift = streak * streak * 71 + air.travelled * (2 + (streak % 3));
    const x = drift - 1000 * Math.floor(drift / 1000) - 100;
    line(context, points(x, 20 + streak * 23, x - ui.strength.valueAsNumber * 9, 20 + streak * 23), '#ffffff22');
  }
});

Render.run(render);
Runner.run(Runner.create(), engine);
