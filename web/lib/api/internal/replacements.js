/**
 * Matter.js's engine calls its modules by name, so programs replace their functions and constants to change what it
 * does. An update obeys three such functions, and warns once of the others.
 */
import { stateOf } from '../../bridge/fields.js';
import { warnOnce } from '../../bridge/values.js';
import { Body } from '../body.js';
import { Collision } from '../collision.js';
import { Common } from './common-core.js';
import { Composite } from '../composite.js';
import { Constraint } from '../constraint.js';
import { Detector } from '../detector.js';
import { Pair } from '../pair.js';
import { Resolver } from '../resolver.js';
import { Sleeping } from '../sleeping.js';

/** @typedef {import('clatter').Body} BodyType */
/** @typedef {import('clatter').Engine['gravity']} Gravity */
/** @typedef {{ _bodiesApplyGravity: typeof applyGravity }} EngineModule */

/** The other names are looked at this seldom, which makes them cost nothing. */
const UPDATES_BETWEEN_LOOKS = 64;

/**
 * Adds a multiple of its weight to the force of each body that falls.
 * @param {BodyType[]} bodies
 * @param {Gravity} gravity
 * @param {number} sign
 */
export function addWeights(bodies, { x, y, scale = 0.001 }, sign) {
  for (const body of bodies) {
    const { mass, props } = stateOf(body);
    const { isStatic, isSleeping, isKinematic, gravityScale } = props;
    if (isStatic || isSleeping || isKinematic || mass === Infinity) continue;
    body.force.x += sign * mass * x * scale * gravityScale;
    body.force.y += sign * mass * y * scale * gravityScale;
  }
}

/** @type {(bodies: BodyType[], gravity: Gravity) => void} */
export const applyGravity = (bodies, gravity) => addWeights(bodies, gravity, 1);

const BY_RULE = 'replace Detector.canCollide, or edit pairs in Pair.update or a collisionStart listener';
const BY_LISTENER = 'use a beforeUpdate or afterUpdate listener';

/** @type {[moduleName: string, module: object, names: string, advice: string][]} */
const IGNORED = [
  ['Body', Body, 'update updateVelocities', BY_LISTENER],
  ['Body', Body, '_baseDelta _timeCorrection', 'use engine.timing.timeScale'],
  ['Body', Body, '_inertiaScale', 'use Body.setInertia'],
  ['Common', Common, '_baseDelta', 'use engine.timing.timeScale'],
  ['Composite', Composite, 'allBodies allConstraints', 'remove from the world what should not take part'],
  ['Collision', Collision, 'collides', BY_RULE],
  ['Detector', Detector, 'collisions', BY_RULE],
  ['Pair', Pair, 'create setActive', BY_RULE],
  ['Resolver', Resolver, '_positionDampen _positionWarming', 'overlap is removed without them'],
  ['Resolver', Resolver, '_frictionMaxStatic', 'use body.friction'],
  ['Constraint', Constraint, '_warming _torqueDampen _minLength', "use a constraint's damping and angularStiffness"],
  ['Sleeping', Sleeping, '_minBias', 'use body.sleepThreshold'],
];

/** @type {(moduleName: string, module: object, names: string, advice: string) => Ignored[]} */
const entriesOf = (moduleName, module, names, advice) =>
  names.split(' ').map((name) => ({ moduleName, module, name, advice, stock: Reflect.get(module, name) }));

/** @typedef {{ moduleName: string, module: object, name: string, advice: string, stock?: unknown }} Ignored */

const ignored = IGNORED.flatMap((line) => entriesOf(...line));
/** Clatter has no such functions. */
const ENGINE_STAGES = ['_bodiesUpdate', '_bodiesUpdateVelocities', '_bodiesClearForces'];

/** @param {Ignored} entry */
function warnIfChanged({ moduleName, module, name, advice, stock }) {
  if (Reflect.get(module, name) === stock) return;
  warnOnce(module, name, `Changing ${moduleName}.${name} has no effect on Engine.update in Clatter; ${advice}`);
}

const { canCollide } = Detector;
const { update } = Pair;

/** What the program has put in the place of the three functions; null where it has not. */
export class Replacements {
  constructor() {
    /** @type {typeof canCollide | null} */
    this.canCollide = null;
    /** @type {typeof update | null} */
    this.updatePair = null;
    /** @type {typeof applyGravity | null} */
    this.applyGravity = null;
    this.looks = 0;
  }

  /**
   * @param {EngineModule} Engine
   * @param {{ Engine: EngineModule, Detector: typeof Detector, Pair: typeof Pair }} [host] Its modules count instead.
   */
  look(Engine, host) {
    const rule = (host?.Detector ?? Detector).canCollide;
    const updatePair = (host?.Pair ?? Pair).update;
    const gravity = (host?.Engine ?? Engine)._bodiesApplyGravity;
    this.canCollide = rule === canCollide ? null : rule;
    this.updatePair = updatePair === update ? null : updatePair;
    this.applyGravity = gravity === applyGravity ? null : gravity;
    if (this.looks-- > 0) return;
    this.looks = UPDATES_BETWEEN_LOOKS;
    ignored.forEach(warnIfChanged);
    for (const name of ENGINE_STAGES)
      warnIfChanged({ moduleName: 'Engine', module: Engine, name, advice: BY_LISTENER });
  }
}
