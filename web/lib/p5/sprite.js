/** What a sprite can do. Its public documentation is web/types/p5.d.ts. */
import { AABB } from './colliders.js';
import { runCollisions } from './collisions.js';
import { isGroup } from './kinds.js';
import { addAnimation, addImage, changeAnimation, display, paintDefault } from './look.js';
import { numberOr, wrongArgument } from './messages.js';
import { advance, aim } from './motion.js';
import { baseHeight, baseWidth, colliderOf, refreshOutline, setCollider } from './outline.js';
import { containsPoint, isOpaqueAt, trackMouse } from './pointer.js';
import { inspect } from './repair.js';
import { SpriteFields } from './sprite-fields.js';
import { call } from '../wasm/sprites.js';

/** @import * as Public from 'clatter/p5' */

export class Sprite extends SpriteFields {
  update() {
    if (this.removed) return;
    inspect(this);
    advance(this);
    this.animation?.update();
    refreshOutline(this);
    trackMouse(this);
    if (this.life > 0) this.life = Math.max(0, this.life - 1);
    if (this.life === 0) this.remove();
  }

  display() {
    display(this);
  }

  draw() {
    paintDefault(this);
  }

  remove() {
    this.removed = true;
    for (const group of this.groups.slice()) group.remove(this);
  }

  /** @param {unknown} group */
  addToGroup(group) {
    if (!isGroup(group)) throw wrongArgument('addToGroup', 'the argument must be a group', group);
    group.add(this);
  }

  /** @type {Public.Sprite['setVelocity']} */
  setVelocity(x, y) {
    this.velocity.x = numberOr(this._stage, 'setVelocity', 'x', x, this.velocity.x);
    this.velocity.y = numberOr(this._stage, 'setVelocity', 'y', y, this.velocity.y);
  }

  getSpeed() {
    const { x, y } = this.velocity;
    return Math.sqrt(x * x + y * y);
  }

  getDirection() {
    return call.clt_sprite_heading(this.velocity.x, this.velocity.y) || 0;
  }

  /** @type {Public.Sprite['limitSpeed']} */
  limitSpeed(max) {
    const limit = max === Infinity ? max : Math.abs(numberOr(this._stage, 'limitSpeed', 'max', max, Infinity));
    const speed = this.getSpeed();
    if (!(speed > limit)) return;
    this.velocity.x = (this.velocity.x / speed) * limit;
    this.velocity.y = (this.velocity.y / speed) * limit;
  }

  /** @type {Public.Sprite['setSpeed']} */
  setSpeed(speed, angle) {
    const old = this.getSpeed();
    const length = numberOr(this._stage, 'setSpeed', 'speed', speed, NaN);
    const degrees = angle === undefined ? this.rotation : numberOr(this._stage, 'setSpeed', 'angle', angle, NaN);
    if (Number.isNaN(length + degrees)) return;
    if (angle === undefined && old > 0) {
      this.velocity.x = (this.velocity.x / old) * length + 0;
      this.velocity.y = (this.velocity.y / old) * length + 0;
    } else {
      aim(this, length, degrees);
    }
  }

  /** @type {Public.Sprite['addSpeed']} */
  addSpeed(speed, angle) {
    const length = numberOr(this._stage, 'addSpeed', 'speed', speed, NaN);
    const degrees = numberOr(this._stage, 'addSpeed', 'angle', angle, NaN);
    if (Number.isNaN(length + degrees)) return;
    this.velocity.x += length * call.clt_sprite_cos(degrees);
    this.velocity.y += length * call.clt_sprite_sin(degrees);
  }

  /** @type {Public.Sprite['attractionPoint']} */
  attractionPoint(magnitude, x, y) {
    const length = numberOr(this._stage, 'attractionPoint', 'magnitude', magnitude, NaN);
    const towardsX = numberOr(this._stage, 'attractionPoint', 'x', x, NaN) - this.position.x;
    const towardsY = numberOr(this._stage, 'attractionPoint', 'y', y, NaN) - this.position.y;
    if (!Number.isNaN(length + towardsX + towardsY)) this.addSpeed(length, call.clt_sprite_heading(towardsX, towardsY));
  }

  /** @param {unknown} [direction] */
  mirrorX(direction) {
    if (direction !== 1 && direction !== -1) return this._mirrorX;
    this._mirrorX = direction;
    return undefined;
  }

  /** @param {unknown} [direction] */
  mirrorY(direction) {
    if (direction !== 1 && direction !== -1) return this._mirrorY;
    this._mirrorY = direction;
    return undefined;
  }

  /**
   * @param {unknown} label
   * @param {unknown[]} frames
   */
  addAnimation(label, ...frames) {
    return addAnimation(this, label, frames);
  }

  /**
   * @param {unknown} labelOrImage
   * @param {unknown} [image]
   * @returns {import('./animation.js').Animation | -1}
   */
  addImage(labelOrImage, image) {
    return addImage(this, labelOrImage, image);
  }

  /** @type {Public.Sprite['changeAnimation']} */
  changeAnimation(label) {
    changeAnimation(this, 'changeAnimation', label);
  }

  /** @type {Public.Sprite['changeImage']} */
  changeImage(label) {
    changeAnimation(this, 'changeImage', label);
  }

  getAnimationLabel() {
    return this._label;
  }

  /** @type {Public.Sprite['setCollider']} */
  setCollider(type, ...numbers) {
    setCollider(this, type, numbers);
  }

  setDefaultCollider() {
    this.collider = undefined;
    colliderOf(this);
  }

  getBoundingBox() {
    const scale = Math.abs(this.scale);
    const extents = this._stage.sketch.createVector(baseWidth(this) * scale, baseHeight(this) * scale);
    return new AABB(this._stage, this.position, extents);
  }

  /** @type {Public.Sprite['overlapPoint']} */
  overlapPoint(x, y) {
    const pointX = numberOr(this._stage, 'overlapPoint', 'x', x, NaN);
    return containsPoint(this, pointX, numberOr(this._stage, 'overlapPoint', 'y', y, NaN));
  }

  /** @type {Public.Sprite['overlapPixel']} */
  overlapPixel(x, y) {
    const pointX = numberOr(this._stage, 'overlapPixel', 'x', x, NaN);
    return isOpaqueAt(this, pointX, numberOr(this._stage, 'overlapPixel', 'y', y, NaN));
  }

  /** @type {Public.Sprite['overlap']} */
  overlap(target, callback) {
    return runCollisions('overlap', this, target, callback);
  }

  /** @type {Public.Sprite['collide']} */
  collide(target, callback) {
    return runCollisions('collide', this, target, callback);
  }

  /** @type {Public.Sprite['displace']} */
  displace(target, callback) {
    return runCollisions('displace', this, target, callback);
  }

  /** @type {Public.Sprite['bounce']} */
  bounce(target, callback) {
    return runCollisions('bounce', this, target, callback);
  }
}
