/** The add-on's wasm module (src/sprites/sprites.h), and the only code that touches its memory. */
import wasmBytes from '#sprites-wasm';
import { moduleOf } from './compile.js';
import { CLT, SPRITE } from './layouts.js';

/** @typedef {import('../p5/sprite.js').Sprite} Sprite */
/** @typedef {import('../p5/colliders.js').Collider} Collider */

export const Action = {
  overlap: CLT.SPRITE_OVERLAP,
  collide: CLT.SPRITE_COLLIDE,
  displace: CLT.SPRITE_DISPLACE,
  bounce: CLT.SPRITE_BOUNCE,
};

const env = { emscripten_notify_memory_growth: () => void (f64 = new Float64Array(memory.buffer)) };
const compiled = moduleOf(wasmBytes);
const { exports } = new WebAssembly.Instance(compiled, { env });
const memory = /** @type {WebAssembly.Memory} */ (exports.memory);
let f64 = new Float64Array(memory.buffer);

export const call = /** @type {Record<`clt_${string}`, (...args: number[]) => number>} */ (
  /** @type {unknown} */ (exports)
);

/** Byte addresses of three scratch records. They hold nothing across a call into the sketch. */
export const [FIRST, SECOND, THIRD] = [0, 1, 2].map(() => call.clt_alloc(8 * SPRITE.LENGTH));

/**
 * Fills a record with a collider at rest.
 * @param {number} address
 * @param {Collider} collider
 */
export function writeCollider(address, collider) {
  const at = address >>> 3;
  f64.fill(0, at, at + SPRITE.LENGTH);
  f64[at + SPRITE.center] = collider._x();
  f64[at + SPRITE.center + 1] = collider._y();
  f64[at + SPRITE.half] = collider._halfWidth();
  f64[at + SPRITE.half + 1] = collider._halfHeight();
  f64[at + SPRITE.shape] = collider._shape();
}

/**
 * Fills in where a sprite is and how it came there.
 * @param {number} address
 * @param {Sprite['_path']} path
 * @param {Collider} collider
 * @param {number} x
 * @param {number} y
 * @returns {boolean} Whether every value was a finite number.
 */
export function writePlace(address, path, collider, x, y) {
  const view = f64;
  const at = address >>> 3;
  const centerX = (view[at + SPRITE.center] = x + collider._offset.x);
  const centerY = (view[at + SPRITE.center + 1] = y + collider._offset.y);
  const halfWidth = (view[at + SPRITE.half] = collider._halfWidth());
  const halfHeight = (view[at + SPRITE.half + 1] = collider._halfHeight());
  view[at + SPRITE.shape] = collider._shape();
  view[at + SPRITE.shift] = x - path.x;
  view[at + SPRITE.shift + 1] = y - path.y;
  // A string among these makes the sum a string, which fails the test as well.
  return Number.isFinite(centerX + centerY + halfWidth + halfHeight);
}

/**
 * Fills in the rest of a sprite's record.
 * @param {number} address
 * @param {Sprite} sprite
 * @param {number} velocityX
 * @param {number} velocityY
 * @returns {boolean} Whether every value was a finite number.
 */
export function writeMovement(address, sprite, velocityX, velocityY) {
  const view = f64;
  const at = address >>> 3;
  const { _path: path, mass, restitution } = sprite;
  view[at + SPRITE.step] = path.stepX;
  view[at + SPRITE.step + 1] = path.stepY;
  view[at + SPRITE.travel] = path.travelX;
  view[at + SPRITE.travel + 1] = path.travelY;
  view[at + SPRITE.velocity] = velocityX;
  view[at + SPRITE.velocity + 1] = velocityY;
  view[at + SPRITE.mass] = mass;
  view[at + SPRITE.restitution] = restitution;
  view[at + SPRITE.immovable] = sprite.immovable ? 1 : 0;
  view[at + SPRITE.started] = path.started;
  return Number.isFinite(velocityX + velocityY + mass + restitution);
}

/** @param {number} address */
export function holdStill(address) {
  f64[(address >>> 3) + SPRITE.immovable] = 1;
}

/**
 * Applies a record's move to its sprite.
 * @param {number} address
 * @param {Sprite} sprite
 */
export function readMove(address, sprite) {
  const at = address >>> 3;
  const { _path: path, _position: position } = sprite;
  path.x = position.x += f64[at + SPRITE.moved];
  path.y = position.y += f64[at + SPRITE.moved + 1];
  path.stepX = f64[at + SPRITE.step];
  path.stepY = f64[at + SPRITE.step + 1];
  path.travelX = f64[at + SPRITE.travel];
  path.travelY = f64[at + SPRITE.travel + 1];
}

/**
 * @param {number} address
 * @param {Sprite} sprite
 */
export function readVelocity(address, sprite) {
  sprite._velocity.x = f64[(address >>> 3) + SPRITE.velocity];
  sprite._velocity.y = f64[(address >>> 3) + SPRITE.velocity + 1];
}

/**
 * @param {number} address
 * @returns {[number, number]}
 */
export function movedOf(address) {
  return [f64[(address >>> 3) + SPRITE.moved] + 0, f64[(address >>> 3) + SPRITE.moved + 1] + 0];
}
