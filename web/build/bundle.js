/** `node bundle.js library|p5|profile` bundles one product into `dist/`, in each of its formats. */
import { build } from 'esbuild';
import { readFileSync } from 'node:fs';
import { replaceFile } from './files.js';

const { version } = JSON.parse(readFileSync('package.json', 'utf8'));

/** Hands the script build to a CommonJS or AMD loader too, where there is one. */
const LIBRARY_SCRIPT = `
  import Matter from './web/lib/index.js';
  globalThis.Matter = globalThis.Clatter = Matter;
  if (typeof define === 'function' && define.amd) define([], () => Matter);`;

/** @type {Record<string, Record<string, { source: string, format: import('esbuild').Format, footer?: string }>>} */
const PRODUCTS = {
  library: {
    'clatter.mjs': { format: 'esm', source: reexport('./web/lib/index.js') },
    'clatter.cjs': { format: 'cjs', source: reexport('./web/lib/index.js'), footer: unwrapDefault() },
    'clatter.min.js': { format: 'iife', source: LIBRARY_SCRIPT },
  },
  profile: {
    'clatter.mjs': { format: 'esm', source: reexport('./web/lib/index.js') },
  },
  p5: {
    'clatter-p5.mjs': { format: 'esm', source: reexport('./web/lib/p5/index.js') },
    'clatter-p5.cjs': { format: 'cjs', source: reexport('./web/lib/p5/index.js') },
    'clatter-p5.min.js': { format: 'iife', source: `import './web/lib/p5/script.js';` },
  },
};

/** @param {string} entry */
function reexport(entry) {
  return `export * from '${entry}'; export { default } from '${entry}';`;
}

/** `require` gives the namespace itself, so that plugins patch the one object that everyone holds. */
function unwrapDefault() {
  return 'module.exports = module.exports.default;';
}

const product = process.argv[2];
const isProfile = product === 'profile';

for (const [name, { source, format, footer = '' }] of Object.entries(PRODUCTS[product])) {
  const { outputFiles } = await build({
    stdin: { contents: source, resolveDir: process.cwd() },
    bundle: true,
    format,
    target: 'es2022',
    minify: name.endsWith('.min.js'),
    banner: { js: `/*! Clatter ${version} | MIT License */` },
    footer: { js: footer },
    alias: isProfile ? { '#engine-wasm': './build/profile/engine-wasm.js' } : {},
    external: ['p5'],
    write: false,
  }).catch(() => process.exit(1)); // esbuild has printed the error
  replaceFile(`${isProfile ? 'build/profile' : 'dist'}/${name}`, outputFiles[0].contents);
}
