/** An array of sprites. Its public documentation is web/types/p5.d.ts. */
import { runCollisions } from './collisions.js';
import { SpriteArray, isSprite } from './kinds.js';
import { wrongArgument } from './messages.js';

/** @import * as Public from 'clatter/p5' */
/** @typedef {import('./sprite.js').Sprite} Sprite */

/**
 * @template T
 * @param {T[]} list
 * @param {T} item
 * @returns {boolean} Whether it was there.
 */
function dropEvery(list, item) {
  const { length } = list;
  for (let at = list.indexOf(item); at >= 0; at = list.indexOf(item, at)) list.splice(at, 1);
  return list.length < length;
}

export class Group extends SpriteArray {
  /** `filter`, `slice` and the like give plain arrays, since their sprites have not joined anything. */
  static get [Symbol.species]() {
    return Array;
  }

  /** @param {unknown} sprite */
  add(sprite) {
    if (!isSprite(sprite)) throw wrongArgument('group.add', 'the argument must be a sprite', sprite);
    if (this.indexOf(sprite) < 0) this.push(sprite);
    if (!sprite.groups.includes(this)) sprite.groups.push(this);
  }

  /** @param {unknown} sprite */
  remove(sprite) {
    if (!isSprite(sprite)) throw wrongArgument('group.remove', 'the argument must be a sprite', sprite);
    dropEvery(sprite.groups, /** @type {Group} */ (this));
    return dropEvery(this, sprite);
  }

  /** @param {number} index */
  get(index) {
    return this[index];
  }

  size() {
    return this.length;
  }

  /** @param {Sprite} sprite */
  contains(sprite) {
    return this.includes(sprite);
  }

  toArray() {
    return this.slice();
  }

  clear() {
    for (const sprite of this.splice(0)) if (isSprite(sprite)) dropEvery(sprite.groups, /** @type {Group} */ (this));
  }

  removeSprites() {
    for (const sprite of this.toArray()) sprite.remove();
    this.clear();
  }

  maxDepth() {
    return this.length === 0 ? 0 : this.reduce((highest, sprite) => Math.max(highest, sprite.depth), -Infinity);
  }

  minDepth() {
    return this.length === 0 ? 99999 : this.reduce((lowest, sprite) => Math.min(lowest, sprite.depth), Infinity);
  }

  draw() {
    this.sort((a, b) => a.depth - b.depth);
    for (const sprite of this.toArray()) sprite.display();
  }

  /** @type {Public.Group['overlap']} */
  overlap(target, callback) {
    return runCollisions('overlap', this, target, callback);
  }

  /** @type {Public.Group['collide']} */
  collide(target, callback) {
    return runCollisions('collide', this, target, callback);
  }

  /** @type {Public.Group['displace']} */
  displace(target, callback) {
    return runCollisions('displace', this, target, callback);
  }

  /** @type {Public.Group['bounce']} */
  bounce(target, callback) {
    return runCollisions('bounce', this, target, callback);
  }
}
