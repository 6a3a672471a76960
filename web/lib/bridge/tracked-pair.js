/**
 * The fields of a pair that change with every step. Keeping every pair of a pile current would cost as much as the
 * step, so they are accessors, and the first read of an older pair in a step brings all pairs up to date.
 */
import { CLT, PAIR, PAIR_POINT } from '../wasm/layouts.js';
import { INSPECT, inspector } from './inspection.js';
import { Hidden, STEP } from './values.js';

/** @typedef {import('clatter').Pair} PairType */
/** @typedef {import('./world-twin.js').WorldTwin} WorldTwin */
/** @typedef {'collision' | 'contacts' | 'activeContacts' | 'contactCount' | 'separation' | 'isActive' | 'timeUpdated'} LiveName */

// Defining a hidden property takes as long as making the rest of a pair. A symbol is out of sight of JSON and `for...in`.
const TRACKED = Symbol('clatter');
const inspect = inspector((pair) => Object.fromEntries(Object.entries(pair)));

/** A pair, with what wasm knows it by, its changing fields, and the values that a handler may change. */
export class TrackedPair extends Hidden {
  /**
   * @param {WorldTwin} worldTwin
   * @param {PairType} fields
   * @param {number} sign
   */
  constructor(worldTwin, fields, sign) {
    super();
    const { id, bodyA, bodyB, isSensor, timeCreated, approachSpeed } = fields;
    const { inverseMass, friction, frictionStatic, restitution, slop } = fields;
    const plain = {
      id,
      bodyA,
      bodyB,
      isSensor,
      timeCreated,
      approachSpeed,
      inverseMass,
      friction,
      frictionStatic,
      restitution,
      slop,
      [TRACKED]: this,
      [INSPECT]: inspect,
    };
    this.pair = fields.collision.pair = /** @type {PairType} */ (/** @type {Partial<PairType>} */ (plain));
    for (let i = 0; i < ACCESSORS.length; i++) Reflect.defineProperty(plain, ACCESSORS[i][0], ACCESSORS[i][1]);
    /** @type {WorldTwin | null} Null once it has ended. */
    this.worldTwin = worldTwin;
    /** The step that `live` is of. */
    this.step = worldTwin.steps;
    /** @type {Pick<PairType, LiveName>} */
    this.live = fields;
    this.serial = worldTwin.pairRecords.get(PAIR.serial);
    this.hint = worldTwin.pairRecords.get(PAIR.hint);
    /** Turns wasm's normal, from its A to its B, into Matter's, towards the older body. */
    this.sign = sign;
    this.isSensor = isSensor;
    this.friction = friction;
    this.restitution = restitution;
    /** @type {import('./snapshot-pairs.js').SavedPair | null} As it was last saved or restored. */
    this.saved = null;
  }

  /** Its changing fields, up to date. */
  current() {
    const { worldTwin } = this;
    if (worldTwin && this.step !== worldTwin.steps && worldTwin.caughtUp !== worldTwin.steps) catchUp(worldTwin);
    return this.live;
  }

  /**
   * Takes the geometry of the open `clt_pair`.
   * @param {WorldTwin} worldTwin
   * @param {number} timestamp
   */
  refresh(worldTwin, timestamp) {
    try {
      this.write(worldTwin, timestamp);
    } catch {
      this.thaw();
      this.write(worldTwin, timestamp);
    }
  }

  /** Replaces the records that it writes to with copies, for when the program has frozen one. */
  thaw() {
    const { live } = this;
    const { normal, tangent, penetration } = live.collision;
    const supports = live.collision.supports.map((support) => ({ ...support }));
    const vectors = { normal: { ...normal }, tangent: { ...tangent }, penetration: { ...penetration } };
    live.collision = { ...live.collision, ...vectors, supports };
    live.contacts = live.contacts.map((contact, i) => ({
      ...contact,
      vertex: /** @type {typeof contact.vertex} */ (supports[i]),
    }));
    live.activeContacts = live.contacts.slice(0, live.contactCount);
  }

  /**
   * @param {WorldTwin} worldTwin
   * @param {number} timestamp
   */
  write(worldTwin, timestamp) {
    const { pairRecords: record, steps } = worldTwin;
    const { live, sign } = this;
    const { collision, contacts, activeContacts } = live;
    const { normal, tangent, penetration, supports } = collision;
    const depth = (collision.depth = live.separation = record.get(PAIR.depth));
    const x = (tangent.y = normal.x = sign * record.get(PAIR.normalX) + 0);
    const y = (normal.y = sign * record.get(PAIR.normalY) + 0);
    tangent.x = -y;
    penetration.x = x * depth;
    penetration.y = y * depth;
    live.isActive = true;
    live.timeUpdated = timestamp;
    this.step = steps;
    this.hint = record.get(PAIR.hint);
    const count = record.get(PAIR.count) | 0;
    if (count > 0) collision.supportCount = live.contactCount = count;
    this.writeImpulses(worldTwin);
    if (count === 0) return;
    for (let i = 0; i < 2; i++) {
      const from = i < count ? i : 0;
      const support = /** @type {{ x: number, y: number }} */ (supports[i]);
      support.x = record.point(from, PAIR_POINT.x);
      support.y = record.point(from, PAIR_POINT.y);
    }
    if (activeContacts.length !== count) activeContacts.splice(0, 2, ...contacts.slice(0, count));
  }

  /**
   * Takes the impulses of the open `clt_pair`. If it has not as many points as the pair shows, they share evenly.
   * @param {WorldTwin} worldTwin
   */
  writeImpulses({ pairRecords: record, delta }) {
    const { contacts, contactCount } = this.live;
    const ticks = delta / STEP || 1;
    const count = record.get(PAIR.count);
    const first = count > 0 ? record.point(0, PAIR_POINT.force) : 0;
    const second = count > 1 ? record.point(1, PAIR_POINT.force) : 0;
    for (let i = 0; i < 2; i++) {
      const force = count !== contactCount ? (first + second) / contactCount : i ? second : first;
      contacts[i].normalImpulse = i < contactCount ? -force * ticks : 0;
      contacts[i].tangentImpulse =
        i < contactCount && count ? (record.get(PAIR.frictionForce) * ticks) / contactCount : 0;
    }
  }
}

/** @param {WorldTwin} worldTwin */
function catchUp(worldTwin) {
  const { world, pairs, pairRecords, steps, timestamp } = worldTwin;
  if (!world.address || !pairs || pairRecords.isOpen()) return;
  worldTwin.caughtUp = steps;
  for (const record = pairRecords.open(CLT.TOUCHING); record.next();) {
    const tracked = pairs.get(record.get(PAIR.serial) | 0);
    if (tracked && tracked.step !== steps)
      tracked.refresh(worldTwin, record.get(PAIR.isAsleep) ? tracked.live.timeUpdated : timestamp);
  }
}

/** @param {TrackedPair['live']} live */
const impulseOf = ({ contacts, contactCount }) =>
  contactCount && 0 - contacts[0].normalImpulse - contacts[1].normalImpulse;

/** @typedef {{ [TRACKED]: TrackedPair }} Tracking */

// Each getter is a function of its own, so that it sees one property and stays fast.
/** @type {Record<LiveName | 'impulse', (this: Tracking) => unknown>} */
// prettier-ignore
const GETTERS = {
  collision() { return this[TRACKED].current().collision; },
  contacts() { return this[TRACKED].current().contacts; },
  activeContacts() { return this[TRACKED].current().activeContacts; },
  contactCount() { return this[TRACKED].current().contactCount; },
  separation() { return this[TRACKED].current().separation; },
  isActive() { return this[TRACKED].current().isActive; },
  timeUpdated() { return this[TRACKED].current().timeUpdated; },
  impulse() { return impulseOf(this[TRACKED].current()); },
};

/** @type {[string, PropertyDescriptor][]} */
const ACCESSORS = [];
for (const [name, get] of Object.entries(GETTERS)) {
  /**
   * @this {Tracking}
   * @param {unknown} value
   */
  const set = function (value) {
    Reflect.set(this[TRACKED].current(), name, value);
  };
  ACCESSORS.push([name, { get, set, enumerable: true, configurable: true }]);
}
