/** Gives a wasm module that the build has embedded: see `embed.js`, and for the script build `bundle.js`. */
export function wasmBytes(): Uint8Array<ArrayBuffer>;
