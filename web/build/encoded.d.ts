/** A wasm module as text: written by `embed.js`, read by `web/lib/wasm/compile.js`. */
export const encoded: EncodedWasm;

export interface EncodedWasm {
  /** Bytes in the module. */
  size: number;
  /** The module, compressed, in base64. */
  packed: string;
  /** The small module that decompresses it (`src/unpack`), in base64. */
  unpacker: string;
}
