/** A running engine as bytes: its world in wasm, with a note that holds a file's JSON and what running.js adds. */
import { engineStateOf } from '../../../bridge/engine-state.js';
import { WorldTwin } from '../../../bridge/world-twin.js';
import { CLT } from '../../../wasm/layouts.js';
import { exportWorld, headerOf, importWorld } from '../../../wasm/saving.js';
import { codecs } from './format.js';
import { readNote, writeNote } from './note.js';
import { readFile } from './read.js';
import { ImportedBodies, describeRun, resumeRun } from './running.js';
import { misfit } from './values.js';
import { Writer } from './write.js';

/** @typedef {import('clatter').Engine} EngineType */

/** What a body of a pile takes in wasm, and some more. */
const BODY_BYTES = 700;
/** A tile takes far less, and wasm memory never shrinks, so a larger world is measured instead. */
const MOST_GUESSED = 2e6;

/** @param {EngineType} engine */
export function toBytes(engine) {
  const caller = 'Engine.toBytes';
  const running = engineStateOf(engine).worldTwin;
  const worldTwin = running ?? new WorldTwin();
  let heldLiquids;
  try {
    const writer = new Writer(caller, engine, 0);
    heldLiquids = writer.heldLiquids = codecs.liquids?.lend(worldTwin.world, writer.composites.items);
    const run = describeRun(writer, worldTwin);
    const note = writeNote({ ...writer.file(), ...run });
    const bytes = exportWorld(worldTwin.world, note, Math.min(BODY_BYTES * run.handles.length, MOST_GUESSED));
    if (bytes) return bytes;
    throw new RangeError(`${caller}: the world is too large; it may take ${CLT.MAX_BYTES} bytes at most`);
  } finally {
    heldLiquids?.release();
    if (!running) worldTwin.world.destroy();
  }
}

const CALLER = 'Engine.fromBytes';

/**
 * @param {number} status
 * @param {Uint8Array} bytes
 */
function refusal(status, bytes) {
  const { version, size } = headerOf(bytes);
  const named = (/** @type {number} */ code) => [code / 1e6, (code / 1e3) % 1e3, code % 1e3].map(Math.trunc).join('.');
  const most = size > 0 && size < Math.min(bytes.length, CLT.MAX_BYTES) ? size : CLT.MAX_BYTES;
  const reasons = {
    [CLT.NOT_BYTES]: 'are not from Engine.toBytes, or are damaged at their start',
    [CLT.OTHER_VERSION]: `are from another version or build of Clatter (${named(version)}; this is ${named(CLT.VERSION)})`,
    [CLT.TRUNCATED]: `are truncated: there are ${bytes.length}${size > bytes.length ? ` of ${size}` : ''}`,
    [CLT.DAMAGED]: 'are damaged: their checksum is wrong',
    [CLT.OVER_LIMIT]: `are too large: ${bytes.length > most ? `${bytes.length}, of ${most} at most` : 'they hold too much'}`,
    [CLT.OUT_OF_MEMORY]: 'are too large for the memory that is left',
  };
  return new RangeError(
    `${CALLER}: the bytes ${reasons[status] ?? 'are damaged: they hold an invalid index or number'}`,
  );
}

/**
 * @param {unknown} given
 * @param {import('./read.js').CreateEngine} createEngine
 */
export function fromBytes(given, createEngine) {
  const kind = Object.prototype.toString.call(given);
  if (/Blob]$|File]$/.test(kind))
    throw new TypeError(`${CALLER}: bytes is a Blob; await its arrayBuffer(), or set the socket's binaryType`);
  if (!/ArrayBuffer]$/.test(kind) && !ArrayBuffer.isView(given))
    throw misfit(`${CALLER}: bytes`, 'a Uint8Array or an ArrayBuffer', given);
  const { buffer = given, byteOffset = 0, byteLength } = Object(given);
  const bytes = byteLength ? new Uint8Array(buffer, byteOffset, byteLength) : new Uint8Array();
  const worldTwin = new WorldTwin(bytes.length);
  try {
    const count = importWorld(worldTwin.world, bytes);
    if (count < 0) throw refusal(count, bytes);
    const file = readNote(headerOf(bytes).note, CALLER);
    const imported = new ImportedBodies(CALLER, file, worldTwin.world, count);
    return resumeRun(CALLER, file, worldTwin, imported.handles, readFile(CALLER, file, createEngine, imported));
  } catch (error) {
    worldTwin.world.destroy();
    throw error;
  }
}
