import { Bodies, Body, Common, Composite, Engine, Events, Render, Runner } from 'clatter';
import { addDragging } from '../kit/input.js';
import { bright, filled, steel } from '../kit/palette.js';
import { line, points } from '../kit/pen.js';
import { wall } from '../kit/walls.js';

const BELT_LENGTH = 480;

const ui = document.forms[0];
const engine = Engine.create();
const render = Render.create({
  element: document.querySelector('main') ?? document.body,
  engine,
  options: { wireframes: false, background: 'transparent', pixelRatio: 'auto' },
});
addDragging(render);

const state = { nextParcel: 0, travelled: 0, delivered: 0 };
engine.plugin.state = state; // The site’s rewind slider restores what is kept here.

const belts = [
  { x: 300, y: 140, direction: 1 },
  { x: 480, y: 290, direction: -1 },
  { x: 300, y: 440, direction: 1 },
].map(({ x, y, direction }) => ({
  body: wall(x, y, BELT_LENGTH, 28, { chamfer: { radius: 13 } }),
  direction,
}));

// A kinematic body moves at the velocity it is given. It pushes others, and nothing pushes it.
const blades = [0, Math.PI / 2].map((angle) =>
  Bodies.rectangle(650, 510, 160, 14, { angle, render: { fillStyle: steel } }),
);
const wheel = Body.create({ parts: blades, isKinematic: true });
Body.setAngularVelocity(wheel, -0.03);

const parcels = Composite.create();
Composite.add(engine.world, [...belts.map(({ body }) => body), wheel, parcels]);

/** @param {number} x @param {number} y */
function addParcel(x, y) {
  const render = filled(bright(Common.random(0, 5)));
  Composite.add(
    parcels,
    Bodies.rectangle(x, y, Common.random(30, 52), Common.random(26, 40), {
      friction: 0.5,
      chamfer: { radius: 4 },
      render,
    }),
  );
}
for (const { body } of belts)
  for (const offset of [-70, 40, 150]) addParcel(body.position.x + offset, body.position.y - 40);

Events.on(engine, 'beforeUpdate', () => {
  // The belt stays where it is; only its surface moves.
  for (const { body, direction } of belts) body.surfaceSpeed = direction * ui.speed.valueAsNumber;
  state.travelled += ui.speed.valueAsNumber;

  if (engine.timing.timestamp > state.nextParcel && parcels.bodies.length < 60) {
    state.nextParcel = engine.timing.timestamp + 900;
    addParcel(130, -30);
  }
  const gone = parcels.bodies.filter(({ position }) => position.y > 660);
  Composite.remove(parcels, gone);
  state.delivered += gone.length;
});

const { context } = render;
Events.on(render, 'afterRender', () => {
  for (const { body, direction } of belts) {
    const tip = 5 * direction * Math.sign(ui.speed.valueAsNumber);
    for (let offset = 0; offset < 440; offset += 40) {
      const x = body.position.x - 220 + offset + ((((direction * state.travelled) % 40) + 40) % 40);
      line(context, points(x - tip, body.position.y - 6, x, body.position.y, x - tip, body.position.y + 6), steel, 3);
    }
  }
  ui.delivered.value = state.delivered;
});

Render.run(render);
Runner.run(Runner.create(), engine);
