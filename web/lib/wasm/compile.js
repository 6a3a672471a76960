/** Turns the text that the build embeds back into a wasm module. */

/** @typedef {import('#engine-wasm').EncodedWasm} EncodedWasm */
/** @typedef {{ memory: WebAssembly.Memory, clt_unpack_space(): number, clt_unpack(size: number, locals: number): void }} Unpacker */

/** @param {string} base64 */
function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {string} remedy What to tell the user if it fails.
 */
function moduleOf(bytes, remedy) {
  try {
    return new WebAssembly.Module(bytes);
  } catch (cause) {
    throw new Error(`Clatter could not compile its WebAssembly. ${remedy}. (${cause})`, { cause });
  }
}

/** @param {EncodedWasm} encoded */
export function decode({ size, locals, unpacker, packed }) {
  // Every runtime that has wasm can compile the unpacker, unless it is forbidden to.
  const remedy = "If the page has a content security policy, add 'wasm-unsafe-eval' to its script-src";
  const { exports } = new WebAssembly.Instance(moduleOf(bytesOf(unpacker), remedy));
  const { memory, clt_unpack_space, clt_unpack } = /** @type {Unpacker} */ (exports);
  const space = new Uint8Array(memory.buffer, clt_unpack_space());
  space.set(bytesOf(packed), size);
  clt_unpack(size, locals);
  return space.subarray(size, 2 * size);
}

/**
 * Compiles synchronously, so that the library is ready when its import returns.
 * @param {EncodedWasm} encoded
 */
export function compile(encoded) {
  if (typeof WebAssembly !== 'object')
    throw new Error('Clatter needs WebAssembly, which is missing or turned off here');
  return moduleOf(decode(encoded), 'It needs SIMD: Chrome 91, Firefox 89, Safari 16.4 or later');
}
