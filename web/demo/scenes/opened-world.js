import { Composite, Engine, Render, Runner } from 'clatter';
import { addDragging } from '../kit/input.js';

const ui = document.forms[0];
/** @type {import('clatter').Render | undefined} */
let render;
const runner = Runner.create();

/** @param {string} text From Engine.serialize(engine). */
function open(text) {
  const engine = Engine.deserialize(text);
  Runner.stop(runner);
  if (render) Render.stop(render);
  render?.canvas.remove();
  render = Render.create({
    element: document.querySelector('main') ?? document.body,
    engine,
    options: { wireframes: false, background: 'transparent', pixelRatio: 'auto' },
  });
  addDragging(render);

  // Files that this site saves note the view in the world's `plugin` data. For others, show every body.
  const { min, max } = engine.world.plugin?.view ?? {};
  const hasView = [min?.x, min?.y, max?.x, max?.y].every(Number.isFinite) && min.x < max.x && min.y < max.y;
  const bodies = Composite.allBodies(engine.world);
  if (hasView) Render.lookAt(render, [min, max]);
  else if (bodies.length) Render.lookAt(render, bodies, { x: 30, y: 30 });

  Render.run(render);
  Runner.run(runner, engine);
}

ui.file.onchange = async () => {
  try {
    if (ui.file.files.length) open(await ui.file.files[0].text());
    ui.problem.value = '';
  } catch (error) {
    ui.problem.value = `That file could not be opened. ${error}`;
  }
};
