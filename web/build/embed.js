/** `node embed.js in.wasm unpacker.wasm out.js` writes a wasm module in the text form that `compile.js` reads. */
import { readFileSync } from 'node:fs';
import { compress } from 'lzma1';
import { decode } from '../lib/wasm/compile.js';

import { replaceFile } from './files.js';

const LZMA_LEVEL = 7;
const LZMA_HEADER_BYTES = 13;

/**
 * Wasm packs smaller with the numbers of its local variables apart from the rest, which then repeats more.
 * `put_back_locals` in `src/unpack` undoes this.
 * @param {Uint8Array} bytes
 */
function sortOutLocals(bytes) {
  /** @type {number[][]} */
  const [locals, rest] = [[], []];
  let operands = 0; // -1 for a local
  for (const byte of bytes) {
    (operands < 0 ? locals : rest).push(byte);
    if (operands) operands = operands < 0 ? 0 : operands - Number(byte < 128);
    else if (byte >= 0x20 && byte <= 0x22) operands = -1;
    else if (byte >= 0x28 && byte < 0x3f) operands = 2;
    else operands = Number([0x02, 0x03, 0x04, 0x0c, 0x0d, 0x10, 0x41, 0xfd].includes(byte));
  }
  return [locals, rest];
}

const [input, unpacker, output] = process.argv.slice(2);
const wasm = readFileSync(input);
const [locals, rest] = sortOutLocals(wasm);
const encoded = {
  size: wasm.length,
  locals: locals.length,
  unpacker: readFileSync(unpacker, 'base64'),
  packed: Buffer.from(compress(Uint8Array.from([...locals, ...rest]), LZMA_LEVEL)).toString(
    'base64',
    LZMA_HEADER_BYTES,
  ),
};
if (!wasm.equals(decode(encoded))) throw new Error(`${input} does not survive encoding`);
replaceFile(output, `export const encoded = ${JSON.stringify(encoded)};\n`);
