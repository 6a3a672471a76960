/**
 * Turns the text that the build embeds back into a wasm module.
 *
 * The text is printable ASCII, so it survives any page encoding. A common byte is one character, and a rare one is a
 * prefix and a character. Unlike in base64, equal runs of bytes stay equal runs of text, so gzip still finds them.
 */

/** The code of the character that stands for the first symbol of a page. */
export const FIRST_CODE = 32;
/** Characters from this code on are prefixes, each of which selects a further page of symbols. */
export const FIRST_PREFIX = 125;
export const PAGE_LENGTH = FIRST_PREFIX - FIRST_CODE;

/** @param {import('#engine-wasm').EncodedWasm} encoded */
export function decode({ size, table, text }) {
  const bytes = new Uint8Array(size);
  for (let from = 0, to = 0; to < size; to++) {
    let code = text.charCodeAt(from++);
    if (code >= FIRST_PREFIX) code = (code - FIRST_PREFIX + 1) * PAGE_LENGTH + text.charCodeAt(from++);
    bytes[to] = table[code - FIRST_CODE];
  }
  return bytes;
}

/**
 * Compiles synchronously, so that the library is ready when its import returns.
 * @param {import('#engine-wasm').EncodedWasm} encoded
 * @returns {WebAssembly.Module}
 */
export function compile(encoded) {
  if (typeof WebAssembly !== 'object')
    throw new Error('Clatter needs WebAssembly, which is missing or turned off here');
  try {
    return new WebAssembly.Module(decode(encoded));
  } catch (cause) {
    // A policy forbids compiling but not validating, which tells it apart from a runtime that is too old.
    const remedy = WebAssembly.validate(decode(encoded))
      ? "If the page has a content security policy, add 'wasm-unsafe-eval' to its script-src"
      : 'It needs SIMD: Chrome 91, Firefox 89, Safari 16.4 or later';
    throw new Error(`Clatter could not compile its WebAssembly. ${remedy}. (${cause})`, { cause });
  }
}
