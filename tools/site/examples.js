/** Makes a page of each example: its inputs, its styles and its modules in one file, with script tags for libraries. */
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { format } from 'prettier';
import { rollup } from 'rollup';
import { openedWorld, scenes } from '../../web/demo/catalog.js';
import { escape, fill } from './template.js';

const DEMO = 'web/demo';

/**
 * What stands in for each import, in the order of the script tags. An add-on has no global: its script installs it.
 * @type {Record<string, { global?: string, files: string[] }>}
 */
const LIBRARIES = {
  clatter: { global: 'Clatter', files: ['dist/clatter.min.js'] },
  'matter-js': { global: 'Matter', files: ['node_modules/matter-js/build/matter.min.js'] },
  createjs: { global: 'createjs', files: ['node_modules/easeljs/lib/easeljs.min.js'] },
  'pixi.js': { global: 'PIXI', files: ['node_modules/pixi.js/dist/pixi.min.js'] },
  uplot: {
    global: 'uPlot',
    files: ['node_modules/uplot/dist/uPlot.iife.min.js', 'node_modules/uplot/dist/uPlot.min.css'],
  },
  p5: { global: 'p5', files: ['node_modules/p5/lib/p5.min.js'] },
  'clatter/p5': { files: ['dist/clatter-p5.min.js'] },
  phaser: { global: 'Phaser', files: ['node_modules/phaser/dist/phaser.min.js'] },
  'clatter/phaser': { files: ['dist/clatter-phaser.min.js'] },
};

/** The styles that a page gets only if its inputs or its script have these words. */
const STYLES = { 'panel.css': /<aside|class="hud"/, 'game.css': /class="(hud|card)"/, 'chart.css': /<figure/ };

/** @param {string} path */
const read = (path) => readFileSync(join(DEMO, path), 'utf8');

/**
 * A page has no type checker, so its comments keep their words and lose their types.
 * @param {string} code
 */
function withoutTypes(code) {
  return code.replace(/^([ \t]*)\/\*\*([^]*?)\*\/[ \t]*\n|\/\*\*[^]*?\*\//gm, (_, indent, comment = '') => {
    const lines = `${comment}`.split(/(?<=\s)@\w/)[0].split('\n');
    const words = lines.map((line) => line.replace(/^\s*\*?\s*/, '').trimEnd()).filter(Boolean);
    return words.map((line) => `${indent}// ${line}\n`).join('');
  });
}

/** @param {string} names What an import takes: one name, or a list in braces. */
const sorted = (names) => names.replace(/(?<=\{ ).*(?= \})/, (list) => list.split(', ').sort().join(', '));

/**
 * Turns the imports of libraries into reads of their globals.
 * @param {string} code Rollup's, which has each import on a line.
 */
function readGlobals(code) {
  return [...code.matchAll(/^import (?:\* as )?(.*) from '(.*)';$/gm)]
    .map(([, names, from]) => ({ names: sorted(names).replaceAll(' as ', ': '), global: LIBRARIES[from].global }))
    .filter(({ names, global }) => global && names !== global)
    .map(({ names, global }) => `const ${names} = ${global};\n`)
    .join('');
}

/**
 * An example and what it uses of its helpers, as one script. Rollup keeps their names and comments.
 * @param {string} name
 * @param {string[]} extras More modules to run first.
 */
async function joinModules(name, extras) {
  const entry = join(process.cwd(), DEMO, `scenes/${name}.js`);
  const bundle = await rollup({
    input: entry,
    external: Object.keys(LIBRARIES),
    plugins: [
      {
        name: 'as-script',
        transform(code, id) {
          const first = id === entry ? extras.map((path) => `import '../${path}';\n`).join('') : '';
          return first + withoutTypes(code).replace(/^install\(\w+\);.*\n/m, '');
        },
      },
    ],
    onwarn: (warning) => void (warning.code !== 'UNUSED_EXTERNAL_IMPORT' && console.warn(`${name}: ${warning}`)),
  });
  const [{ code, modules, importedBindings }] = (await bundle.generate({ format: 'es' })).output;
  const used = Object.entries(modules).filter(([, module]) => module.code);
  const parts = used.map(([id, module]) =>
    id === entry
      ? module.code
      : `// #region ${relative(DEMO, id).replace('scenes/', '')}\n${module.code}\n// #endregion`,
  );
  // A helper may import the engine for a function that this example leaves out.
  const isNeeded = (/** @type {string} */ library) =>
    library in importedBindings && (library !== 'clatter' || importedBindings[library].length > 0);
  const program = parts.pop();
  const script = `${readGlobals(code)}\n${parts.join('\n')}\n\n${program}`;
  return {
    script: await format(script, { parser: 'babel', singleQuote: true, printWidth: 100 }),

    files: Object.entries(LIBRARIES).flatMap(([library, { files }]) => (isNeeded(library) ? files : [])),
  };
}

/** @param {string} path A library's file. */
function originOf(path) {
  const [, name, inside] = /^node_modules\/([^/]+)\/(.*)/.exec(path) ?? [];
  if (!name) return `${path} in Clatter's package`;
  return `${inside} in the npm package ${name}@${JSON.parse(readFileSync(`node_modules/${name}/package.json`, 'utf8')).version}`;
}

/** @param {import('../../web/demo/catalog.js').Scene} scene */
async function pageOf({ name, title, hint, size: [width, height] }) {
  const markup = existsSync(join(DEMO, `scenes/${name}.html`)) ? read(`scenes/${name}.html`) : '<main></main>\n';
  const { script, files } = await joinModules(name, markup.includes('<aside') ? ['kit/form.js'] : []);
  const sheets = [
    'example.css',
    ...Object.entries(STYLES).flatMap(([sheet, sign]) => (sign.test(markup + script) ? sheet : [])),
  ];
  const css = `:root {\n  --aspect: ${width} / ${height};\n}\n${sheets.map((sheet) => read(`styles/${sheet}`)).join('')}`;
  /** @type {(ending: string, tag: (file: string) => string) => string[]} */
  const tags = (ending, tag) =>
    files
      .filter((path) => path.endsWith(ending))
      .flatMap((path) => [`<!-- Needs ${originOf(path)}. -->`, tag(basename(path))]);

  const html = fill(join(DEMO, 'example.html'), {
    title: escape(title),
    hint: escape(hint),
    styles: [...tags('.css', (file) => `<link rel="stylesheet" href="${file}" />`), `<style>\n${css}</style>`].join(
      '\n    ',
    ),
    markup: `\n${markup.replace(/^(?=.)/gm, '      ')}    `,
    scripts: [
      ...tags('.js', (file) => `<script src="${file}"></script>`),
      `<script type="module">\n${script}</script>`,
    ].join('\n    '),
  });
  return { html, files };
}

/**
 * Writes the pages, and copies the libraries beside them.
 * @param {string} folder
 * @returns {Promise<string[]>} Where those came from.
 */
export async function writeExamples(folder) {
  const needed = new Set();
  for (const scene of [...scenes, openedWorld]) {
    const { html, files } = await pageOf(scene);
    writeFileSync(join(folder, `${scene.name}.html`), html);
    for (const path of files) needed.add(path);
  }
  for (const path of needed) cpSync(path, join(folder, basename(path)));
  return [...needed];
}
