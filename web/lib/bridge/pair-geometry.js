/** Where and how hard a pair touches: as bare numbers, and as the objects that show them once a program asks. */
import { PAIR, PAIR_POINT } from '../wasm/layouts.js';
import { point } from './values.js';

/** @typedef {import('clatter').Pair} PairType */
/** @typedef {import('../wasm/pair-records.js').PairRecords} PairRecords */
/** @typedef {Pick<PairType, 'collision' | 'contacts' | 'activeContacts'>} PairViews */
/** @typedef {Pick<import('clatter').Collision, 'bodyA' | 'bodyB' | 'parentA' | 'parentB'>} PairBodies */

// The places of the numbers. Each of the two points has the last four.
export const DEPTH = 0;
const NORMAL_X = 1;
const NORMAL_Y = 2;
export const COUNT = 3;
const X = 4;
const Y = 5;
const NORMAL_IMPULSE = 6;
const TANGENT_IMPULSE = 7;
const POINT_STRIDE = 4;

/**
 * The numbers of a pair that has no points yet.
 * @param {import('./values.js').Point} near
 */
export const blankGeometry = ({ x, y }) => [0, 0, 0, 0, x, y, 0, 0, x, y, 0, 0];

/** @param {number[]} numbers */
export const impulseOf = (numbers) => 0 - numbers[NORMAL_IMPULSE] - numbers[POINT_STRIDE + NORMAL_IMPULSE];

/**
 * Takes the normal, the depth and any points of the open `clt_pair`.
 * @param {number[]} numbers
 * @param {PairRecords} record
 * @param {number} sign
 */
export function takeGeometry(numbers, record, sign) {
  numbers[DEPTH] = record.get(PAIR.depth);
  numbers[NORMAL_X] = sign * record.get(PAIR.normalX) + 0;
  numbers[NORMAL_Y] = sign * record.get(PAIR.normalY) + 0;
  const count = record.get(PAIR.count) | 0;
  if (count === 0) return;
  numbers[COUNT] = count;
  for (let i = 0; i < 2; i++) {
    numbers[POINT_STRIDE * i + X] = record.point(i < count ? i : 0, PAIR_POINT.x);
    numbers[POINT_STRIDE * i + Y] = record.point(i < count ? i : 0, PAIR_POINT.y);
  }
}

/**
 * Takes the impulses of the open `clt_pair`. If it has not as many points as the pair shows, they share evenly.
 * @param {number[]} numbers
 * @param {PairRecords} record
 * @param {number} ticks
 */
export function takeImpulses(numbers, record, ticks) {
  const shown = numbers[COUNT];
  const count = record.get(PAIR.count);
  const first = count > 0 ? record.point(0, PAIR_POINT.force) : 0;
  const second = count > 1 ? record.point(1, PAIR_POINT.force) : 0;
  for (let i = 0; i < 2; i++) {
    const force = count !== shown ? (first + second) / shown : i ? second : first;
    numbers[POINT_STRIDE * i + NORMAL_IMPULSE] = i < shown ? -force * ticks : 0;
    numbers[POINT_STRIDE * i + TANGENT_IMPULSE] =
      i < shown && count ? (record.get(PAIR.frictionForce) * ticks) / shown : 0;
  }
}

/** @param {import('clatter').Collision['supports']} supports */
export const contactsAt = (supports) =>
  /** @type {PairType['contacts']} */ ([
    { vertex: supports[0], normalImpulse: 0, tangentImpulse: 0 },
    { vertex: supports[1], normalImpulse: 0, tangentImpulse: 0 },
  ]);

/**
 * Blank objects for `showGeometry` to fill.
 * @param {PairType} pair
 * @param {PairBodies} bodies
 * @returns {PairViews}
 */
export function blankViews(pair, { bodyA, bodyB, parentA, parentB }) {
  const supports = [
    { x: 0, y: 0, index: 0, body: bodyB, isInternal: false },
    { x: 0, y: 0, index: 1, body: bodyB, isInternal: false },
  ];
  // prettier-ignore
  const collision = { pair, collided: true, bodyA, bodyB, parentA, parentB, depth: 0, normal: point(0, 0),
    tangent: point(0, 0), penetration: point(0, 0), supports, supportCount: 0 };
  return { collision, contacts: contactsAt(supports), activeContacts: [] };
}

/**
 * It throws if the program has frozen one of the objects.
 * @param {number[]} numbers
 * @param {PairViews} views
 */
export function showGeometry(numbers, { collision, contacts, activeContacts }) {
  const { normal, tangent, penetration, supports } = collision;
  const depth = (collision.depth = numbers[DEPTH]);
  const x = (tangent.y = normal.x = numbers[NORMAL_X]);
  const y = (normal.y = numbers[NORMAL_Y]);
  tangent.x = -y;
  penetration.x = x * depth;
  penetration.y = y * depth;
  const count = (collision.supportCount = numbers[COUNT] | 0);
  for (let i = 0; i < 2; i++) {
    const support = /** @type {import('./values.js').Point} */ (supports[i]);
    support.x = numbers[POINT_STRIDE * i + X];
    support.y = numbers[POINT_STRIDE * i + Y];
    contacts[i].normalImpulse = numbers[POINT_STRIDE * i + NORMAL_IMPULSE];
    contacts[i].tangentImpulse = numbers[POINT_STRIDE * i + TANGENT_IMPULSE];
  }
  if (activeContacts.length === count) return;
  activeContacts.length = 0;
  for (let i = 0; i < count; i++) activeContacts.push(contacts[i]);
}

/**
 * Copies that can be written to, with whatever else the program has put on them.
 * @param {PairViews} views
 * @returns {PairViews}
 */
export function thawed({ collision, contacts }) {
  const { normal, tangent, penetration } = collision;
  const supports = collision.supports.map((support) => ({ ...support }));
  const vectors = { normal: { ...normal }, tangent: { ...tangent }, penetration: { ...penetration } };
  return {
    collision: { ...collision, ...vectors, supports },
    contacts: contacts.map((contact, i) => ({
      ...contact,
      vertex: /** @type {typeof contact.vertex} */ (supports[i]),
    })),
    activeContacts: [],
  };
}
