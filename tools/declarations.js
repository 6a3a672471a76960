/** Writes the type declarations that ship: one file for each module format, with the source's doc comments. */
import { readFileSync } from 'node:fs';
import { replaceFile } from './files.js';
import { readReference } from './reference.js';

/** @param {import('./reference.js').Entry} entry */
function addedComment({ doc: { summary, parameters = [], returns }, hasComment }) {
  if (hasComment || !summary) return '';
  const tags = parameters.filter(({ text }) => text).map(({ name, text }) => `@param ${name} ${text}`);
  if (returns) tags.push(`@returns ${returns}`);
  return tags.length ? `/**\n   * ${[summary, ...tags].join('\n   * ')}\n   */\n  ` : `/** ${summary} */\n  `;
}

/** @param {import('./reference.js').Declaration} declaration */
function documented(declaration) {
  const { node, members } = declaration;
  const { text } = node.getSourceFile();
  let result = '';
  let at = node.getStart(undefined, true);
  for (const entry of [declaration, ...members]) {
    const comment = addedComment(entry);
    result +=
      text.slice(at, entry.node.getStart()) + (entry === declaration ? comment.replace(/\n {2}/g, '\n') : comment);
    at = entry.node.getStart();
  }
  return result + text.slice(at, node.getEnd());
}

const declarations = readReference();
const namespace = `declare namespace Matter {\n${declarations.map(documented).join('\n\n')}\n}\n`;
const names = new Set(declarations.map(({ name }) => name));
const namedExports = [...names].map((name) => `export import ${name} = Matter.${name};\n`).join('');

replaceFile('dist/clatter.d.mts', `${namespace}\nexport default Matter;\n${namedExports}`);
// These also type the global of the script build.
replaceFile('dist/clatter.d.cts', `${namespace}\nexport = Matter;\nexport as namespace Matter;\n`);

const addon = readFileSync('web/lib/p5/addon.d.ts', 'utf8');
const globals = readFileSync('web/lib/p5/global.d.ts', 'utf8');
replaceFile('dist/clatter-p5.d.mts', addon);
replaceFile('dist/clatter-p5.d.cts', addon);
replaceFile('dist/clatter-p5-global.d.ts', globals.replace(/'\.\/addon(\.js)?'/g, "'./clatter-p5.mjs'"));
