import { Composite, Render } from 'clatter';

// The engine is already here: the page made it with Engine.deserialize(text), from the text of Engine.serialize(engine).

/** @param {import('../shell/stage.js').Stage} stage */
export default function openedWorld({ world, render }) {
  // Files saved by this page note the view in the world's `plugin` data. For others, show every body.
  const { min, max } = world.plugin?.view ?? {};
  const hasView = [min?.x, min?.y, max?.x, max?.y].every(Number.isFinite) && min.x < max.x && min.y < max.y;
  const bodies = Composite.allBodies(world);
  if (hasView) Render.lookAt(render, [min, max]);
  else if (bodies.length) Render.lookAt(render, bodies, { x: 30, y: 30 });
}
