/** Builds a body from its options. */
import { ACCESSOR_NAMES, RANGES, SWITCHES, install } from '../bridge/fields.js';
import { MAX_ANGLE, reconcile } from '../bridge/reconcile.js';
import { Shape } from '../bridge/shape.js';
import { point, zeroPoint } from '../bridge/values.js';
import { boxAround, publishPose, publishVelocity } from '../bridge/views.js';
import { INERTIA_SCALE, massProps, readOutline, setParts } from './body-shape.js';
import { Body } from './body.js';
import { finite, show, vector, within } from './check.js';
import { Common } from './common.js';
import { optional } from './vector-check.js';

/** @typedef {import('./body.js').BodyType} BodyType */
/** @typedef {import('./body.js').BodyOptions} BodyOptions */

const CALLER = 'Body.create';
const SQUARE = [
  { x: 0, y: 0 },
  { x: 40, y: 0 },
  { x: 40, y: 40 },
  { x: 0, y: 40 },
];
const COLOURS = ['#f19648', '#f5d259', '#f55a3c', '#063e7b', '#ececd1'];
const STATIC_FILL = '#14151f';
/** Options that are read by name, and not copied. */
const READ_APART = new Set([
  'position',
  'angle',
  'parts',
  'parent',
  'density',
  'area',
  'force',
  'torque',
  'velocity',
  '__proto__',
]);
/** Options that are applied after the shape has given its mass. */
const MASSES = new Set(['mass', 'inertia', 'inverseMass', 'inverseInertia']);

/**
 * Checks a rarely written number.
 * @param {string} caller
 * @param {keyof RANGES} name
 * @param {unknown} value
 */
export const inRange = (caller, name, value) => within(caller, name, value, RANGES[name][0], RANGES[name][1]);

/**
 * @param {string} caller
 * @param {unknown} value
 */
export function densityOf(caller, value) {
  const density = within(caller, 'density', value, 0, Infinity);
  if (density > 0) return density;
  throw new RangeError(`${caller}: density must be above 0, not ${show(value)}`);
}

/** @param {BodyOptions} options */
function plainFields(options) {
  const position = vector(CALLER, 'position', options.position ?? SQUARE[0]);

  // A field that has only held whole numbers is stored another way, and the first fraction makes every body change.
  const body = {
    id: Common.nextId(),
    type: 'body',
    position: point(position.x, position.y),
    angle: 0.5,

    torque: finite(CALLER, 'torque', options.torque ?? 0),
    label: 'Body',
    parts: [],
    parent: null,
    plugin: {},
    positionImpulse: zeroPoint(0, 0),
    constraintImpulse: { x: 0, y: 0, angle: 0 },
    totalContacts: 0,
    density: options.isStatic && !options.density ? 0.001 : densityOf(CALLER, options.density ?? 0.001),
    area: 0.5,
    slop: 0.05,
    render: {
      visible: true,
      opacity: 1,
      strokeStyle: null,
      fillStyle: null,
      lineWidth: null,
      sprite: { xScale: 1, yScale: 1, xOffset: 0, yOffset: 0 },
    },
    events: null,
    chamfer: null,
    circleRadius: 0.5,
    _original: null,
  };
  body.angle = within(CALLER, 'angle', options.angle ?? 0, -MAX_ANGLE, MAX_ANGLE);
  body.circleRadius = 0;
  return /** @type {BodyType} */ (/** @type {unknown} */ (body));
}

/** @param {Partial<{ x: number, y: number }> | undefined} given */
const withDefaults = (given) => (given ? { ...SQUARE[0], ...given } : SQUARE[0]);

/**
 * Copies the options that have no meaning of their own. Plain objects are copied deeply, over the defaults.
 * @param {BodyType} body
 * @param {Record<string, unknown>} options
 */
function copyOptions(body, options) {
  const fields = /** @type {Record<string, unknown>} */ (/** @type {unknown} */ (body));
  for (const key in options) {
    const value = options[key];
    if (value === undefined || READ_APART.has(key) || (ACCESSOR_NAMES.has(key) && key !== 'collisionFilter')) continue;
    const hasDefaults = key === 'render' || key === 'collisionFilter' || key === 'plugin';
    if (typeof value !== 'object' && !hasDefaults) fields[key] = value;
    else if (!hasDefaults || (value && key === 'plugin')) Common.extend(body, { [key]: value });
    else if (value)
      Common.extend(Object(fields[key]), definedOnly(optional(CALLER, key, /** @type {object} */ (value))));
  }
  for (const key of /** @type {const} */ (['category', 'mask', 'group'])) {
    if (options.collisionFilter)
      body.collisionFilter[key] = finite(CALLER, `collisionFilter.${key}`, body.collisionFilter[key]);
  }
  if (typeof body.circleRadius === 'string') body.circleRadius = finite(CALLER, 'circleRadius', body.circleRadius);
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
 * @param {import('../bridge/state.js').BodyState} state
 */
function finishRender({ render, isStatic }, state) {
  const fill = isStatic ? STATIC_FILL : Common.choose(COLOURS);
  render.lineWidth ||= isStatic && render.fillStyle === null ? 1 : 0;
  render.fillStyle ||= fill;
  render.strokeStyle ||= isStatic ? '#555' : '#ccc';
  if (!render.sprite) return;
  // A sprite is anchored where the position lies within the bounds.
  const { minX, minY, maxX, maxY } = boxAround(state, state.shape.points, 0);
  render.sprite.xOffset += (state.x - minX) / (maxX - minX) || 0;
  render.sprite.yOffset += (state.y - minY) / (maxY - minY) || 0;
}

/**
 * @param {BodyOptions} [given]
 * @returns {BodyType}
 */
export function createBody(given) {
  const options = optional(CALLER, 'options', given);
  const hasParts = options.parts !== undefined && options.parts !== null;
  const outline = readOutline(CALLER, options.vertices ?? SQUARE, Boolean(options.isStatic) || hasParts);
  const body = plainFields(options);
  body.parent = body;
  body.parts = [body];
  body.area = outline.area;
  // The accessors go on before any field of the program's, so that all bodies share their hidden class this far.
  const state = install(body, new Shape(outline.points, outline.internal, options));
  copyOptions(body, options);
  // The filter is a copy, so the program does not hold it yet.
  state.showsFilter = false;
  if (options.force) Object.assign(body.force, vector(CALLER, 'force', withDefaults(options.force)));
  if (options.velocity) Object.assign(body.velocity, vector(CALLER, 'velocity', withDefaults(options.velocity)));
  if (options.angularVelocity) body.angularVelocity = options.angularVelocity;
  const mass = body.density * outline.area;
  const props = Object.assign(state.props, massProps(mass, INERTIA_SCALE * mass * outline.inertiaPerMass));
  for (const key in options) {
    const name = /** @type {keyof RANGES} */ (key);
    if (Object.hasOwn(RANGES, key) && !MASSES.has(key))
      props[name] = inRange(CALLER, name, options[name] ?? props[name]);
  }
  for (const name of SWITCHES) if (name !== 'isStatic' && options[name]) props[name] = true;
  if (options.oneWay) body.oneWay = vector(CALLER, 'oneWay', withDefaults(options.oneWay));
  if (hasParts) assemble(body, state, /** @type {BodyType[]} */ (options.parts));

  // As in Matter.js, a given mass leaves the inertia as the density made it.
  if (options.mass || options.inertia || Number.isNaN(options.mass) || Number.isNaN(options.inertia)) {
    const own = (/** @type {'mass' | 'inertia'} */ name) =>
      options[name] === 0 ? body[name] : inRange(CALLER, name, options[name] ?? body[name]);
    state.change(massProps(own('mass'), own('inertia')));
    if (body.area > 0) body.density = body.mass / body.area;
  }
  if (options.isStatic) Body.setStatic(body, true);
  if (options.positionPrev) body.positionPrev = { ...vector(CALLER, 'positionPrev', options.positionPrev) };
  if (options.anglePrev) body.anglePrev = finite(CALLER, 'anglePrev', options.anglePrev);
  if (options.positionPrev) reconcile(body, state);
  if (options.isSleeping && (options.positionPrev || options.anglePrev)) publishVelocity(body, state, 0, 0, 0);
  if (options.parent) body.parent = options.parent;
  finishRender(body, state);
  return body;
}

/**
 * Gathers the parts as they stand, then turns the whole by the body's angle.
 * @param {BodyType} body
 * @param {import('../bridge/state.js').BodyState} state
 * @param {BodyType[]} parts
 */
function assemble(body, state, parts) {
  const { angle } = state;
  if (Array.isArray(parts) && parts.length > 0) body.angle = state.angle = 0;
  setParts(CALLER, body, parts, true);
  state.angle = angle;
  publishPose(body, state);
}
