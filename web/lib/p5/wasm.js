/** The add-on's wasm module (src/sprites/sprites.h), and the only code that touches its memory. */
import wasmBytes from '#sprites-wasm';
import { moduleOf } from '../wasm/compile.js';
import { xOf, yOf } from './host.js';

/** @typedef {import('./sprite.js').Sprite} Sprite */
/** @typedef {import('./colliders.js').Collider} Collider */

export const Action = { overlap: 0, collide: 1, displace: 2, bounce: 3 };
export const Shape = { box: 0, circle: 1, wall: 2 };
export const Result = { left: 2, right: 4, top: 8, bottom: 16, movedA: 32, movedB: 64, swept: 128 };
export const Fence = { tight: 1, retrace: 2 };

// Offsets into a clt_sprite, in doubles.
const CENTER = 0;
const HALF = 2;
const SHAPE = 4;
const STEP = 5;
const TRAVEL = 7;
const SHIFT = 9;
const VELOCITY = 11;
const MASS = 13;
const RESTITUTION = 14;
const IMMOVABLE = 15;
const STARTED = 16;
const MOVED = 17;
const RECORD_LENGTH = 19;

const env = { emscripten_notify_memory_growth: () => void (f64 = new Float64Array(memory.buffer)) };
const compiled = moduleOf(wasmBytes);
const { exports } = new WebAssembly.Instance(compiled, { env });
const memory = /** @type {WebAssembly.Memory} */ (exports.memory);
let f64 = new Float64Array(memory.buffer);

export const call = /** @type {Record<`clt_${string}`, (...args: number[]) => number>} */ (
  /** @type {unknown} */ (exports)
);

/** Byte addresses of three scratch records. They hold nothing across a call into the sketch. */
export const [FIRST, SECOND, THIRD] = [0, 1, 2].map(() => call.clt_alloc(8 * RECORD_LENGTH));

/**
 * Fills a record with a collider at rest.
 * @param {number} address
 * @param {Collider} collider
 */
export function writeCollider(address, collider) {
  const at = address >>> 3;
  f64.fill(0, at, at + RECORD_LENGTH);
  f64[at + CENTER] = collider._x();
  f64[at + CENTER + 1] = collider._y();
  f64[at + HALF] = collider._halfWidth();
  f64[at + HALF + 1] = collider._halfHeight();
  f64[at + SHAPE] = collider._shape();
}

/**
 * Fills a record with a sprite.
 * @param {number} address
 * @param {Sprite} sprite
 * @param {Collider} collider
 * @returns {boolean} Whether every value was a finite number.
 */
export function writeSprite(address, sprite, collider) {
  const view = f64;
  const at = address >>> 3;
  const path = sprite._path;
  const x = xOf(sprite._position);
  const y = yOf(sprite._position);
  const centerX = x + collider._offset.x;
  const centerY = y + collider._offset.y;
  const halfWidth = collider._halfWidth();
  const halfHeight = collider._halfHeight();
  const velocityX = xOf(sprite._velocity);
  const velocityY = yOf(sprite._velocity);
  const { mass, restitution } = sprite;
  view[at + CENTER] = centerX;
  view[at + CENTER + 1] = centerY;
  view[at + HALF] = halfWidth;
  view[at + HALF + 1] = halfHeight;
  view[at + SHAPE] = collider._shape();
  view[at + STEP] = path.stepX;
  view[at + STEP + 1] = path.stepY;
  view[at + TRAVEL] = path.travelX;
  view[at + TRAVEL + 1] = path.travelY;
  view[at + SHIFT] = x - path.x;
  view[at + SHIFT + 1] = y - path.y;
  view[at + VELOCITY] = velocityX;
  view[at + VELOCITY + 1] = velocityY;
  view[at + MASS] = mass;
  view[at + RESTITUTION] = restitution;
  view[at + IMMOVABLE] = sprite.immovable ? 1 : 0;
  view[at + STARTED] = path.started;
  // A string among these makes the sum a string, which fails the test as well.
  return Number.isFinite(centerX + centerY + halfWidth + halfHeight + velocityX + velocityY + mass + restitution);
}

/** @param {number} address */
export function holdStill(address) {
  f64[(address >>> 3) + IMMOVABLE] = 1;
}

/**
 * Applies a record's move to its sprite.
 * @param {number} address
 * @param {Sprite} sprite
 */
export function readMove(address, sprite) {
  const at = address >>> 3;
  const { _path: path, _position: position } = sprite;
  path.x = position.x += f64[at + MOVED];
  path.y = position.y += f64[at + MOVED + 1];
  path.stepX = f64[at + STEP];
  path.stepY = f64[at + STEP + 1];
  path.travelX = f64[at + TRAVEL];
  path.travelY = f64[at + TRAVEL + 1];
}

/**
 * @param {number} address
 * @param {Sprite} sprite
 */
export function readVelocity(address, sprite) {
  sprite._velocity.x = f64[(address >>> 3) + VELOCITY];
  sprite._velocity.y = f64[(address >>> 3) + VELOCITY + 1];
}

/**
 * @param {number} address
 * @returns {[number, number]}
 */
export function movedOf(address) {
  return [f64[(address >>> 3) + MOVED] + 0, f64[(address >>> 3) + MOVED + 1] + 0];
}
