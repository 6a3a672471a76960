// The parts of the benchmark that run in Node. Each takes the options and yields tables.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { projectRoot } from '../browser/harness.js';
import { cliffs } from './cliffs.js';
import { hasMatterApi, isOurs, otherLibrary } from './engines.js';
import { games } from './games.js';
import { runJob, takeTurns } from './jobs.js';
import { liquid } from './liquid.js';
import { network } from './network.js';
import { characters, queries } from './queries.js';
import { describeQuality, sceneTable, table, times, versus } from './tables.js';
import { quantile } from './timing.js';

const GROWTH = 10;
const GROWING_SCENES = ['small', 'pyramid', 'balls', 'mixed', 'cloth', 'gas', 'churn', 'spinner'];
const STARTUP_RUNS = 7;

const engine = (result) => result.engine;

async function* scenes({ engines, sceneNames, scale, limit, repeat = 3 }) {
  for (const scene of sceneNames) {
    const run = (engine) => runJob({ task: 'scene', engine, scene, scale, limit });
    yield sceneTable(scene, await takeTurns(engines, repeat, run));
  }
}

async function* growth({ engines, sceneNames, scale, limit, repeat = 1 }) {
  const results = [];
  for (const scene of sceneNames.filter((name) => GROWING_SCENES.includes(name))) {
    const runAt = (scale) =>
      takeTurns(engines.filter(isOurs), repeat, (engine) => runJob({ task: 'growth', engine, scene, scale, limit }));
    const small = await runAt(scale);
    const large = await runAt(GROWTH * scale);
    results.push(...large.map((result, i) => ({ scene, error: small[i].error, ...result, small: small[i] })));
  }
  const perBody = ({ frameMs, bodies }) => (1e6 * frameMs) / bodies;
  yield table(`growth: ${GROWTH} times the bodies`, results, {
    scene: (result) => `${result.scene} (${result.engine})`,
    bodies: (result) => String(result.bodies),
    'ns a body': (result) => perBody(result.small),
    [`at ${GROWTH}x`]: perBody,
    ratio: (result) => times(perBody(result) / perBody(result.small)),
    'kB a body': (result) => result.bytes / result.bodies / 1000,
    quality: describeQuality,
  });
}

async function* climbCliffs({ engines }) {
  const results = Object.keys(cliffs).flatMap((name) =>
    engines.filter(isOurs).map((engine) => ({ name, engine: engine.name, ...runJob({ task: 'cliff', engine, name }) })),
  );
  yield table('cliffs: the same work at two sizes', results, {
    size: (result) => result.name,
    small: (result) => String(result.sizes[0]),
    ms: (result) => result.smallMs,
    large: (result) => String(result.sizes[1]),
    'ms then': (result) => result.largeMs,
    ratio: (result) => times(result.largeMs / result.smallMs),
    engine,
  });
}

async function* playGames({ engines, gameNames, limit, repeat = 1 }) {
  for (const game of gameNames) {
    const run = (engine) => runJob({ task: 'game', engine, game, limit });
    const results = await takeTurns(engines.filter(hasMatterApi), repeat, run);
    yield table(`${game}: ${games[game].about}`, results, {
      engine,
      'update ms': (result) => result.updateMs,
      'frame ms': (result) => result.frameMs,
      ...versus(results, 'matter', 'updateMs', 'update vs matter'),
      ...versus(results, 'matter', 'frameMs', 'frame vs matter'),
    });
  }
}

/** A part that runs one task on Clatter alone. */
function ownPart(task, key, title, columns) {
  return async function* ({ engines, repeat = 1 }) {
    const results = await takeTurns(engines.filter(isOurs), repeat, (engine) => runJob({ task, engine }), key);
    yield table(`${task}: ${title}`, results, { engine, bodies: (result) => String(result.bodies), ...columns });
  };
}

const sleep = ownPart('sleep', 'asleepMs', 'a step of a settled pile', {
  asleep: (result) => String(result.asleep),
  'awake ms': (result) => result.awakeMs,
  'asleep ms': (result) => result.asleepMs,
  share: (result) => result.asleepMs / result.awakeMs,
});

const allocation = ownPart('allocation', 'heapBytes', 'a settled pile, awake', {
  'JavaScript bytes a step': (result) => result.heapBytes,
  'wasm growth, bytes': (result) => String(result.wasmBytes),
});

const rollback = ownPart('rollback', 'restoreMs', 'Engine.snapshot and Engine.restore of a pile', {
  'step ms': (result) => result.stepMs,
  'snapshot ms': (result) => result.snapshotMs,
  'restore ms': (result) => result.restoreMs,
  'next step ms': (result) => result.nextStepMs,
  'both, in steps': (result) => (result.snapshotMs + result.restoreMs) / result.stepMs,
  'reusing, ms': (result) => result.reuseMs,
  'both, reusing': (result) => (result.reuseMs + result.restoreMs) / result.stepMs,
});

// The script and the module are each weighed and started. The module is weighed before a bundler would minify it.
function builds(engine) {
  if (engine.name !== 'clatter') return [engine];
  const script = otherLibrary(resolve(projectRoot, engine.files[0]));
  return [
    { ...script, name: 'clatter.min.js' },
    { ...engine, name: 'clatter.mjs', files: ['dist/clatter.mjs'] },
  ];
}

async function* weight({ engines }) {
  const results = engines.flatMap(builds).map((engine) => {
    const contents = engine.files.map((file) => readFileSync(resolve(projectRoot, file)));
    const runs = Array.from({ length: STARTUP_RUNS }, () => runJob({ task: 'startup', engine }));
    const median = (key) =>
      quantile(
        runs.map((run) => run[key]),
        0.5,
      );
    return {
      engine: engine.name,
      bytes: contents.reduce((sum, content) => sum + content.length, 0),
      gzipBytes: contents.reduce((sum, content) => sum + gzipSync(content, { level: 9 }).length, 0),
      loadMs: median('loadMs'),
      wallMs: median('wallMs'),
      cpuMs: median('cpuMs'),
      error: runs.find((run) => run.error)?.error,
    };
  });
  yield table('weight: bytes to load, and time from import to the first step', results, {
    engine,
    'raw kB': (result) => result.bytes / 1000,
    'gzip kB': (result) => result.gzipBytes / 1000,
    'import ms': (result) => result.loadMs,
    'to first step ms': (result) => result.wallMs,
    'CPU ms': (result) => result.cpuMs,
  });
}

// The add-on's benchmark is a program of its own, which prints its own table.
async function* sprites() {
  const program = resolve(projectRoot, 'tests/bench/sprites.js');
  const { status, stdout, stderr } = spawnSync(process.execPath, [program], { encoding: 'utf8' });
  if (status !== 0) process.exitCode = 1;
  const output = (stdout + stderr).trim();
  yield { title: 'sprites', results: output.split('\n'), text: `\n${output}` };
}

export const nodeParts = {
  scenes,
  growth,
  cliffs: climbCliffs,
  games: playGames,
  queries,
  characters,
  sleep,
  allocation,
  rollback,
  network,
  liquid,
  weight,
  sprites,
};
