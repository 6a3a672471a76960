/**
 * The fields of a body that are accessors. They are its own and enumerable, so spread and JSON see them, and their
 * functions are shared, so all bodies have one hidden class.
 */
import { INSPECT, inspector } from './inspection.js';
import { SCALAR_NAMES, TOKEN } from './observer.js';
import { PROP_FIELDS, PROP_GETTERS, PROP_NAMES, withProp } from './props.js';
import { reconcile, shapeFromWorld } from './reconcile.js';
import { Shape } from './shape.js';
import { hasReportingFilter, reportingFilter } from './static-filter.js';
import { BodyState, DEFAULT_FILTER } from './state.js';
import { MAX_COORDINATE, STEP, hide, point, toNumber, vetted, vettedPoint, warnOfField } from './values.js';
import { placementOf, refreshPositionPrev, writeAxes, writeBounds, writePositionPrev, writeVertices } from './views.js';
import { LIGHTEST, keepGoodMass } from './masses.js';

/** @typedef {import('clatter').Body} BodyType */

/** @typedef {import('./state.js').Views} Views */
/** @typedef {import('./values.js').Point} Point */

/** The numbers among a body's rarely written fields, with their ranges. */
export const RANGES =
  /** @type {Record<import('./props.js').NumberName | keyof import('./state.js').Masses, number[]>} */ ({
    ...Object.fromEntries(PROP_NAMES.map((name) => [name, PROP_FIELDS[name].range]).filter(([, range]) => range)),
    // A negative mass answers forces backwards, as in Matter.js. Contacts and constraints go by its size.
    mass: [-Number.MAX_VALUE, Infinity],
    inverseMass: [-1 / LIGHTEST, 1 / LIGHTEST],
    inertia: [-Number.MAX_VALUE, Infinity],
    inverseInertia: [-1 / LIGHTEST, 1 / LIGHTEST],
  });
export const SWITCHES = PROP_NAMES.filter((name) => !PROP_FIELDS[name].range);

/** @type {[PropertyKey, PropertyDescriptor][]} */
const accessors = [];

/**
 * @param {string} name
 * @param {(this: BodyType) => unknown} get
 * @param {(body: BodyType, state: BodyState, value: unknown) => void} write
 */
function define(name, get, write) {
  /**
   * @this {BodyType}
   * @param {unknown} value
   */
  function set(value) {
    if (value === TOKEN) return;
    const state = this._clatter;
    write(this, state, value);
    state.observer?.announce();
  }
  accessors.push([name, { get, set, enumerable: true, configurable: true }]);
}

// prettier-ignore
const GETTERS = /** @type {Record<string, (this: BodyType) => unknown>} */ ({
  ...PROP_GETTERS,
  mass() { return this._clatter.mass; },
  inverseMass() { return this._clatter.inverseMass; },
  inertia() { return this._clatter.inertia; },
  inverseInertia() { return this._clatter.inverseInertia; },
});

for (const name of /** @type {(keyof RANGES)[]} */ (Object.keys(RANGES))) {
  const [get, [least, greatest], isProp] = [GETTERS[name], RANGES[name], name in PROP_GETTERS];
  define(name, get, (body, state, value) => {
    const old = /** @type {number} */ (get.call(body));
    const number = vetted(body, name, value, least, greatest, old);
    if (number === old) return;
    if (isProp) {
      state.props = withProp(state.props, /** @type {import('./props.js').NumberName} */ (name), number);
      return void state.version++;
    }
    const isNothing = (name === 'mass' || name === 'inertia') && Math.abs(number) < LIGHTEST;
    if (name === 'inertia' && isNothing) return warnOfField(body, name, value);
    if (name === 'mass') keepGoodMass(state, number, old);
    state.change({ [name]: isNothing ? LIGHTEST : number });
  });
}

for (const name of SWITCHES) {
  define(name, GETTERS[name], (body, state, value) => {
    if (Boolean(value) === state.props[name]) return;
    state.change({ [name]: Boolean(value) });
    if (name === 'isSleeping') state.change({ sleptByItself: false });
    if (name !== 'isStatic') return;
    state.isSurfaceStill = true;
    state.glideFrom = null;
    // A body that was made static has no mass of its own to fall with.
    if (!value && body._original && state.mass === Infinity) restoreOriginal(body, state);
  });
}

/**
 * Gives back what becoming static overwrote.
 * @param {BodyType} body
 * @param {BodyState} state
 */
export function restoreOriginal(body, state) {
  if (!body._original) return;
  const { density, ...props } = body._original;
  state.change(props);
  body.density = density;
  body._original = null;
}

/**
 * A derived field that is made when first read. Each has a getter of its own, which sees one name and stays fast.
 * @template {keyof Views} Name
 * @param {Name} name
 * @param {(this: BodyType) => unknown} get
 * @param {(value: Record<string, unknown>) => unknown} isUsable Whether a written object can take the view's place.
 */
function defineView(name, get, isUsable) {
  define(name, get, (body, state, value) => {
    const usable = isObject(value) && !Object.isFrozen(value) && isUsable(/** @type {never} */ (value));
    if (usable) state.watch()[name] = /** @type {Views[Name]} */ (value);
    else warnOfField(body, name, value);
  });
}

const isObject = (/** @type {unknown} */ value) => typeof value === 'object' && value !== null;

/** @type {{ [Name in keyof Views]: (state: BodyState) => Views[Name] }} */
const VIEW_MAKERS = {
  vertices: (state) => writeVertices(state, []),
  axes: (state) => writeAxes(state, []),
  bounds: (state) => writeBounds(state, { min: point(0, 0), max: point(0, 0) }),
  positionPrev: (state) => writePositionPrev(state, point(0, 0)),
};

/** @type {<Name extends keyof Views>(body: BodyType, name: Name) => unknown} */
const makeView = ({ _clatter: state }, name) => (state.watch()[name] = VIEW_MAKERS[name](state));

defineView(
  'vertices',
  function () {
    return this._clatter.views?.vertices ?? makeView(this, 'vertices');
  },
  Array.isArray,
);
defineView(
  'axes',
  function () {
    return this._clatter.views?.axes ?? makeView(this, 'axes');
  },
  (axes) => Array.isArray(axes) && axes.every(isObject),
);
defineView(
  'bounds',
  function () {
    return this._clatter.views?.bounds ?? makeView(this, 'bounds');
  },
  ({ min, max }) => isObject(min) && isObject(max),
);
defineView(
  'positionPrev',
  function () {
    return this._clatter.views?.positionPrev ?? makeView(this, 'positionPrev');
  },
  () => true,
);

/**
 * Gives the body an object that the program will hold.
 * @template {'velocity' | 'force' | 'filter'} Key
 * @param {BodyState} state
 * @param {Key} key
 * @param {BodyState[Key]} object
 */
function expose(state, key, object) {
  state[key] = object;
  state.showsFilter ||= key === 'filter';
  state.markDirty();
  return object;
}

/**
 * @param {'velocity' | 'force' | 'collisionFilter'} name
 * @param {(this: BodyType) => unknown} get
 */
function defineExposed(name, get) {
  define(name, get, (body, state, value) => {
    if (name !== 'collisionFilter' && value !== undefined && value !== null) {
      // Programs keep a number of their own here on a static body, where nothing reads it.
      if (state.strays || !isObject(value))
        state.strays = { ...state.strays, [name]: isObject(value) ? undefined : value };
      if (!isObject(value)) return void expose(state, name, null);
    }
    if (value === undefined || value === null) return warnOfField(body, name, value);
    // A filter that is no object has no fields, and so lets the body meet nothing.
    const object = /** @type {never} */ (isObject(value) ? (Object.isFrozen(value) ? { ...value } : value) : {});
    if (name === 'collisionFilter') state.ownFilter ??= state.filter;
    expose(state, name === 'collisionFilter' ? 'filter' : name, object);
  });
}

defineExposed('velocity', function () {
  const state = this._clatter;
  return state.velocity ?? state.strays?.velocity ?? expose(state, 'velocity', point(state.vx, state.vy));
});
defineExposed('force', function () {
  return this._clatter.force ?? this._clatter.strays?.force ?? expose(this._clatter, 'force', point(0, 0));
});
defineExposed('collisionFilter', function () {
  const state = this._clatter;
  const { filter } = state;
  if (state.showsFilter || hasReportingFilter(state)) return filter;
  if (state.props.isStatic) return (state.filter = reportingFilter(state));
  return expose(state, 'filter', filter === DEFAULT_FILTER ? { category: 1, mask: 0xffffffff, group: 0 } : filter);
});

define(
  'torque',
  function () {
    return this._clatter.torque;
  },
  // A number that is not finite matters only if the body moves, so the update looks for that.
  (body, state, value) =>
    (state.torque = typeof value === 'number' ? value : vetted(body, 'torque', value, -Infinity, Infinity, 0)),
);

// As in Matter.js, a write shows until the next step, and turns nothing.
define(
  'angularVelocity',
  function () {
    return this._clatter.shownSpin ?? this._clatter.spin;
  },
  (body, state, value) => {
    state.shownSpin = vetted(body, 'angularVelocity', value, -1e30, 1e30, body.angularVelocity);
    state.markDirty();
  },
);

// These two have no effect.
for (const name of /** @type {const} */ (['positionImpulse', 'constraintImpulse'])) {
  const impulsesOf = (/** @type {BodyState} */ state) =>
    (state.impulses ??= { positionImpulse: { x: 0, y: 0 }, constraintImpulse: { x: 0, y: 0, angle: 0 } });
  define(
    name,
    function () {
      return impulsesOf(this._clatter)[name];
    },
    (body, state, value) => (impulsesOf(state)[name] = value),
  );
}

const ignore = () => {};

define(
  'speed',
  function () {
    const { vx, vy } = this._clatter;
    return Math.sqrt(vx * vx + vy * vy);
  },
  ignore,
);

define(
  'angularSpeed',
  function () {
    return Math.abs(this._clatter.spin);
  },
  ignore,
);

define(
  'anglePrev',
  function () {
    const { angle, spin, deltaTime } = this._clatter;
    return angle - spin * (deltaTime / STEP);
  },
  (body, state, value) => {
    reconcile(body, state);
    const previous = vetted(body, 'anglePrev', value, -1e15, 1e15, body.anglePrev);
    state.setHiddenSpin((state.angle - previous) * (STEP / state.deltaTime));
    state.version++;
  },
);

define(
  'deltaTime',
  function () {
    return this._clatter.deltaTime;
  },
  (body, state, value) => {
    reconcile(body, state);
    const deltaTime = vetted(body, 'deltaTime', value, 1e-6, 1e9, state.deltaTime);
    const ratio = state.deltaTime / deltaTime;
    Object.assign(state, { vx: state.vx * ratio, vy: state.vy * ratio, deltaTime });
    state.setHiddenSpin(state.spin * ratio);
    refreshPositionPrev(body, state);
    state.version++;
  },
);

define(
  'motion',
  function () {
    return this._clatter.motion;
  },
  (body, state, value) => (state.motion = vetted(body, 'motion', value, 0, Infinity, state.motion)),
);

define(
  'sleepCounter',
  function () {
    return this._clatter.sleepCounter;
  },
  (body, state, value) => {
    const count = vetted(body, 'sleepCounter', value, -Infinity, Infinity, state.sleepCounter);
    if (count < state.sleepCounter && !state.props.isSleeping) restartRest(state);
    state.sleepCounter = count;
  },
);

define(
  'oneWay',
  function () {
    return this._clatter.props.oneWay;
  },
  (body, state, value) => {
    const oneWay = /** @type {Point | null} */ (value || null);
    const [oneWayX, oneWayY] = oneWay ? [toNumber(oneWay.x), toNumber(oneWay.y)] : [0, 0];
    if (!(Math.abs(oneWayX) + Math.abs(oneWayY) <= MAX_COORDINATE)) return warnOfField(body, 'oneWay', value);
    state.change({ oneWay: oneWay && point(oneWayX, oneWayY), oneWayX, oneWayY });
    state.isWatched = true;
  },
);

/** @param {BodyState} state */
export function restartRest(state) {
  state.sleepCounter = 0;
  state.wakes++;
  state.version++;
}

export const ACCESSOR_NAMES = new Set(accessors.map(([name]) => String(name)));

SCALAR_NAMES.push(
  ...Object.keys(GETTERS),
  'speed',
  'angularSpeed',
  'angularVelocity',
  'torque',
  'anglePrev',
  'deltaTime',
  'motion',
  'sleepCounter',
);

// Being printed does not make every update keep a body's derived fields current.
const inspect = inspector((/** @type {BodyType} */ body) => {
  const state = body._clatter;
  const { views, watched, velocity, force, filter, showsFilter } = state;
  const before = { views: views && { ...views }, watched, velocity, force, filter, showsFilter };
  const values = { ...body };
  Object.assign(state, before);
  return values;
});
// As an accessor, it takes no room in a body.
accessors.push([INSPECT, { get: () => inspect, configurable: true }]);

/**
 * Makes objects with a body's plain fields into bodies. Defining the accessors is most of what a body costs to make,
 * and V8 is quicker at it when it defines the same one many times in a row.
 * @param {BodyType[]} bodies
 * @param {Shape} shape
 */
export function installAll(bodies, shape) {
  for (const body of bodies) hide(body, new BodyState(body, shape));
  for (let i = 0; i < accessors.length; i++)
    for (let j = 0; j < bodies.length; j++) Reflect.defineProperty(bodies[j], accessors[i][0], accessors[i][1]);
}

/** @type {(body: BodyType, shape: Shape) => BodyState} */
export function install(body, shape) {
  installAll([body], shape);
  return body._clatter;
}

/**
 * Makes a copy of a body, which has all its fields but not its state, into a body of its own.
 * @param {BodyType} copy
 */
function adopt(copy) {
  const given = { ...copy };
  vettedPoint(copy, 'position', 0, 0);
  copy.angle = vetted(copy, 'angle', copy.angle, -1e15, 1e15, 0);
  const state = install(copy, new Shape([0, 0], null, {}));
  const shape = shapeFromWorld(copy, state, given.vertices);
  if (shape) state.shape = shape;
  else warnOfField(copy, 'vertices', given.vertices);
  for (const name of [
    'velocity',
    'angularVelocity',
    'force',
    'torque',
    'collisionFilter',
    'deltaTime',
    ...Object.keys(GETTERS),
    'oneWay',
    'positionPrev',
    'anglePrev',
  ]) {
    const value = /** @type {Record<string, unknown>} */ (given)[name];
    if (value !== undefined) Reflect.set(copy, name, name === 'positionPrev' ? { ...given.positionPrev } : value);
  }
  // A shallow copy shares its parts with the original, which keeps them.
  const parts = (Array.isArray(given.parts) ? given.parts : []).filter((part, i) => i > 0 && part?.parent === copy);
  if (parts.length)
    state.relayout(parts.map((part) => placementOf(state, Object.assign(stateOf(part), { parent: state }))));
  return state;
}

/**
 * @param {BodyType} body
 * @returns {BodyState}
 */
export const stateOf = (body) => body._clatter ?? adopt(body);

/**
 * The state, with whatever the program wrote directly taken in.
 * @param {BodyType} body
 */
export function settled(body) {
  const state = stateOf(body);
  if (state.parent) reconcile(state.parent.body, state.parent);
  else reconcile(body, state);
  return state;
}
