/** The names that a sketch gains. Their public documentation is web/types/p5.d.ts. */
import { Animation } from './animation.js';
import { Camera } from './camera.js';
import { createEdgeSprites } from './classroom.js';
import { AABB, CircleCollider } from './colliders.js';
import { publishGlobal } from './globals.js';
import { Group } from './group.js';
import { define } from './host.js';
import { wrongArgument } from './messages.js';
import { isUnderMouse } from './pointer.js';
import { SpriteSheet } from './sprite-sheet.js';
import { Sprite } from './sprite.js';

/** @typedef {import('./stage.js').Stage} Stage */
/** @typedef {import('./input.js').State} State */

/** The fields of a stage that a sketch reads and writes under the same names. */
export const STATE_NAMES = /** @type {const} */ (['allSprites', 'camera', 'spriteUpdate']);

/** The classes whose constructors take the stage first. */
export const CLASSES = { Sprite, Animation, SpriteSheet, Camera, CircleCollider, AABB };

/**
 * A constructor that supplies the stage, and works with `instanceof`, `extends` and `Sprite.call(this)`.
 * @param {Function} Class
 * @param {() => Stage} findStage
 */
export function constructorFor(Class, findStage) {
  /**
   * @this {object}
   * @param {unknown[]} args
   */
  function Constructor(...args) {
    const made = Reflect.construct(
      Class,
      [findStage().use(), ...args],
      !new.target || new.target === Constructor ? Class : new.target,
    );
    if (new.target || !(this instanceof Class)) return made;
    return Object.defineProperties(this, Object.getOwnPropertyDescriptors(made));
  }
  Constructor.prototype = Class.prototype;
  return Constructor;
}

/** `Group`, with `new` optional. */
export function GroupConstructor() {
  return Reflect.construct(Group, [], !new.target || new.target === GroupConstructor ? Group : new.target);
}
GroupConstructor.prototype = Group.prototype;

/**
 * @param {string} caller
 * @param {unknown} value
 */
function checkSprite(caller, value) {
  if (value instanceof Sprite) return value;
  throw wrongArgument(caller, 'the argument must be a sprite', value);
}

/** @typedef {(stage: Stage, ...args: never[]) => unknown} SketchFunction */

/**
 * @param {'keyState' | 'buttonState'} device
 * @param {Record<string, State>} questions
 * @returns {Record<string, SketchFunction>}
 */
const askAbout = (device, questions) =>
  Object.fromEntries(
    Object.entries(questions).map(([name, state]) => [
      name,
      (stage, which) => stage.input[device](name, which) === state,
    ]),
  );

/**
 * Each takes the calling sketch's stage, then the sketch's arguments.
 * @type {Record<string, SketchFunction>}
 */
export const FUNCTIONS = {
  createSprite: (stage, x, y, width, height) => stage.createSprite(x, y, width, height),
  removeSprite: (_, sprite) => checkSprite('removeSprite', sprite).remove(),
  getSprites: (stage) => stage.allSprites.toArray(),
  drawSprite: (_, sprite) => void (sprite && checkSprite('drawSprite', sprite).display()),

  drawSprites(stage, /** @type {unknown} */ given) {
    const group = given ?? stage.allSprites;
    if (!(group instanceof Group)) throw wrongArgument('drawSprites', 'the argument must be a group', group);
    group.draw();
  },

  updateSprites(stage, /** @type {unknown} */ running) {
    if (typeof running === 'boolean') stage.spriteUpdate = running;
    if (stage.spriteUpdate) stage.updateSprites();
  },

  useQuadTree(stage, /** @type {boolean | undefined} */ flag) {
    return (stage.usesQuadTree = flag ?? stage.usesQuadTree);
  },

  loadAnimation: (stage, ...frames) => new Animation(stage, ...frames),
  loadSpriteSheet: (stage, source, width, height, count) => new SpriteSheet(stage, source, width, height, count),

  animation(_, /** @type {unknown} */ animation, x, y, angle) {
    if (!(animation instanceof Animation)) {
      throw wrongArgument('animation', 'the first argument must come from loadAnimation()', animation);
    }
    animation.draw(x, y, angle);
  },

  readPresses: (stage) => stage.input.poll(),
  ...askAbout('keyState', { keyWentDown: 'wentDown', keyDown: 'down', keyWentUp: 'wentUp' }),
  ...askAbout('buttonState', { mouseWentDown: 'wentDown', mouseDown: 'down', mouseWentUp: 'wentUp', mouseUp: 'up' }),

  createGroup: () => new Group(),
  mouseIsOver: (_, sprite) => !checkSprite('mouseIsOver', sprite).removed && isUnderMouse(sprite),

  mousePressedOver(stage, sprite) {
    return !checkSprite('mousePressedOver', sprite).removed && stage.input.anyButtonHeld() && isUnderMouse(sprite);
  },

  createEdgeSprites(stage) {
    const edges = createEdgeSprites(stage);
    const [leftEdge, rightEdge, topEdge, bottomEdge] = edges;
    for (const [name, value] of Object.entries({ edges, leftEdge, rightEdge, topEdge, bottomEdge })) {
      define(stage.sketch, name, value);
      if (stage.sketch._isGlobal) publishGlobal(name, { value, writable: true });
    }
    return edges;
  },
};
