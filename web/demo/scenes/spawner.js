import { Bodies, Common, Composite, Engine, Events, Render, Runner } from 'clatter';
import { onPointer } from '../kit/input.js';
import { bright, filled } from '../kit/palette.js';
import { wall } from '../kit/walls.js';

const ui = document.forms[0];
const engine = Engine.create();
const render = Render.create({
  element: document.querySelector('main') ?? document.body,
  engine,
  options: { wireframes: false, background: 'transparent', pixelRatio: 'auto' },
});

const shapes = Composite.create({ label: 'shapes' });
const tally = { lost: 0 };
engine.plugin.tally = tally; // The site’s rewind slider restores what is kept here.
const ramps = [wall(150, 470, 400, 24, { angle: 0.3 }), wall(650, 470, 400, 24, { angle: -0.3 })];
const pegs = [200, 400, 600].map((x) => wall(x, 270, 44, 44, { angle: Math.PI / 4, chamfer: { radius: 8 } }));
Composite.add(engine.world, [...ramps, ...pegs, shapes]);

/** @param {{ x: number, y: number }} point */
function spawn({ x, y }) {
  const options = { friction: 0.0002, restitution: 0.4, render: filled(bright(Common.random(0, 5))) };
  const [sides, radius] = [Common.choose([0, 4, 5, 6]), Common.random(16, 30)];
  Composite.add(shapes, sides ? Bodies.polygon(x, y, sides, radius, options) : Bodies.circle(x, y, radius, options));
}
const shower = () => {
  for (let index = 0; index < 12; index++) spawn({ x: 60 + index * 62, y: Common.random(30, 150) });
};
shower();

// A body that has left the view goes on falling, and costing time, until it is removed.
Events.on(engine, 'afterUpdate', () => {
  const fallen = shapes.bodies.filter((body) => body.position.y > 650);
  Composite.remove(shapes, fallen);
  tally.lost += fallen.length;
});

onPointer(render.canvas, 800, { down: spawn });
ui.addTwelve.onclick = shower;
ui.clear.onclick = () => Composite.clear(shapes, false);

Events.on(render, 'beforeRender', () => {
  ui.inPlay.value = shapes.bodies.length;
  ui.downThePit.value = tally.lost;
});

Render.run(render);
Runner.run(Runner.create(), engine);
