/**
 * `node tools/layouts.js` writes web/lib/wasm/layouts.js from the C declarations, with no need of a compiler.
 *
 * `CLT.NAME` is the constant `CLT_NAME`. `PAIR.normalX` is where `clt_pair` has `normal_x`, counted in the record's own
 * numbers, of which it has `PAIR.LENGTH`. An options record also gets its ranges and defaults, as `BODY_RANGES`.
 */
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { runInNewContext } from 'node:vm';
import { replaceFile } from './files.js';

const TABLE = 'src/records.def';
const HEADERS = ['src/clatter.h', 'src/raster/raster.h', 'src/sprites/sprites.h'];
const OUTPUT = 'web/lib/wasm/layouts.js';

/** @typedef {Record<string, number>} Numbers */

/** @param {string} name */
const camelCase = (name) => name.toLowerCase().replace(/_(.)/g, (_, letter) => letter.toUpperCase());

/** @param {string} path */
const codeOf = (path) => readFileSync(path, 'utf8').replace(/\/\/.*/g, '');

class Layouts {
  constructor() {
    /** @type {Numbers} By their names in C. */
    this.constants = { CLT_UNLIMITED: Infinity };
    /** @type {Record<string, Numbers>} */
    this.records = {};
    /** @type {Record<string, Record<string, Numbers>>} */
    this.ranges = {};
    /** @type {Numbers} */
    this.jointKinds = {};
  }

  /** @param {string} expression */
  valueOf(expression) {
    if (/(?<![\w.])\d+ \/ \d+(?![\w.])/.test(expression)) throw new Error(`${expression} divides whole numbers`);
    return Number(runInNewContext(expression, { ...this.constants }));
  }

  /**
   * @param {string} name
   * @param {string[]} declarators Such as `x` or `points[2][3]`.
   */
  addRecord(name, declarators) {
    /** @type {Numbers} */
    const offsets = {};
    let length = 0;
    for (const declarator of declarators) {
      const [field, ...sizes] = declarator.trim().replaceAll(']', '').split('[');
      offsets[camelCase(field)] = length;
      length += sizes.reduce((product, size) => product * Number(size), 1);
    }
    this.records[name.replace('clt_', '').toUpperCase()] = { ...offsets, LENGTH: length };
  }

  /** @param {string} code */
  readTable(code) {
    /** @type {string[][]} */
    let fields = [];
    for (const [, macro, list] of code.matchAll(/^CLT_(\w+)\((.*)\)\s*$/gm)) {
      const args = list.split(',').map((arg) => arg.trim());
      if (macro === 'VALUE' || macro === 'JOINT_KIND') this.constants[args[0]] = this.valueOf(args[1]);
      if (macro === 'JOINT_KIND') this.jointKinds[camelCase(args[0].replace('CLT_', ''))] = this.constants[args[0]];
      if (macro === 'INPUT' || macro === 'OUTPUT') fields = [];
      if (macro === 'FIELD' || macro === 'OPTION' || macro === 'RESULT') fields.push(args);
      const names = fields.map(([name]) => name);
      if (macro === 'OUTPUT_END') this.addRecord(args[0], names);
      if (macro !== 'INPUT_END') continue;
      this.addRecord(args[1], ['size', ...names]);
      this.ranges[args[1].replace(/clt_(\w+)_options/, '$1_ranges').toUpperCase()] = Object.fromEntries(
        fields.map(([name, ...expressions], i) => {
          const [least, greatest, usual] = expressions.map(this.valueOf, this);
          return [camelCase(name), { at: i + 1, least, greatest, usual }];
        }),
      );
    }
  }

  /** @param {string} code */
  readHeader(code) {
    for (const [, name, value] of code.matchAll(/^#define (CLT_\w+) (\d.*)/gm))
      this.constants[name] = this.valueOf(value);
    for (const [, members] of code.matchAll(/^(?:typedef )?enum (?:\w+ )?{([^}]*)}/gm)) {
      let next = 0;
      for (const [, name, value] of members.matchAll(/(CLT_\w+)(?: = ([^,]+))?/g))
        next = (this.constants[name] = value ? this.valueOf(value) : next) + 1;
    }
    for (const [, name, members] of code.matchAll(/^typedef struct (\w+) {([^}]*)}/gm)) {
      const lines = members.split(';').flatMap((line) => (line.trim() ? [line.trim().split(/ (.*)/s)] : []));
      const widths = new Set(lines.map(([type]) => (/^(float|u?int32_t)$/.test(type) ? 'word' : type)));
      if (widths.size > 1) throw new Error(`${name} must hold only doubles, or only numbers of 4 bytes`);
      this.addRecord(
        name,
        lines.flatMap(([, declarators]) => declarators.split(',')),
      );
    }
  }
}

/** @type {(value: number | object, between?: string) => string} */
const literal = (value, between = ': ') =>
  typeof value === 'number'
    ? String(value)
    : `{ ${Object.entries(value)
        .map(([key, item]) => key + between + literal(item))
        .join(', ')} }`;

/** @param {(name: string, numbers: Numbers) => string} declare Writes one set of named numbers. */
function source(declare) {
  const layouts = new Layouts();
  layouts.readTable(codeOf(TABLE));
  for (const header of HEADERS) layouts.readHeader(codeOf(header));
  const { constants, records, ranges, jointKinds } = layouts;
  const CLT = Object.fromEntries(Object.entries(constants).map(([name, value]) => [name.replace('CLT_', ''), value]));
  return [
    `// Written by tools/layouts.js from ${[TABLE, ...HEADERS].join(', ')}.`,
    ...Object.entries({ CLT, ...records }).map(([name, numbers]) => declare(name, numbers)),
    ...Object.entries({ ...ranges, JOINT_KIND_NUMBERS: jointKinds }).map(
      ([name, value]) => `export const ${name} = ${literal(value)};`,
    ),
    '',
  ].join('\n');
}

/**
 * Gives esbuild the same numbers as TypeScript enums, the one form that it always writes in place. V8 would otherwise
 * fetch each offset in every turn of a loop.
 * @type {import('esbuild').Plugin}
 */
export const inlineLayouts = {
  name: 'inline-layouts',
  setup(build) {
    build.onLoad({ filter: /wasm[\\/]layouts\.js$/ }, () => ({
      loader: 'ts',
      contents: source((name, numbers) => `export enum ${name} ${literal(numbers, ' = ')}`),
    }));
  },
};

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  replaceFile(
    OUTPUT,
    source((name, numbers) => `export const ${name} = ${literal(numbers)};`),
  );
}
