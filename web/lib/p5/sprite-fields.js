/** A sprite's state. The fields that something else must follow are accessors; the rest are plain data. */
import { show } from '../api/internal/check.js';
import { Collider } from './colliders.js';
import { isVector } from './host.js';
import { noteNewVector } from './journal.js';
import { randomColor } from './look.js';
import { numberOr, warn, wrongArgument } from './messages.js';
import { Path, aim } from './motion.js';
import { GoodValues, goodNumber } from './repair.js';

/** @typedef {import('./sprite.js').Sprite} Sprite */
/** @typedef {import('./animation.js').Animation} Animation */

/** @param {SpriteFields} fields */
const asSprite = (fields) => /** @type {Sprite} */ (fields);

/**
 * @param {SpriteFields} sprite
 * @param {string} name
 * @param {unknown} value
 */
function acceptsVector(sprite, name, value) {
  if (isVector(value)) return true;
  warn(sprite._stage, `A sprite's ${name} must be a vector, not ${show(value)}. Set ${name}.x and ${name}.y instead.`);
  return false;
}

export class SpriteFields {
  /**
   * @param {import('./stage.js').Stage} stage
   * @param {number} [x] Of the centre.
   * @param {number} [y]
   * @param {number} [width]
   * @param {number} [height]
   */
  constructor(stage, x = 0, y = 0, width = 100, height = 100) {
    const { sketch } = stage;
    this._stage = stage;
    this._path = new Path(numberOr(stage, 'createSprite', 'x', x, 0), numberOr(stage, 'createSprite', 'y', y, 0));
    this._position = sketch.createVector(this._path.x, this._path.y);
    this._velocity = sketch.createVector(0, 0);
    /** @type {Collider | undefined} */
    this._collider = undefined;
    this.removed = false;
    this.immovable = false;
    this.mass = 1;
    this.restitution = 1;
    this.touching = { left: false, right: false, top: false, bottom: false };
    /**
     * Lists of the walls that it has been tested against since its last update.
     * @type {Sprite[][]}
     */
    this._fences = [];
    /** Whether the sketch supplied `position`, which another sprite may then share. */
    this._adopted = false;
    /** Whether every vector that places it reports to the journal. */
    this._watched = false;
    /** Its place in the grid of the collision call in progress. */
    this._slot = 0;

    this.previousPosition = sketch.createVector(this._path.x, this._path.y);
    this.deltaX = this.deltaY = 0;
    this.friction = 0;
    this.maxSpeed = -1;
    this._rotation = 0;
    this.rotationSpeed = 0;
    this.rotateToDirection = false;
    this.scale = 1;
    this.life = -1;
    this._depth = 0;
    this.visible = true;
    this.debug = false;
    this.width = this.originalWidth = numberOr(stage, 'createSprite', 'width', width, 100);
    this.height = this.originalHeight = numberOr(stage, 'createSprite', 'height', height, 100);
    /** @type {import('./group.js').Group[]} */
    this.groups = [];
    /** The scale and rotation that colliders have: those of the last update. */
    this._fittedScale = 1;
    this._fittedRotation = 0;
    this._good = new GoodValues();
    this._good.width = this.width;
    this._good.height = this.height;
    /**
     * The fields that it has been warned about.
     * @type {readonly string[]}
     */
    this._faults = [];

    /** @type {Animation | undefined} */
    this.animation = undefined;
    /** @type {Map<string, Animation> | undefined} */
    this._animations = undefined;
    this._label = '';
    this._mirrorX = this._mirrorY = 1;
    this._firstColor = randomColor(sketch);
    /** @type {unknown} */
    this._shapeColor = undefined;

    this.mouseActive = this.mouseIsOver = this.mouseIsPressed = false;
    this._drawnWithCamera = false;
  }

  get position() {
    return this._position;
  }

  set position(vector) {
    if (!acceptsVector(this, 'position', vector)) return;
    this._adopted ||= vector !== this._position;
    this._position = vector;
    if (this._collider) this._collider.center = vector;
    noteNewVector(asSprite(this));
  }

  get velocity() {
    return this._velocity;
  }

  set velocity(vector) {
    if (acceptsVector(this, 'velocity', vector)) this._velocity = vector;
  }

  get collider() {
    return this._collider;
  }

  set collider(collider) {
    if (collider) {
      if (!(collider instanceof Collider)) throw wrongArgument('collider', 'it must come from setCollider()', collider);
      collider.center = this._position;
      collider._owner = asSprite(this);
    }
    this._collider = collider || undefined;
    noteNewVector(asSprite(this));
  }

  /** In degrees. With `rotateToDirection`, writing it turns the velocity too. */
  get rotation() {
    return this._rotation;
  }

  set rotation(degrees) {
    const sprite = asSprite(this);
    this._rotation = goodNumber(sprite, 'rotation', degrees, this._rotation);
    if (this.rotateToDirection) aim(sprite, sprite.getSpeed(), this._rotation);
  }

  get depth() {
    return this._depth;
  }

  set depth(depth) {
    this._depth = Math.abs(depth) === Infinity ? depth : goodNumber(asSprite(this), 'depth', depth, this._depth);
    this._stage.newest = undefined;
  }

  /** Made on first use, since p5 2.x can make no colour before it has a canvas. */
  get shapeColor() {
    const { sketch } = this._stage;
    if (this._shapeColor === undefined && !sketch._renderer) return this._firstColor;
    return (this._shapeColor ??= sketch.color(this._firstColor));
  }

  set shapeColor(color) {
    this._shapeColor = color;
  }
}
