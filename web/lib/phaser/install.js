/** Fills the modules that Phaser calls with Clatter's functions. Clatter's own modules are left as they are. */
import { bodyFunctions, keepingRandom } from './bodies.js';
import { constraintStyle, naturalise } from './fields.js';
import { borrowGravityScale, obeysGravityScale } from './gravity.js';
import { Host } from './host.js';
import { Relays } from './listeners.js';
import { borrowIsSensor } from './sensors.js';

/** @typedef {import('./fork.js').Fork} Fork */
/** @typedef {import('./fork.js').Library} Library */
/** @typedef {import('./fork.js').PhaserModule} PhaserModule */

const SUPPORTED = /^(3\.90|4\.\d+)\./;

/**
 * The modules that are filled, each with the members that stay Phaser's: its counters and settings, and what only calls
 * its other functions. The modules that are not listed hold no physics, and work on Clatter's bodies as they are.
 */
const FILLED = /** @type {const} */ ({
  Body: /^(set|nextGroup|nextCategory|_next\w+)$/,
  Collision: null,
  Constraint: null,
  Detector: null,
  Engine: /^run$/,
  Pair: null,
  Pairs: null,
  Query: null,
  Resolver: /^_/,
  Sleeping: /^_/,
  Svg: null,
});

/** Matter.js's modules that the fork leaves out, since Phaser has its own. */
const LEFT_OUT = /^(Mouse|MouseConstraint|Render|Runner|Grid|SAT|Contact)$/;

/** @param {PhaserModule | undefined} given */
function physicsOf(given) {
  const Phaser = given?.VERSION ? given : given?.default;
  const version = Phaser?.VERSION;
  if (!Phaser || typeof version !== 'string')
    throw new TypeError("clatter/phaser: install needs Phaser itself, as from `import Phaser from 'phaser'`");
  if (!SUPPORTED.test(version))
    throw new RangeError(`clatter/phaser works with Phaser 3.90 and 4.x, and this is Phaser ${version}`);
  if (!Phaser.Physics?.Matter)
    throw new TypeError('clatter/phaser: this build of Phaser has no Matter physics; load the full one');
  return Phaser.Physics.Matter;
}

/** @param {Library} clatter */
function borrowAccessors(clatter) {
  const { _nextId } = clatter.Common;
  const sample = keepingRandom(clatter, () => clatter.Body.create({}));
  clatter.Common._nextId = _nextId;
  borrowGravityScale(sample);
  borrowIsSensor(sample);
}

/**
 * @param {Library} clatter
 * @param {Fork} fork
 */
function fillModules(clatter, fork) {
  for (const name of /** @type {(keyof FILLED)[]} */ (Object.keys(FILLED))) {
    for (const [key, value] of Object.entries(clatter[name]))
      if (!FILLED[name]?.test(key)) Reflect.set(fork[name], key, value);
  }
  for (const [name, module] of Object.entries(clatter))
    if (!(name in fork) && !LEFT_OUT.test(name)) Reflect.set(fork, name, module);
  // Ids order pairs and index `onCollideWith`, so bodies from either library need one counter.
  fork.Common.nextId = () => clatter.Common.nextId();
}

/**
 * Lets bodies that Clatter's own modules made join Phaser's worlds, and puts its further factories beside Phaser's.
 * @param {Library} clatter
 * @param {Fork} fork
 */
function admitOwnBodies(clatter, fork) {
  const { addBody } = fork.Composite;
  fork.Composite.addBody = (composite, body) => {
    naturalise(clatter, body);
    return addBody(composite, body);
  };
  for (const [name, make] of Object.entries(clatter.Bodies)) {
    if (name in fork.Bodies) continue;
    Reflect.set(fork.Bodies, name, (/** @type {unknown[]} */ ...args) => {
      const made = keepingRandom(clatter, () => Reflect.apply(make, clatter.Bodies, args));
      for (const body of [made].flat()) naturalise(clatter, body);
      return made;
    });
  }
}

/**
 * The fork's `add` and `remove` pass over a member of a type that they do not know.
 * @param {Library} clatter
 * @param {Fork} fork
 */
function admitLiquids(clatter, fork) {
  for (const name of /** @type {const} */ (['add', 'remove'])) {
    const own = fork.Composite[name];
    /** @type {typeof clatter.Composite.remove} */
    const withLiquids = (composite, members, deep) => {
      const liquids = [members].flat().filter((member) => member?.type === 'liquid');
      if (liquids.length) clatter.Composite[name](composite, liquids, deep);
      return own(composite, members, deep);
    };
    for (const module of [fork.Composite, fork.World]) Reflect.set(module, name, withLiquids);
  }
}

/**
 * @param {Library} clatter
 * @param {Fork} fork
 * @param {boolean} scalesGravity
 */
function adaptFunctions(clatter, fork, scalesGravity) {
  const { Body, Composite } = bodyFunctions(clatter, fork);
  Object.assign(fork.Body, Body);
  Object.assign(fork.Composite, Composite);

  fork.Constraint.create = function (options) {
    const constraint = clatter.Constraint.create(options);
    return Object.assign(constraint, { render: { ...constraintStyle(), ...constraint.render } });
  };

  fork.Query.collides = (body, ...rest) =>
    clatter.Query.collides(body, ...rest).filter(({ parentA, parentB }) => parentA !== body || parentB !== body);

  // The options are a scene's whole `matter` config.
  fork.Engine.create = function (/** @type {object | undefined} */ config) {
    const { render, gravity, ...options } = /** @type {Record<string, unknown>} */ (config ?? {});
    const engine = clatter.Engine.create({
      world: fork.Composite.create({ label: 'World' }),
      // Phaser's `restingThresh` is a setting that games are tuned on.
      noSlowBounces: true,
      ...options,
      gravity: gravity === false ? { x: 0, y: 0, scale: 0 } : /** @type {import('clatter').Vector} */ (gravity),
    });
    return Object.defineProperty(engine, '_host', { value: new Host(clatter, fork, scalesGravity) });
  };
}

/** @param {ReturnType<typeof physicsOf>} physics */
function adaptClasses({ World, PointerConstraint }) {
  const { setEventsProxy, renderConstraint } = World.prototype;
  World.prototype.setEventsProxy = function () {
    setEventsProxy.call(this);
    if (this.engine._host instanceof Host) this.engine._host.relays ??= new Relays(this);
  };

  // Phaser throws on a pin that shows its anchors, as a joint does.
  /** @type {typeof renderConstraint} */
  World.prototype.renderConstraint = function (constraint, ...style) {
    const { render } = constraint;
    const isAnchoredPin = render.type === 'pin' && render.anchors;
    return renderConstraint.call(
      this,
      isAnchoredPin ? { ...constraint, render: { ...render, anchors: false } } : constraint,
      ...style,
    );
  };

  const { hitTestBody } = PointerConstraint.prototype;
  /** @type {typeof hitTestBody} */
  PointerConstraint.prototype.hitTestBody = function (body, position) {
    this.constraint.isMouse = true;
    return hitTestBody.call(this, body, position);
  };
}

/**
 * @param {Library} clatter
 * @param {PhaserModule | undefined} Phaser
 */
export function installFrom(clatter, Phaser) {
  const physics = physicsOf(Phaser);
  const fork = physics.Matter;
  if (fork.clatterVersion) return;
  const scalesGravity = obeysGravityScale(fork);
  borrowAccessors(clatter);
  fillModules(clatter, fork);
  admitOwnBodies(clatter, fork);
  admitLiquids(clatter, fork);
  adaptFunctions(clatter, fork, scalesGravity);
  adaptClasses(physics);
}
