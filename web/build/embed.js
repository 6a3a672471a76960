/** `node embed.js in.wasm unpacker.wasm out.js` writes a wasm module in the text form that `compile.js` reads. */
import { readFileSync } from 'node:fs';
import { compress } from 'lzma1';
import { decode } from '../lib/wasm/compile.js';
import { replaceFile } from './files.js';

const LZMA_LEVEL = 7;
const LZMA_HEADER_BYTES = 13;

const [input, unpacker, output] = process.argv.slice(2);
const wasm = readFileSync(input);
const encoded = {
  size: wasm.length,
  packed: Buffer.from(compress(wasm, LZMA_LEVEL)).toString('base64', LZMA_HEADER_BYTES),
  unpacker: readFileSync(unpacker, 'base64'),
};
if (!wasm.equals(decode(encoded))) throw new Error(`${input} does not survive encoding`);
replaceFile(output, `export const encoded = ${JSON.stringify(encoded)};\n`);
