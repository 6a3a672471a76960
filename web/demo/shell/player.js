/** Runs one scene at a time: builds it, steps it, draws it and ends it. */
import { Composite, Engine, Events, Runner, Sleeping } from 'clatter';
import { drawDebugViews } from './debug-views.js';
import { byId, notify } from './dom.js';
import { createHistory } from './history.js';
import { createStage } from './stage.js';

/** @typedef {import('./catalog.js').Scene} Scene */
/** @typedef {import('./controls.js').Settings} Settings */
/**
 * @typedef {ReturnType<typeof createStage> & {
 *   scene: Scene, history: ReturnType<typeof createHistory>, running: boolean, sleeps: boolean, stepTime: number
 * }} Show A scene on its stage. `stepTime` is a running mean in ms; `sleeps` is the scene's own setting.
 */

const SLOW_MOTION = 0.25;
const SMOOTHING = 0.04; // Weight of the latest step in the mean step time.

let latestRequest = 0;
/** @type {Settings} */
let settings = {};

export const player = {
  /** @type {Show | null} */
  show: null,
  paused: false,
  slow: false,
  /** @type {import('./debug-views.js').Views} */
  views: { contacts: false, bounds: false, velocities: false, sleep: false },

  /**
   * Replaces the running scene. Of requests that overlap, the last wins.
   * @param {Scene} scene
   */
  async play(scene) {
    const request = ++latestRequest;
    try {
      const { default: build } = await scene.load();
      if (request !== latestRequest) return;
      const restarting = scene === player.show?.scene;
      if (!restarting) settings = {};
      const refocus = rememberFocus();
      const show = open(scene);
      await build(show.stage);
      if (show !== player.show) return;
      start(show);
      if (restarting) refocus();
    } catch (error) {
      if (request === latestRequest) notify(`“${scene.title}” could not start.`, error);
    }
  },

  /** @param {Settings} [changes] */
  restart(changes) {
    Object.assign(settings, changes);
    if (player.show) void player.play(player.show.scene);
  },

  /** Pauses, and advances by one update. */
  step() {
    player.paused = true;
    if (!player.show?.running) return;
    applyOptions(player.show);
    Engine.update(player.show.stage.engine, player.show.stage.runner.delta);
  },

  /**
   * Advances to `time` and draws. A scene that throws is stopped, and the page says why.
   * @param {number} time In ms.
   */
  frame(time) {
    const { show } = player;
    if (!show?.running) return;
    const { engine, runner } = show.stage;
    try {
      applyOptions(show);
      if (!player.paused) Runner.tick(runner, engine, time);
      show.paint((context) => void (show.scene.ownWorld || drawDebugViews(context, engine, player.views)));
    } catch (error) {
      show.running = false;
      notify(`“${show.scene.title}” stopped.`, error);
      reportError(error);
    }
  },
};

/**
 * Ends the running scene and sets an empty stage for the next.
 * @param {Scene} scene
 * @returns {Show}
 */
function open(scene) {
  const engine = scene.createEngine?.() ?? Engine.create();
  player.show?.end();
  const parts = createStage({ engine, size: scene.size ?? [800, 600], settings, restart: player.restart });
  const history = createHistory(engine, parts.memory);
  parts.stage.hint(scene.hint);
  player.paused = false;
  player.show = { ...parts, scene, history, running: false, sleeps: false, stepTime: 0 };
  return player.show;
}

/**
 * Begins to time, record and run a scene that has been built.
 * @param {Show} show
 */
function start(show) {
  const { engine, countBodies } = show.stage;
  const record = () => void (show.scene.ownWorld || show.history.record(countBodies()));
  let began = 0;
  let steps = 0;
  Events.on(engine, 'beforeUpdate', () => void (began = performance.now()));
  Events.on(engine, 'afterUpdate', () => {
    const elapsed = performance.now() - began;
    // The first step builds the world and warms up the code, so it says nothing about the rest.
    if (steps) show.stepTime += (elapsed - show.stepTime) * Math.max(SMOOTHING, 1 / steps);
    steps++;
    record();
  });
  record();
  show.sleeps = engine.enableSleeping;
  show.running = true;
  byId('frame').dataset.scene = show.scene.name;
}

/**
 * Writes the page's switches to the engine. Done every frame, because a rewind brings back older values.
 * @param {Show} show
 */
function applyOptions({ stage: { engine }, sleeps }) {
  engine.timing.timeScale = player.slow ? SLOW_MOTION : 1;
  const enableSleeping = sleeps || player.views.sleep;
  if (engine.enableSleeping && !enableSleeping) {
    for (const body of Composite.allBodies(engine.world)) if (body.isSleeping) Sleeping.set(body, false);
  }
  engine.enableSleeping = enableSleeping;
}

/** A restart makes the scene's controls anew. Gives a function that puts the keyboard focus back where it was. */
function rememberFocus() {
  const focusable = () => [...byId('controls').querySelectorAll('input, button')];
  const index = focusable().findIndex((control) => control === document.activeElement);
  const inFrame = byId('frame').contains(document.activeElement);
  return () => {
    const target = inFrame ? byId('frame') : focusable()[index];
    if (target instanceof HTMLElement) target.focus({ preventScroll: true });
  };
}
