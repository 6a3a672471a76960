// The parts of the benchmark that run in Chromium, each measurement in a page of its own. Times are wall time.
import { buildSync } from 'esbuild';
import { projectRoot, startBrowser } from '../browser/harness.js';
import { hasMatterApi } from './engines.js';
import { takeTurns } from './jobs.js';
import { sceneTable, table, versus } from './tables.js';

const BROWSER_SCENES = ['pyramid', 'balls'];
const VIEWS = [
  { name: 'wireframes', wireframes: true, visible: 1 },
  { name: 'filled', wireframes: false, visible: 1 },
  { name: 'filled, zoomed in on a tenth', wireframes: false, visible: 0.1 },
];

const served = (name) => import.meta.resolve(name).replace(new URL('../..', import.meta.url).href, '/');

async function startSession() {
  const names = ['clatter', 'box2d3-wasm', '@dimforge/rapier2d-simd-compat'];
  const [clatter, box2d, rapier] = names.map((name) => served(name));
  const imports = {
    clatter,
    'matter-js': '/matter.js',
    'box2d3-wasm': box2d,
    '@dimforge/rapier2d-simd-compat': rapier,
  };
  const matter = { entryPoints: ['matter-js'], absWorkingDir: projectRoot, bundle: true, format: 'esm', write: false };
  const pages = {
    '/matter.js': buildSync(matter).outputFiles[0].text,
    // Isolation gives finer timers, and box2d3-wasm's SIMD flavour needs it.
    '/bench.html': {
      headers: { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' },
      body: `<!doctype html><script type="importmap">${JSON.stringify({ imports })}</script><body>`,
    },
  };
  const session = await startBrowser({ pages });

  async function run(file, name, job) {
    const page = await session.open('/bench.html', { viewport: { width: 1700, height: 600 } });
    try {
      const call = async ([file, name, job]) => (await import(`/tests/bench/${file}`))[name](job);
      return await page.evaluate(call, [file, name, job]);
    } catch (error) {
      process.exitCode = 1;
      return { error: error.message.split('\n')[0] };
    } finally {
      await page.close();
    }
  }
  return { run, close: session.close, name: `Chromium ${session.browser.version()}` };
}

/** A --library may lie outside the folder that the pages are served from. */
const servable = (engines) => engines.filter(({ name }) => name !== 'library');

async function* chromium({ engines, sceneNames, scale, limit, repeat = 1 }) {
  const session = await startSession();
  try {
    for (const scene of sceneNames.filter((name) => BROWSER_SCENES.includes(name))) {
      const run = (engine) => session.run('timing.js', 'measureScene', { engine, scene, scale, limit });
      yield sceneTable(`${scene} in ${session.name}`, await takeTurns(servable(engines), repeat, run));
    }
  } finally {
    await session.close();
  }
}

async function* drawing({ engines, repeat = 1 }) {
  const session = await startSession();
  try {
    for (const view of VIEWS) {
      const run = (engine) => session.run('drawing.js', 'measureDrawing', { engine, ...view });
      const results = await takeTurns(servable(engines).filter(hasMatterApi), repeat, run);
      yield table(`drawing 5,000 bodies in ${session.name}: ${view.name}`, results, {
        engine: (result) => result.engine,
        'Render.world ms': (result) => result.callMs,
        'with painting ms': (result) => result.frameMs,
        ...versus(results, 'matter', 'callMs', 'call vs matter'),
        ...versus(results, 'matter', 'frameMs', 'painted vs matter'),
      });
    }
  } finally {
    await session.close();
  }
}

/** Here `matter` is Phaser's own fork. */
async function* phaser({ engines, repeat = 1 }) {
  const session = await startSession();
  try {
    for (const [build, version] of Object.entries({ phaser: 3, phaser4: 4 })) {
      for (const listens of [false, true]) {
        const run = (engine) => session.run('phaser.js', 'measurePhaser', { engine, build, listens });
        const results = await takeTurns(servable(engines).filter(hasMatterApi), repeat, run, 'stepMs');
        yield table(`2,000 sprites on Phaser ${version}${listens ? ', with a collision listener' : ''}`, results, {
          engine: (result) => result.engine,
          'step ms': (result) => result.stepMs,
          ...versus(results, 'matter', 'stepMs', "vs Phaser's own"),
          quality: ({ inside, pile }) => `${inside} in the bin, piled ${Math.round(pile)} px high`,
        });
      }
    }
  } finally {
    await session.close();
  }
}

export const browserParts = { chromium, drawing, phaser };
