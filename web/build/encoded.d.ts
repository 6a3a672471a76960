/** A wasm module as text: written by `encode.js`, read by `web/lib/wasm/compile.js`. */
export const encoded: EncodedWasm;

export interface EncodedWasm {
  /** Bytes in the module. */
  size: number;
  /** The small module that decompresses it (`src/unpack`), in hexadecimal, where gzip can see its repeats. */
  unpacker: string;
  /** The module, compressed, in base64. */
  packed: string;
}
