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
    throw new Error(`Clatter could not compile its WebAssembly. ${remedyFor(cause, bytes)}. (${cause})`, { cause });
  }
}

/** Cloudflare Workers, which may compile only while they start. */
export const isWorkerd = () => 'WebSocketPair' in globalThis;

/**
 * @param {unknown} cause
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
function remedyFor(cause, bytes) {
  // A policy forbids compiling, but not validating. Chrome's old limit on size is a RangeError.
  if (!WebAssembly.validate(bytes) || cause instanceof RangeError)
    return 'It needs Chrome 115, Firefox 92, Safari 16.4 or later';
  return isWorkerd()
    ? "Import it statically with a compatibility date from 2025-06-01, or pass 'clatter/clatter.wasm' to Common.setWasm"
    : "If the page has a content security policy, add 'wasm-unsafe-eval' to its script-src";
}
