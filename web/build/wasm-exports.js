/** Renames and removes the exports of a wasm module. */
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

const HEADER_BYTES = 8;
const EXPORT_SECTION = 7;
const FEATURES = ['simd', 'bulk-memory', 'nontrapping-float-to-int', 'sign-ext'];
/** A second round of Emscripten's own passes, which merges only small functions, and not the stages of a step. */
const PASSES = [
  '-O3',
  '--converge',
  '--low-memory-unused',
  '--traps-never-happen',
  '--one-caller-inline-max-function-size=60',
];

/**
 * @param {number} value
 * @returns {number[]} In LEB128.
 */
const numberBytes = (value) => (value < 128 ? [value] : [128 | (value & 127), ...numberBytes(value >> 7)]);

/**
 * @param {Buffer} wasm
 * @param {(name: string) => string | undefined} rename Gives an export's new name, or nothing to leave it out.
 */
export function renameExports(wasm, rename) {
  let at = HEADER_BYTES;
  /** @returns {number} */
  const readNumber = () => (wasm[at] < 128 ? wasm[at++] : (wasm[at++] & 127) + 128 * readNumber());

  while (wasm[at] !== EXPORT_SECTION) {
    if (++at > wasm.length) throw new Error('The module has no exports');
    const size = readNumber();
    at += size;
  }
  const start = ++at;
  readNumber(); // the section's size
  const entries = [];
  for (let count = readNumber(); count > 0; count--) {
    const length = readNumber();
    const name = rename(wasm.toString('utf8', at, (at += length)));
    const kindAndIndex = [wasm[at++], ...numberBytes(readNumber())];
    if (name) entries.push([...numberBytes(Buffer.byteLength(name)), ...Buffer.from(name), ...kindAndIndex]);
  }
  const section = [...numberBytes(entries.length), ...entries.flat()];
  const sized = Buffer.from([...numberBytes(section.length), ...section]);
  return Buffer.concat([wasm.subarray(0, start), sized, wasm.subarray(at)]);
}

/**
 * Removes the functions that no export leads to and tidies the rest, with Emscripten's own copy of wasm-opt.
 * @param {Buffer} wasm
 */
export function dropUnreached(wasm) {
  const emConfig = (process.env.EMCC ?? 'emcc').replace(/emcc$/, 'em-config');
  const binaryen = execFileSync(emConfig, ['BINARYEN_ROOT'], { encoding: 'utf8' }).trim();
  const options = [...FEATURES.map((feature) => `--enable-${feature}`), ...PASSES];
  return execFileSync(join(binaryen, 'bin/wasm-opt'), [...options, '-', '-o', '-'], { input: wasm });
}
