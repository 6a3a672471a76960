/** A running engine as bytes: its world in wasm, with a note that holds a file's JSON and what running.js adds. */
import { engineStateOf } from '../../../bridge/engine-state.js';
import { circlePoints } from '../../../bridge/shape.js';
import { isSame } from '../../../bridge/values.js';
import { WorldTwin } from '../../../bridge/world-twin.js';
import { CLT } from '../../../wasm/layouts.js';
import { exportWorld, headerOf, importWorld } from '../../../wasm/saving.js';
import { bag, codecs, list, number, table } from './format.js';
import { at, readFile } from './read.js';
import { describeRun, resumeRun } from './running.js';
import { isBag, misfit } from './values.js';
import { Writer, shapeRecord } from './write.js';

/** @typedef {import('./values.js').Bag} Bag */
/** @typedef {import('clatter').Engine} EngineType */

// The note leaves out what it can, within limits that keep a short one from standing for a vast world.
const MOST_SIDES = 64;
const LONGEST_STYLE = 400;

/**
 * A circle goes by its number of sides.
 * @param {import('../../../bridge/shape.js').Shape} shape
 */
function briefShape(shape) {
  const { outline, radius, core, internal } = shape;
  const sides = typeof outline === 'number' ? outline : outline.length / 2;
  const isCircle = radius > 0 && core.length === 2 && !internal && sides <= MOST_SIDES;
  const isStock = isCircle && (typeof outline === 'number' || isSame(outline, circlePoints(sides, radius)));
  return isStock ? { sides, circleRadius: radius } : shapeRecord(shape);
}

/**
 * Lists each render style once, as text.
 * @param {Bag[]} bodies
 */
function takeStyles(bodies) {
  /** @type {Map<string, number>} */
  const styles = new Map();
  for (const body of bodies) {
    const text = JSON.stringify(body.render);
    if (!(text?.length <= LONGEST_STYLE)) continue;
    if (!styles.has(text)) styles.set(text, styles.size);
    body.render = styles.get(text);
  }
  return [...styles.keys()];
}

/** @param {EngineType} engine */
export function toBytes(engine) {
  const caller = 'Engine.toBytes';
  const running = engineStateOf(engine).worldTwin;
  const worldTwin = running ?? new WorldTwin();
  let heldLiquids;
  try {
    const writer = new Writer(caller, engine, briefShape);
    heldLiquids = writer.heldLiquids = codecs.liquids?.lend(worldTwin.world, writer.composites.items);
    const run = describeRun(writer, worldTwin);
    const file = writer.file();
    const note = JSON.stringify({ ...file, styles: takeStyles(file.bodies), run: run(file.bodies) });
    const bytes = exportWorld(worldTwin.world, new TextEncoder().encode(note));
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

/** @param {unknown} text */
function parsed(text) {
  try {
    return JSON.parse(String(text));
  } catch (error) {
    throw new RangeError(`${CALLER}: the bytes are damaged: their note is not JSON`, { cause: error });
  }
}

/** @type {import('./format.js').Field<unknown>} */
const style = (text, place) => {
  if (typeof text === 'string' && text.length <= LONGEST_STYLE) return parsed(text);
  throw misfit(place, 'short text', text);
};

/** @type {(data: unknown) => unknown} */
function copyOf(data) {
  if (Array.isArray(data)) return data.map(copyOf);
  if (!isBag(data)) return data;
  const copy = { ...data };
  for (const key in copy) if (typeof copy[key] === 'object') copy[key] = copyOf(copy[key]);
  return copy;
}

/**
 * Puts back what `briefShape` and `takeStyles` left out.
 * @param {Bag} file
 */
function expand(file) {
  table(file.shapes, `${CALLER}: shapes`).forEach((shape, i) => {
    if (shape.sides === undefined) return;
    const sides = Math.floor(number(3, MOST_SIDES)(shape.sides, `${CALLER}: shapes[${i}].sides`));
    shape.points = circlePoints(sides, number(0, CLT.MAX_COORDINATE)(shape.circleRadius, `${CALLER}: shapes[${i}]`));
  });
  const styles = list(style)(file.styles, `${CALLER}: styles`);
  for (const body of table(file.bodies, `${CALLER}: bodies`))
    if (typeof body.render === 'number') body.render = copyOf(at(styles, body.render, `${CALLER}: a body's render`));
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
    const file = bag(parsed(new TextDecoder().decode(headerOf(bytes).note)), `${CALLER}: the note`);
    expand(file);
    return resumeRun(CALLER, file, worldTwin, count, () => readFile(CALLER, file, createEngine, worldTwin.world));
  } catch (error) {
    worldTwin.world.destroy();
    throw error;
  }
}
