/** `node bundle.js library|p5|profile` bundles one product, in each of its formats. */
import { build } from 'esbuild';
import { readFileSync } from 'node:fs';
import { minifySync } from 'oxc-minify';
import { minify_sync as terse } from 'terser';
import { encode } from './encode.js';
import { replaceFile } from './files.js';
import { privateNames } from './private-names.js';
import { dropUnreached, renameExports } from './wasm-exports.js';

const { version } = JSON.parse(readFileSync('package.json', 'utf8'));

const BANNER = `/*! Clatter ${version} | MIT License */\n`;
const LIBRARY = './web/lib/index.js';
const ADDON = './web/lib/p5/index.js';

const LIBRARY_SCRIPT = `
  import Matter from '${LIBRARY}';
  globalThis.Matter = globalThis.Clatter = Matter;
  if (typeof define === 'function' && define.amd) define([], () => Matter);`;

/** `require` gives the namespace itself, so that plugins patch the one object that everyone holds. */
const UNWRAP_DEFAULT = { js: 'module.exports = module.exports.default;' };

/**
 * Two more minifiers, each of which leaves the script smaller after gzip.
 * @param {string} source
 */
function shrink(source) {
  const terser = terse(source, { ecma: 2020, compress: { passes: 4, pure_getters: true, unsafe_arrows: true } });
  const { code, errors } = minifySync('script.js', terser.code ?? '', { compress: { target: 'es2022' } });
  if (errors.length > 0) throw new Error(errors[0].message);
  // ASCII keeps the script right on a page in any encoding.
  return terse(code, { ecma: 2020, compress: false, mangle: false, format: { ascii_only: true } }).code ?? '';
}

/**
 * @param {string} path
 * @param {import('esbuild').BuildOptions} options
 * @param {(text: string, shortNames: Record<string, string | false>) => string} [finish]
 */
async function bundle(path, options, finish = (text) => text) {
  const { outputFiles, mangleCache = {} } = await build({
    ...options,
    bundle: true,
    target: 'es2022',
    write: false,
  }).catch(() => process.exit(1)); // esbuild has printed the error
  for (const { text } of outputFiles ?? []) replaceFile(path, BANNER + finish(text, mangleCache));
}

/** The library for a script tag. Its wasm goes at the ends, where gzip changes its tables least often. */
async function bundleScript() {
  /** @type {import('esbuild').Plugin} */
  const leaveWasmOut = {
    name: 'leave-wasm-out',
    setup: (hooks) =>
      hooks.onLoad({ filter: /engine-wasm/ }, () => ({
        contents: `
          import { unpack } from './web/lib/wasm/unpack.js';
          export const wasmBytes = () => unpack(SIZE, UNPACKER, PACKED);`,
        resolveDir: '.',
      })),
  };
  await bundle(
    'dist/clatter.min.js',
    {
      format: 'esm',
      minify: true,
      mangleProps: new RegExp(`^(${privateNames.join('|')}|clt_\\w+)$`),
      reserveProps: /^clt_(space|unpack)$/,
      mangleCache: {},
      plugins: [leaveWasmOut],
      stdin: { contents: LIBRARY_SCRIPT, resolveDir: '.' },
    },
    (text, shortNames) => {
      // An export with no short name is one that the library never calls.
      const wasm = renameExports(readFileSync('build/engine.wasm'), (name) =>
        name === 'memory' ? name : shortNames[name] || undefined,
      );
      const { size, unpacker, packed } = encode(dropUnreached(wasm), 'build');
      const code = shrink(`(()=>{'use strict';${text}})()`);
      return `((PACKED,UNPACKER="${unpacker}",SIZE=${size})=>{${code}})("${packed}");\n`;
    },
  );
}

/** @type {Record<string, () => Promise<void>>} */
const products = {
  async library() {
    await bundle('dist/clatter.mjs', { format: 'esm', entryPoints: [LIBRARY] });
    await bundle('dist/clatter.cjs', { format: 'cjs', entryPoints: [LIBRARY], footer: UNWRAP_DEFAULT });
    await bundleScript();
    // Where `require` can load an ES module it gets this, so a program that imports the library and a plugin that
    // requires it share one copy.
    replaceFile('dist/clatter-shared.cjs', "module.exports = require('./clatter.mjs').default;\n");
  },

  async p5() {
    await bundle('dist/clatter-p5.mjs', { format: 'esm', entryPoints: [ADDON] });
    await bundle('dist/clatter-p5.cjs', { format: 'cjs', entryPoints: [ADDON] });
    await bundle(
      'dist/clatter-p5.min.js',
      { format: 'iife', minify: true, entryPoints: ['./web/lib/p5/script.js'] },
      shrink,
    );
  },

  async profile() {
    const alias = { '#engine-wasm': './build/profile/engine-wasm.js' };
    await bundle('build/profile/clatter.mjs', { format: 'esm', entryPoints: [LIBRARY], alias });
  },
};

await products[process.argv[2]]();
