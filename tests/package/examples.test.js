/** Runs the examples in README.md and docs/ against the packed package. examples.js says how to mark one. */
import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { build } from 'esbuild';
import { projectRoot, startBrowser } from '../browser/harness.js';
import { examples } from './examples.js';
import { Project } from './project.js';
import { page } from './usage.js';
import { answerOf } from './workerd.js';

const FRAMES = 20;

/** What a script tag gets, by the name of the file that it asks for. */
const SCRIPTS = {
  'clatter.min.js': 'clatter/dist/clatter.min.js',
  'clatter-p5.min.js': 'clatter/dist/clatter-p5.min.js',
  'clatter-phaser.min.js': 'clatter/dist/clatter-phaser.min.js',
  'phaser.min.js': 'phaser/dist/phaser.min.js',
  'p5.js': 'p5/lib/p5.min.js',
  'p5.min.js': 'p5/lib/p5.min.js',
};

function assertPrinted(code, lines) {
  const promised = [...code.matchAll(/\/\/ prints: (.*)$/gm)].map(([, text]) => text.trim());
  let from = 0;
  for (const text of promised) {
    from = lines.indexOf(text, from) + 1;
    assert.ok(from, `expected "${text}" in:\n${lines.join('\n')}`);
  }
}

describe('examples in the docs', () => {
  const project = new Project();
  let session;
  before(async () => {
    await project.installTarball();
    for (const name of ['p5', 'phaser'])
      symlinkSync(join(projectRoot, 'node_modules', name), project.path('node_modules', name));
    symlinkSync(project.path('node_modules/clatter/dist'), project.path('dist'));
    session = await startBrowser({ root: project.root });
  });
  after(async () => {
    await session?.close();
    project.remove();
  });

  async function runPage(html) {
    const local = (tag, file) => (file in SCRIPTS ? `src="/node_modules/${SCRIPTS[file]}"` : tag);
    project.write({ 'example.html': page(html.replace(/src="(?:[^"]*\/)?([^"/]+)"/g, local)) });
    const tab = await session.open();
    const lines = [];
    tab.on('console', (message) => lines.push(message.text()));
    try {
      await tab.goto(`${session.url}/example.html`);
      for (let i = 0; i < FRAMES; i++) await tab.evaluate(() => new Promise(requestAnimationFrame));
      assert.deepEqual(tab.errors, []);
      return lines;
    } finally {
      await tab.close();
    }
  }

  const runners = {
    html: runPage,
    async browser(code) {
      const stdin = { contents: code, resolveDir: project.root };
      await build({ stdin, bundle: true, format: 'esm', outfile: project.path('example.js'), logLevel: 'silent' });
      return runPage('<script type="module" src="example.js"></script>');
    },
    async workerd(code) {
      assert.doesNotMatch(await answerOf(project, code), /Clatter|not/);
      return [];
    },
    async node(code) {
      // An example may leave a runner going.
      project.write({ 'example.mjs': `${code}\nsetTimeout(() => process.exit(), 300).unref();` });
      return (await project.node('example.mjs')).split('\n');
    },
  };

  it('are found', () => assert.ok(examples.some(({ name }) => name.startsWith('README.md'))));
  for (const { name, kind, code } of examples) it(name, async () => assertPrinted(code, await runners[kind](code)));
});
