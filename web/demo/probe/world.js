/** What the shell can do with an example's engine: step, rewind, measure, overlay and save it. */
import { clock } from './clock.js';
import { drawDebugViews } from './debug-views.js';
import { createHistory } from './history.js';

const SMOOTHING = 0.04; // Weight of the latest step in the mean step time.
const PARTICLES_A_BODY = 10; // About as much of a snapshot as one body takes.
const MAX_DENSITY = 2; // Device pixels to a CSS pixel. More costs time and is hard to see.

/**
 * @param {typeof import('clatter')} library The frame's own.
 * @param {import('clatter').Engine} engine
 * @param {import('clatter').Runner} runner
 * @param {import('clatter').Render[]} renders All that the example has made.
 * @param {readonly [number, number]} size
 */
export function inspect(
  { Composite, Engine, Events, Liquid, Render, Sleeping },
  engine,
  runner,
  renders,
  [width, height],
) {
  const history = createHistory(Engine, engine);
  const sleeps = engine.enableSleeping;
  const overlay = document.createElement('canvas');
  overlay.style.cssText = 'position: absolute; pointer-events: none; background: none';
  let [began, steps, stepTime, wasSlow, lendsBlending] = [0, 0, 0, false, false];

  const bodies = () => Composite.allBodies(engine.world);
  const findRender = () => renders.findLast((render) => render.engine === engine);
  const findCanvas = () => findRender()?.canvas ?? document.querySelector('canvas');
  const bounds = () => findRender()?.bounds ?? { min: { x: 0, y: 0 }, max: { x: width, y: height } };
  const density = () => Math.min(devicePixelRatio, MAX_DENSITY);

  /** Whether some of the picture comes from the example's code, not from Render alone. */
  function drawsItself() {
    const render = findRender();
    if (!render || document.querySelectorAll('canvas').length > 1 + Number(overlay.isConnected)) return true;
    return Boolean(Reflect.get(render, 'events')?.afterRender?.length);
  }

  Events.on(engine, 'beforeUpdate', () => void (began = performance.now()));
  Events.on(engine, 'afterUpdate', () => {
    // The first step builds the world and warms up the code, so it says nothing about the rest.
    if (steps) stepTime += (performance.now() - began - stepTime) * Math.max(SMOOTHING, 1 / steps);
    steps++;
    const particles = (engine.world.liquids ?? []).reduce((sum, liquid) => sum + Liquid.particles(liquid).count, 0);
    history.record(bodies().length + particles / PARTICLES_A_BODY);
  });

  // The example's canvas is stretched to fit the frame; this gives it as many pixels as it shows.
  const resizing = new ResizeObserver(() => {
    const render = findRender();
    const ratio = ((render?.canvas.parentElement?.clientWidth ?? 0) * density()) / (render?.options.width ?? 1);
    if (render && ratio > 0.05) Render.setPixelRatio(render, ratio);
  });
  const holder = findRender()?.canvas.closest('main');
  if (holder) resizing.observe(holder);

  /** Writes the shell's switches to the engine. Done before every step, because a rewind brings back older values. */
  function prepare() {
    const { slow, views } = clock.switches;
    const enableSleeping = sleeps || views.sleep;
    if (engine.enableSleeping && !enableSleeping)
      for (const body of bodies()) if (body.isSleeping) Sleeping.set(body, false);
    engine.enableSleeping = enableSleeping;
    history.prepare();
    if (slow === wasSlow) return;
    wasSlow = slow;
    runner.frameDeltaHistory.length = 0;
    // Blending hides the rarer steps, but an example's own drawings would not follow it. An example that
    // chooses longer steps has chosen how they look.
    if (lendsBlending) runner.interpolate = false;
    lendsBlending = slow && !runner.interpolate && runner.delta <= 1000 / 60 && !drawsItself();
    if (lendsBlending) runner.interpolate = true;
  }

  return {
    engine,
    prepare,
    seek: history.seek,
    setGravity: (/** @type {number} */ value) => void (engine.gravity.y = value),

    step() {
      prepare();
      Engine.update(engine, runner.delta);
    },

    /** @returns {import('../messages.js').WorldFigures} */
    figures: () => ({
      time: engine.timing.timestamp,
      end: history.end,
      gravity: engine.gravity.y,
      dynamicBodies: bodies().filter(({ isStatic, isKinematic }) => !isStatic && !isKinematic).length,
      stepTime,
    }),

    drawViews() {
      const canvas = findCanvas();
      const context = overlay.getContext('2d');
      if (!canvas || !context || !Object.values(clock.switches.views).includes(true)) return overlay.remove();
      if (!overlay.isConnected) canvas.parentElement?.append(overlay);
      const { offsetLeft, offsetTop, clientWidth, clientHeight } = canvas;
      Object.assign(overlay.style, { left: `${offsetLeft}px`, top: `${offsetTop}px`, width: `${clientWidth}px` });
      Object.assign(overlay, { width: clientWidth * density(), height: clientHeight * density() });
      const { min, max } = bounds();
      context.scale(overlay.width / (max.x - min.x), overlay.height / (max.y - min.y));
      context.translate(-min.x, -min.y);
      drawDebugViews(context, bodies(), engine, clock.switches.views);
    },

    save() {
      // The view is noted so that the file opens as it looked.
      const { min, max } = bounds();
      engine.world.plugin.view = { min: { ...min }, max: { ...max } };
      return { text: Engine.serialize(engine), drawsItself: drawsItself() };
    },

    end() {
      resizing.disconnect();
      overlay.remove();
    },
  };
}
