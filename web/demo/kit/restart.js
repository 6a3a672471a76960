import { Engine } from 'clatter';

/**
 * Notes the world as it is now, and gives a function that goes back to it. Gravity stays as it has been set since.
 * @param {import('clatter').Engine} engine
 */
export function keepOpening(engine) {
  const opening = Engine.snapshot(engine);
  return () => {
    const gravity = { ...engine.gravity };
    Engine.restore(engine, opening);
    Object.assign(engine.gravity, gravity);
  };
}
