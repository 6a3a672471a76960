/** A wasm module as text: written by `embed.js`, read by `web/lib/wasm/compile.js`. */
export const encoded: EncodedWasm;

export interface EncodedWasm {
  /** Bytes in the module. */
  size: number;
  /** The byte that each symbol stands for. */
  table: number[];
  /** Printable ASCII, one or two characters a byte. */
  text: string;
}
