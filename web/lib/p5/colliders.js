/** The two collider shapes. They describe; src/sprites decides. */
import { isVector } from './host.js';
import { noteChange, noteNewVector } from './journal.js';
import { wrongArgument } from './messages.js';
import { CLT } from '../wasm/layouts.js';
import { Action, FIRST, SECOND, call, movedOf, writeCollider } from '../wasm/sprites.js';

/** @import * as Public from 'clatter/p5' */
/** @typedef {import('./host.js').Vector} Vector */
/** @typedef {import('./stage.js').Stage} Stage */

/** A box is a wall when it is this many times as long as it is thick, or at most 2 px thick and at least 4 long. */
const WALL_RATIO = 8;

export class Collider {
  /**
   * @param {Stage} stage
   * @param {Vector} center
   * @param {Vector} [offset]
   */
  constructor(stage, center, offset) {
    if (!isVector(center)) throw wrongArgument('A collider', 'the center must be a vector', center);
    this._stage = stage;
    this.center = center;
    this._offset = offset ?? stage.sketch.createVector(0, 0);
    /** @type {import('./sprite.js').Sprite | undefined} */
    this._owner = undefined;
    /** Whether the sketch may hold one of its vectors. Until then they need no watching. */
    this._shared = true;
    /** Whether it follows its sprite's size. */
    this._automatic = false;
    /** The size before scale and rotation. For a circle, the diameter. */
    this._width = 0;
    this._height = 0;
    this._scale = 1;
    this._rotation = 0;
  }

  get offset() {
    if (!this._shared) this._share();
    return this._offset;
  }

  set offset(vector) {
    if (!isVector(vector)) throw wrongArgument('collider.offset', 'it must be a vector', vector);
    this._offset = vector;
    this._share();
  }

  left() {
    return this._x() - this._halfWidth();
  }

  right() {
    return this._x() + this._halfWidth();
  }

  top() {
    return this._y() - this._halfHeight();
  }

  bottom() {
    return this._y() + this._halfHeight();
  }

  /** @type {Public.Collider['overlap']} */
  overlap(other) {
    writePair('collider.overlap', this, other);
    return call.clt_sprite_meet(FIRST, SECOND, Action.overlap) > 0;
  }

  /** @param {unknown} other */
  collide(other) {
    writePair('collider.collide', this, other);
    const [x, y] = call.clt_sprite_escape(FIRST, SECOND) > 0 ? movedOf(FIRST) : [0, 0];
    // Concentric circles part to the right here, though sprites part to the left.
    const round = this instanceof CircleCollider && other instanceof CircleCollider;
    const concentric = round && this._x() === other._x() && this._y() === other._y();
    return this._stage.sketch.createVector(concentric ? Math.abs(x) : x, y);
  }

  draw() {
    const { sketch } = this._stage;
    sketch.push();
    sketch.noFill();
    sketch.stroke('#00ff00');
    sketch.rectMode('center');
    sketch.ellipseMode('center');
    const paint = this instanceof CircleCollider ? 'ellipse' : 'rect';
    sketch[paint](this._x(), this._y(), 2 * this._halfWidth(), 2 * this._halfHeight());
    sketch.pop();
  }

  /**
   * Resizes only on a change, so that a size which the sketch wrote itself lasts.
   * @param {number} width
   * @param {number} height
   * @param {number} scale
   * @param {number} rotation
   */
  _fit(width, height, scale, rotation) {
    if (width === this._width && height === this._height && scale === this._scale && rotation === this._rotation)
      return;
    this._width = width;
    this._height = height;
    this._scale = scale;
    this._rotation = rotation;
    this._resize();
  }

  _share() {
    this._shared = true;
    noteNewVector(this._owner);
  }

  _x() {
    return this.center.x + this._offset.x;
  }

  _y() {
    return this.center.y + this._offset.y;
  }

  /** The vectors, other than the centre, on which its place and size depend. */
  _vectors() {
    return [this._offset];
  }

  // Each shape overrides the rest; by themselves they describe a point.

  _resize() {}

  _halfWidth() {
    return 0;
  }

  _halfHeight() {
    return 0;
  }

  _shape() {
    return CLT.SPRITE_CIRCLE;
  }
}

/**
 * @param {string} caller
 * @param {Collider} first
 * @param {unknown} second
 */
function writePair(caller, first, second) {
  if (!(second instanceof Collider)) throw wrongArgument(caller, 'the argument must be a collider', second);
  writeCollider(FIRST, first);
  writeCollider(SECOND, second);
}

export class CircleCollider extends Collider {
  /**
   * @param {Stage} stage
   * @param {Vector} center
   * @param {number} radius
   * @param {Vector} [offset]
   */
  constructor(stage, center, radius, offset) {
    super(stage, center, offset);
    this._radius = radius;
    this._width = this._height = 2 * radius;
  }

  get radius() {
    return this._radius;
  }

  set radius(radius) {
    this._radius = radius;
    noteChange(this._owner);
  }

  /** The diameter, on both axes. */
  size() {
    return this._stage.sketch.createVector(2 * this._radius, 2 * this._radius);
  }

  _resize() {
    this.radius = Math.abs((this._width / 2) * this._scale);
  }

  _halfWidth() {
    return Math.abs(this._radius);
  }

  _halfHeight() {
    return Math.abs(this._radius);
  }
}

export class AABB extends Collider {
  /**
   * @param {Stage} stage
   * @param {Vector} center
   * @param {Vector} extents The full width and height.
   * @param {Vector} [offset]
   */
  constructor(stage, center, extents, offset) {
    super(stage, center, offset);
    if (!isVector(extents)) throw wrongArgument('AABB', 'the extents must be a vector', extents);
    this._extents = extents;
    this._width = extents.x;
    this._height = extents.y;
    /** Makes it a wall whatever its proportions. */
    this._isEdge = false;
  }

  get extents() {
    if (!this._shared) this._share();
    return this._extents;
  }

  set extents(vector) {
    if (!isVector(vector)) throw wrongArgument('collider.extents', 'it must be a vector', vector);
    this._extents = vector;
    this._share();
  }

  /** Twice the extents. */
  size() {
    return this._stage.sketch.createVector(2 * this._extents.x, 2 * this._extents.y);
  }

  _vectors() {
    return [this._offset, this._extents];
  }

  _resize() {
    const width = Math.abs(this._width * this._scale);
    const height = Math.abs(this._height * this._scale);
    const cos = Math.abs(call.clt_sprite_cos(this._rotation));
    const sin = Math.abs(call.clt_sprite_sin(this._rotation));
    this._extents.x = width * cos + height * sin;
    this._extents.y = width * sin + height * cos;
  }

  _halfWidth() {
    return Math.abs(this._extents.x) / 2;
  }

  _halfHeight() {
    return Math.abs(this._extents.y) / 2;
  }

  _shape() {
    const width = Math.abs(this._extents.x);
    const height = Math.abs(this._extents.y);
    const thickness = width < height ? width : height;
    const length = width < height ? height : width;
    const isWall = this._isEdge || length >= (thickness <= 2 ? 4 : WALL_RATIO * thickness);
    return isWall ? CLT.SPRITE_WALL : CLT.SPRITE_BOX;
  }
}
