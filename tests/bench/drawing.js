// Times Render.world, in a page.
import { importLibrary } from './adapters/matter.js';
import { scenes } from './scenes.js';
import { build, loadEngine, quantile, timeCalls } from './timing.js';

const FRAMES = 80;
const [WIDTH, HEIGHT] = [1600, 450];

/** 5,000 moving bodies, of which the view holds the share `visible`. */
export async function measureDrawing({ engine, wireframes, visible }) {
  const { Render } = await importLibrary(engine.options);
  const scene = scenes.mixed(5 / 3);
  const { world } = build(await loadEngine(engine), scene);
  const options = { width: WIDTH, height: HEIGHT, wireframes };
  const render = Render.create({ element: document.body, engine: world.engine, options });
  const { right, bottom } = scene.bounds;
  const zoom = Math.sqrt(visible);
  Render.lookAt(render, { min: { x: 0, y: bottom * (1 - zoom) }, max: { x: right * zoom, y: bottom } });

  const [calls, frames] = [[], []];
  for (let i = 0; i < FRAMES; i++) {
    world.step();
    const callMs = timeCalls(1, () => Render.world(render));
    // A canvas only records commands; reading a pixel makes it paint them.
    const paintMs = timeCalls(1, () => render.context.getImageData(0, 0, 1, 1));
    calls.push(callMs);
    frames.push(callMs + paintMs);
    await new Promise(requestAnimationFrame);
  }
  const median = (values) => quantile(values.slice(FRAMES / 4), 0.5);
  return { callMs: median(calls), frameMs: median(frames) };
}
