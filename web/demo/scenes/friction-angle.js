import { Bodies, Body, Composite, Engine, Events, Render, Runner, Vector } from 'clatter';
import { onPress } from '../kit/input.js';
import { bright, filled, ink, steel } from '../kit/palette.js';
import { onBody, text } from '../kit/pen.js';
import { keepOpening } from '../kit/restart.js';
import { room, wall } from '../kit/walls.js';

const COEFFICIENTS = [0.2, 0.4, 0.6];
const TURN_RATE = 0.05; // degrees a step, at 1 g
const MAX_ANGLE = 36;

const ui = document.forms[0];
// This model makes friction the textbook μ.
const engine = Engine.create({ frictionModel: 'coulomb' });
const render = Render.create({
  element: document.querySelector('main') ?? document.body,
  engine,
  options: { wireframes: false, background: 'transparent', pixelRatio: 'auto' },
});

const ramp = wall(400, 330, 700, 20, { chamfer: { radius: 8 } });
const crates = COEFFICIENTS.map((mu, index) =>
  Bodies.rectangle(520 - index * 130, 298, 100, 44, {
    friction: mu,
    frictionStatic: mu,
    frictionAir: 0,
    render: filled(bright(2 - index)),
  }),
);
Composite.add(engine.world, [...room(800, 600), ramp, ...crates]);

const newTrial = () => ({
  angle: 0,
  crates: crates.map((crate) => ({ place: placeOf(crate), heldTo: 0, slipped: false })),
});
/** How far along the ramp a crate is. @param {import('clatter').Body} crate */
const placeOf = (crate) => Vector.rotate(Vector.sub(crate.position, ramp.position), -ramp.angle).x;
const trial = newTrial();
engine.plugin.trial = trial; // The site’s rewind slider restores what is kept here.

// Things happen more slowly in weak gravity, so the ramp turns more slowly too, or it would swing the crates.
Events.on(engine, 'beforeUpdate', () => {
  trial.angle = Math.min(trial.angle + TURN_RATE * Math.sqrt(Math.max(engine.gravity.y, 0)), MAX_ANGLE);
  Body.setAngle(ramp, (trial.angle * Math.PI) / 180, true);
});

// A slip starts too slowly to be seen. Once it is plain, it is dated back to the last angle at which the crate held.
Events.on(engine, 'afterUpdate', () => {
  trial.crates = trial.crates.map((last, index) => {
    if (last.slipped) return last;
    const place = placeOf(crates[index]);
    const speed = place - last.place;
    return { place, heldTo: speed < 0.0005 * engine.gravity.y ? trial.angle : last.heldTo, slipped: speed > 0.05 };
  });
});

const backToOpening = keepOpening(engine);
onPress(ui.again, ' ', () => {
  backToOpening();
  Object.assign(trial, newTrial());
});

const { context } = render;
Events.on(render, 'afterRender', () => {
  text(context, `${trial.angle.toFixed(1)}°`, 660, 90, steel, 64);
  trial.crates.forEach(({ slipped, heldTo }, index) => {
    onBody(context, crates[index], () => text(context, `μ = ${COEFFICIENTS[index]}`, 0, 0, ink));
    ui[`slip${index}`].value = slipped ? `slipped at ${heldTo.toFixed(1)}°` : 'holding';
  });
});

Render.run(render);
Runner.run(Runner.create(), engine);
