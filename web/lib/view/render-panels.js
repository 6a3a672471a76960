/** The panels of counts and timings in the canvas's corner. */
import { Composite } from '../api/composite.js';
import { stroke } from './scene.js';

/** @typedef {import('clatter').Render} RenderType */

/**
 * @typedef {object} RenderTiming All in ms. Histories hold the newest value first.
 * @property {number} historySize
 * @property {number} delta From the frame before to the last.
 * @property {number} lastTime
 * @property {number} lastTimestamp The engine's time at the last frame.
 * @property {number} lastElapsed How long the last `Render.world` took.
 * @property {number} timestampElapsed How far the engine's time advanced in the last frame.
 * @property {number[]} deltaHistory
 * @property {number[]} timestampElapsedHistory
 * @property {number[]} engineDeltaHistory
 * @property {number[]} engineElapsedHistory
 * @property {number[]} engineUpdatesHistory
 * @property {number[]} elapsedHistory
 */

const STEP = 1000 / 60;
const PANEL = '#0e0f19';
const GOOD_FPS = 30;

/** @returns {RenderTiming} */
export function createTiming() {
  return {
    historySize: 60,
    delta: 0,
    lastTime: 0,
    lastTimestamp: 0,
    lastElapsed: 0,
    timestampElapsed: 0,
    deltaHistory: [],
    timestampElapsedHistory: [],
    engineDeltaHistory: [],
    engineElapsedHistory: [],
    engineUpdatesHistory: [],
    elapsedHistory: [],
  };
}

/** @type {(render: RenderType, time: number) => void} */
export function recordFrame({ timing, engine }, time) {
  const { timestamp, lastDelta, lastElapsed, lastUpdatesPerFrame } = engine.timing;
  timing.delta = (timing.lastTime && time - timing.lastTime) || STEP;
  timing.lastTime = time;
  timing.timestampElapsed = timestamp - timing.lastTimestamp;
  timing.lastTimestamp = timestamp;
  /** @type {(history: number[], value: number) => void} */
  const keep = (history, value) => {
    history.length = Math.min(history.unshift(value || 0), timing.historySize);
  };
  keep(timing.deltaHistory, timing.delta);
  keep(timing.timestampElapsedHistory, timing.timestampElapsed);
  keep(timing.engineDeltaHistory, lastDelta);
  keep(timing.engineElapsedHistory, lastElapsed);
  keep(timing.engineUpdatesHistory, lastUpdatesPerFrame ?? 0);
  keep(timing.elapsedHistory, timing.lastElapsed);
}

/** @param {number[]} values */
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length || 0;

/** @type {(context: CanvasRenderingContext2D, text: string, x: number, y: number, colour: string) => void} */
function label(context, text, x, y, colour) {
  context.font = '12px Arial';
  context.textAlign = 'right';
  context.fillStyle = colour;
  context.fillText(text, x, y);
}

/** @type {typeof import('clatter').Render.stats} */
export function stats({ engine }, context) {
  const bodies = Composite.allBodies(engine.world);
  const counts = {
    Part: bodies.reduce((sum, body) => sum + body.parts.length, 0),
    Body: bodies.length,
    Cons: Composite.allConstraints(engine.world).length,
    Comp: Composite.allComposites(engine.world).length,
    Pair: engine.pairs.list.length,
  };
  context.save();
  context.fillStyle = PANEL;
  context.fillRect(0, 0, 302.5, 44);
  context.textBaseline = 'top';
  Object.entries(counts).forEach(([name, count], column) => {
    label(context, name, 55 * (column + 1), 8, '#aaa');
    label(context, String(count), 55 * (column + 1), 26, '#eee');
  });
  context.restore();
}

/** @type {typeof import('clatter').Render.performance} */
export function performance({ timing, engine, controller }, context) {
  const { lastDelta } = engine.timing;
  const frame = mean(timing.deltaHistory);
  const fps = frame && 1000 / frame;
  const updates = mean(timing.engineUpdatesHistory);
  const updating = mean(timing.engineElapsedHistory);
  const rendering = mean(timing.elapsedHistory);
  const speed = frame && mean(timing.timestampElapsedHistory) / frame;
  const updatesDue = Math.round(frame / lastDelta) || 1;
  /** @type {[text: string, health: number, history: number[]][]} */
  const graphs = [
    [`${Math.round(fps)} fps`, fps / GOOD_FPS, timing.deltaHistory],
    [`${lastDelta.toFixed(2)} dt`, STEP / lastDelta, timing.engineDeltaHistory],
    [`${Number(updates.toFixed(2))} upf`, updates / updatesDue || 1, timing.engineUpdatesHistory],
    [`${updating.toFixed(2)} ut`, 1 - (updates * updating) / (2 * STEP), timing.engineElapsedHistory],
    [`${rendering.toFixed(2)} rt`, 1 - rendering / (2 * STEP), timing.elapsedHistory],
    [`${speed.toFixed(2)} x`, speed * speed * speed, timing.timestampElapsedHistory],
  ];
  context.fillStyle = PANEL;
  context.fillRect(0, 50, 442, 34);
  graphs.forEach(([text, health, history], column) => {
    const usual = mean(history);
    /** @type {typeof import('clatter').Render} */ (controller).status(
      context,
      10 + 72 * column,
      69,
      60,
      4,
      history.length,
      text,
      health,
      (i) => history[i] / usual - 1,
    );
  });
}

/** @type {typeof import('clatter').Render.status} */
export function status(context, x, y, width, height, count, text, indicator, plotY) {
  const baseline = y + 7;
  context.save();
  context.fillStyle = '#444';
  context.fillRect(x, baseline, width, 1);
  context.beginPath();
  for (let i = 0; i < width; i++) {
    const sample = i < count ? Math.min(2, Math.max(-2, plotY(i) || 0)) : 0;
    context.lineTo(x + i, baseline - 0.4 * height * sample);
  }
  stroke(context, '#888', 1);
  context.fillStyle = `hsl(${25 + 95 * Math.min(1, Math.max(0, indicator || 0))},100%,60%)`;
  context.fillRect(x, y - 7, 4, 4);
  context.textBaseline = 'middle';
  label(context, text, x + width, y - 5, '#eee');
  context.restore();
}
