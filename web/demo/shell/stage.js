/**
 * The stage is what the page hands to a scene: an engine that is already running and drawn, a mouse that drags its
 * bodies, and ways to add controls and pictures. Everything on it is thrown away when the scene ends.
 */
import { Composite, Mouse, MouseConstraint, Render, Runner } from 'clatter';
import { createControls } from './controls.js';
import { byId, contextOf, make, setText } from './dom.js';
import { createScoreboard } from './scoreboard.js';

/** @typedef {ReturnType<typeof createStage>['stage']} Stage */
/** @typedef {{ x: number, y: number }} Point */
/** @typedef {(context: CanvasRenderingContext2D) => void} Painter */
/** @typedef {(point: Point, pointerId: number) => void} PointerHandler */

const MAX_DENSITY = 2; // Device pixels to a CSS pixel. More costs time and is hard to see.

/**
 * @param {object} options
 * @param {import('clatter').Engine} options.engine
 * @param {readonly [number, number]} options.size Width and height of the view, in world px.
 * @param {import('./controls.js').Settings} options.settings
 * @param {(settings?: import('./controls.js').Settings) => void} options.restart
 */
export function createStage({ engine, size: [width, height], settings, restart }) {
  const frame = byId('frame');
  const panel = byId('controls');
  const layers = make('div', { className: 'layers' });
  const canvas = make('canvas');
  frame.closest('main')?.style.setProperty('--aspect', `${width / height}`);
  frame.replaceChildren(layers, canvas);

  const fittingRatio = () => (Math.max(frame.clientWidth, 100) * Math.min(devicePixelRatio, MAX_DENSITY)) / width;
  let pixelRatio = fittingRatio();
  const render = Render.create({
    canvas,
    engine,
    options: { width, height, pixelRatio, wireframes: false, background: 'transparent', showSleeping: false },
  });
  const mouse = Mouse.create(canvas);
  const mouseConstraint = MouseConstraint.create(engine, { mouse });
  mouseConstraint.constraint.stiffness = 0.2;
  mouseConstraint.constraint.render.visible = false;
  render.mouse = mouse;
  canvas.removeEventListener('wheel', mouse.mousewheel); // Lets the page scroll.
  Composite.add(engine.world, mouseConstraint);

  /** @type {Map<string, import('./controls.js').KeyAction>} */
  const keys = new Map();
  /** @type {object[]} */
  const memory = [];
  /** @type {Painter[]} */
  const painters = [];
  /** @type {Record<'frame' | 'resize' | 'end', (() => void)[]>} */
  const hooks = { frame: [], resize: [], end: [] };
  let ended = false;

  /**
   * Calls `callback` once a frame, paused or not.
   * @param {() => void} callback
   */
  const onFrame = (callback) => void hooks.frame.push(callback);

  const stage = {
    engine,
    world: engine.world,
    runner: Runner.create(),
    render,
    mouse,
    mouseConstraint,
    width,
    height,
    /** Where the scene's controls go. */
    panel,
    /** Holds the canvases of other renderers, under the stage's own. */
    layers,
    /** Set to false by a scene that draws its bodies itself. */
    drawsBodies: true,
    /** Replaced by a scene whose bodies are not in `engine`. */
    countBodies: () => Composite.allBodies(engine.world).length,
    /** @type {(() => number) | null} Set by a scene that times its own steps, in ms. */
    stepTime: null,
    /** @param {string} words Replaces the line on what to try. */
    hint: (words) => setText(byId('hint'), words),
    restart,
    onFrame,
    ...createControls({ panel, settings, keys, onFrame, restart }),
    ...createScoreboard({ frame, onFrame, restart }),

    /**
     * Draws over the bodies every frame, in world coordinates.
     * @param {Painter} painter
     */
    draw: (painter) => void painters.push(painter),

    /**
     * Draws a still picture behind the bodies.
     * @param {Painter} painter
     */
    backdrop(painter) {
      const layer = layers.appendChild(make('canvas'));
      stage.onResize((ratio) => {
        Object.assign(layer, { width: width * ratio, height: height * ratio });
        contextOf(layer).scale(ratio, ratio);
        painter(contextOf(layer));
      });
    },

    /**
     * Calls `callback` with the device pixels to a world px, now and whenever that changes.
     * @param {(pixelRatio: number) => void} callback
     */
    onResize(callback) {
      hooks.resize.push(() => callback(pixelRatio));
      callback(pixelRatio);
    },

    /**
     * Takes the pointer for the scene's own use, in place of dragging. Points are in px of the view.
     * @param {{ down?: PointerHandler, move?: PointerHandler, up?: PointerHandler }} handlers
     */
    onPointer({ down, move, up }) {
      mouseConstraint.collisionFilter.mask = 0;
      /** @param {PointerHandler | undefined} handler */
      const relay = (handler) => (/** @type {PointerEvent} */ event) => {
        if (event.type === 'pointerdown' && event.isTrusted) canvas.setPointerCapture(event.pointerId);
        const box = canvas.getBoundingClientRect();
        const scale = width / box.width;
        handler?.({ x: (event.clientX - box.left) * scale, y: (event.clientY - box.top) * scale }, event.pointerId);
      };
      canvas.onpointerdown = relay(down);
      canvas.onpointermove = relay(move);
      canvas.onpointerup = canvas.onpointercancel = relay(up);
    },

    /**
     * Makes the fields of `state` rewind with the world. They are copied one level deep, so replace arrays and
     * objects in it instead of changing them.
     * @template {object} State
     * @param {State} state
     */
    remember(state) {
      memory.push(state);
      return state;
    },

    /**
     * Calls `callback` when the scene ends, or at once if it already has.
     * @param {() => void} callback
     */
    onEnd: (callback) => void (ended ? callback() : hooks.end.push(callback)),
  };

  const resizing = new ResizeObserver(() => {
    if (fittingRatio() === pixelRatio) return;
    pixelRatio = fittingRatio();
    Render.setPixelRatio(render, pixelRatio);
    for (const hook of hooks.resize) hook();
  });
  resizing.observe(frame);

  /** @param {Painter} overlay Drawn last, in world coordinates. */
  function paint(overlay) {
    const context = contextOf(canvas);
    for (const hook of hooks.frame) hook();
    context.setTransform(pixelRatio, 0, 0, pixelRatio, 0, 0);
    if (stage.drawsBodies) Render.world(render);
    else context.clearRect(0, 0, width, height);
    for (const painter of [...painters, overlay]) {
      context.save();
      if (render.options.hasBounds) Render.startViewTransform(render);
      context.lineCap = context.lineJoin = 'round';
      painter(context);
      context.restore();
    }
  }

  function end() {
    ended = true;
    resizing.disconnect();
    for (const hook of hooks.end) hook();
    // A canvas keeps its pixels until it is collected, and phones allow few of them.
    for (const layer of frame.querySelectorAll('canvas')) layer.width = layer.height = 0;
    frame.replaceChildren();
    panel.replaceChildren();
  }

  return { stage, canvas, keys, memory, paint, end };
}
