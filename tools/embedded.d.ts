/** The bytes of a wasm module, which bundle.js embeds and site.js fetches. */
declare const bytes: Uint8Array<ArrayBuffer>;
export default bytes;
