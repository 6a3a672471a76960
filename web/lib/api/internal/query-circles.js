/**
 * A circle around each body of a list, packed in one array. Reading them from the bodies is most of a query's cost,
 * since bodies lie all over memory, so a long list's circles are kept until something moves.
 */
import { stateOf } from '../../bridge/fields.js';
import { reachOf } from '../../bridge/outline.js';
import { edits } from '../../bridge/state.js';
import { ofType } from './check.js';

/** @typedef {import('clatter').Body} BodyType */
/** @typedef {import('../../bridge/state.js').BodyState} BodyState */
/** @typedef {{ editCount: number, members: BodyType[], states: BodyState[], circles: Float64Array }} Packed */

const LONG_LIST = 48;
const scratch = /* @__PURE__ */ new Float64Array(3 * LONG_LIST);
/** @type {WeakMap<BodyType, Packed>} By first body, so that a list made afresh for each query is still known. */
const packedLists = new WeakMap();
/** @type {WeakMap<object, number>} By layout, which is replaced whenever a compound's parts change. */
const compoundReaches = new WeakMap();

/**
 * @param {string} caller
 * @param {BodyType[]} bodies
 * @param {number} i
 */
function stateAt(caller, bodies, i) {
  if (bodies[i]?.type !== 'body') ofType(caller, `bodies[${i}]`, bodies[i], 'body');
  return stateOf(bodies[i]);
}

/**
 * This does not look for direct writes. A written pose leaves the shape where it was, and edited vertices count from
 * the next update, as they do for Matter.js's bounds.
 * @param {BodyState} state
 * @param {number} i
 * @param {Float64Array} circles
 */
function pack(state, i, circles) {
  const { layout } = state;
  const reach = layout ? (compoundReaches.get(layout) ?? reachOf(state.body)) : state.shape.reach;
  if (layout) compoundReaches.set(layout, reach);
  circles[3 * i] = state.x;
  circles[3 * i + 1] = state.y;
  circles[3 * i + 2] = reach;
}

/**
 * @param {string} caller
 * @param {BodyType[]} bodies
 * @returns {Float64Array} x, y and radius for each body, valid until the next call.
 */
export function circlesAround(caller, bodies) {
  const { length } = bodies;
  if (length <= LONG_LIST) {
    for (let i = 0; i < length; i++) pack(stateAt(caller, bodies, i), i, scratch);
    return scratch;
  }
  ofType(caller, 'bodies[0]', bodies[0], 'body');
  let packed = packedLists.get(bodies[0]);
  if (!packed || packed.circles.length < 3 * length) {
    packed = { editCount: -1, members: [], states: [], circles: new Float64Array(4 * length) };
    packedLists.set(bodies[0], packed);
  }
  const { members, states, circles } = packed;
  const editCount = edits.count;
  const isStale = packed.editCount !== editCount;
  for (let i = 0; i < length; i++) {
    const isNew = i >= members.length || members[i] !== bodies[i];
    if (isNew) {
      states[i] = stateAt(caller, bodies, i);
      members[i] = bodies[i];
    }
    if (isStale || isNew) pack(states[i], i, circles);
  }
  if (members.length > length) members.length = states.length = length;
  packed.editCount = editCount;
  return circles;
}
