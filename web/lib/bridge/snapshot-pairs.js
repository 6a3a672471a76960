/** The pair objects in a snapshot. Programs steer by their normals and depths, so those go back too. */

/** @typedef {import('./tracked-pair.js').TrackedPair} Tracked */
/** @typedef {import('./values.js').Point} Point */

class SavedContact {
  /**
   * @param {Tracked['live']} live
   * @param {number} i
   */
  constructor({ contacts, collision }, i) {
    const { x, y } = /** @type {Point} */ (collision.supports[i]);
    this.x = x;
    this.y = y;
    this.normalImpulse = contacts[i].normalImpulse;
    this.tangentImpulse = contacts[i].tangentImpulse;
  }

  /**
   * @param {Tracked['live']} live
   * @param {number} i
   */
  restore({ contacts, collision }, i) {
    const vertex = /** @type {Point} */ (collision.supports[i]);
    vertex.x = this.x;
    vertex.y = this.y;
    contacts[i].normalImpulse = this.normalImpulse;
    contacts[i].tangentImpulse = this.tangentImpulse;
  }
}

/** A pair is brought up to date only when it is read, and until then snapshots share its record. */
export class SavedPair {
  /** @param {Tracked} tracked */
  constructor(tracked) {
    const { live } = tracked;
    const { normal, depth } = live.collision;
    this.tracked = tracked;
    this.step = tracked.step;
    this.sentSensor = tracked.isSensor;
    this.isSensor = tracked.pair.isSensor;
    this.isActive = live.isActive;
    this.contactCount = live.contactCount;
    this.timeUpdated = live.timeUpdated;
    this.depth = depth;
    this.normalX = normal.x;
    this.normalY = normal.y;
    this.first = new SavedContact(live, 0);
    this.second = new SavedContact(live, 1);
  }

  isCurrent() {
    const { saved, step, isSensor, pair, worldTwin } = this.tracked;
    const hasSensors = isSensor === this.sentSensor && pair.isSensor === this.isSensor;
    return saved === this && step === this.step && hasSensors && worldTwin !== null;
  }

  restore() {
    const { tracked, depth, contactCount } = this;
    const { pair, live } = tracked;
    const { collision, contacts, activeContacts } = live;
    const { normal, tangent, penetration } = collision;
    tracked.saved = this;
    tracked.step = this.step;
    tracked.isSensor = this.sentSensor;
    if (pair.isSensor !== this.isSensor) pair.isSensor = this.isSensor;
    live.isActive = this.isActive;
    live.timeUpdated = this.timeUpdated;
    collision.supportCount = live.contactCount = contactCount;
    collision.depth = live.separation = depth;
    tangent.y = normal.x = this.normalX;
    normal.y = this.normalY;
    tangent.x = -normal.y;
    penetration.x = normal.x * depth;
    penetration.y = normal.y * depth;
    this.first.restore(live, 0);
    this.second.restore(live, 1);
    if (activeContacts.length !== contactCount) activeContacts.splice(0, 2, ...contacts.slice(0, contactCount));
  }
}

/** @param {Map<number, Tracked>} pairs */
export function savePairs(pairs) {
  const records = [];
  for (const tracked of pairs.values())
    records.push(tracked.saved?.isCurrent() ? tracked.saved : (tracked.saved = new SavedPair(tracked)));
  return records;
}

/**
 * @param {import('./world-twin.js').WorldTwin} worldTwin
 * @param {SavedPair[]} records
 */
export function restorePairs(worldTwin, records) {
  /** @type {Map<number, Tracked>} */
  const pairs = new Map();
  for (const record of records) {
    const { tracked } = record;
    if (!record.isCurrent()) record.restore();
    tracked.worldTwin = worldTwin;
    pairs.set(tracked.serial | 0, tracked);
  }
  return pairs;
}
