/** Builds the demo page into dist/site: static files with relative addresses, so any folder of any host can serve them. */
import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { inlineLayouts } from './layouts.js';

const SITE = 'dist/site';
const DRAFT = 'build/site';
const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;

/**
 * EaselJS is a classic script that fills `this.createjs`; this makes it the module `createjs`, exporting that object.
 * @type {import('esbuild').Plugin}
 */
const easelAsModule = {
  name: 'easeljs-as-module',
  setup(bundler) {
    const path = join(process.cwd(), 'node_modules/easeljs/lib/easeljs.js');
    bundler.onResolve({ filter: /^createjs$/ }, () => ({ path }));
    bundler.onLoad({ filter: /easeljs\.js$/ }, () => ({
      contents: `var createjs = (window.createjs = {}); (function () {${readFileSync(path, 'utf8')}\n}).call(window); export default createjs;`,
    }));
  },
};

/**
 * The library from its source, so that the page can fetch the wasm as a file, a third smaller than inside a script.
 * Scenes share the library, so it lands in `chunks/`.
 * @type {import('esbuild').Plugin}
 */
const librarySource = {
  name: 'library-source',
  setup(bundler) {
    bundler.onResolve({ filter: /^clatter$/ }, () => ({ path: join(process.cwd(), 'web/lib/index.js') }));
    bundler.onLoad({ filter: /engine\.wasm$/ }, () => ({
      contents: `const response = await fetch(new URL('../clatter.wasm', import.meta.url));
        if (!response.ok) throw new Error('clatter.wasm: ' + response.status);
        export default new Uint8Array(await response.arrayBuffer());`,
    }));
  },
};

/**
 * The licences of the packages that went into the bundle, as one text.
 * @param {string[]} inputs Paths of the bundled files.
 */
function licences(inputs) {
  const folders = new Set(inputs.flatMap((path) => PACKAGE_FOLDER.exec(path)?.[0] ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    return `==== ${name} ${version} (${license})\n\n${file ? readFileSync(join(folder, file), 'utf8') : ''}`;
  });
  return notices.join('\n\n');
}

rmSync(DRAFT, { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: ['web/demo/main.js', 'web/demo/main.css'],
  outdir: DRAFT,
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  format: 'esm',
  target: 'es2022',
  minify: true,
  metafile: true,
  loader: { '.woff2': 'file' },
  // tsconfig.json points `clatter` at its types.
  tsconfigRaw: {},
  plugins: [easelAsModule, librarySource, inlineLayouts],
  logLevel: 'warning',
});

cpSync('web/index.html', join(DRAFT, 'index.html'));
cpSync('dist/clatter.wasm', join(DRAFT, 'clatter.wasm'));
cpSync('web/demo/logo.svg', join(DRAFT, 'logo.svg'));
// "Show code" fetches these, so it shows the very files that were bundled.
for (const part of ['scenes', 'kit', 'your-page.js']) {
  cpSync(join('web/demo', part), join(DRAFT, 'source', part), { recursive: true });
}
writeFileSync(join(DRAFT, 'licences.txt'), licences(Object.keys(metafile.inputs)));

// The old site stays until the new one is whole.
mkdirSync('dist', { recursive: true });
rmSync(SITE, { recursive: true, force: true });
renameSync(DRAFT, SITE);
