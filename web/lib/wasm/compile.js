/** Compiles the wasm that the build embeds. */

/**
 * A plain loop is several times faster than `Uint8Array.from`.
 * @param {string} text One character for each byte.
 */
export function bytesOf(text) {
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/**
 * Compiles synchronously, so that the library is ready when its import returns.
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function moduleOf(bytes) {
  if (typeof WebAssembly !== 'object')
    throw new Error('Clatter needs WebAssembly, which is missing or turned off here');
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
