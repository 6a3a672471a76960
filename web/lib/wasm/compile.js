/** Turns the text that the build embeds back into a wasm module. */

/** @typedef {import('#engine-wasm').EncodedWasm} EncodedWasm */
/** @typedef {{ memory: WebAssembly.Memory, clt_space(): number, clt_unpack(size: number): void }} Unpacker */

/** @param {string} base64 */
function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
function moduleOf(bytes) {
  try {
    return new WebAssembly.Module(bytes);
  } catch (cause) {
    // A policy forbids compiling, but not validating.
    const remedy = WebAssembly.validate(bytes)
      ? "If the page has a content security policy, add 'wasm-unsafe-eval' to its script-src"
      : 'It needs SIMD: Chrome 91, Firefox 89, Safari 16.4 or later';
    throw new Error(`Clatter could not compile its WebAssembly. ${remedy}. (${cause})`, { cause });
  }
}

/** @param {EncodedWasm} encoded */
export function decode({ size, unpacker, packed }) {
  const code = new Uint8Array(unpacker.length / 2).map((_, i) => parseInt(unpacker.slice(2 * i, 2 * i + 2), 16));
  const { exports } = new WebAssembly.Instance(moduleOf(code));
  const { memory, clt_space, clt_unpack } = /** @type {Unpacker} */ (exports);
  const space = new Uint8Array(memory.buffer, clt_space());
  space.set(bytesOf(packed), size);
  clt_unpack(size);
  return space.subarray(0, size);
}

/**
 * Compiles synchronously, so that the library is ready when its import returns.
 * @param {EncodedWasm} encoded
 */
export function compile(encoded) {
  if (typeof WebAssembly !== 'object')
    throw new Error('Clatter needs WebAssembly, which is missing or turned off here');
  return moduleOf(decode(encoded));
}
