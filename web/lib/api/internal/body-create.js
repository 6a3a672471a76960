/** Builds a body from its options. */
import { ACCESSOR_NAMES, RANGES, SWITCHES, install } from '../../bridge/fields.js';
import { withProp } from '../../bridge/props.js';
import { MAX_ANGLE, reconcile } from '../../bridge/reconcile.js';
import { Shape } from '../../bridge/shape.js';

import { boxAround, publishPose, publishVelocity } from '../../bridge/views.js';
import { PlainFields } from './body-fields.js';
import { INERTIA_SCALE, massProps, readOutline, setParts } from './body-shape.js';
import { vector, within } from './check.js';
import { Common } from './common-core.js';
import { asNumber, isMatterField, point, toNumber, vetted } from '../../bridge/values.js';
import { coercedPoint, optionsOf } from './lenient.js';
import { NO_CORNERS, placeholderAfter } from './placeholder.js';
import { LIGHTEST, USUAL_DENSITY, keepGoodMass } from '../../bridge/masses.js';

/** @typedef {import('clatter').Body} BodyType */
/** @typedef {import('clatter').IBodyDefinition} BodyOptions */
/** @typedef {import('../../bridge/state.js').BodyState} BodyState */
/** @typedef {Pick<typeof import('../body.js').Body, 'setStatic'>} BodyModule Passed in, so that a plugin's patch counts. */

const CALLER = 'Body.create';
/** An add-on's option: a function that gives the body further fields. One that is not configurable outranks ours. */
const PREPARE = Symbol.for('clatter.prepareBody');
/** An add-on's option, which makes a placeholder with no warning. */
const IS_VOID = Symbol.for('clatter.isVoid');
const SQUARE = [
  { x: 0, y: 0 },
  { x: 40, y: 0 },
  { x: 40, y: 40 },
  { x: 0, y: 40 },
];
const COLOURS = ['#f19648', '#f5d259', '#f55a3c', '#063e7b', '#ececd1'];
const STATIC_FILL = '#14151f';
/** What becomes of an option. One that is not listed is copied. */
const [READ_APART, NUMBER, SWITCH] = [1, 2, 3];
/** @type {Map<string, number>} */
const USES = new Map();
for (const key of ACCESSOR_NAMES) USES.set(key, READ_APART);
for (const key of Object.keys(RANGES)) USES.set(key, NUMBER);
for (const key of SWITCHES) USES.set(key, SWITCH);
// prettier-ignore
for (const key of ['position', 'angle', 'parts', 'parent', 'density', 'area', '__proto__', 'isStatic', 'mass',
  'inertia', 'inverseMass', 'inverseInertia']) USES.set(key, READ_APART);
USES.delete('collisionFilter');

const ANY = [-Number.MAX_VALUE, Number.MAX_VALUE];

/**
 * A number among the options. A bad one gets a warning, or an error if Matter.js has no such option.
 * @param {BodyType} body
 * @param {BodyOptions} options
 * @param {string} name
 * @param {number[]} range
 * @param {number} usual
 */
function numberOption(body, options, name, range, usual) {
  const low = range[0];
  const high = range[1];
  const value = /** @type {Record<string, unknown>} */ (options)[name];
  if (value === undefined) return usual;
  if (typeof value === 'number' && value >= low && value <= high) return value;
  if (!isMatterField(name)) return value === null ? usual : within(CALLER, name, value, low, high);
  const number = asNumber(value);
  if (number >= low && number <= high) return number;
  return vetted(body, name, value, low, high, usual);
}

/** @param {Partial<{ x: number, y: number }> | undefined} given */
const withDefaults = (given) => coercedPoint(typeof given === 'object' ? { ...SQUARE[0], ...given } : given);

/**
 * Copies an option that has no meaning of its own. A plain object is copied deeply, over the defaults.
 * @param {BodyType} body
 * @param {string} key
 * @param {unknown} value
 */
function copyOption(body, key, value) {
  const fields = /** @type {Record<string, unknown>} */ (/** @type {unknown} */ (body));
  const hasDefaults = key === 'render' || key === 'plugin';
  if (key === 'collisionFilter') takeFilter(body, value);
  else if (key === 'circleRadius' && typeof value === 'string') fields[key] = toNumber(value) || 0;
  else if (typeof value !== 'object' && !hasDefaults) fields[key] = value;
  else if (!hasDefaults || (value && key === 'plugin')) Common.extend(body, { [key]: value });
  else if (value) Common.extend(Object(fields[key]), definedOnly(optionsOf(/** @type {object} */ (value))));
}

/**
 * As in Matter.js, a field that is given as undefined counts, and only a plain object has defaults.
 * @param {BodyType} body
 * @param {unknown} filter
 */
function takeFilter(body, filter) {
  if (filter === null) return;
  if (Object(filter).constructor !== Object) return void Reflect.set(body, 'collisionFilter', filter);
  Common.extend(body.collisionFilter, Object(filter));
  // The filter is a copy, so the program does not hold it yet.
  body._clatter.showsFilter = false;
}

/**
 * Takes the options that need nothing but themselves.
 * @param {BodyType} body
 * @param {BodyState} state
 * @param {Record<string, unknown>} options
 */
function takeOptions(body, state, options) {
  for (const key in options) {
    const value = options[key];
    const use = USES.get(key);
    const name = /** @type {'friction'} */ (key);
    if (value === undefined || use === READ_APART) continue;
    if (use === undefined) copyOption(body, key, value);
    else if (use === SWITCH) state.props = withProp(state.props, /** @type {'isSensor'} */ (key), Boolean(value));
    else state.props = withProp(state.props, name, numberOption(body, options, name, RANGES[name], state.props[name]));
  }
}

/** @param {object} object */
function definedOnly(object) {
  /** @type {Record<string, unknown>} */
  const defined = {};
  for (const [key, value] of Object.entries(object))
    if (value !== undefined && key !== '__proto__') defined[key] = value;
  return defined;
}

/**
 * @param {BodyType} body
 * @param {BodyState} state
 */
function finishRender({ render, isStatic }, state) {
  const fill = isStatic ? STATIC_FILL : Common.choose(COLOURS);
  render.lineWidth ||= isStatic && render.fillStyle === null ? 1 : 0;
  render.fillStyle ||= fill;
  render.strokeStyle ||= isStatic ? '#555' : '#ccc';
  if (typeof render.sprite !== 'object' || !render.sprite) return;
  // A sprite is anchored where the position lies within the bounds.
  const { minX, minY, maxX, maxY } = boxAround(state, state.shape.points, 0);
  const sprite = /** @type {{ xOffset: number, yOffset: number }} */ (render.sprite);
  sprite.xOffset += (state.x - minX) / (maxX - minX) || 0;
  sprite.yOffset += (state.y - minY) / (maxY - minY) || 0;
}

/**
 * @param {BodyModule} Body
 * @param {BodyOptions} [given]
 * @returns {BodyType}
 */
export function createBody(Body, given) {
  const options = optionsOf(given);
  let outline, position;
  try {
    outline = outlineOf(options);
    position = vector(CALLER, 'position', withDefaults(options.position ?? SQUARE[0]));
  } catch (error) {
    return createBody(Body, placeholderAfter(error, options, 'Body', options.position?.x, options.position?.y));
  }
  const { points, internal, area, inertiaPerMass } = outline;
  return makeBody(Body, options, 'Body', position.x, position.y, {
    shape: new Shape(points, internal, options),
    area,
    inertiaPerMass,
    circleRadius: 0,
  });
}

/** @param {BodyOptions} options */
function outlineOf(options) {
  const { vertices, isStatic, parts } = options;
  if (vertices === NO_CORNERS || IS_VOID in options)
    return { points: Array(8).fill(0), internal: null, area: 0, inertiaPerMass: 0 };
  return readOutline(CALLER, vertices ?? SQUARE, Boolean(isStatic || parts));
}

/**
 * @param {BodyModule} Body
 * @param {BodyOptions} options
 * @param {string} label Unless the options have one.
 * @param {number} x
 * @param {number} y
 * @param {{ shape: Shape, area: number, inertiaPerMass: number, circleRadius: number, capsuleRadius?: number }} outline
 */
export function makeBody(Body, options, label, x, y, { shape, area, inertiaPerMass, circleRadius, capsuleRadius }) {
  const body = new PlainFields(Common.nextId(), x, y);
  body.label = label;
  // A static body's density counts only once it is released.
  if (options.isStatic ? options.density : options.density !== undefined && options.density !== null)
    body.density = numberOption(body, options, 'density', RANGES.mass, body.density);
  body.angle = vetted(body, 'angle', options.angle ?? 0, -MAX_ANGLE, MAX_ANGLE, 0);
  body.area = area;
  if (circleRadius) body.circleRadius = circleRadius;
  Reflect.get(options, PREPARE)?.(body);
  // The accessors go on before any field of the program's, so that all bodies share their hidden class this far.
  const state = install(body, shape);
  if (capsuleRadius) body.capsuleRadius = capsuleRadius;
  if (options.torque) body.torque = numberOption(body, options, 'torque', ANY, 0);
  const mass = body.density * area || LIGHTEST;
  const usual = USUAL_DENSITY * area;
  if (area > 0 && (body.density === 0 || mass === Infinity))
    keepGoodMass(state, mass, usual, INERTIA_SCALE * usual * inertiaPerMass);
  weighNew(state, mass, INERTIA_SCALE * mass * inertiaPerMass || 0);
  takeOptions(body, state, /** @type {Record<string, unknown>} */ (options));
  body.label ??= label;
  takeOrderedOptions(Body, body, state, options);
  finishRender(body, state);
  return body;
}

/**
 * No engine has the body yet, so none need be told.
 * @param {BodyState} state
 * @param {number} mass
 * @param {number} inertia
 */
function weighNew(state, mass, inertia) {
  const props = massProps(mass, inertia);
  state.mass = props.mass;
  state.inverseMass = props.inverseMass;
  state.inertia = props.inertia;
  state.inverseInertia = props.inverseInertia;
}

/**
 * Takes the options whose order matters.
 * @param {BodyModule} Body
 * @param {BodyType} body
 * @param {BodyState} state
 * @param {BodyOptions} options
 */
function takeOrderedOptions(Body, body, state, options) {
  for (const name of /** @type {const} */ (['force', 'velocity'])) {
    const given = options[name];
    if (given) body[name] = typeof given === 'object' ? point(asNumber(given.x ?? 0), asNumber(given.y ?? 0)) : given;
  }
  if (options.angularVelocity) body.angularVelocity = options.angularVelocity;
  if (options.oneWay) body.oneWay = vector(CALLER, 'oneWay', withDefaults(options.oneWay));
  if (options.parts) assemble(body, state, options.parts, Boolean(options.isStatic));

  // As in Matter.js, a given mass leaves the inertia as the density made it, and a static body still shows it.
  const mass = options.mass && numberOption(body, options, 'mass', RANGES.mass, 0);
  const inertia = options.inertia && numberOption(body, options, 'inertia', RANGES.inertia, 0);
  if (mass || inertia) {
    if (mass) keepGoodMass(state, mass, body.mass);
    weighNew(state, mass || body.mass, inertia || body.inertia);
    if (body.area > 0) body.density = body.mass / body.area;
  }
  if (options.isStatic) {
    const { density, inverseMass } = body;
    Body.setStatic(body, true);
    if (mass) Object.assign(body, { mass, inverseMass, density });
  }
  if (options.positionPrev)
    body.positionPrev = typeof options.positionPrev === 'object' ? { ...options.positionPrev } : options.positionPrev;
  if (options.anglePrev) body.anglePrev = numberOption(body, options, 'anglePrev', ANY, body.anglePrev);
  if (options.positionPrev) reconcile(body, state);
  if (options.isSleeping && (options.positionPrev || options.anglePrev)) publishVelocity(body, state, 0, 0, 0);
  if (options.parent) body.parent = options.parent;
}

/**
 * Gathers the parts as they stand, then turns the whole by the body's angle.
 * @param {BodyType} body
 * @param {BodyState} state
 * @param {BodyType[]} parts
 * @param {boolean} isStatic It is about to be made so.
 */
function assemble(body, state, parts, isStatic) {
  const { angle } = state;
  if (Array.isArray(parts) && parts.length > 0) body.angle = state.angle = 0;
  setParts(CALLER, body, parts, true, isStatic);
  if (!isStatic) for (const { part } of state.layout ?? []) if (part.props.isStatic) part.change({ isStatic: false });
  state.angle = angle;
  publishPose(body, state);
}
