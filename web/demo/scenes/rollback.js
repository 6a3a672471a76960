import { Bodies, Body, Composite, Engine, Events, Render, Runner } from 'clatter';
import { onPress } from '../kit/input.js';
import { bright, steel } from '../kit/palette.js';
import { room, wall } from '../kit/walls.js';

const RUN_STEPS = 360;

const ui = document.forms[0];
const engine = Engine.create();
const render = Render.create({
  element: document.querySelector('main') ?? document.body,
  engine,
  options: { wireframes: false, background: 'transparent', pixelRatio: 'auto' },
});

Composite.add(engine.world, room(800, 600));
for (let row = 0; row < 7; row++) {
  for (let x = 25 + (row % 2) * 25; x < 790; x += 50) {
    Composite.add(engine.world, Bodies.circle(x, 190 + row * 38, 5, { isStatic: true, render: { fillStyle: steel } }));
  }
}
for (let x = 50; x < 800; x += 50) Composite.add(engine.world, wall(x, 520, 4, 120));
const balls = Array.from({ length: 160 }, (_, index) =>
  Bodies.circle(255 + (index % 16) * 19.3, 12 + Math.floor(index / 16) * 16, 7.5, {
    restitution: 0.5,
    friction: 0,
    render: { fillStyle: bright((index % 16) / 3.2) },
  }),
);
Composite.add(engine.world, balls);

const run = { steps: 0, hashes: /** @type {string[]} */ ([]) };
engine.plugin.run = run; // The site’s rewind slider restores what is kept here.
Events.on(engine, 'afterUpdate', () => {
  if (++run.steps === RUN_STEPS) run.hashes = [...run.hashes, Engine.hash(engine)];
});

// A snapshot can be restored any number of times, and needs no freeing. Gravity and the clock go back with it.
const start = Engine.snapshot(engine);
function replay() {
  Engine.restore(engine, start);
  run.steps = 0;
}
onPress(ui.replay, ' ', replay);
ui.nudge.onclick = () => {
  replay();
  Body.translate(balls[150], { x: 0.001, y: 0 });
};

/** @param {string} hash @param {number} index */
function describe(hash, index) {
  const first = run.hashes.indexOf(hash);
  return `Run ${index + 1}  ${hash}  ${first < index ? `as run ${first + 1}` : index ? 'differs' : ''}`;
}
Events.on(render, 'beforeRender', () => {
  ui.step.value = `${Math.min(run.steps, RUN_STEPS)} of ${RUN_STEPS}`;
  ui.hashes.value = run.hashes.map(describe).slice(-8).join('\n');
});

Render.run(render);
Runner.run(Runner.create(), engine);
