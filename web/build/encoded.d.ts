/** A wasm module as text: written by `embed.js`, read by `web/lib/wasm/compile.js`. */
export const encoded: EncodedWasm;

export interface EncodedWasm {
  /** Bytes in the module. */
  size: number;
  /** How many of them are the numbers of local variables, which are packed first. */
  locals: number;
  /** The small module that decompresses it (`src/unpack`), in base64. */
  unpacker: string;
  /** The module, compressed, in base64. */
  packed: string;
}
