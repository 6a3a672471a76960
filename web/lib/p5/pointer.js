/** Points and the mouse against a sprite. */
import { baseHeight, baseWidth, colliderOf } from './outline.js';
import { FIRST, call, writeCollider } from '../wasm/sprites.js';

/** @typedef {import('./sprite.js').Sprite} Sprite */
/** @typedef {Partial<Record<`onMouse${'Over' | 'Out' | 'Pressed' | 'Released'}`, unknown>>} Handlers */

/**
 * @param {Sprite} sprite
 * @param {number} x
 * @param {number} y
 */
export function containsPoint(sprite, x, y) {
  const collider = colliderOf(sprite);
  if (!collider) return false;
  writeCollider(FIRST, collider);
  return call.clt_sprite_contains(FIRST, x, y) > 0;
}

/**
 * Undoes the drawing's transform to find the frame's pixel under a world point.
 * @param {Sprite} sprite
 * @param {number} x
 * @param {number} y
 */
export function isOpaqueAt(sprite, x, y) {
  const { animation, position, scale, rotation } = sprite;
  if (!animation) return false;
  const turnedX = (x - position.x) / (scale * sprite._mirrorX);
  const turnedY = (y - position.y) / (scale * sprite._mirrorY);
  const cos = call.clt_sprite_cos(rotation);
  const sin = call.clt_sprite_sin(rotation);
  const column = Math.floor(turnedX * cos + turnedY * sin - animation.offX + baseWidth(sprite) / 2);
  const row = Math.floor(turnedY * cos - turnedX * sin - animation.offY + baseHeight(sprite) / 2);
  const inside = column >= 0 && row >= 0 && column < baseWidth(sprite) && row < baseHeight(sprite);
  return inside && animation._alphaAt(column, row) === 255;
}

/** @param {Sprite} sprite */
export function isUnderMouse(sprite) {
  const pointer = sprite._drawnWithCamera ? sprite._stage.camera : sprite._stage.sketch;
  return containsPoint(sprite, pointer.mouseX, pointer.mouseY);
}

/**
 * @param {Sprite} sprite
 * @param {unknown} handler
 */
function fire(sprite, handler) {
  if (typeof handler === 'function' && !sprite.removed) handler.call(sprite, sprite);
}

/**
 * Refreshes the sprite's mouse flags and calls its handlers.
 * @param {Sprite & Handlers} sprite
 */
export function trackMouse(sprite) {
  sprite.mouseActive ||=
    typeof sprite.onMouseOver === 'function' ||
    typeof sprite.onMouseOut === 'function' ||
    typeof sprite.onMousePressed === 'function' ||
    typeof sprite.onMouseReleased === 'function';
  if (!sprite.mouseActive) return;

  const { mouseIsOver: wasOver, mouseIsPressed: wasPressed } = sprite;
  const held = sprite._stage.input.anyButtonHeld();
  const over = (sprite.mouseIsOver = isUnderMouse(sprite));
  const pressed = (sprite.mouseIsPressed = over && held);
  if (over && !wasOver) fire(sprite, sprite.onMouseOver);
  if (wasOver && !over) fire(sprite, sprite.onMouseOut);
  if (pressed && !wasPressed) fire(sprite, sprite.onMousePressed);
  if (wasPressed && !held) fire(sprite, sprite.onMouseReleased);
}
