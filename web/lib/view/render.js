/** Implements `Matter.Render`, which web/types/view.d.ts declares and documents. */
import { Composite } from '../api/composite.js';
import { Events } from '../api/events.js';
import { renderCanvases } from './canvas.js';
import { cancelFrame, requestFrame } from './frames.js';
import { expectKind, isKind, override } from './options.js';
import { dropOwnRender, offeredToEngines } from './own-render.js';
import { bodies, bodyWireframes } from './render-bodies.js';
import { constraints } from './render-constraints.js';
import { drawLiquids } from './render-liquids.js';
import { bodyAxes, bodyBounds, bodyConvexHulls, bodyIds, bodyPositions, bodyVelocity } from './render-overlays.js';
import { collisions, inspector, mousePosition, separations, vertexNumbers } from './render-overlays.js';
import { createTiming, performance as performancePanel, recordFrame, stats, status } from './render-panels.js';
import { alignMouse, checkRender, ratioOrWarn, sizeOrWarn } from './render-view.js';
import { endViewTransform, lookAt, setPixelRatio, setSize, startViewTransform } from './render-view.js';
import { beginScene, endScene } from './scene.js';
import { typedAsPresent } from '../api/internal/loose-types.js';

/** @typedef {HTMLImageElement | HTMLCanvasElement | OffscreenCanvas | ImageBitmap} Texture */
/** @typedef {import('clatter').Render} RenderType */

function defaultOptions() {
  return {
    width: 800,
    height: 600,
    pixelRatio: 1,
    batching: true,
    background: '#14151f',
    wireframeBackground: '#14151f',
    wireframeStrokeStyle: '#bbb',
    hasBounds: false,
    enabled: true,
    wireframes: true,
    showSleeping: true,
    showDebug: false,
    showStats: false,
    showPerformance: false,
    showBounds: false,
    showVelocity: false,
    showCollisions: false,
    showSeparations: false,
    showAxes: false,
    showPositions: false,
    showAngleIndicator: false,
    showIds: false,
    showVertexNumbers: false,
    showConvexHulls: false,
    showInternalEdges: false,
    showMousePosition: false,
    showBroadphase: false,
  };
}

function createCanvas() {
  const canvas = globalThis.document?.createElement('canvas');
  if (!canvas) throw new TypeError('Render.create: options.canvas is needed where there is no document');
  canvas.oncontextmenu = canvas.onselectstart = () => false;
  return canvas;
}

/**
 * The background is the canvas's CSS, so the canvas itself stays transparent.
 * @param {RenderType} render
 */
function clear(render) {
  const { canvas, context, options } = render;
  const background = /** @type {string} */ (options.wireframes ? options.wireframeBackground : options.background);
  if (background !== render.currentBackground && canvas.style) {
    const isImage = /^data:image|\.(jpe?g|gif|png|webp|avif|svg)$/i.test(background);
    canvas.style.background = isImage ? `url(${JSON.stringify(background)})` : background;
    canvas.style.backgroundSize = 'contain';
    render.currentBackground = background;
  }
  context.save();
  context.setTransform(1, 0, 0, 1, 0, 0);
  context.clearRect(0, 0, canvas.width + 1, canvas.height + 1);
  context.restore();
}

/** @param {RenderType} render */
function drawLayers(render) {
  const { engine, context, options, mouse } = render;
  const all = Composite.allBodies(engine.world);
  drawLiquids(render);
  if (!options.wireframes || (engine.enableSleeping && options.showSleeping)) {
    Render.bodies(render, all, context);
  } else {
    if (options.showConvexHulls) Render.bodyConvexHulls(render, all, context);
    Render.bodyWireframes(render, all, context);
  }
  if (options.showBounds) Render.bodyBounds(render, all, context);
  if (options.showAxes || options.showAngleIndicator) Render.bodyAxes(render, all, context);
  if (options.showPositions) Render.bodyPositions(render, all, context);
  if (options.showVelocity) Render.bodyVelocity(render, all, context);
  if (options.showIds) Render.bodyIds(render, all, context);
  if (options.showSeparations) Render.separations(render, engine.pairs.list, context);
  if (options.showCollisions) Render.collisions(render, engine.pairs.list, context);
  if (options.showVertexNumbers) Render.vertexNumbers(render, all, context);
  if (options.showMousePosition && mouse) Render.mousePosition(render, mouse, context);
  Render.constraints(Composite.allConstraints(engine.world), context);
}

/** @type {typeof import('clatter').Render} */
export const Render = /* @__PURE__ */ offeredToEngines({
  create: function (definition) {
    const caller = 'Render.create';
    const given = definition?.options;
    const options = override({ ...defaultOptions(), hasBounds: Boolean(definition?.bounds) }, given);
    const usual = defaultOptions();
    options.width = sizeOrWarn(options, caller, 'options.width', options.width) ?? usual.width;
    options.height = sizeOrWarn(options, caller, 'options.height', options.height) ?? usual.height;
    options.pixelRatio = ratioOrWarn(options, caller, options.pixelRatio) ?? usual.pixelRatio;
    // The program may yet give it a proper one, before it draws.
    if (definition?.engine) isKind(caller, 'engine', definition.engine, 'world', 'an engine');

    const canvas = definition?.canvas ?? createCanvas();
    expectKind(caller, 'canvas', canvas, 'getContext', 'a canvas');
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    canvas.width = options.width || canvas.width;
    canvas.height = options.height || canvas.height;
    renderCanvases.add(canvas);

    const render = /** @type {RenderType} */ ({
      element: typedAsPresent(null),
      mouse: typedAsPresent(undefined),
      frameRequestId: null,
      textures: {},
      ...override({ engine: definition?.engine ?? null }, definition),
      canvas,
      context,
      options,
      bounds: definition?.bounds ?? { min: { x: 0, y: 0 }, max: { x: canvas.width, y: canvas.height } },
      timing: override(createTiming(), definition?.timing),
      controller: Render,
    });
    if (options.pixelRatio !== 1) Render.setPixelRatio(render, options.pixelRatio);
    dropOwnRender(definition?.engine);
    if (render.element !== canvas) render.element?.appendChild?.(canvas);
    return render;
  },

  run: function (render) {
    checkRender('Render.run', render);
    expectKind('Render.run', 'render.engine', render.engine, 'world', 'an engine');
    /** @param {number} time */
    const onFrame = (time) => {
      render.frameRequestId = requestFrame(onFrame);
      recordFrame(render, time);
      Render.world(render);
      const { context, options } = render;
      // Clean-up in an afterRender handler may have taken the context away.
      if (!context) return;
      Render.endViewTransform(render);
      if (options.showStats || options.showDebug) Render.stats(render, context);
      if (options.showPerformance || options.showDebug) Render.performance(render, context);
    };
    cancelFrame(render.frameRequestId);
    onFrame(0);
  },

  stop(render) {
    if (Object(render) === render && render.frameRequestId === undefined) return;
    expectKind('Render.stop', 'render', render, 'frameRequestId', 'a renderer');
    cancelFrame(render.frameRequestId);
    render.frameRequestId = null;
  },

  world(render) {
    checkRender('Render.world', render);
    expectKind('Render.world', 'render.engine', render.engine, 'world', 'an engine');
    const started = performance.now();
    const { engine, options } = render;
    const event = { timestamp: engine.timing.timestamp };
    Events.trigger(render, 'beforeRender', event);
    clear(render);
    if (options.hasBounds) {
      Render.startViewTransform(render);
      alignMouse(render);
    } else if (options.pixelRatio !== 1) {
      Render.endViewTransform(render);
    }
    beginScene(engine);
    try {
      drawLayers(render);
    } finally {
      endScene();
    }
    if (options.hasBounds) Render.endViewTransform(render);
    Events.trigger(render, 'afterRender', event);
    render.timing.lastElapsed = performance.now() - started;
  },

  setPixelRatio,
  setSize,
  lookAt,
  startViewTransform,
  endViewTransform,
  bodies,
  bodyWireframes,
  constraints,
  bodyConvexHulls,
  vertexNumbers,
  mousePosition,
  bodyBounds,
  bodyAxes,
  bodyPositions,
  bodyVelocity,
  bodyIds,
  collisions,
  separations,
  inspector,
  stats,
  performance: performancePanel,
  status,
});
