/** Writes `docs/api.md`. With `--check` it writes nothing, and fails if the page is out of date. */
import { readFileSync } from 'node:fs';
import ts from 'typescript';
import { replaceFile } from './files.js';
import { readReference } from './reference.js';

/** @typedef {import('./reference.js').Entry} Entry */
/** @typedef {import('./reference.js').Declaration} Declaration */

const PAGE = 'docs/api.md';

/** @param {string} text */
const oneLine = (text) => text.replace(/\s+/g, ' ').replace(/\( /g, '(').replace(/,? \)/g, ')').replace(/;$/, '');
/** @param {string} text */
const cell = (text) => oneLine(text).replaceAll('|', '\\|');

/**
 * One section for each name, with all its overloads.
 * @param {string} prefix
 * @param {Entry[]} members
 */
function memberSections(prefix, members) {
  return [...new Set(members.map(({ name }) => name))].map((name) => {
    const overloads = members.filter((member) => member.name === name);
    const { summary, parameters, returns } = overloads[0].doc;
    if (!summary) throw new Error(`${prefix}${name} has no doc comment`);
    const signatures = overloads.map(({ node }) => prefix + oneLine(node.getText().replace(/^export \w+ /, '')));
    const notes = parameters.map(({ name, text }) => `- \`${name}\`: ${text}`);
    if (returns) notes.push(`- Returns: ${returns}`);
    return [`### ${prefix}${name}`, ['```ts', ...signatures, '```'].join('\n'), summary, notes.join('\n')];
  });
}

/** @param {Entry[]} fields */
function fieldTable(fields) {
  const rows = fields.map(({ node, name, doc }) => {
    const type = (ts.isPropertySignature(node) && node.type?.getText()) || '';
    return `| \`${name}\` | \`${cell(type)}\` | ${cell(doc.summary)} |`;
  });
  return rows.length ? ['| Field | Type | Meaning |', '| --- | --- | --- |', ...rows].join('\n') : '';
}

/** @param {Declaration[]} declarations */
function render(declarations) {
  const modules = declarations.filter(({ kind }) => kind === 'module').sort((a, b) => (a.name < b.name ? -1 : 1));
  /** @param {string} name */
  const objectsOf = (name) => declarations.filter(({ kind, owner }) => kind === 'object' && owner === name);
  const values = declarations.filter(({ kind, name }) => kind === 'other' && /^[a-z]/.test(name));
  const shown = new Set([...modules, ...values, ...modules.flatMap(({ name }) => objectsOf(name))]);
  const types = declarations.filter((declaration) => !shown.has(declaration));
  const headings = [...modules.map(({ name }) => name), 'Matter', 'Types'];

  const blocks = [
    '<!-- Made from web/types by `make docs`. -->',
    '# API reference',
    'Each module is a member of the default export, `Matter`, and an export of its own. Lengths are in px with y down,\n' +
      'angles in radians, times in ms, and velocities per step of 1/60 s.',
    headings.map((name) => `[${name}](#${name.toLowerCase()})`).join(' · '),
    modules.map(({ name, doc, members }) => [
      `## ${name}`,
      doc.summary,
      fieldTable(objectsOf(name).flatMap((object) => object.members)),
      memberSections(`${name}.`, members),
    ]),
    '## Matter',
    memberSections('Matter.', values),
    '## Types',
    '```ts\n' +
      types
        .map(({ node }) =>
          node
            .getFullText()
            .trim()
            .replace(/^export /m, ''),
        )
        .join('\n\n') +
      '\n```',
  ];
  return blocks.flat(4).filter(Boolean).join('\n\n') + '\n';
}

const page = render(readReference());
if (!process.argv.includes('--check')) {
  replaceFile(PAGE, page);
} else if (readFileSync(PAGE, 'utf8') !== page) {
  console.error(`${PAGE} is out of date. Run: make docs`);
  process.exit(1);
}
