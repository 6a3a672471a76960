/** A sprite's movement through one frame. */
import { call } from '../wasm/sprites.js';

/** @typedef {import('./sprite.js').Sprite} Sprite */

/** What the sweep needs to know of a sprite's frame. See clt_sprite for `step` and `travel`. */
export class Path {
  /**
   * @param {number} x
   * @param {number} y
   */
  constructor(x, y) {
    /** Where the library last left the sprite; any difference from `position` is the sketch's doing. */
    this.x = x;
    this.y = y;
    /** The next update's `previousPosition`. */
    this.restX = x;
    this.restY = y;
    this.stepX = this.stepY = this.travelX = this.travelY = 0;
    /** 0 until the first update, then 1. */
    this.started = 0;
  }

  rest() {
    this.restX = this.x;
    this.restY = this.y;
  }
}

/**
 * Starts a new frame's path, which ends at the sprite's position.
 * @param {Sprite} sprite
 * @param {number} stepX
 * @param {number} stepY
 */
export function beginPath(sprite, stepX, stepY) {
  const path = sprite._path;
  path.stepX = path.travelX = stepX;
  path.stepY = path.travelY = stepY;
  if (sprite._fences.length > 0) sprite._fences = [];
}

/**
 * @param {Sprite} sprite
 * @param {number} speed
 * @param {number} degrees
 */
export function aim(sprite, speed, degrees) {
  sprite._velocity.x = speed * call.clt_sprite_cos(degrees) + 0;
  sprite._velocity.y = speed * call.clt_sprite_sin(degrees) + 0;
}

/**
 * Applies friction, the speed cap, rotation and velocity.
 * @param {Sprite} sprite
 */
export function advance(sprite) {
  const { _path: path, _position: position, _velocity: velocity } = sprite;
  sprite.previousPosition.x = path.restX;
  sprite.previousPosition.y = path.restY;

  velocity.x *= 1 - sprite.friction;
  velocity.y *= 1 - sprite.friction;
  if (sprite.maxSpeed >= 0) sprite.limitSpeed(sprite.maxSpeed);

  if (sprite.rotateToDirection && sprite.getSpeed() > 0) sprite._rotation = sprite.getDirection();
  if (sprite.rotationSpeed !== 0) sprite.rotation += sprite.rotationSpeed;

  position.x += velocity.x;
  position.y += velocity.y;
  sprite.deltaX = position.x - path.restX;
  sprite.deltaY = position.y - path.restY;
  // A sum that overflowed must not become the last good position.
  if (!Number.isFinite(sprite.deltaX + sprite.deltaY)) return;
  path.x = position.x;
  path.y = position.y;
  path.started = 1;
  path.rest();
  beginPath(sprite, velocity.x, velocity.y);
}
