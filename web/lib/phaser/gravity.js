/** The fork's `ignoreGravity` and `gravityScale: { x, y }`, on top of Clatter's one `gravityScale` number. */

/** @typedef {import('clatter').Body} BodyType */

/** Holds a body's `gravityScale` object, or null until the game has touched it. */
export const AXES = Symbol('gravityScale');

/** @typedef {BodyType & { [AXES]: import('clatter').Vector | number | null }} Weighed */

/** A scale of exactly 0 means `ignoreGravity`, so snapshots keep that flag. This one is as weightless. */
const NEXT_TO_NOTHING = Number.MIN_VALUE;

/** @type {{ get(this: BodyType): number, set(this: BodyType, scale: number): void }} Clatter's own accessor. */
let ownScale;

/** @param {BodyType} sample One of Clatter's own bodies. */
export function borrowGravityScale(sample) {
  ownScale = /** @type {typeof ownScale} */ (Object.getOwnPropertyDescriptor(sample, 'gravityScale'));
}

/** @type {PropertyDescriptor & ThisType<BodyType>} */
export const IGNORE_GRAVITY = {
  enumerable: true,
  configurable: true,
  get() {
    return ownScale.get.call(this) === 0;
  },
  set(ignores) {
    if (Boolean(ignores) !== (ownScale.get.call(this) === 0)) ownScale.set.call(this, ignores ? 0 : 1);
  },
};

/** @type {PropertyDescriptor & ThisType<Weighed>} It is not configurable, so Clatter's own does not replace it. */
export const GRAVITY_SCALE = {
  enumerable: true,
  get() {
    return (this[AXES] ??= { x: 1, y: 1 });
  },
  set(axes) {
    this[AXES] = axes;
  },
};

/**
 * Whether this Phaser obeys `gravityScale`. Version 3 has the field and never reads it, and its games are tuned so.
 * @param {import('./fork.js').Fork} fork Before its functions are replaced.
 */
export function obeysGravityScale(fork) {
  const probe = { mass: 1, force: { x: 0, y: 0 }, gravityScale: { x: 0, y: 0 } };
  fork.Engine._bodiesApplyGravity([/** @type {never} */ (probe)], { x: 0, y: 1, scale: 1 });
  return probe.force.y === 0;
}

/**
 * Scales a body's gravity for the coming update. The engine is given the scale of the axis along which gravity is
 * stronger, since resting and bouncing depend on it, and the other axis gets the difference as a force.
 * @param {Weighed} body
 * @param {import('clatter').Engine['gravity']} gravity
 */
export function scaleGravity(body, { x, y, scale = 0.001 }) {
  const axes = body[AXES];
  if (axes === null || ownScale.get.call(body) === 0) return;
  const { x: scaleX = 1, y: scaleY = 1 } = typeof axes === 'number' ? { x: axes, y: axes } : axes;
  const common = Math.abs(y) >= Math.abs(x) ? scaleY : scaleX;
  ownScale.set.call(body, common || NEXT_TO_NOTHING);
  if (scaleX === scaleY || !x || !y || body.isStatic || body.isSleeping) return;
  body.force.x += body.mass * x * scale * (scaleX - common);
  body.force.y += body.mass * y * scale * (scaleY - common);
}
