// What a network game pays: rollback in a large level, a running pile as bytes, and a long chain as a file.
import { importLibrary } from './adapters/matter.js';
import { isOurs } from './engines.js';
import { runJob, takeTurns } from './jobs.js';
import { scenes } from './scenes.js';
import { table, times } from './tables.js';
import { build, loadEngine, quantile, timeCalls } from './timing.js';

const ROLLED_FRAMES = 8;
const THOUSAND_BODIES = 1 / 3; // a scale of `mixed`

const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const medianOf = (rounds, action) => quantile(many(rounds, action), 0.5);

const tiles = (count) => (Matter) =>
  many(count, (i) => Matter.Bodies.rectangle(32 * (i % 50), 616 + 32 * Math.floor(i / 50), 32, 32, { isStatic: true }));
const chain = (count) => (Matter) =>
  Matter.Bodies.chain(many(count, (i) => ({ x: 32 * i, y: i < 50 ? 600 : 600 + 9 * Math.sin(i) })));

const LEVELS = {
  '50 tiles': tiles(50),
  '5,000 tiles': tiles(5000),
  '50,000 tiles': tiles(50000),
  'chain of 500': chain(500),
  'chain of 5,000': chain(5000),
  'chain of 10,000': chain(10000),
};

function cratesOn(Matter, level) {
  const engine = Matter.Engine.create();
  const crates = many(100, (i) => Matter.Bodies.rectangle(400 + 36 * (i % 20), 585 - 30 * Math.floor(i / 20), 30, 30));
  Matter.Composite.add(engine.world, [LEVELS[level](Matter), crates]);
  for (let i = 0; i < 200; i++) Matter.Engine.update(engine);
  return engine;
}

/** Times a call by the processor, whose other threads compile and collect meanwhile, and by the wall clock. */
function timeBoth(action) {
  const start = performance.now();
  return { ms: timeCalls(1, action), waitedMs: performance.now() - start };
}

/** The median of the calls each way, and the first, in which the code is still being compiled. */
function timeCopying(calls, write, read) {
  let copy;
  const outs = many(calls, () => timeBoth(() => (copy = write())));
  const ins = many(calls, () => timeBoth(() => read(copy)));
  const medians = (key) => [outs, ins].map((all) => medianOf(calls, (i) => all[i][key]));
  const [outMs, inMs] = medians('ms');
  return { size: copy.length, outMs, inMs, waited: medians('waitedMs'), firstOutMs: outs[0].ms, firstInMs: ins[0].ms };
}

/** They run in a process of their own: see measure.js. */
export const networkTasks = {
  async levelRollback({ engine: library, level }) {
    const Matter = await importLibrary(library.options);
    const { Engine } = Matter;
    const engine = cratesOn(Matter, level);
    const ring = [];
    const firstMs = timeCalls(1, () => ring.push(Engine.snapshot(engine)));
    function rollBack() {
      Engine.restore(engine, ring[0]);
      for (let i = 1; i <= ROLLED_FRAMES; i++) ring[i] = Engine.snapshot(Engine.update(engine), ring[i]);
    }
    timeCalls(500, rollBack);
    return {
      firstMs,
      rollbackMs: medianOf(15, () => timeCalls(20, rollBack)),
      snapshotMs: medianOf(15, () => timeCalls(50, () => (ring[1] = Engine.snapshot(engine, ring[1])))),
      stepsMs: ROLLED_FRAMES * medianOf(15, () => timeCalls(50, () => Engine.update(engine))),
    };
  },

  async pileBytes({ engine: library }) {
    const { Engine } = await importLibrary(library.options);
    const { world } = build(await loadEngine(library), scenes.mixed(THOUSAND_BODIES));
    timeCalls(200, world.step);
    const costs = timeCopying(41, () => Engine.toBytes(world.engine), Engine.fromBytes);
    return { what: 'a pile as bytes', bodies: world.bodies.length, ...costs };
  },

  async chainFile({ engine: library }) {
    const Matter = await importLibrary(library.options);
    const engine = cratesOn(Matter, 'chain of 10,000');
    const costs = timeCopying(5, () => Matter.Engine.serialize(engine), Matter.Engine.deserialize);
    return { what: 'a chain as a file', bodies: 10100, ...costs };
  },
};

export async function* network({ engines, repeat = 1 }) {
  for (const engine of engines.filter(isOurs)) {
    const rollBack = ({ name: level }) => ({ level, ...runJob({ task: 'levelRollback', engine, level }) });
    const names = Object.keys(LEVELS).map((name) => ({ name }));
    const levels = await takeTurns(names, repeat, rollBack, 'rollbackMs');
    yield table(`network: ${ROLLED_FRAMES} frames of rollback with 100 crates (${engine.name})`, levels, {
      level: (result) => result.level,
      'first snapshot ms': (result) => result.firstMs,
      'later ones ms': (result) => result.snapshotMs,
      'the steps alone ms': (result) => result.stepsMs,
      'rollback ms': (result) => result.rollbackMs,
      'against 50 tiles': (result) => times(result.rollbackMs / levels[0].rollbackMs),
    });
    const copies = [];
    for (const task of ['pileBytes', 'chainFile'])
      copies.push(...(await takeTurns([engine], repeat, () => ({ what: task, ...runJob({ task, engine }) }), 'inMs')));
    yield table(`network: writing and reading a world (${engine.name})`, copies, {
      what: (result) => result.what,
      bodies: (result) => String(result.bodies),
      'bytes a body': (result) => result.size / result.bodies,
      'writing ms': (result) => result.outMs,
      'reading ms': (result) => result.inMs,
      'writing, wall': (result) => result.waited[0],
      'reading, wall': (result) => result.waited[1],
      'first writing': (result) => result.firstOutMs,
      'first reading': (result) => result.firstInMs,
    });
  }
}
