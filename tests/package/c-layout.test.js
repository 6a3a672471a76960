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
  solver: 5,
  transfer: 5,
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
