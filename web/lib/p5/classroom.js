/** The names of the classroom dialect, laid over the classic rules. */
import { AABB } from './colliders.js';
import { runCollisions } from './collisions.js';
import { Group } from './group.js';
import { define, fieldsOf } from './host.js';
import { colliderOf } from './outline.js';
import { Sprite } from './sprite.js';

/** How far the edge sprites reach beyond the canvas, in px. */
const EDGE_THICKNESS = 100;

/** Each name, and the classic field or vector component that it stands for. */
const ALIASES = {
  x: ['position', 'x'],
  y: ['position', 'y'],
  velocityX: ['velocity', 'x'],
  velocityY: ['velocity', 'y'],
  lifetime: ['life'],
  bounciness: ['restitution'],
};

/** The fields that have a `set...Each`, named after them. */
const EACH_FIELDS = [
  ...Object.keys(ALIASES),
  ...['depth', 'width', 'height', 'scale', 'visible', 'rotation', 'rotationSpeed', 'rotateToDirection'],
];

/** Group methods that call a method of every member. */
const EACH_METHODS = {
  destroyEach: 'destroy',
  setVelocityEach: 'setVelocity',
  setSpeedAndDirectionEach: 'setSpeed',
  setColliderEach: 'setCollider',
  setAnimationEach: 'changeAnimation',
  setMirrorXEach: 'mirrorX',
  setMirrorYEach: 'mirrorY',
};

/**
 * @param {string} name
 * @param {(sprite: Sprite, args: unknown[]) => unknown} action
 */
function defineEach(name, action) {
  /**
   * @this {Group}
   * @param {unknown[]} args
   */
  function each(...args) {
    for (const sprite of this.toArray()) action(sprite, args);
  }
  define(Group.prototype, name, each);
}

/**
 * @param {string} name
 * @param {string} field
 * @param {string} [component]
 */
function defineAlias(name, field, component) {
  /** @param {Record<string, unknown>} sprite */
  const holder = (sprite) => (component ? fieldsOf(/** @type {object} */ (sprite[field])) : sprite);
  Object.defineProperty(Sprite.prototype, name, {
    configurable: true,
    get() {
      return holder(this)[component ?? field];
    },
    set(value) {
      holder(this)[component ?? field] = value;
    },
  });
}

/** @param {'isTouching' | 'bounceOff'} method */
function defineCollision(method) {
  /**
   * @this {Sprite | Group}
   * @param {unknown} target
   * @param {unknown} [callback]
   */
  function collision(target, callback) {
    return runCollisions(method, this, target, callback);
  }
  define(Sprite.prototype, method, collision);
  define(Group.prototype, method, collision);
}

/** @this {Sprite} */
function destroy() {
  this.remove();
}

export function addClassroomNames() {
  for (const [name, [field, component]] of Object.entries(ALIASES)) defineAlias(name, field, component);
  define(Sprite.prototype, 'destroy', destroy);
  defineCollision('isTouching');
  defineCollision('bounceOff');
  for (const field of EACH_FIELDS) {
    defineEach(
      `set${field[0].toUpperCase()}${field.slice(1)}Each`,
      (sprite, [value]) => (fieldsOf(sprite)[field] = value),
    );
  }
  defineEach('setColorEach', (sprite, [color]) => (sprite.shapeColor = color));
  for (const [name, method] of Object.entries(EACH_METHODS)) {
    defineEach(name, (sprite, args) => Reflect.apply(Reflect.get(sprite, method), sprite, args));
  }
}

/**
 * Four hidden, immovable walls just outside the canvas: left, right, top, bottom.
 * @param {import('./stage.js').Stage} stage
 */
export function createEdgeSprites(stage) {
  const { width, height } = stage.sketch;
  const out = EDGE_THICKNESS / 2;
  const edges = new Group();
  edges.add(stage.createSprite(-out, height / 2, EDGE_THICKNESS, height + 2 * EDGE_THICKNESS));
  edges.add(stage.createSprite(width + out, height / 2, EDGE_THICKNESS, height + 2 * EDGE_THICKNESS));
  edges.add(stage.createSprite(width / 2, -out, width + 2 * EDGE_THICKNESS, EDGE_THICKNESS));
  edges.add(stage.createSprite(width / 2, height + out, width + 2 * EDGE_THICKNESS, EDGE_THICKNESS));
  for (const edge of edges) {
    edge.immovable = true;
    edge.visible = false;
    const collider = colliderOf(edge);
    if (collider instanceof AABB) collider._isEdge = true;
  }
  return edges;
}
