/** Up to Matter.js 0.16, an engine that is given an element or `render` options makes a renderer, and its runner draws. */
import { engineHooks } from '../api/engine.js';
import { engineStateOf } from '../bridge/engine-state.js';

/** @typedef {typeof import('clatter').Render} RenderModule */

/**
 * Lets `Engine.create` make renderers. A bundle that leaves `Render` out does without.
 * @param {RenderModule} Render
 */
export function offeredToEngines(Render) {
  engineHooks.addRender = (engine, element) => {
    const given = /** @type {Partial<import('clatter').Render> | undefined} */ (engine.render);
    // Only a finished renderer has textures.
    if (!(element || given) || given?.textures || !globalThis.document) return;
    const controller = given?.controller?.create ? given.controller : Render;
    const render = controller.create({ element, ...given, engine });
    if (!render) return;
    engine.render = render;
    engineStateOf(engine).ownRender = {
      draw: () => render.canvas?.isConnected !== false && controller.world(render),
      remove: () => given?.canvas || render.canvas?.remove?.(),
    };
  };
  return Render;
}

/**
 * Later versions ignore the old form, so a program that also makes a renderer itself wants only that one.
 * @param {import('clatter').Engine | undefined} engine
 */
export function dropOwnRender(engine) {
  const engineState = engine?._clatter;
  if (!engineState?.ownRender) return;
  engineState.ownRender.remove();
  engineState.ownRender = null;
}
