/** The fields that the fork adds to bodies and constraints. */
import { AXES, GRAVITY_SCALE, IGNORE_GRAVITY } from './gravity.js';
import { IDLE_SENSOR, IS_SENSOR } from './sensors.js';

/** @typedef {import('clatter').Body} BodyType */
/** @typedef {import('./fork.js').ForkBody} ForkBody */
/** @typedef {import('./fork.js').Library} Library */

/** Holds a body's `onCollideWith` table, or null until there is need of one. */
export const PARTNERS = Symbol('onCollideWith');

/** @typedef {ForkBody & import('./gravity.js').Weighed & { [PARTNERS]: ForkBody['onCollideWith'] | null }} PhaserBody */

/** @type {PropertyDescriptor & ThisType<PhaserBody>} */
const ON_COLLIDE_WITH = {
  enumerable: true,
  configurable: true,
  get() {
    return (this[PARTNERS] ??= {});
  },
  set(table) {
    this[PARTNERS] = table;
  },
};

/**
 * @this {ForkBody}
 * @param {BodyType} other
 * @param {unknown} callback
 */
function setOnCollideWith(other, callback) {
  if (callback) this.onCollideWith[other.id] = callback;
  else delete this.onCollideWith[other.id];
  return this;
}

/**
 * Each field is written by name, since V8 makes a slow dictionary of an object that gains many in another way.
 * @param {PhaserBody} body
 */
function addFields(body) {
  body.gameObject = null;
  body.attractors = [];
  body.wrapBounds = null;
  body.onCollideCallback = null;
  body.onCollideActiveCallback = null;
  body.onCollideEndCallback = null;
  body.ignorePointer = false;
  body.scale = { x: 1, y: 1 };
  body.centerOfMass = { x: 0, y: 0 };
  body.centerOffset = { x: 0, y: 0 };
  body.setOnCollideWith = setOnCollideWith;
  body[AXES] = null;
  body[PARTNERS] = null;
  Object.defineProperty(body, 'onCollideWith', ON_COLLIDE_WITH);
  Object.defineProperty(body, 'ignoreGravity', IGNORE_GRAVITY);
}

/**
 * Starts off a body that Phaser is making, before its options are taken.
 * @param {BodyType} body
 */
export function prepareBody(body) {
  addFields(/** @type {PhaserBody} */ (body));
  /** @type {import('./sensors.js').Sensing} */ (body)[IDLE_SENSOR] = false;
  Object.defineProperty(body, 'gravityScale', GRAVITY_SCALE);
  Object.defineProperty(body, 'isSensor', IS_SENSOR);
}

/** A null is for the world to fill in from its debug settings. */
export const bodyStyle = () => ({
  visible: true,
  opacity: 1,
  sprite: { xOffset: 0, yOffset: 0 },
  fillColor: null,
  fillOpacity: null,
  lineColor: null,
  lineOpacity: null,
  lineThickness: null,
});

export const constraintStyle = () => ({
  lineColor: null,
  lineOpacity: null,
  lineThickness: null,
  pinSize: null,
  anchorColor: null,
  anchorSize: null,
});

/**
 * Works out the two fields from which Phaser sets a sprite's origin. `centerOfMass` is the position as a share of the
 * bounds. `centerOffset` is the same in px, except that a compound has the position itself, in the frame of its parts.
 * @param {Library} clatter
 * @param {ForkBody} body
 */
export function measureCentre(clatter, body) {
  // Reading `body.bounds` would make every update keep it current.
  const alone = { type: 'composite', bodies: [body], composites: [] };
  const { min, max } = clatter.Composite.bounds(/** @type {never} */ (alone));
  const { position, centerOfMass, centerOffset } = body;
  for (const axis of /** @type {const} */ (['x', 'y'])) {
    const size = max[axis] - min[axis];
    centerOfMass[axis] = size > 0 ? (position[axis] - min[axis]) / size : 0.5;
    centerOffset[axis] = body.parts.length > 1 ? position[axis] : position[axis] - min[axis];
  }
}

/**
 * Gives the fork's fields to a body that Clatter's own modules made, so that Phaser can use it. It keeps the values that
 * it has, and its `gravityScale` stays a number.
 * @param {Library} clatter
 * @param {BodyType} body
 */
export function naturalise(clatter, body) {
  for (const part of /** @type {PhaserBody[]} */ (body?.parts ?? [])) {
    if (part[AXES] !== undefined || !part._clatter) continue;
    const given = Object.keys(part).filter((name) => FORK_NAMES.has(name));
    const kept = Object.fromEntries(given.map((name) => [name, Reflect.get(part, name)]));
    addFields(part);
    measureCentre(clatter, part);
    Object.assign(part, kept, { render: { ...bodyStyle(), ...part.render, sprite: bodyStyle().sprite } });
  }
}

const FORK_NAMES = (() => {
  const blank = /** @type {PhaserBody} */ ({});
  addFields(blank);
  return new Set(Object.keys(blank));
})();
