/** Builds the site into dist/site: static files with relative addresses, so any folder of any host can serve them. */
import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { writeDocs } from './site/docs.js';
import { writeExamples } from './site/examples.js';
import { fill } from './site/template.js';

const SITE = 'dist/site';
const DRAFT = 'build/site';
const FONT = 'node_modules/@fontsource-variable/outfit/files/outfit-latin-wght-normal.woff2';
const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;

/** @type {import('esbuild').BuildOptions} */
const BUNDLING = { bundle: true, target: 'es2022', minify: true, logLevel: 'warning' };

/**
 * The licences of the packages that went into the site, as one text.
 * @param {string[]} inputs Paths of the files that did.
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
  ...BUNDLING,
  entryPoints: ['web/demo/main.js', 'web/demo/main.css', 'web/demo/docs.js'],
  outdir: DRAFT,
  chunkNames: 'chunks/[name]-[hash]',
  splitting: true,
  format: 'esm',
  external: ['*.woff2'],
  metafile: true,
});
await build({ ...BUNDLING, entryPoints: ['web/demo/probe/main.js'], outfile: join(DRAFT, 'examples/probe.js') });

writeFileSync(join(DRAFT, 'index.html'), fill('web/index.html'));
cpSync(FONT, join(DRAFT, 'examples/outfit.woff2'));

cpSync('web/demo/logo.svg', join(DRAFT, 'logo.svg'));

const libraries = await writeExamples(join(DRAFT, 'examples'));
writeDocs(join(DRAFT, 'docs'));
writeFileSync(join(DRAFT, 'licences.txt'), licences([...Object.keys(metafile.inputs), ...libraries, FONT]));

// The old site stays until the new one is whole.
mkdirSync('dist', { recursive: true });
rmSync(SITE, { recursive: true, force: true });
renameSync(DRAFT, SITE);
