// The C folders import one way, and only through each other's headers.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { test } from 'node:test';

const src = new URL('../../src/', import.meta.url);

/** A folder may import those of lower rank. */
const RANKS = {
  base: 0,
  geometry: 1,
  raster: 1,
  sprites: 1,
  collision: 2,
  world: 3,
  contacts: 4,
  joints: 4,
  queries: 5,
  solver: 5,
  transfer: 5,
  character: 6,
  liquid: 6,
  matter: 6,
  '.': 7,
};
/** The public surface, which any file may use, and its parts. */
const SURFACE = ['clatter.h', 'records.def', 'base/api.h'];

const files = readdirSync(src, { recursive: true }).filter((file) => /\.[ch]$/.test(file));
const textOf = (file) => readFileSync(new URL(file, src), 'utf8');

test('a folder includes only the headers of the folders below it', () => {
  const crossings = files
    .flatMap((file) => [...textOf(file).matchAll(/#include "(.*)"/g)].map(([, header]) => [file, header]))
    .filter(([file, header]) => dirname(file) !== dirname(header) && !SURFACE.includes(header));
  assert.ok(crossings.length > 10);
  for (const [file, header] of crossings) {
    const folder = dirname(header);
    assert.ok(RANKS[folder] < RANKS[dirname(file)], `${file} includes ${header}`);
    if (!header.endsWith('.def')) assert.equal(header, `${folder}/${folder}.h`, `${file} includes ${header}`);
  }
});

const withoutComments = (text) => text.replace(/\/\/.*/g, '');

/** The names of a record's fields, those in its unions too. A plain number has one, with no name. */
function fieldsOf(type) {
  const headers = withoutComments(files.map(textOf).join('\n'));
  const [, results] = new RegExp(`OUTPUT\\(${type}\\)(.*?)OUTPUT_END`, 's').exec(textOf('records.def')) ?? [];
  if (results) return [...results.matchAll(/RESULT\((\w+)/g)].map(([, name]) => `.${name}`);
  const [, members] = new RegExp(`typedef struct ${type} {(.*?)} ${type};`, 's').exec(headers) ?? [];
  return members ? [...members.matchAll(/(\w+)(?:\[\w+])*(?: : \d+)?[,;]/g)].map(([, name]) => `.${name}`) : [''];
}

test('every field of a lasting record has a rule for loading it from bytes', () => {
  const world = withoutComments(textOf('world/world.h'));
  const ITEMS = { clt_ints: 'int', clt_floats: 'float', clt_tree: 'clt_node', clt_pair_set: 'clt_pair_entry' };
  const arrays = [...textOf('world/arrays.def').matchAll(/^CLT_LASTING\((?:\w+\.)?(\w+)/gm)].map(([, array]) => {
    const [, item, kind] = new RegExp(`(?:CLT_ARRAY\\((\\w+)\\)|(clt_\\w+)) (?:\\w+, )*${array}[,;]`).exec(world);
    return [array, item ?? ITEMS[kind]];
  });
  const wanted = [['head', 'clt_world_header'], ...arrays].flatMap(([array, type]) =>
    fieldsOf(type).map((field) => `${array}, ${field}`),
  );
  const ruled = [...textOf('transfer/fields.def').matchAll(/^[A-Z]+\((\w+, (?:\.\w+)?)/gm)].map(([, field]) => field);
  assert.ok(wanted.length > 100);
  assert.deepEqual(
    wanted.filter((field) => !ruled.includes(field)),
    [],
  );
});
