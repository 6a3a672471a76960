import { Bodies, Body, Common, Composite, Composites, Engine, Render, Runner } from 'clatter';
import { addDragging } from '../kit/input.js';
import { bright, filled } from '../kit/palette.js';
import { createSpawner } from '../kit/space.js';
import { room } from '../kit/walls.js';

/**
 * @param {number} x
 * @param {number} y
 */
function anyShape(x, y) {
  const size = Common.random(16, 30);
  const render = filled(bright(Common.random(0, 5)));
  const makers = [
    () => Bodies.circle(x, y, size, { restitution: 0.5, render }),
    () => Bodies.rectangle(x, y, size * 2, size * 1.4, { chamfer: { radius: 6 }, render }),
    () => Bodies.polygon(x, y, Common.choose([3, 5, 6]), size * 1.1, { render }),
    () => Bodies.trapezoid(x, y, size * 2, size * 1.4, 0.4, { render }),
    () => Bodies.capsule(x, y, size * 2.2, size / 2, { render }),
    () => {
      const flat = { render: { fillStyle: render.fillStyle } };
      return Body.create({ parts: [Bodies.rectangle(x, y, 54, 16, flat), Bodies.rectangle(x, y, 16, 54, flat)] });
    },
  ];
  return Common.choose(makers)();
}

const ui = document.forms[0];
const engine = Engine.create();
const render = Render.create({
  element: document.querySelector('main') ?? document.body,
  engine,
  options: { wireframes: false, background: 'transparent', pixelRatio: 'auto' },
});
addDragging(render);

Composite.add(engine.world, [...room(800, 600), Composites.stack(50, 20, 12, 7, 8, 4, anyShape)]);

const spawn = createSpawner(engine, 800);
ui.more.onclick = () => {
  for (let count = 0; count < 10; count++) spawn(Composite.create({ bodies: [anyShape(50, 45)] }));
};

Render.run(render);
Runner.run(Runner.create(), engine);
