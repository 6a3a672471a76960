/** Resolves one pair of sprites through src/sprites, and keeps whichever was pushed on its side of the walls. */
import { colliderOf } from './outline.js';
import { repair } from './repair.js';
import { CLT } from '../wasm/layouts.js';
import { Action, FIRST, SECOND, THIRD } from '../wasm/sprites.js';
import { call, holdStill, readMove, readVelocity, writeMovement, writePlace } from '../wasm/sprites.js';
import { xOf, yOf } from './host.js';

/** @typedef {import('./sprite.js').Sprite} Sprite */

/** Sliding off one wall can cross another, so it is tried this often before the path is retraced. */
const SLIDES = 2;
/** Bounds the lists of a sprite that collides but is never updated. */
const MOST_FENCE_LISTS = 4096;

/**
 * @param {number} address
 * @param {Sprite} sprite
 * @param {import('./colliders.js').Collider} collider
 */
function writeSprite(address, sprite, collider) {
  const { _position: position, _velocity: velocity } = sprite;
  const isPlaced = writePlace(address, sprite._path, collider, xOf(position), yOf(position));
  return writeMovement(address, sprite, xOf(velocity), yOf(velocity)) && isPlaced;
}

/**
 * Writes a sprite to a record.
 * @param {number} address
 * @param {Sprite} sprite
 * @returns {boolean} False if it can hit nothing.
 */
export function load(address, sprite) {
  const collider = sprite._collider ?? colliderOf(sprite);
  if (!collider || sprite.removed) return false;
  if (writeSprite(address, sprite, collider)) return true;
  repair(sprite);
  return writeSprite(address, sprite, collider);
}

/**
 * Whether the sprite is a wall that holds pushed sprites back: a thin box that is fixed, or did not move.
 * @param {Sprite} sprite
 */
export function isFence(sprite) {
  const collider = sprite._collider ?? colliderOf(sprite);
  if (collider?._shape() !== CLT.SPRITE_WALL) return false;
  return Boolean(sprite.immovable) || (sprite._path.stepX === 0 && sprite._path.stepY === 0);
}

/**
 * Makes later pushes respect these walls, until the sprite's next update. The list may still grow.
 * @param {Sprite} sprite
 * @param {Sprite[]} walls
 */
export function addFences(sprite, walls) {
  if (sprite._fences.length >= MOST_FENCE_LISTS) sprite._fences.splice(0, MOST_FENCE_LISTS / 2);
  sprite._fences.push(walls);
}

/**
 * @param {number} address The pushed sprite's record.
 * @param {Sprite} sprite
 * @param {Sprite[]} walls
 * @param {number} count How many of them apply.
 * @param {number} manner
 */
function holdBehind(address, sprite, walls, count, manner) {
  let held = false;
  for (let index = 0; index < count; index++) {
    const wall = walls[index];
    if (wall !== sprite && load(THIRD, wall) && call.clt_sprite_fence(address, THIRD, manner) > 0) held = true;
  }
  return held;
}

/**
 * @param {number} address
 * @param {Sprite} sprite
 * @param {Sprite[]} walls Those of the present call, besides the sprite's own lists.
 * @param {number} count
 * @param {number} result
 */
function finishPush(address, sprite, walls, count, result) {
  for (let round = 0, held = true; held && round <= SLIDES; round++) {
    const manner = round === SLIDES ? CLT.FENCE_RETRACE : result & CLT.SPRITE_SWEPT ? CLT.FENCE_TIGHT : 0;
    held = false;
    for (const list of sprite._fences) held = holdBehind(address, sprite, list, list.length, manner) || held;
    held = holdBehind(address, sprite, walls, count, manner) || held;
  }
  readMove(address, sprite);
}

/**
 * Tests the sprite that is loaded in FIRST against a target.
 * @param {Sprite} b
 * @param {number} action
 * @param {boolean} holdsTarget
 * @returns {number} The result's bits, or 0 for a miss.
 */
export function test(b, action, holdsTarget) {
  if (!load(SECOND, b)) return 0;
  if (holdsTarget) holdStill(SECOND);
  return Math.max(0, call.clt_sprite_meet(FIRST, SECOND, action));
}

/**
 * Copies the outcome of the last `test` into the two sprites.
 * @param {Sprite} a
 * @param {Sprite} b
 * @param {number} action
 * @param {number} result
 * @param {Sprite[]} walls The walls among the targets.
 * @param {number} wallsPassed How many of them the turn has reached.
 */
export function apply(a, b, action, result, walls, wallsPassed) {
  if (result & CLT.SPRITE_MOVED_A) {
    finishPush(FIRST, a, walls, wallsPassed, result);
    a._path.rest();
  } else if (result & CLT.SPRITE_MOVED_B) {
    finishPush(SECOND, b, walls, 0, result);
    if (action === Action.bounce) b._path.rest();
  }
  if (result & CLT.SPRITE_LEFT) a.touching.left = true;
  if (result & CLT.SPRITE_RIGHT) a.touching.right = true;
  if (result & CLT.SPRITE_TOP) a.touching.top = true;
  if (result & CLT.SPRITE_BOTTOM) a.touching.bottom = true;
  if (action === Action.bounce) {
    readVelocity(FIRST, a);
    readVelocity(SECOND, b);
  }
}
