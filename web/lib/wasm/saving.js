/** Copies a world in wasm out as bytes for another process, and reads such bytes. */
import { BODY_MOTION, BODY_STATE, BYTES_HEADER, CLT } from './layouts.js';
import { checked } from './world.js';

/** @typedef {import('./world.js').WasmWorld} WasmWorld */

const WORD = Int32Array.BYTES_PER_ELEMENT;
const HEADER_BYTES = WORD * BYTES_HEADER.LENGTH;

/**
 * Lends a block of wasm memory. Scratch would keep that much for ever.
 * @template T
 * @param {WasmWorld} world
 * @param {number} size
 * @param {(address: number) => T} use
 */
export function withBlock({ call }, size, use) {
  const address = checked(call.clt_alloc(size) || CLT.OUT_OF_MEMORY);
  try {
    return use(address);
  } finally {
    call.clt_free(address);
  }
}

/**
 * @param {WasmWorld} world
 * @param {Uint8Array} note
 * @param {number} expected A guess at the bytes that the world takes. If it is too low, the work is done twice.
 * @returns {Uint8Array | null} Null if they would be too many.
 */
export function exportWorld(world, note, expected) {
  const { call, heap, address } = world;
  if (note.length > CLT.MAX_BYTES) return null;
  return withBlock(world, note.length, (noteAt) => {
    heap.u8.set(note, noteAt);
    let size = note.length + expected;
    for (;;) {
      const room = size;
      const bytes = withBlock(world, room, (at) => {
        size = call.clt_world_export(address, noteAt, note.length, at, room);
        return size > 0 && size <= room ? heap.u8.slice(at, at + size) : null;
      });
      if (bytes || size === CLT.OVER_LIMIT) return bytes;
      checked(size);
    }
  });
}

/**
 * Gives the number of bodies, or a negative status.
 * @param {WasmWorld} world
 * @param {Uint8Array} bytes
 */
export function importWorld(world, bytes) {
  /** @param {Uint8Array} given */
  const attempt = (given) =>
    withBlock(world, given.length, (at) => {
      world.heap.u8.set(given, at);
      return world.call.clt_world_import(world.address, at, given.length);
    });
  // What its header alone gives away is refused before anything large is copied.
  const status = attempt(bytes.subarray(0, HEADER_BYTES));
  if (status !== CLT.TRUNCATED || bytes.length < HEADER_BYTES) return status;
  const { size } = headerOf(bytes);
  if (bytes.length < size) return CLT.TRUNCATED;
  return bytes.length > Math.min(size, CLT.MAX_BYTES) ? CLT.OVER_LIMIT : attempt(bytes);
}

/**
 * What the start of some bytes claims. A field that is missing is 0.
 * @param {Uint8Array} bytes
 */
export function headerOf(bytes) {
  const words = new Int32Array(BYTES_HEADER.LENGTH);
  new Uint8Array(words.buffer).set(bytes.subarray(0, HEADER_BYTES));
  const note = bytes.subarray(HEADER_BYTES, HEADER_BYTES + words[BYTES_HEADER.noteSize]);
  return { version: words[BYTES_HEADER.version], size: words[BYTES_HEADER.size], note };
}

/**
 * Copies out a body's `clt_body_motion`, and says whether the handle was good.
 * @param {WasmWorld} world
 * @param {number} handle
 * @param {Float64Array} motions
 * @param {number} to
 */
export function readMotion({ call, heap, address }, handle, motions, to) {
  const at = heap.scratch(BODY_STATE.LENGTH);
  if (call.clt_body_read(address, handle, 8 * at)) return false;
  for (let i = 0; i < BODY_MOTION.LENGTH; i++) motions[to + i] = heap.f64[at + i];
  return true;
}
