/** Packs a wasm module into the text form that `compile.js` reads. */
import { readFileSync } from 'node:fs';
import { decode } from '../lib/wasm/compile.js';
import { renameExports } from './wasm-exports.js';

/** @typedef {{ memory: WebAssembly.Memory, clt_space(): number, clt_pack(size: number): number }} Packer */

/** A module and its stream must fit in MAX_BYTES of `src/unpack/model.h` together. */
const MAX_MODULE_BYTES = 240_000;

/**
 * Reads a module without the exports that Emscripten adds.
 * @param {string} path
 */
export function readModule(path) {
  return renameExports(readFileSync(path), (name) => (name === 'memory' || name.startsWith('clt_') ? name : undefined));
}

/**
 * @param {Buffer} wasm
 * @param {string} stem The tools are `stem-packer.wasm` and `stem-unpacker.wasm`.
 * @returns {import('./encoded.js').EncodedWasm}
 */
export function encode(wasm, stem) {
  if (wasm.length > MAX_MODULE_BYTES) throw new RangeError(`A module of ${wasm.length} bytes is too large to pack`);
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(`${stem}-packer.wasm`)));
  const { memory, clt_space, clt_pack } = /** @type {Packer} */ (exports);
  const space = Buffer.from(memory.buffer, clt_space());
  space.set(wasm);
  const encoded = {
    size: wasm.length,
    unpacker: readModule(`${stem}-unpacker.wasm`).toString('hex'),
    packed: space.subarray(0, clt_pack(wasm.length)).reverse().toString('base64'),
  };
  if (!wasm.equals(decode(encoded))) throw new Error(`${stem}.wasm does not survive encoding`);
  return encoded;
}
