/** Unpacks the script build's wasm, with the small module of `src/unpack`. */
import { bytesOf, moduleOf } from './compile.js';

/** @typedef {{ memory: WebAssembly.Memory, clt_space(): number, clt_unpack(size: number): void }} Unpacker */

/**
 * @param {number} size Bytes in the module.
 * @param {string} unpacker In hexadecimal, where gzip can see its repeats.
 * @param {string} packed In base64.
 */
export function unpack(size, unpacker, packed) {
  const code = new Uint8Array(unpacker.length / 2).map((_, i) => parseInt(unpacker.slice(2 * i, 2 * i + 2), 16));
  const compiled = moduleOf(code);
  const { exports } = new WebAssembly.Instance(compiled);
  const { memory, clt_space, clt_unpack } = /** @type {Unpacker} */ (exports);
  const space = new Uint8Array(memory.buffer, clt_space());
  space.set(bytesOf(packed), size);
  clt_unpack(size);
  return space.subarray(0, size);
}
