/** Packs a wasm module into the text form that `unpack.js` reads. */
import { readFileSync } from 'node:fs';
import { unpack } from '../lib/wasm/unpack.js';
import { renameExports } from './wasm-exports.js';

/** @typedef {{ memory: WebAssembly.Memory, clt_space(): number, clt_pack(size: number): number }} Packer */

/** A module and its stream must fit in MAX_BYTES of `src/unpack/model.h` together. */
const MAX_MODULE_BYTES = 240_000;

/**
 * Reads a module without the exports that Emscripten adds.
 * @param {string} path
 */
function readModule(path) {
  return renameExports(readFileSync(path), (name) => (name === 'memory' || name.startsWith('clt_') ? name : undefined));
}

/**
 * @param {Buffer} wasm
 * @param {string} folder Holds `packer.wasm` and `unpacker.wasm`.
 */
export function encode(wasm, folder) {
  if (wasm.length > MAX_MODULE_BYTES) throw new RangeError(`A module of ${wasm.length} bytes is too large to pack`);
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(`${folder}/packer.wasm`)));
  const { memory, clt_space, clt_pack } = /** @type {Packer} */ (exports);
  const space = Buffer.from(memory.buffer, clt_space());
  space.set(wasm);
  const encoded = {
    size: wasm.length,
    unpacker: readModule(`${folder}/unpacker.wasm`).toString('hex'),
    packed: space.subarray(0, clt_pack(wasm.length)).reverse().toString('base64'),
  };
  if (!wasm.equals(unpack(encoded.size, encoded.unpacker, encoded.packed)))
    throw new Error('The wasm does not survive packing');
  return encoded;
}
