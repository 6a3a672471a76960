import { Bodies, Composite, Engine, Events, Render, Runner } from 'clatter';
import { addDragging } from '../kit/input.js';
import { amber, filled, sky, steel } from '../kit/palette.js';
import { text } from '../kit/pen.js';
import { room, wall } from '../kit/walls.js';

const LINES = 8;

const ui = document.forms[0];
const engine = Engine.create();
const render = Render.create({
  element: document.querySelector('main') ?? document.body,
  engine,
  options: { wireframes: false, background: 'transparent', pixelRatio: 'auto' },
});
addDragging(render);

const shapes = [
  Bodies.circle(170, 70, 42, { label: 'ball', restitution: 0.75, render: filled(steel) }),
  Bodies.rectangle(600, 200, 90, 90, { label: 'box', angle: 0.4, render: filled(steel) }),
];
const ramp = wall(210, 290, 300, 20, { label: 'ramp', angle: 0.25 });
const zone = wall(460, 430, 170, 170, { label: 'sensor', isSensor: true, render: { fillStyle: sky, opacity: 0.2 } });
Composite.add(engine.world, [...room(800, 600), ramp, zone, ...shapes]);

const log = {
  lines: /** @type {string[]} */ ([]),
  touches: /** @type {Record<string, { names: string, steps: number }>} */ ({}), // By the pair's id.
};
engine.plugin.log = log; // The site’s rewind slider restores what is kept here.

/** @param {import('clatter').Pair} pair */
const namesOf = ({ bodyA, bodyB }) => `${bodyA.label}, ${bodyB.label}`;
/** @param {string} words */
const write = (words) => (log.lines = [words, ...log.lines].slice(0, LINES));

Events.on(engine, 'collisionStart', ({ pairs }) => {
  for (const pair of pairs) write(`Start  ${namesOf(pair)}`);
});
Events.on(engine, 'collisionActive', ({ pairs }) => {
  for (const pair of pairs) {
    const steps = (log.touches[pair.id]?.steps ?? 0) + 1;
    log.touches = { ...log.touches, [pair.id]: { names: namesOf(pair), steps } };
  }
});
Events.on(engine, 'collisionEnd', ({ pairs }) => {
  for (const pair of pairs) {
    write(`End    ${namesOf(pair)}`);
    log.touches = { ...log.touches };
    delete log.touches[pair.id];
  }
});

Events.on(render, 'beforeRender', () => {
  const touches = Object.values(log.touches);
  for (const { label, render } of shapes)
    render.fillStyle = touches.some(({ names }) => names.includes(label)) ? amber : steel;
  ui.active.value = touches.map(({ names, steps }) => `${names} ×${steps}`).join('\n');
  ui.log.value = log.lines.join('\n');
});
Events.on(render, 'afterRender', () => text(render.context, 'sensor', 460, 430, sky));

Render.run(render);
Runner.run(Runner.create(), engine);
