/**
 * Runs the examples in README.md and docs/ against the packed package.
 *
 * A `js` block runs as an ES module in Node, and an `html` block with a script as a page in Chromium. A line
 * `console.log(...); // prints: text` must print that text. A comment before the fence changes how a block runs:
 *   <!-- test: continue -->      as the rest of the `js` block before it
 *   <!-- test: browser -->       bundled, in a page
 *   <!-- test: skip, reason -->  not at all
 */
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { build } from 'esbuild';
import { projectRoot, startBrowser } from '../browser/harness.js';
import { Project } from './project.js';
import { page } from './usage.js';

const BLOCK = /^(?:<!-- test: (\w+).*-->\s*\n)?```(js|javascript|html)\n([^]*?)^```$/gm;
const FRAMES = 20;

/** What a script tag gets, by the name of the file that it asks for. */
const SCRIPTS = {
  'clatter.min.js': 'clatter/dist/clatter.min.js',
  'clatter-p5.min.js': 'clatter/dist/clatter-p5.min.js',
  'p5.js': 'p5/lib/p5.min.js',
  'p5.min.js': 'p5/lib/p5.min.js',
};

function examplesIn(file) {
  const text = readFileSync(join(projectRoot, file), 'utf8');
  const examples = [];
  for (const { 1: mark, 2: language, 3: code, index } of text.matchAll(BLOCK)) {
    const name = `${file}:${text.slice(0, index).split('\n').length}`;
    assert.ok([undefined, 'continue', 'browser', 'skip'].includes(mark), `${name} has the unknown mark "${mark}"`);
    if (mark === 'skip' || (language === 'html' && !code.includes('<script'))) continue;
    if (mark === 'continue') examples.findLast(({ kind }) => kind !== 'html').code += code;
    else examples.push({ name, code, kind: language === 'html' ? 'html' : (mark ?? 'node') });
  }
  return examples;
}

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
    symlinkSync(join(projectRoot, 'node_modules/p5'), project.path('node_modules/p5'));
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
    async node(code) {
      // An example may leave a runner going.
      project.write({ 'example.mjs': `${code}\nsetTimeout(() => process.exit(), 300).unref();` });
      return (await project.node('example.mjs')).split('\n');
    },
  };

  const pages = readdirSync(join(projectRoot, 'docs')).filter((name) => name.endsWith('.md'));
  const examples = ['README.md', ...pages.map((name) => `docs/${name}`)].flatMap(examplesIn);
  it('are found', () => assert.ok(examples.some(({ name }) => name.startsWith('README.md'))));
  for (const { name, kind, code } of examples) it(name, async () => assertPrinted(code, await runners[kind](code)));
});
