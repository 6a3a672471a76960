// The packing of the wasm that the script build embeds.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { encode } from '../../web/build/encode.js';
import { dropUnreached, renameExports } from '../../web/build/wasm-exports.js';
import { unpack } from '../../web/lib/wasm/unpack.js';

const build = fileURLToPath(new URL('../../build', import.meta.url));
const engine = readFileSync(`${build}/engine.wasm`);
const noise = (outputLength) => createHash('shake128', { outputLength }).update('noise').digest();

const INPUTS = {
  nothing: Buffer.alloc(0),
  'one byte': Buffer.from([0xfd]),
  'every byte': Buffer.from(Array.from({ length: 256 }, (_, byte) => byte)),
  'a long run, and then a surprise': Buffer.concat([Buffer.alloc(50_000, 0xff), noise(100)]),
  'the most noise that fits': noise(240_000),
  'the engine': engine,
};

for (const [name, bytes] of Object.entries(INPUTS)) {
  test(`unpacking gives back ${name}`, () => {
    const { size, unpacker, packed } = encode(bytes, build);
    assert.ok(bytes.equals(unpack(size, unpacker, packed)));
  });
}

test('a module too large for the unpacker is refused', () => {
  assert.throws(() => encode(Buffer.alloc(240_001), build), /too large to pack/);
});

test('the engine packs at least a fifth smaller than with gzip', () => {
  const { length } = Buffer.from(encode(engine, build).packed, 'base64');
  assert.ok(length < 0.8 * gzipSync(engine, { level: 9 }).length, `${length} bytes`);
});

test('an export works under its new name, without the code of those left out', () => {
  const wasm = dropUnreached(renameExports(engine, (name) => ({ clt_alloc: 'a' })[name]));
  const env = { emscripten_notify_memory_growth() {} };
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(wasm), { env });
  assert.deepEqual(Object.keys(exports), ['a']);
  assert.ok(exports.a(8) > 0);
  assert.ok(wasm.length < engine.length / 2, `${wasm.length} bytes`);
});
