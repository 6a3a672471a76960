/** `node embed.js in.wasm out.js` writes a wasm module in the text form that `compile.js` reads. */
import { readFileSync } from 'node:fs';
import { decode, FIRST_CODE, FIRST_PREFIX, PAGE_LENGTH } from '../lib/wasm/compile.js';
import { replaceFile } from './files.js';

/** These would need escaping in a string, or could close an inline script. */
const AVOIDED = '"\\<';

/** @param {Uint8Array} bytes */
function encode(bytes) {
  const counts = new Uint32Array(256);
  for (const byte of bytes) counts[byte]++;
  const commonFirst = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);

  /** @type {number[]} */
  const table = [];
  /** @type {string[]} */
  const spellings = [];
  const nextCharacter = () => String.fromCharCode(FIRST_CODE + (table.length % PAGE_LENGTH));
  for (const byte of commonFirst) {
    while (AVOIDED.includes(nextCharacter())) table.push(0);
    const page = Math.floor(table.length / PAGE_LENGTH);
    spellings[byte] = (page ? String.fromCharCode(FIRST_PREFIX + page - 1) : '') + nextCharacter();
    table.push(byte);
  }
  return { size: bytes.length, table, text: Array.from(bytes, (byte) => spellings[byte]).join('') };
}

const [input, output] = process.argv.slice(2);
const wasm = readFileSync(input);
const encoded = encode(wasm);
if (!wasm.equals(decode(encoded))) throw new Error(`${input} does not survive encoding`);
replaceFile(output, `export const encoded = ${JSON.stringify(encoded)};\n`);
