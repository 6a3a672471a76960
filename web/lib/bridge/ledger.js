/** One engine's bodies by slot, with their rows and the objects that its loops touch. */
import { Page } from './row.js';

/** @typedef {import('../api/body.js').BodyType} BodyType */
/** @typedef {import('./body-twins.js').BodyTwin} BodyTwin */
/** @typedef {import('./values.js').Point} Point */

export class Ledger {
  constructor() {
    this.page = new Page(0);
    /** @type {(BodyType | null)[]} */
    this.bodies = [];
    /** @type {(BodyTwin | null)[]} */
    this.twins = [];
    /** @type {(Point | null)[]} Listed so that fetching one need not wait for its body. */
    this.positions = [];
    /** @type {(Point | null)[]} Each of these is null unless the program has read it. */
    this.velocities = [];
    /** @type {(Point | null)[]} */
    this.forces = [];
    /** @type {(BodyType['collisionFilter'] | null)[]} */
    this.filters = [];
  }

  /** @param {number} slots */
  reserve(slots) {
    const room = this.page.marks.length;
    if (slots > room) this.page.enlarge(Math.max(slots, Math.ceil(1.25 * room)));
  }

  /**
   * @param {BodyTwin} twin
   * @param {number} slot
   */
  seat(twin, slot) {
    this.reserve(slot + 1);
    while (this.twins.length <= slot) this.clear(this.twins.length);
    this.twins[slot] = twin;
    this.bodies[slot] = twin.body;
    twin.state.moveTo(this.page, slot);
  }

  /** @param {number} slot */
  vacate(slot) {
    const state = this.twins[slot]?.state;
    if (state?.page === this.page) state.moveOut();
    this.clear(slot);
  }

  /** @param {number} slot */
  clear(slot) {
    this.twins[slot] = this.bodies[slot] = this.positions[slot] = null;
    this.velocities[slot] = this.forces[slot] = this.filters[slot] = null;
  }
}
