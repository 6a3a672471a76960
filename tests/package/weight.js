/** What the installed package adds to a page, as a script and through bundlers. */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { it } from 'node:test';
import { gzipSync } from 'node:zlib';
import * as esbuild from 'esbuild';
import * as vite from 'vite';
import { DROP, assertLanded } from './usage.js';

// Bytes, gzipped. Every build holds the whole wasm, which alone is over the core's target, so both targets are missed
// and are reported as to do. Passing `most` fails.
const SCRIPT = { target: 170_000, most: 263_000 };
const CORE = { target: 130_000, most: 233_000 };

/** For each module that the core does without, text that survives minifying and that only it holds. */
const MARKS = {
  Render: 'wireframeBackground',
  Mouse: 'touchstart',
  MouseConstraint: 'startdrag',
  Svg: 'Svg.pathToVertices',
  'the SVG path reader': 'path gives',
  Vertices: 'Vertices.fromPath',
  Query: 'Query.raycast',
  Composites: 'Newtons Cradle',
  Plugin: 'Plugin.register',
  Grid: 'bucketWidth',
};

/** Each gives the minified bundle of an entry file. */
const BUNDLERS = {
  async esbuild(root, entry) {
    const options = { absWorkingDir: root, entryPoints: [entry], format: 'esm' };
    return (await esbuild.build({ ...options, bundle: true, minify: true, write: false })).outputFiles[0].text;
  },
  async Vite(root, entry) {
    const build = { write: false, rollupOptions: { input: `${root}/${entry}` } };
    return (await vite.build({ root, build, logLevel: 'silent' })).output[0].code;
  },
};

function assertWeighs(t, contents, { target, most }) {
  const { length } = gzipSync(contents, { level: 9 });
  t.diagnostic(`${length} bytes gzipped`);
  assert.ok(length <= most, `${length} bytes`);
  if (length > target) t.todo(`${length} bytes miss the target of ${target}`);
}

const modulesIn = (code) => Object.keys(MARKS).filter((name) => code.includes(MARKS[name]));

export function testWeight(project) {
  it(`has a script of at most ${SCRIPT.most / 1000} kB gzipped`, (t) => {
    assertWeighs(t, readFileSync(project.path('node_modules/clatter/dist/clatter.min.js')), SCRIPT);
  });

  for (const [name, bundler] of Object.entries(BUNDLERS)) {
    async function bundleAndRun(source) {
      project.write({ 'entry.mjs': source });
      const code = await bundler(project.root, 'entry.mjs');
      project.write({ 'bundle.mjs': code });
      return { code, printed: (await project.node('bundle.mjs')).trim() };
    }

    it(`gives ${name} Engine, Bodies and Composite in at most ${CORE.most / 1000} kB gzipped`, async (t) => {
      const { code, printed } = await bundleAndRun(`import { Bodies, Composite, Engine } from 'clatter';
        console.log(${DROP}({ Bodies, Composite, Engine }));`);
      assertLanded(printed);
      assert.deepEqual(modulesIn(code), []);
      assertWeighs(t, code, CORE);
    });

    it(`gives ${name} everything by default, and a plugin's patch reaches the named imports`, async () => {
      const { code, printed } = await bundleAndRun(`import Matter, { Bodies } from 'clatter';
        const install = (base) => base.after('Body.create', function () { this.label = 'patched'; });
        Matter.Common.logLevel = 0;
        Matter.use({ name: 'labels', version: '1.0.0', install });
        console.log(Bodies.circle(0, 0, 5).label);`);
      assert.equal(printed, 'patched');
      assert.deepEqual(modulesIn(code), Object.keys(MARKS));
    });
  }
}
