/** Keeps a sprite's size and collider in step with its pictures, scale and rotation. */
import { show } from '../api/internal/check.js';
import { AABB, CircleCollider } from './colliders.js';
import { noteChange } from './journal.js';
import { misuse, numberOr, warn } from './messages.js';
import { inspect } from './repair.js';

/** @typedef {import('./sprite.js').Sprite} Sprite */
/** @typedef {import('./colliders.js').Collider} Collider */

/**
 * The size before scale: the current frame's, or a plain sprite's own.
 * @param {Sprite} sprite
 */
export const baseWidth = (sprite) => (sprite.animation ? sprite.animation.getWidth() : sprite.width);

/** @param {Sprite} sprite */
export const baseHeight = (sprite) => (sprite.animation ? sprite.animation.getHeight() : sprite.height);

/**
 * Gives a sprite with pictures the size of its scaled frame.
 * @param {Sprite} sprite
 */
function resize(sprite) {
  if (!sprite.animation) return;
  sprite._fittedScale = sprite.scale;
  sprite.width = baseWidth(sprite) * Math.abs(sprite.scale);
  sprite.height = baseHeight(sprite) * Math.abs(sprite.scale);
}

/**
 * @param {Sprite} sprite
 * @param {Collider} collider
 */
function fit(sprite, collider) {
  const width = collider._automatic ? baseWidth(sprite) : collider._width;
  const height = collider._automatic ? baseHeight(sprite) : collider._height;
  collider._fit(width, height, sprite._fittedScale, sprite._fittedRotation);
}

/**
 * The update's share: from here on, colliders have the present scale and rotation.
 * @param {Sprite} sprite
 */
export function refreshOutline(sprite) {
  sprite._fittedScale = sprite.scale;
  sprite._fittedRotation = sprite._rotation;
  resize(sprite);
  if (sprite._collider) fit(sprite, sprite._collider);
  noteChange(sprite);
}

/**
 * Follows a change of the current animation.
 * @param {Sprite} sprite
 */
export function refreshPicture(sprite) {
  inspect(sprite);
  resize(sprite);
  if (sprite._collider?._automatic) fit(sprite, sprite._collider);
  noteChange(sprite);
}

/**
 * The sprite's collider, which is made now if it has none, unless its picture is still loading.
 * @param {Sprite} sprite
 * @returns {Collider | undefined}
 */
export function colliderOf(sprite) {
  if (sprite._collider || sprite.animation?._isLoading()) return sprite._collider;
  inspect(sprite);
  resize(sprite);
  const box = new AABB(sprite._stage, sprite._position, sprite._stage.sketch.createVector(0, 0));
  box._automatic = true;
  box._shared = false;
  fit(sprite, box);
  return (sprite.collider = box);
}

const FORMS = {
  circle: ['offsetX', 'offsetY', 'radius'],
  rectangle: ['offsetX', 'offsetY', 'width', 'height'],
};

/**
 * The numbers that a type alone stands for, before scale.
 * @param {Sprite} sprite
 * @param {keyof FORMS} type
 */
function defaultsOf(sprite, type) {
  if (type === 'rectangle') return [0, 0, baseWidth(sprite), baseHeight(sprite)];
  const scale = (sprite.animation && Math.abs(sprite.scale)) || 1;
  return [0, 0, Math.floor((Math.max(baseWidth(sprite), baseHeight(sprite)) * scale) / 2) / scale];
}

/**
 * @param {Sprite} sprite
 * @param {unknown} type
 * @param {unknown[]} given
 */
export function setCollider(sprite, type, given) {
  if (type !== 'circle' && type !== 'rectangle') {
    throw misuse(`setCollider: the first argument must be "circle" or "rectangle", not ${show(type)}.`);
  }
  const stage = sprite._stage;
  const names = FORMS[type];
  const usage = `Write setCollider("${type}") or setCollider("${type}", ${names.join(', ')}).`;
  if (given.length > 0 && given.length < names.length) throw misuse(`setCollider: some numbers are missing. ${usage}`);
  if (given.length > names.length) warn(stage, `setCollider: the extra arguments were ignored. ${usage}`);

  inspect(sprite);
  if (given.length === 0) resize(sprite);
  const [x, y, width, height] = defaultsOf(sprite, type).map((fallback, index) =>
    given.length > 0 ? numberOr(stage, 'setCollider', names[index], given[index], fallback) : fallback,
  );
  const offset = stage.sketch.createVector(x, y);
  const collider =
    type === 'circle'
      ? new CircleCollider(stage, sprite._position, width, offset)
      : new AABB(stage, sprite._position, stage.sketch.createVector(width, height), offset);
  collider._shared = false;
  fit(sprite, collider);
  sprite.collider = collider;
}
