/** The bytes of a wasm module, which esbuild's binary loader embeds in base64. */
declare const bytes: Uint8Array<ArrayBuffer>;
export default bytes;
