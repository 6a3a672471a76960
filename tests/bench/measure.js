// The child process: runs one job, given as JSON in its first argument, and prints the result as JSON.
import { writeSync } from 'node:fs';
import { GCProfiler } from 'node:v8';
import { importLibrary } from './adapters/matter.js';
import { cliffs } from './cliffs.js';
import { games } from './games.js';
import { liquidTasks } from './liquid.js';
import { networkTasks } from './network.js';
import { queryTasks } from './queries.js';
import { scenes } from './scenes.js';
import { build, clock, importAdapter, loadEngine, mean, measureScene, timeCalls, warmUp } from './timing.js';

const GAME_STEPS = 100;
const SETTLING_STEPS = 900;
const CYCLE_ROUNDS = 40;
const THOUSAND_BODIES = 1 / 3; // a scale of `mixed`

/** Gives a function for the size of the largest wasm memory made from now on, which is the measured world's. */
function watchWasm() {
  const memories = [];
  WebAssembly.Instance = class extends WebAssembly.Instance {
    constructor(...parameters) {
      super(...parameters);
      memories.push(this.exports.memory);
    }
  };
  return () => Math.max(0, ...memories.map((memory) => memory.buffer.byteLength));
}

function liveBytes() {
  globalThis.gc();
  globalThis.gc(); // array buffers are released one collection late
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

async function settledPile(engine, scale, steps = SETTLING_STEPS) {
  const { world } = build(await loadEngine(engine), scenes.mixed(scale));
  timeCalls(steps, world.step);
  return world;
}

const tasks = {
  ...networkTasks,
  ...liquidTasks(() => {
    const wasmBytes = watchWasm();
    return () => liveBytes() + wasmBytes();
  }),

  scene: measureScene,
  ...queryTasks,

  // A scene, with the JavaScript objects that it keeps alive and all of its wasm memory, used or spare.
  growth(job) {
    const wasmBytes = watchWasm();
    return measureScene(job, () => {
      const before = liveBytes();
      return ({ poses }) => liveBytes() - before - poses.byteLength + wasmBytes();
    });
  },

  async game({ engine, game, limit }) {
    const Matter = await importLibrary(engine.options);
    Matter.Common.setDecomp((await import('poly-decomp')).default);
    const createWorld = await loadEngine(engine);
    function run(size) {
      const { update, read, steps = GAME_STEPS } = games[game].create({ Matter, createWorld, size });
      const [updates, frames] = [[], []];
      const deadline = clock() + 1000 * limit;
      while (frames.length < steps && clock() < deadline) {
        const start = clock();
        update();
        updates.push(clock() - start);
        if (!Number.isFinite(read())) throw new Error('A body is not finite');
        frames.push(clock() - start);
      }
      const skip = Math.floor(frames.length / 5);
      return { updateMs: mean(updates.slice(skip)), frameMs: mean(frames.slice(skip)) };
    }
    if (!games[game].isCold) warmUp(() => run(0.05));
    return run(1);
  },

  async cliff({ engine, name }) {
    const Matter = await importLibrary(engine.options);
    const { sizes, prepare } = cliffs[name];
    const timeAt = (size) => Math.min(...[0, 1, 2].map(() => timeCalls(1, prepare(Matter, size))));
    timeAt(sizes[0]);
    return { sizes, largeMs: timeAt(sizes[1]), smallMs: timeAt(sizes[0]) };
  },

  async sleep({ engine }) {
    const world = await settledPile(engine, 1, 300);
    const awakeMs = timeCalls(100, world.step);
    world.engine.enableSleeping = true;
    const asleep = () => world.bodies.filter((body) => body.isSleeping).length;
    for (let i = 0; i < 30 && asleep() < world.bodies.length; i++) timeCalls(60, world.step);
    timeCalls(200, world.step);
    return { bodies: world.bodies.length, asleep: asleep(), awakeMs, asleepMs: timeCalls(500, world.step) };
  },

  // The heap's growth is what was allocated, provided that what collections took away is added back.
  async allocation({ engine }) {
    const wasmBytes = watchWasm();
    const world = await settledPile(engine, THOUSAND_BODIES / 2, 4 * SETTLING_STEPS);
    function allocatedBy(count) {
      globalThis.gc();
      const profiler = new GCProfiler();
      profiler.start();
      const before = process.memoryUsage().heapUsed;
      for (let i = 0; i < count; i++) world.step();
      const grown = process.memoryUsage().heapUsed - before;
      const used = ({ heapStatistics }) => heapStatistics.usedHeapSize;
      return profiler.stop().statistics.reduce((sum, gc) => sum + used(gc.beforeGC) - used(gc.afterGC), grown);
    }
    const steps = 500;
    const wasmBefore = wasmBytes();
    // The least of three leaves out code that the compilers happen to add to the heap.
    const least = (count) => Math.min(allocatedBy(count), allocatedBy(count), allocatedBy(count));
    const heapBytes = Math.max(0, least(steps) - least(0)) / steps;
    return { bodies: world.bodies.length, heapBytes, wasmBytes: wasmBytes() - wasmBefore };
  },

  async rollback({ engine }) {
    const { Engine } = await importLibrary(engine.options);
    const world = await settledPile(engine, THOUSAND_BODIES, 200);
    const ring = [];
    // A cycle times each thing in turn, so that a slow spell of the machine falls on both sides of the ratio.
    function cycle() {
      const cost = { snapshotMs: 0, restoreMs: 0, nextStepMs: 0, reuseMs: 0 };
      for (let round = 0; round < CYCLE_ROUNDS; round++) {
        let snapshot;
        cost.snapshotMs += timeCalls(1, () => (snapshot = Engine.snapshot(world.engine))) / CYCLE_ROUNDS;
        timeCalls(2, world.step);
        cost.restoreMs += timeCalls(1, () => Engine.restore(world.engine, snapshot)) / CYCLE_ROUNDS;
        // Work that a restore puts off lands in the step after it.
        cost.nextStepMs += timeCalls(1, world.step) / CYCLE_ROUNDS;
      }
      for (let round = 0; round < CYCLE_ROUNDS; round++) {
        const at = round % 8;
        cost.reuseMs += timeCalls(1, () => (ring[at] = Engine.snapshot(world.engine, ring[at]))) / CYCLE_ROUNDS;
        world.step();
      }
      return { ...cost, stepMs: timeCalls(CYCLE_ROUNDS, world.step) };
    }
    const cycles = Array.from({ length: 20 }, cycle).slice(4);
    const means = Object.keys(cycles[0]).map((key) => [key, mean(cycles.map((cost) => cost[key]))]);
    return { bodies: world.bodies.length, ...Object.fromEntries(means) };
  },

  // From importing the library to the end of the first step of the `small` scene, with nothing warmed up.
  async startup({ engine }) {
    const adapter = await importAdapter(engine);
    const scene = scenes.small(1);
    const start = { wall: performance.now(), cpu: clock() };
    const createWorld = await adapter.load(engine.options);
    const loadMs = performance.now() - start.wall;
    build(createWorld, scene).world.step();
    return { loadMs, wallMs: performance.now() - start.wall, cpuMs: clock() - start.cpu };
  },
};

const job = JSON.parse(process.argv[2]);
const result = await tasks[job.task](job);

// Descriptor 3 keeps the result apart from anything a library prints.
writeSync(3, JSON.stringify(result));
process.exit(0);
