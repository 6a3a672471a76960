/** Makes shapes and bodies from their records. */
import { installAll, stateOf } from '../../../bridge/fields.js';
import { MAX_NESTING } from '../../../bridge/members.js';
import { DEFAULT_PROPS, PROP_NAMES, withProp } from '../../../bridge/props.js';
import { Shape } from '../../../bridge/shape.js';
import { publishPose, publishVelocity } from '../../../bridge/views.js';
import { Body } from '../../body.js';
import { PlainFields } from '../body-fields.js';
import { Common } from '../common-core.js';
import { NO_CORNERS } from '../placeholder.js';
import { COUNTER_REACH } from './format.js';
import { at, misfit, shared } from './values.js';

/** @typedef {import('./values.js').Bag} Bag */
/** @typedef {import('clatter').Body} BodyType */
/** @typedef {ReturnType<typeof import('./format.js').BODY>} SavedBody */
/** @typedef {{ saved: SavedBody, props: import('../../../bridge/props.js').Props }} BodyPlan */

/**
 * @param {ReturnType<typeof import('./format.js').SHAPE>} saved
 * @param {string} place
 */
export function readShape(saved, place) {
  const { points, internal } = saved;
  if (points.length === 0 || points.length % 2) throw misfit(`${place}.points`, 'pairs of x and y', points);
  return new Shape(
    points,
    internal ? Array.from(points.slice(points.length / 2), (_, i) => Boolean(internal[i])) : null,
    saved,
  );
}

/** @param {Pick<SavedBody, 'mass' | 'inertia' | 'inverseMass' | 'inverseInertia'>} material */
const inversesOf = ({ mass, inertia, inverseMass = 1 / mass, inverseInertia = 1 / inertia }) => ({
  inverseMass,
  inverseInertia,
});

/** Its sprite would be anchored at a corner. */
const SHAPELESS = { vertices: NO_CORNERS };
const NO_SHAPE = /* @__PURE__ */ new Shape([0, 0], null, {});
const NO_STYLE = /** @type {BodyType['render']} */ ({});
const plainCreate = Body.create;

/** So many bodies stay in the processor's cache. */
const BATCH = 64;

/**
 * The quickest bodies to make that have whatever plugins give each.
 * @param {boolean[]} styled Whether each one's record has a `render`.
 */
export function blankBodies(styled) {
  /** @type {BodyType[]} */
  const bodies = [];
  /** @type {BodyType[]} */
  const batch = [];
  for (const hasStyle of styled) {
    const isBare = hasStyle && Body.create === plainCreate;
    const body = isBare
      ? new PlainFields(Common.nextId(), 0, 0, NO_STYLE)
      : Body.create(hasStyle ? SHAPELESS : undefined);
    bodies.push(body);
    if (isBare && batch.push(body) === BATCH) installAll(batch.splice(0), NO_SHAPE);
  }
  installAll(batch, NO_SHAPE);
  return bodies;
}

/**
 * A record with its props, which all the bodies that are read from it share.
 * @param {SavedBody} saved
 * @returns {BodyPlan}
 */
export function planOf(saved) {
  let props = withProp(DEFAULT_PROPS, 'sleptByItself', saved.dozed);
  for (const name of PROP_NAMES) props = withProp(props, name, /** @type {never} */ (Object(saved)[name]));
  return { saved, props };
}

/**
 * Copies the fields that are simply written to a body. There may be very many bodies, so it goes by name.
 * @param {Bag} body
 * @param {SavedBody} saved
 */
function copyPlainFields(body, saved) {
  const { torque, circleRadius, capsuleRadius, chamfer, render, collisionFilter } = saved;
  ({ type: body.type, area: body.area, density: body.density, slop: body.slop } = saved);
  if (!Object.is(torque, 0)) body.torque = torque;
  if (circleRadius !== undefined) body.circleRadius = circleRadius;
  if (capsuleRadius !== undefined) body.capsuleRadius = capsuleRadius;
  if (chamfer !== undefined) body.chamfer = chamfer;
  if (render !== undefined) body.render = render;
  if (collisionFilter !== undefined) body.collisionFilter = collisionFilter;
}

/**
 * @param {BodyType} body
 * @param {BodyPlan} plan
 * @param {Shape} shape
 */
export function readBody(body, { saved, props }, shape) {
  const { position, velocity, original, glideFrom, collisionFilter } = saved;
  const state = stateOf(body);
  state.props = props;
  copyPlainFields(Object(body), saved);
  // Nobody holds it yet, unless the file shares it.
  if (collisionFilter) state.showsFilter = shared.has(collisionFilter);
  state.ownFilter = null;
  // Checking made it a copy.
  body._original = original ? Object.assign(original, inversesOf(original)) : null;
  state.wasInWorld = !saved.isKnot;
  if (saved.force) Object.assign(body.force, saved.force);
  if (saved.oneWay) body.oneWay = saved.oneWay;
  ({ inverseMass: state.inverseMass, inverseInertia: state.inverseInertia } = inversesOf(saved));
  ({ mass: state.mass, inertia: state.inertia, angle: state.angle, twist: state.twist } = saved);
  ({ deltaTime: state.deltaTime, motion: state.motion, sleepCounter: state.sleepCounter } = saved);
  ({ x: state.x, y: state.y } = position);
  state.isSurfaceStill = saved.isSurfaceStill;
  state.shape = shape;
  if (glideFrom) state.glideFrom = [glideFrom.x, glideFrom.y, glideFrom.angle];
  publishVelocity(body, state, velocity?.x ?? 0, velocity?.y ?? 0, saved.angularVelocity);
  publishPose(body, state);
  const group = typeof collisionFilter?.group === 'number' ? Math.trunc(collisionFilter.group) || 0 : 0;
  if (Math.abs(group) >= COUNTER_REACH) return;
  Body._nextCollidingGroupId = Math.max(Body._nextCollidingGroupId, group + 1);
  Body._nextNonCollidingGroupId = Math.min(Body._nextNonCollidingGroupId, group - 1);
}

/**
 * @param {BodyType[]} bodies
 * @param {number} index
 * @param {NonNullable<SavedBody['parts']>} parts
 * @param {string} place
 */
export function readParts(bodies, index, parts, place) {
  const body = bodies[index];
  const state = stateOf(body);
  let depth = 0;
  for (let above = state.parent; above; above = above.parent) depth++;
  if (depth >= MAX_NESTING) throw new RangeError(`${place} are nested more than ${MAX_NESTING} deep`);
  const layout = parts.map(({ body: partIndex, x, y, turn }, i) => {
    const member = at(bodies, partIndex, `${place}[${i}].body`);
    const part = stateOf(member);
    if (partIndex <= index || part.parent)
      throw misfit(`${place}[${i}].body`, 'a later body that is in no other compound', partIndex);
    part.parent = state;
    member.parent = body;
    body.parts.push(member);
    return { part, x, y, turn };
  });
  state.relayout(layout);
}
