/** Catches bad values that a sketch wrote straight into a sprite's fields. */
import { show, toNumber } from '../api/internal/check.js';
import { fieldsOf, xOf, yOf } from './host.js';
import { NUMBER_HINT, warn } from './messages.js';

/** @typedef {import('./sprite.js').Sprite} Sprite */

/** The numeric fields, at their last good values. */
export class GoodValues {
  velocityX = 0;
  velocityY = 0;
  friction = 0;
  maxSpeed = -1;
  mass = 1;
  restitution = 1;
  rotationSpeed = 0;
  scale = 1;
  life = -1;
  width = 100;
  height = 100;
}

const FIELDS = /** @type {const} */ ([
  'friction',
  'maxSpeed',
  'mass',
  'restitution',
  'rotationSpeed',
  'scale',
  'life',
  'width',
  'height',
]);

/**
 * Gives the value as a number; failing that, warns and gives the last good one.
 * @param {Sprite} sprite
 * @param {string} name
 * @param {unknown} value
 * @param {number} good
 */
export function goodNumber(sprite, name, value, good) {
  const number = toNumber(value);
  if (Number.isFinite(number)) return number;
  if (number === Infinity && (name === 'maxSpeed' || name === 'life')) return number;
  if (sprite._faults.includes(name)) return good;
  sprite._faults = [...sprite._faults, name];
  const which = `The sprite at (${Math.round(sprite._path.x)}, ${Math.round(sprite._path.y)}), depth ${sprite.depth},`;
  warn(sprite._stage, `${which} had its ${name} set to ${show(value)}, and keeps ${good} instead. ${NUMBER_HINT}`);
  return good;
}

/**
 * @param {Sprite} sprite
 * @param {string} name
 * @param {import('./host.js').Vector} vector
 * @param {number} goodX
 * @param {number} goodY
 */
function repairVector(sprite, name, vector, goodX, goodY) {
  const x = goodNumber(sprite, `${name}.x`, xOf(vector), goodX);
  const y = goodNumber(sprite, `${name}.y`, yOf(vector), goodY);
  // In 2.x a vector made from a NaN, or from nothing, has no components to assign to.
  if (vector.values && vector.values.length < 2) vector.values = [x, y];
  vector.x = x;
  vector.y = y;
}

/**
 * Turns numeric strings into numbers, and anything else that is not finite into its last good value.
 * @param {Sprite} sprite
 */
export function repair(sprite) {
  const good = sprite._good;
  repairVector(sprite, 'position', sprite._position, sprite._path.x, sprite._path.y);
  repairVector(sprite, 'velocity', sprite._velocity, good.velocityX, good.velocityY);
  for (const name of FIELDS) fieldsOf(sprite)[name] = goodNumber(sprite, name, sprite[name], good[name]);
  const collider = sprite._collider;
  if (!collider) return;
  repairVector(sprite, 'collider.offset', collider._offset, 0, 0);
  const size = collider._halfWidth() + collider._halfHeight();
  if (Number.isFinite(size)) return;
  collider._resize();
  goodNumber(sprite, 'collider size', size, 2 * collider._halfWidth());
}

/**
 * Repairs the sprite if need be, and remembers its values as good.
 * @param {Sprite} sprite
 */
export function inspect(sprite) {
  const { _position: position, _velocity: velocity, _good: good } = sprite;
  const motion = xOf(position) + yOf(position) + xOf(velocity) + yOf(velocity) + sprite.friction + sprite.maxSpeed;
  const build = sprite.mass + sprite.restitution + sprite.scale + sprite.width + sprite.height;
  if (!Number.isFinite(motion + build + sprite.rotationSpeed + sprite.life)) repair(sprite);
  good.velocityX = velocity.x;
  good.velocityY = velocity.y;
  good.friction = sprite.friction;
  good.maxSpeed = sprite.maxSpeed;
  good.mass = sprite.mass;
  good.restitution = sprite.restitution;
  good.rotationSpeed = sprite.rotationSpeed;
  good.scale = sprite.scale;
  good.life = sprite.life;
  good.width = sprite.width;
  good.height = sprite.height;
}
